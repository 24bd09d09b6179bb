from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl
import pytest

import simulator
from simulator.runs.shards import ShardPlayer, Work
from simulator.stats.tables import Batch
from simulator.stats.tiers import comparisons, find_standings
from simulator.stats.verdicts import FIRST_LOOK, Judgement, judge_cards, step_down
from tests.jobs import make_job
from tests.studies.sheets import creatures, write_sheet

EVEN = np.array([20, 8, 8, 8, 12, 8, 8, 8, 20]) / 100
STRONG = np.array([5, 8, 8, 8, 12, 8, 8, 8, 35]) / 100


def simulate(**options):
    return simulator.simulate("triad", **{"games": 2_000, "seed": 3, "workers": 1, **options})


def flagged(result):
    return result["cards"].filter(pl.col("verdict").is_in(["strong", "weak"]))["card"].to_list()


def verdicts(chances, tiers, random):
    pairs = np.array([random.multinomial(2_000, each) for each in chances]).reshape(-1, 3, 3)
    judge = partial(judge_cards, pairs, comparisons(pairs, tiers))
    gaps = step_down(judge, dict.fromkeys(range(len(tiers)), 0), 1)
    return [gaps[card].verdict(0) for card in range(len(tiers))]


def stepped(gaps, tolerance, risk=1):
    """Each gap has a standard error of 1."""

    def judge(critical):
        return {n: Judgement(gap, gap - critical, gap + critical) for n, gap in enumerate(gaps)}

    return list(step_down(judge, dict.fromkeys(range(len(gaps)), tolerance), risk).values())


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(3, 5, "strong"), (-5, -3, "weak"), (-2, 2, "fair"), (1, 3, "unclear"), (-3, 0, "unclear")],
)
def test_a_verdict_needs_the_whole_interval(low, high, verdict):
    assert Judgement((low + high) / 2, low, high).verdict(2) == verdict


def test_halving_an_interval_needs_four_times_the_games():
    assert Judgement(0.5, 0, 1).games_needed(0.25, 1_000) == 4_000


@pytest.mark.parametrize("tiers", [[1] * 3, [1] * 5, [1, 2] * 11])
def test_equal_cards_are_seldom_flagged(tiers):
    random = np.random.RandomState(4)
    runs = [verdicts([EVEN] * len(tiers), tiers, random) for _ in range(400)]
    assert np.mean([set(run) != {"unclear"} for run in runs]) <= 0.05


def test_settled_cards_do_not_count_against_the_rest_and_only_one_end_is_drawn_in():
    """The normal tables give 3.291 for 50 intervals, and 1.960 for one."""
    last, *_ = stepped([12.5, *[0] * 49], 10)
    assert last == pytest.approx((12.5, 12.5 - 1.960, 12.5 + 3.291), abs=1e-3)
    assert last.verdict(10) == "strong"
    among_unclear, *_ = stepped([12.5, *[10] * 49], 10)
    assert among_unclear == pytest.approx((12.5, 12.5 - 3.291, 12.5 + 3.291), abs=1e-3)
    assert stepped([12.5, *[0] * 49], 10, FIRST_LOOK)[0].verdict(10) == "unclear"


@pytest.mark.parametrize("on_the_edge", [1, 5, 50])
@pytest.mark.parametrize("tolerance", [0, 0.5, 1.1, 10])
def test_cards_on_the_edge_of_fair_are_flagged_in_one_run_of_twenty_at_most(on_the_edge, tolerance):
    """It is the worst case: the others are settled at once, and so leave these all the risk."""
    truths = np.array([tolerance] * on_the_edge + [40] * (50 - on_the_edge))
    runs = truths + np.random.RandomState(6).standard_normal((3_000, 50))
    found = (stepped(run, tolerance)[:on_the_edge] for run in runs.tolist())
    wrong = [any(gap.verdict(tolerance) in ("strong", "weak") for gap in run) for run in found]
    assert np.mean(wrong) <= 0.06


def test_cards_just_beyond_the_edge_are_seldom_called_fair():
    runs = np.repeat([10.01, 0], [10, 40]) + np.random.RandomState(7).standard_normal((3_000, 50))
    found = (stepped(run, 10)[:10] for run in runs.tolist())
    assert np.mean([any(gap.verdict(10) == "fair" for gap in run) for run in found]) <= 0.06


