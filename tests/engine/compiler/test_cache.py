import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import Mock

import pytest

from simulator.engine.compiler import cache
from simulator.engine.compiler.cache import fingerprint

CODE = b"machine code"
FILES = {
    "rules/turns.py": """
from dataclasses import replace
from players import limits
from players.helper import helper
from simulator.engine.language.kernels import kernel
from simulator.engine.program import source_digest
from simulator.games import find_game
from state.game import TABLE, Hand, Phase

@kernel
def play(state, setup, move):
    return helper(Hand().size) + Phase.LATE + TABLE[move] + limits.MOST

print(source_digest(replace(find_game("rugby").kernels, play=play)))
""",
    "players/helper.py": """
from simulator.engine.language.kernels import kernel
from state.game import LIMIT

@kernel
def helper(size):
    return size + LIMIT
""",
    "players/limits.py": "MOST = 7",
    "state/game.py": """
from enum import IntEnum
from simulator.engine.language.records import I8, I16, lookup, record

LIMIT, TABLE, UNUSED = 1, lookup([3, 4]), 5
Phase = IntEnum("Phase", "EARLY LATE")

@record
class Hand:
    size: I8
""",
}


@pytest.fixture
def cached_code(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    return partial(cache.cached_code, "made-up", "sources")


@pytest.fixture
def build():
    return Mock(return_value=CODE)


def test_it_builds_once_for_callers_at_the_same_time_and_later(cached_code, build):
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(lambda _: cached_code(False, build), range(3))) == {CODE}
    assert cached_code(False, build) == CODE
    assert build.call_count == 1


def test_checked_code_is_kept_apart(cached_code, build):
    cached_code(False, build)
    assert cached_code(True, lambda: b"checked") == b"checked"
    assert cached_code(False, build) == CODE


@pytest.mark.parametrize("kept", [0, 10, -1])
def test_a_damaged_file_costs_one_build(cached_code, build, tmp_path, kept):
    cached_code(False, build)
    (stored,) = tmp_path.glob("cache/made-up/*.bin")
    stored.write_bytes(stored.read_bytes()[:kept])
    assert [cached_code(False, build) for _ in range(2)] == [CODE, CODE]
    assert build.call_count == 2


def test_an_unwritable_folder_costs_a_warning(cached_code, build, tmp_path, caplog):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert cached_code(False, build) == CODE
    assert "Set EVENHAND_CACHE" in caplog.text


def digest_in(folder, old="", new=""):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.replace(old, new))
    command = [sys.executable, "-B", "-m", "rules.turns"]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("size + LIMIT", "size - LIMIT", True),
        ("UNUSED = 1", "UNUSED = 2", True),
        ("[3, 4]", "[3, 5]", True),
        ("EARLY LATE", "LATE EARLY", True),
        ("size: I8", "size: I16", True),
        ("MOST = 7", "MOST = 8", True),
        ("]), 5", "]), 6", False),
    ],
)
def test_an_edit_in_a_sibling_folder_changes_the_key(tmp_path, old, new, matters):
    assert old in "".join(FILES.values())
    assert (digest_in(tmp_path) != digest_in(tmp_path, old, new)) == matters


def test_other_sources_build_again(cached_code, build):
    cached_code(False, build)
    assert cache.cached_code("made-up", "edited", False, lambda: b"newer") == b"newer"


@pytest.mark.parametrize("changed", ["version", "describe_processor"])
def test_another_compiler_or_processor_changes_the_key(monkeypatch, changed):
    before = fingerprint("sources", False)
    monkeypatch.setattr(cache, changed, lambda *_: "another")
    assert fingerprint("sources", False) != before
