"""One cell of a sheet, read as its column's kind of value."""

import re
import unicodedata
from fractions import Fraction

from simulator.errors import InputError
from simulator.inputs.names import fold, suggest, tidy
from simulator.inputs.problems import listing, quote
from simulator.inputs.schema import NAME, Column, Kind, Value
from simulator.inputs.schema import Cell as Cell

MAX_NAME_LENGTH = 200

_EMPTY = {"", "none", "n/a", "n.a.", "na", "null", "nan", "neutral", "-", "--", "–", "—"}
_ACES = {"a", "❤", "♥"}
_YES = {"1", "true", "yes", "y", "t", "x", "on", "✓", "✔", "☑", "✅"}
_NO = {"0", "false", "no", "n", "f", "off", "☐"}
_WHOLE = re.compile(r"([+-]?\d{1,18})(?:[.,](0*))?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,30})?[eE][+-]\d{1,3}")
_SIGNED = re.compile(r"[+-]([0-9]+(\.[0-9]*)?|\.[0-9]+)")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)")


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else "; ".join(cell)


def guard(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet could take the text for a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED.fullmatch(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def parse_cell(cell: Cell, column: Column) -> Value:
    """The cell's value. An error gives the cause and fix; the caller adds the place."""
    text = as_text(cell).strip()
    word = tidy(text)
    if _SPREADSHEET_ERROR.fullmatch(word):
        raise InputError(f"holds the spreadsheet error {word}. Mend its formula.")
    if column.kind is Kind.CHOICE and (choice := find_choice(word, column)) is not None:
        return choice
    if _is_empty(word, column):
        if column.required:
            cause = f"{quote(word)} counts as empty" if word else "is empty"
            raise InputError(f"{cause}. Enter {_expected(column)}.")
        return empty_value(column)
    match column.kind:
        case Kind.TEXT:
            return _name(word) if column is NAME else text
        case Kind.WORD:
            return word
        case Kind.INTEGER:
            return _integer(word, column)
        case Kind.FLAG:
            return _flag(word, column)
        case Kind.LIST:
            return _items(cell, column)
        case Kind.CHOICE:
            hint = suggest(word, column.choices.values())
            raise InputError(f"{quote(word)} is not {_expected(column)}.{hint}")


def fits(cell: Cell, column: Column) -> bool:
    try:
        parse_cell(cell, column)
    except InputError:
        return False
    return True


def empty_value(column: Column) -> Value:
    if column.default is not None:
        return column.default
    return False if column.kind is Kind.FLAG else () if column.kind is Kind.LIST else None


def find_choice(word: str, column: Column) -> str | None:
    """The canonical value for a spelling of a choice, singular or plural."""
    choices = {fold(value): value for value in column.choices.values()}
    choices |= {fold(spelling): value for spelling, value in column.choices.items()}
    return choices.get(fold(word), choices.get(fold(word).removesuffix("s")))


def _is_empty(word: str, column: Column) -> bool:
    word = word.casefold()
    spellings = {word, re.sub(r"(?<=\d)\.0+$", "", word)}
    if any(blank.casefold() in spellings for blank in column.blanks):
        return True
    return not word if column.kind is Kind.TEXT else word in _EMPTY


def _expected(column: Column) -> str:
    match column.kind:
        case Kind.INTEGER:
            ace = " (A is 10)" if column.ace else ""
            return f"a whole number from {column.low:,} to {column.high:,}{ace}"
        case Kind.CHOICE:
            return "one of " + listing(dict.fromkeys(column.choices.values()))
        case Kind.FLAG:
            return "yes or no"
        case _:
            return f"the card's {column.name}"


def _name(word: str) -> str:
    if len(word) > MAX_NAME_LENGTH:
        raise InputError(f"{quote(word)} is over {MAX_NAME_LENGTH} characters. Shorten it.")
    return word


def _integer(word: str, column: Column) -> int:
    plain = unicodedata.normalize("NFKC", word).replace("−", "-").strip("'\ufe0e\ufe0f")
    plain = re.sub(r'^="(.*)"$', r"\1", plain)
    number = None
    if column.ace and plain.casefold() in _ACES:
        number = 10
    elif whole := _WHOLE.fullmatch(plain):
        number = int(whole[1])
        if whole[2] == "000" and 0 < abs(number) * 1000 <= column.high:
            raise InputError(f"{quote(word)} could be {number} or {number}000. Write it plainly.")
    elif _SCIENTIFIC.fullmatch(plain):
        exact = Fraction(plain.replace(",", "."))
        number = int(exact) if exact.denominator == 1 else None
    if number is None or not column.low <= number <= column.high:
        raise InputError(f"{quote(word)} is not {_expected(column)}.")
    return number


def _flag(word: str, column: Column) -> bool:
    plain = word.casefold().removesuffix(".0").rstrip("\ufe0f")
    if plain in _YES or fold(word) == fold(column.name):
        return True
    if plain in _NO:
        return False
    raise InputError(f"{quote(word)} is not yes or no.")


def _items(cell: Cell, column: Column) -> tuple[str, ...]:
    if isinstance(cell, str):
        bracketed = re.fullmatch(r"(?s)\s*\[(.*)\]\s*", cell)
        parts = re.split(r"[;,\n]", bracketed[1] if bracketed else cell)
        cell = tuple(part.strip().strip("\"'") if bracketed else part for part in parts)
    return tuple(item for item in map(tidy, cell) if not _is_empty(item, column))
