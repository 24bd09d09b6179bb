"""Reads an effect's text, and says where and why when it cannot."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from simulator.effects.grammar import Grammar, Vocabulary, forms
from simulator.effects.hints import likeness, nearest_phrase, phrases_of
from simulator.effects.syntax import Ability, EffectError, Name, Node
from simulator.effects.wordings import Reworded, Wording, reword
from simulator.inputs.formats.text import MAX_NESTING
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import listing, quote

if TYPE_CHECKING:
    from lark import Lark

MAX_EFFECT_LENGTH = 2_000
_MOST_READINGS = 8

_TOKEN = re.compile(
    r"""(?P<SEMICOLON>[;\n]|\.(?!\d))|(?P<COLON>:)|(?P<COMMA>,)|(?P<OPEN>\()|(?P<CLOSE>\))
    |(?P<COMPARE>[<>!=]=|<>|[<>=≤≥≠])
    |(?P<NUMBER>(?:[-+−–]\s?)?[0-9]{1,18}(?!\w|\.\d))
    |(?P<NAME>["“„][^"“”]*["“”])
    |(?P<word>non(?=-)-|\w+(?:['’-]\w+|\.\d+)*|\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_DESCRIPTIONS = {
    "NUMBER": "a whole number",
    "COMPARE": "a comparison such as <=",
    "NAME": "a name in quotes",
    "COLON": '":"',
    "COMMA": '","',
    "SEMICOLON": '";"',
    "OPEN": '"("',
    "CLOSE": '")"',
}
_EMPTY = re.compile(r"(?i)\s*(none|n/a|[-–—]*)\s*")


def is_blank(text: str | None) -> bool:
    return text is None or _EMPTY.fullmatch(text) is not None


def known_name(word: str, names: Mapping[str, Any]) -> str | None:
    """The key of `names`, which are folded, that a word means in the singular or the plural."""
    return next((form for form in forms(word) if form in names), None)


def describe(error: EffectError, text: str) -> str:
    """The position and the cause, with the words up to there."""
    before = " ".join(text[: error.position].split())
    after = f" (after {quote('...' + before[-40:] if len(before) > 43 else before)})"
    return f"at character {error.position + 1}{after if before else ''}: {error.cause}"


class Language:
    """The grammar with one game's vocabulary.

    A word that `yields` gives way to a name of the sheet's own. Text that does not read as it
    stands is tried again after the `wordings`, so they never change what an effect meant.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        yields: Callable[[str], bool] = lambda word: False,
        wordings: Sequence[Wording] = (),
    ) -> None:
        self.vocabulary, self.wordings, self._yields = vocabulary, wordings, yields
        # Effects that read strictly, by their text and which of its words are the sheet's own.
        self._readings: dict[tuple[str, frozenset[str]], tuple[Ability, ...]] = {}

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self.vocabulary)

    @cached_property
    def _parser(self) -> "Lark":
        from simulator.effects.trees import make_parser

        return make_parser(self._grammar)

    @cached_property
    def _phrases(self) -> list[str]:
        worded = (phrase for wording in self.wordings for phrase in wording.phrases)
        return [*worded, *phrases_of(self.vocabulary)]

    def parse(
        self, text: str, names: Mapping[str, str] | None = None, strict: bool = True
    ) -> tuple[Ability, ...]:
        """`names` has the sheet's own words by their folded form. Unless `strict`, any word is one.

        A word of the language that leads to no reading is tried as a name, so a sheet keeps
        its meaning when the language gains a word.
        """
        if len(text) > MAX_EFFECT_LENGTH:
            limit = f"an effect has {MAX_EFFECT_LENGTH:,} characters at most."
            raise EffectError(MAX_EFFECT_LENGTH, limit)
        if names is None:
            return self._first_reading(text, {}, strict=False)
        words = (found[0] for found in _TOKEN.finditer(text))
        key = text, frozenset(word for word in words if known_name(word, names))
        if key not in self._readings:
            try:
                self._readings[key] = self._first_reading(text, names, strict=True)
            except EffectError:
                if strict:
                    raise
                return self._first_reading(text, names, strict=False)
        return self._readings[key]

    def _first_reading(
        self, text: str, names: Mapping[str, str], strict: bool
    ) -> tuple[Ability, ...]:
        """Where any word may be a name, designers' words would pass for names, so they go first."""
        failures = list[_Failure]()
        for wordings in ((), self.wordings) if strict else (self.wordings, ()):
            worded, named = reword(text, wordings), set[int]()
            for _ in range(_MOST_READINGS):
                doubtful: list[int] = []
                try:
                    return self._read(text, worded, names, strict, named, doubtful)
                except _Failure as failure:
                    failures.append(failure)
                if not doubtful:
                    break
                named.add(doubtful[-1])
        furthest = max(failures, key=lambda each: (each.fed[-1].start_pos, each.is_reworded))
        position = furthest.fed[-1].start_pos
        raise EffectError(position, self._explain(text, furthest.fed, names))

    def _read(
        self,
        text: str,
        worded: Reworded,
        names: Mapping[str, str],
        strict: bool,
        named: set[int],
        doubtful: list[int],
    ) -> tuple[Ability, ...]:
        """The words at `named` are names. `doubtful` gains the places of others that could be."""
        from lark import Token, UnexpectedToken

        from simulator.effects.trees import abilities_of

        parser, fed = self._fed([]), []
        for kind, word, place in _tokens(worded):
            position = worded.origins[place]
            if kind == "word" and not text.startswith(word, position):  # A wording's own.
                kind = self._grammar.terminal_of(word) or "unknown"
            elif kind == "word":
                acceptable = parser.choices()
                kind = "NAME" if place in named else self._classify(word, acceptable, names, strict)
                if (
                    kind != "NAME"
                    and "NAME" in acceptable
                    and (not strict or known_name(word, names))
                ):
                    doubtful.append(place)
            fed.append(Token(kind, word, position))
            try:
                tree = parser.feed_token(fed[-1])
            except UnexpectedToken:
                raise _Failure(fed, worded.text != text) from None
        return abilities_of(tree, self._grammar.meanings)

    @cache  # noqa: B019 (a language lasts as long as the process)
    def names(self, text: str | None) -> frozenset[str]:
        """The tags, factions and subtypes that an effect mentions."""
        try:
            return frozenset(() if is_blank(text) else names_in(self.parse(str(text))))
        except EffectError:  # It reads only with its sheet's names, so any word may be one.
            return frozenset(f for word in _TOKEN.finditer(str(text)) for f in forms(word[0]))

    def _fed(self, tokens: list[Any]) -> Any:
        parser = self._parser.parse_interactive()
        for token in tokens:
            parser.feed_token(token)
        return parser

    def _classify(
        self, word: str, acceptable: Mapping[str, Any], names: Mapping[str, str], strict: bool
    ) -> str:
        terminal, is_known = self._grammar.terminal_of(word), known_name(word, names)
        if terminal in acceptable and not (
            is_known and "NAME" in acceptable and self._yields(word)
        ):
            return str(terminal)
        return "NAME" if word[0].isalnum() and (is_known or not strict) else "unknown"

    def _explain(self, text: str, fed: list[Any], names: Mapping[str, str]) -> str:
        """Why the last of the tokens could not follow the others."""
        accepted, spellings = self._fed(fed[:-1]).accepts(), self._grammar.spellings
        words = [spelling for terminal, spelling in spellings.items() if terminal in accepted]
        others = [text for terminal, text in _DESCRIPTIONS.items() if terminal in accepted]
        expected = f" Expected {listing([*others, *words], 14)}."
        typed = list(_TOKEN.finditer(text))
        at = sum(found.end() <= fed[-1].start_pos for found in typed)
        if not fed[-1] or at == len(typed):
            return f"the effect ends too soon.{expected}"
        word = typed[at][0]
        phrase = nearest_phrase([found[0] for found in typed], at, self._phrases)
        offer = f" Did you mean {quote(phrase)}?" if phrase else ""
        if not word[0].isalpha() or self._grammar.terminal_of(word) or known_name(word, names):
            return f"{quote(word)} cannot stand here.{offer or expected}"
        words += names.values() if "NAME" in accepted else ()
        hint = suggest(word, words)
        if phrase and (not hint or _is_nearer(word, phrase, words)):
            hint = offer
        hint = hint or suggest(word, spellings.values())
        spaced = [name for key, name in names.items() if key.startswith(fold(word)) and " " in name]
        if spaced:
            hint = f" A name of several words needs quotes, as {quote(spaced[0])}."
        return f"{quote(word)} is not a word that effects know.{hint or expected}"


class _Failure(Exception):
    """A reading that stopped at the last of its tokens."""

    def __init__(self, fed: list[Any], is_reworded: bool) -> None:
        self.fed, self.is_reworded = fed, is_reworded


def _is_nearer(word: str, phrase: str, words: Sequence[str]) -> bool:
    """Whether the phrase mends the word as well as any of the words would."""
    nearest = max(likeness(word, each) for each in phrase.split())
    return nearest >= max(likeness(word, each) for each in words)


def _tokens(worded: Reworded) -> Iterator[tuple[str, str, int]]:
    depth = 0
    for found in _TOKEN.finditer(worded.text):
        kind, word = str(found.lastgroup), found[0]
        depth += (kind == "OPEN") - (kind == "CLOSE")
        if depth > MAX_NESTING:
            limit = f"brackets nest at most {MAX_NESTING} deep."
            raise EffectError(worded.origins[found.start()], limit)
        yield kind, word, found.start()
    yield "$END", "", len(worded.text.rstrip())


def names_in(node: Any) -> Iterator[str]:
    """The sheet's own words in a parsed effect, in every form that they may stand for."""
    if isinstance(node, Name):
        yield from forms(node.text)
    elif isinstance(node, Node | tuple):
        for part in node if isinstance(node, tuple) else vars(node).values():
            yield from names_in(part)
