"""Players written in Python."""

import json
import re
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

import simulator
from simulator import InputError, RunError
from simulator.cli import main
from simulator.games import find_game, game_names
from simulator.runs.executors import executor
from simulator.runs.players import read_player
from simulator.runs.shards import ShardPlayer, Work
from tests.jobs import make_job

ANY_MOVE = "def pick(view, moves):\n    return view.random.choice(moves)\n"
LEAVES_A_MARK = f"open('mark', 'w').close()\n{ANY_MOVE}"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, no_plots):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # So that `sys.path` is restored afterwards.


@pytest.fixture
def always_sharing(monkeypatch):
    monkeypatch.setattr(executor.Cutter, "is_worth_sharing", lambda *_: True)


def player(source, file="bot.py", name="pick"):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(source, "utf-8")
    return f"{file}:{name}"


def simulate(players, game="triad", **options):
    options = {"games": 20, "seed": 5, "workers": 1, **options}
    return simulator.simulate(game, players=players, **options)


def assert_same_tables(left, right):
    assert list(left) == list(right)
    for name in left:
        assert_frame_equal(left[name], right[name], check_exact=True)


def test_the_manuals_example_beats_random_play():
    manual = (Path(__file__).parents[2] / "docs" / "players.md").read_text("utf-8")
    spec = player(re.search("```python\n(.*?)```", manual, re.DOTALL)[1], "greedy.py", "greedy")
    (tally,) = ShardPlayer(Work.of(make_job("triad", players=[spec, "random"])))(range(100))
    half_points = sum((a + b) * tally.pairs[a, b] for a in range(3) for b in range(3))
    assert half_points / 400 > 0.6


@pytest.mark.parametrize("game", game_names())
def test_a_replay_makes_the_moves_that_the_player_made_in_the_run(game):
    spec = player(
        "def pick(view, moves):\n"
        "    move = view.random.choice(moves)\n"
        "    with open('log', 'a', encoding='utf-8') as log:\n"
        "        print(view.seat, move, file=log)\n"
        "    return move\n"
    )
    simulate(spec, game, games=2, out="run")
    made = Path("log").read_text("utf-8").splitlines()
    tables = [simulator.replay("run", number, players=spec)["moves"] for number in range(2)]
    told = [" ".join(row) for table in tables for row in table.select("seat", "move").rows()]
    assert made == told


def test_workers_give_the_same_results_whatever_the_player_prints_or_reads(always_sharing):
    noisy = player(
        "import os, sys\nprint('loading')\n"
        "def pick(view, moves):\n"
        "    print('thinking'); os.write(1, b'aloud'); print('more', file=sys.__stdout__)\n"
        "    os.read(0, 1)\n"
        "    return view.random.choice(moves)\n",
    )
    shared = simulate([noisy, "scripted"], workers=2, games=60)
    alone = simulate([player(ANY_MOVE), "scripted"], games=60)
    assert_same_tables(shared, alone)


def test_prints_stay_out_of_the_commands_output(capfd):
    spec = player("print('loading')\ndef pick(view, moves):\n    print('hm')\n    return moves[0]")
    words = ["simulate", "triad", "-n", "2", "-j", "1", "--player", spec, "--format", "json"]
    ran = CliRunner().invoke(main, words)
    assert json.loads(ran.stdout)
    assert "loading\n" in ran.stderr
    printed = capfd.readouterr()  # By the worker.
    assert "hm\n" in printed.err
    assert not printed.out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no colon in a name.")
