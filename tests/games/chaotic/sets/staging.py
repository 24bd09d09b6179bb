"""Short cuts for the tests of Silent Sands and Forged Unity. Games are 3v3 unless changed."""

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.skirmish import fight

HERO, RIVAL, ALLY, GUARD = map(creature, ("Hero", "Rival", "Ally", "Guard"))
TRIBES = ("OverWorld", "UnderWorld", "Danian", "Mipedian", "M'arrillian")
CLUB = gear("Club", "bearer gets +10 power")
BANNER = gear("Banner", "bearer gets +10 power; starts face-up")
BOLT = mugic("Bolt", "deal 10 to target creature", cost=0)
DOOM = mugic("Doom", "destroy target creature", cost=0)
SALVE = mugic("Salve", "heal 10 to target creature", cost=0)
GIFT = mugic("Gift", "put 1 counter on target creature", cost=0)
SHIFT = mugic("Shift", "change location", cost=0)
ZAPPER = creature("Zapper", effect="once a turn: deal 10 to target creature")
UNSEEN = creature("Rival", effect="invisibility strike 5")
OASIS = location("Oasis", "on the board: creatures in mirage get +5 power", subtypes="Mirage")


def kin(*tribes):
    """Plain creatures, each named after its tribe."""
    return [creature(tribe, tribe=tribe) for tribe in tribes]


def stage(effect):
    return location("Stage", f"on reveal: {effect}")


def hum(tribe):
    return mugic("Hum", "caster gets +5 energy", tribe=tribe, cost=0)


def gamble(stat, needed=0):
    return attack("Gamble", effect=f"check {stat} {needed}: deal 5")


def board(first, second=(RIVAL,), rules="3v3"):
    """The first turn, once the location's ability has resolved."""
    return Duel([*first, "Feint"], [*second, "Feint"], rules).resolve()


def clash(first, second=(RIVAL,), rules="3v3"):
    """Each list starts with its fighter. Play stops at every strike."""
    return fight([*first, "Feint"], [*second, "Feint"], rules)


def mirage(place, space, first=(HERO,), second=(RIVAL,)):
    """The first player's Mirage has just been placed, and Field revealed."""
    game = board([*first, place, "Field", SHIFT], second)
    return game.play("cast Shift with Hero", f"space {space}").resolve()


def use(game, name, *aims):
    return game.play(f"use {name}", *(f"target {aim}" for aim in aims)).resolve()


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def reach(game, name):
    """How many rows ahead a creature on space 6 of a 10v10 board can move, up to four."""
    rows = {10: 1, 14: 2, 17: 3, 19: 4}
    moves = game.settle().moves
    return max(far for space, far in rows.items() if f"move {name} to {space}" in moves)
