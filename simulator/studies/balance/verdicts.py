"""Cards' verdicts at each level of play, with the games spent where one could change."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from simulator.games.game import Estimate, Row
from simulator.inputs.specs.rules import Rules
from simulator.stats.impact import impact_rows, judge_impact
from simulator.stats.verdicts import FIRST_LOOK, FLAGS, LAST_LOOK, Judgement
from simulator.studies.answers import Players, label_of
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.skills import agreement_rows, shares_of
from simulator.studies.budget import BLOCK

_ENOUGH = 25_000  # Deals for each card of the pool, beyond which little more would be settled.
_FOR_ALL, _FOR_ALL_WITH_FOCUS = 0.3, 0.12  # Parts of the judge's time.
_SECONDED = 8  # The cards furthest out, on which other levels are asked again.


def lineup_of(inquiry: Inquiry) -> list[Players]:
    """Every level, the weakest first. Unlike sides come before them all."""
    ladder = inquiry.answers.facts.get("skills", inquiry.plan.settings["skills"])
    levels: list[Players] = [(skill, skill) for skill in ladder]
    return [*[inquiry.job.players] * (inquiry.job.players not in levels), *levels]


def play_levels(inquiry: Inquiry, seconds: float) -> None:
    """A first look by each level that is neither the judge nor the run's own."""
    rule_sets = inquiry.job.rule_sets
    others = [p for p in lineup_of(inquiry) if p not in (inquiry.judge, inquiry.job.players)]
    for players, own in shares_of(inquiry, others, seconds):
        trials = [inquiry.trial(players, rules) for rules in rule_sets]
        tallies = inquiry.play(trials, own, most=_ENOUGH * len(inquiry.job.pool) // 10)
        inquiry.tallies |= {(players, r.label): t for r, t in zip(rule_sets, tallies, strict=True)}


def play_judge(inquiry: Inquiry, seconds: float) -> float:
    """A first look at all the cards, and then more deals for the unclear. Gives the time left."""
    judge, rule_sets, pool = inquiry.judge, inquiry.job.rule_sets, inquiry.job.pool
    most, left = _ENOUGH * len(pool) // len(rule_sets), 0.0
    look = _FOR_ALL if len(inquiry.focus) == len(pool) else _FOR_ALL_WITH_FOCUS
    for rules in rule_sets:
        own, key = seconds / len(rule_sets), (judge, rules.label)
        main = inquiry.tallies.get(key)  # The run's own batch, if its player is the judge.
        if main is None or not (inquiry.plan.settings["sized"] or inquiry.plan.precision):
            trial = replace(inquiry.trial(judge, rules), tracked=inquiry.tracked(), reshuffled=True)
            (first,) = inquiry.play(
                [trial], look * own, main.deals if main else 0, round(look * most)
            )
            inquiry.tallies[key] = main + first if main else first
            own *= 1 - look
        if unclear := inquiry.batch(judge, rules).unclear() & inquiry.focus:
            refine(inquiry, judge, rules, unclear, own, round((1 - look) * most))
        else:
            left += own
    return left


def refine(
    inquiry: Inquiry,
    players: Players,
    rules: Rules,
    cards: Collection[int],
    seconds: float,
    most: int = BLOCK,
) -> None:
    """Play on, but only the deals that hold one of the cards, and count them for those alone."""
    trial = replace(inquiry.trial(players, rules), focus=frozenset(cards), reshuffled=True)
    (more,) = inquiry.play([trial], seconds, BLOCK, most)
    key = players, rules.label
    inquiry.tallies[key] = inquiry.tallies[key].refined(more, sorted(cards))


def ask_again(inquiry: Inquiry, seconds: float) -> None:
    """The judge's clearest verdicts go to the strongest other level that could settle them."""
    judged = inquiry.batch(inquiry.judge)
    rows = {n: row for n, row in enumerate(judged.rows()["cards"]) if row.get("verdict") in FLAGS}
    cards = sorted(rows.keys() & inquiry.focus, key=lambda n: -abs(rows[n]["tier_delta"]))
    others = [p for p in lineup_of(inquiry) if p[0] == p[1] != "random" and p != inquiry.judge]
    for place, players in enumerate(reversed(others)):
        own = seconds / (len(others) - place)
        deals = own / inquiry.cost([inquiry.trial(players)])
        unclear = inquiry.batch(players).unclear()
        within = [n for n in cards[:_SECONDED] if n in unclear and _deals_needed(rows[n]) < deals]
        if within:
            refine(inquiry, players, inquiry.rules, within, own)
            seconds -= own
    inquiry.runner.skip(seconds)


def _deals_needed(row: Row) -> float:
    """Of those that hold the card, for another level to find the same gap as surely."""
    reach = Judgement(*(row[name] for name in Estimate.types("tier_delta"))).reach
    return float(row["games"] / 2 * (reach / (abs(row["tier_delta"]) - row["tolerance"])) ** 2)


def add_verdicts(inquiry: Inquiry) -> None:
    """The game's other tables come from the run's own players."""
    answers, own = inquiry.answers, inquiry.job.players
    lineup = lineup_of(inquiry)
    for rules in inquiry.job.rule_sets:
        for players in (each for each in lineup if (each, rules.label) in inquiry.tallies):
            batch = inquiry.batch(players, rules)
            tables = batch.rows()
            answers.add("first_player", tables["rules"], player=label_of(players))
            for name in tables if players == own else ["cards"]:
                answers.add(name, tables[name])
            if players == inquiry.judge:
                is_by_impact = inquiry.has_fixed_deck and not inquiry.job.field
                answers.notes += batch.notes_on_use() if is_by_impact else batch.notes()
    answers.add("card_skill", agreement_rows(answers.rows["cards"], list(map(label_of, lineup))))


def measure_impact(inquiry: Inquiry, seconds: float) -> None:
    """Half of the time is for the cards that are still unclear."""
    job, rules, answers = inquiry.job, inquiry.rules, inquiry.answers
    trial = replace(job.trial(rules), players=inquiry.judge, impact=True, groups=inquiry.groups)
    cards, unused = inquiry.focus, inquiry.batch(inquiry.judge).unused
    if inquiry.has_fixed_deck and not job.field:
        cards = frozenset(card for deck in job.decks if deck for card in deck.cards)
    counts = inquiry.play([inquiry.narrowed(trial, cards)], seconds / 2)[0].details["impact"]
    judged = judge_impact(counts, inquiry.standings, FIRST_LOOK, unused)
    if unclear := frozenset(card for card, (_, verdict) in judged.items() if verdict == "unclear"):
        (more,) = inquiry.play([replace(trial, focus=unclear)], seconds / 2, BLOCK)
        counts = counts + more.details["impact"]
    inquiry.runner.skip(seconds / 2 * (not unclear))
    rows = list(impact_rows(job.pool, inquiry.standings, counts, LAST_LOOK, unused))
    answers.add("impact", rows, rules=rules.label)

    by_card = {row["card"]: row for row in rows}
    for table, column in inquiry.game.impact_tables.items():
        for row in answers.rows[table]:
            if row["rules"] == rules.label and row[column] in by_card:
                row |= {name: by_card[row[column]][name] for name in Estimate.types("impact")}


def leading_rows(cards: Iterable[Row], impact: Sequence[Row], judge: str, rules: str) -> list[Row]:
    """The judge's rows of `cards`. Where none has a verdict, impacts stand in for the gaps."""
    rows = [row for row in cards if (row["player"], row["rules"]) == (judge, rules)]
    if any(row.get("verdict") for row in rows) or not impact:
        return rows
    by_card = {row["card"]: row for row in rows}
    return [
        {
            **by_card.get(row["card"], {}),
            **{name.replace("impact", "tier_delta"): value for name, value in row.items()},
            "by_impact": True,
        }
        for row in impact
    ]
