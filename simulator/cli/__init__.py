"""The `evenhand` command. Commands import the API only when they run, so `--help` is instant."""

import click

from simulator.cli.commands.build import build
from simulator.cli.commands.cards import cards
from simulator.cli.commands.check import check
from simulator.cli.commands.compare import compare
from simulator.cli.commands.games import games
from simulator.cli.commands.init import init
from simulator.cli.commands.matchups import matchups
from simulator.cli.commands.play import play
from simulator.cli.commands.replay import replay
from simulator.cli.commands.report import report
from simulator.cli.commands.resume import resume
from simulator.cli.commands.simulate import simulate
from simulator.cli.commands.solve import solve
from simulator.cli.commands.tune import tune
from simulator.cli.failures import GuardedGroup
from simulator.version import __version__


@click.group(
    "evenhand",
    cls=GuardedGroup,
    commands=[
        games,
        init,
        cards,
        check,
        simulate,
        report,
        compare,
        matchups,
        tune,
        build,
        play,
        replay,
        resume,
        solve,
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
