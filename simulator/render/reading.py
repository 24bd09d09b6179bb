"""What every view of a study needs to know of its result."""

from collections import defaultdict
from collections.abc import Iterable

import polars as pl

from simulator.render.measures import Row
from simulator.render.text import sides_differ
from simulator.result import Result
from simulator.studies.balance.verdicts import leading_rows

PERFECT = "perfect"  # The player whose results are the game's true values.


def rows_of(result: Result, table: str) -> list[Row]:
    """None, if the result lacks the table."""
    return list(result[table].iter_rows(named=True)) if table in result else []


def grouped(rows: Iterable[Row], column: str) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def command_of(result: Result) -> str:
    return str(result.run.get("command", "simulate"))


def main_player(result: Result) -> str:
    """As the tables' `player` column has it."""
    return " vs ".join(dict.fromkeys(result.run["players"]))


def judge_of(result: Result) -> str:
    """The level of play whose verdicts lead: in a report, the strongest that got enough games."""
    return str(result.run.get("judge") or main_player(result))


def main_cards(result: Result) -> pl.DataFrame:
    """A report has each card once for each skill level. These are the judge's."""
    return result["cards"].filter(pl.col("player") == judge_of(result))


def first_rules(result: Result) -> str:
    return str(result["cards"]["rules"][0])


def leading_cards(result: Result) -> list[Row]:
    """The judge's verdicts under the first rule set, or the impacts that stand in for them."""
    cards, impacts = ([dict(row) for row in rows_of(result, name)] for name in ("cards", "impact"))
    return list(leading_rows(cards, impacts, judge_of(result), first_rules(result)))


def focus_of(result: Result) -> set[str]:
    """The cards under study: all of them, without --focus."""
    printed = rows_of(result, "printed")
    return {row["card"] for row in printed if row["in_focus"]} or set(result["cards"]["card"])


def decks_in_words(result: Result) -> str:
    if result.run.get("shared_deck"):
        return "the shared deck"
    if result.run.get("field"):
        return "the field's decks"
    return "the given decks" if any(result.run["decks"]) else "random decks"


def has_fixed_deck(result: Result) -> bool:
    """Or a field of them. A card's score is then only its decks'."""
    is_given = any(result.run["decks"]) or result.run.get("field")
    return bool(is_given) and not result.run.get("shared_deck")


def telling(result: Result, table: str) -> list[Row]:
    """Rows by metric, without side A's score where the sides are alike and it says nothing."""
    differ = sides_differ(result.run)
    return [row for row in rows_of(result, table) if differ or row["metric"] != "a_score"]
