"""The game that `new-game` writes, through every study."""

import ast
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import simulator
from simulator import InputError, kit
from simulator.games import files
from tests.docs.pages import ROOT, read

PLANTED = "Bargain Ogre"


@pytest.fixture
def planted(duel):
    with duel.with_suffix(".csv").open("a", encoding="utf-8") as sheet:
        sheet.write(f"{PLANTED},1,6,6,\n")
    return duel


def test_it_is_short_and_imports_only_the_kit(duel):
    text = duel.read_text("utf-8")
    imports = {n.module for n in ast.walk(ast.parse(text)) if isinstance(n, ast.ImportFrom)}
    assert len(text.splitlines()) <= 150
    assert imports == {"enum", "simulator.kit"}


def test_the_manual_names_all_of_the_kit():
    assert [name for name in kit.__all__ if name not in read("docs/kit.md")] == []


@pytest.mark.parametrize("name", ["duel", "two words", "../up", ""])
def test_new_game_overwrites_nothing_and_needs_a_plain_name(duel, name):
    with pytest.raises(InputError, match=r"overwrites nothing|one word"):
        simulator.new_game(name, "mine")


def test_its_rules_hold_in_a_script(duel):
    """Ember Sprite deals 1 and hits for 1. Alley Cat's 1 then kills it, and does not reach life."""
    script = {
        "first": ["Ember Sprite", "Giant", "Dragon", "Wolf"],
        "second": ["Alley Cat", "Giant", "Dragon", "Wolf"],
        "moves": ["summon Ember Sprite", "attack", "summon Alley Cat", "attack"],
    }
    Path("a.json").write_text(json.dumps(script), "utf-8")
    result = simulator.play(duel, "a.json")
    assert result["games"].select("first_points", "second_points").row(0) == (10, 8)
    assert any("board loses Ember Sprite" in line for line in result["story"]["line"])


def test_it_passes_verify(duel):
    checks = simulator.verify(duel)["checks"]
    assert (len(checks), checks["passed"].all()) == (5, True)


def test_decks_are_checked_by_its_rules(duel):
    Path("deck.txt").write_text("3 Wolf\n2 Giant", "utf-8")
    violations = simulator.check(duel, "deck.txt")["violations"]
    assert sorted(violations["code"]) == ["copies", "size"]
    assert simulator.check(duel, "deck.txt", rules="deck-size=5,copies=3")["decks"]["legal"].item()


def test_the_planted_card_is_found_mended_and_played_by_every_deck(planted):
    report = simulator.report(planted, games=2000, seed=1, workers=2, out="report")
    assert PLANTED in report["cards"].sort("tier_delta")["card"][-1]
    assert set(report["cards"].filter(card=PLANTED)["verdict"]) == {"strong"}
    assert "evenhand train duel.py --out duel-player" in Path("report/report.md").read_text("utf-8")
    edits = simulator.tune(planted, games=300, seed=1, workers=2)["edits"]
    assert PLANTED in edits["card"]
    lists = simulator.meta(planted, games=30_000, seed=1, workers=1)["lists"]
    assert set(lists.filter(card=PLANTED)["copies"]) == {2}


def test_training_gives_it_a_learned_player(duel):
    with pytest.raises(InputError, match="no learned player yet"):
        simulator.simulate(duel, players="learned")
    simulator.train(duel, games=20_000, seed=1, workers=1, out="mine/duel-player")
    met = simulator.simulate(duel, players=["learned", "random"], games=2000, seed=1, workers=1)
    assert met["rules"]["a_score_low"].item() > 0.7


def test_only_the_call_itself_has_code_run(duel, monkeypatch):
    simulator.simulate(duel, games=10, workers=1, out="run")
    Path("mine/study.toml").write_text('game = "duel.py"', "utf-8")
    monkeypatch.chdir("mine")
    monkeypatch.setattr(files, "opened", {})
    for call in (
        lambda: simulator.replay("../run", 0),
        lambda: simulator.resume("../run"),
        lambda: simulator.report("../run"),
        lambda: simulator.report("study.toml"),
    ):
        with pytest.raises(InputError, match="--game"):
            call()
        assert not files.opened
    assert simulator.replay("../run", 0, game=duel)["games"]["finished"].item()


def test_an_edit_reaches_workers_and_is_noticed_by_a_saved_run(duel, edit, caplog):
    options = {"games": 4000, "workers": 2, "players": "random", "seed": 1}
    simulator.simulate(duel, out="run", **options)
    edit("# Everyone does.", "# All do.")
    simulator.replay("run", 0, game=duel)
    assert "last edited" not in caplog.text
    edit("return state.sides[side].life", "return side")
    assert simulator.simulate(duel, **options)["rules"]["b_wins"].item() == 4000
    simulator.replay("run", 0, game=duel)
    assert "before duel.py was last edited" in caplog.text


def test_dask_is_refused_with_the_reason(duel):
    with pytest.raises(InputError, match="install the game as a package"):
        simulator.simulate(duel, scheduler="unused")


def test_an_installed_game_is_found_by_its_entry_point_and_two_first_runs_share_a_compile(duel):
    site = Path("site").absolute()
    shutil.copytree(duel.parent, site / "my_games")
    (info := site / "my_games-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my_games\nVersion: 1.0\n", "utf-8")
    (info / "entry_points.txt").write_text("[evenhand.games]\nduel = my_games.duel:GAME", "utf-8")
    path = os.pathsep.join([str(site), str(Path(simulator.__file__).parents[1])])
    env = os.environ | {
        "PYTHONPATH": path,
        "EVENHAND_CACHE": str(Path("cache").absolute()),
        "NUMBA_BOUNDSCHECK": "1",  # That compiles sooner.
    }

    def evenhand(words):
        command = [sys.executable, "-m", "simulator", *words.split()]
        done = subprocess.run(command, env=env, capture_output=True)
        assert (done.returncode, done.stdout[:4]) == (0, b"Duel"), done.stderr
        assert b"Traceback" not in done.stderr
        return done

    simulate = "simulate duel -n 4k --seed 3 -j 2 --out"
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(evenhand, (f"{simulate} one", f"{simulate} other")))
    assert sum(b"Compiling" in run.stderr for run in runs) == 1
    simulator.simulate(duel, games="4k", seed=3, workers=1, out="file")
    assert len({Path(run, "cards.csv").read_bytes() for run in ("one", "other", "file")}) == 1
    evenhand("replay one 0")


def test_the_second_example_passes_verify_and_deals_from_one_deck(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    harbour = ROOT / "docs/examples/harbour.py"
    assert simulator.verify(harbour)["checks"]["passed"].all()
    result = simulator.report(harbour, games=1000, seed=1, workers=1)
    assert result.run["shared_deck"]
    assert result["impact"].height
