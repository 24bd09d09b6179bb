"""Fixtures that put small boards and decks through the public commands."""

import json

import pytest

import simulator

_TRAITS = {
    "fire": ("element", "fire"),
    "ice": ("element", "ice"),
    "beast": ("type", "beast"),
    "scion": ("type", "scion"),
}


def _card(name):
    """A card from its name: sides clockwise from north, then traits, as in "5A11 fire level=3"."""
    sides, *traits = name.split()
    card = {"name": name, **dict(zip(("north", "east", "south", "west"), sides, strict=True))}
    return card | dict(_TRAITS.get(trait) or trait.split("=") for trait in traits)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(json.dumps(content), encoding="utf-8")
        return path

    return write


@pytest.fixture
def pool_of(write):
    """A card file of self-describing names. It always has both elements."""

    def pool_of(names):
        names = dict.fromkeys([*names, "1111 fire", "1111 ice"])
        return write("cards.json", [_card(name) for name in names])

    return pool_of


@pytest.fixture
def play(write, pool_of):
    """Play a script whose cards have self-describing names."""

    def play(**script):
        placed = [name for name, _ in script.get("board", {}).values()]
        cards = pool_of([*script["first"], *script["second"], *placed])
        return simulator.play("triad", write("script.json", script), cards=cards)

    return play


@pytest.fixture
def captured(play):
    """The cells that one move captures. Cells count 1 to 9."""

    def captured(rules, move, enemies, friends=None, elements=None):
        board = {cell: [name, "second"] for cell, name in enemies.items()}
        board |= {cell: [name, "first"] for cell, name in (friends or {}).items()}
        result = play(
            rules=rules,
            first=[move.rsplit(maxsplit=1)[0]],
            second=["1111"],
            board=board,
            elements=elements or {},
            turn="first",
            moves=[move],
        )
        return result["moves"]["captured"].to_list()[0]

    return captured
