"""`report`: the full balance study."""

from contextlib import suppress

from simulator.api.loading import Sources, Texts, bundled, listed
from simulator.api.planning import deck_field
from simulator.api.request import Request
from simulator.errors import EvenhandError, InputError
from simulator.inputs.files import Source
from simulator.inputs.specs.rules import Rules
from simulator.result import Result
from simulator.runs.job import FixedDeck
from simulator.runs.players import read_player
from simulator.studies.report import EFFORTS


def study_game(
    game: str,
    *,
    study: str | None = None,
    effort: str | None = None,
    skills: Texts = (),
    matchups: Sources = (),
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
    precision: float | str | None = None,
    tolerance: float | str | None = None,
    tier: str | None = None,
    fail_on: Texts = (),
    allow: Texts = (),
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: Source | None = None,
    force: bool = False,
    progress: bool = False,
) -> Result:
    """Study a game. `skills` are the levels of play to compare, and `matchups` the decks.

    `study` names the file that the options came from.
    """
    request = Request("report", {key: value for key, value in locals().items() if key != "study"})
    if effort not in (None, *EFFORTS):
        raise InputError(f'--effort is {", ".join(EFFORTS)}, not "{effort}".')
    rule_sets = request.rule_sets()
    job = request.job(rule_sets)
    usual = ["random", "scripted", f"search:{request.game.study_iterations}"]
    levels = list(
        dict.fromkeys(spec.strip() for spec in (*(listed(skills) or usual), *job.players))
    )
    for spec in levels:
        read_player(spec, job.game)
    if not listed(matchups):
        field = _bundled_field(request, rule_sets[0])
    elif request.game.shared_deck:
        raise InputError(
            f"In {request.game.title} both sides draw from one deck, so decks cannot meet."
        )
    else:
        field = deck_field(request.loaded, rule_sets[0], listed(matchups), allow_illegal)
    settings = {
        "effort": effort or "standard",
        "skills": levels,
        "study": study,
        "sized": request.is_sized,
    }
    return request.carry_out(request.plan(job, decks=tuple(field), settings=settings))


def _bundled_field(request: Request, rules: Rules) -> list[FixedDeck]:
    """The bundled decks that can be played with these cards and rules."""
    field: list[FixedDeck] = []
    for name in () if request.game.shared_deck else bundled(request.game, "decks"):
        with suppress(EvenhandError):
            field += deck_field(request.loaded, rules, [name], allow_illegal=False)
    return field
