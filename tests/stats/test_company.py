"""A card is not credited with the cards that it is dealt beside."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from simulator.engine.batch import Scratch, open_deal
from simulator.engine.counting.meetings import triangle
from simulator.engine.program import load_program
from simulator.engine.protocol import MAX_CARDS, Deck, draw_deck
from simulator.engine.tally import Tally
from simulator.runs import shards
from simulator.runs.shards import ShardPlayer, Work
from simulator.stats.company import fit_cards
from simulator.stats.intervals import critical_value
from simulator.stats.tiers import comparisons
from simulator.stats.verdicts import judge_cards
from tests.jobs import make_job
from tests.studies.sheets import by, flagged, simulate, study, twins, uneven_company, write_sheet


def tally_of(copies, quarters):
    """A plain model of the engine's counts. `copies` is by deal, side and card."""
    size, surplus = copies.shape[2], copies[:, 0] - copies[:, 1]
    products = surplus.T @ surplus - np.diag(copies.sum(axis=(0, 1)))
    products[np.diag_indices(size)] //= 2
    outcomes = np.eye(5, dtype=int)[quarters]
    pairs = np.eye(9, dtype=int)[[0, 1, 4, 5, 8]]
    alone = (copies > 0) & (copies[:, ::-1] == 0)
    cards = alone[:, 0].T @ pairs[quarters] + alone[:, 1].T @ pairs[4 - quarters]
    games = 2 * (copies > 0).sum(axis=(0, 1))
    details = {
        "scores": outcomes.sum(axis=0),
        "dealt": np.einsum("dsc,dq->csq", copies, outcomes),
        "meetings": products[np.tril_indices(size)],
        "held": np.column_stack([games, 2 * copies.sum(axis=(0, 1)), games, games]),
    }
    totals = pairs[quarters].sum(axis=0).reshape(3, 3)
    return Tally(totals, cards.reshape(-1, 3, 3), *[np.array(0)] * 5, details)


def gaps_of(copies, worths, tiers, lead=0):
    """From made-up deals whose expected score is exactly the sum of their cards' worths."""
    chances = 0.5 + lead + (copies[:, 0] - copies[:, 1]) @ worths
    tally = tally_of(copies, np.random.RandomState(2).binomial(4, chances))
    critical = critical_value(len(tiers))
    return judge_cards(tally.cards, comparisons(tally.cards, tiers), critical, fit_cards(tally))


def hands(cards, size, deals=20_000):
    return (np.random.RandomState(1).rand(deals, 2, cards).argsort(axis=2) < size).astype(int)


@pytest.mark.parametrize("game", ["triad", "lanes", "rugby", "chaotic"])
def test_the_engine_counts_as_the_plain_model_does(game):
    play = ShardPlayer(Work.of(make_job(game, players="random")))
    singles = [play(range(deal, deal + 1))[0].details for deal in range(30)]
    copies = np.array([each["dealt"].sum(axis=2).T for each in singles])
    model = tally_of(copies, np.array([each["scores"].argmax() for each in singles]))
    (tally,) = play(range(30))
    for name in ("scores", "dealt", "meetings"):
        assert (tally.details[name] == model.details[name]).all(), name
    assert (tally.details["held"][:, :2] == model.details["held"][:, :2]).all()
    assert (tally.cards.sum(axis=(1, 2)) == model.cards.sum(axis=(1, 2))).all()


def test_a_large_pools_meetings_are_all_counted_though_they_wait():
    """So many deals are counted in several goes. A focus takes the loop for studies."""
    job, deals = make_job("chaotic", cards=["all"], players="random"), 900
    setup, match = job.seat(job.rule_sets[0])
    draw, scratch = load_program(job.game.kernels)[draw_deck], Scratch()
    copies, deck = np.zeros((deals, 2, len(job.pool))), Deck()
    for deal, side in np.ndindex(deals, 2):
        open_deal(match, scratch, deal)
        draw(setup, deck, scratch.deal.key, side)
        np.add.at(copies[deal, side], deck.cards[: deck.size], 1)
    model = tally_of(copies, np.zeros(deals, int))
    trial = job.trial(job.rule_sets[0])
    trials = trial, replace(trial, focus=frozenset(range(len(job.pool))))
    for tally in ShardPlayer(Work.of_trials(job.game, job.seed, trials))(range(deals)):
        assert (tally.details["meetings"] == model.details["meetings"]).all()


def test_new_shuffles_leave_the_decks_and_the_first_game_and_make_the_two_less_alike():
    job = make_job("lanes", players="scripted")
    trial = job.trial(job.rule_sets[0])
    work = Work.of_trials(job.game, job.seed, [trial, replace(trial, reshuffled=True)])
    same, new = ShardPlayer(work)(range(3_000))
    assert (same.details["meetings"] == new.details["meetings"]).all()
    assert (same.pairs.sum(axis=1) == new.pairs.sum(axis=1)).all()
    assert new.pairs.trace() < same.pairs.trace()


