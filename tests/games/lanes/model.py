"""A plain model of Lanes, written from its manual. It imports nothing from the product.

`Game.play` is a generator: it yields (side, legal moves) and is sent the move made. As in a script,
nothing is shuffled. A spot is (side, row, lane), each counted from 0.
"""

from tests.games.lanes.model_board import Placed, Player
from tests.games.lanes.model_steps import Effects

DEFAULTS = {
    "hand-size": "4",
    "mulligan": "once",
    "refill": "up-to-four",
    "tiebreak": "total",
    "max-rounds": "20",
}
RULE_SETS = {
    "blitz": {"crystals": "2", "draw": "9", "items": False},
    "core": {"crystals": "4", "draw": "3/3/3", "items": True},
    "arena": {"crystals": "6", "draw": "9", "items": True},
}


class Game(Effects):
    def __init__(self, spec, decks, met):
        name, *options = spec.split(",")
        self.rules = DEFAULTS | RULE_SETS[name] | dict(option.split("=") for option in options)
        players = [
            Player([c for c in deck if c.type != "item"], [c for c in deck if c.type == "item"])
            for deck in decks
        ]
        super().__init__(players, met)
        self.tied_lanes = 0

    def play(self):
        """Returns the winning side, "draw" or "cut off"."""
        size, mulligan = int(self.rules["hand-size"]), self.rules["mulligan"]
        sides = self.sides
        for player in self.players:
            self.draw(player, size)
        if mulligan != "none":
            yield from self.mulligans(sides)
        while True:
            for player in self.players:
                self.draw(
                    player, size - (0 if self.rules["refill"] == "four" else len(player.hand))
                )
            if mulligan == "round" and self.round > 1:
                yield from self.mulligans(sides)
            yield from self.placement(sides)
            yield from self.combat()
            for side in sides if self.rules["items"] else ():
                yield from self.shopping(side)
            if max(player.crystals for player in self.players) >= int(self.rules["crystals"]):
                return self.winner()
            if self.round == int(self.rules["max-rounds"]):
                return "cut off"
            self.discard(self.board)
            for player in self.players:
                player.purse = 0
            self.closed, self.round = [], self.round + 1
            sides.reverse()

    def winner(self):
        a, b = (
            (p.crystals, sum(p.paid) if self.rules["tiebreak"] == "total" else max([0, *p.paid]))
            for p in self.players
        )
        self.met[f"tiebreak {self.rules['tiebreak']}"] += a != b and a[0] == b[0]
        return "draw" if a == b else int(b > a)

    def draw(self, player, count):
        for _ in range(count):
            if not player.deck:
                self.met["reshuffle"] += bool(player.discards)
                player.deck, player.discards = player.discards, []
            if player.deck:
                player.hand.append(player.deck.pop(0))

    def mulligans(self, sides):
        for side in sides:
            player, aside, held = self.players[side], [], len(self.players[side].hand)
            while True:
                move = yield side, [("keep",), *(("set_aside", card) for card in player.hand)]
                if move == ("keep",):
                    break
                player.hand.remove(move[1])
                aside.append(move[1])
            self.draw(player, len(aside))
            player.deck += aside
            self.draw(player, held - len(player.hand))

    def placement(self, sides):
        turns, skipped, side = [0, 0], 0, sides[0]
        while skipped < 2:
            hand = self.players[side].hand
            if turns[side] < 9 and hand and (free := self.free(side)):
                _, card, spot = yield side, [("place", c, spot) for c in hand for spot in free]
                hand.remove(card)
                yield from self.place(Placed(card, *spot))
                turns[side], skipped = turns[side] + 1, 0
                every = 1 if self.rules["draw"] == "9" else 3
                self.players[side].owed += 0 if turns[side] % every else every
                self.draw_owed()
            else:
                skipped += 1
            side = 1 - side

    def draw_owed(self):
        self.discard(self.fallen)
        for player in self.players:
            self.draw(player, player.owed)
            player.owed = 0

    def place(self, placed):
        if any(self.lasting("block", placed)):
            self.met["block"] += 1
            self.players[placed.side].discards.append(placed.card)
        else:
            self.board.append(placed)
            yield from self.trigger(placed, "on play")

    def sweep(self, head):
        for source in self.in_order():
            yield from self.trigger(source, head)
        self.draw_owed()

    def combat(self):
        yield from self.sweep("in combat")
        for player in self.players:
            player.lanes = [0] * 3
        for placed in self.board:
            self.players[placed.side].lanes[placed.lane] += self.total(placed, "attack")
            self.players[placed.side].purse += self.total(placed, "gold")
        for player, other in (self.players, self.players[::-1]):
            won = sum(a > b for a, b in zip(player.lanes, other.lanes, strict=True))
            player.crystals += won
            player.rounds_won += won >= 2
            player.purse += sum(item.card.gold for item in player.items.values())
        self.tied_lanes += sum(a == b for a, b in zip(player.lanes, other.lanes, strict=True))
        yield from self.sweep("at round end")
        self.settle_thefts()

    def settle_thefts(self):
        a, b = self.players
        by_a, by_b = min(a.theft, b.purse), min(b.theft, a.purse)
        for player, change in ((a, by_a - by_b), (b, by_b - by_a)):
            player.purse, player.theft = player.purse + change, 0
            player.earned += player.purse

    def shopping(self, side):
        player = self.players[side]
        while offer := [item for item in player.shop if item.price <= player.purse]:
            move = yield side, [("done",), *(("buy", i, row) for i in offer for row in range(3))]
            if move == ("done",):
                break
            _, item, row = move
            self.met["replace"] += row in player.items
            player.shop.remove(item)
            player.paid.append(item.price)
            player.purse -= item.price
            player.items[row] = Placed(item, side, row)
