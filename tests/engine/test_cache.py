import runpy
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from simulator.engine.compiler import cache
from simulator.engine.compiler.cache import cached_code, fingerprint

CODE = b"machine code"


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path / "cache"))
    for folder in ("game", "engine"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "callee.py").write_text("LIMIT = 1\n")
    monkeypatch.setattr(cache, "_SHARED_KERNELS", (tmp_path / "engine",))
    source = tmp_path / "game" / "play.py"
    source.write_text("def play(): ...\n")
    return SimpleNamespace(name="made-up", play=runpy.run_path(str(source))["play"])


@pytest.fixture
def build():
    return Mock(return_value=CODE)


def test_it_builds_once_for_callers_at_the_same_time_and_later(game, build):
    with ThreadPoolExecutor(3) as threads:
        assert set(threads.map(lambda _: cached_code(game, False, build), range(3))) == {CODE}
    assert cached_code(game, False, build) == CODE
    assert build.call_count == 1


def test_checked_code_is_kept_apart(game, build):
    cached_code(game, False, build)
    assert cached_code(game, True, lambda: b"checked") == b"checked"
    assert cached_code(game, False, build) == CODE


@pytest.mark.parametrize("kept", [0, 10, -1])
def test_a_damaged_file_costs_one_build(game, build, tmp_path, kept):
    cached_code(game, False, build)
    (stored,) = tmp_path.glob("cache/made-up/*.bin")
    stored.write_bytes(stored.read_bytes()[:kept])
    assert [cached_code(game, False, build) for _ in range(2)] == [CODE, CODE]
    assert build.call_count == 2


def test_an_unwritable_folder_costs_a_warning(game, build, tmp_path, caplog):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert cached_code(game, False, build) == CODE
    assert "Set EVENHAND_CACHE" in caplog.text


@pytest.mark.parametrize("folder", ["game", "engine"])
def test_editing_any_source_builds_again(game, build, tmp_path, folder):
    cached_code(game, False, build)
    (tmp_path / folder / "callee.py").write_text("LIMIT = 2\n")
    assert cached_code(game, False, lambda: b"newer") == b"newer"


@pytest.mark.parametrize("changed", ["version", "describe_processor"])
def test_another_compiler_or_processor_changes_the_key(game, monkeypatch, changed):
    before = fingerprint(game, False)
    monkeypatch.setattr(cache, changed, lambda *_: "another")
    assert fingerprint(game, False) != before
