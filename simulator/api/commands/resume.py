"""`resume`: finish an interrupted run."""

from dataclasses import replace
from typing import Unpack

from simulator.api.execute import Means, finish, skills_of, table_names
from simulator.api.options import Texts, WorkerOptions, spelt_out
from simulator.api.sources.loading import listed
from simulator.api.unfinished import read_unfinished, record_of
from simulator.games import open_game
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import notice
from simulator.result import Result
from simulator.runs.folder.checkpoint import Checkpoint
from simulator.runs.folder.record import UNFINISHED, changed_rules, is_unfinished, read_record
from simulator.runs.folder.saved import SavedRun
from simulator.runs.plan import Plan
from simulator.runs.players import players_again
from simulator.version import __version__


@spelt_out
def resume(
    run_dir: Source,
    *,
    players: Texts = (),
    game: Source | None = None,
    **options: Unpack[WorkerOptions],
) -> Result:
    """Finish an interrupted run. Its tables are those that it would have had unbroken.

    `players` must name the run's Python players again, and `game` its .py file: a run
    folder alone never runs code.
    """
    folder = as_path(run_dir)
    if game is not None:
        open_game(game)
    if not is_unfinished(folder):
        saved = SavedRun.open(folder)
        notice(f"{folder} is finished already.")
        result = saved.result(table_names(saved.command, saved.game))
        return Result({"failed": [], **result.run}, result.tables)
    with Checkpoint.reopen(folder) as checkpoint:
        plan, facts, gate = read_unfinished(folder)
        means = Means(folder, options)
        means.check(plan)
        with_players = _with_players(plan, listed(players))
        record = read_record(folder / UNFINISHED)
        # The other commands no longer begin with the batch that they began with then.
        is_alike = plan.command in ("simulate", "compare")
        checkpoint.is_from_first_release = is_alike and "networks" not in record["job"]
        if change := changed_rules(record):
            notice(f"{folder} {change}, so its games are played afresh.")
            facts |= {"version": __version__}
            checkpoint.start_over(record_of(plan, facts, gate))
        return finish(with_players, facts, gate, means, checkpoint)


def _with_players(plan: Plan, given: list[str]) -> Plan:
    skills = skills_of(plan)
    specs = players_again([*plan.job.players, *skills], given)
    players = specs[:2]
    return replace(
        plan,
        job=replace(plan.job, players=players),
        variants={label: replace(job, players=players) for label, job in plan.variants.items()},
        settings={**plan.settings, **({"skills": list(specs[2:])} if skills else {})},
    )
