"""What a shard returns: integer arrays that add up in any order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.engine.batch import Counts
from simulator.engine.counting.meetings import triangle
from simulator.engine.counting.probes import Details, Probes, Role
from simulator.engine.language.records import as_numbers
from simulator.engine.selfplay import Journal

Integers = NDArray[np.int64]

REGRESSION = ("scores", "dealt", "meetings")
CREDITS = ("held", *REGRESSION)  # The details that a checkpoint of release 0.1 lacks.


def _copied(array: Any, length: int | None = None) -> Integers:
    return np.array(as_numbers(array)[:length])


def details_of(details: Details, probes: Probes, pool_size: int) -> dict[str, Integers]:
    """The counts that the probes asked for."""
    found: dict[str, Integers] = {}
    if probes.role == Role.VARIANT:
        found |= {"joint": _copied(details.joint), "shifts": _copied(details.shifts, pool_size)}
    if probes.course:
        found |= {
            name: _copied(getattr(details, name)) for name in ("course", "lengths", "margins")
        }
    if probes.company:
        found |= {"factions": _copied(details.factions), "uses": _copied(details.uses, pool_size)}
        found["together"] = _copied(details.together, pool_size)[:, :pool_size]
    if probes.impact:
        found["impact"] = _copied(details.impact, pool_size)
    return found


class Lessons(NamedTuple):
    """What a `Journal` held, for some deals from `first` on."""

    first: int
    sizes: NDArray[np.int32]
    targets: NDArray[np.int32]
    entries: NDArray[np.int32]

    @classmethod
    def of(cls, journal: Journal, first: int) -> "Lessons":
        starts = as_numbers(journal.starts)[: journal.size + 1]
        targets = as_numbers(journal.targets)[: journal.size].copy()
        return cls(
            first, np.diff(starts), targets, as_numbers(journal.entries)[: starts[-1]].copy()
        )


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
    details: Mapping[str, Integers] = field(default_factory=dict)
    lessons: tuple[Lessons, ...] = ()  # From self-play, in any order. They are never saved.

    @classmethod
    def of(
        cls, counts: Counts, pool_size: int, details: Mapping[str, Integers] | None = None
    ) -> "Tally":
        credits = counts.credits
        found = {"held": _copied(credits.held, pool_size)}
        if credits.regresses:
            found["scores"] = _copied(credits.scores)
            found["dealt"] = _copied(credits.dealt, pool_size)
            # These are too large to be worth copying, and nothing writes to them again.
            found["meetings"] = as_numbers(credits.meetings)[: triangle(pool_size)]
        return cls(
            pairs=np.array(counts.pairs, np.int64).reshape(3, 3),
            cards=_copied(credits.pairs, pool_size).reshape(-1, 3, 3),
            truncated=np.array(counts.truncated, np.int64),
            turns=np.array(counts.turns, np.int64),
            figure_sums=np.array(counts.figure_sums, np.int64),
            figure_squares=np.array(counts.figure_squares, np.int64),
            counters=_copied(counts.measures.counters, pool_size),
            details={**found, **(details or {})},
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Integers]) -> "Tally":
        rest = dict(arrays)
        return cls(**{name: rest.pop(name) for name in _BASICS}, details=rest, lessons=())

    @property
    def deals(self) -> int:
        return int(self.pairs.sum())

    def arrays(self) -> dict[str, Integers]:
        return {**{name: getattr(self, name) for name in _BASICS}, **self.details}

    def __add__(self, other: "Tally") -> "Tally":
        """A detail that one of them lacks is dropped, since it would not cover every deal."""
        ours, theirs = self.arrays(), other.arrays()
        total = self.from_arrays({n: ours[n] + theirs[n] for n in ours if n in theirs})
        return replace(total, lessons=self.lessons + other.lessons)

    def __reduce__(self) -> tuple[Any, ...]:
        """A shard's counts are small, and travel from a worker in the fewest bytes."""
        arrays = {name: _narrowed(array) for name, array in self.arrays().items()}
        return _widened, (arrays, self.lessons)

    def refined(self, more: "Tally", chosen: Sequence[int]) -> "Tally":
        """With further deals that were picked for holding one of some cards.

        They would bias other cards' own counts, but not a regression on all the cards.
        """
        arrays = self.arrays()
        both = (self + more).arrays()
        for name in both.keys() & {"cards", "held", "impact"}:
            arrays[name] = arrays[name].copy()
            arrays[name][chosen] = both[name][chosen]
        return self.from_arrays(arrays | {name: both[name] for name in REGRESSION if name in both})


def _narrowed(array: Integers) -> NDArray[Any]:
    largest = max(int(array.max(initial=0)), -int(array.min(initial=0)))
    return np.asarray(array, np.min_scalar_type(-largest - 1))


def _widened(arrays: Mapping[str, NDArray[Any]], lessons: tuple[Lessons, ...]) -> Tally:
    tally = Tally.from_arrays({name: array.astype(np.int64) for name, array in arrays.items()})
    return replace(tally, lessons=lessons)


_BASICS = [each.name for each in fields(Tally) if each.name not in ("details", "lessons")]
