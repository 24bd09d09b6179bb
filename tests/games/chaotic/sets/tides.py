"""Short cuts for testing Rise of the Oligarch and Turn of the Tide.

In 3v3 the first player's creatures stand on 1, 2 and 0, and the second's on 3, 4 and 5.
"""

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import strike
from tests.games.chaotic.skirmish import fight, name_of

HERO, ALLY, PAGE, FOE, GUARD = map(creature, ("Hero", "Ally", "Page", "Foe", "Guard"))
ZAP = mugic("Zap", "deal 20 to target creature", cost=0)
NOTE = mugic("Note", "heal 5", cost=40)
TUNE = mugic("Tune", "heal 5", cost=40)
SPLASH = attack("Splash", water=5)
STING = "once a turn: deal 20 to target creature"


def foe(**columns):
    return creature("Foe", **columns)


def ally(**columns):
    return creature("Ally", **columns)


def hit(damage):
    return attack("Hit", base=damage)


def gamble(stat):
    """Deals 5, by a Stat Check that anyone wins."""
    return attack("Gamble", effect=f"check {stat} 5: deal 5")


def stage(*steps):
    """A location that sets the scene for the first player."""
    return location("Stage", f"on reveal: {', '.join(steps)}")


def charge(count):
    return stage(f"put {count} counters on allied creatures")


HIVE = stage("activate hive")
UNVEIL = stage("reveal gear")


def start(first, second=(FOE,), rules="3v3"):
    return Duel(first, second, rules).resolve()


def use(game, name, *targets):
    return game.play(f"use {name}", *(f"target {each}" for each in targets)).resolve()


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def after(first, second, *attacks):
    """A fight between the first of each list, after these attacks."""
    return strike(fight(first, second), *attacks).settle()


def engaged(first, second):
    """A fight at its first strike."""
    return after([*first, "Feint"], [*second, "Feint"])


def suffered(first, card, striker=FOE):
    """A fight in which the first player has feinted, and the second has played the card."""
    return after([*first, "Feint"], [striker, card], "Feint", name_of(card))


def next_turn(game, name="Hero", space=0):
    """End the first player's turn with a move that starts no combat."""
    game.play(f"move {name} to {space}").settle()
    return game.play("end") if game.seat == "first" and "end" in game.moves else game
