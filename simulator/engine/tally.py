"""What a shard returns: integer arrays that add up in any order."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.engine.batch import Counts

Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Tally:
    """`pairs` and `cards` end in two axes: half points when first, and when second."""

    pairs: Integers
    cards: Integers
    truncated: Integers
    turns: Integers
    figure_sums: Integers
    figure_squares: Integers
    counters: Integers

    @classmethod
    def of(cls, counts: Counts, pool_size: int) -> "Tally":
        def copied(array: Any) -> Integers:
            return np.ctypeslib.as_array(array)[:pool_size].copy()

        return cls(
            pairs=np.array(counts.pairs, np.int64).reshape(3, 3),
            cards=copied(counts.cards).reshape(-1, 3, 3),
            truncated=np.array(counts.truncated, np.int64),
            turns=np.array(counts.turns, np.int64),
            figure_sums=np.array(counts.figure_sums, np.int64),
            figure_squares=np.array(counts.figure_squares, np.int64),
            counters=copied(counts.measures.counters),
        )

    @property
    def deals(self) -> int:
        return int(self.pairs.sum())

    def arrays(self) -> dict[str, Integers]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: own + getattr(other, name) for name, own in self.arrays().items()})