def test_a_game_whose_shuffles_pick_the_hand_is_not_shuffled_again():
    job = make_job("triad", rules="ff8,random", players="random")
    deck = tuple(range(12))
    trial = job.trial(job.rule_sets[0])
    trial = replace(trial, conditions=replace(trial.conditions, decks=(deck, None)))
    work = Work.of_trials(job.game, job.seed, [trial, replace(trial, reshuffled=True)])
    same, new = ShardPlayer(work)(range(200))
    np.testing.assert_equal(same.arrays(), new.arrays())


@pytest.mark.parametrize("extreme", [127, 128, -129, 2**31, -(2**62)])
def test_counts_of_any_size_survive_the_way_from_a_worker(extreme):
    tally = tally_of(hands(10, 3, deals=5), np.arange(5))
    tally.details["meetings"][0] = extreme
    arrived = pickle.loads(pickle.dumps(tally)).arrays()
    for name, sent in tally.arrays().items():
        np.testing.assert_array_equal(arrived[name], sent, strict=True)


def test_known_worths_are_found_though_deck_sizes_are_fixed_and_one_side_is_better():
    worths = np.array([0.1, -0.05, *[0] * 8])
    for card, (_, low, high) in gaps_of(hands(10, 3), worths, [1] * 10, lead=0.2).items():
        assert low <= worths[card] <= high < low + 0.03


def test_a_gap_is_that_of_all_the_copies_that_a_deck_holds():
    _, low, high = gaps_of(3 * hands(10, 3), np.array([0.04, *[0] * 9]), [1] * 10)[0]
    assert low <= 0.12 <= high < low + 0.03


def test_cards_that_always_go_together_are_not_told_apart_and_spoil_no_others():
    copies = hands(10, 3)[:, :, [0, *range(10)]]
    gaps = gaps_of(copies, np.array([0, 0.3, *[0] * 9]), [1] * 11)
    assert [gap.verdict(0.02) for gap in gaps.values()] == ["unclear"] * 2 + ["fair"] * 9


def test_a_shared_budget_leaves_cards_of_one_cost_comparable():
    """Each deck spends 4 points: on two cards of 2, or one of 1 and one of 3."""
    is_even = np.random.RandomState(3).rand(20_000, 2, 1) < 0.5
    ones, threes = hands(6, 1), hands(6, 1)[::-1]
    copies = np.concatenate([ones * ~is_even, hands(6, 2) * is_even, threes * ~is_even], axis=2)
    costs = np.repeat([1, 2, 3], 6)
    gaps = gaps_of(copies, 0.05 * costs + 0.1 * (np.arange(18) == 0), costs)
    assert [gap.verdict(0.03) for gap in gaps.values()] == ["strong"] + ["fair"] * 17


@pytest.fixture
def company(tmp_path):
    return {"cards": uneven_company(tmp_path), "rules": "ffxiv", "tier": "band", "games": 100_000}


def test_a_blank_card_in_strong_company_is_strong_only_unadjusted(company, monkeypatch):
    assert by(simulate("triad", **company)["cards"], "card")["Blank"]["verdict"] == "fair"
    monkeypatch.setattr(shards, "MAX_ADJUSTED", 0)
    assert by(simulate("triad", **company)["cards"], "card")["Blank"]["verdict"] == "strong"


def test_a_report_that_plays_on_for_unclear_cards_flags_no_equal_one(company):
    assert flagged(study("triad", **company | {"games": 20_000}, tolerance=0)["cards"]) == []


def test_too_few_games_give_only_unclear_verdicts_and_say_so():
    result = simulate("triad", games=100)
    assert set(result["cards"]["verdict"].drop_nulls()) == {"unclear"}
    assert any("from their company takes at least" in note for note in result.run["notes"])


@pytest.mark.parametrize(("size", "meetings"), [(1_243, triangle(1_243)), (MAX_CARDS, 0)])
def test_a_large_pool_is_adjusted_or_says_that_it_is_not(tmp_path, size, meetings):
    sheet = write_sheet(tmp_path / "cards.csv", twins(size))
    result = simulate("triad", cards=sheet, games=40_000)
    assert set(result["cards"]["verdict"]) == {"unclear"}
    assert any("not adjusted" in note for note in result.run["notes"]) == (not meetings)
    (tally,) = ShardPlayer(Work.of(make_job("triad", cards=sheet)))(range(1))
    assert len(tally.details.get("meetings", ())) == meetings
