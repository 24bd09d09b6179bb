"""Made-up card sheets: tiny ones by hand, and random ones that combine every construct."""

import csv
import json
from pathlib import Path

from tests.games.lanes.model_effects import COMPARISONS

HOLLOW = Path(__file__).with_name("hollow.csv")

_TRAITS = ("champion", "creatures", "land", "Red", "Blue", "imps", "beast", "tokens")
_ITEM_PLACES = ("other", "allied", "enemy", "allies", "enemies", "in this row", "card", "all")
_ROWS = ("in the front row", "in the middle row", "in the back row")
_PLACES = (*_ITEM_PLACES, "self", "adjacent", "opposite", "in this lane")
_ON_CARDS = ("get", "get", "get", "destroy", "destroy", "sacrifice", "move", "swap", "silence")
_VERBS = (*_ON_CARDS, "set", "protect", "draw", "gain", "steal", "summon", "summon", "recall")
_VERBS += ("discard", "opponent discards", "group", "choose")
_SCALED = ("get", "draw", "gain", "steal", "summon", "recall", "discard", "opponent discards")


def card(name, attack=0, effect="", **columns):
    blank = {"type": "creature", "faction": "", "tags": "", "gold": 0, "price": 0}
    return blank | {"name": name, "attack": attack, "effect": effect} | columns


def item(name, price, attack=0, effect="", **columns):
    return card(name, attack, effect, type="item", price=price, **columns)


