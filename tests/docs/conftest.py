import shlex

import pytest
from click.testing import CliRunner

from simulator.cli import main
from simulator.inputs.numbers import parse_count

SMALL = {"--games": "4k", "--workers": "1"}
ILLEGAL_DECK = 1


def shrunk(words, small):
    """The command with each option of `small` that it takes, in place of the page's own value."""
    words = list(words)
    for option in getattr(main.commands.get(words[0]), "params", []):
        for flag in small.keys() & option.opts:
            if given := [at for at, word in enumerate(words) if word in option.opts]:
                parse_count(words[given[0] + 1], flag)  # The page's value must be valid too.
                words[given[0] + 1] = small[flag]
            else:
                words += [flag, small[flag]]
    return words


@pytest.fixture
def follow(tmp_path, monkeypatch, brief_climbs):
    """Runs a documented command in an empty folder, and gives what it printed.

    It must exit with 0, except that `check` may be shown explaining an illegal deck.
    """
    monkeypatch.chdir(tmp_path)

    def run(words, games=SMALL["--games"]):
        small = shrunk(words, SMALL | {"--games": games})
        result = CliRunner().invoke(main, small, catch_exceptions=False)
        codes = (0, ILLEGAL_DECK) if words[0] == "check" else (0,)
        assert result.exit_code in codes, f"evenhand {shlex.join(words)}\n{result.output}"
        return result.stdout

    return run
