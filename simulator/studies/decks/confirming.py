"""A second opinion on decks: the same matches, with the learned player on both sides."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from simulator.games.game import Estimate, Row
from simulator.runs.arena import pairs_of
from simulator.runs.job import Job
from simulator.runs.networks import BUNDLED, has_network
from simulator.runs.players import is_simple
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.budget import deals_for
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.workshop import Mix, Workshop

COLUMNS = {"deck": str, "player": str, "games": int, **Estimate.types("score")}

_SHARE = 0.08  # What it adds to a search's budget.
_MOVED = 0.05  # A score that is clearly further than this from another does not confirm it.
_FEWEST_DEALS, _MOST_DEALS = 50, 5000


def ready_to_confirm(job: Job) -> Job:
    return job.with_networks(BUNDLED) if _is_wanted(job) and has_network(job.game) else job


def _is_wanted(job: Job) -> bool:
    """A player who was chosen for strength needs no second opinion."""
    return all(is_simple(spec, job.game) for spec in job.players)


def confirming_seconds(job: Job, searching: float) -> float:
    """None for a run that was begun without the network."""
    return _SHARE * searching * (_is_wanted(job) and BUNDLED in job.networks)


def confirm(shop: Workshop, decks: Mapping[str, Cards], foes: Mix, seconds: float) -> Iterator[Row]:
    """All of the decks meet the same deals."""
    if not seconds:
        return
    shop.runner.begin("Confirming")
    strong = shop.fork(replace(shop.job, players=(BUNDLED, BUNDLED)), shop.breeder)
    deals = max(deals_for(seconds / len(decks), strong.cost, _MOST_DEALS), _FEWEST_DEALS)
    results = pairs_of(strong.meet(list(decks.values()), foes, deals))
    shop.runner.skip(max(seconds - deals * len(decks) * strong.cost, 0))
    for name, pairs in zip(decks, results, strict=True):
        score = score_estimate(pairs, SIDE_SCORE).columns("score")
        yield {"deck": name, "player": BUNDLED, "games": 2 * int(pairs.sum()), **score}


def has_moved(row: Row, low: float, high: float) -> bool:
    return bool(row["score_low"] > high + _MOVED or row["score_high"] < low - _MOVED)
