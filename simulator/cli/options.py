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


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


pool = _together(
    click.option(
        "--cards",
        multiple=True,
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
    click.option(
        "--patch",
        multiple=True,
        metavar="CARD:COLUMN=VALUE",
        help="Edit a card for this command only. Repeatable.",
    ),
)

rule_sets = click.option(
    "--rules",
    multiple=True,
    metavar="SPEC",
    help="A rule set, switches and key=value options, joined by commas: ff8,same,no-combo. "
    "Repeat for a result per rule set.",
)

ban = single("--ban", metavar="FILE", help="A list of banned card names.")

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
