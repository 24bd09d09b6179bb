"""The README's commands, and those of the `make demo` that it starts with, at a small size."""

import shutil
from pathlib import Path

import pytest

from simulator.cli import main
from tests.docs.pages import ROOT, fenced_commands, make_commands, read


def test_make_demo_writes_plots_and_a_report(follow):
    Path("reports").mkdir()
    for study in ROOT.glob("reports/*.toml"):
        shutil.copy(study, "reports")
    for words in make_commands("demo"):
        follow(words)
    assert list(Path("out/demo").glob("*.png"))
    assert Path("out/demo-report/report.html").is_file()


def test_every_command_runs_in_order(follow):
    commands = fenced_commands(read("README.md"))
    assert commands
    for words in commands:
        flags = {flag for option in main.commands[words[0]].params for flag in option.opts}
        assert follow([*words, *["--seed", "1"] * ("--seed" in flags)])


def test_commands_are_read_as_a_shell_reads_them():
    page = (
        "evenhand in prose\n"
        "```sh\nmake demo\nevenhand one 'a # b' \\\n  --two  # What's this?\n```\n"
        "evenhand between blocks\n"
        "```bat\nevenhand three\n```\n"
    )
    assert fenced_commands(page) == [["one", "a # b", "--two"], ["three"]]


@pytest.mark.parametrize(
    "line",
    [
        "simulated triad",
        "simulate triad --rule ff8",
        "compare triad --vs-patch Nobody:west=6",
        "check chaotic no-such-deck",
    ],
)
def test_a_command_that_stopped_working_fails(follow, line):
    with pytest.raises(AssertionError, match=line):
        follow(line.split())
