"""Text as people save it, and the TOML and JSON in it, within the limits."""

import codecs
import json
import re
import tomllib
from typing import Any

from simulator.errors import InputError
from simulator.inputs.files import Source, read_bytes
from simulator.inputs.problems import Problems, notice, quote

MAX_NESTING = 32
MAX_DIGITS = 100

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")
_FENCED = re.compile(r"(?s)(\s*)```[\w ]*(\n.*\n) *```\s*")
# A TOML string or comment, or else a space that web pages and word processors put in.
_ODD_SPACE = re.compile(
    r"""("(?:\\.|[^"\\\n])*+"?|'[^'\n]*'?|#.*)|[\xa0\u2000-\u200a\u202f\u3000]"""
)
_CELL_END = re.compile(r'[\n\t,;|"]')
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_text(path: Source) -> str:
    """The file's text, from UTF-8, UTF-16 or Windows-1252, with every line end as `\\n`."""
    return decode(read_bytes(path), str(path))


def decode(data: bytes, origin: str) -> str:
    cause = "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).replace("\ufeff", "").rstrip("\x1a\x00")
        except UnicodeDecodeError:
            continue
        text = re.sub("\r*\n|\r", "\n", text) if "\r" in text else text
        control = _BINARY.search(text)
        if control is None:
            if encoding == "cp1252":
                notice(
                    f"{origin}: is not UTF-8, so it was read as Windows-1252, which gives "
                    f"{quote(_sample(text))}. If that is wrong, save the file as UTF-8."
                )
            return _unfenced(text)
        if encoding == "utf-8" and (breaks := text.count("\n", 0, control.start())):
            cause = f"line {breaks + 1} holds the control character {control[0]!r}. Remove it."
    raise InputError(f"{origin}: {cause}")


def _sample(text: str) -> str:
    """A cell with letters outside ASCII; a run of them is the likeliest to be garbled."""
    found = re.search(r"[^\x00-\x7f]{3}", text) or re.search(r"[^\x00-\x7f]", text)
    at = found.start() if found else 0
    before, after = text[max(0, at - 40) : at], text[at : at + 40]
    return (re.split(_CELL_END, before)[-1] + re.split(_CELL_END, after)[0]).strip()


def _unfenced(text: str) -> str:
    """Without the Markdown fence that pasting may bring along. Lines keep their numbers."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # In any alphabet, UTF-16's spaces, digits and line ends have a zero byte, all on one side.
    start = data[:400]
    even, odd, few = start[::2].count(0), start[1::2].count(0), max(1, len(start) / 16)
    if odd > max(few, 2 * even):
        return ("utf-16-le",)
    if even > max(few, 2 * odd):
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def read_toml(path: Source) -> dict[str, Any]:
    text = _ODD_SPACE.sub(lambda found: found[1] or " ", read_text(path))
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if re.search("[“”‘’]", text) else ""
        raise InputError(f"{path}: is not valid TOML: {error}.{hint}") from None
    except RecursionError:
        raise _too_deep(str(path)) from None
    _check_data(data, str(path))
    return data


def parse_json(text: str, origin: str) -> Any:
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise InputError(
            f"{origin}: is not valid JSON: {error.msg} ({line}column {error.colno})."
        ) from None
    except ValueError as error:
        raise InputError(f"{origin}: is not valid JSON: {error}.") from None
    except RecursionError:
        raise _too_deep(origin) from None
    _check_data(data, origin)
    return data


def parse_json_documents(text: str, origin: str) -> list[tuple[str, Any]]:
    """The one document of a JSON file, or each line of a JSON Lines file, with its origin."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) < 2 or not re.fullmatch(r"\{.*\}|\[.*\]", lines[0][1].strip()):
        return [(origin, parse_json(text, origin))]
    problems = Problems()
    documents = []
    for number, line in lines:
        with problems.gather():
            place = f"{origin}, line {number}"
            documents.append((place, parse_json(line, place)))
    problems.raise_any()
    return documents


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise ValueError(f"the key {quote(key)} has two values in one object; keep one")
    return found


def _check_data(data: Any, origin: str, depth: int = 1) -> None:
    """Refuses what parses but could not be walked, printed or saved."""
    if isinstance(data, dict | list):
        if depth > MAX_NESTING:
            raise _too_deep(origin)
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            _check_data(item, origin, depth + 1)
    elif isinstance(data, str) and _SURROGATE.search(data):
        raise InputError(f"{origin}: {quote(data)} holds half of a Unicode character. Retype it.")
    elif isinstance(data, int) and abs(data) >= 10**MAX_DIGITS:
        raise InputError(f"{origin}: holds a number of over {MAX_DIGITS} digits.")


def _too_deep(origin: str) -> InputError:
    return InputError(f"{origin}: is nested deeper than the limit of {MAX_NESTING} levels.")
