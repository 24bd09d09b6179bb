import json
from pathlib import Path

import pytest

TINY = ("-n", "400", "-j", "1", "--seed", "1")
# Imps capture nothing, and nothing captures an Ogre.
SHEET = "name,north,east,south,west,level\nOgre,9,9,9,9,1\n" + "".join(
    f"Imp {letter},2,2,2,2,1\n" for letter in "ABCDEFGHI"
)
MINE = ("triad", "--cards", "set.csv")
IMPS = [f"Imp {letter}" for letter in "ABCDE"]


@pytest.fixture(autouse=True)
def sheet(evenhand):
    Path("set.csv").write_text(SHEET)


def shown(outcome):
    assert outcome.exit_code == 0, outcome.stderr
    return " ".join(outcome.stdout.split())


def write_script(last_moves):
    """Eight Imps leave the centre to the first player's Ogre, which captures four."""
    cells = iter((1, 2, 3, 4, 7, 6, 9, 8))
    moves = [f"{imp} {next(cells)}" for imp in IMPS[:4] for _ in range(2)]
    script = {"first": [*IMPS[:4], "Ogre"], "second": IMPS, "moves": moves + last_moves}
    Path("end.json").write_text(json.dumps(script))


@pytest.mark.parametrize(
    ("last_moves", "text"),
    [
        ([], "With perfect play, the first player wins. Best moves for the first player: Ogre 5"),
        (["Ogre 5"], "The game is over: the first player wins."),
    ],
)
def test_solve_names_the_winner_and_the_moves(evenhand, last_moves, text):
    write_script(last_moves)
    assert shown(evenhand("solve", *MINE, "end.json", "--rules", "ff8,open")) == text


def test_solve_says_when_a_scripts_own_rules_are_the_obstacle(evenhand):
    write_script([])
    script = json.loads(Path("end.json").read_text()) | {"rules": "ff8"}
    Path("end.json").write_text(json.dumps(script))
    outcome = evenhand("solve", *MINE, "end.json", "--rules", "ff8,open")
    assert outcome.exit_code == 2
    assert "take the place of --rules" in outcome.stderr


def test_tune_shows_its_edits_and_saves_a_run_that_can_be_drawn(evenhand):
    text = shown(
        evenhand("tune", *MINE, *TINY, "--lock", "level", "--lock", "Imp A", "--out", "run")
    )
    assert "Ogre: north from 9 to" in text
    assert "Too strong for its tier in scripted and learned play. Its gap in learned" in text
    assert text.index("learned player, 400 games") < text.index("scripted player, 400 games")
    assert f"The tuned sheet is {Path('run', 'cards.csv')}" in text
    tuned = Path("run/cards.csv").read_text()
    assert "Ogre,9,9,9,9" not in tuned
    assert "Imp A,2,2,2,2,1" in tuned
    assert "Proposed edits" in shown_report(evenhand)
    assert Path("run/cards.csv").read_text() == tuned


def test_tune_says_when_it_falls_short(evenhand):
    text = shown(evenhand("tune", *MINE, *TINY, "--max-edits", "0"))
    for part in ("No edit is proposed.", "Note: The goal was not reached", "Add --out DIR"):
        assert part in text


def test_build_lists_the_deck_and_saves_a_run_that_can_be_drawn(evenhand):
    Path("imps.txt").write_text("\n".join(IMPS))
    wanted = ("--against", "imps.txt", "--include", "Imp I")
    text = shown(evenhand("build", *MINE, *TINY, *wanted, "--out", "run"))
    for part in ("a deck of 5 cards", " Ogre ", " Imp I ", "built imps"):
        assert part in text
    assert f"The list is {Path('run', 'deck.txt')}" in text
    assert "Scores against the field" in shown_report(evenhand)


def shown_report(evenhand):
    shown(evenhand("report", "run"))
    return Path("run/report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve end.json", "Add open"),
        ("tune --lock Orge", "Ogre"),
        ("tune --max-edits -1", "from 0 up"),
        ("tune --max-edits few", "--max-edits"),
        ("tune --table built", "edits, tuning, verdicts"),
        ("build --include Orge", "Ogre"),
        ("build --against nowhere", "nowhere"),
        ("build --collection nowhere", "nowhere"),
        ("build --deck one --deck two", "one --deck"),
    ],
)
def test_a_bad_option_is_named(evenhand, words, cause):
    write_script([])
    command, *rest = words.split()
    outcome = evenhand(command, *MINE, *rest)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr
