import html
import re

import pytest

from simulator.render.report import write_report
from simulator.render.report.command import command_line
from tests.render import studied
from tests.render.made_up import simulation
from tests.render.studied import RUN, TYPED
from tests.shell import words_of

RESULTS = {
    "report": (studied.report(), {"first_player", "rules", "cards", "power"}),
    "simulate": (simulation(cards=20, names=[TYPED], **RUN), {"first_player", "rules", "cards"}),
    "compare": (studied.comparison(), {"variants", "card_shifts"}),
    "matchups": (studied.tournament(), {"matchups", "ratings"}),
}


@pytest.mark.parametrize("command", RESULTS)
def test_any_result_is_drawn_whole_with_names_as_typed(command, tmp_path):
    result, pictures = RESULTS[command]
    write_report(result, tmp_path)
    page, text = ((tmp_path / f"report.{end}").read_text("utf-8") for end in ("html", "md"))
    assert {path.stem for path in tmp_path.glob("*.png")} == pictures
    assert set(re.findall(r"\]\((\w+)\.png\)", text)) == pictures
    assert page.count("data:image/png") == len(pictures)
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert f"<td>{html.escape(TYPED)}</td>" in page
    assert r"\<script\>alert(1)\</script\> \$x\$ =1+1" in text
    assert TYPED not in page + text
    assert f"evenhand {command} some --player scripted --seed 7" in text


def test_markdown_cuts_a_long_table_and_keeps_its_outliers(tmp_path):
    write_report(studied.report(), tmp_path)
    text = (tmp_path / "report.md").read_text("utf-8")
    assert re.findall("^## (.*)", text, re.MULTILINE) == [
        "Cards by tier",
        "First-player advantage",
        "Power against cost",
        "Method",
    ]
    assert "The first 20 of 52 rows" in text
    assert text.count("| strong |") == 2


def test_the_command_repeats_every_input_quoted():
    inputs = {
        "decks": ["my deck.txt", "b"],
        "skills": "random",
        "vs_patch": [f"{TYPED}:top=1"],
        "tolerance": 0,
        "known_decks": True,
        "allow_illegal": False,
        "where": None,
    }
    line = command_line(RUN | {"command": "report", "inputs": inputs, "players": ["a", "b"]})
    assert words_of(line) == [
        *("evenhand", "report", "some", "--deck", "my deck.txt", "--deck", "b"),
        *("--skill", "random", "--vs-patch", f"{TYPED}:top=1", "--tolerance", "0"),
        *("--known-decks", "--player", "a", "--player", "b", "--seed", "7"),
    ]


def test_a_tournaments_decks_are_arguments():
    line = command_line(RUN | {"command": "matchups", "inputs": {"decks": ["a", "b"]}})
    assert line == "evenhand matchups some a b --player scripted --seed 7"
