"""Real signals, full disks and dying workers, and `resume` after them."""

import json
import os
import re
import shutil
import signal
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import simulator
from simulator import Interrupted
from simulator.cli import main
from simulator.games import find_game
from simulator.render import report
from simulator.runs.executors import sharing
from simulator.runs.executors.worker import Worker
from simulator.runs.folder.checkpoint import Progress
from simulator.runs.shards import Work
from simulator.runs.signals import handling
from tests.jobs import make_job
from tests.runs.processes import ended, started, wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX signals and limits.")

SIMULATE = "simulate triad -n 4k"
REPORT = "report triad --cards ten.csv -n 400 --skill random --skill scripted"
COMPARE = "compare triad --vs-rules same -n 4k --precision 0.01"
MATCHUPS = "matchups triad starter bosses heroes -n 1k"
TUNE = "tune triad --cards ten.csv -n 400"
BUILD = "build triad --cards ten.csv -n 2k"
META = "meta triad --cards ten.csv -n 2k --effort quick"
ANY_MOVE = "def pick(view, moves):\n    return view.random.choice(moves)\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, no_plots):
    shutil.copy(Path(__file__).with_name("ten.csv"), tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # So that `sys.path` is restored afterwards.
    monkeypatch.setattr(report, "write_report", lambda *_: None)


def evenhand(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def deals_played_by(command):
    played, add = [], Progress.add

    def counting(progress, shard, tallies):
        played.append(len(shard))
        add(progress, shard, tallies)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Progress, "add", counting)
        outcome = evenhand(f"{command} -j 1")
    assert outcome.exit_code == 0, outcome.stderr
    return sum(played)


def play_unbroken(command):
    return deals_played_by(f"{command} --seed 3 --out whole")


def play_into(fault, command, deals):
    words = f"{command} --seed 3 -j 2 --out run".split()
    with started("tests.runs.faults", fault, deals, *words) as process:
        return ended(process)


def tables(folder):
    paths = [*Path(folder).glob("*.csv"), *Path(folder).glob("*.txt")]
    files = {path.name: path.read_bytes() for path in paths}
    assert files
    return files


def interrupt(**options):
    """Leaves `run` unfinished, with its first shard saved."""
    add = Progress.add

    def one_shard(progress, shard, tallies):
        if progress.tallies:
            raise KeyboardInterrupt
        add(progress, shard, tallies)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Progress, "add", one_shard)
        with pytest.raises(Interrupted) as stop:
            simulator.simulate("triad", **{"games": 40, **options}, seed=3, workers=1, out="run")
    return stop.value


