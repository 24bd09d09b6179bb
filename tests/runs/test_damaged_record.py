"""Each key of an unfinished run's record, removed or given a value of another type."""

import json
import shutil
from pathlib import Path
from random import Random

import polars as pl
import pytest
from click.testing import CliRunner

import simulator
from simulator import InputError
from simulator.cli import main
from simulator.runs.runner import Runner

RECORD = Path("run/unfinished/run.json")
COMMANDS = [
    "simulate triad --fail-on strong",
    "report triad --skill random",
    "compare triad --vs-rules same",
    "matchups triad mine.txt yours.txt --focus mine",
    "tune triad --max-edits 1",
    "build triad --collection mine.txt --against yours.txt",
]
VALUES = [None, True, 7, 0.5, "text", [[]], {"key": {}}]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, no_plots):
    shutil.copy(Path(__file__).with_name("ten.csv"), tmp_path)
    monkeypatch.chdir(tmp_path)
    names = pl.read_csv("ten.csv")["name"].to_list()
    Path("mine.txt").write_text("\n".join(names[:5]))
    Path("yours.txt").write_text("\n".join(names[5:]))


def evenhand(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def stop_at_the_first_batch(monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Runner, "play", stop)


def begin(command):
    outcome = evenhand(f"{command} --cards ten.csv -n 40 --seed 3 -j 1 --out run")
    assert outcome.exit_code == 130, outcome.stderr
    return json.loads(RECORD.read_text("utf-8"))


def damaged(value, random, path=()):
    """Copies with one fault each, and its place. Of a list's items, one is chosen."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield (*path, key), {other: value[other] for other in value if other != key}
            for place, changed in damaged(inner, random, (*path, key)):
                yield place, value | {key: changed}
    elif isinstance(value, list) and value:
        at = random.randrange(len(value))
        for place, changed in damaged(value[at], random, (*path, at)):
            yield place, [*value[:at], changed, *value[at + 1 :]]
    yield path, random.choice([each for each in VALUES if type(each) is not type(value)])


def refusal_of(record):
    """None if the run goes on as far as its first batch."""
    RECORD.unlink()  # Some file systems wait for the disk when a file is written over.
    RECORD.write_text(json.dumps(record))
    try:
        simulator.resume("run", workers=1)
    except InputError as error:
        return str(error)
    except simulator.Interrupted:
        return None
    raise AssertionError("The run was finished.")


@pytest.mark.parametrize("command", COMMANDS)
def test_any_damage_is_refused_with_the_way_to_go_on(command, monkeypatch):
    stop_at_the_first_batch(monkeypatch)
    record = begin(command)
    assert refusal_of(record) is None
    for place, copy in damaged(record, Random(command)):
        if place != ("checksum",) or "checksum" in copy:
            assert "again with --force" in (refusal_of(copy) or ""), place


@pytest.mark.parametrize("command", COMMANDS)
def test_without_a_checksum_damage_is_refused_or_leaves_a_run_that_goes_on(command, monkeypatch):
    stop_at_the_first_batch(monkeypatch)
    record = begin(command)
    del record["checksum"]
    assert refusal_of(record) is None
    for place, copy in damaged(record, Random(command)):
        refusal = refusal_of(copy)
        assert refusal is None or "again with --force" in refusal, place
    for key in record["plan"]["settings"]:
        settings = record["plan"]["settings"] | {key: 0.5}
        copy = record | {"plan": record["plan"] | {"settings": settings}}
        assert f'"plan.settings.{key}" is of the wrong type' in refusal_of(copy)


@pytest.mark.parametrize("text", ["", "{", "[]", '{"format_version": 1}'])
def test_force_starts_a_damaged_run_again(text):
    with pytest.MonkeyPatch.context() as patch:
        stop_at_the_first_batch(patch)
        begin("simulate triad")
    RECORD.write_text(text)
    outcome = evenhand("resume run")
    assert outcome.exit_code == 2
    assert "again with --force" in outcome.stderr
    assert evenhand("simulate triad --cards ten.csv -n 40 --out run --force").exit_code == 0
