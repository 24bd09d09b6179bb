"""The manual names all that the code offers, and its links lead somewhere."""

import re

import click
import pytest

import simulator
from simulator.cli import main
from simulator.games import game_names
from tests.docs.pages import FENCE, ROOT, read

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def missing(names, text):
    return sorted(n for n in names if not re.search(rf"(?<![\w]){re.escape(n)}(?![\w-])", text))


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_flag_is_described(name):
    options = (each for each in main.commands[name].params if isinstance(each, click.Option))
    assert f"[`{name} " in read("docs/commands.md")
    assert [each.opts for each in options if missing(each.opts, MANUAL) == sorted(each.opts)] == []


@pytest.mark.parametrize("game", game_names())
def test_every_option_and_rule_set_is_on_its_games_pages(game):
    text = "\n".join(page.read_text("utf-8") for page in ROOT.glob(f"docs/{game}*.md"))
    tables = simulator.list_games(game)
    assert missing([*tables["options"]["name"], *tables["rule_sets"]["name"]], text) == []


def anchors(page):
    titles = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCE.sub("", page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
