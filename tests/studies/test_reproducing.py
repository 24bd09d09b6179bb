"""The seed alone decides a study's tables, even where it stops early."""

from functools import partial

import pytest

import simulator
from tests.studies.sheets import by, compare, matchups, simulate, study

DECKS = ["starter", "monsters", "bosses"]
RUNS = {
    "simulate": (partial(simulate, "triad"), "rules", "first_score"),
    "compare": (partial(compare, "triad", vs_rules="same,plus"), "variants", "delta"),
    "matchups": (partial(matchups, "triad", DECKS), "matchups", "score"),
    "report": (partial(study, "triad", effort="quick"), "rules", "first_score"),
    "meta": (partial(simulator.meta, "triad", effort="quick", seed=1), "health", "first_score"),
    "build": (partial(simulator.build, "triad", seed=1), "scores", "score"),
}
STOPPING = ["simulate", "compare", "matchups"]


def reach(command, result):
    _, table, name = RUNS[command]
    rows = result[table].rows(named=True)
    if command == "compare":
        rows = [by(result[table], "metric")["first_score"]]
    return max(abs(row[f"{name}_{end}"] - row[name]) for row in rows for end in ("low", "high"))


def differing(one, other):
    return [name for name in one if not one[name].equals(other[name])]


@pytest.mark.parametrize("command", RUNS)
@pytest.mark.usefixtures("brief_climbs")
def test_tables_are_equal_for_one_and_two_workers(command):
    run = partial(RUNS[command][0], games=20_000)
    assert differing(run(workers=1), run(workers=2)) == []


@pytest.mark.parametrize("command", STOPPING)
def test_precision_stops_soon_after_it_is_reached(command):
    run = partial(RUNS[command][0], games=None, precision=0.5)
    result = run()
    # It looks after each quarter more of games, which narrows an interval by about a ninth.
    assert 0.004 < reach(command, result) <= 0.005
    assert not any("--precision" in note for note in result.run["notes"])
    assert differing(result, run(workers=2)) == []


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_a_run_that_stopped_is_the_run_of_that_many_games(command):
    run = RUNS[command][0]
    stopped = run(games=None, precision=1)
    assert differing(stopped, run(games=stopped.run["games"])) == []


@pytest.mark.parametrize("command", STOPPING)
def test_running_out_of_games_is_said(command):
    result = RUNS[command][0](games=600, precision=0.1)
    assert result.run["games"] == 600
    assert any("before --precision was reached" in note for note in result.run["notes"])
