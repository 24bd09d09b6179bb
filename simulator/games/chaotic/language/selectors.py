"""Compiles the cards that an effect names, and its conditions."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from simulator.effects.comparisons import EQUAL, MORE
from simulator.effects.language import known_name
from simulator.effects.syntax import Cards, Comparison, EffectError, Filter, Name, Number, Phrase
from simulator.engine.language.kernels import lowest_bit
from simulator.engine.language.records import fill, to_bytes
from simulator.games.chaotic.cards.attributes import TRIBES, family_of, subtypes_of, tribe_of
from simulator.games.chaotic.language.vocabulary import Word
from simulator.games.chaotic.rules.effects.selection import (
    DECKS,
    MUGIC_CARDS,
    ON_THE_BURST,
    PLACES,
    kept,
)
from simulator.games.chaotic.state.enums import Gauge, Kind, Pick, Relation, Whose
from simulator.games.chaotic.state.game import army_of
from simulator.games.chaotic.state.setup import (
    ANY_CARD,
    MAX_CLAUSES,
    MAX_SELECTORS,
    MAX_VALUE,
    NO_CARD,
    NONE,
    TRAITS,
    Bond,
    Reading,
    Selector,
    Test,
)
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import quote

_TRAIT_BITS = TRAITS - 1
_SIDES = Relation.ALLIED | Relation.ENEMY
_NEEDS_SOURCE = Relation.SELF | Relation.FOE | Relation.ADJACENT | Relation.AIMED_AT_SELF
_OF_ENTRIES = Relation.AIMED_AT_SELF | Relation.ONE_TARGET | Relation.FIRST
_BONDS = {
    "itself": Relation.SELF,
    "foe": Relation.FOE,
    "engaged": Relation.ENGAGED,
    "infected": Relation.INFECTED,
    "it": Relation.IT,
}
_OPPOSITES: dict[Any, Relation] = {Word.OTHER: Relation.SELF, Word.UNINFECTED: Relation.INFECTED}


class Selection(NamedTuple):
    number: int
    selector: Selector
    pick: Pick
    another: bool


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def one_bit(phrase: Phrase) -> int:
    """Which single stat a phrase names."""
    if phrase.meaning.bit_count() > 1:
        raise EffectError(phrase.position, "name one stat here.")
    return int(phrase.meaning.bit_length()) - 1


def _words_of(card: Card) -> set[str]:
    tribe = fold(tribe_of(card))
    return {tribe, *subtypes_of(card), *(["tribeless"] if tribe == "generic" else [])}


class Selectors:
    """A pool's selectors and traits, which grow as its cards are read.

    With `strict` off, a word that no card has matches nothing: `--where` may have removed them.
    """

    def __init__(self, pool: Pool, strict: bool) -> None:
        known = {*TRIBES, "Generic", "Tribeless", "Minion", "Chieftain"}
        self.names = {word: word for card in pool for word in subtypes_of(card)}
        self.names |= {fold(word): word for word in known}
        self.items: list[Selector] = []
        self.strict, self.has_source = strict, True
        self._traits: dict[str | None, int] = {"any card": 1 << ANY_CARD}
        self._numbers: dict[bytes, int] = {}

    def traits_of(self, card: Card) -> int:
        """Call once every card has been read."""
        words = {"any card", f"named {family_of(card)}", *_words_of(card)}
        return sum(self._traits.get(word, 0) for word in words)

    def trait(self, quality: Phrase | Name) -> int:
        if isinstance(quality, Phrase):
            key: str | None = f"named {fold(quality.parts[0].text)}"
        else:
            key = known_name(quality.text, self.names)
            if key is None and self.strict:
                hint = suggest(quality.text, self.names.values())
                raise EffectError(quality.position, f"no card is a {quote(quality.text)}.{hint}")
        if key not in self._traits and len(self._traits) == _TRAIT_BITS:
            raise EffectError(
                quality.position, "effects use 62 tribes, subtypes and names at most."
            )
        return self._traits.setdefault(key, 1 << len(self._traits))

    def simple(self, kind: int, relations: int = 0) -> Selection:
        selector = Selector()
        selector.kind, selector.relations = kind, relations
        return Selection(self._number(selector, [], 0), selector, Pick.ALL, False)

    def read(self, cards: Cards) -> Selection:
        selector, traits, having, words = Selector(), list[int](), list[int](), list[Any]()
        for each in cards.filters:
            words += self._add_filter(selector, each, traits, having)
        if max(len(traits), len(having)) > MAX_CLAUSES:
            raise EffectError(cards.position, f"this takes {MAX_CLAUSES} of each filter at most.")
        fill(selector.having, having)
        selector.value_clauses = len(having)
        selector.kind = _kind(selector.kind or Kind.CREATURE, words, cards)
        if selector.kind & (Kind.FALLEN | MUGIC_CARDS):
            selector.relations |= Relation.ALLIED
        self._check(selector, bool(traits or selector.none_of), cards)
        picks = [word for word in words if isinstance(word, Pick)]
        number = self._number(selector, traits, cards.position)
        return Selection(number, selector, picks[0] if picks else Pick.ALL, Word.ANOTHER in words)

    def _add_filter(
        self, selector: Selector, each: Filter, traits: list[int], having: list[int]
    ) -> Iterator[Any]:
        """Yields the words that say how to pick, and where from."""
        meanings: list[Any] = [
            getattr(quality, "meaning", Word.NAMED) for quality in each.qualities
        ]
        first, meaning = each.qualities[0], meanings[0]
        if all(meaning is Word.NAMED for meaning in meanings):
            mask = union(map(self.trait, each.qualities))
            selector.none_of |= mask if each.negated else 0
            traits += [] if each.negated else [mask]
        elif all(isinstance(meaning, Kind) for meaning in meanings) and not each.negated:
            if selector.kind:
                raise EffectError(each.position, 'join kinds of card with "or".')
            selector.kind = union(meanings)
        elif len(meanings) > 1 or isinstance(first, Name):
            raise EffectError(each.position, '"or" joins kinds of card, or tribes and subtypes.')
        elif meaning in (Word.HAVING, Word.LACKING):
            if any(part.meaning is Word.ABILITIES for part in first.parts):
                raise EffectError(each.position, "name an element or a keyword here.")
            mask = union(part.meaning for part in first.parts)
            lacks = (meaning is Word.LACKING) != each.negated
            selector.lacking |= mask if lacks else 0
            having += [] if lacks else [mask]
        elif isinstance(meaning, Relation) or meaning in _OPPOSITES:
            relation, is_opposite = _OPPOSITES.get(meaning, meaning), meaning in _OPPOSITES
            selector.unrelated |= relation if is_opposite != each.negated else 0
            selector.relations |= relation if is_opposite == each.negated else 0
        elif each.negated:
            raise EffectError(each.position, '"non" cannot stand before this.')
        else:
            yield meaning

    def _check(self, selector: Selector, has_traits: bool, cards: Cards) -> None:
        kind, used = selector.kind, selector.relations | selector.unrelated
        allowed = ~_OF_ENTRIES
        if kind & ON_THE_BURST:
            allowed = _SIDES | _OF_ENTRIES | Relation.IT
        elif kind & (DECKS | MUGIC_CARDS | Kind.FALLEN | Kind.LOCATION):
            allowed = 0 if kind == Kind.LOCATION else _SIDES & ~selector.unrelated
        has_values = bool(selector.lacking or selector.having[0])
        if (
            used & ~allowed
            or (has_values and kind not in (Kind.CREATURE, Kind.FALLEN))
            or (has_traits and kind & (DECKS | Kind.LOCATION | Kind.GEAR))
        ):
            raise EffectError(cards.position, "one of these words does not apply to such a card.")
        if selector.relations & selector.unrelated or selector.relations & _SIDES == _SIDES:
            raise EffectError(cards.position, "no card is all of these at once.")
        if used & _NEEDS_SOURCE:
            self.need_source(cards.position)

    def mentions_it(self, number: int) -> bool:
        return self._uses(number, Relation.IT)

    def needs_source(self, number: int) -> bool:
        return self._uses(number, _NEEDS_SOURCE)

    def _uses(self, number: int, relations: int) -> bool:
        if number == NONE:
            return False
        return bool((self.items[number].relations | self.items[number].unrelated) & relations)

    def need_source(self, position: int) -> None:
        if not self.has_source:
            raise EffectError(position, 'a location has no creature. Try "engaged creatures".')

    def _number(self, selector: Selector, traits: list[int], position: int) -> int:
        selector.filtered = bool(
            traits or selector.none_of or selector.having[0] or selector.lacking
        )
        fill(selector.any_of, traits + [-1] * (MAX_CLAUSES - len(traits)))
        selector.trait_clauses = len(traits)
        _simplify(selector, traits)
        number = self._numbers.setdefault(to_bytes(selector), len(self.items))
        if number >= MAX_SELECTORS:
            raise EffectError(position, f"a pool has {MAX_SELECTORS:,} selections at most.")
        self.items[number : number + 1] = [selector]
        return number

    def counted(self, cards: Cards) -> int:
        selection = self.read(cards)
        if selection.pick != Pick.ALL or self.mentions_it(selection.number):
            raise EffectError(cards.position, '"target", "chosen" and "it" cannot stand here.')
        if selection.selector.kind == Kind.HELD_MUGIC and selection.selector.filtered:
            raise EffectError(
                cards.position, "mugic in hand are hidden, so only all can be counted."
            )
        return selection.number

    def test(self, written: Comparison | Phrase) -> Test:
        test = Test()
        if isinstance(written, Comparison):
            test.left, test.right = self._reading(written.left), self._reading(written.right)
            test.signs = written.signs
        elif written.meaning is Word.SO:
            test.left.gauge, test.signs = Gauge.DONE, MORE
        else:
            test.left.gauge, test.left.number = Gauge.COUNT, self.counted(written.parts[0])
            test.signs = MORE if written.meaning is Word.ANY else EQUAL
        return test

    def _reading(self, value: Number | Phrase) -> Reading:
        reading = Reading()
        if isinstance(value, Number):
            reading.number = value.within(0, MAX_VALUE)
        elif value.meaning == Gauge.COUNT:
            reading.gauge, reading.number = Gauge.COUNT, self.counted(value.parts[0])
        else:
            reading.gauge, reading.whose = value.meaning, value.parts[0].meaning
            reading.number = one_bit(value.parts[1]) if value.meaning == Gauge.VALUE else 0
            if reading.whose < Whose.ITS:
                self.need_source(value.position)
        return reading


def _simplify(selector: Selector, traits: list[int]) -> None:
    for name, relation in _BONDS.items():
        _set_bond(getattr(selector, name), selector, relation)
    for side in range(2):
        allied = kept(_set_bond(Bond(), selector, Relation.ALLIED), army_of(side))
        enemy = kept(_set_bond(Bond(), selector, Relation.ENEMY), army_of(1 - side))
        selector.sides[side] = allied & enemy
    are_traits_simple = (
        len(traits) <= 1 and max(union(traits).bit_count(), selector.none_of.bit_count()) <= 1
    )
    selector.is_simple = (
        selector.kind in (Kind.CREATURE, Kind.GEAR)
        and are_traits_simple
        and not (selector.having[0] or selector.lacking)
        and not (selector.relations | selector.unrelated) & PLACES
    )
    selector.trait = lowest_bit(traits[0]) if traits else ANY_CARD
    selector.barred = lowest_bit(selector.none_of) if selector.none_of else NO_CARD


def _set_bond(bond: Bond, selector: Selector, relation: int) -> Bond:
    bond.flip = -bool(selector.unrelated & relation)
    bond.waive = -(not (selector.relations | selector.unrelated) & relation)
    return bond


def _kind(kind: int, words: list[Any], cards: Cards) -> int:
    if Word.DISCARDED in words and kind in (Kind.CREATURE, Kind.MUGIC):
        return Kind.FALLEN if kind == Kind.CREATURE else Kind.SPENT_MUGIC
    if Word.HELD in words and kind == Kind.MUGIC:
        return Kind.HELD_MUGIC
    if Word.DISCARDED in words or Word.HELD in words:
        raise EffectError(cards.position, "only mugic are held, and mugic and creatures discarded.")
    if kind.bit_count() > 1 and kind & ~ON_THE_BURST and kind != DECKS:
        raise EffectError(cards.position, "these kinds of card cannot be joined.")
    return kind
