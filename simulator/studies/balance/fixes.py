"""An edit for each thing to change. One is chosen on some deals, and tested on others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from simulator.games.game import Estimate, Row
from simulator.runs.arena import pairs_of
from simulator.stats.intervals import FIRST_SEAT_SCORE, SIDE_SCORE, critical_value, score_estimate
from simulator.stats.verdicts import FLAGS
from simulator.studies.balance.changes import Change
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.switches import switched
from simulator.studies.budget import BLOCK, deals_for
from simulator.studies.decks.counter import SATURATED
from simulator.studies.tuning.bench import Bench, Reading
from simulator.studies.tuning.cards import CardSearch
from simulator.studies.tuning.draft import Draft
from simulator.studies.tuning.field import FieldSearch
from simulator.studies.tuning.league import League

_MOST_DEALS = 150_000


def with_fixes(
    inquiry: Inquiry, changes: Sequence[Change], built: tuple[League, Bench] | None, seconds: float
) -> list[Change]:
    """Cards share their games, so each topic gets as much time."""
    topics = {"card" if each.topic == "combination" else each.topic for each in changes}
    tests, seconds = dict[str, Row](), seconds / max(len(topics - {"endless"}), 1)
    if "card" in topics and not inquiry.has_fixed_deck:
        tests |= _card_tests(inquiry, changes, seconds)
    for each in changes:
        if each.topic == "seat":
            tests[each.subject] = _seat_test(inquiry, seconds)
        elif each.topic == "deck" and built and 1 - SATURATED < each.figure.value < SATURATED:
            tests[each.subject] = _deck_test(*built, each.subject, seconds)
    return [replace(each, test=tests.get(each.subject, {})) for each in changes]


def _test(edit: str, without: Estimate, edited: Estimate, even: float) -> Row:
    """Nothing, unless the edit clearly moves the figure, and brings it nearer to `even`."""
    is_nearer = abs(edited.value - even) < abs(without.value - even)
    if not is_nearer or edited.low <= without.value <= edited.high:
        return {}
    return {"edit": edit, **without.columns("without"), **edited.columns("with")}


def _in_words(draft: Draft, cards: Iterable[int]) -> str:
    words = []
    for card in cards:
        old, new = draft.original.pool[card], draft.card(card)
        edits = [
            f'the effect "{new[column]}"' if column == "effect" else f"{column} {new[column]}"
            for index, column in draft.changes()
            if index == card
        ]
        was = [str(old[c]) for index, c in draft.changes() if index == card and c != "effect"]
        words.append(f"{old.name} {', '.join(edits)}" + f" (now {', '.join(was)})" * bool(was))
    return "Give " + "; ".join(words)


def _card_tests(inquiry: Inquiry, changes: Sequence[Change], seconds: float) -> dict[str, Row]:
    """A combination is mended by its stronger card."""
    judge, pool = inquiry.judge, inquiry.job.pool
    deals = deals_for(seconds / 3, inquiry.cost([inquiry.trial(judge)]), _MOST_DEALS)
    bench, now = Bench(inquiry.plan, inquiry.runner, {judge: deals}), Reading(inquiry.batch(judge))
    search, chosen = CardSearch(bench, bench.draft()), {}
    for each in (change for change in changes if change.topic in ("card", "combination")):
        out = [n for n in map(pool.index, each.cards) if now.rows[n].get("verdict") in FLAGS]
        if out := [card for card in out if card in search.draft.editable()]:
            chosen[max(out, key=lambda card: now.gaps[card])] = each.subject
    search.now, draft = [now], search.draft
    for card, edit in search.propose(list(chosen)).items():
        draft = draft.with_edit(card, edit)
    if not draft.edits:
        return {}
    (before,), (after,) = search.measure([inquiry.job, draft.job], draft.edits, 1)
    edited = {
        card: _gap(after, card)
        for card in draft.edits
        if before.rows[card].get("verdict") and after.rows[card].get("verdict")
    }
    return {
        chosen[card]: _test(_in_words(draft, [card]), _gap(before, card), gap, 0)
        for card, gap in edited.items()
        # With few games, the gap before the edit may only have been lucky. The judge's is surer.
        if not gap.low <= now.gaps[card] <= gap.high
    }


def _gap(reading: Reading, card: int) -> Estimate:
    """With a plain 95% interval. A verdict's allows for all the cards, and these few were named."""
    gap, margin = reading.gap(card).value, critical_value() * reading.batch.errors[card]
    return Estimate(gap, gap - margin, gap + margin)


def _seat_test(inquiry: Inquiry, seconds: float) -> Row:
    """The rule switch that brings the seats nearest to even."""
    job = replace(inquiry.job, players=inquiry.judge)
    if not (switches := list(switched(job, inquiry.rules))):
        return {}
    trials = list(map(job.trial, switches))
    tallies = inquiry.play(trials, 0.7 * seconds, 3 * BLOCK, _MOST_DEALS // 10)
    seats = [score_estimate(tally.pairs, FIRST_SEAT_SCORE) for tally in tallies]
    best = min(range(len(seats)), key=lambda n: max(0.5 - seats[n].low, seats[n].high - 0.5))
    trials = [job.trial(inquiry.rules), trials[best]]
    tallies = inquiry.play(trials, 0.3 * seconds, 4 * BLOCK, _MOST_DEALS // 3)
    before, after = (score_estimate(tally.pairs, FIRST_SEAT_SCORE) for tally in tallies)
    return _test(f"Play with the rule switch {switches[best].label}", before, after, 0.5)


def _deck_test(league: League, bench: Bench, name: str, seconds: float) -> Row:
    """On the decks as they stand. Letting them adapt is for `tune`."""
    scale = seconds / 2 / bench.seconds
    deals = {players: max(round(scale * own), 10) for players, own in bench.deals.items()}
    bench, place = Bench(bench.plan, bench.runner, deals), league.names.index(name)
    search, judge = FieldSearch(bench, bench.draft(), league.leaders[place]), bench.judges[-1]
    search.scout.move_on()
    if (draft := search.level(search.draft, league, place)) is None:
        return {}
    jobs, decks = [bench.plan.job, draft.job], [league.leaders[place]]
    results = search.scout.meet(jobs, decks, league.rivals(place), judge, deals[judge] / 4)
    before, after = (score_estimate(pairs, SIDE_SCORE) for pairs in pairs_of(results)[:, 0])
    return _test(_in_words(draft, draft.edits), before, after, 0.5)
