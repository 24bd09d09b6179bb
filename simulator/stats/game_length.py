"""How games go: their length, their margin and their swings."""

from collections.abc import Iterator

from simulator.engine.counting.probes import Course
from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.stats.intervals import mean_per_game

FIGURES = {
    "mean_turns": Course.TURNS,
    "margin": Course.MARGIN,
    "lead_changes": Course.LEAD_CHANGES,
    "comeback_rate": Course.COMEBACKS,
    "choices": Course.CHOICES,
}


def course_of(tally: Tally) -> dict[str, Estimate]:
    """`choices` is per decision, and the rest per game."""
    sums = tally.details["course"].tolist()
    figures = {name: mean_per_game(*sums[figure], tally.deals) for name, figure in FIGURES.items()}  # type: ignore[call-arg]
    decisions = max(sums[Course.DECISIONS][0], 1) / (2 * tally.deals)
    return figures | {"choices": Estimate(*(end / decisions for end in figures["choices"]))}


def histogram_rows(tally: Tally, name: str, column: str) -> Iterator[Row]:
    counts = enumerate(tally.details[name].tolist())
    return ({column: value, "games": games} for value, games in counts if games)
