"""One game told move by move, as rows of the tables `moves`, `games` and `story`."""

from collections.abc import Iterable
from typing import Any

from simulator.engine.protocol import NOBODY, Outcome, Setup, State, decider, outcome, win_for
from simulator.engine.stepper import legal_moves, play_aloud
from simulator.errors import InputError
from simulator.games.game import SEATS, Game, Row
from simulator.inputs.cards.pool import Pool


def story_columns(game: Game) -> dict[str, dict[str, Any]]:
    points = {"first_points": int, "second_points": int}
    return {
        "moves": {"script": int, "turn": int, "seat": str, "move": str, **game.move_columns},
        "games": {"script": int, "finished": bool, **points, "winner": str},
        "story": {"script": int, "line": str},
    }


class Story:
    """Plays on `state`, where side `first` has the first seat."""

    def __init__(self, game: Game, pool: Pool, setup: Setup, state: State, first: int) -> None:
        self.setup, self.state, self._first = setup, state, first
        self._game = game
        self.narrator = game.narrator(pool, setup, state, first)
        self._has_room = False  # For another move on the last line.
        self._moves: list[Row] = []
        self._lines = list(self.narrator.opening())

    @property
    def finished(self) -> bool:
        return decider(self.state) == NOBODY and self.missing_cards is None

    @property
    def missing_cards(self) -> str | None:
        return self._game.missing_cards(self.state)

    @property
    def _has_run_out(self) -> bool:
        return decider(self.state) == NOBODY and not self.finished

    def play_written(self, text: str) -> None:
        if self.finished:
            raise InputError("The game is already over.")
        if self._has_run_out:
            raise InputError(str(self.missing_cards))
        self.play(self.narrator.read_move(text, legal_moves(self.state, self.setup)))

    def play(self, move: int) -> None:
        narrator, turn = self.narrator, len(self._moves) + 1
        seat, text = self.seat_to_move, narrator.write_move(move)
        events = play_aloud(self.state, self.setup, move)
        self._moves.append(
            {"turn": turn, "seat": seat, "move": text} | narrator.move_columns(events)
        )
        told, is_slight = [f"   {line}" for line in narrator.tell(events)], narrator.is_slight(text)
        before = f"{self._lines.pop()}; " if is_slight and self._has_room else ""
        self._lines += [f"{before}{turn}. {seat}: {text}", *told]
        self._has_room = is_slight and not told

    def rows(self, script: int, heading: Iterable[str]) -> dict[str, list[Row]]:
        first, second = (self.narrator.points(side) for side in (self._first, 1 - self._first))
        winner = self.winner()
        ending = {
            None: f"Unfinished, at {first} to {second}.",
            "first": f"The first player wins, {first} to {second}.",
            "second": f"The second player wins, {second} to {first}.",
            "draw": f"A draw, {first} to {second}.",
        }[winner]
        if self._has_run_out:
            ending += f" {self.missing_cards}"
        if self.finished and outcome(self.state) == Outcome.CUT_OFF:
            ending += " The game was cut off at its limit."
        points = {"first_points": first, "second_points": second}
        tables: dict[str, list[Row]] = {
            "moves": self._moves,
            "games": [{"finished": self.finished, **points, "winner": winner}],
            "story": [{"line": line} for line in (*heading, *self._lines, ending)],
        }
        return {name: [{"script": script, **row} for row in rows] for name, rows in tables.items()}

    @property
    def seat_to_move(self) -> str:
        return self.narrator.seat(decider(self.state))

    def winner(self) -> str | None:
        return self.winner_by(outcome(self.state)) if self.finished else None

    def winner_by(self, result: int) -> str:
        seats = {win_for(self._first): SEATS[0], win_for(1 - self._first): SEATS[1]}
        return seats.get(result, "draw")
