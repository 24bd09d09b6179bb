"""A plain model of Triple Triad, written from the rules alone, to hold the kernels against.

Cells count 0 to 8 in reading order and players are 0 and 1. The caller supplies all chance.
"""

from collections import Counter
from dataclasses import dataclass, field

NORTH, EAST, SOUTH, WEST = range(4)
STEPS = {NORTH: (-1, 0), SOUTH: (1, 0), WEST: (0, -1), EAST: (0, 1)}  # The console's order.
OPPOSITE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST}
EDITIONS = ("tabletop", "ff8", "ff8-console", "ffxiv")


@dataclass(frozen=True)
class Card:
    name: str
    sides: tuple
    element: str | None = None
    type: str | None = None
    level: int = 0
    stars: int = 0
    set: str | None = None


class Rules:
    """An edition and switches, written as `--rules` takes them: `ff8,same,no-combo`."""

    def __init__(self, spec):
        self.edition, *switches = spec.split(",")
        assert self.edition in EDITIONS
        self.console = self.edition == "ff8-console"
        self.on = set() if self.edition == "tabletop" else {"combo"}
        self.values = {}
        for switch in switches:
            if "=" in switch:
                key, value = switch.split("=")
                self.values[key] = value
            elif switch.startswith("no-"):
                self.on.discard(switch.removeprefix("no-"))
            else:
                self.on.add(switch)
        if "same-wall" in self.on and not self.console:
            self.on.add("same")

    def __contains__(self, switch):
        return switch in self.on


def neighbour(cell, side):
    """The cell beyond `side`, or None at a wall."""
    row, column = cell // 3 + STEPS[side][0], cell % 3 + STEPS[side][1]
    return row * 3 + column if 0 <= row < 3 and 0 <= column < 3 else None


