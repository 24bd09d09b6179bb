"""A kit game in words, and as one side sees it. Both come from its state's fields."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar

from simulator.engine.language.kernels import Event, clone
from simulator.engine.language.piles import number_at, pile_at
from simulator.engine.protocol import Setup, State
from simulator.errors import InputError
from simulator.games import view
from simulator.games.files import blame
from simulator.games.game import Narrator
from simulator.games.script_values import match_move
from simulator.inputs.cards.pool import Pool
from simulator.kit.declaring import Part, is_number
from simulator.kit.turns import own_points, parts_of_move


def _cards(state: State, part: Part) -> list[int]:
    pile = pile_at(state, part.offset)
    return list(pile.cards)[: pile.size]


def _number(state: State, part: Part) -> int | str:
    number = number_at(state, part.offset)
    if issubclass(part.hint, IntEnum) and number in list(part.hint):
        return str(part.hint(number).name.lower())
    return bool(number) if part.hint is bool else number


class Teller(Narrator):
    """Tells each move by the fields that it changed."""

    parts: ClassVar[Sequence[Part]]
    path: ClassVar[Path]
    name_move: ClassVar[Callable[..., str]]

    def __init__(self, pool: Pool, setup: Setup, state: State, first: int) -> None:
        super().__init__(pool, setup, state, first)
        self._names, self._before = [card.name for card in pool], clone(state)

    def opening(self) -> Iterator[str]:
        return self._changes(type(self.state)())

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        before, self._before = self._before, clone(self.state)
        return self._changes(before)

    def _changes(self, before: State) -> Iterator[str]:
        for owner in (self.first, 1 - self.first, None):
            told = [self._change(before, part) for part in self.parts if part.owner == owner]
            whose = "Table" if owner is None else self.seat(owner).capitalize()
            if any(told):
                yield f"{whose}: {'; '.join(filter(None, told))}."

    def _change(self, before: State, part: Part) -> str:
        name = part.name.replace("_", " ")
        if is_number(part.hint):
            now = _number(self.state, part)
            return f"{name} {now}" * (now != _number(before, part))
        if part.sight is None:
            return ""
        old, new = Counter(_cards(before, part)), Counter(_cards(self.state, part))
        if not (part.is_seen_by(self.watcher) and part.is_seen_by(part.owner or 0)):
            return f"{name} has {new.total()}" * (new.total() != old.total())
        moved = {"gains": new - old, "loses": old - new}
        told = (
            f"{name} {verb} {', '.join(self._names[card] for card in cards.elements())}"
            for verb, cards in moved.items()
            if cards
        )
        return "; ".join(told)

    def write_move(self, move: int) -> str:
        try:
            text = type(self).name_move(self.state, self._names, *parts_of_move(move))
        except Exception as error:
            raise blame(error, self.path) from None
        if not isinstance(text, str) or not text.strip():
            raise InputError(f"{self.path.name}: name_move must return a text, not {text!r}.")
        return text

    def read_move(self, text: str, legal: Sequence[int]) -> int:
        moves = {self.write_move(move): move for move in legal}
        return match_move(text, moves, self.seat(self.state.to_move))

    def points(self, side: int) -> int:
        return int(own_points(self.state, side))


class Viewer(view.Viewer):
    parts: ClassVar[Sequence[Part]]

    def cards(self) -> Iterator[view.CardView]:
        for part in (part for part in self.parts if part.sight is not None):
            cards, pile = _cards(self.state, part), pile_at(self.state, part.offset)
            if max(cards, default=0) >= len(self.pool):
                raise InputError(f"{part.name} was given {max(cards)}, which is no card.")
            if not part.is_seen_by(self.side):
                yield from self.heap([None] * len(cards), part.name, part.owner)
                continue
            for place, card in enumerate(cards):
                yield self.card(
                    card, part.name, part.owner, place + 1, counter=pile.counters[place]
                )

    def facts(self) -> dict[str, Any]:
        return {
            "opponent_" * (part.owner == 1 - self.side) + part.name: _number(self.state, part)
            for part in self.parts
            if is_number(part.hint)
        }
