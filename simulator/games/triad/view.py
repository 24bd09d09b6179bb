"""What a side sees of a game of Triple Triad."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from simulator.engine.language.kernels import bits
from simulator.games.triad.prepare import spun, words_of
from simulator.games.triad.rules.captures import rank_of
from simulator.games.triad.state import Setup, State, side_of
from simulator.games.view import CardView, Viewer

_SIDES = ("north", "east", "south", "west")


def _values(strengths: int, ranks: int) -> dict[str, Any]:
    sides = {name: side_of(strengths, side) for side, name in enumerate(_SIDES)}
    return {**sides, "ranks": tuple(side_of(ranks, side) for side in range(len(_SIDES)))}


class TriadViewer(Viewer):
    state: State
    setup: Setup

    zones = ("hand", "board")
    shown: ClassVar[Mapping[str, tuple[str, ...]]] = {"hand": (*_SIDES, "element", "type")}

    def cards(self) -> Iterator[CardView]:
        state = self.state
        for owner in self.sides:
            for place in bits(state.held[owner]):
                yield self._in_hand(owner, place)
            for cell in bits(state.owned[owner]):
                values = _values(state.strengths[cell], state.ranks[cell])
                yield self.card(state.cards[state.board[cell]], "board", owner, cell + 1, **values)

    def facts(self) -> dict[str, Any]:
        state = self.state
        names = [None, *(words_of(self.pool, "element") if any(state.elements) else ())]
        return {
            "round": state.round,
            "elements": tuple(names[each] for each in state.elements),
            "roulette": spun(state, self.setup),
        }

    def _in_hand(self, owner: int, place: int) -> CardView:
        slot = self.state.hands[owner][place]
        if owner != self.side and not self.state.seen[self.side] >> slot & 1:
            return self.card(None, "hand", owner, place + 1)
        card = self.state.cards[slot]
        ranks = rank_of(self.state, self.setup, card)
        return self.card(card, "hand", owner, place + 1, **_values(ranks, ranks))