def rows_of(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [row | {"price": row["price"] or 0} for row in csv.DictReader(lines)]


def write(path, content):
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


class Author:
    """Writes random effects, for a card on a slot or for an item."""

    def __init__(self, rng, is_item):
        self.rng, self.is_item = rng, is_item

    def quality(self, words):
        first, second = self.rng.sample(words, 2)
        negated = first if first.startswith("in ") or first in ("card", "all") else f"non-{first}"
        return self.rng.choice([first, first, first, f"{first} or {second}", negated])

    def cards(self):
        places = self.quality((*(_ITEM_PLACES if self.is_item else _PLACES), *_ROWS))
        if self.rng.random() < 0.6:
            return places
        return f"{self.rng.choice(['allied', 'enemy', places])} {self.quality(_TRAITS)}"

    def counted(self):
        heap = self.rng.choice(["held cards", f"discarded {self.discarded()}"])
        return self.rng.choice([self.cards()] * 4 + [heap, f"enemy {heap}"])

    def discarded(self):
        return self.rng.choice(["cards", "creatures", "non-Red cards", "imps or lands"])

    def values(self, has_cards):
        values = ["own crystals", "enemy crystals", "round", f"number of {self.counted()}"]
        measure = self.rng.choice(["total attack", "total gold", "highest attack", "lowest attack"])
        values += [f"{measure} of {self.cards()}", *["its attack", "its gold"] * 2 * has_cards]
        return values + ([] if self.is_item else ["own attack", "own gold"])

    def test(self, has_cards, others):
        left, right = self.rng.sample(self.values(has_cards), 2)
        right = self.rng.choice([right, self.rng.randint(0, 4)])
        comparison = f"{left} {self.rng.choice(list(COMPARISONS))} {right}"
        counts = [f"any {self.counted()}", f"no {self.counted()}"]
        return self.rng.choice([comparison] * 4 + counts + others * 2)

    def action(self, verb, cards, follows):
        choice, count = self.rng.choice, self.rng.randint(1, 2)
        attack, gold = (f"{choice([-3, -1, 1, 2]):+} {stat}" for stat in ("attack", "gold"))
        token = f"{choice(['', 'imp ', 'Wisp '])}token with {choice(['1', '2 attack and 1'])}"
        token += " gold" if "and" in token else " attack"
        slots = choice(["", " in this row", *[" adjacent"] * (not self.is_item)])
        return {
            "get": f"{cards} get {choice([attack, gold, f'{attack} and {gold}'])}",
            "set": f"set attack of {cards} to {choice([count, *self.values(follows)])}",
            "protect": f"{cards} cannot be destroyed",
            "swap": f"swap {cards} and target {self.cards()}",
            "summon": f"summon {count} {token}{slots}",
            "recall": f"recall {count} discarded {self.discarded()}",
            **{each: f"{each} {count}" for each in ("draw", "discard", "opponent discards")},
            **{each: f"{each} {self.rng.randint(1, 3)} gold" for each in ("gain", "steal")},
        }.get(verb, f"{verb} {cards}")

    def step(self, verb, cards, follows=False, tests=()):
        """`follows` if the step before leaves cards, and `tests` are those that only fit here."""
        text = self.action(verb, cards, follows)
        if verb in _SCALED and self.rng.random() < 0.3:
            amount = self.rng.choice([self.counted(), self.rng.choice(self.values(follows))])
            text += f" per {self.rng.choice(['', '', '2 '])}{amount}"
        has_cards = follows or verb in (*_ON_CARDS, "set", "protect", "block")
        return text + self.conditions(has_cards, tests, int(verb == "block"))

    def conditions(self, has_cards, others, least=0, counts=(0, 0, 0, 0, 1, 1, 2, 3)):
        tests = [
            self.test(has_cards, list(others)) for _ in range(self.rng.choice(counts) or least)
        ]
        return f" if {' and '.join(tests)}" if tests else ""

    def steps(self, tests, follows=False, depth=0):
        steps, pointers = [], []
        for number in range(self.rng.randint(1, 2 if depth else 3)):
            verb = self.rng.choice(_VERBS[: -2 if depth > 1 else None])
            own = [*tests, "so", "not so"] if number else tests
            one = f"{self.rng.choice(['target'] * 3 + ['strongest', 'weakest'])} {self.cards()}"
            cards = self.rng.choice([one, one, self.cards(), *pointers])
            if verb in ("group", "choose"):
                count = 1 if verb == "group" else self.rng.randint(2, 3)
                text = " or ".join(
                    f"({self.steps(tests, follows, depth + 1)})" for _ in range(count)
                )
                word = (
                    self.rng.choice(["", "else " * bool(number)]) if count == 1 else "choose one "
                )
                text = word + text + self.conditions(follows, own, counts=(0, 1))
            else:
                text = self.step(verb, one if verb in ("move", "swap") else cards, follows, own)
            steps.append(self.rng.choice(["", "", "may "]) + text)
            follows = verb in (*_ON_CARDS, "set", "protect", "summon")
            pointers = ["it", "them"] * follows
        return self.rng.choice([", ", ", then "]).join(steps)

    def ability(self):
        if self.rng.random() < 0.3:
            verb = self.rng.choice(["get"] * 4 + ["block", "set", "protect"])
            return self.step(verb, self.cards())
        witness = f"when {self.cards()} is destroyed"
        heads = ["in combat", "at round end", witness]
        heads += [] if self.is_item else ["on play", "on destroyed"]
        heads = self.rng.sample(heads, self.rng.choice([1, 1, 2]))
        has_lane = heads == ["at round end"] and not self.is_item
        tests = [f"{word} this lane" for word in ("won", "lost", "tied")] * has_lane
        return f"{' and '.join(heads)}: {self.steps(tests, heads == [witness])}"

    def effect(self):
        return "; ".join(self.ability() for _ in range(self.rng.choice([0, 1, 1, 1, 2])))


def random_sheet(rng):
    cards = [
        card(
            f"Card {number:02}",
            rng.randint(0, 4),
            Author(rng, False).effect(),
            type=("champion", "creature", "creature", "land")[number % 4],
            faction=("Red", "Blue", "")[number % 3],
            tags=("imp", "beast", "imp, beast", "", "")[number % 5],
            gold=rng.randint(0, 2),
        )
        for number in range(30)
    ]
    return cards + [
        item(f"Item {n}", n, rng.randint(0, 1), Author(rng, True).effect(), gold=rng.randint(0, 1))
        for n in range(8)
    ]
