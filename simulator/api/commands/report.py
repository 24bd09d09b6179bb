"""`report`: the full balance study."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Unpack

from simulator.api.options import ReportOptions, spelt_out, spelt_out_as_given
from simulator.api.planning import deck_field
from simulator.api.request import Request
from simulator.api.sources.loading import listed
from simulator.api.subjects import RunToDraw, find_subject
from simulator.errors import EvenhandError, InputError
from simulator.games.game import Game
from simulator.inputs.files import Source, as_path
from simulator.inputs.specs.rules import Rules
from simulator.result import Result
from simulator.runs.folder.saved import SavedRun
from simulator.runs.trials import FixedDeck
from simulator.studies.answers import label_of
from simulator.studies.balance.since import figures_of, setting_of

_PRINTING = ("format", "table")  # A study file may hold these, for the command line alone.


@spelt_out_as_given
def report(
    target: Source, *, game: Source | None = None, **options: Unpack[ReportOptions]
) -> Result:
    """The full balance study of a game or a study file, or the drawing of a saved run.

    An argument overrides the study file's value. With `out`, report.html and report.md are saved
    there. A saved run is drawn without playing, by default into its own folder. `game` is the
    game's own .py file, which a study file or a saved run cannot have run by itself.
    """
    subject = find_subject(target, game)
    given: dict[str, Any] = {
        name: value for name, value in options.items() if value not in (None, (), [])
    }
    if isinstance(subject, RunToDraw):
        return subject.draw(given)
    stored = {name: value for name, value in subject.options.items() if name not in _PRINTING}
    chosen = stored | given
    if stored.get("force") and "force" not in given and "out" in chosen:
        subject.check_own_output(as_path(chosen["out"]))
    return study_game(subject.game, subject.file, **chosen)


@spelt_out
def study_game(
    game: str | Game, study: Path | None = None, **options: Unpack[ReportOptions]
) -> Result:
    """Study a game. `skills` are the levels of play to compare, and `matchups` the decks.

    `study` is the file that the options came from.
    """
    request = Request("report", game, options)
    effort = request.effort(options["effort"])
    matchups, rule_sets = options["matchups"], request.rule_sets()
    job, levels = request.with_levels(request.job(rule_sets), options["skills"])
    if not listed(matchups):
        field = _bundled_field(request, rule_sets[0])
    elif request.game.shared_deck:
        raise InputError(
            f"In {request.game.title} both sides draw from one deck, so decks cannot meet."
        )
    else:
        field = deck_field(request.loaded, rule_sets[0], listed(matchups), options["allow_illegal"])
    settings = {
        "effort": effort,
        "skills": levels,
        "study": study and study.name,
        "study_path": _way_to(study, options["out"]),
        "sized": request.is_sized,
        "focus": request.loaded.focus(options["focus"]),
        "since": _earlier(options["since"], request.game, rule_sets[0]),
    }
    return request.carry_out(request.plan(job, decks=tuple(field), settings=settings))


def _earlier(source: Source | None, game: Game, rules: Rules) -> dict[str, Any] | None:
    """What a later report needs of an earlier one: under the same rules, or else its first."""
    if source is None:
        return None
    saved = SavedRun.open(as_path(source))
    if (saved.command, saved.game) != ("report", game.name):
        raise InputError(
            f"--since {source} is a run of {saved.command} {saved.game}. Name the folder of an "
            f"earlier report on {game.name}."
        )
    result, plan = saved.result([]), saved.plan()
    labels = [each.label for each in plan.job.rule_sets]
    label = rules.label if rules.label in labels else labels[0]
    tables = {name: result[name].to_dicts() for name in ("cards", "impact", "first_player")}
    return {
        "name": os.fspath(source),
        "pool": plan.job.pool.rows(),
        "setting": setting_of(plan.job, label, plan.tier),
        "figures": figures_of(tables, result.run.get("judge", label_of(plan.job.players)), label),
    }


def _way_to(study: Path | None, out: Source | None) -> str | None:
    """From the run's folder, so that both can be moved together."""
    if study is None or out is None:
        return None
    study, folder = study.resolve(), as_path(out).resolve()
    return Path(os.path.relpath(study, folder) if study.drive == folder.drive else study).as_posix()


def _bundled_field(request: Request, rules: Rules) -> list[FixedDeck]:
    """The bundled decks that can be played with these cards and rules."""
    field: list[FixedDeck] = []
    for name in () if request.game.shared_deck else request.game.shelf("decks"):
        with suppress(EvenhandError):
            field += deck_field(request.loaded, rules, [name], allow_illegal=False)
    return field
