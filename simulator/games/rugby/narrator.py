"""Tells a game of Rugby."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from simulator.engine.language.kernels import Event
from simulator.errors import InputError
from simulator.games.game import Narrator
from simulator.games.rugby.links import names_in_answer
from simulator.games.rugby.rules.moves import must_defend
from simulator.games.rugby.state import Action, Happening, Setup, State, make_move, parts_of
from simulator.inputs.names import tidy


class RugbyNarrator(Narrator):
    state: State
    setup: Setup

    secret_moves = ("reject",)

    def opening(self) -> Iterator[str]:
        yield "The first player has drawn a ninth card, and kicks off."
        for side in (self.first, 1 - self.first):
            yield f"{self._player(side)} holds {self._own(side, self._hand(side))}."

    def write_move(self, move: int) -> str:
        action, card, second = parts_of(move)
        if action == Action.STOP:
            return "stop"
        if action == Action.LAY_PAIR:
            return f"lay {self.pool[card].name} then {self.pool[second].name}"
        return f"{'lay' if action == Action.LAY else 'reject'} {self.pool[card].name}"

    def read_move(self, text: str, legal: Sequence[int]) -> int:
        written = {self.write_move(move): move for move in legal}
        move = written[text] if text in written else self._parse(tidy(text))
        if move not in legal:
            raise InputError(f"{self._objection(move)} The legal moves are: {'; '.join(written)}.")
        return move

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        for kind, run in groupby(events, lambda event: event.kind):
            details = [event.details for event in run]
            if kind == Happening.DRAW:
                for side, draws in groupby(details, lambda draw: draw[0]):
                    drawn = self._own(side, (card for _, card in draws))
                    yield f"{self._player(side)} draws {drawn}."
            else:
                yield self._sentence(kind, *details[0])

    def points(self, side: int) -> int:
        return self.state.players[side].points

    def _sentence(self, kind: int, *details: int) -> str:
        match kind:
            case Happening.NO_MATCH:
                return f"{self._player(details[0])} has no card to follow with."
            case Happening.ATTEMPT:
                return f"An attempt at {details[1]}, which scores unless it is answered."
            case Happening.SCORE:
                totals = f"first {self.points(self.first)}, second {self.points(1 - self.first)}"
                return f"{self._player(details[0])} scores {details[1]}: {totals}."
            case Happening.KICK_OFF:
                return f"The laid cards leave the game. {self._player(details[0])} kicks off."
            case Happening.SECOND_DECK:
                return f"The deck has run out. The reject pile, of {details[0]}, is the new deck."
            case _:
                return "There are no more cards to draw."

    def _parse(self, text: str) -> int:
        verb, _, rest = text.partition(" ")
        match verb.casefold(), names_in_answer(self.pool, rest) if rest else []:
            case "stop", []:
                return make_move(Action.STOP, 0, 0)
            case "reject", [name]:
                return make_move(Action.REJECT, self.pool.index(name), 0)
            case "lay", [name]:
                return make_move(Action.LAY, self.pool.index(name), 0)
            case "lay", [first, second]:
                return make_move(Action.LAY_PAIR, self.pool.index(first), self.pool.index(second))
        raise InputError('Write "lay CARD", "lay CARD then CARD", "stop" or "reject CARD".')

    def _objection(self, move: int) -> str:
        state, (action, card, second) = self.state, parts_of(move)
        player, hand = self._player(state.to_move), self._hand(state.to_move)
        if action == Action.STOP:
            return f"{player} is to move, and has laid nothing to stop after."
        needed = [card, second] if action == Action.LAY_PAIR else [card]
        if any(hand.count(each) < needed.count(each) for each in needed):
            return f"{player} is to move, and holds {self._names(hand)}."
        if action == Action.REJECT:
            reason = "has laid a card this turn" if state.has_laid else "can lay a card"
            return f"{player} {reason}, and so may not reject one."
        duty = "answer" if must_defend(state) else "follow"
        return f"That does not {duty} {self.pool[state.top].name}."

    def _player(self, side: int) -> str:
        return f"The {self.seat(side)} player"

    def _hand(self, side: int) -> list[int]:
        copies = self.state.players[side].copies
        return [card for card in range(len(self.pool)) for _ in range(copies[card])]

    def _names(self, cards: Iterable[int]) -> str:
        return ", ".join(self.pool[card].name for card in cards)

    def _own(self, side: int, cards: Iterable[int]) -> str:
        return self.hidden_cards(side, [self.pool[card].name for card in cards])
