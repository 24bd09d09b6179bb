"""The sentence structure that all games share, joined with one game's phrases."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from simulator.inputs.names import fold

Vocabulary = Mapping[str, Mapping[str, Any]]
"""By category, each phrase's template and what it means to the game.

The shared grammar uses the categories `head`, `action`, `quality`, `measure`, `test`, `duration`
and `tally`; a game may add others. In a template, `a|b` is either word, and `[some words]` may be
left out. `{number}`, `{name}`, `{cards}`, `{granted}` (an ability in brackets), `{others}` (cards
in brackets), `{_test}` and `{CATEGORY}` are holes, and `{CATEGORY+}` takes several joined by "and".
A word also matches with a final "s" added or dropped.
"""

_SHARED = """
start: ability? (SEMICOLON ability?)*
ability: (head ("and" head)* COLON)* step (_then step)*
_then: COMMA "then"? | "then"
step: optional? action per? duration? tests?
optional: "may"
per: "per" (cards | tally)
tests: "if" _test ("and" _test)*
_test: comparison | test
comparison: _value COMPARE _value
_value: number | measure
cards: filter+
filter: negated? _quality ("or" _quality)*
negated: "non"
_quality: quality | name
granted: OPEN ability CLOSE
others: OPEN cards CLOSE
number: NUMBER
name: NAME
"""
_CATEGORIES = ("head", "action", "quality", "measure", "test", "duration", "tally")
_SIGNS = "SEMICOLON COLON COMMA COMPARE OPEN CLOSE NUMBER NAME"
_PIECE = re.compile(r"\{(\w+)(\+?)\}|([\[\]])|([^\s\[\]{}]+)")


class Grammar:
    """`text` is for Lark. `terminals` is by folded word, and `meanings` by rule."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.terminals: dict[str, str] = {}
        self.spellings: dict[str, str] = {}
        self.meanings: dict[str, Any] = {}
        self._lists: set[str] = set()
        rules = [re.sub(r'"(\w+)"', lambda word: self._terminal(word[1]), _SHARED)]
        for category in dict.fromkeys((*_CATEGORIES, *vocabulary)):
            options = " | ".join(self._phrases(vocabulary.get(category, {})))
            rules.append(f"{category}: {options or f'NO_{category.upper()}'}")
            rules += [f"%declare NO_{category.upper()}"] * (not options)
        joiner = self._terminal("and")
        rules += (
            f"{name}_list: {name} ({joiner} {name})* -> several" for name in sorted(self._lists)
        )
        self.text = "\n".join((*rules, f"%declare {_SIGNS} {' '.join(self.spellings)}\n"))

    def _phrases(self, phrases: Mapping[str, Any]) -> Iterator[str]:
        for template, meaning in phrases.items():
            alias = f"phrase{len(self.meanings)}"
            self.meanings[alias] = meaning
            yield f"{_PIECE.sub(self._piece, template)} -> {alias}"

    def _piece(self, piece: re.Match[str]) -> str:
        hole, several, bracket, words = piece.groups()
        if several:
            self._lists.add(hole)
            return f"{hole}_list"
        return hole or bracket or f"({' | '.join(map(self._terminal, words.split('|')))})"

    def _terminal(self, word: str) -> str:
        terminal = self.terminal_of(word) or f"WORD{len(self.spellings)}"
        self.terminals[fold(word)] = terminal
        self.spellings.setdefault(terminal, word)
        return terminal

    def terminal_of(self, word: str) -> str | None:
        return next((self.terminals[form] for form in forms(word) if form in self.terminals), None)


@lru_cache(maxsize=8_192)
def forms(word: str) -> tuple[str, ...]:
    """A word folded, and what it would be as a singular or a plural."""
    folded = fold(word)
    if len(folded) < 3:
        return (folded,)
    singular = re.sub("ies$", "y", folded).removesuffix("s")
    return folded, singular, folded + "s", folded.removesuffix("es"), re.sub("y$", "ies", folded)
