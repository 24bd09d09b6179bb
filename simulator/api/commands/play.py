"""`play`: written-out games, told move by move, or a game at the terminal."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Unpack

from simulator.api.options import ScriptOptions, Sources, Texts, spelt_out
from simulator.api.playing.scripts import HUMAN, Reader, Script
from simulator.api.results import Call, frames
from simulator.api.sources.loading import listed
from simulator.errors import InputError
from simulator.games.game import SEATS, Row
from simulator.games.script_values import side_named
from simulator.games.story import story_columns
from simulator.inputs.files import Source, as_path
from simulator.result import Result
from simulator.runs.networks import strong_player


@spelt_out
def play(
    game: str,
    scripts: Sources = (),
    *,
    rules: str | None = None,
    players: Texts = (),
    decks: Sources = (),
    seed: int | None = None,
    save: Source | None = None,
    **options: Unpack[ScriptOptions],
) -> Result:
    """Play written-out moves. `rules` serves the scripts that name none.

    If one of `players` is "human", play a game at the terminal instead: a new one, or on from a
    script. The first of the players goes first. The game is saved as a script, at `run["saved"]`.
    """
    call = Call(scripts=scripts, rules=rules, **options)
    reader, facts = Reader(game, rules, options), {}
    if listed(players):
        script, path = _at_the_table(reader, listed(scripts), listed(players), decks, seed, save)
        told, facts = [(script, script.story())], {"saved": str(path), "players": listed(players)}
    elif listed(decks) or seed is not None or save is not None or not listed(scripts):
        raise InputError("Give a script to follow, or --player human for a game of your own.")
    else:
        told = reader.each(scripts, Script.story)
    rows: dict[str, list[Row]] = defaultdict(list)
    for number, (script, story) in enumerate(told):
        heading = [f"Script {number} ({script.origin}), rules {script.rules.label}"]
        for name, more in story.rows(number, heading).items():
            rows[name] += more
    tables = frames(story_columns(reader.loaded.game), rows)
    return call.result(reader.loaded.game, tables, pool=reader.loaded.name, **facts)


def _at_the_table(
    reader: Reader,
    scripts: Sequence[Source],
    players: list[str],
    decks: Sources,
    seed: int | None,
    save: Source | None,
) -> tuple[Script, Path]:
    # Late, as following a script needs no players.
    from simulator.api.playing.dealing import new_script
    from simulator.api.playing.table import Table

    has_seats = len(players) > 1
    players = [each.strip() for each in (*players, strong_player(reader.loaded.game))][
        : max(len(players), 2)
    ]
    if len(players) > 2 or [each.lower() for each in players].count(HUMAN) != 1:
        raise InputError("Give --player human once, and at most one other --player.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    side = [each.lower() for each in players].index(HUMAN)
    player = players[1 - side]
    if not scripts:
        script = new_script(reader, listed(decks), side, seed)
    elif len(found := reader.each(scripts, Script.story)) != 1 or listed(decks):
        raise InputError("A game goes on from one script, which has its decks.")
    else:
        script = found[0][0]
        if HUMAN in script.keys and not has_seats:
            side = side_named(script.keys[HUMAN], HUMAN)
    settled = {"rules": script.rules.label, "opponent": script.opponent, HUMAN: SEATS[side]}
    script = script._replace(keys=script.keys | {k: v for k, v in settled.items() if v})
    path = _free_path(reader.loaded.game.name) if save is None else as_path(save)
    if path.exists() and not any(path.samefile(as_path(each)) for each in scripts):
        raise InputError(
            f"--save {path} exists. Name another file, or give it as the script to go on."
        )
    table = Table(script._replace(origin=str(path)), side, player, seed, path)
    table.play()
    return table.played, path


def _free_path(game: str) -> Path:
    paths = (Path(f"{Path(game).stem}-game-{number}.toml") for number in count(1))
    return next(path for path in paths if not path.exists())
