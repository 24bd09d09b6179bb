"""A real Dask cluster, which listens on loopback only and cannot see the user's files."""

import json
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

import simulator
from simulator import InputError, RunError
from simulator.runs.executors import cluster, sharing
from simulator.runs.folder.checkpoint import Progress
from tests.runs.processes import ended, started, wait_for

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs POSIX process groups.")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", "where.json")
        self.address = wait_for(self._address)
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    def _start(self, *words):
        return self._stack.enter_context(
            started("dask", *words, *LOOPBACK, cwd=self._folder, output=subprocess.DEVNULL)
        )

    def _address(self):
        assert self.scheduler.poll() is None
        with suppress(OSError, ValueError):
            return json.loads((self._folder / "where.json").read_text())["address"]

    def start_worker(self, *words):
        alone = ("--no-nanny", "--nthreads", 1, "--local-directory", self._folder)
        return self._start("worker", self.address, *alone, *words)

    @contextmanager
    def workers(self, count, *words):
        before = len(self.client.nthreads())
        workers = [self.start_worker(*words) for _ in range(count)]
        try:
            wait_for(lambda: len(self.client.nthreads()) == before + count)
            yield workers
        finally:
            for worker in workers:
                worker.kill()
            wait_for(lambda: len(self.client.nthreads()) <= before)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture(autouse=True)
def in_the_users_folder(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("ten.csv"), tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def closed_address():
    with socket.socket() as held:  # Bound, so nobody else's, but not listening.
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def tables(function=simulator.simulate, **options):
    result = function("triad", **{"cards": "ten.csv", "games": "20k", "seed": 3, **options})
    return {name: table.rows() for name, table in result.items()}


def after_the_first_shard(monkeypatch, action):
    add = Progress.add

    def acting(*arguments):
        monkeypatch.setattr(Progress, "add", add)
        action()
        add(*arguments)

    monkeypatch.setattr(Progress, "add", acting)


@pytest.mark.usefixtures("brief_climbs")
def test_a_cluster_gives_the_local_tables_even_if_a_worker_is_killed(dask, monkeypatch):
    study = {"function": simulator.compare, "vs_rules": "same", "games": "2k"}
    local, local_study = tables(workers=1), tables(**study, workers=1)
    with dask.workers(2) as workers:
        assert tables(scheduler=dask.address) == local
        assert tables(**study, scheduler=dask.address) == local_study
        search = {"function": simulator.meta, "effort": "quick", "games": 200}
        assert tables(**search, scheduler=dask.address) == tables(**search, workers=1)
        after_the_first_shard(monkeypatch, workers[0].kill)
        assert tables(scheduler=dask.address) == local
        assert workers[0].wait(10) < 0


@pytest.mark.usefixtures("no_plots")
def test_a_cluster_trains_the_local_network_and_plays_with_it(dask):
    training = {"function": simulator.train, "games": 400}
    local = tables(**training, out="here", workers=1)
    with dask.workers(2):
        assert tables(**training, out="there", scheduler=dask.address) == local
        playing = {"players": "learned:there", "games": 2000}
        assert tables(**playing, scheduler=dask.address) == tables(**playing, workers=1)
    assert Path("here/network.npz").read_bytes() == Path("there/network.npz").read_bytes()


def test_a_worker_that_joins_late_finishes_the_run(dask, monkeypatch):
    local = tables(workers=1)
    with dask.workers(1) as (first,), ExitStack() as later:

        def relieve():
            later.enter_context(dask.workers(1))
            first.kill()

        after_the_first_shard(monkeypatch, relieve)
        assert tables(scheduler=dask.address) == local
        assert first.wait(10) < 0


def test_a_worker_of_another_version_is_refused(dask, tmp_path):
    preload = tmp_path / "older.py"
    preload.write_text("import simulator.version\nsimulator.version.__version__ = '0.0.1'\n")
    with (
        dask.workers(1, "--preload", preload),
        pytest.raises(RunError, match=r"worker has Evenhand 0\.0\.1 .* must match"),
    ):
        tables(scheduler=dask.address)


def test_a_stopped_worker_is_passed_over(dask, monkeypatch, caplog):
    local = tables(workers=1)
    with dask.workers(2) as workers:
        assert tables(scheduler=dask.address) == local
        monkeypatch.setattr(sharing, "_PATIENCE_SECONDS", 0.5)
        monkeypatch.setattr(sharing, "_PATIENCE_FACTOR", 0)
        after_the_first_shard(monkeypatch, lambda: workers[0].send_signal(signal.SIGSTOP))
        assert tables(scheduler=dask.address) == local
        assert len(dask.client.nthreads()) == 2  # Dask itself had not yet given up on it.
    assert "Another plays them too" in caplog.text


@pytest.fixture
def doomed(tmp_path_factory):
    with ExitStack() as stack:
        dask = Dask(tmp_path_factory.mktemp("doomed"), stack)
        dask.start_worker()
        dask.client.close()
        yield dask


@pytest.mark.parametrize("ending", ["SIGKILL", "SIGSTOP"])
@pytest.mark.usefixtures("no_plots")
def test_a_run_that_loses_its_scheduler_can_be_finished_here(doomed, monkeypatch, ending):
    local = tables(workers=1)

    def strike():
        monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.5)
        monkeypatch.setattr(cluster, "_SILENT_SECONDS", 0.5)
        doomed.scheduler.send_signal(getattr(signal, ending))

    after_the_first_shard(monkeypatch, strike)
    told = f"{doomed.address} failed: its scheduler has stopped.* evenhand resume run"
    with pytest.raises(RunError, match=told):
        tables(scheduler=doomed.address, out="run")
    assert tables(lambda *_, **__: simulator.resume("run", workers=1)) == local


def test_a_scheduler_that_shuts_down_ends_the_command_with_code_3(doomed):
    words = ("simulate", "triad", "-n", "1e9", "--scheduler", doomed.address, "--out", "run")
    with started("simulator", *words) as process:
        wait_for(lambda: process.poll() is not None or list(Path("run").glob("unfinished/*.npz")))
        doomed.scheduler.terminate()
        run = ended(process)
    assert run.returncode == 3
    assert "its scheduler" in run.stderr
    assert "evenhand resume run" in run.stderr
    assert "Cancelled" not in run.stderr


def test_an_unreachable_scheduler_is_named_and_leaves_no_folder(closed_address, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(RunError, match=f"No Dask scheduler answers at {closed_address}"):
        tables(scheduler=closed_address, out="run")
    assert not Path("run").exists()


@pytest.mark.parametrize(
    ("function", "option"), [(simulator.simulate, "players"), (simulator.report, "skills")]
)
def test_a_python_player_is_refused_before_connecting(closed_address, function, option):
    Path("bot.py").write_text("def pick(view, moves):\n    return moves[0]\n")
    with pytest.raises(InputError, match="Drop --scheduler"):
        tables(function, scheduler=closed_address, **{option: "bot.py:pick"})


def test_a_study_file_cannot_choose_a_cluster(closed_address):
    Path("study.toml").write_text(f'game = "triad"\nscheduler = "{closed_address}"\n')
    with pytest.raises(InputError, match="on the command line with --scheduler"):
        simulator.report("study.toml")
