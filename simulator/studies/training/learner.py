"""The network in floating point, and its updates: gradient descent with Adam."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from simulator.engine.features import ONE
from simulator.engine.players.network import CEILING, CERTAIN, NARROW, ROW_UNIT, UNIT, WIDTH
from simulator.engine.selfplay import PASSED_OVER
from simulator.engine.tally import Lessons
from simulator.runs.networks import LIMITS, Arrays

Floats = NDArray[np.float32]

_UNITS = {"rows": ROW_UNIT, "first": UNIT, "weights": UNIT, "second": UNIT * UNIT, "last": UNIT}
_GRAIN = 4  # Rows are multiples of this, so that adding a whole one rounds nothing.
_MOMENTUM, _MEMORY, _FLOOR = 0.9, 0.999, 1e-7
_BATCH = 1024


class Batch(NamedTuple):
    """The moves that were made, and then the rivals of those at the places in `paired`."""

    features: Any
    targets: Floats
    paired: NDArray[np.intp]


def batches_of(parts: Iterable[Lessons], width: int, rng: np.random.Generator) -> Iterator[Batch]:
    sizes, targets, entries = (np.concatenate(each) for each in list(zip(*parts, strict=True))[1:])
    stops = np.cumsum(sizes)
    has_rival = np.append(targets[1:] == PASSED_OVER, False)
    made = rng.permutation(np.flatnonzero(targets != PASSED_OVER))
    for chosen in np.array_split(made, max(1, round(len(made) / _BATCH))) if len(made) else ():
        paired = np.flatnonzero(has_rival[chosen])
        rows = np.concatenate([chosen, chosen[paired] + 1])
        ends = np.cumsum(sizes[rows], dtype=np.int32)
        own = entries[np.repeat(stops[rows] - ends, sizes[rows]) + np.arange(ends[-1])]
        amounts = np.multiply(own >> 16, np.float32(1 / ONE), dtype=np.float32)
        features = csr_array((amounts, own & 0xFFFF, np.insert(ends, 0, 0)), (len(rows), width))
        yield Batch(features, (targets[chosen] / CERTAIN).astype(np.float32), paired)


class Learner:
    """`state` is all that it remembers: each array, its two moments, and the count of steps."""

    def __init__(self, state: Mapping[str, NDArray[Any]]) -> None:
        self.state = dict(state)

    @classmethod
    def starting_from(cls, arrays: Arrays) -> "Learner":
        state = {name: (arrays[name] / unit).astype(np.float32) for name, unit in _UNITS.items()}
        moments = {f"{name}.{n}": np.zeros_like(state[name]) for name in _UNITS for n in (1, 2)}
        return cls(state | moments | {"steps": np.zeros((), np.float32)})

    @classmethod
    def from_nothing(cls, features: int, rng: np.random.Generator) -> "Learner":
        drawn = {
            "rows": rng.normal(0, 0.02, (features, WIDTH)),
            "first": np.full(WIDTH, 0.2),
            "weights": rng.normal(0, 0.15, (WIDTH, NARROW)),
            "second": np.full(NARROW, 0.2),
            "last": np.resize([0.1, -0.1], NARROW),
        }
        return cls.starting_from({name: drawn[name] * unit for name, unit in _UNITS.items()})

    def rounded(self) -> Arrays:
        """As the engine takes it."""
        arrays: dict[str, NDArray[Any]] = {}
        for name, unit in _UNITS.items():
            grain = _GRAIN if name == "rows" else 1
            kind = np.int16 if LIMITS[name] < 1 << 15 else np.int32
            arrays[name] = (np.rint(self.state[name] * (unit / grain)) * grain).astype(kind)
        return arrays

    def scores(self, features: Any) -> tuple[Floats, Floats, Floats]:
        """Both layers' values, and the log-odds."""
        state = self.state
        first = features @ state["rows"]
        first += state["first"]
        second = np.clip(first, 0, CEILING, out=first) @ state["weights"]
        second += state["second"]
        return first, second, np.clip(second, 0, CEILING, out=second) @ state["last"]

    def learn(self, batch: Batch, rate: float, contrast: float) -> None:
        """A surprise corrects the move's own score, and `contrast` times more its lead on a rival.

        Most of a surprise is about the position, and says nothing of the move. Since a coin chose
        between the two moves, that part cancels out of their difference.
        """
        state, count = self.state, len(batch.targets)
        first, second, scores = self.scores(batch.features)
        errors = np.empty_like(scores)
        errors[:count] = (expit(scores[:count]) - batch.targets) / count
        errors[count:] = -contrast * errors[batch.paired]
        errors[batch.paired] *= 1 + contrast
        to_second = errors[:, None] * state["last"]
        to_second *= (second > 0) & (second < CEILING)
        to_first = to_second @ state["weights"].T
        to_first *= (first > 0) & (first < CEILING)
        slopes = {
            "rows": batch.features.T @ to_first,
            "first": to_first.sum(0),
            "weights": first.T @ to_second,
            "second": to_second.sum(0),
            "last": errors @ second,
        }
        state["steps"] += 1
        steps = float(state["steps"])
        rate *= (1 - _MEMORY**steps) ** 0.5 / (1 - _MOMENTUM**steps)
        for name, slope in slopes.items():
            self._step(name, slope, rate)

    def _step(self, name: str, slope: Floats, rate: float) -> None:
        values, mean, square = (self.state[name + part] for part in ("", ".1", ".2"))
        mean *= _MOMENTUM
        mean += slope
        square *= _MEMORY
        square += np.square(slope, out=slope)
        np.sqrt(square, out=slope)
        slope += _FLOOR / (1 - _MEMORY) ** 0.5
        np.divide(mean, slope, out=slope)
        slope *= rate * (1 - _MOMENTUM) / (1 - _MEMORY) ** 0.5
        values -= slope

    def tidy(self) -> None:
        """Keep within what the engine can hold, and forget moments too small to be quick."""
        for name, unit in _UNITS.items():
            limit = (LIMITS[name] - _GRAIN) / unit
            np.clip(self.state[name], -limit, limit, out=self.state[name])
            mean = self.state[f"{name}.1"]
            mean[np.abs(mean) < 1e-20] = 0
