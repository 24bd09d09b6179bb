"""Matching names as people type them."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from simulator.inputs.problems import quote

# Letters that Unicode does not decompose, and signs that are no part of a name.
_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "þ": "th"}
    | dict.fromkeys("™®©|~−ʼʻ\ufe0e\ufe0f", "")
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]")


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """The name without case, accents, spacing or punctuation.

    Symbols stay, since "Potion+" is not "Potion". So does a name that is all punctuation.
    """
    plain = unicodedata.normalize("NFKD", name.translate(_PLAIN)).casefold()
    plain = _ACCENTS.sub("", plain).translate(_PLAIN)
    return "".join(filter(_is_significant, plain)) or "".join(name.split())


def _is_significant(char: str) -> bool:
    category = unicodedata.category(char)
    return category[0] in "LMN" or category in ("Sm", "Sc", "So")


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def identity(name: str) -> tuple[str, str]:
    """What two rows share when they are one card. "Go!" and "Go?" are two; "Go-Go" is "GoGo"."""
    return fold(name), "".join(re.findall(r"[!?*#%@]|^-|-$", name))


def suggest(word: str, choices: Iterable[str]) -> str:
    """' Did you mean "X"?' for the nearest choice, or '' when none is near."""
    by_fold = {fold(choice): choice for choice in choices}
    folded = fold(word[:200])
    swaps = (folded[:n] + folded[n : n + 2][::-1] + folded[n + 2 :] for n in range(len(folded) - 1))
    near = [swapped for swapped in swaps if swapped in by_fold]  # difflib rates these too low.
    near = near or difflib.get_close_matches(folded, by_fold, n=1, cutoff=0.7)
    if not near and len(folded) >= 3:
        near = sorted((key for key in by_fold if key.startswith(folded)), key=len)
    return f" Did you mean {quote(by_fold[near[0]])}?" if near else ""


class NameIndex:
    """Finds things by name, trying the strictest reading first."""

    def __init__(self, entries: Iterable[tuple[str, int]]) -> None:
        self._entries: dict[tuple[int, object], set[int]] = defaultdict(set)
        for name, index in entries:
            for key in _readings(name):
                self._entries[key].add(index)

    def matches(self, name: str) -> list[int]:
        """Every match under the strictest reading that has one. Several are an ambiguity."""
        found = next((key for key in _readings(name) if key in self._entries), None)
        return sorted(self._entries[found]) if found else []


def _readings(name: str) -> Iterable[tuple[int, object]]:
    name = tidy(name)
    bare = re.sub(r"(?i)^the |, the$", "", name)
    return enumerate((name, name.casefold(), identity(name), fold(name), fold(bare)))
