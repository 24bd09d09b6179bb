"""`simulate`: play a batch of games."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from simulator.api.loading import Cards, Sources, Texts
from simulator.api.planning import plan_job
from simulator.api.results import Call, frames
from simulator.games import find_game
from simulator.games.game import Row
from simulator.inputs.files import Source, as_path
from simulator.inputs.numbers import parse_points
from simulator.result import Result
from simulator.runs.executor import count_workers, play_job
from simulator.runs.folder import check_target, save_run
from simulator.runs.shards import Work
from simulator.stats.tables import Batch, table_columns
from simulator.stats.tiers import find_standings


def simulate(
    game: str,
    *,
    cards: Sources = (),
    columns: str | None = None,
    where: str | None = None,
    patch: Texts = (),
    ban: Source | None = None,
    rules: Texts = (),
    decks: Sources = (),
    known_decks: bool = False,
    allow_illegal: bool = False,
    players: Texts = (),
    games: int | str | None = None,
    tolerance: float | str | None = None,
    tier: str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    out: Source | None = None,
    force: bool = False,
    progress: bool = False,
) -> Result:
    """Play `games` games under each rule set, on the same deals.

    The tables are `rules`, `cards` and the game's own. With `out` they are saved, with plots.
    """
    call = Call(
        cards=cards,
        columns=columns,
        where=where,
        patch=patch,
        ban=ban,
        rules=rules,
        decks=decks,
        known_decks=known_decks,
        allow_illegal=allow_illegal,
        tolerance=tolerance,
        tier=tier,
    )
    loaded = Cards.load(find_game(game), cards, columns, where, patch)
    job = plan_job(
        loaded,
        loaded.rule_sets(rules, ban),
        decks=decks,
        known_decks=known_decks,
        allow_illegal=allow_illegal,
        players=players,
        games=games,
        seed=seed,
    )
    points = None if tolerance is None else parse_points(tolerance, "--tolerance")
    standings = find_standings(job.game, job.pool, tier, points)
    workers = count_workers(workers)
    folder = None if out is None else as_path(out)
    if folder is not None:
        check_target(folder, force, [f"{name}.csv" for name in table_columns(job.game)])

    tallies = play_job(job, Work.of(job), workers, progress)

    player = " vs ".join(dict.fromkeys(job.players))
    rows: dict[str, list[Row]] = defaultdict(list)
    notes: list[str] = []
    for rule_set, tally in zip(job.rule_sets, tallies, strict=True):
        batch = Batch(job.game, job.conditions(rule_set), player, standings, tally)
        notes += batch.notes()
        for name, more in batch.rows().items():
            rows[name] += more
    result = call.result(
        job.game,
        frames(table_columns(job.game), rows),
        seed=job.seed,
        players=list(job.players),
        decks=[deck and deck.name for deck in job.decks],
        shared_deck=job.game.shared_deck,
        games=2 * job.deals,
        workers=workers,
        pool=loaded.name,
        tier=" or ".join(dict.fromkeys(each.column for each in standings if each.column)) or None,
        out=folder and str(folder),
        notes=list(dict.fromkeys(notes)),
    )
    if folder is not None:
        save_run(folder, result.run, job, tallies, partial(_draw, result))
    return result


def _draw(result: Result, folder: Path) -> None:
    from simulator.render.export import write_tables
    from simulator.render.plots import write_plots

    write_tables(result, folder)
    write_plots(result, folder)


def batch_tables(game: str) -> list[str]:
    """The names of the tables that `simulate` will give."""
    return list(table_columns(find_game(game)))
