"""Tells a game of Triple Triad."""

from collections.abc import Iterator, Sequence

from simulator.engine.language.kernels import Event, bits
from simulator.engine.protocol import NOBODY
from simulator.errors import InputError
from simulator.games.game import UNSEEN, Narrator, Row
from simulator.games.triad.prepare import spun, words_of
from simulator.games.triad.rules import trades, turns
from simulator.games.triad.scripts import read_cell
from simulator.games.triad.state import (
    ACE,
    Happening,
    Setup,
    State,
    card_in_hand,
    occupied,
    parts_of,
    side_of,
)

_CAPTURES: dict[int, str] = {
    Happening.SAME: "Same captures",
    Happening.PLUS: "Plus captures",
    Happening.BASIC: "It captures",
    Happening.COMBO: "Combo captures",
}
_CELL_WIDTH = 11


def _cells(mask: int) -> list[int]:
    return [cell + 1 for cell in bits(mask)]


def _sides(face: int) -> list[str]:
    return ["A" if side_of(face, side) == ACE else str(side_of(face, side)) for side in range(4)]


class TriadNarrator(Narrator):
    state: State
    setup: Setup

    def opening(self) -> Iterator[str]:
        yield "Sides read north, east, south, west; A is 10. The board shows them after bonuses."
        if self.setup.options.spins:
            yield f"Roulette adds {' and '.join(spun(self.state, self.setup))}."
        yield from self._round()

    def write_move(self, move: int) -> str:
        card, _, cell = parts_of(move)
        return f"{self.pool[card].name} {cell + 1}"

    def read_move(self, text: str, legal: Sequence[int]) -> int:
        words = text.rsplit(maxsplit=1)
        if len(words) < 2:
            raise InputError('Write a card and a cell, as in "Geezard 5".')
        cell, card = read_cell(words[1]), self.pool.index(words[0])
        for move in legal:
            if parts_of(move)[::2] == (card, cell):
                return move
        side = self.state.to_move
        if occupied(self.state) >> cell & 1:
            raise InputError(f"Cell {cell + 1} is taken.")
        if card in self._hand(side):
            due = self.pool[parts_of(legal[0])[0]].name
            raise InputError(f"Cards are played in order, and {due} is next.")
        names = ", ".join(self.pool[held].name for held in self._hand(side))
        raise InputError(f"It is the {self.seat(side)} player's turn, who holds {names}.")

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        for kind, details in events:
            if kind in _CAPTURES and details[0]:
                yield f"{_CAPTURES[kind]} {', '.join(map(str, _cells(details[0])))}."
        if events[-1].kind == Happening.NEW_ROUND:
            yield f"A draw. Round {self.state.round} begins."
            yield from self._round()
            return
        yield from self._board()
        if self.state.to_move == NOBODY:
            yield from self._trades()

    def position(self) -> Iterator[str]:
        return self._board()

    def points(self, side: int) -> int:
        return turns.points(self.state, side)

    def move_columns(self, events: Sequence[Event]) -> Row:
        return {"captured": _cells(sum(mask[0] for kind, mask in events if kind in _CAPTURES))}

    def _hand(self, side: int) -> list[int]:
        places = bits(self.state.held[side])
        return [card_in_hand(self.state, side, place) for place in places]

    def _round(self) -> Iterator[str]:
        for side in (self.first, 1 - self.first):
            yield f"The {self.seat(side)} player holds:"
            for place in bits(self.state.held[side]):
                slot = self.state.hands[side][place]
                if self.watcher is not None and not self.state.seen[self.watcher] >> slot & 1:
                    yield f"  {UNSEEN}"
                    continue
                card = self.state.cards[slot]
                entry = self.pool[card]
                traits = "".join(f", {entry[key]}" for key in ("element", "type") if entry[key])
                yield f"  {' '.join(_sides(self.setup.cards[card].face))}  {entry.name}{traits}"
        if occupied(self.state) or any(self.state.elements) or self.watcher is not None:
            yield from self._board()

    def _board(self) -> Iterator[str]:
        rule = "+" + 3 * ("-" * _CELL_WIDTH + "+")
        yield rule
        for row in range(3):
            for parts in zip(*(self._cell(3 * row + column) for column in range(3)), strict=True):
                yield "|" + "".join(f"{part[:_CELL_WIDTH]:^{_CELL_WIDTH}}|" for part in parts)
            yield rule

    def _cell(self, cell: int) -> tuple[str, str, str]:
        if not occupied(self.state) >> cell & 1:
            element = self.state.elements[cell]
            return (
                "",
                f"({cell + 1})",
                words_of(self.pool, "element")[element - 1] if element else "",
            )
        north, east, south, west = _sides(self.state.strengths[cell])
        owner = "1st" if self.state.owned[self.first] >> cell & 1 else "2nd"
        return north, f"{west:>2} {owner} {east:<2}", south

    def _trades(self) -> Iterator[str]:
        for side in range(2):
            won = trades.slots_won(self.state, self.setup, side)
            names = [self.pool[self.state.cards[s]].name for s in bits(won)]
            if names:
                yield f"The {self.seat(side)} player takes {', '.join(names)}."
