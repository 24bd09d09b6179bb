"""How often intervals hold the truth and verdicts cry wolf, in real games of Triple Triad.

Each run has a seed or a range of deals of its own, so runs are independent.
"""

from dataclasses import replace

import numpy as np

import simulator
from simulator.runs.shards import ShardPlayer, Work, add_up
from simulator.stats.company import fit_cards
from simulator.stats.differences import (
    METRICS,
    STEPS,
    card_shifts,
    mean_difference,
    mean_of,
    metric_difference,
)
from simulator.stats.intervals import SIDE_SCORE, critical_value, score_estimate
from simulator.stats.tiers import comparisons
from simulator.stats.verdicts import judge_cards
from tests.jobs import make_job
from tests.studies.sheets import (
    FF8,
    by,
    flagged,
    study,
    turned_cards,
    twins,
    uneven_company,
    write_sheet,
)


def _play(job, trials, runs, deals, paired=False):
    play = ShardPlayer(Work.of_trials(job.game, job.seed, trials, paired))
    return [play(range(run * deals, (run + 1) * deals)) for run in range(runs)]


def _held(estimates, truth):
    return float(np.mean([low <= truth <= high for _, low, high in estimates]))


def score_coverage(folder, runs, deals):
    """By symmetry each side, and each turned card, scores exactly a half."""
    job = make_job("triad", cards=turned_cards(folder), players="random")
    tallies = [tally for (tally,) in _play(job, [job.trial(job.rule_sets[0])], runs, deals)]
    return {
        "side's score": _held((score_estimate(t.pairs, SIDE_SCORE) for t in tallies), 0.5),
        "card's score": _held((score_estimate(t.cards[0], SIDE_SCORE) for t in tallies), 0.5),
    }


def gap_coverage(folder, runs, deals):
    """Equal cards differ by exactly nothing, whatever company they keep."""
    job = make_job("triad", cards=uneven_company(folder), rules="ffxiv", players="random")
    bands = [card["band"] for card in job.pool]
    equal = [card for card, band in enumerate(bands) if band == "equal"]  # Blank is the first.
    critical, two, every = critical_value(), [], []
    for (tally,) in _play(job, [job.trial(job.rule_sets[0])], runs, deals):
        fit = fit_cards(tally)
        worths, _, errors = fit.scores(equal, critical)
        two.append(abs(worths[0] - worths[1]) <= critical * np.hypot(*errors[:2]))
        gaps = judge_cards(
            tally.cards, comparisons(tally.cards, bands), critical_value(len(bands)), fit
        )
        every.append(_held(gaps.values(), 0) == 1)
    return {"gap between two equal cards": np.mean(two), "all 43 gaps together": np.mean(every)}


def difference_coverage(folder, runs, deals):
    """One card gains on two sides. The truth is the plain difference over all the runs' deals."""
    sheet = turned_cards(folder)
    jobs = [
        make_job("triad", cards=sheet, patch=patch, players="random")
        for patch in ((), ["Turn 0:south=8 && Turn 0:west=7"])
    ]
    played = _play(jobs[0], [job.trial(job.rule_sets[0]) for job in jobs], runs, deals, True)
    base, variant = add_up(played)
    rates = {
        f"difference in {name}": _held(
            (metric_difference(tally, values) for _, tally in played),
            mean_of(variant.pairs, values) - mean_of(base.pairs, values),
        )
        for name, values in METRICS.items()
    }
    shifts = np.array([card_shifts(*tallies) for tallies in played])
    for name, card in (("edited card's shift", 0), ("other card's shift", 1)):
        truth = mean_of(variant.cards[card], SIDE_SCORE) - mean_of(base.cards[card], SIDE_SCORE)
        deltas, errors = shifts[:, :, card].T
        rates[name] = float(np.mean(abs(deltas - truth) <= critical_value() * errors))
    return rates


def impact_coverage(folder, runs, deals):
    """By symmetry, trading one turned card for another is worth exactly nothing."""
    job = make_job("triad", cards=turned_cards(folder), players="random")
    trial = replace(job.trial(job.rule_sets[0]), impact=True, groups=[0] * len(job.pool))
    rates = {}
    for name, focus in (("impact", None), ("impact of a lone unclear card", frozenset({0}))):
        played = _play(job, [replace(trial, focus=focus)], runs, deals)
        counts = (tally.details["impact"][0] for (tally,) in played)
        rates[name] = _held((mean_difference(c, STEPS, critical_value()) for c in counts), 0)
    return rates


def false_alarms(folder, runs, games):
    """The share of runs that flag any of twenty identical cards, with no tolerance."""
    sheet = write_sheet(folder / "twins.csv", twins())
    options = {"cards": sheet, "players": "random", "games": games, "tolerance": 0, "workers": 1}
    tables = (simulator.simulate("triad", seed=seed, **options)["cards"] for seed in range(runs))
    return float(np.mean([bool(flagged(table)) for table in tables]))


def false_study_alarms(folder, runs, games):
    """The same for a report, which looks twice and seeks more: by table."""
    sheet = write_sheet(folder / "twins.csv", twins())
    found = []
    for seed in range(runs):
        result = study("triad", cards=sheet, games=games, tolerance=0, seed=seed)
        alarms = flagged(result["cards"]), flagged(result["impact"]), len(result["synergies"])
        found.append(list(map(bool, alarms)))
    return dict(zip(("cards", "impact", "synergies"), np.mean(found, axis=0).tolist(), strict=True))


def pairing_gains(folder, games, card="Geezard", edit="north=2", removed="Funguar"):
    """The widths of `compare`'s intervals, as shares of those from two independent runs."""
    header, *rows = FF8.read_text().splitlines()
    short = folder / "short.csv"
    short.write_text("\n".join([header, *(r for r in rows if not r.startswith(f"{removed},"))]))
    options = {"players": "scripted", "games": games, "workers": 1}
    patch, gains = f"{card}:{edit}", {}
    base = simulator.simulate("triad", seed=2, **options)
    for name, paired, alone in (
        ("one point", {"vs_patch": patch}, {"patch": patch}),
        ("card removed", {"vs_cards": short}, {"cards": short}),
    ):
        result = simulator.compare("triad", seed=1, **paired, **options)
        runs = base, simulator.simulate("triad", seed=3, **alone, **options)
        first = [_width(run["rules"].row(0, named=True), "first_score") for run in runs]
        own = [_width(by(run["cards"], "card")[card], "score") for run in runs]
        for figure, row, widths in (
            ("first_score", by(result["variants"], "metric")["first_score"], first),
            ("shift", by(result["card_shifts"], "card")[card], own),
        ):
            gains[name, figure] = float(_width(row, "delta") / np.hypot(*widths))
    return gains


def _width(row, name):
    return row[f"{name}_high"] - row[f"{name}_low"]
