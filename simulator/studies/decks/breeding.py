"""Legal decks: random ones, mended ones, and near copies of a given one."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.random import RandomState

from simulator.engine.language.records import as_numbers, fill
from simulator.engine.program import load_program
from simulator.engine.protocol import MAX_DECK, Deck, draw_deck
from simulator.engine.tally import Integers
from simulator.engine.variants import MAX_VARIED, Variants, vary_deck
from simulator.errors import InputError
from simulator.inputs.decks.lists import DeckList
from simulator.runs.job import Job
from simulator.stats.intervals import Floats

Cards = tuple[int, ...]

_REPAIRS = 400
_DRAWS = 12  # For each faction, in the search for a random deck of it.
_MENDED = 10  # Random decks that are mended, before a faction is taken to have none.
_PROBES, _MOST_OBSTACLES = 150, 8  # The first is tries for each card.
_EXCHANGES = 0.25  # The share of changes, where order matters, that exchange two places.


class Breeder:
    """`collection` has the copies owned, and `include` the cards that every deck must have."""

    def __init__(
        self, job: Job, collection: Mapping[int, int] | None = None, include: Sequence[int] = ()
    ) -> None:
        self.game, self.pool = job.game, job.pool
        self._whole_pool = replace(job.conditions(job.rule_sets[0]), decks=(None, None))
        cards, banned = range(len(job.pool)), self._whole_pool.banned
        owned = dict.fromkeys(cards, MAX_DECK) if collection is None else collection
        self._owned = Counter({card: n for card, n in owned.items() if card not in banned})
        self._include = Counter(include)
        self.conditions = replace(self._whole_pool, banned=frozenset(cards) - set(self._owned))
        sections = [job.game.deck_section(card) for card in job.pool]
        numbers = {section: number for number, section in enumerate(dict.fromkeys(sections))}
        self.sections: Integers = np.array([numbers[section] for section in sections])
        self.factions = [job.game.faction_of(card) for card in job.pool]
        self._asked: object = None  # The last question to `choices`, which is often put again.
        self._useful: list[int] = []

    @cached_property
    def _setup(self) -> object:
        try:
            return self.game.prepare(self.conditions)[0]
        except InputError:  # Too few different cards to deal from, yet copies may make a deck.
            return self.game.prepare(self._whole_pool)[0]

    @cached_property
    def _variants(self) -> Variants:
        variants, cards = Variants(), range(len(self.pool))
        fill(variants.fewest, (self._include[card] for card in cards))
        fill(variants.most, (min(self._owned[card], MAX_DECK) for card in cards))
        return variants

    def faults(self, deck: Cards) -> list[str]:
        pool, held, listed = self.pool, Counter(deck), DeckList("", deck, (), None, "")
        found = [broken.message for broken in self.game.violations(self.conditions, listed)]
        found += (f"It lacks {pool[card].name}." for card in (self._include - held).elements())
        return found + [
            f"{pool[card].name} is banned, or the collection has too few."
            for card, copies in held.items()
            for _ in range(copies - self._owned[card])
        ]

    def dead(self, deck: Cards) -> int:
        """How many of its cards are of no use to it."""
        dead = self.game.dead_cards(self.pool, deck, set(deck))
        return sum(card in dead for card in deck)

    def tidy(self, deck: Sequence[int] | Integers) -> Cards:
        return self.game.tidy_deck(self.conditions, tuple(map(int, deck)))

    def faction_of(self, deck: Cards) -> str | None:
        """The one that most of its cards are of, neutral ones aside."""
        counts = Counter(self.factions[card] for card in sorted(deck) if self.factions[card])
        return counts.most_common(1)[0][0] if counts else None

    def mixes_factions(self, deck: Cards) -> bool:
        """Whether the deck rules let a card of another faction in, as far as a few tries show."""
        own = self.faction_of(deck)
        strangers = [card for card in self._owned if self.factions[card] not in (None, own)]
        tries = [
            (place, card)
            for card in strangers[:: len(strangers) // _REPAIRS + 1]
            for place in np.flatnonzero(self.sections[list(deck)] == self.sections[card])[:3]
        ]
        return bool(tries) and bool((self.changed(deck, np.array(tries)[:, None]) != deck).any())

    def choices(self, deck: Cards, faction: str | None) -> Integers:
        """The cards that could be of use in a deck, of its faction if it keeps to one."""
        if self._asked != (deck, faction):
            cards = [c for c in self._owned if not faction or self.factions[c] in (None, faction)]
            useful = sorted(set(cards) - self.game.dead_cards(self.pool, deck, cards))
            self._asked, self._useful = (deck, faction), useful
        return np.array(self._useful, np.int64)

    def ordered_places(self, deck: Cards) -> Integers:
        """Those of the sections in which the order of the cards changes the play."""
        places = []
        for section in np.unique(self.sections[list(deck)]):
            shelf = np.flatnonzero(self.sections == section)[:2].tolist()
            if self.tidy(shelf) != self.tidy(shelf[::-1]):
                places += np.flatnonzero(self.sections[list(deck)] == section).tolist()
        return np.array(sorted(places), np.int64)

    def paired_places(self, deck: Cards) -> Integers:
        """A row for each two that go together, as a creature and its gear do.

        They are the same places in two ordered sections of one length.
        """
        places = self.ordered_places(deck)
        sections = self.sections[list(deck)][places]
        parts = [places[sections == section] for section in dict.fromkeys(sections.tolist())]
        is_paired = len(parts) == 2 and len(parts[0]) == len(parts[1])
        return np.column_stack(parts) if is_paired else np.zeros((0, 2), np.int64)

    def starters(self, random: RandomState, each: int) -> list[Cards]:
        """Up to so many random decks of each faction, mended to fit the collection."""
        draw, drawn = load_program(self.game.kernels)[draw_deck], Deck()
        by_faction: dict[str | None, list[Cards]] = {}
        for key in random.randint(
            1 << 52, size=_DRAWS * each * len(set(self.factions)), dtype="i8"
        ):
            draw(self._setup, drawn, int(key), 0)
            deck = tuple(as_numbers(drawn.cards)[: drawn.size].tolist())
            by_faction.setdefault(self.faction_of(deck), []).append(deck)
        found, faults = dict[Cards, None](), list[str]()
        for decks in by_faction.values():
            goal = len(found) + each
            for deck in decks[: each + _MENDED]:
                mended, faults = self.mended(deck, random)
                found |= {} if faults else {mended: None}
                if len(found) == goal:
                    break
        if not found:
            raise InputError(
                "No legal deck was found. The last one tried had these faults:", *faults
            )
        return list(found)

    def mended(self, deck: Cards, random: RandomState) -> tuple[Cards, list[str]]:
        """A near copy with fewer faults and then fewer dead cards, and the faults that are left."""
        faults, dead, owned = self.faults(deck), self.dead(deck), np.array(sorted(self._owned))
        for _ in range(_REPAIRS):
            if not faults and not dead:
                break
            place = random.randint(len(deck))
            section = self.sections[deck[place]]
            missing = [c for c in self._include - Counter(deck) if self.sections[c] == section]
            shelf = missing or [c for c in owned.tolist() if self.sections[c] == section]
            if not shelf:
                continue
            changed = (*deck[:place], shelf[random.randint(len(shelf))], *deck[place + 1 :])
            fewer, less = self.faults(changed), self.dead(changed)
            # A deck that cannot be built at all wanders, as one change may not be enough.
            if (len(fewer), less) < (len(faults), dead) or len(fewer) == len(faults) > 0:
                deck, faults, dead = changed, fewer, less
        return self.tidy(deck), faults

    def variants(
        self,
        deck: Cards,
        leaving: Floats,
        entering: Floats,
        shape: tuple[int, int],
        random: RandomState,
        ordered: Collection[int] = (),
    ) -> Integers:
        """A row for each near copy. `shape` is how many, and the changes to try on each.

        `leaving` says how likely each place is to change, and `entering` each card to come in.
        """
        count, changes = min(shape[0], MAX_VARIED // max(len(deck), shape[1])), shape[1]
        places = _draw(leaving, count * changes, random)
        base = np.array(deck)
        cards, is_exchange = base[places], random.random_sample(len(places)) < _EXCHANGES
        for section in np.unique(self.sections[base]):
            here, likely = (
                self.sections[base[places]] == section,
                entering * (self.sections == section),
            )
            if likely.any():
                cards[here] = _draw(likely, here.sum(), random)
            others = np.array([place for place in ordered if self.sections[base[place]] == section])
            if len(others):
                here &= is_exchange
                cards[here] = -1 - others[random.randint(len(others), size=here.sum())]
        return self.changed(deck, np.column_stack([places, cards]).reshape(count, changes, 2))

    def obstacles(self, deck: Cards, faction: str | None, changes: int) -> Floats:
        """By card, how many times more tries than others it needs to get into a near copy.

        A costly card fits only after other changes have left it room. It is 1 for most cards.
        """
        entering, obstacles = np.zeros(len(self.pool)), np.ones(len(self.pool))
        entering[self.choices(deck, faction)] = 1
        shape = 1 + _PROBES * int(entering.sum()) // changes, changes
        copies = self.variants(deck, np.ones(len(deck)), entering, shape, RandomState(0))
        entered = np.bincount(copies[copies != deck], minlength=len(self.pool))
        entered[list(deck)] = 0  # What keeps these out is the limit on copies.
        for section in np.unique(self.sections[entered > 0]):
            cards = np.flatnonzero((self.sections == section) & (entered > 0))
            usual = np.quantile(entered[cards], 0.75)
            rare = cards[entered[cards] < usual / 2 - 2 * np.sqrt(usual)]
            obstacles[rare] = np.minimum(usual / entered[rare], _MOST_OBSTACLES)
        return obstacles

    def changed(self, deck: Cards, changes: Integers) -> Integers:
        """A deck for each row of (place, card) changes. One that breaks a rule is skipped."""
        variants, (count, each, _) = self._variants, changes.shape
        variants.base.size = len(deck)
        fill(variants.base.cards, deck)
        as_numbers(variants.changes)[: count * each] = changes.reshape(-1, 2)
        load_program(self.game.kernels)[vary_deck](self._setup, variants, count, each)
        made: Integers = as_numbers(variants.made)[: count * len(deck)].astype(np.int64)
        return made.reshape(count, len(deck))


def _draw(weights: Floats, count: int, random: RandomState) -> Integers:
    """Searching is slow. So it is left for the draws in a slice of chance that a bound divides."""
    bounds, chances = np.cumsum(weights), random.random_sample(count)
    slices = 1 << (int(count) // 8).bit_length()  # A power of two, which divides exactly.
    firsts = np.searchsorted(bounds, np.arange(slices + 1) / slices * bounds[-1], "right")
    drawn: Integers = np.where(np.diff(firsts), -1, firsts[:-1])[(chances * slices).astype(int)]
    unsure = np.flatnonzero(drawn < 0)
    drawn[unsure] = np.searchsorted(bounds, chances[unsure] * bounds[-1], "right")
    return drawn
