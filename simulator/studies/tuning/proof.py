"""The last measurement of a search, on deals that played no part in it.

Edits that show no gain there are withdrawn, so that the set never comes back worse.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.inputs.problems import listing
from simulator.runs.arena import pairs_of
from simulator.runs.job import Job
from simulator.runs.shards import Work
from simulator.stats.intervals import FIRST_SEAT_SCORE, SIDE_SCORE, score_estimate
from simulator.studies.answers import Answers, Players, headline, label_of, precise_in
from simulator.studies.budget import deals_for
from simulator.studies.decks.field import overlap
from simulator.studies.tuning import cards
from simulator.studies.tuning.bench import Bench, Reading, Readings, is_gain
from simulator.studies.tuning.draft import Draft
from simulator.studies.tuning.field import FieldSearch
from simulator.studies.tuning.league import League
from simulator.studies.tuning.shared_deck import SharedDeckSearch, dead_cards

STAGES = ("before", "after")


@dataclass
class Proof:
    """`effects` are by edited card, for the table `edits`. `faults` are what is still wrong."""

    draft: Draft
    effects: dict[int, Row] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def _effect(measure: str, before: Estimate, after: Estimate) -> Row:
    return {"measure": measure, **before.columns("without"), **after.columns("with")}


def _names(job: Job, chosen: Sequence[int]) -> str:
    return listing(job.pool[card].name for card in chosen)


def prove_cards(search: cards.CardSearch, answers: Answers) -> Proof:
    before, after, draft = _measure(
        search.bench, search.draft, lambda reading: reading.excess, answers
    )
    proof, strongest, job = Proof(draft), after[-1], draft.original
    for card in draft.edits:
        if before[-1].rows[card].get("verdict") and strongest.rows[card].get("verdict"):
            gaps = before[-1].gap(card), strongest.gap(card)
            proof.effects[card] = _effect(f"its gap in {strongest.batch.player} play", *gaps)
    own, ways, editable = cards.ways_out(after[0]), cards.ways_out(strongest), draft.editable()
    unmended = cards.ways_out(strongest, 0)
    if out := [card for card in editable if (unmended if card in draft.edits else ways)[card]]:
        player = strongest.batch.player
        proof.faults.append(f"still outside the tolerance in {player} play: {_names(job, out)}")
    is_rough = (np.abs(strongest.gaps) > strongest.tolerances) & (ways == 0)
    is_rough &= strongest.reaches > strongest.tolerances
    if rough := [card for card in editable if is_rough[card] and card not in out]:
        proof.faults.append(f"too few games to tell whether these are fair: {_names(job, rough)}")
    untouched = (card for card in editable if card not in draft.edits)
    if alone := [card for card in untouched if 0 != own[card] != ways[card]]:
        answers.notes.append(
            f"Left alone, as {strongest.batch.player} play does not share the verdict of "
            f"{after[0].batch.player} play: {_names(job, alone)}."
        )
    if locked := [card for card in np.flatnonzero(ways).tolist() if card not in editable]:
        answers.notes.append(f"Outside the tolerance, but locked: {_names(job, locked)}.")
    return proof


def prove_shared_deck(search: SharedDeckSearch, answers: Answers) -> Proof:
    before, after, draft = _measure(search.bench, search.draft, search.faults, answers)
    seats = [score_estimate(each[-1].tally.pairs, FIRST_SEAT_SCORE) for each in (before, after)]
    player = after[-1].batch.player
    effect = _effect(f"the first seat in {player} play, with all the edits", *seats)
    proof = Proof(draft, dict.fromkeys(draft.edits, effect))
    if dead := sorted(set.intersection(*(dead_cards(each.tally) for each in after))):
        proof.faults.append(f"still hardly ever played: {_names(draft.original, dead)}")
    if abs(seats[1].value - 0.5) > search.tolerance:
        proof.faults.append(f"the first seat still scores {seats[1].value:.1%} in {player} play")
    return proof


def _measure(
    bench: Bench, draft: Draft, faults: Callable[[Reading], float], answers: Answers
) -> tuple[Readings, Readings, Draft]:
    """The judges' readings before and after. A player that is no judge is measured beside them."""
    own = bench.judges[0]
    other = ("scripted",) * 2 if "random" in own else ("random",) * 2
    sizes = {own: bench.deals[own]}
    sizes[other] = deals_for(bench.seconds / 4, bench.cost(other), sizes[own])
    read = partial(_read, bench, [draft.original, draft.job][: 1 + bool(draft.edits)])
    found = {players: read(players, deals) for players, deals in (sizes | bench.deals).items()}
    before, after = ([found[players][stage] for players in bench.judges] for stage in (0, -1))
    if draft.edits and not is_gain(faults, before, after):
        draft, after = _withdrawn(draft, answers), before
    for players, readings in found.items():
        for stage, reading in zip(STAGES, (readings[0], readings[-bool(draft.edits)]), strict=True):
            answers.add("verdicts", reading.rows, stage=stage)
            whose = {"player": label_of(players), "tuned_against": players == own}
            answers.add("tuning", [_summary(reading)], stage=stage, **whose)
    answers.notes += after[-1].batch.notes_on_use()
    return before, after, draft


