"""The bundled set is large enough, playable, and shows the whole vocabulary."""

from dataclasses import fields, is_dataclass

import pytest

import simulator
from simulator.api.loading import Cards
from simulator.effects.syntax import Phrase
from simulator.games.lanes import GAME
from simulator.games.lanes.vocabulary import LANGUAGE


@pytest.fixture(scope="module")
def core():
    return Cards.load(GAME.name, {"cards": "core"})


def meanings(node):
    if isinstance(node, Phrase):
        yield node.meaning
    if is_dataclass(node):
        node = tuple(getattr(node, field.name) for field in fields(node))
    if type(node) is tuple:
        for part in node:
            yield from meanings(part)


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


def test_the_set_uses_every_phrase(core):
    used = [m for card in core.pool for m in meanings(LANGUAGE.parse(card["effect"] or ""))]
    unused = [
        template
        for phrases in LANGUAGE.vocabulary.values()
        for template, meaning in phrases.items()
        if not any(meaning is found for found in used)
    ]
    assert not unused
