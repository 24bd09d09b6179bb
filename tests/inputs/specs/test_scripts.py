import pytest

from simulator.inputs.specs.scripts import read_scripts
from tests.inputs.samples import refusal, write


@pytest.mark.parametrize(
    ("name", "content", "places"),
    [
        ("a.toml", 'moves = ["Imp 1"]'.encode("utf-16"), [""]),
        ("a.json", '{\n"moves": ["Imp 1"]\n}', [""]),
        ("a.json", '[{"moves": ["Imp 1"]}, {"moves": ["Imp 1"]}]', [", item 1", ", item 2"]),
        ("a.jsonl", '{"moves": ["Imp 1"]}\r\n\r\n{"moves": ["Imp 1"]}', [", line 1", ", line 3"]),
    ],
)
def test_each_form(tmp_path, name, content, places):
    path = write(tmp_path, content, name)
    assert read_scripts(path) == [(f"{path}{place}", {"moves": ["Imp 1"]}) for place in places]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "no script"), ("[]", "no script"), ("[3]", "not a script"), ("{}\n{oops}", "line 2")],
)
def test_a_bad_file_is_refused(tmp_path, content, cause):
    assert cause in refusal(read_scripts, write(tmp_path, content, "a.jsonl"))
