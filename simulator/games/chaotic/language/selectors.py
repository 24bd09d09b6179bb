"""Compiles the cards that an effect names."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from simulator.effects.language import known_name
from simulator.effects.syntax import Cards, EffectError, Filter, Name, Phrase
from simulator.engine.language.kernels import lowest_bit
from simulator.engine.language.records import fill, to_bytes
from simulator.games.chaotic.cards.attributes import TRIBES, family_of, subtypes_of, tribe_of
from simulator.games.chaotic.language.vocabulary import Non, Word
from simulator.games.chaotic.rules.effects.selection import (
    ANCHORS,
    ATTACK_CARDS,
    BY_CREATURE,
    DECKS,
    LOCATIONS,
    LOOSE_CARDS,
    ON_THE_BURST,
    RARE_RELATIONS,
    kept,
)
from simulator.games.chaotic.state.enums import Kind, Link, Pick, Relation, Timing, Value
from simulator.games.chaotic.state.game import army_of
from simulator.games.chaotic.state.setup import (
    ANY_CARD,
    MAX_CLAUSES,
    MAX_SELECTORS,
    NO_CARD,
    NONE,
    PICKED,
    TRAITS,
    Bond,
    Selector,
)
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import quote

_TRAIT_BITS = TRAITS - 1
_SIDES = Relation.ALLIED | Relation.ENEMY
_NEEDS_SOURCE = Relation.SELF | Relation.FOE | Relation.ADJACENT | Relation.AIMED_AT_SELF
_OF_CARDS = Relation.ALIKE | Relation.EXPOSED | Relation.CASTABLE
_OF_ENTRIES = (
    Relation.AIMED_AT_SELF
    | Relation.ONE_TARGET
    | Relation.FIRST
    | Relation.ACTIVATED
    | Relation.NATURAL
)
SINGLE = ANCHORS | Relation.SELF | Relation.FOE | Relation.IT  # These may well name just one.
_PILES: dict[tuple[Any, int], Kind] = {
    (Word.DISCARDED, Kind.CREATURE): Kind.FALLEN,
    (Word.DISCARDED, Kind.GEAR): Kind.SPENT_GEAR,
    (Word.DISCARDED, Kind.MUGIC): Kind.SPENT_MUGIC,
    (Word.DISCARDED, Kind.ATTACK): Kind.SPENT_ATTACK,
    (Word.HELD, Kind.MUGIC): Kind.HELD_MUGIC,
    (Word.HELD, Kind.ATTACK): Kind.HELD_ATTACK,
    (Word.STACKED, Kind.ATTACK): Kind.STACKED_ATTACK,
    (Word.PLACED, Kind.LOCATION): Kind.MIRAGE,
}
# Effects may name these in a pool that has none, as one set names those of another.
_PRINTED_TYPES = """
    Generic Tribeless Minion Chieftain Caretaker Commander Conjuror Elementalist Fluidmorpher
    Kha'rall Mandiblor Mirage Muge Noble Past Royal Scout Shard Strategist Taskmaster Warbeast
    Warrior
