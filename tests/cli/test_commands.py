import csv
import io
import json
import re
from pathlib import Path

import pytest

from simulator.cli import main
from simulator.games.lanes import GAME as LANES

QUICK = ("simulate", "triad", "-n", "200", "-j", "1", "--seed", "1")
HAND = ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"]
# Ogre's west 9 beats Imp's east 1.
SHEET = "name,north,east,south,west\nImp,1,1,1,1\nOgre,9,9,9,9\n=Evil,2,2,2,2\n"
SCRIPT = {"first": ["Imp"] * 5, "second": ["Ogre"] * 5, "moves": ["Imp 1", "Ogre 2"]}


def printed_json(outcome, exit_code=0):
    assert outcome.exit_code == exit_code, outcome.stderr
    return json.loads(outcome.stdout, parse_constant=pytest.fail)


def printed_csv(outcome):
    assert outcome.exit_code == 0, outcome.stderr
    return list(csv.DictReader(io.StringIO(outcome.stdout)))


@pytest.mark.parametrize("command", main.commands)
def test_help_has_an_example(evenhand, command):
    text = evenhand(command, "--help").stdout
    assert f"  evenhand {command}" in text
    assert not re.search(r"[\s(]'", text), "cmd.exe takes only double quotes"


def test_games_lists_games_and_describes_one(evenhand):
    assert "Triple Triad" in evenhand("games").stdout
    described = printed_json(evenhand("games", "triad", "--format", "json"))
    assert set(described) == {
        "run",
        "rule_sets",
        "options",
        "card_sets",
        "decks",
        "opponents",
        "players",
    }
    assert [row["name"] for row in described["rule_sets"] if row["default"]] == ["ff8"]


def test_games_points_to_the_opponents_and_lists_them_when_asked(evenhand):
    assert "--table opponents for the 128 names" in (brief := evenhand("games", "triad").stdout)
    assert "Buscarron" not in brief
    assert "Buscarron" in evenhand("games", "triad", "--table", "opponents").stdout
    assert "pponents" not in evenhand("games", "rugby").stdout


def test_cards_applies_the_pool_options(evenhand):
    Path("sheet.csv").write_text(SHEET)
    words = ("--cards", "sheet.csv", "--where", "east < 5", "--patch", "Imp:north=7")
    rows = printed_csv(evenhand("cards", "triad", *words, "--format", "csv"))
    assert {row["name"]: row["north"] for row in rows} == {"Imp": "7", "'=Evil": "2"}


def test_check_passes_a_legal_deck(evenhand):
    Path("good.txt").write_text("\n".join(HAND))
    outcome = evenhand("check", "triad", "good.txt")
    assert outcome.exit_code == 0
    assert ": legal" in outcome.stdout


def test_check_gives_every_verdict_before_it_exits_with_1(evenhand):
    Path("short.txt").write_text("\n".join(HAND[:4]))
    Path("typo.txt").write_text("\n".join([*HAND[1:], "Geezzard"]))
    Path("broken.json").write_text("{")
    Path("good.txt").write_text("\n".join(HAND))
    words = ("check", "triad", "short.txt", "typo.txt", "broken.json", "good.txt")
    tables = printed_json(evenhand(*words, "--format", "json"), exit_code=1)
    assert [row["legal"] for row in tables["decks"]] == [False, False, False, True]
    assert {row["code"] for row in tables["violations"]} == {"size", "unknown-card", "unreadable"}
    outcome = evenhand(*words)
    assert outcome.exit_code == 1
    assert "Geezard" in outcome.stdout
    assert "1 legal, 2 not legal, 1 unreadable" in outcome.stdout
    assert evenhand(*words, "--format", "csv", "--table", "violations").exit_code == 1


