"""`solve`: the exact result of a position."""

from typing import Unpack

from simulator.api.options import PoolOptions, Sources, spelt_out
from simulator.api.playing.scripts import Reader, Script
from simulator.api.results import Call, Columns, frames
from simulator.engine.program import load_program
from simulator.engine.protocol import ANY_MOVE, Memo, exact_result, unsolved
from simulator.engine.stepper import legal_moves
from simulator.errors import InputError
from simulator.games.game import Game, Row
from simulator.games.story import Story
from simulator.inputs.specs.rules import read_rules
from simulator.result import Result

TABLES: dict[str, Columns] = {
    "solutions": {"script": int, "winner": str, "best_moves": list[str], "seat": str}
}


@spelt_out
def solve(
    game: str, scripts: Sources, *, rules: str | None = None, **options: Unpack[PoolOptions]
) -> Result:
    """Who wins with perfect play from where each script ends, and every move that keeps it so."""
    call = Call(scripts=scripts, rules=rules, **options)
    reader = Reader(game, rules, {**options, "opponent": None})
    loaded = reader.loaded
    if loaded.game.kernels.exact_result is unsolved:  # Mending a script would not help.
        raise InputError(str(loaded.game.why_unsolvable(read_rules(rules, loaded.game.rule_book))))
    stories = [(s.origin, s.rules, story) for s, story in reader.each(scripts, Script.story)]
    reasons = ((origin, loaded.game.why_unsolvable(rule_set)) for origin, rule_set, _ in stories)
    if problems := [f"{origin}: {reason}" for origin, reason in reasons if reason]:
        given = read_rules(rules, loaded.game.rule_book)
        if rules is not None and not loaded.game.why_unsolvable(given):
            problems.append(
                'A script\'s own "rules" take the place of --rules, so change them there.'
            )
        raise InputError(*problems)
    if short := [f"{origin}: {why}" for origin, _, told in stories if (why := told.missing_cards)]:
        raise InputError(*short)
    rows = [{"script": n, **_solution(loaded.game, story)} for n, (*_, story) in enumerate(stories)]
    return call.result(loaded.game, frames(TABLES, {"solutions": rows}), pool=loaded.name)


def _solution(game: Game, story: Story) -> Row:
    if story.finished:
        return {"winner": story.winner(), "best_moves": []}
    exact, memo = load_program(game.kernels)[exact_result], Memo()
    state, setup = story.state, story.setup
    result = exact(state, setup, memo, ANY_MOVE)
    best = (move for move in legal_moves(state, setup) if exact(state, setup, memo, move) == result)
    return {
        "winner": story.winner_by(result),
        "best_moves": list(map(story.narrator.write_move, best)),
        "seat": story.seat_to_move,
    }
