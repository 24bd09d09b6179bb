"""Compiles the cards that an effect names into selectors, heaps and tokens."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from simulator.effects.language import known_name
from simulator.effects.syntax import Cards, EffectError, Filter, Name, Phrase
from simulator.engine.language.kernels import lowest_bit
from simulator.engine.language.records import fill, to_bytes
from simulator.games.lanes.language.vocabulary import (
    ALLIED,
    ANYWHERE,
    ENEMY,
    TOKEN,
    Place,
    Pointer,
    Zone,
    spot_of,
)
from simulator.games.lanes.state import (
    HAND,
    MAX_CLAUSES,
    MAX_HEAPS,
    MAX_SELECTORS,
    MAX_TOKENS,
    NO_TRAIT,
    SLOTS,
    SOURCES,
    TRAITS,
    Selector,
    Type,
)
from simulator.inputs.cards.pool import Card
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import quote

_TRAIT_BITS = TRAITS - 1
_SPOTS = [spot_of(source) for source in range(SOURCES)]


class Token(NamedTuple):
    tag: str | None
    attack: int
    gold: int

    @property
    def name(self) -> str:
        return f"{self.tag} token" if self.tag else "Token"


def names_of(card: Card) -> list[str]:
    return [name for name in (card["faction"], *card["tags"]) if name is not None]


def meanings_in(cards: Cards) -> Iterator[Any]:
    return (
        getattr(quality, "meaning", None) for each in cards.filters for quality in each.qualities
    )


def pointers_in(cards: Cards) -> set[Pointer]:
    return {meaning for meaning in meanings_in(cards) if isinstance(meaning, Pointer)}


def zones_in(cards: Cards) -> set[Zone]:
    return {meaning for meaning in meanings_in(cards) if isinstance(meaning, Zone)}


class Selections:
    """A pool's selectors, traits, heaps and tokens, which grow as its cards are read.

    With `strict` off, a name that no card has matches nothing: `--where` may have removed them.
    """

    def __init__(self, names: Mapping[str, str], strict: bool) -> None:
        self.names, self.strict, self.is_item = names, strict, False
        self.selectors: list[Selector] = []
        self.heaps: list[int] = []  # Each one's selector.
        self.tokens: list[Token] = []
        self._traits: dict[Type | str | None, int] = {kind: 1 << kind for kind in Type}
        self._numbers: dict[bytes, int] = {}

    def traits_of(self, card: Card | Token) -> int:
        """Those that the effects read so far have named."""
        traits: set[Type | str]
        if isinstance(card, Token):
            traits = {Type.CREATURE, self._token_trait, fold(card.tag or self._token_trait)}
        else:
            traits = {Type[card["type"].upper()], *map(fold, names_of(card))}
        return sum(self._traits.get(trait, 0) for trait in traits)

    @property
    def _token_trait(self) -> str:
        return known_name(TOKEN, self.names) or TOKEN

    def token(self, name: Name | None, attack: int, gold: int, position: int) -> int:
        tag = self.names.get(known_name(name.text, self.names) or "", name.text) if name else None
        token = Token(tag, attack, gold)
        if token not in self.tokens:
            if len(self.tokens) == MAX_TOKENS:
                raise EffectError(position, f"a pool has {MAX_TOKENS} different tokens at most.")
            self.tokens.append(token)
        return self.tokens.index(token)

    def hand(self) -> int:
        self.heaps = self.heaps or [0]
        return HAND

    def heap(self, cards: Cards) -> tuple[int, bool]:
        """The heap, and whether it is the opponent's."""
        traits = tuple(each for each in cards.filters if _is_of_traits(each))
        others = [each for each in cards.filters if not _is_of_traits(each)]
        for each in others:
            (meaning, *more) = meanings_in(Cards(each.position, (each,)))
            is_known = meaning in (*Zone, ALLIED, ENEMY, ANYWHERE, Pointer.TARGET)
            if more or each.negated or not is_known or len(zones_in(cards)) > 1:
                raise EffectError(each.position, "cards off the board have only types and names.")
        heap, is_enemy = self.hand(), ENEMY in meanings_in(cards)
        if Zone.HAND in zones_in(cards):
            if traits:
                raise EffectError(cards.position, "a hand is hidden, so only its size can be read.")
            return heap, is_enemy
        selector = self.selector(Cards(cards.position, traits))
        if selector not in self.heaps[1:]:
            if len(self.heaps) == MAX_HEAPS:
                limit = f"a pool has {MAX_HEAPS - 1} different selections of discards at most."
                raise EffectError(cards.position, limit)
            self.heaps.append(selector)
        return self.heaps.index(selector, 1), is_enemy

    def plain(self, cards: Cards) -> int:
        """The selector of cards that nobody picks from."""
        if pointers_in(cards):
            raise EffectError(
                cards.position, '"target", "it", "strongest" and "weakest" cannot be counted.'
            )
        return self.selector(cards)

    def selector(self, cards: Cards) -> int:
        if zones_in(cards):
            raise EffectError(cards.position, "this takes only cards that are on the board.")
        selector, clauses = Selector(), []
        places = [(1 << SLOTS) - 1] * SOURCES
        for each in cards.filters:
            meanings = [getattr(quality, "meaning", None) for quality in each.qualities]
            if all(isinstance(meaning, Place) for meaning in meanings):
                places = [a & b for a, b in zip(places, self._slots(each), strict=True)]
            elif _is_of_traits(each):
                traits = sum(set(map(self._trait, each.qualities)))
                selector.none_of |= traits if each.negated else 0
                clauses += [] if each.negated else [traits]
            elif each.negated or len(meanings) > 1:
                raise EffectError(
                    each.position, '"or" and "non" cannot mix places with types, factions or tags.'
                )
        if not any(places):
            raise EffectError(cards.position, "no slot is in all of these places at once.")
        if len(clauses) > MAX_CLAUSES:
            raise EffectError(cards.position, f"cards have {MAX_CLAUSES} types and names at most.")
        selector.clauses = len(clauses)
        _simplify(selector, clauses)
        fill(selector.places, places)
        fill(selector.any_of, clauses + [-1] * (MAX_CLAUSES - len(clauses)))
        number = self._numbers.setdefault(to_bytes(selector), len(self.selectors))
        if number >= MAX_SELECTORS:
            raise EffectError(cards.position, f"a pool has {MAX_SELECTORS:,} selections at most.")
        self.selectors[number : number + 1] = [selector]
        return number

    def _slots(self, places: Filter) -> list[int]:
        """For each source, the slots that pass."""
        options = [quality.meaning for quality in places.qualities if isinstance(quality, Phrase)]
        if self.is_item and any(option.needs_lane for option in options):
            raise EffectError(places.position, 'an item has no slot or lane. Try "in this row".')
        return _masks(tuple(option.holds for option in options), places.negated)

    def _trait(self, quality: Phrase | Name) -> int:
        if isinstance(quality, Phrase) and quality.meaning != TOKEN:
            return self._traits[quality.meaning]
        name: str | None = self._token_trait
        if isinstance(quality, Name):
            name = known_name(quality.text, self.names)
            if name is None and self.strict:
                hint = suggest(quality.text, self.names.values())
                raise EffectError(quality.position, f"no card is a {quote(quality.text)}.{hint}")
        if name not in self._traits and len(self._traits) == _TRAIT_BITS:
            limit = _TRAIT_BITS - len(Type)
            raise EffectError(quality.position, f"effects name {limit} factions and tags at most.")
        return self._traits.setdefault(name, 1 << len(self._traits))


def _is_of_traits(each: Filter) -> bool:
    return all(isinstance(q, Name) or isinstance(q.meaning, Type | str) for q in each.qualities)


@lru_cache(256)
def _masks(options: tuple[Callable[..., bool], ...], negated: bool) -> list[int]:
    return [
        sum(
            (any(holds(own, other) for holds in options) != negated) << slot
            for slot, other in enumerate(_SPOTS[:SLOTS])
        )
        for own in _SPOTS
    ]


def _simplify(selector: Selector, clauses: list[int]) -> None:
    needs_one = len(clauses) <= 1 and sum(clauses).bit_count() <= 1
    selector.is_simple = needs_one and selector.none_of.bit_count() <= 1
    selector.trait, selector.waive = (lowest_bit(clauses[0]), 0) if clauses else (NO_TRAIT, -1)
    selector.barred = lowest_bit(selector.none_of) if selector.none_of else NO_TRAIT