@pytest.mark.parametrize(
    ("fault", "command"),
    [
        *(("ctrl-c", each) for each in (SIMULATE, REPORT, COMPARE, MATCHUPS, TUNE, BUILD, META)),
        ("kill", REPORT),
        ("kill", BUILD),
        ("full-disk", SIMULATE),
        ("full-disk", TUNE),
    ],
)
def test_resume_plays_only_the_rest_and_gives_the_same_tables(fault, command):
    deals = play_unbroken(command)
    broken = play_into(fault, command, deals // 4)
    codes = {"ctrl-c": 130, "kill": -signal.SIGKILL, "full-disk": 3}
    assert broken.returncode == codes[fault], broken.stderr
    assert fault == "kill" or "evenhand resume run" in broken.stderr
    if fault == "ctrl-c" and (broken.stdout or command in (SIMULATE, COMPARE, MATCHUPS)):
        assert broken.stdout.startswith("PARTIAL RESULTS")
        assert "results are partial" in broken.stderr
    elif fault == "ctrl-c":
        assert "before it had any results" in broken.stderr

    saved = int(Path("played").read_text())
    assert 0 < saved < deals
    assert deals_played_by("resume run") == deals - saved
    assert tables("run") == tables("whole")
    assert {path.name for path in Path("run").iterdir()} == {
        path.name for path in Path("whole").iterdir()
    }


def test_a_long_run_keeps_its_folder_to_itself_and_stops_at_ctrl_c():
    words = ("simulate", "triad", "-n", "1e9", "-j", "2", "--out", "run")
    with started("simulator", *words) as process:
        wait_for(lambda: process.poll() is not None or list(Path("run").glob("unfinished/*.npz")))
        for rival in ("resume run", "simulate triad -n 2 --out run --force"):
            outcome = evenhand(rival)
            assert outcome.exit_code == 2
            assert "Another process is writing to run" in outcome.stderr
        os.killpg(process.pid, signal.SIGINT)
        stopped = ended(process)
        with pytest.raises(ProcessLookupError):  # No worker is left in the group.
            os.killpg(process.pid, 0)
    assert stopped.returncode == 130
    assert stopped.stdout.startswith("PARTIAL RESULTS")
    assert "evenhand resume run" in stopped.stderr
    assert Path("run/unfinished/run.json").exists()


@pytest.mark.parametrize("fault", ["term", "term-group", "hangup", "lost-terminal"])
def test_other_endings_act_as_ctrl_c(fault):
    deals = play_unbroken(SIMULATE)
    words = f"{SIMULATE} --seed 3 -j 2 --out run".split()
    with started("tests.runs.faults", fault, deals // 4, *words) as process:
        stopped = ended(process)
        with pytest.raises(ProcessLookupError):  # No worker is left in the group.
            os.killpg(process.pid, 0)
    assert stopped.returncode == 130, stopped.stderr
    if fault != "lost-terminal":
        assert stopped.stdout.startswith("PARTIAL RESULTS")
        assert "evenhand resume run" in stopped.stderr
    assert deals_played_by("resume run") == deals - int(Path("played").read_text())
    assert tables("run") == tables("whole")


def test_a_signal_that_was_ignored_at_the_start_stays_ignored():
    run = play_into("nohup", SIMULATE, 100)
    assert run.returncode == 0, run.stderr
    assert "A worker" not in run.stderr


def test_a_callers_handler_is_kept_and_the_commands_own_is_removed(monkeypatch):
    heard, add = [], Progress.add
    monkeypatch.setattr(
        Progress, "add", lambda *given: (signal.raise_signal(signal.SIGTERM), add(*given))
    )
    with handling({signal.SIGTERM: lambda *_: heard.append(1), signal.SIGHUP: signal.SIG_DFL}):
        assert evenhand("simulate triad -n 2").exit_code == 0
        assert signal.getsignal(signal.SIGHUP) is signal.SIG_DFL
    assert heard == [1]


def test_ctrl_c_cannot_reach_a_worker_that_is_still_starting():
    work, worker = Work.of(make_job("triad")), Worker()
    try:
        worker._process.send_signal(signal.SIGINT)
        assert worker(work, range(3))[0].deals == 3
    finally:
        worker.stop()
        worker.close()


def test_python_gets_the_partial_result():
    stop = interrupt()
    assert (stop.folder, stop.result.run["partial"]) == ("run", True)
    assert 0 < stop.result["rules"]["games"].item() < 40


@pytest.mark.parametrize("command", ["simulate triad --out run", "report run", "replay run 0"])
def test_other_commands_point_an_unfinished_run_to_resume(command):
    interrupt()
    outcome = evenhand(command)
    assert outcome.exit_code == 2
    assert "evenhand resume run" in outcome.stderr


def test_a_finished_run_is_shown_and_not_played():
    play_unbroken("simulate triad -n 40")
    assert deals_played_by("resume whole") == 0


def test_resume_plays_a_run_of_earlier_rules_afresh_and_only_once(monkeypatch, caplog):
    played, add = [], Progress.add

    def one_shard(progress, shard, tallies):
        if played:
            raise KeyboardInterrupt
        played.append(shard)
        add(progress, shard, tallies)

    interrupt(games=4_000)
    game = find_game("triad")
    monkeypatch.setattr(type(game), "rules_version", game.rules_version + 1)
    with monkeypatch.context() as patch:
        patch.setattr(Progress, "add", one_shard)
        with pytest.raises(Interrupted):
            simulator.resume("run", workers=1)
    assert "played afresh" in caplog.text
    assert played[0].start == 0
    assert deals_played_by("resume run") == 2_000 - len(played[0])


def test_resume_refuses_later_rules_and_keeps_the_games():
    interrupt()
    path, version = Path("run/unfinished/run.json"), find_game("triad").rules_version
    record = json.loads(path.read_text("utf-8"))
    record["job"]["rules_version"] = version + 1
    path.write_text(json.dumps(record))
    outcome = evenhand("resume run")
    assert outcome.exit_code == 2
    assert f"version {version + 1} of the triad rules" in outcome.stderr
    assert "games would differ" in outcome.stderr
    assert list(path.parent.glob("*.npz"))


@pytest.mark.parametrize(("edit", "deals"), [("", 19), ("# Edited.\n", 20)])
def test_resume_needs_a_python_player_again_and_never_mixes_two_versions(edit, deals):
    Path("bot.py").write_text(ANY_MOVE)
    play_unbroken("simulate triad -n 40 --player bot.py:pick")
    interrupt(players="bot.py:pick")
    Path("bot.py").write_text(ANY_MOVE + edit)
    outcome = evenhand("resume run")
    assert outcome.exit_code == 2
    assert "--player bot.py:pick" in outcome.stderr
    assert deals_played_by("resume run --player bot.py:pick") == deals
    assert tables("run") == tables("whole")


def with_unknown_compression(data):
    place = data.rindex(b"PK\x01\x02") + 10
    return data[:place] + b"\x63" + data[place + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-30],
        lambda data: data[:100] + bytes(20) + data[120:],
        with_unknown_compression,
    ],
)
def test_a_damaged_checkpoint_file_only_costs_its_games(damage):
    deals = play_unbroken("simulate triad -n 40")
    interrupt()
    (path,) = Path("run").glob("unfinished/*.npz")
    path.write_bytes(damage(path.read_bytes()))
    assert deals_played_by("resume run") == deals
    assert tables("run") == tables("whole")


