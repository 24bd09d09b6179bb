"""What a report shows, in plain sentences that claim no more than the intervals do."""

import polars as pl

from simulator.render.findings import cards, play
from simulator.result import Result

_SOURCES = (
    play.seats,
    play.sides,
    cards.verdicts,
    cards.impacts,
    cards.factions,
    cards.synergies,
    play.switches,
    play.decks,
    cards.dominated,
    play.skill,
    play.course,
)
_SCHEMA = {"topic": pl.String, "size": pl.Float64, "finding": pl.String}


def findings(result: Result) -> pl.DataFrame:
    """Largest first. `size` is the effect as a fraction of games, and 0 if none was shown."""
    found = [finding for source in _SOURCES for finding in source(result)]
    found.sort(key=lambda finding: -finding.size)
    return pl.DataFrame(found, schema=_SCHEMA, orient="row")
