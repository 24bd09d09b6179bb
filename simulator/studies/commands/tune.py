"""Few and small edits that balance a set: rounds of a search, and then its proof."""

from collections.abc import Callable, Iterator
from functools import partial

from simulator.games.game import Estimate, Game
from simulator.inputs.problems import listing
from simulator.inputs.rewriting.sheets import SheetCopy
from simulator.inputs.rewriting.workbooks import WORKBOOKS_SHAPE, workbooks_back
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.stats.tables import table_columns
from simulator.studies.answers import Answers, Columns, label_of
from simulator.studies.tuning.bench import Bench
from simulator.studies.tuning.cards import CardSearch
from simulator.studies.tuning.field import FieldSearch
from simulator.studies.tuning.proof import Proof, prove_cards, prove_field, prove_shared_deck
from simulator.studies.tuning.shared_deck import SharedDeckSearch

KIND, GAMES_PER, HAS_SIDES = "tuning", "measurement", True
FILES = ("cards.csv",)
SETTINGS = {
    "locked": [str],
    "focus?": ([str], None),
    "max_edits": (int, None),
    "sized": bool,
    "sheet": {"headers": {str: str}, "rows": [{str: str}], "cards": [(str, None)]},
    "workbooks?": WORKBOOKS_SHAPE,
}
_ROUND_SIZE, _PROOF_SIZE = 3.2, 4  # About, in measurements.

_Search = CardSearch | FieldSearch | SharedDeckSearch


def columns(game: Game) -> Columns:
    plain, whose = table_columns(game), {"stage": str, "player": str}
    counts = dict.fromkeys(("games", "outside", "strong", "weak", "fair", "unclear"), int)
    return {
        "edits": {
            **dict.fromkeys(("card", "column", "before", "after", "reason", "measure"), str),
            **Estimate.types("without"),
            **Estimate.types("with"),
        },
        "tuning": {
            **whose,
            "tuned_against": bool,
            **counts,
            **Estimate.types("first_score"),
            "excess": float,
        },
        "verdicts": {"stage": str, **plain["cards"]},
        "leaders": {**whose, "deck": str, "games": int, **Estimate.types("score")},
        "tryouts": {**whose, "card": str, "deck": str, "loss": float},
    }


def run(plan: Plan, runner: Runner) -> Answers:
    bench = Bench.of(plan, runner, plan.settings["sized"])
    answers = Answers(facts={"games": 2 * bench.deals[plan.job.players]})
    answers.facts["judge"] = label_of(bench.judges[-1])
    search, prove = _search_for(bench)
    runner.expect_cost((search.rounds * _ROUND_SIZE + _PROOF_SIZE) * bench.seconds)
    with runner.until_stopped():
        for number in range(search.rounds):
            runner.begin(f"Round {number + 1}")
            if not search.improve():
                runner.skip((search.rounds - number - 1) * _ROUND_SIZE * bench.seconds)
                break
    proof = Proof(search.draft)
    with runner.until_stopped():
        runner.begin("Measuring afresh")
        if not runner.stopped:
            proof = prove(answers)
            answers.facts["reached"] = not proof.faults
            answers.notes[:0] = _conclusion(proof, has_tried=bool(search.draft.edits))
    _hand_back(plan, proof, answers)
    return answers


def _search_for(bench: Bench) -> tuple[_Search, Callable[[Answers], Proof]]:
    settings, pool = bench.plan.settings, bench.plan.job.pool
    draft = bench.draft(settings["locked"], settings["max_edits"])
    if bench.game.shared_deck:
        shared = SharedDeckSearch(bench, draft)
        return shared, partial(prove_shared_deck, shared)
    if bench.plan.job.field:
        field = FieldSearch(bench, draft, list(map(pool.index, settings.get("focus") or ())))
        return field, partial(prove_field, field)
    cards = CardSearch(bench, draft)
    return cards, partial(prove_cards, cards)


def _conclusion(proof: Proof, has_tried: bool) -> Iterator[str]:
    if proof.faults:
        yield (
            f"The goal was not reached: {'; '.join(proof.faults)}. More games (-n) or a higher "
            "--max-edits, if you set one, may help. Or a card may need another kind of effect."
        )
    if not proof.draft.edits:
        why = (
            "no edit was shown to help"
            if proof.faults or has_tried
            else "no card or deck is shown to need an edit"
        )
        yield f"The sheet is left as it was: {why}."
    pool = proof.draft.original.pool
    stale = (card for card, column in proof.draft.changes() if column == "effect")
    if names := listing(pool[card].name for card in stale if pool[card].values.get("text")):
        yield f"Rewrite the printed text of these cards, whose effects changed: {names}."


def _hand_back(plan: Plan, proof: Proof, answers: Answers) -> None:
    draft, cells = proof.draft, {}
    for card, column in draft.changes():
        old, edit = plan.job.pool[card], draft.edits[card]
        cells[old.name, column] = edit.card[column]
        row = {"card": old.name, "column": column, "reason": edit.reason}
        row |= {"before": str(old[column]), "after": str(edit.card[column])}
        answers.add("edits", [row | proof.effects.get(card, {})])
    books, notes = workbooks_back(plan.settings.get("workbooks", ()), plan.job.game.schema, cells)
    sheet = SheetCopy.from_json(plan.settings["sheet"])
    answers.files |= {"cards.csv": sheet.text(cells, plan.job.pool), **books}
    answers.notes += notes
    answers.facts |= {"steps": draft.steps, "workbooks": list(books)}
