"""What changed since an earlier report: what was edited, what was fixed and what newly broke."""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot
from typing import Any

from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.rewriting.sheets import written_value
from simulator.runs.job import Job
from simulator.stats.verdicts import FLAGS, Judgement
from simulator.studies.answers import label_of
from simulator.studies.balance.changes import FAIR_SEAT
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.verdicts import leading_rows

SINCE = {
    **dict.fromkeys(("subject", "status", "edit", "player", "base_verdict", "verdict"), str),
    **Estimate.types("base_gap"),
    **Estimate.types("gap"),
}
# Of the setting `since`. A figure is a player, a subject, a verdict, a value and its two ends.
SHAPE = {"name": str, "pool": [dict], "setting": str, "figures": [[(str, float)]]}
SEAT = "The first seat"
STATUSES = ("newly broken", "fixed", "improved", "still out", "edited", "new", "removed")

_Figure = tuple[str, Estimate]  # A verdict and its gap.


def figures_of(tables: Mapping[str, Sequence[Row]], judge: str, rules: str) -> list[list[Any]]:
    """Each player's verdicts under a rule set. The seat's gap is its distance from even."""
    found, seats = [], tables["first_player"]
    cards = [row for row in tables["cards"] if row["rules"] == rules and row["player"] != judge]
    cards += leading_rows(tables["cards"], tables["impact"], judge, rules)
    for row in (each for each in cards if each.get("verdict")):
        ends = (float(row[f"tier_delta{end}"]) for end in ("", "_low", "_high"))
        found.append([row["player"], row["card"], row["verdict"], *ends])
    for row in (each for each in seats if each["rules"] == rules):
        value, low, high = (float(row[f"first_score{end}"]) - 0.5 for end in ("", "_low", "_high"))
        verdict = "strong" if low > FAIR_SEAT else "weak" if high < -FAIR_SEAT else "unclear"
        verdict = "fair" if -FAIR_SEAT <= low <= high <= FAIR_SEAT else verdict
        found.append([row["player"], SEAT, verdict, value, low, high])
    return found


def setting_of(job: Job, rules: str, tier: str | None) -> str:
    """What must be the same for two runs' figures to differ by their cards alone."""
    decks = [deck.name for deck in job.decks if deck and not job.game.shared_deck]
    decks += [f"a field of {len(job.field)} decks"] * bool(job.field)
    return f"rules {rules}, {' and '.join(decks) or 'the usual decks'}, tier {tier or 'as usual'}"


def compare_with_earlier(inquiry: Inquiry) -> None:
    """By the judge, or else by the strongest level that both runs had."""
    earlier, answers, pool = inquiry.plan.settings["since"], inquiry.answers, inquiry.job.pool
    now = figures_of(answers.rows, label_of(inquiry.judge), inquiry.rules.label)
    had = {figure[0] for figure in earlier["figures"]}
    levels = [label_of(inquiry.judge), *reversed(answers.facts["skills"])]
    player = next((level for level in levels if level in had), None)
    before, after = (
        {name: (verdict, Estimate(*ends)) for who, name, verdict, *ends in each if who == player}
        for each in (earlier["figures"], now)
    )
    old_cards = {card.name: card for card in Pool.from_rows(earlier["pool"], pool.schema)}
    columns = [column.name for column in pool.schema.columns if column.name != "text"]
    rows = list(_rows(old_cards, {card.name: card for card in pool}, before, after, columns))
    rows.sort(key=lambda row: (STATUSES.index(row["status"]), -abs(row.get("gap", 0))))
    answers.add("since", rows, player=player)
    compared = len((before.keys() & after.keys()) - {SEAT})
    answers.facts["since"] = {"run": earlier["name"], "player": player, "cards": compared}
    if earlier["setting"] != setting_of(inquiry.job, inquiry.rules.label, inquiry.plan.tier):
        answers.notes.append(
            f"{earlier['name']} was played otherwise ({earlier['setting']}), so what moved since "
            "then need not be the cards' doing."
        )


def _rows(
    old: Mapping[str, Card],
    new: Mapping[str, Card],
    before: Mapping[str, _Figure],
    after: Mapping[str, _Figure],
    columns: Sequence[str],
) -> Iterator[Row]:
    for name in dict.fromkeys([SEAT, *new, *old]):
        is_kept = name in old and name in new
        edit = "; ".join(_edits(old[name], new[name], columns)) if is_kept else None
        status = _status(before.get(name), after.get(name), name in new and name not in old)
        status = "removed" if name in old and name not in new else status or (edit and "edited")
        row: Row = {"subject": name, "status": status, "edit": edit or None}
        for prefix, figures in (("base_", before), ("", after)):
            if name in figures:
                row |= {f"{prefix}verdict": figures[name][0]}
                row |= figures[name][1].columns(f"{prefix}gap")
        if status:
            yield row


def _edits(old: Card, new: Card, columns: Sequence[str]) -> Iterator[str]:
    for column in columns:
        if old[column] != new[column]:
            was, now = (written_value(card[column]) or "nothing" for card in (old, new))
            yield f"{column} from {was} to {now}"


def _status(before: _Figure | None, after: _Figure | None, is_new: bool) -> str | None:
    """A verdict may change by luck, so the gap must have moved by more than the noise."""
    if before is None or after is None:
        return ("newly broken" if after and after[0] in FLAGS else "new") if is_new else None
    (was, old), (now, gap) = before, after
    has_moved = abs(gap.value - old.value) > hypot(Judgement(*old).reach, Judgement(*gap).reach)
    if now in FLAGS:
        return "still out" if now == was else "newly broken" if has_moved else None
    if was in FLAGS and has_moved:
        return "fixed" if now == "fair" else "improved"
    return None
