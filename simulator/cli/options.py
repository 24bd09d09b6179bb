"""Options that several commands share. Values reach the API as typed: it does the checking."""

from collections.abc import Callable
from typing import Any

import click

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def single(*names: str, **settings: Any) -> Decorator:
    """An option that may be given once. Click alone would keep the last and drop the rest."""

    def only_one(_: click.Context, __: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise click.BadParameter(f"it was given {len(values)} times; give it once.")
        return values[0] if values else None

    return click.option(*names, multiple=True, callback=only_one, **settings)


def repeated(*names: str, **settings: Any) -> Decorator:
    return click.option(*names, multiple=True, **settings)


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


pool = _together(
    repeated(
        "--cards",
        metavar="SET|PATH",
        help="A bundled card set, a file or a folder. Repeat to merge.",
    ),
    single(
        "--columns",
        metavar="SPEC",
        help="Names for the card file's columns: all in order (name,north,...), or by header "
        "('north=Top Value').",
    ),
    single("--where", metavar="EXPR", help="Keep only the cards that match, as in 'level <= 3'."),
    repeated(
        "--patch",
        metavar="CARD:COLUMN=VALUE",
        help="Edit a card for this command only. Repeatable.",
    ),
)

_RULES = "A rule set, switches and key=value options, joined by commas: ff8,same,no-combo."
rule_set = repeated("--rules", metavar="SPEC", help=_RULES)  # The API refuses a second.
rule_sets = repeated("--rules", metavar="SPEC", help=f"{_RULES} Repeat for a result per rule set.")
script_rules = single("--rules", metavar="SPEC", help="The rules for scripts that name none.")

ban = single("--ban", metavar="FILE", help="A list of banned card names.")

_PLAYER = "Who plays, as in random, scripted (the default) or search:200."
one_player = repeated("--player", "players", metavar="SPEC", help=_PLAYER)

players = repeated(
    "--player", "players", metavar="SPEC", help=f"{_PLAYER} Once: both sides. Twice: sides A and B."
)

sides = _together(
    players,
    repeated(
        "--deck",
        "decks",
        metavar="DECK",
        help="A bundled name or a file. Once: side A's. Twice: A's and B's. A side without one "
        "gets a random legal deck each deal. Where both sides share a deck: once, in place of the "
        "card sheet's copies.",
    ),
)

conditions = _together(
    click.option("--known-decks", is_flag=True, help="Players know the opposing deck's list."),
    click.option("--allow-illegal", is_flag=True, help="Play a deck that breaks the deck rules."),
    ban,
    pool,
)

peers = _together(
    single(
        "--tolerance",
        metavar="POINTS",
        help="A card within this many percentage points of its tier is fair. Default: the game's.",
    ),
    single("--tier", metavar="COLUMN", help="The column that makes cards peers."),
)

verdicts = _together(
    peers,
    repeated(
        "--fail-on",
        metavar="VERDICTS",
        help="Name the cards with these verdicts and exit with 4: strong,weak or "
        "strong,weak,unclear. The seed then defaults to 0.",
    ),
    repeated("--allow", metavar="CARD", help="Exempt a card from --fail-on. Repeatable."),
)


def size(counted: str, default: str) -> Decorator:
    """How many games to play. `counted` says what -n counts in this command."""
    return _together(
        single(
            "-n",
            "--games",
            metavar="N",
            help=f"{counted}, as in 5000, 250k or 1e6. Default: {default}.",
        ),
        single(
            "--precision",
            metavar="POINTS",
            help="Play until the headline interval is within this many percentage points. "
            "-n is then the cap.",
        ),
    )


sharing = _together(
    single(
        "-j",
        "--workers",
        type=int,
        metavar="N",
        help="Processes to use. Default: one per core.",
    ),
    single("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster, as in tcp://host:8786."),
)

players_again = click.option(
    "--player",
    "players",
    multiple=True,
    metavar="FILE.py:NAME",
    help="Each of the run's Python players, again: a run folder alone never runs code.",
)


def running(default_out: str = "", saved: str = "the run, its tables and its plots") -> Decorator:
    """How a run is seeded, shared out and saved."""
    return _together(
        single(
            "--seed",
            type=int,
            metavar="N",
            help="The same seed plays the same games. Default: random.",
        ),
        sharing,
        single(
            "--out",
            metavar="DIR",
            help=f"Save {saved} here. {default_out}",
        ),
        click.option("--force", is_flag=True, help="Let --out overwrite an earlier run."),
    )


output = _together(
    click.option(
        "--format",
        "form",
        type=click.Choice(["table", "json", "csv", "markdown"]),
        default="table",
        show_default=True,
        help="How to print the result.",
    ),
    single(
        "--table",
        metavar="NAME",
        help="Print this table alone, in full. Without it, CSV prints the first.",
    ),
)
