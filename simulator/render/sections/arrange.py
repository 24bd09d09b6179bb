"""The rows and columns of a table that are worth reading, the notable first."""

import polars as pl

from simulator.render.text import sides_differ
from simulator.result import Result

_CARD_COLUMNS = (
    *("card", "verdict", "^tier_delta.*$", "variant", "rules", "player", "kind", "tier"),
    *("^score.*$", "games", "used", "win_rate", "draws", "tolerance", "games_needed"),
)


def cards(frame: pl.DataFrame, _: Result) -> pl.DataFrame:
    wanted = [c for c in _CARD_COLUMNS if c in frame.columns or c.startswith("^")]
    return _outliers_first(frame.filter(pl.col("games") > 0), "tier_delta").select(wanted)


def impacts(frame: pl.DataFrame, _: Result) -> pl.DataFrame:
    return _outliers_first(frame, "impact")


def shifts(frame: pl.DataFrame, _: Result) -> pl.DataFrame:
    return frame.sort(~pl.col("edited"), ~pl.col("clear"), -pl.col("delta").abs())


def agreements(frame: pl.DataFrame, _: Result) -> pl.DataFrame:
    return frame.sort(pl.col("agreement") == "unconfirmed", "agreement", "card")


def metrics(frame: pl.DataFrame, result: Result) -> pl.DataFrame:
    return frame if sides_differ(result.run) else frame.filter(pl.col("metric") != "a_score")


def seats(frame: pl.DataFrame, result: Result) -> pl.DataFrame:
    return frame if sides_differ(result.run) else frame.drop("^a_.*$", "b_wins")


def rules(frame: pl.DataFrame, result: Result) -> pl.DataFrame:
    """Its rows are among the first_player table's, if there is one."""
    return frame.clear() if "first_player" in result else seats(frame, result)


def _outliers_first(frame: pl.DataFrame, gap: str) -> pl.DataFrame:
    """By how far the interval is from zero, so that a card seen in four games does not lead."""
    is_flagged = pl.col("verdict").is_in(["strong", "weak"]).fill_null(False)
    surely = pl.max_horizontal(pl.col(f"{gap}_low"), -pl.col(f"{gap}_high"))
    return frame.sort(~is_flagged, -surely, nulls_last=True, maintain_order=True)
