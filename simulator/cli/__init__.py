"""The `evenhand` command. Commands import the API only when they run, so `--help` is instant."""

import click

from simulator.cli.build import build
from simulator.cli.cards import cards
from simulator.cli.check import check
from simulator.cli.compare import compare
from simulator.cli.failures import GuardedGroup
from simulator.cli.games import games
from simulator.cli.init import init
from simulator.cli.matchups import matchups
from simulator.cli.play import play
from simulator.cli.replay import replay
from simulator.cli.report import report
from simulator.cli.resume import resume
from simulator.cli.simulate import simulate
from simulator.cli.solve import solve
from simulator.cli.tune import tune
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
