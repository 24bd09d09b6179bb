"""Duels that begin with a fight."""

from tests.games.chaotic.duel import Duel, attack, creature

CHIEF = creature("Chief", subtypes="Chieftain")
FRONT = {"1v1": 1, "3v3": 3, "6v6": 6}  # Where the second player's first creature stands.


def name_of(card):
    return card if isinstance(card, str) else card["name"]


def fight(first, second, rules="3v3"):
    """Each list starts with its fighter. The first player's has just moved onto the second's."""
    space = FRONT[rules.split(",")[0]]
    return Duel(first, second, rules).play(f"move {name_of(first[0])} to {space}")


def blow(striker, card, *allies, foe=None, rules="3v3"):
    """The damage of one attack."""
    foe = foe or creature("Foe")
    game = fight([striker, card, *allies], [foe, "Feint"], rules)
    return game.play(f"strike {name_of(card)}").settle().second(foe["name"]).damage


def elemental(element):
    """An attack that deals 5, and 5 more with the element."""
    return attack("Surge", base=5, **{element: 5})


def spaces(game, name):
    """Where a creature can move."""
    moves = game.settle().moves
    return {int(move.split()[-1]) for move in moves if move.startswith(f"move {name} to ")}


def casters(game, name):
    return {move.split(" with ")[1] for move in game.moves if move.startswith(f"cast {name} ")}