@dataclass
class Round:
    """One board. `fired` counts the mechanisms that captured, for tests of coverage."""

    rules: Rules
    hands: list
    turn: int = 0
    elements: dict = field(default_factory=dict)
    cards: dict = field(default_factory=dict)
    owners: dict = field(default_factory=dict)
    fired: Counter = field(default_factory=Counter)

    def legal(self):
        """Every (card, cell). Under `chaos` the caller gives the hands already shuffled."""
        hand = self.hands[self.turn]
        playable = hand[:1] if "order" in self.rules or "chaos" in self.rules else hand
        return {(card, cell) for card in playable for cell in range(9) if cell not in self.cards}

    def place(self, card, cell):
        """Play a card for the player to move and return the sorted cells it captured."""
        self.types = Counter(placed.type for placed in self.cards.values())
        self.hands[self.turn].remove(card)
        self.cards[cell], self.owners[cell] = card, self.turn
        same, plus, basic = self.same(cell), self.plus(cell), self.basic(cell)
        self.fired.update(same=len(same), plus=len(plus), basic=len(basic))
        captured = same | plus | basic
        chain = captured if self.rules.console and (same or plus) else same | plus
        self.take(captured)
        while chain and "combo" in self.rules:
            chain = {cell for source in chain for cell in self.basic(source)}
            self.take(chain)
            self.fired["combo"] += len(chain)
            captured = captured | chain
        self.turn = 1 - self.turn
        return sorted(captured)

    def take(self, cells):
        for cell in cells:
            self.owners[cell] = self.turn

    def enemies(self, cells):
        return {cell for cell in cells if self.owners[cell] != self.turn}

    def touching(self, cell):
        """(side, other cell) for each occupied neighbour."""
        beyond = [(side, neighbour(cell, side)) for side in STEPS]
        return [(side, other) for side, other in beyond if other in self.cards]

    def value(self, cell, side):
        """A side as Same and Plus see it: with the type bonus, without the element."""
        card = self.cards[cell]
        step = ("ascension" in self.rules) - ("descension" in self.rules)
        bonus = step * self.types[card.type] if card.type else 0
        return max(1, min(10, card.sides[side] + bonus))

    def strength(self, cell, side):
        """A side as basic captures see it."""
        element = self.elements.get(cell) if "elemental" in self.rules else None
        bonus = 0 if element is None else 1 if element == self.cards[cell].element else -1
        return self.value(cell, side) + bonus

    def basic(self, cell):
        taken = set()
        for side, other in self.touching(cell):
            if self.owners[other] == self.turn:
                continue
            attack, defence = self.strength(cell, side), self.strength(other, OPPOSITE[side])
            if "reverse" in self.rules:
                attack, defence = defence, attack
            ace = "fallen-ace" in self.rules and (attack, defence) == (1, 10)
            if attack > defence or ace:
                taken.add(other)
                self.fired["ace"] += ace
                self.fired["element"] += self.strength(cell, side) != self.value(cell, side)
                self.fired["type"] += self.value(cell, side) != self.cards[cell].sides[side]
        return taken

    def facing(self, cell):
        """(other cell, own value, its value) for the neighbours that count toward Same and Plus."""
        return [
            (other, self.value(cell, side), self.value(other, OPPOSITE[side]))
            for side, other in self.touching(cell)
            if self.rules.edition != "tabletop" or self.owners[other] != self.turn
        ]

    def same(self, cell):
        if "same" not in self.rules:
            return set()
        facing = self.facing(cell)
        matches = [other for other, mine, theirs in facing if mine == theirs]
        walls = 0
        if "same-wall" in self.rules:
            sides = self.cards[cell].sides
            walls = sum(neighbour(cell, side) is None and sides[side] == 10 for side in STEPS)
        if len(matches) + walls < 2:
            return set()
        self.fired["wall"] += len(matches) < 2 and bool(self.enemies(matches))
        if self.rules.console and "reverse" not in self.rules:
            matches = [other for other, mine, theirs in facing if mine >= theirs]
        return self.enemies(matches)

    def plus(self, cell):
        if "plus" not in self.rules:
            return set()
        by_sum, completed = {}, []
        for other, mine, theirs in self.facing(cell):
            group = by_sum.setdefault(mine + theirs, [])
            group.append(other)
            if len(group) == 2:
                completed.append(group)
        fired = completed[:1] if self.rules.console else completed
        return self.enemies(other for group in fired for other in group)

    def full(self):
        return len(self.cards) == 9

    def colour(self, player):
        """The cards that score for a player: theirs on the board and any left in hand."""
        held = [card for cell, card in self.cards.items() if self.owners[cell] == player]
        return held + self.hands[player]

    def points(self):
        return [len(self.colour(player)) for player in (0, 1)]

    def winner(self):
        """0 or 1 on a full board, or None for a draw."""
        first, second = self.points()
        return None if first == second else int(second > first)


def replay_hands(drawn, original):
    """The hands that follow a drawn round, or None where the draw stands."""
    if "sudden-death" in drawn.rules:
        return [drawn.colour(0), drawn.colour(1)]
    if "deathmatch" in drawn.rules or "first-capture" in drawn.rules:
        return [list(hand) for hand in original]
    return None


def prizes(rule, original, colours, winner):
    """The cards each player takes from the other."""
    if rule == "direct":
        return [list((Counter(colours[p]) - Counter(original[p])).elements()) for p in (0, 1)]
    won = [[], []]
    if winner is not None:
        margin = abs(len(colours[0]) - len(colours[1]))
        count = {"one": 1, "diff": min(margin, 5), "all": 5}[rule]
        ranked = sorted(original[1 - winner], key=lambda c: (c.level or c.stars, sum(c.sides)))
        won[winner] = ranked[::-1][:count]
    return won


def violations(rules, hand):
    """The codes a hand of known cards breaks."""
    codes = set()
    if len(hand) != 5:
        codes.add("size")
    if rules.edition == "tabletop" and len({(c.name, c.set) for c in hand}) < len(hand):
        codes.add("copies")
    if rules.edition == "ffxiv":
        if len({c.name for c in hand}) < len(hand):
            codes.add("copies")
        if sum(c.stars >= 4 for c in hand) > 2 or sum(c.stars >= 5 for c in hand) > 1:
            codes.add("stars")
    if any(c.level > int(rules.values.get("max-level", 999)) for c in hand):
        codes.add("level")
    if sum(c.level for c in hand) > int(rules.values.get("max-total-level", 999)):
        codes.add("level")
    return codes
