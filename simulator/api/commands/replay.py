"""`replay`: a game of a saved run, told move by move."""

from contextlib import nullcontext
from dataclasses import replace

from simulator.api.options import Texts
from simulator.api.results import Call, frames
from simulator.api.sources.loading import listed
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper
from simulator.errors import InputError
from simulator.games import open_game
from simulator.games.story import Story, story_columns
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import notice
from simulator.inputs.specs.rules import Rules
from simulator.result import Result
from simulator.runs.agents import Host, Lineup
from simulator.runs.folder.record import changed_rules, load_job, read_record
from simulator.runs.job import Job
from simulator.runs.players import learned_in, players_again
from simulator.shell import for_shell


def replay(
    run_dir: Source,
    number: int,
    *,
    rules: str | None = None,
    players: Texts = (),
    game: Source | None = None,
) -> Result:
    """Tell a game of a saved run, counted from 0, under its first rule set or the one named.

    `players` must name the run's Python players again, and `game` its .py file: a run
    folder alone never runs code.
    """
    call = Call(run_dir=run_dir, number=number, rules=rules)
    folder = as_path(run_dir)
    if game is not None:
        open_game(game)
    job = load_job(folder)
    if read_record(folder).get("command") == "train":
        raise InputError(
            "Training keeps none of its games. To see the network play, replay a run of simulate "
            f"with {for_shell('--player', learned_in(str(folder)))}."
        )
    if not 0 <= number < 2 * job.deals:
        raise InputError(f"There is no game {number}: the run has games 0 to {2 * job.deals - 1}.")
    job = replace(job, players=players_again(job.players, listed(players)))
    rule_set = _saved_rules(job, rules)
    if change := changed_rules(read_record(folder)):
        notice(f"{folder} {change}, so this game may now differ from the one that was counted.")
    lineup = Lineup.of(job.trial(rule_set))
    setup, match = job.seat(rule_set)
    trial = job.trial(rule_set)
    field, networks = trial.field_record(job.game), trial.network_records(job.game)
    stepper = Stepper(load_program(job.game.kernels), setup, match, field, networks)
    state, first = stepper.start(number), number % 2
    story = Story(job.game, job.pool, setup, state, first)
    host = lineup and Host(job.game, stepper.program, lineup, state, setup, stepper.scratch)
    with host.serving(match) if host else nullcontext():
        while not story.finished:
            story.play(stepper.choose(state))

    heading = [
        f"{job.game.title}, game {number} of seed {job.seed}, rules {rule_set.label}",
        f"First: {_side(job, first)}. Second: {_side(job, 1 - first)}.",
    ]
    tables = frames(story_columns(job.game), story.rows(0, heading))
    return call.result(job.game, tables, seed=job.seed, players=list(job.players))


def _saved_rules(job: Job, label: str | None) -> Rules:
    for rules in job.rule_sets:
        if label is None or "".join(label.split()) == "".join(rules.label.split()):
            return rules
    labels = ", ".join(f'"{rules.label}"' for rules in job.rule_sets)
    raise InputError(f'The run has no rule set "{label}". It has {labels}.')


def _side(job: Job, side: int) -> str:
    deck, drawn = job.decks[side], "a deck of the field" if job.field else "random deck"
    return f"side {'AB'[side]} ({job.players[side]}, {deck.name if deck else drawn})"
