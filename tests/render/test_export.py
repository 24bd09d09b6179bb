import csv
import io
import json

import polars as pl
import pytest

from simulator.inputs.cells import unguard
from simulator.render.export import to_csv, to_json, to_markdown, write_tables
from simulator.result import Result


def read_csv(frame):
    return list(csv.reader(io.StringIO(to_csv(frame), newline="")))


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r"])
def test_csv_text_cannot_become_a_formula(start):
    text = f"{start}SUM(A1)"
    frame = pl.DataFrame({text: [text], "list": [[text, "b"]], "inside": [f"a{text}"]})
    assert read_csv(frame) == [
        [f"'{text}", "list", "inside"],
        [f"'{text}", f"'{text}, b", f"a{text}"],
    ]


@pytest.mark.parametrize("text", ["-", "+", "-.", "-1+1", "-1\n", "'=A1", "''@a", "'-3", "'\tx"])
def test_csv_guards_what_is_no_plain_number_and_reading_undoes_it(text):
    assert read_csv(pl.DataFrame({"a": [text]}))[1] == [f"'{text}"]
    assert unguard(f"'{text}") == text


@pytest.mark.parametrize("text", ["-3", "+2", "-0.5", "-.5", "'Tis", "a=b"])
def test_csv_text_that_is_a_number_or_harmless_stays(text):
    assert read_csv(pl.DataFrame({"a": [text]}))[1] == [text]
    assert unguard(text) == text


def test_csv_leaves_numbers_alone():
    frame = pl.DataFrame({"n": [-3, None], "x": [-0.125, float("nan")], "b": [True, False]})
    assert read_csv(frame) == [["n", "x", "b"], ["-3", "-0.125", "true"], ["", "", "false"]]


def test_csv_keeps_list_items_apart():
    frame = pl.DataFrame({"cells": [[1, 5], []], "names": [["Kha'rall, the Elder", "Imp"], None]})
    assert read_csv(frame)[1:] == [["1, 5", "Kha'rall, the Elder; Imp"], ["", ""]]


def test_csv_of_no_rows_is_its_header():
    assert to_csv(pl.DataFrame(schema={"deck": pl.String, "code": pl.String})) == "deck,code\n"


def test_json_is_strict_and_keeps_names_exactly():
    frame = pl.DataFrame({"card": ["=竜\x1b", "b"], "x": [float("nan"), float("inf")]})
    text = to_json(Result({"inputs": {"tolerance": float("nan")}}, {"cards": frame}))
    assert json.loads(text, parse_constant=pytest.fail) == {
        "run": {"inputs": {"tolerance": None}},
        "cards": [{"card": "=竜\x1b", "x": None}, {"card": "b", "x": None}],
    }


def test_markdown_escapes_names_and_folds_intervals():
    frame = pl.DataFrame(
        {"card_name": ["a|b <i> *c* _d_ [e]\nf"], "x": [0.5], "x_low": [0.25], "x_high": [0.75]}
    )
    assert to_markdown(Result({}, {"cards": frame})).splitlines() == [
        "## cards",
        "",
        "| card_name | x |",
        "| --- | ---: |",
        r"| a\|b \<i\> \*c\* \_d\_ \[e\]\\nf | 0.5 (0.25 to 0.75) |",
    ]


def test_saved_parquet_is_exact_and_saved_csv_is_utf8(tmp_path):
    frame = pl.DataFrame({"card": ["=竜"], "captured": [[2, 4]]})
    write_tables(Result({}, {"moves": frame}), tmp_path)
    assert pl.read_parquet(tmp_path / "moves.parquet").equals(frame)
    assert (tmp_path / "moves.csv").read_bytes() == 'card,captured\n\'=竜,"2, 4"\n'.encode()
