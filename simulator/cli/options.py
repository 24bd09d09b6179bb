"""Options that several commands share. Values reach the API as typed: it does the checking."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from simulator.api.options import Flag, Option, options_of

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
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def shared(group: type, **helps: str) -> Decorator:
    """A typed group's options. `helps` replace some of their texts, by keyword."""
    return _together(
        *(
            _option(each, each.flag, helps.get(each.keyword))
            for each in options_of(group)
            if each.flag
        )
    )


def _option(option: Option, flag: Flag, text: str | None) -> Decorator:
    names, text = (*option.names, option.keyword), text or flag.help
    if option.type is bool:
        return click.option(*names, is_flag=True, help=text)
    kind = int if option.type == int | None else str
    once_or_more = repeated if option.repeats else single
    return once_or_more(*names, type=kind, metavar=flag.metavar, help=text)


def size(counted: str, default: str) -> str:
    """The help of -n. `counted` says what it counts in this command."""
    return f"{counted}, as in 5000, 250k or 1e6. Default: {default}."


script_rules = single("--rules", metavar="SPEC", help="The rules for scripts that name none.")

game_again = single("--game", metavar="FILE.py", help="The game's own file, if it is one of yours.")
players_again = click.option(
    "--player",
    "players",
    multiple=True,
    metavar="FILE.py:NAME",
    help="Each of the run's Python players, again: a run folder alone never runs code.",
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
