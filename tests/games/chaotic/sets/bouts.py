"""Short cuts for testing mugic, attacks and locations. Hero is the first player's, and attacks."""

from tests.games.chaotic.duel import Duel, attack, creature

ELEMENTS = ("fire", "air", "earth", "water")
SMASH = attack("Smash", base=30)
# Each deals 10 whoever plays it, and has the elemental type that it is named after.
TYPED = {element: attack(element.title(), base=10, **{element: 0}) for element in ELEMENTS}
HIVE_BONUS = "hive: self gets +5 energy"


def hero(**columns):
    return creature("Hero", **columns)


def rival(**columns):
    return creature("Rival", **columns)


def duel(first, second):
    """1v1. Both sides also hold a Feint, so that play stops at every strike."""
    return Duel([*first, "Feint"], [*second, "Feint"], rules="1v1")


def fight(first, second):
    """A `duel` at the start of its first combat."""
    return duel(first, second).play("move Hero to 1")


def battle(first, second, **reserves):
    """3v3. Each side's own creature is in front, on space 1 or 3, with two reserves after it."""
    ours = [creature("Ally", **reserves), creature("Page", **reserves)]
    theirs = [creature("Guard", **reserves), creature("Scout", **reserves)]
    return Duel([*first, *ours, "Feint"], [*second, *theirs, "Feint"], rules="3v3")


def strike(game, *attacks):
    """Play the attacks in turn, letting each resolve."""
    for name in attacks:
        game.play(f"strike {name}").resolve()
    return game


def cast(game, name, *targets, caster="Hero"):
    """Play a mugic, and let the burst resolve."""
    aims = (f"target {target}" for target in targets)
    return game.play(f"cast {name} with {caster}", *aims).resolve()


def offered(game):
    """Every move on offer to either player, while both pass up to the next other decision."""
    moves = set(game.moves)
    while "pass" in game.moves:
        moves.update(game.play("pass").moves)
    return moves


def numbered(make, word, count):
    """Plain cards called "Word 1", "Word 2" and so on."""
    return [make(f"{word} {number}") for number in range(1, count + 1)]
