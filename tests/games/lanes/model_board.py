"""The plain model's cards, and what they amount to. A spot is (side, row, lane), from 0."""

import re
from dataclasses import dataclass, field

from tests.games.lanes.model_effects import COMPARISONS, read_cards, read_effect

ROWS = ("front", "middle", "back")


class Card:
    def __init__(self, row, is_token=False):
        self.name, self.type, self.is_token = row["name"], row["type"], is_token
        self.attack, self.gold, self.price = (int(row[key]) for key in ("attack", "gold", "price"))
        self.traits = {
            self.type,
            *f"{row['faction']} {row['tags']}".lower().replace(",", "").split(),
        }
        self.abilities = read_effect(row["effect"])

    def passes(self, cards, places=("card",)):
        qualities = {*self.traits, *places}
        return all(qualities.isdisjoint(either) == negated for negated, either in cards)


class Placed:
    """A card on a slot, or an item in a row."""

    def __init__(self, card, side, row, lane=None):
        self.card, self.side, self.row, self.lane = card, side, row, lane
        self.stats = {"attack": card.attack, "gold": card.gold}
        self.silenced = self.protected = False

    @property
    def spot(self):
        return self.side, self.row, self.lane

    def abilities(self, head):
        return [] if self.silenced else self.card.abilities[head]

    def passes(self, cards, source):
        allied, rows = self.side == source.side, abs(self.row - source.row)
        lanes = 3 if source.lane is None else abs(self.lane - source.lane)
        places = {
            "self": self.spot == source.spot,
            "other": self.spot != source.spot,
            "allied": allied,
            "enemy": not allied,
            "adjacent": allied and rows + lanes == 1,
            "opposite": not allied and rows + lanes == 0,
            "this_lane": lanes == 0,
            "this_row": rows == 0,
        }
        held = [place for place, holds in places.items() if holds]
        return self.card.passes(cards, ["card", f"{ROWS[self.row]}_row", *held])


@dataclass
class Player:
    deck: list
    shop: list
    hand: list = field(default_factory=list)
    discards: list = field(default_factory=list)
    items: dict = field(default_factory=dict)
    paid: list = field(default_factory=list)
    lanes: list = field(default_factory=list)  # Its attack in each, when they were last compared.
    crystals: int = 0
    purse: int = 0
    theft: int = 0
    earned: int = 0
    owed: int = 0
    rounds_won: int = 0


class Board:
    """Attack and gold are read in three ways: `plain`, `with_auras` and `total`."""

    def __init__(self, players, met):
        self.players, self.met, self.round = players, met, 1
        self.board, self.closed, self.fallen = [], [], []  # The board is in the order placed.
        self.last, self.so = [], False  # What the step before acted on, and whether it happened.

    def free(self, side):
        taken = [placed.spot for placed in self.board] + self.closed
        spots = [(side, row, lane) for row in range(3) for lane in range(3)]
        return [spot for spot in spots if spot not in taken]

    def select(self, cards, source):
        return [placed for placed in self.board if placed.passes(cards, source)]

    def discards(self, side):
        fallen = [p.card for p in self.fallen if p.side == side and not p.card.is_token]
        return self.players[side].discards + fallen

    def lasting(self, verb, placed):
        """The steps with no trigger that apply to a card, each with its source."""
        items = [item for player in self.players for item in player.items.values()]
        for source in self.board + items:
            for step in (step for steps, _ in source.abilities("lasting") for step in steps):
                is_for_it = step.verb == verb and placed.passes(step.cards, source)
                if is_for_it and self.holds(step, source, placed, self.plain):
                    self.met[f"lasting {verb}"] += 1
                    yield source, step

    def plain(self, placed, stat):
        return placed.stats[stat]

    def with_auras(self, placed, stat):
        value, item = placed.stats[stat], self.players[placed.side].items.get(placed.row)
        if placed not in self.board:
            return value
        if item and stat == "attack":
            value += item.card.attack
        for source, step in self.lasting("get", placed):
            self.met["item aura" if source.lane is None else "aura"] += 1
            value += step.stats.get(stat, 0) * self.times(step, source, self.plain)
        self.met["stops at 0"] += value < 0
        return value

    def total(self, placed, stat):
        sets = self.lasting("set", placed) if stat == "attack" and placed in self.board else ()
        values = [self.times(step, source, self.with_auras) for source, step in sets]
        return max(values or [0, self.with_auras(placed, stat)])

    def times(self, step, source, read):
        self.met["per"] += step.value is not None
        self.met["every"] += step.every > 1
        if step.value is None:
            return 1
        return min(self.value(step.value, source, None, read) // step.every, 99)

    def count(self, text, source):
        words = text.split()
        if "held" not in words and "discarded" not in words:
            return len(self.select(read_cards(text), source))
        side = 1 - source.side if "enemy" in words else source.side
        self.met["held" if "held" in words else "discarded"] += 1
        if "held" in words:
            return len(self.players[side].hand)
        wanted = read_cards(text.partition("discarded")[2])
        return sum(card.passes(wanted) for card in self.discards(side))

    def value(self, text, source, placed, read):
        whose, _, what = text.partition(" ")
        self.met[whose if " of " in text else text] += 1
        own, other = self.players[source.side], self.players[1 - source.side]
        if whose == "number":
            return self.count(what.removeprefix("of "), source)
        if found := re.fullmatch(r"(total|highest|lowest) (attack|gold) of (.*)", text):
            values = [max(0, read(p, found[2])) for p in self.select(read_cards(found[3]), source)]
            return {"total": sum, "highest": max, "lowest": min}[whose](values or [0])
        if what == "crystals":
            return (own if whose == "own" else other).crystals
        if text == "lane":
            return own.lanes[source.lane] - other.lanes[source.lane]
        if not what:
            return int({"round": self.round, "so": self.so}.get(text, text))
        cards = [source] if whose == "own" else [placed] if placed else self.last
        self.met["its, of the step before"] += cards is self.last
        return sum(max(0, read(card, what)) for card in cards)

    def holds(self, step, *context):
        return all(
            COMPARISONS[sign](self.value(left, *context), self.value(right, *context))
            for left, sign, right in step.tests
        )
