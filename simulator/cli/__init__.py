"""The `evenhand` command. Commands import the API only when they run, so `--help` is instant."""

from importlib import import_module
from pkgutil import iter_modules

import click

from simulator.cli import commands
from simulator.cli.failures import GuardedGroup
from simulator.version import __version__


@click.group(
    "evenhand",
    cls=GuardedGroup,
    commands=[
        getattr(import_module(f"{commands.__name__}.{name}"), name)
        for _, name, _ in iter_modules(commands.__path__)
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="evenhand", message="%(prog)s %(version)s")
def main() -> None:
    """Simulate card games and measure their balance.

    \b
    Examples:
      evenhand games
      evenhand simulate triad
      evenhand report triad --effort quick
      evenhand init lanes my-game
      evenhand simulate --help
    """
