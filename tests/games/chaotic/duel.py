"""Sets up and plays small games of Chaotic, with real cards and plain made-up ones.

    game = Duel(["Maxxor", "Jab"], ["Dummy", "Jab"], rules="1v1")
    game.play("move Maxxor to 1", "strike Jab")
    assert game.second("Dummy").damage == 5

`play` passes priority for both players wherever the next move given is not on offer.
"""

import csv
from functools import cache

from simulator.engine import protocol
from simulator.engine.language.kernels import bits
from simulator.engine.stepper import legal_moves
from simulator.games import find_game
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.display.notation import Words
from simulator.games.chaotic.state.enums import Timing
from simulator.games.chaotic.state.game import (
    active_location,
    army_of,
    elements_of,
    gear_of,
    placed_location,
)
from simulator.games.story import Story
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import read_rules

GAME = find_game("chaotic")


def creature(name, **columns):
    """Tribeless, 50 in each discipline, 100 energy, no elements and no counters, unless changed."""
    plain = {"tribe": "Generic", **dict.fromkeys(DISCIPLINES, 50), "energy": 100, "counters": 0}
    return {"name": name, "type": "creature", **plain, **columns}


def attack(name, **columns):
    return {"name": name, "type": "attack", "bp": 0, "base": 0, **columns}


def mugic(name, effect, **columns):
    return {
        "name": name,
        "type": "mugic",
        "tribe": "Generic",
        "cost": 1,
        "effect": effect,
        **columns,
    }


def gear(name, effect=None):
    return {"name": name, "type": "battlegear", "effect": effect}


def location(name, effect=None, **columns):
    return {"name": name, "type": "location", "effect": effect, **columns}


@cache
def _known_cards():
    rows = [
        creature("Dummy"),
        attack("Jab", base=5),
        attack("Feint"),
        gear("Stick"),
        location("Field"),
    ]
    for path in sorted((GAME.folder / "sets").glob("*.csv")):
        with path.open(encoding="utf-8") as file:
            rows += csv.DictReader(file)
    return {row["name"]: row for row in rows}


class Creature:
    """What a creature is like right now."""

    def __init__(self, state, number, pool):
        own, self.values = state.creatures[number], list(state.values[number])
        self.courage, self.power, self.wisdom, self.speed, self.energy = self.values[:5]
        self.space, self.damage, self.counters = own.space, own.damage, own.counters
        self.tokens = own.tokens
        self.gear = pool[gear_of(state, number)].name if state.equipped >> number & 1 else None
        self.elements = {e for n, e in enumerate(ELEMENTS) if elements_of(self.values) >> n & 1}
        self.alive, self.equipped, self.face_up, self.infected = (
            bool(mask >> number & 1)
            for mask in (state.alive, state.equipped, state.face_up, state.infected)
        )

    @property
    def disciplines(self):
        return tuple(self.values[:4])


class Duel:
    """Each deck lists names of known cards, or made-up cards. Nothing is shuffled."""

    def __init__(self, first, second, rules="3v3"):
        decks = [
            [_known_cards()[card] if isinstance(card, str) else card for card in deck]
            for deck in (first, second)
        ]
        rows = {card["name"]: card for deck in decks for card in deck}
        self.pool = Pool.from_rows(list(rows.values()), GAME.schema)
        names = ([card["name"] for card in deck] for deck in decks)
        script = dict(zip(("first", "second"), names, strict=True))
        self.setup, self.state = GAME.open_script(
            self.pool, read_rules(rules, GAME.rule_book), script
        )
        self._story = Story(GAME, self.pool, self.setup, self.state, 0)
        self._words = Words(self.pool, self.setup, self.state)

    @property
    def moves(self):
        return [self._words.move(move) for move in legal_moves(self.state, self.setup)]

    @property
    def seat(self):
        """Whose decision it is, or None once the game is over."""
        return {0: "first", 1: "second"}.get(protocol.decider(self.state))

    @property
    def winner(self):
        return self._story.rows(0, ())["games"][0]["winner"]

    @property
    def story(self):
        return "\n".join(row["line"] for row in self._story.rows(0, ())["story"])

    def play(self, *moves):
        for move in moves:
            while move not in self.moves and "pass" in self.moves:
                self._story.play_written("pass")
            self._story.play_written(move)
        return self

    def resolve(self):
        """Pass until the burst is empty, or someone has a choice to make."""
        while self.state.depth and "pass" in self.moves:
            self._story.play_written("pass")
        return self

    def settle(self):
        """Pass until the next decision that is not about priority."""
        while "pass" in self.moves:
            self._story.play_written("pass")
        return self

    def first(self, name):
        return self._creature(0, name)

    def second(self, name):
        return self._creature(1, name)

    def _creature(self, side, name):
        numbers = bits(self.state.army & army_of(side))
        (number,) = (number for number in numbers if self._words.creature(number) == name)
        return Creature(self.state, number, self.pool)

    def mugic_in_hand(self, side):
        pieces = bits(self.state.held_mugic & army_of(side))
        return sorted(self.pool[self.state.mugic_cards[piece]].name for piece in pieces)

    def deck(self, side, kind):
        """A side's "attack" or "location" deck, top card first."""
        deck = self.state.decks[2 * side + (kind == "location")]
        return [self.pool[deck.cards[piece]].name for piece in reversed(deck.order[: deck.size])]

    def _attacks(self, side, pieces):
        return sorted(self.pool[self.state.decks[2 * side].cards[p]].name for p in bits(pieces))

    def hand(self, side):
        return self._attacks(side, self.state.decks[2 * side].hand)

    def discards(self, side):
        return self._attacks(side, self.state.decks[2 * side].discards)

    @property
    def location(self):
        card = active_location(self.state)
        return None if card < 0 else self.pool[card].name

    @property
    def mirage(self):
        card = placed_location(self.state)
        return None if card < 0 else (self.pool[card].name, self.state.mirage_space)

    @property
    def hive(self):
        return bool(self.state.hive)

    def banished(self, side):
        state, own = self.state, army_of(side)
        borne = sum(1 << state.creatures[bearer].gear for bearer in bits(state.equipped))
        entries = [*state.burst[: state.depth], *[state.run.entry] * state.run.active]
        cast = {e.piece for e in entries if self.setup.abilities[e.ability].timing == Timing.MUGIC}
        songs = set(bits(state.mugic & own & ~state.held_mugic & ~state.spent_mugic)) - cast
        cards = (
            *(state.creatures[number].card for number in bits(state.banished & own)),
            *(state.gear_cards[p] for p in bits(state.gear & own & ~state.spent_gear & ~borne)),
            *(state.mugic_cards[piece] for piece in songs),
        )
        return sorted(self.pool[card].name for card in cards)
