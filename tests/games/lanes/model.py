"""A plain model of Lanes, written from its manual. It imports nothing from the product.

`Game.play` is a generator: it yields (side, legal moves) and is sent the move made. As in a script,
nothing is shuffled. A spot is (side, row, lane), each counted from 0.
"""

from dataclasses import dataclass, field

from tests.games.lanes.model_effects import COMPARISONS, read_cards, read_effect

ROWS = ("front", "middle", "back")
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


class Card:
    def __init__(self, row):
        self.name, self.type = row["name"], row["type"]
        self.attack, self.gold, self.price = (int(row[key]) for key in ("attack", "gold", "price"))
        self.traits = {self.type, row["faction"].lower(), *row["tags"].replace(",", " ").split()}
        self.steps = read_effect(row["effect"])


class Placed:
    """A card on a slot, or an item in a row."""

    def __init__(self, card, side, row, lane=None):
        self.card, self.side, self.row, self.lane = card, side, row, lane
        self.stats = {"attack": card.attack, "gold": card.gold}
        self.silenced = False

    @property
    def spot(self):
        return self.side, self.row, self.lane

    def steps(self, head):
        return [] if self.silenced else self.card.steps[head]

    def seen_by(self, source):
        """Every quality that it has for an effect of `source`."""
        allied, rows = self.side == source.side, abs(self.row - source.row)
        lanes = 3 if source.lane is None else abs(self.lane - source.lane)
        places = {
            "self": self is source,
            "other": self is not source,
            "allied": allied,
            "enemy": not allied,
            "adjacent": allied and rows + lanes == 1,
            "opposite": not allied and rows + lanes == 0,
            "this_lane": lanes == 0,
            "this_row": rows == 0,
        }
        held = {place for place, holds in places.items() if holds}
        return {"card", f"{ROWS[self.row]}_row", *held, *self.card.traits}

    def passes(self, cards, source):
        qualities = self.seen_by(source)
        return all(qualities.isdisjoint(either) == negated for negated, either in cards)


@dataclass
class Player:
    deck: list
    shop: list
    hand: list = field(default_factory=list)
    discards: list = field(default_factory=list)
    items: dict = field(default_factory=dict)
    paid: list = field(default_factory=list)
    crystals: int = 0
    purse: int = 0
    earned: int = 0
    owed: int = 0
    rounds_won: int = 0


