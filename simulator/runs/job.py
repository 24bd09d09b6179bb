"""A job: everything that decides a run's games, validated, and as plain data."""

import dataclasses
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simulator.engine.batch import MAX_FIELD, Match
from simulator.engine.protocol import MAX_DECK, Setup
from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.game import Conditions, Game, outside_cards
from simulator.games.openings import MAX_SEED
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.formats import Flag, name_list
from simulator.inputs.specs.rules import Rules, restore_rules
from simulator.runs.networks import unpack
from simulator.runs.players import read_networks
from simulator.runs.trials import WHOLE, FixedDeck, Share, Trial

MAX_GAMES = 10**12


@dataclass(frozen=True)
class Job:
    """Every rule set meets the same deals. Decks and players are side A's, then side B's."""

    game: Game
    pool: Pool
    rule_sets: tuple[Rules, ...]
    decks: tuple[FixedDeck | None, ...]
    known_decks: bool
    players: tuple[str, ...]
    seed: int
    deals: int
    field: tuple[Share, ...] = ()  # Where a side without a deck gets one, if not at random.
    networks: Mapping[str, bytes] = dataclasses.field(
        default_factory=dict
    )  # Saved ones, by source.

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int | np.integer) or not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"--seed must be an integer from 0 to {MAX_SEED}, not {self.seed!r}.")
        object.__setattr__(self, "seed", int(self.seed))  # JSON cannot hold NumPy's integers.
        if not self.rule_sets:
            raise InputError("A run needs at least one rule set.")
        if not 0 < 2 * self.deals <= MAX_GAMES:
            raise InputError(f"--games must be from 1 to {MAX_GAMES:,}.")
        if len(self.field) > MAX_FIELD or not all(0 < each.weight <= WHOLE for each in self.field):
            raise InputError(f"A field has at most {MAX_FIELD} decks, each with a share above 0.")
        for deck in filter(None, (*self.decks, *(each.deck for each in self.field))):
            if len(deck.cards) > MAX_DECK:
                raise InputError(f'The deck "{deck.name}" has more than {MAX_DECK:,} cards.')

    def conditions(self, rules: Rules) -> Conditions:
        decks = tuple(deck.cards if deck else None for deck in self.decks)
        banned = self.game.banned_cards(self.pool, rules.banned) | outside_cards(self.pool, rules)
        left_out = banned | self.game.unsupported(self.pool, rules)
        fixed = tuple(deck.fixed if deck else None for deck in self.decks)
        has_field = bool(self.field)
        return Conditions(self.pool, rules, left_out, decks, self.known_decks, has_field, fixed)

    def trial(self, rules: Rules) -> Trial:
        return Trial(self.conditions(rules), self.players, self.field, self.networks)

    def with_networks(self, *players: str) -> "Job":
        """Holding the networks of these players, so that its run never needs their files again."""
        return replace(self, networks=read_networks(players, self.game) | dict(self.networks))

    def seat(self, rules: Rules) -> tuple[Setup, Match]:
        return self.trial(rules).seat(self.game, self.seed)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "seed": self.seed,
            "deals": self.deals,
            "players": list(self.players),
            "known_decks": self.known_decks,
            "rule_sets": list(map(_rules_to_json, self.rule_sets)),
            "decks": [deck and deck.to_json(self.pool) for deck in self.decks],
            "field": [deck.to_json(self.pool) | {"weight": weight} for deck, weight in self.field],
            "pool": self.pool.rows(),
            "networks": {name: b64encode(each).decode() for name, each in self.networks.items()},
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Job":
        game = find_game(stored["game"])
        pool = Pool.from_rows(stored["pool"], game.schema)
        networks = {name: b64decode(each) for name, each in stored.get("networks", {}).items()}
        for network in networks.values():
            unpack(network, game)
        return cls(
            game=game,
            networks=networks,
            pool=pool,
            rule_sets=tuple(_rules_from_json(rules, game) for rules in stored["rule_sets"]),
            decks=tuple(
                deck and FixedDeck.from_json(deck, pool) for deck in _one_per_side(stored["decks"])
            ),
            known_decks=bool(stored["known_decks"]),
            players=tuple(map(str, _one_per_side(stored["players"]))),
            seed=int(stored["seed"]),
            deals=int(stored["deals"]),
            field=tuple(
                Share(FixedDeck.from_json(deck, pool), int(deck["weight"]))
                for deck in stored.get("field", ())
            ),
        )


def _rules_to_json(rules: Rules) -> dict[str, Any]:
    return {
        "label": rules.label,
        "options": dict(rules.options),
        "banned": list(rules.banned),
        "outside": sorted(rules.outside),
        "flags": [flag._asdict() for flag in sorted(rules.flags)],
    }


def _rules_from_json(stored: dict[str, Any], game: Game) -> Rules:
    rules = restore_rules(stored["label"], stored["options"], stored["banned"], game.rule_book)
    flags = frozenset(Flag(**each) for each in stored.get("flags", ()))
    if unknown := {each.flag for each in flags}.difference(game.rule_book.flags):
        raise ValueError(f"there is no flag {unknown.pop()!r}")
    outside = frozenset(name_list(stored.get("outside", ()), "outside"))
    return replace(rules, outside=outside, flags=flags)


def _one_per_side(values: Sequence[Any]) -> Sequence[Any]:
    side_a, side_b = values
    return side_a, side_b
