"""Training, a round at a time: the network plays itself, and then learns from those games."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from simulator.engine.language.records import to_bytes
from simulator.engine.players.network import SCORE_UNIT
from simulator.engine.selfplay import Habits
from simulator.games import find_game
from simulator.runs.networks import Arrays, as_record
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.studies.training.learner import Learner, batches_of

_LESSONS, _ENTRIES = 250_000, 22_000_000  # In a round, at most. An entry takes 8 bytes.
_LONG_DEAL = 200_000  # Entries. A few short deals must not pass for typical.
_FEWEST_ROUNDS = 40
_NEW_RATE, _TRAINED_RATE = 2e-3, 3e-4  # At first. Both fall evenly to nothing.
_WARMING = 0.02  # The share of the games over which the rate rises, while Adam finds its scale.
_CURIOSITY = 0.05  # In log-odds.
_CONTRAST = 1.0


class Training:
    """`deals` are for each course. All that changes is in `state`, so that it can be saved."""

    def __init__(self, courses: Work, deals: int, seed: int, start: Arrays | int) -> None:
        """`start` is a network, or else the number of features of a new one."""
        self._courses, self._seed, self.deals = courses, seed, deals
        self._patience = find_game(courses.game).patience
        self._threads = ThreadpoolController()
        if isinstance(start, int):
            self._rate = _NEW_RATE
            self.learner = Learner.from_nothing(start, np.random.default_rng([seed, 2]))
        else:
            self._rate, self.learner = _TRAINED_RATE, Learner.starting_from(start)
        self.state: dict[str, NDArray[Any]] = self.learner.state
        self.state |= {"done": np.zeros((), np.int64), "round": np.ones((), np.int64)}

    @property
    def done(self) -> int:
        return int(self.state["done"])

    def play_round(self, runner: Runner, stop: int, cost: float) -> None:
        """It goes no further than the deal `stop`."""
        deals = range(self.done, min(self.done + int(self.state["round"]), stop))
        tallies = runner.play(self._work(), deals, cost)
        parts = [part for each in tallies for part in sorted(each.lessons, key=lambda p: p.first)]
        rng = np.random.default_rng([self._seed, 3, deals.start])
        share = (deals.start + deals.stop) / 2 / self.deals
        rate = self._rate * min(share / _WARMING, 1 - share)
        with self._threads.limit(limits=1):  # On such small matrices, more only spin.
            for batch in batches_of(parts, len(self.state["rows"]), rng):
                self.learner.learn(batch, rate, _CONTRAST)
        self.learner.tidy()
        fitting = _LESSONS * len(deals) // max(sum(len(part.sizes) for part in parts), 1)
        held = _ENTRIES * len(deals) // (sum(len(part.entries) for part in parts) + _LONG_DEAL)
        self.state["round"][()] = max(min(fitting, held, self.deals // _FEWEST_ROUNDS), 1)
        self.state["done"][()] = deals.stop

    def _work(self) -> Work:
        habits = Habits()
        habits.curiosity, habits.patience = round(_CURIOSITY * SCORE_UNIT), self._patience
        networks, shared = (to_bytes(as_record(self.learner.rounded())),), to_bytes(habits)
        seatings = (s._replace(networks=networks, habits=shared) for s in self._courses.seatings)
        return replace(self._courses, seatings=tuple(seatings))

    def to_bytes(self) -> bytes:
        output, state = io.BytesIO(), dict[str, Any](self.state)
        np.savez(output, **state)
        return output.getvalue()

    def restore(self, saved: bytes) -> None:
        """Raises an error, and changes nothing, unless it is a state like its own."""
        with np.load(io.BytesIO(saved), allow_pickle=False) as stored:
            arrays = {name: stored[name] for name in self.state}
        for name, own in self.state.items():
            is_alike = (arrays[name].shape, arrays[name].dtype) == (own.shape, own.dtype)
            if not is_alike or not np.isfinite(arrays[name]).all():
                raise ValueError(name)
        if not (0 <= arrays["done"] <= self.deals and arrays["round"] > 0):
            raise ValueError("done")
        self.state.update(arrays)