def test_a_standard_error_is_the_same_whatever_end_was_drawn_in(twins):
    job = make_job("triad", cards=twins, players="random")
    (tally,) = ShardPlayer(Work.of(job))(range(5_000))
    errors, widths = [], set()
    for points in (0, 3, 3.5, 4):
        standings = find_standings(job.game, job.pool, None, points)
        batch = Batch(job.game, job.conditions(job.rule_sets[0]), "random", standings, tally)
        batch = replace(batch, steps_down=True)
        errors.append(batch.errors)
        widths.add(sum(r["tier_delta_high"] - r["tier_delta_low"] for r in batch.rows()["cards"]))
    assert len(widths) > 1
    assert errors == [errors[0]] * 4


def test_one_strong_card_does_not_make_its_peers_weak():
    found = verdicts([STRONG, *[EVEN] * 5], [1] * 6, np.random.RandomState(5))
    assert found == ["strong", *["unclear"] * 5]


@pytest.fixture
def twins(tmp_path):
    sheet = tmp_path / "twins.csv"
    rows = "".join(f"Twin {number},3,7,5,4\n" for number in range(20))
    sheet.write_text("name,north,east,south,west\n" + rows)
    return sheet


def test_identical_triad_cards_are_seldom_flagged(twins):
    runs = [simulate(cards=twins, players="random", tolerance=0, seed=seed) for seed in range(100)]
    assert all(run["cards"]["verdict"].null_count() == 0 for run in runs)
    assert sum(bool(flagged(run)) for run in runs) <= 5


def plant(card):
    return [f"{card}:{side}=9" for side in ("north", "east", "south", "west")]


def test_a_planted_card_is_ranked_first():
    result = simulate(patch=plant("Geezard"), games=40_000)
    best = result["cards"].sort("tier_delta").row(-1, named=True)
    assert (best["card"], best["verdict"]) == ("Geezard", "strong")


def test_a_planted_card_flags_none_of_its_fair_peers(twins):
    assert flagged(simulate(cards=twins, patch=plant("Twin 7"), games=40_000)) == ["Twin 7"]


def test_a_small_tier_is_compared_with_itself_and_never_with_another_level(tmp_path):
    sheet, levels = tmp_path / "ten.csv", [1] * 5 + [2] * 3 + [3] * 2
    rows = "".join(f"Card {n},{3 * level},7,5,4,{level}\n" for n, level in enumerate(levels))
    sheet.write_text("name,north,east,south,west,level\n" + rows)
    result = simulate(cards=sheet, games=100_000)
    assert result["cards"].select("verdict", "compared_with").rows() == [
        *[("fair", None)] * 5,
        *[("fair", "each other")] * 3,
        *[(None, None)] * 2,
    ]
    notes = " ".join(result.run["notes"])
    assert "compared with each other: Card 5, Card 6, Card 7." in notes
    assert "to be compared with: Card 8, Card 9." in notes


def test_a_factions_few_champions_are_compared_with_all_champions(tmp_path):
    """Against each other, the two strong ones would be fair."""
    cards = [*creatures("Red", 12), *creatures("Blue", 12), *creatures("", 12)]
    for faction, count, attack in (("Red", 6, 5), ("Blue", 2, 15)):
        champion = {"type": "champion", "faction": faction, "attack": attack}
        cards += ({**cards[0], **champion, "name": f"{faction} Lord {n}"} for n in range(count))
    sheet = write_sheet(tmp_path / "set.csv", cards)
    result = simulator.simulate(
        "lanes", cards=sheet, rules="blitz", players="random", games=60_000, seed=1, workers=1
    )
    assert flagged(result) == ["Blue Lord 0", "Blue Lord 1"]
    wide = result["cards"].filter(compared_with="the champions of all factions")
    assert wide["card"].to_list() == flagged(result)
    assert any("all factions: Blue Lord 0, Blue Lord 1." in note for note in result.run["notes"])


@pytest.mark.parametrize("decks", [["starter"], ["starter", "monsters"]])
def test_fixed_decks_give_no_verdict(decks):
    result = simulate(decks=decks)
    assert result["cards"]["games"].sum() > 0
    assert result["cards"]["verdict"].is_null().all()
    assert any("fixed deck" in note for note in result.run["notes"])


def test_a_card_that_both_sides_hold_counts_no_games():
    assert simulate(decks=["starter", "starter"])["cards"]["games"].sum() == 0
