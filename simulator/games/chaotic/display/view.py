"""What a side sees of a game of Chaotic."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar

from simulator.engine.language.kernels import bits
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.display.narrator import VALUE_NAMES
from simulator.games.chaotic.display.notation import Words
from simulator.games.chaotic.state.enums import Act, Keyword, Value
from simulator.games.chaotic.state.game import (
    State,
    active_location,
    army_of,
    elements_of,
    gear_of,
    placed_location,
)
from simulator.games.chaotic.state.setup import NONE, Setup
from simulator.games.view import CardView, Viewer


class ChaoticViewer(Viewer):
    state: State
    setup: Setup

    zones = (
        "board",
        "fallen",
        "gear",
        "mugic",
        "mugic discards",
        "attacks",
        "attack deck",
        "attack discards",
        "location",
        "location deck",
        "burst",
        "gear discards",
        "mirage",
    )
    shown: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "location": ("initiative", "effect"),
        "mirage": ("effect",),
        "board": (*DISCIPLINES, "energy", "damage", "counters", "elements", "engaged", "effect"),
        "gear": ("effect",),
        "mugic": ("cost", "effect"),
        "attacks": ("base", *ELEMENTS, "effect"),
        "burst": ("label",),
    }
    phrases: ClassVar[Mapping[str, str]] = {
        "own_turn": "your turn",
        "asked": "",  # The moves on offer say it better.
        "hive": "hive is active",
    }

    def cards(self) -> Iterator[CardView]:
        state = self.state
        for owner in self.sides:
            yield from self._army(owner)
            yield from self._mugic(owner)
            yield from self._decks(owner)
        if state.location != NONE:
            yield self.card(active_location(state), "location", state.location_side, None)
        if state.mirage != NONE:
            space = None if state.mirage_space == NONE else state.mirage_space
            yield self.card(placed_location(state), "mirage", state.mirage_side, space)
        yield from self._burst()

    def facts(self) -> dict[str, Any]:
        state = self.state
        return {
            "turn": state.turns,
            "own_turn": state.active == self.side,
            "asked": Act(state.asking).name.lower(),
            "in_combat": bool(state.in_combat),
            "hive": bool(state.hive),
        }

    def _army(self, owner: int) -> Iterator[CardView]:
        state, army = self.state, self.state.army & army_of(owner)
        for number in bits(army & state.alive):
            creature = state.creatures[number]
            yield self.card(creature.card, "board", owner, creature.space, **self._values(number))
            if state.equipped >> number & 1:
                face_up = bool(state.face_up >> number & 1)
                is_known = owner == self.side or state.shown_gear >> creature.gear & 1
                known = gear_of(state, number) if is_known else None
                yield self.card(known, "gear", owner, creature.space, face_up=face_up)
        fallen = (
            state.creatures[number].card for number in bits(army & ~state.alive & ~state.banished)
        )
        yield from self.heap(fallen, "fallen", owner)
        spent = (state.gear_cards[piece] for piece in bits(state.spent_gear & army_of(owner)))
        yield from self.heap(spent, "gear discards", owner)

    def _values(self, number: int) -> dict[str, Any]:
        creature, values = self.state.creatures[number], self.state.values[number]
        keywords = {
            name: values[value]
            for value, name in VALUE_NAMES.items()
            if value >= Value.IMMOBILE and values[value]
        }
        return {
            **{stat: values[value] for value, stat in enumerate((*DISCIPLINES, "energy"))},
            "label": Words(self.pool, self.setup, self.state).creature(number),
            "elements": tuple(ELEMENTS[element] for element in bits(elements_of(values))),
            "keywords": MappingProxyType(keywords),
            "damage": creature.damage,
            "counters": creature.counters,
            "tokens": creature.tokens,
            "engaged": bool(self.state.engaged >> number & 1),
        }

    def _mugic(self, owner: int) -> Iterator[CardView]:
        state = self.state
        known = army_of(self.side) | state.shown_mugic
        for zone, pieces in (("mugic", state.held_mugic), ("mugic discards", state.spent_mugic)):
            cards = (
                state.mugic_cards[piece] if known >> piece & 1 else None
                for piece in bits(pieces & army_of(owner))
            )
            yield from self.heap(cards, zone, owner)

    def _decks(self, owner: int) -> Iterator[CardView]:
        attacks, locations = self.state.decks[2 * owner], self.state.decks[2 * owner + 1]
        known = attacks.hand if owner == self.side else attacks.placed[self.side]
        hand = (attacks.cards[p] if known >> p & 1 else None for p in bits(attacks.hand))
        yield from self.heap(hand, "attacks", owner)
        discards = (attacks.cards[piece] for piece in bits(attacks.discards))
        yield from self.heap(discards, "attack discards", owner)
        for zone, deck in (("attack deck", attacks), ("location deck", locations)):
            for place in range(1, deck.size + 1):
                piece = deck.order[deck.size - place]
                card = deck.cards[piece] if deck.placed[self.side] >> piece & 1 else None
                yield self.card(card, zone, owner, place)

    def _burst(self) -> Iterator[CardView]:
        state, words = self.state, Words(self.pool, self.setup, self.state)
        for depth in range(state.depth):
            entry = state.burst[depth]
            card = self.setup.abilities[entry.ability].card
            if entry.ability == Keyword.MIRAGE:
                card = placed_location(state)
            elif card == NONE:  # Any other keyword is a creature's.
                card = state.creatures[entry.source].card
            yield self.card(
                None if card == NONE else card,
                "burst",
                entry.side,
                depth + 1,
                label=words.ability(entry.ability, entry.source),
                negated=bool(entry.negated),
            )