"""
_BONDS = {
    "itself": Relation.SELF,
    "foe": Relation.FOE,
    "engaged": Relation.ENGAGED,
    "infected": Relation.INFECTED,
    "it": Relation.IT,
}


class Selection(NamedTuple):
    number: int
    selector: Selector
    pick: Pick
    another: bool = False
    may_miss: bool = False


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def one_bit(phrase: Phrase) -> int:
    """Which single stat a phrase names."""
    if phrase.meaning.bit_count() > 1 or phrase.meaning == PICKED:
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
        self.names = {word: word for card in pool for word in subtypes_of(card)}
        self.names |= {fold(word): word for word in (*TRIBES, *_PRINTED_TYPES.split())}
        self.last: Selector | None = None  # What "it" would be like.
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
        return self._bit_for(key, quality.position)

    def _bit_for(self, key: str | None, position: int) -> int:
        if key not in self._traits and len(self._traits) == _TRAIT_BITS:
            raise EffectError(position, "effects use 62 tribes, subtypes and names at most.")
        return self._traits.setdefault(key, 1 << len(self._traits))

    def need_tribes(self, position: int) -> None:
        for tribe in TRIBES:
            self._bit_for(fold(tribe), position)

    def traits_named(self, *words: str) -> int:
        """Call once every card has been read."""
        return sum(self._traits.get(fold(word), 0) for word in words)

    def simple(self, kind: int, relations: int = 0) -> Selection:
        selector = Selector()
        selector.kind, selector.relations = kind, relations
        return Selection(self._number(selector, [], 0), selector, Pick.ALL)

    def read(self, cards: Cards, remembers: bool = False) -> Selection:
        selector, traits, having, words = Selector(), list[int](), list[int](), list[Any]()
        for each in cards.filters:
            words += self._add_filter(selector, each, traits, having)
        if max(len(traits), len(having)) > MAX_CLAUSES:
            raise EffectError(cards.position, f"this takes {MAX_CLAUSES} of each filter at most.")
        fill(selector.having, having)
        selector.value_clauses = len(having)
        self._settle_kind(selector, words, cards)
        selector.remembers = remembers and selector.relations & ANCHORS & ~Relation.TARGETED != 0
        self._check(selector, bool(traits or selector.none_of), cards)
        picks = [word for word in words if isinstance(word, Pick)]
        if Word.OPTIONAL in words and picks != [Pick.TARGET]:
            raise EffectError(cards.position, '"optional" is for targets. Write "may".')
        number = self._number(selector, traits, cards.position)
        pick = picks[0] if picks else Pick.ALL
        return Selection(number, selector, pick, Word.ANOTHER in words, Word.OPTIONAL in words)

    def _settle_kind(self, selector: Selector, words: list[Any], cards: Cards) -> None:
        piles = [word for word in words if any(word is pile for pile, _ in _PILES)]
        if selector.relations & Relation.IT and self.last and not (selector.kind or piles):
            selector.kind = self.last.kind
            selector.relations |= (
                self.last.relations & _SIDES if selector.kind & ATTACK_CARDS else 0
            )
        kind = selector.kind or Kind.CREATURE
        if piles and (len(piles) > 1 or (piles[0], kind) not in _PILES):
            raise EffectError(cards.position, "no pile holds just these kinds of card.")
        if kind.bit_count() > 1 and kind & ~ON_THE_BURST and kind != DECKS:
            raise EffectError(cards.position, "these kinds of card cannot be joined.")
        selector.kind = kind = _PILES[piles[0], kind] if piles else kind
        is_anyones = selector.relations & (SINGLE | Relation.ENEMY) or 0 < selector.link < Link.NAME
        if Word.EITHER in words and kind & ATTACK_CARDS:
            raise EffectError(cards.position, 'name one player\'s attacks: "own" or "enemy".')
        if kind & (Kind.FALLEN | LOOSE_CARDS) and not (is_anyones or Word.EITHER in words):
            selector.relations |= Relation.ALLIED
        if kind & LOCATIONS:
            selector.relations &= ~(Relation.SELF | Relation.IT | Relation.TARGETED)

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
        elif isinstance(meaning, Relation | Non):
            relation = meaning.relation if isinstance(meaning, Non) else meaning
            is_opposite = isinstance(meaning, Non) != each.negated
            selector.unrelated |= relation if is_opposite else 0
            selector.relations |= 0 if is_opposite else relation
        elif meaning is Word.WHO:
            event = 1 << event_named(first.parts[0])
            selector.did_not |= event if each.negated else 0
            selector.did |= 0 if each.negated else event
        elif isinstance(meaning, Link):
            inner = self.counted(first.parts[0])
            if selector.link or self.items[inner].link:
                raise EffectError(
                    each.position, "cards take one pair of brackets, with none inside."
                )
            selector.link, selector.linked, selector.unlinked = meaning, inner, each.negated
        elif each.negated:
            raise EffectError(each.position, '"non" cannot stand before this.')
        else:
            yield meaning

    def _check(self, selector: Selector, has_traits: bool, cards: Cards) -> None:
        kind, used = selector.kind, selector.relations | selector.unrelated
        has_values = bool(selector.lacking or selector.having[0])
        if (
            used & ~_relations_of(kind)
            or (
                has_values and not kind & (Kind.CREATURE | Kind.FALLEN | Kind.ATTACK | ATTACK_CARDS)
            )
            or (has_traits and kind & DECKS)
            or (selector.unrelated & _SIDES and kind & (DECKS | ATTACK_CARDS))
            or (selector.did | selector.did_not and not kind & BY_CREATURE)
            or (selector.link == Link.AIMED_AT and not kind & ON_THE_BURST)
            or (
                selector.link and selector.link < Link.ELEMENT and kind & (LOCATIONS | ATTACK_CARDS)
            )
        ):
            raise EffectError(cards.position, "one of these words does not apply to such a card.")
        if selector.relations & selector.unrelated or selector.relations & _SIDES == _SIDES:
            raise EffectError(cards.position, "no card is all of these at once.")
        if used & (_NEEDS_SOURCE | Relation.CASTABLE):
            self.need_source(cards.position)

    def with_inner(self, number: int) -> list[Selector]:
        """A selector, and the one that it is linked to."""
        if number == NONE:
            return []
        selector = self.items[number]
        return [selector, *([self.items[selector.linked]] if selector.link else [])]

    def uses(self, number: int, relations: int) -> bool:
        return any(
            (each.relations | each.unrelated) & relations for each in self.with_inner(number)
        )

    def needs_source(self, number: int) -> bool:
        return self.uses(number, _NEEDS_SOURCE | Relation.CASTABLE)

    def need_source(self, position: int) -> None:
        if not self.has_source:
            cause = 'a location has no creature, nor has discarded gear. Try "engaged creatures".'
            raise EffectError(position, cause)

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

    def check_it(self, selector: Selector, cards: Cards) -> None:
        is_known = self.last is not None and self.last.kind == selector.kind
        if selector.relations & Relation.IT and not is_known:
            raise EffectError(cards.position, '"it" needs a step just before, on the same kind.')

    def counted(self, cards: Cards) -> int:
        """Cards that are only looked at."""
        selection = self.read(cards, remembers=True)
        if selection.pick != Pick.ALL:
            raise EffectError(cards.position, '"target", "chosen" and "random" cannot stand here.')
        selector = selection.selector
        self.check_it(selector, cards)
        is_hidden = selector.kind == Kind.HELD_MUGIC and not selector.relations & Relation.EXPOSED
        if is_hidden and selector.filtered:
            raise EffectError(
                cards.position, "mugic in hand are hidden, so only all can be counted."
            )
        return selection.number


def event_named(phrase: Phrase) -> int:
    """Winning a Challenge is an event for each discipline too."""
    if (
        phrase.meaning != Timing.WINS_CHALLENGE
        or not phrase.parts
        or isinstance(phrase.parts[-1], Cards)
    ):
        return int(phrase.meaning)
    if (discipline := one_bit(phrase.parts[-1])) == Value.ENERGY:
        raise EffectError(phrase.position, "this takes a discipline, which energy is not.")
    return Timing.WINS_CHALLENGE + 1 + discipline


def _relations_of(kind: int) -> int:
    """Those that a kind of thing can have."""
    common = _SIDES | Relation.IT
    if kind & ON_THE_BURST:
        return (
            common
            | _OF_ENTRIES
            | Relation.SELF
            | Relation.THAT
            | Relation.TARGETED
            | Relation.ALIKE
        )
    if kind & LOOSE_CARDS:
        return common | _OF_CARDS | (SINGLE if kind == Kind.SPENT_GEAR else 0)
    return ~(_OF_ENTRIES | _OF_CARDS) if kind & BY_CREATURE else common | Relation.TARGETED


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
        (selector.kind == Kind.CREATURE or (selector.kind == Kind.GEAR and not selector.filtered))
        and are_traits_simple
        and not (
            selector.having[0]
            or selector.lacking
            or selector.link
            or selector.did
            or selector.did_not
        )
        and not (selector.relations | selector.unrelated) & RARE_RELATIONS
    )
    selector.trait = lowest_bit(traits[0]) if traits else ANY_CARD
    selector.barred = lowest_bit(selector.none_of) if selector.none_of else NO_CARD


def _set_bond(bond: Bond, selector: Selector, relation: int) -> Bond:
    bond.flip = -bool(selector.unrelated & relation)
    bond.waive = -(not (selector.relations | selector.unrelated) & relation)
    return bond
