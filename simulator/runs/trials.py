"""A trial: one way of playing a run's deals, and what to count in it."""

import dataclasses
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from simulator.engine.batch import Field, Match
from simulator.engine.counting.probes import MAX_FACTIONS, UNTRACKED, Probes, Role
from simulator.engine.language.records import fill
from simulator.engine.players.network import Network
from simulator.engine.players.strategy import Method
from simulator.engine.protocol import Setup, StandIns
from simulator.errors import InputError
from simulator.games.game import Conditions, Game
from simulator.inputs.cards.pool import Pool
from simulator.runs.networks import BUNDLED, read_network, record_of
from simulator.runs.players import network_named, read_player

WHOLE = 1_000_000  # A share of 100%, as a weight.


@dataclass(frozen=True)
class FixedDeck:
    name: str
    cards: tuple[int, ...]
    fixed: int | None = None  # As a deck list's.

    def moved(self, old: Pool, new: Pool) -> "FixedDeck":
        return replace(self, cards=tuple(new.index(old[card].name) for card in self.cards))

    def to_json(self, pool: Pool) -> dict[str, Any]:
        drawn = {} if self.fixed is None else {"fixed": self.fixed}
        return {"name": self.name, "cards": [pool[card].name for card in self.cards], **drawn}

    @classmethod
    def from_json(cls, stored: dict[str, Any], pool: Pool) -> "FixedDeck":
        return cls(stored["name"], tuple(map(pool.index, stored["cards"])), stored.get("fixed"))


class Share(NamedTuple):
    """A deck of a field, and how often it is played."""

    deck: FixedDeck
    weight: int


@dataclass(frozen=True)
class Trial:
    conditions: Conditions
    players: tuple[str, ...]
    field: Sequence[Share] = ()
    networks: Mapping[str, bytes] = dataclasses.field(default_factory=dict)  # As a job has them.
    course: bool = False
    solved: bool = False
    tracked: Sequence[int] | None = None  # Count uses, factions, and these cards in pairs.
    impact: bool = False
    groups: Sequence[Hashable] = ()  # For impact: each card's, which its replacements come from.
    focus: frozenset[int] | None = None  # Play only the deals that tell about these cards.
    reshuffled: bool = False  # If the game `reshuffles`, and no impact needs the same luck again.

    def seat(self, game: Game, seed: int) -> tuple[Setup, Match]:
        """The records that the kernels play from."""
        setup, decks = game.prepare(self.conditions)
        match = self.match(game, seed)
        for side, deck in enumerate(decks):
            match.has_deck[side] = deck is not None
            match.decks[side].size = len(deck or ())
            fill(match.decks[side].cards, deck or ())
        return setup, match

    def match(self, game: Game, seed: int) -> Match:
        """With its players, and no decks yet."""
        match = Match()
        match.seed, match.figures = seed, game.count_figures(self.conditions.rules)
        for side, player in enumerate(self.players):
            match.strategies[side] = read_player(player, game)
            reason = game.why_unsolvable(self.conditions.rules)
            if reason and match.strategies[side].method == Method.PERFECT:
                raise InputError(f"--player perfect: {reason}")
        return match

    def network_records(self, game: Game) -> list[Network | None]:
        """Each side's. A run's record may name a folder, but never makes one be read."""
        records: list[Network | None] = []
        for source in map(network_named, self.players):
            if source not in (None, BUNDLED, *self.networks):
                raise InputError(f"The run's record lacks the network of {source}.")
            saved = source and (self.networks.get(source) or read_network(BUNDLED, game))
            records.append(record_of(saved, game) if saved else None)
        return records

    def field_record(self, game: Game) -> Field | None:
        """A line-up is played either way round equally often, as `Arena` explains."""
        if not self.field:
            return None
        field, weights = Field(), Counter[tuple[int, ...]]()
        for share in self.field:
            cards = tuple(game.playable(self.conditions, share.deck.cards))
            weights[cards] += share.weight
            weights[game.mirrored(self.conditions, cards)] += share.weight
        field.size = len(weights)
        fill(field.bounds, accumulate(weights.values()))
        for cards, deck in zip(weights, field.decks, strict=False):
            deck.size = len(cards)
            fill(deck.cards, cards)
        return field

    def probes(self, game: Game, role: Role) -> Probes | None:
        """None for a plain batch."""
        company, focused = self.tracked is not None, self.focus is not None
        reshuffled = self.reshuffled and game.reshuffles and not self.impact
        if not any((role, self.solved, self.course, company, self.impact, focused, reshuffled)):
            return None
        probes, pool = Probes(), self.conditions.pool
        probes.role, probes.course, probes.company = role, self.course, company
        probes.impact, probes.focused, probes.solved = self.impact, focused, self.solved
        probes.reshuffled = reshuffled
        fill(probes.focus, (self.focus is None or card in self.focus for card in range(len(pool))))
        if self.tracked is not None:
            places = {card: place for place, card in enumerate(self.tracked)}
            fill(probes.tracked, (places.get(card, UNTRACKED) for card in range(len(pool))))
            numbers = {name: number for number, name in enumerate(factions_of(game, pool))}
            fill(probes.faction, (numbers.get(game.faction_of(card), 0) for card in pool))
        self.fill_stand_ins(probes.stand_ins)
        return probes

    def fill_stand_ins(self, stand_ins: StandIns) -> None:
        numbers = {group: number for number, group in enumerate(dict.fromkeys(self.groups))}
        group_of = [numbers[group] for group in self.groups].__getitem__
        shelf: list[int] = []
        for _, run in groupby(sorted(range(len(self.groups)), key=group_of), group_of):
            members, start = list(run), len(shelf)
            shelf += (card for card in members if card not in self.conditions.banned)
            for card in members:
                stand_ins.start[card], stand_ins.stop[card] = start, len(shelf)
        fill(stand_ins.cards, shelf)


def factions_of(game: Game, pool: Pool) -> list[str | None]:
    """In the order that the counts number them. Any beyond the limit count as none."""
    names = sorted({name for card in pool if (name := game.faction_of(card)) is not None})
    return [None, *names][:MAX_FACTIONS]
