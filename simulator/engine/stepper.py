"""One game, a move at a time, for scripts, replays and tests."""

from collections.abc import Sequence
from typing import Any

from simulator.engine import batch, protocol
from simulator.engine.batch import Field, Match, Scratch
from simulator.engine.language.kernels import Event, listener
from simulator.engine.players.network import Network
from simulator.engine.program import Program
from simulator.engine.protocol import NOBODY, Moves, Setup, State


def legal_moves(state: State, setup: Setup) -> list[int]:
    if protocol.decider(state) == NOBODY:
        return []
    moves = Moves()
    protocol.list_moves(state, setup, moves)
    return [moves.items[place] for place in range(moves.size)]


def play_aloud(state: State, setup: Setup, move: int) -> list[Event]:
    """Make a legal move with the uncompiled kernels, and return what they announced."""
    events: list[Event] = []
    token = listener.set(events)
    try:
        protocol.play(state, setup, move)
    finally:
        listener.reset(token)
    return events


class Stepper:
    """Sets up any game of a batch, and gives the moves that its players made there."""

    def __init__(
        self,
        program: Program,
        setup: Setup,
        match: Match,
        field: Field | None = None,
        networks: Sequence[Network | None] = (),
    ) -> None:
        self.program, self.setup, self.match = program, setup, match
        self.scratch = Scratch()
        batch.take_seats(match, self.scratch, field, networks)

    def start(self, number: int) -> Any:
        """A new state for a game. Games 2n and 2n + 1 share deal n; side A starts the even one."""
        deal, first = divmod(number, 2)
        state = self.program.game.state()
        batch.make_deal(self.setup, self.match, self.scratch, deal)
        batch.start_game(state, self.setup, self.scratch, first)
        return state

    def choose(self, state: State) -> int:
        return self.program[batch.choose](state, self.setup, self.match, self.scratch)