@pytest.mark.parametrize("rules", [(), ("--rules", "ff8", "--rules", "ff8,same,plus")])
def test_simulate_fits_one_screen_and_writes_nothing(evenhand, rules):
    outcome = evenhand(*QUICK, *rules)
    lines = outcome.stdout.splitlines()
    assert outcome.exit_code == 0
    assert "200 games" in lines[0]
    assert "seed 1" in lines[0]
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert not list(Path().iterdir())


def test_every_format_tells_of_the_same_games(evenhand):
    tables = printed_json(evenhand(*QUICK, "--format", "json"))
    (rules,) = tables["rules"]
    assert rules["first_wins"] + rules["draws"] + rules["second_wins"] == 200
    as_csv = evenhand(*QUICK, "--format", "csv")
    assert float(printed_csv(as_csv)[0]["first_score"]) == rules["first_score"]
    assert "Seed: 1" in as_csv.stderr
    assert len(printed_csv(evenhand(*QUICK, "--format", "csv", "--table", "cards"))) == 110
    assert f"| 200 | {rules['first_wins']} |" in evenhand(*QUICK, "--format", "markdown").stdout
    assert "Geezard" in evenhand(*QUICK, "--table", "cards").stdout


def test_an_illegal_deck_stops_a_run_unless_allowed(evenhand):
    Path("twins.txt").write_text("5 Geezard")
    words = (*QUICK, "--rules", "ffxiv", "--deck", "twins.txt")
    assert evenhand(*words, "--out", "run").exit_code == 1
    assert not Path("run").exists()
    assert "Side A's results" in evenhand(*words, "--allow-illegal").stdout


def test_two_decks_of_one_name_are_two_sides(evenhand):
    Path("sheet.csv").write_text(SHEET)
    for card in ("Ogre", "Imp"):
        Path(card).mkdir()
        Path(card, "deck.txt").write_text(f"5 {card}")
    words = (*QUICK, "--cards", "sheet.csv", "--deck", "Ogre/deck.txt", "--deck")
    text = evenhand(*words, "Imp/deck.txt").stdout
    assert re.search(r"Side A: .*Ogre.*Side B: .*Imp.*Side A's results", text, re.DOTALL)
    assert "Both sides: scripted player, deck deck." in evenhand(*words, "Ogre/deck.txt").stdout


def test_a_bundled_deck_is_told_from_a_copy_without_its_path(evenhand):
    Path("ember.txt").write_text(LANES.shelf("decks")["ember"].read_text())
    text = evenhand("check", "lanes", "ember", "./ember.txt").stdout
    assert "(bundled)" in text
    assert "(ember.txt)" in text


def test_an_error_in_a_bundled_deck_says_which(evenhand):
    result = evenhand("matchups", "lanes", "ember", "grove", "--where", "name != 'Cinder Queen'")
    assert 'ember.txt: "Cinder Queen" is left out' in result.stderr


def test_a_saved_run_replays_and_is_not_overwritten(evenhand):
    assert evenhand(*QUICK, "--out", "run").exit_code == 0
    saved = {path.name for path in Path("run").iterdir()}
    assert saved >= {"run.json", "cards.csv", "rules.parquet", "cards.png", "first_player.png"}
    again = evenhand(*QUICK, "--out", "run")
    assert again.exit_code == 2
    assert "--force" in again.stderr
    tables = printed_json(evenhand("replay", "run", "199", "--format", "json"))
    assert len(tables["moves"]) == 9
    assert tables["games"][0]["first_points"] + tables["games"][0]["second_points"] == 10
    assert evenhand("replay", "run", "200").exit_code == 2


def test_play_narrates_and_tabulates(evenhand):
    Path("sheet.csv").write_text(SHEET)
    Path("script.json").write_text(json.dumps(SCRIPT))
    words = ("play", "triad", "script.json", "--cards", "sheet.csv")
    tables = printed_json(evenhand(*words, "--format", "json"))
    assert [move["captured"] for move in tables["moves"]] == [[], [1]]
    assert evenhand(*words).stdout.splitlines() == [row["line"] for row in tables["story"]]
