import json
from pathlib import Path

import pytest

from simulator.api.subjects import STUDY_KEYS
from simulator.cli import main
from tests.shell import words_of

TINY = ("-n", "20", "-j", "1", "--seed", "1")
# Nine equal cards capture nothing, and Ogre captures them all.
SHEET = "name,north,east,south,west,level\nOgre,9,9,9,9,1\n" + "".join(
    f"Imp {letter},2,2,2,2,1\n" for letter in "ABCDEFGHI"
)


def printed(outcome, exit_code=0):
    assert outcome.exit_code == exit_code, outcome.stderr
    return json.loads(outcome.stdout)


def test_a_study_file_takes_every_option_of_report():
    names = {name for option in main.commands["report"].params for name in option.opts}
    assert {name[2:] for name in names if name.startswith("--")} == {
        *STUDY_KEYS,
        "game",
        "format",
        "table",
    }


def test_compare_has_a_variant_for_each_option(evenhand):
    words = ("compare", "triad", "--vs-rules", "same", "--vs-patch", "Geezard:north=9", *TINY)
    variants = printed(evenhand(*words, "--format", "json"))["variants"]
    assert {row["variant"] for row in variants} == {"same", "Geezard:north=9"}
    assert "Geezard:north=9" in evenhand(*words).stdout


def test_matchups_takes_a_folder_and_a_focus(evenhand):
    evenhand("init", "triad", "mine")
    words = ("matchups", "triad", "mine/decks", *TINY)
    assert len(printed(evenhand(*words, "--format", "json"))["matchups"]) == 5 * 4
    focused = printed(evenhand(*words, "--focus", "heroes", "--format", "json"))["matchups"]
    assert len(focused) == 2 * 4
    assert all("heroes" in (row["deck"], row["opponent"]) for row in focused)
    assert "heroes" in evenhand(*words).stdout


@pytest.mark.parametrize(
    "command",
    [
        "simulate triad",
        "compare triad --vs-rules same",
        "matchups triad starter bosses",
    ],
)
def test_precision_that_the_cap_prevents_is_noted(evenhand, command):
    outcome = evenhand(*command.split(), "--precision", "0.01", *TINY, "--format", "json")
    assert any("--precision" in note for note in printed(outcome)["run"]["notes"])


def test_fail_on_names_the_card_and_allow_exempts_it(evenhand):
    Path("sheet.csv").write_text(SHEET)
    words = ("simulate", "triad", "--cards", "sheet.csv", "-n", "2k", "-j", "1")
    outcome = evenhand(*words, "--fail-on", "strong", "--format", "json", "--out", "run")
    run = printed(outcome, 4)["run"]
    assert (run["seed"], [row["card"] for row in run["failed"]]) == (0, ["Ogre"])
    assert "Ogre is strong" in outcome.stderr
    assert evenhand(*words, "--fail-on", "strong", "--allow", "ogre").exit_code == 0
    assert evenhand("report", "run").exit_code == 0
    assert evenhand("report", "run", "--fail-on", "strong").exit_code == 4


def test_report_names_its_folder_and_does_not_overwrite_it(evenhand):
    words = ("report", "triad", "--skill", "random", *TINY)
    assert str(Path("triad-report/report.html")) in evenhand(*words).stdout
    page = Path("triad-report/report.md").read_text("utf-8")
    assert str(Path.cwd()) not in page
    again = evenhand(*words)
    assert again.exit_code == 2
    assert "--force" in again.stderr


@pytest.mark.usefixtures("no_plots")
def test_the_command_line_overrides_a_study_file(evenhand):
    Path("in").mkdir()
    Path("in/set two.toml").write_text(
        'game = "triad"\nseed = 7\nskill = "random"\nknown-decks = true\nformat = "json"'
    )
    run = printed(evenhand("report", "in/set two.toml", *TINY))["run"]
    assert (run["seed"], run["study"], run["out"]) == (1, "set two.toml", "set two-report")
    assert run["inputs"]["known_decks"] is True


def test_init_says_what_to_run_next(evenhand):
    lines = evenhand("init", "triad", "my game").stdout.splitlines()
    check, study = (words_of(line)[1:] for line in lines if line.startswith("  evenhand"))
    assert evenhand(*check).exit_code == 0
    assert study == ["report", str(Path("my game/study.toml"))]


def test_a_sheet_given_as_a_study_is_answered_with_a_command_to_paste(evenhand):
    Path("cats & dogs (2).csv").write_text(SHEET)
    advice = evenhand("report", "cats & dogs (2).csv").stderr.partition("card sheet: ")[2]
    assert words_of(advice.strip())[-2:] == ["--cards", "cats & dogs (2).csv"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("report traid", 'Did you mean "triad"'),
        ("report sheet.csv", "--cards sheet.csv"),
        ("report .", "not a saved run"),
        ("report triad --effort huge", "quick, standard, deep"),
        ("report triad --table nothing", "findings"),
        ("report triad --skill genius", "genius"),
        ("report code.toml", "may not run"),
        ("compare triad", "--vs-rules"),
        ("compare triad --vs-rules same --rules ff8 --rules ffxiv", "one --rules"),
        ("matchups triad starter", "two decks"),
        ("matchups rugby a b", "one deck"),
        ("simulate triad --fail-on storng", 'Did you mean "strong"'),
        ("simulate triad --allow Geezard", "--fail-on"),
        ("simulate triad --precision 0", "--precision"),
        ("init chess mine", "chess"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(evenhand, command, cause):
    Path("sheet.csv").write_text(SHEET)
    Path("code.toml").write_text('game = "triad"\nplayer = "bot.py:Bot"')
    outcome = evenhand(*command.split())
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr
    assert {path.name for path in Path().iterdir()} == {"sheet.csv", "code.toml"}
