"""The bundled set is large enough and playable."""

import pytest

import simulator
from simulator.api.sources.loading import Cards
from simulator.games.lanes import GAME


@pytest.fixture(scope="module")
def core():
    return Cards.load(GAME.name, {"cards": "core"})


def test_the_set_has_enough_of_every_type(core):
    types = [card["type"] for card in core.pool]
    assert set(types) == {"champion", "creature", "land", "item"}
    assert types.count("item") >= 12
    assert len(types) - types.count("item") >= 80


def test_each_of_four_factions_has_a_legal_deck(core):
    factions = {card["faction"] for card in core.pool} - {None}
    assert len(factions) == 4
    for faction in factions:
        (deck,) = core.decks(faction.lower())
        assert {core.pool[card]["faction"] for card in deck.cards} - {None} == {faction}
    decks = [faction.lower() for faction in factions]
    result = simulator.check("lanes", decks, rules=["blitz", "core", "arena"])
    assert result["decks"]["legal"].to_list() == [True] * 12