def _read(bench: Bench, jobs: Sequence[Job], players: Players, deals: int) -> list[Reading]:
    plan = bench.plan
    is_precise = precise_in(headline(plan.job), plan.precision)
    work = Work.of_trials(bench.game, plan.job.seed, [bench.trial(job, players) for job in jobs])
    every, cost = range(plan.job.deals if is_precise else deals), len(jobs) * bench.cost(players)
    tallies = bench.runner.play_until(work, every, is_precise, cost * deals / len(every))
    if bench.runner.stopped:
        raise KeyboardInterrupt
    return [bench.reading(job, players, tally) for job, tally in zip(jobs, tallies, strict=True)]


def _withdrawn(draft: Draft, answers: Answers) -> Draft:
    answers.notes.append(
        f"Edits to {_names(draft.original, list(draft.edits))} showed no gain on fresh deals, "
        "and were withdrawn."
    )
    return draft.without(*draft.edits)


def _summary(reading: Reading) -> Row:
    verdicts = [row.get("verdict") for row in reading.rows]
    return {
        **_seats(reading.tally),
        "outside": int((np.abs(reading.gaps) > reading.tolerances).sum()),
        "excess": reading.excess,
        **{name: verdicts.count(name) for name in ("strong", "weak", "fair", "unclear")},
    }


def _seats(tally: Tally) -> Row:
    first = score_estimate(tally.pairs, FIRST_SEAT_SCORE).columns("first_score")
    return {"games": 2 * tally.deals, **first}


def prove_field(search: FieldSearch, answers: Answers) -> Proof:
    """The decks adapt once more, to both sets, from all that the search has found."""
    draft, first, last = search.draft, search.history[0], search.history[-1]
    if not draft.edits:
        before = after = search.scout.score(draft.original, first)
    else:
        known = [*first.leaders, *last.known]
        before, after = (
            search.scout.adapt(draft.original, known, 0.5),
            search.scout.adapt(draft.job, known),
        )
        if not search.is_gain(before, after):
            draft, after = _withdrawn(draft, answers), before
    for judge in range(len(search.bench.judges)):
        for stage, league in zip(STAGES, (before, after), strict=True):
            _add_league(answers, search, league, stage, judge)
    proof = Proof(draft, dict(_deck_effects(search, draft, after)))
    player = label_of(search.bench.judges[-1])
    for place in search.uneven(after):
        name, score = after.names[place], after.score(-1, place)
        proof.faults.append(f"the {name} deck scores {score.value:.0%} in {player} play")
    for place, name in enumerate(after.names):
        score = after.score(-1, place)
        if score.low > 0.5 + search.tolerance and not search.edges(after)[-1, place]:
            answers.notes.append(f"The {name} deck scores {score.value:.0%}, but is locked.")
    if unwanted := list(search.unwanted(after)):
        proof.faults.append(f"not worth playing: {_names(draft.original, unwanted)}")
    return proof


def _add_league(
    answers: Answers, search: FieldSearch, league: League, stage: str, judge: int
) -> None:
    whose = {"stage": stage, "player": label_of(search.bench.judges[judge])}
    pairs, pool = sum(league.pairs[judge], np.zeros((3, 3), int)), search.draft.original.pool
    summary = {
        "tuned_against": judge == 0,
        "games": 2 * int(pairs.sum()),
        "outside": int((np.abs(search.edges(league)[judge]) > search.tolerance).sum()),
        "excess": search.excesses(league)[judge],
        **score_estimate(pairs, FIRST_SEAT_SCORE).columns("first_score"),
    }
    answers.add("tuning", [summary], **whose)
    for place, name in enumerate(league.names):
        games, score = 2 * int(league.pairs[judge][place].sum()), league.score(judge, place)
        answers.add("leaders", [score.columns("score")], **whose, deck=name, games=games)
    for card, tryout in league.tryouts.items():
        row = {"deck": league.names[tryout.place], "loss": league.losses[card][judge]}
        answers.add("tryouts", [row], **whose, card=pool[card].name)


def _deck_effects(search: FieldSearch, draft: Draft, league: League) -> Iterator[tuple[int, Row]]:
    """The deck that each edit was made for, with all of the edits, and with all but that one."""
    players = search.bench.judges[-1]
    for card, edit in draft.edits.items():
        place = max(
            range(len(league.leaders)), key=lambda at: overlap(league.leaders[at], edit.deck)
        )
        foes, jobs = league.rivals(place), [draft.without(card).job, draft.job]
        deals = search.bench.deals[players] / len(draft.edits) / 2
        results = pairs_of(search.scout.meet(jobs, [edit.deck], foes, players, deals))[:, 0]
        scores = (score_estimate(pairs, SIDE_SCORE) for pairs in results)
        yield card, _effect(f"that deck's score in {label_of(players)} play", *scores)
