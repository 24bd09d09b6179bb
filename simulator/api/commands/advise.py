"""`advise`: what to play now."""

from typing import Unpack

from simulator.api.options import ScriptOptions, Sources, spelt_out
from simulator.api.playing.scripts import Reader, Script
from simulator.api.request import Request
from simulator.api.results import Call, frames
from simulator.engine.program import load_program
from simulator.engine.protocol import NOBODY, decider
from simulator.errors import InputError
from simulator.games.game import SEATS, Row
from simulator.games.unseen import Follower
from simulator.inputs.problems import notice
from simulator.result import Result
from simulator.studies.advice import ADVICE, EFFORTS, Adviser


@spelt_out
def advise(
    game: str,
    scripts: Sources,
    *,
    rules: str | None = None,
    effort: str | None = None,
    **options: Unpack[ScriptOptions],
) -> Result:
    """Rank the moves from where each script ends, knowing only what the seat to move knows.

    The table is `advice`. A script may write "?" for a card that this seat cannot see.
    """
    call = Call(scripts=scripts, rules=rules, effort=effort, **options)
    seconds, reader = EFFORTS[Request.effort(effort)], Reader(game, rules, options)
    advised = reader.each(scripts, lambda script: _advice(script, seconds))
    rows = [{"script": n, **row} for n, (_, own) in enumerate(advised) for row in own]
    tables = frames({"advice": {"script": int, **ADVICE, "seat": str}}, {"advice": rows})
    return call.result(
        reader.loaded.game, tables, pool=advised[0][0].loaded.name if advised else None
    )


def _advice(script: Script, seconds: float) -> list[Row]:
    game, pool = script.loaded.game, script.loaded.pool
    positions = Follower(
        game, load_program(game.kernels), pool, script.rules, script.keys
    ).positions()
    _, state, keys = positions[0]
    if why := game.missing_cards(state):
        raise InputError(f'{why} Write "?" for a card that cannot be seen.')
    if decider(state) == NOBODY:
        raise InputError("The game is over, so there is nothing to advise.")
    for caveat in game.left_to_chance(script.rules, script.keys):
        notice(caveat)
    adviser = Adviser(game, script._replace(keys=keys).conditions(state), seconds)
    rows = adviser.rows([(each.setup, each.state) for each in positions])
    return [row | {"seat": SEATS[decider(state)]} for row in rows]