def with_tally(**changes):
    def damage(progress):
        (tally,) = progress.tallies
        arrays = {name: change(getattr(tally, name)) for name, change in changes.items()}
        return replace(progress, tallies=(replace(tally, **arrays),))

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        *(
            lambda progress, left=left: replace(progress, left=left)
            for left in (
                [],
                [range(20)],
                [range(2, 21)],
                [range(-1, 18)],
                [range(1, 11), range(5, 14)],
                [range(1, 20), range(20, 3)],
            )
        ),
        lambda progress: replace(progress, tallies=progress.tallies * 2),
        with_tally(cards=lambda cards: cards[:1]),
        with_tally(cards=lambda cards: -cards),
        with_tally(pairs=np.ravel),
        with_tally(pairs=lambda pairs: 2 * pairs),
        with_tally(turns=lambda turns: turns + 0.5),
        with_tally(truncated=lambda truncated: truncated + 3),
        with_tally(details=lambda _: {"joint": np.zeros(3, np.int64)}),
    ],
)
def test_a_sound_archive_of_impossible_counts_only_costs_its_games(damage):
    play_unbroken("simulate triad -n 40")
    interrupt()
    (path,) = Path("run").glob("unfinished/*.npz")
    path.write_bytes(damage(Progress.read("", path)).to_bytes())
    outcome = evenhand("resume run -j 1")
    assert outcome.exit_code == 0
    assert f"{path} is damaged. Its games are played again." in outcome.stderr
    assert tables("run") == tables("whole")


def test_a_stopped_worker_is_replaced():
    play_unbroken(MATCHUPS)
    run = play_into("stopped-worker", MATCHUPS, 100)
    assert run.returncode == 0, run.stderr
    assert "Another plays them too" in run.stderr
    assert tables("run") == tables("whole")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_player_that_blocks_once_is_replaced(workers, monkeypatch):
    Path("bot.py").write_text(
        "import os, threading\n"
        "def pick(view, moves):\n"
        "    try:\n"
        "        os.remove('block')\n"
        "    except FileNotFoundError:\n"
        "        return view.random.choice(moves)\n"
        "    threading.Event().wait()\n"
    )
    command = "simulate triad -n 20 --player bot.py:pick"
    play_unbroken(command)
    Path("block").touch()
    monkeypatch.setattr(sharing, "_PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(sharing, "_PATIENCE_FACTOR", 0)
    outcome = evenhand(f"{command} --seed 3 -j {workers} --out run")
    assert outcome.exit_code == 0
    assert "Another plays them too" in outcome.stderr
    assert not Path("block").exists()
    assert tables("run") == tables("whole")


def test_a_killed_worker_is_replaced():
    play_unbroken(MATCHUPS)
    run = play_into("lost-worker", MATCHUPS, 100)
    assert run.returncode == 0, run.stderr
    assert "Its games are played again" in run.stderr
    assert tables("run") == tables("whole")


def test_a_deal_that_always_kills_its_worker_is_named():
    """The player knows a decision by its random number, which a first run notes down."""
    Path("bot.py").write_text(
        "def pick(view, moves):\n"
        "    with open('numbers', 'a') as file:\n"
        "        print(view.random.random(), file=file)\n"
        "    return moves[0]\n"
    )
    play_unbroken("simulate triad -n 12 --player bot.py:pick")
    fatal = Path("numbers").read_text().split()[-1]  # Of the last of these six deals.
    Path("bot.py").write_text(
        "import os\n"
        "def pick(view, moves):\n"
        f"    return os._exit(7) if view.random.random() == {fatal} else moves[0]\n"
    )
    command = "simulate triad -n 16 --player bot.py:pick --seed 3 -j 2"
    with started("simulator", *command.split()) as process:
        run = ended(process)
    assert (run.returncode, run.stdout) == (3, "")
    assert re.search(r"Deal 5 \(games 10 and 11\).*ended with code 7", run.stderr)
