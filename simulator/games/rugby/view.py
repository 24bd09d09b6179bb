"""What a side sees of a game of Rugby."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from simulator.games.rugby.rules.moves import must_defend
from simulator.games.rugby.state import Setup, State
from simulator.games.view import CardView, Viewer


class RugbyViewer(Viewer):
    state: State
    setup: Setup

    zones = ("hand", "table", "gone", "deck", "rejects")
    shown: ClassVar[Mapping[str, tuple[str, ...]]] = {"table": (), "hand": ("points", "attack")}
    phrases: ClassVar[Mapping[str, str]] = {
        "top": "the top card is {}",
        "defending": "you must answer it",
        "has_laid": "you have laid a card this turn",
        "second_deck": "the second deck is in play",
    }

    def cards(self) -> Iterator[CardView]:
        pile, laid = self.state.pile, self.state.laid
        own, other = (self.state.players[side] for side in self.sides)
        hand = (card for card in range(len(self.pool)) for _ in range(own.copies[card]))
        yield from self.heap(hand, "hand", self.side)
        yield from self.heap([None] * other.hand_size, "hand", 1 - self.side)
        for zone, start, stop in (
            ("table", laid.since_kick_off, laid.size),
            ("gone", 0, laid.since_kick_off),
        ):
            for place in range(start, stop):
                yield self.card(laid.cards[place], zone, laid.sides[place], place - start + 1)
        for zone, start, stop in (("deck", pile.next, pile.end), ("rejects", pile.end, pile.size)):
            for place in range(start, stop):
                known = pile.cards[place] if pile.rejected_by[place] == 1 << self.side else None
                yield self.card(known, zone, None, place - start + 1)

    def facts(self) -> dict[str, Any]:
        state = self.state
        return {
            "top": self.pool[state.top].name,
            "defending": bool(must_defend(state)),
            "has_laid": bool(state.has_laid),
            "second_deck": bool(state.pile.is_second_deck),
        }
