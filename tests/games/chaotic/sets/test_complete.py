import ast
from pathlib import Path

import pytest

import simulator
from simulator.api.sources.loading import Cards
from simulator.effects.language import is_blank
from simulator.inputs.specs.rules import read_rules
from tests.games.chaotic.duel import GAME

UNPLAYABLE = {
    "Aa'une the Oligarch, Avatar",
    "Calling of Aa'une",
    "Glacier Plains, M'arrillian Heat Cannon",
    "Iparu, Metallic Ally",
}


@pytest.fixture(scope="module")
def pool():
    return Cards.load(GAME.name, {"cards": "all"}).pool


def test_all_but_four_cards_can_be_simulated(pool):
    unsupported = GAME.unsupported(pool, read_rules(None, GAME.rule_book))
    assert {pool[card].name for card in unsupported} == UNPLAYABLE


def test_the_first_set_and_the_sampler_can_be_simulated_whole():
    result = simulator.cards("chaotic", cards=["dop", "sampler"])
    assert result["pool"].filter(set="DOP").height == 232
    assert result.run["playable"] == result["pool"].height


def test_every_card_with_an_ability_is_named_in_a_card_test(pool):
    sources = (path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    assert {card.name for card in pool if not is_blank(card["effect"])} - named == set()
