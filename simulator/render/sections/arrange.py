"""The rows and columns of a table that are worth reading, the notable first."""

import polars as pl

from simulator.render.reading import focus_of, main_cards
from simulator.render.text import sides_differ
from simulator.result import Result

_CARD_COLUMNS = (
    *("card", "verdict", "^tier_delta.*$", "variant", "rules", "player", "kind", "tier"),
    *("^score.*$", "games", "used", "tolerance", "compared_with"),
)


def cards(frame: pl.DataFrame, result: Result) -> pl.DataFrame:
    """Where each card has a view, which shows the other levels, only the judge's rows."""
    wanted = [c for c in _CARD_COLUMNS if c in frame.columns or c.startswith("^")]
    if "printed" not in result:
        return _outliers_first(frame.filter(pl.col("games") > 0), "tier_delta").select(wanted)
    own = _outliers_first(main_cards(result), "tier_delta").select(wanted).drop("player")
    return own.sort(~pl.col("card").is_in(focus_of(result)), maintain_order=True)


def baseline(frame: pl.DataFrame, result: Result) -> pl.DataFrame:
    """A report's metagame has no variants, and leaves out the decks that nobody plays."""
    if result.run["command"] == "meta":
        return frame
    if "share" in frame.columns:
        frame = frame.filter(pl.col("share") >= 0.005)
    return frame.drop("variant")


def impacts(frame: pl.DataFrame, _: Result) -> pl.DataFrame:
    return _outliers_first(frame.filter(pl.col("verdict") != "unclear"), "impact")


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
