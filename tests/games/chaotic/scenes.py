"""Ready-made positions for trying out one creature or one piece of battlegear.

The card under test is the first player's, and the first enemy is called Foe.
"""

import csv
from functools import cache

from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from tests.games.chaotic.duel import GAME, Duel, attack, creature, location, mugic

STATS = (*DISCIPLINES, "energy")
ALLY = creature("Ally")
ALL_ELEMENTS = "; ".join(ELEMENTS)


def foe(**columns):
    return creature("Foe", **columns)


def bolt(element):
    """An attack that deals 5, and 5 more for a creature with the element."""
    return attack("Bolt", base=5, **{element: 5})


def extras(count, **columns):
    return [creature(f"Extra {number}", **columns) for number in range(count)]


def name_of(card):
    return card if isinstance(card, str) else card["name"]


def skirmish(army, cards=(), enemies=(), enemy_cards=()):
    """3v3, filled up with plain creatures. The army stands on 1, 2 and 0, and Foe on 3."""
    enemies = enemies or [foe()]
    return Duel(
        [*army, *extras(3 - len(army)), *cards],
        [*enemies, *extras(3 - len(enemies)), *enemy_cards],
    )


def fight(fighter, cards=("Jab",), enemy=None, enemy_cards=("Feint",), allies=()):
    """The fighter has just attacked Foe."""
    game = skirmish([fighter, *allies], cards, [enemy or foe()], enemy_cards)
    return game.play(f"move {name_of(fighter)} to 3")


def defence(fighter, cards=("Jab",), enemy=None):
    """Foe has just attacked the fighter, which is here the second player's."""
    return skirmish([enemy or foe()], ["Feint"], [fighter], cards).play("move Foe to 3")


def wounded(army, damage=20):
    """Every creature has taken the damage, and the first turn's moves are still to come."""
    quake = mugic("Quake", f"deal {damage} to creatures")
    game = skirmish(army, enemies=[foe(counters=1)], enemy_cards=[quake])
    return game.play("cast Quake with Foe").resolve()


def two_blows(game, name="Jab"):
    """The damage that Foe takes from each of the first player's next two attacks."""
    first = game.play(f"strike {name}").settle().second("Foe").damage
    return first, game.play("strike Feint", f"strike {name}").settle().second("Foe").damage - first


def open_board(mover, gear="Stick"):
    """6v6, with only the mover on 0 and Foe on 11."""
    straw = extras(5, subtypes="Straw")
    fire = location("Bonfire", "on reveal: destroy Straw creatures")
    return Duel([*straw, mover, *["Stick"] * 5, gear, fire], [*straw, foe()], "6v6").resolve()


def full_board(mover, gear="Stick"):
    """6v6, with every space taken and the mover on 3."""
    return Duel([mover, *extras(5), gear], extras(6), "6v6")


def reach(game, name):
    """The spaces that a creature can move to, once both players have passed."""
    start = f"move {name} to "
    return {int(move.removeprefix(start)) for move in game.settle().moves if move.startswith(start)}


def offered(game, move):
    """Whether a move comes on offer before the next decision that is not about priority."""
    while move not in game.moves and "pass" in game.moves:
        game.play("pass")
    return move in game.moves


@cache
def _rows():
    with (GAME.folder / "sets" / "dop.csv").open(encoding="utf-8") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def printed(name, column):
    return int(_rows()[name][column])


def changes(now, name=None):
    """How a creature's stats differ from the named card's, or from a plain creature's."""
    before = _rows()[name] if name else ALLY
    gains = {stat: getattr(now, stat) - int(before[stat]) for stat in STATS}
    return {stat: gain for stat, gain in gains.items() if gain}