def test_a_path_keeps_its_case_spaces_and_colons_and_may_import_its_neighbours():
    player(ANY_MOVE, "My Bots: v2/beside_the_bot.py")
    spec = player("from beside_the_bot import pick as Pick", "My Bots: v2/Best, Bot.PY", "Pick")
    assert_same_tables(simulate(spec), simulate(spec))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", r"bot\.py, line 2: ZeroDivisionError: division by zero"),
        ("raise SystemExit", r"bot\.py, line 2: SystemExit$"),
        ("view.zone('hnad')", r'line 2: ValueError: There is no zone "hnad"'),
        ("view.seat = 'first'", "line 2: FrozenInstanceError"),
        ("return 'fold'", r"bot\.py, line 1: pick returned 'fold', which is not a legal move"),
        ("moves.append('fold'); return 'fold'", "not a legal move"),
        ("return moves", "not a legal move"),
        ("pass", "returned None"),
    ],
)
def test_a_failure_stops_the_run_with_its_cause_and_line(body, cause):
    with pytest.raises(RunError, match=f"failed in game 0. .*{cause}"):
        simulate(player(f"def pick(view, moves):\n    {body}\n"), out="run")
    assert not Path("run").exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_names_its_game(workers, always_sharing):
    """Side A has the second seat in the odd games."""
    spec = player("def pick(view, moves):\n    assert view.seat == 'first'\n    return moves[0]\n")
    with pytest.raises(RunError, match=r"failed in game 1\. .*line 2: AssertionError"):
        simulate([spec, "random"], games=2, workers=workers)


def test_a_player_that_failed_is_not_asked_again_in_its_shard():
    spec = player("def pick(view, moves):\n    with open('log', 'a') as log: log.write('x')\n")
    with pytest.raises(RunError, match=r"failed in game 14\."):
        ShardPlayer(Work.of(make_job("triad", players=spec)))(range(7, 500))
    assert Path("log").read_text() == "x"


def test_ctrl_c_interrupts_a_player():
    spec = player("import signal\ndef pick(view, moves):\n    signal.raise_signal(signal.SIGINT)")
    before = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            ShardPlayer(Work.of(make_job("triad", players=spec)))(range(3))
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    ("source", "spec", "cause"),
    [
        (ANY_MOVE, "absent.py:pick", "no such file"),
        (ANY_MOVE, "bot.py", "name a function"),
        (ANY_MOVE, "bot.py:", "name a function"),
        (ANY_MOVE, "bot.py:pik", 'has no "pik".*pick'),
        ("\ndef pick(:", "bot.py:pick", "line 2: this is not Python"),
        ("\0", "bot.py:pick", "this is not Python"),
        ("\n\nimport absent_module", "bot.py:pick", "line 3: ModuleNotFoundError"),
        ("raise SystemExit(1)", "bot.py:pick", "line 1: SystemExit"),
        ("pick = 3", "bot.py:pick", "two arguments"),
        ("def pick(moves): pass", "bot.py:pick", "two arguments"),
    ],
)
def test_a_bad_file_or_name_is_refused(source, spec, cause):
    player(source)
    with pytest.raises(InputError, match=cause):
        simulate(spec)


def test_reading_a_spec_runs_no_code():
    read_player(player(LEAVES_A_MARK), find_game("triad"))
    assert not Path("mark").exists()


def test_a_run_folder_never_runs_code_by_itself():
    spec = player(ANY_MOVE, "my bot.py")
    simulate([spec, "random"], out="run")
    player(LEAVES_A_MARK, "my bot.py")
    for given in ([], ["random"], [player(ANY_MOVE, "other.py")]):
        with pytest.raises(InputError, match=r"add: --player ['\"]my bot\.py:pick['\"]"):
            simulator.replay("run", 0, players=given)
    assert not Path("mark").exists()
    assert CliRunner().invoke(main, ["replay", "run", "0", "--player", spec]).exit_code == 0
    assert Path("mark").exists()


def test_a_replay_takes_a_moved_file_but_no_other_player():
    simulate(player(ANY_MOVE), out="run")
    before = simulator.replay("run", 3, players="bot.py:pick")["moves"]
    Path("bot.py").unlink()
    moved = player(ANY_MOVE, "moved/bot.py")
    assert_frame_equal(simulator.replay("run", 3, players=moved)["moves"], before)
    with pytest.raises(InputError, match="the run's players are"):
        simulator.replay("run", 3, players=[moved, "search"])