class Game:
    def __init__(self, spec, decks, met):
        name, *options = spec.split(",")
        self.rules = DEFAULTS | RULE_SETS[name] | dict(option.split("=") for option in options)
        self.players = [
            Player([c for c in deck if c.type != "item"], [c for c in deck if c.type == "item"])
            for deck in decks
        ]
        self.met, self.round, self.tied_lanes, self.fallen = met, 1, 0, []
        self.board, self.closed, self.waiting = [], [], []  # The board is in the order placed.

    def play(self):
        """Returns the winning side, "draw" or "cut off"."""
        size, mulligan = int(self.rules["hand-size"]), self.rules["mulligan"]
        sides = [0, 1]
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
            yield from self.combat(sides)
            for side in sides if self.rules["items"] else ():
                yield from self.shopping(side)
            if max(player.crystals for player in self.players) >= int(self.rules["crystals"]):
                return self.winner()
            if self.round == int(self.rules["max-rounds"]):
                return "cut off"
            self.discard(self.board)
            for player in self.players:
                player.purse = 0
            self.closed, self.round, sides = [], self.round + 1, sides[::-1]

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

    def free(self, side):
        taken = [placed.spot for placed in self.board] + self.closed
        spots = [(side, row, lane) for row in range(3) for lane in range(3)]
        return [spot for spot in spots if spot not in taken]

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

    def discard(self, cards):
        """Cards that leave the board between two decisions are discarded in slot order."""
        for placed in sorted(cards, key=lambda placed: placed.spot):
            self.players[placed.side].discards.append(placed.card)
        cards.clear()

    def ask(self, source, moves):
        self.discard(self.fallen)
        return (yield source.side, moves)

    def draw_owed(self):
        self.discard(self.fallen)
        for player in self.players:
            self.draw(player, player.owed)
            player.owed = 0

    def lasting(self, head, placed):
        """The auras or blocks that apply to a card, each with its source."""
        items = [item for player in self.players for item in player.items.values()]
        for source in self.board + items:
            for step in source.steps(head):
                if placed.passes(step.cards, source) and self.holds(step, source, placed, False):
                    yield source, step

    def place(self, placed):
        if any(self.lasting("block", placed)):
            self.met["block"] += 1
            self.players[placed.side].discards.append(placed.card)
        else:
            self.board.append(placed)
            yield from self.trigger(placed, "on play")

    def total(self, placed, stat):
        value, item = placed.stats[stat], self.players[placed.side].items.get(placed.row)
        if item and stat == "attack":
            value += item.card.attack
        for source, step in self.lasting("aura", placed):
            self.met["item aura" if source.lane is None else "aura"] += 1
            value += step.numbers.get(stat, 0) * self.times(step, source)
        self.met["stops at 0"] += value < 0
        return max(0, value)

    def select(self, cards, source):
        return [placed for placed in self.board if placed.passes(cards, source)]

    def times(self, step, source):
        self.met["per"] += step.per is not None
        return 1 if step.per is None else len(self.select(step.per, source))

    def value(self, text, source, placed, with_auras):
        whose, _, what = text.partition(" ")
        self.met[whose if whose == "number" else text] += 1
        if whose == "number":
            return len(self.select(read_cards(what.removeprefix("of ")), source))
        if what == "crystals":
            return self.players[source.side if whose == "own" else 1 - source.side].crystals
        if not what:
            return self.round if text == "round" else int(text)
        card = source if whose == "own" else placed
        if with_auras and card in self.board:
            return self.total(card, what)
        return max(0, card.stats[what])

    def holds(self, step, *context):
        return all(
            COMPARISONS[sign](self.value(left, *context), self.value(right, *context))
            for left, sign, right in step.tests
        )

    def trigger(self, source, head):
        self.waiting = [(source, head)] if source.steps(head) else []
        while self.waiting:
            (source, head), acted = self.waiting.pop(0), []
            self.met[head] += 1
            for step in source.card.steps[head]:
                acted = yield from self.resolve(step, source, acted)

    def resolve(self, step, source, before):
        """Returns the cards acted on."""
        times, owner = self.times(step, source), self.players[source.side]
        if step.verb in ("draw", "gain"):
            if self.holds(step, source, None, True) and (yield from self.agrees(step, source)):
                self.met[step.verb + " effect"] += 1
                owner.owed += times * step.numbers.get("cards", 0)
                owner.purse += times * step.numbers.get("gold", 0)
            return []
        cards = yield from self.pick(step, source, before)
        for placed in sorted(cards, key=lambda placed: placed.spot):
            self.met.update([step.verb, step.pointer])
            yield from self.act(step, source, placed, times)
        return cards

    def agrees(self, step, source):
        return not step.may or (yield from self.ask(source, [("use",), ("skip",)])) == ("use",)

    def pick(self, step, source, before):
        cards = [
            placed
            for placed in self.select(step.cards, source)
            if (step.pointer != "it" or placed in before)
            and (step.verb != "move" or self.free(placed.side))
            and self.holds(step, source, placed, True)
        ]
        if step.pointer == "target" and cards and (step.may or len(cards) > 1):
            targets = [("target", placed.spot) for placed in cards]
            move = yield from self.ask(source, targets + [("skip",)] * step.may)
            return [placed for placed in cards if move == ("target", placed.spot)]
        return cards if cards and (yield from self.agrees(step, source)) else []

    def act(self, step, source, placed, times):
        if step.verb == "get":
            for stat, change in step.numbers.items():
                placed.stats[stat] += change * times
        elif step.verb == "silence":
            placed.silenced = True
        elif step.verb == "move":
            moves = [("move_to", spot) for spot in self.free(placed.side)]
            _, (_, placed.row, placed.lane) = yield from self.ask(source, moves)
        else:
            self.board.remove(placed)
            self.closed.append(placed.spot)
            self.fallen.append(placed)
            if placed.steps("on destroyed"):
                self.waiting.append((placed, "on destroyed"))

    def combat(self, sides):
        for side in sides:
            for _, item in sorted(self.players[side].items.items()):
                self.met["item in combat"] += bool(item.steps("in combat"))
                yield from self.trigger(item, "in combat")
            for placed in list(self.board):
                if placed.side == side and placed in self.board:
                    yield from self.trigger(placed, "in combat")
        self.draw_owed()
        attack = [[0] * 3, [0] * 3]
        for placed in self.board:
            attack[placed.side][placed.lane] += self.total(placed, "attack")
            self.players[placed.side].purse += self.total(placed, "gold")
        self.tied_lanes += sum(a == b for a, b in zip(*attack, strict=True))
        for side, player in enumerate(self.players):
            won = sum(a > b for a, b in zip(attack[side], attack[1 - side], strict=True))
            player.crystals += won
            player.rounds_won += won >= 2
            player.purse += sum(item.card.gold for item in player.items.values())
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
