"""What only a real process shows: imports, pipes and encodings."""

import errno
import os
import subprocess
import sys
from contextlib import redirect_stdout

import click
import pytest

from simulator.cli.output import show
from simulator.result import Result
from simulator.version import __version__


def run(*words, python=(), stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, *python, "-m", "simulator", *words],
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", {"numpy", "polars", "numba", "matplotlib", "rich"}),
        ("simulate --help", {"numpy", "polars", "numba", "matplotlib", "rich"}),
        ("cards triad", {"numba", "matplotlib"}),
        ("simulate triad -n 20 -j 1", {"matplotlib"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(command, unwanted):
    done = run(*command.split(), python=("-X", "importtime"))
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & unwanted


def test_version():
    assert run("--version").stdout.decode().split() == ["evenhand", __version__]


@pytest.mark.parametrize("command", ["cards triad", "play triad --player human"])
def test_a_closed_pipe_is_quiet(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*command.split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_windows_error_for_a_closed_pipe_is_forgiven_only_in_a_pipe(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    def write_to(target):
        with open(target, "w") as stream, redirect_stdout(stream):  # noqa: PTH123
            show(Result({}, {}), "table", None, str)

    monkeypatch.setattr(click, "echo", refuse)
    reader, writer = os.pipe()
    os.close(reader)
    write_to(writer)
    with pytest.raises(OSError, match="Invalid argument"):
        write_to(tmp_path / "file")


@pytest.mark.parametrize(("form", "name"), [("table", rb"\u7adc"), ("csv", "竜".encode())])
def test_a_name_survives_a_console_that_cannot_show_it(tmp_path, form, name):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("name,north,east,south,west\n竜,1,2,3,4\n", encoding="utf-8")
    done = run("cards", "triad", "--cards", sheet, "--format", form, PYTHONIOENCODING="cp1252")
    assert done.returncode == 0
    assert name in done.stdout
