"""Made-up card sheets: tiny ones by hand, and random ones that combine every construct."""

import json

from tests.games.lanes.model_effects import COMPARISONS

_TRAITS = ("champion", "creatures", "land", "Red", "Blue", "imps", "beast")
_ITEM_PLACES = ("other", "allied", "enemy", "allies", "enemies", "in this row", "card", "all")
_ROWS = ("in the front row", "in the middle row", "in the back row")
_PLACES = (*_ITEM_PLACES, "self", "adjacent", "opposite", "in this lane")


def card(name, attack=0, effect="", **columns):
    blank = {"type": "creature", "faction": "", "tags": "", "gold": 0, "price": 0}
    return blank | {"name": name, "attack": attack, "effect": effect} | columns


def item(name, price, attack=0, effect="", **columns):
    return card(name, attack, effect, type="item", price=price, **columns)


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

    def test(self, has_cards):
        values = ["own crystals", "enemy crystals", "round", f"number of {self.cards()}"]
        values += ["its attack", "its gold"] * 2 * has_cards
        values += [] if self.is_item else ["own attack", "own gold"]
        left, right = self.rng.sample(values, 2)
        right = self.rng.choice([right, self.rng.randint(0, 4)])
        comparison = f"{left} {self.rng.choice(list(COMPARISONS))} {right}"
        return self.rng.choice([comparison] * 4 + [f"any {self.cards()}", f"no {self.cards()}"])

    def step(self, verb, cards):
        attack, gold = (f"{self.rng.choice([-3, -1, 1, 2]):+} {s}" for s in ("attack", "gold"))
        text = {
            "get": f"{cards} get {self.rng.choice([attack, gold, f'{attack} and {gold}'])}",
            "draw": f"draw {self.rng.randint(1, 2)}",
            "gain": f"gain {self.rng.randint(1, 3)} gold",
        }.get(verb, f"{verb} {cards}")
        if verb in ("get", "draw", "gain") and self.rng.random() < 0.3:
            text += f" per {self.cards()}"
        count = self.rng.choice([0, 0, 0, 1, 1, 2, 3]) or int(verb == "block")
        tests = [self.test(verb not in ("draw", "gain")) for _ in range(count)]
        return f"{text} if {' and '.join(tests)}" if tests else text

    def ability(self):
        if self.rng.random() < 0.35:
            return self.step(self.rng.choice(["get"] * 4 + ["block"]), self.cards())
        heads = ["in combat"] if self.is_item else ["in combat", "on play", "on destroyed"]
        heads = self.rng.sample(heads, 1 if self.is_item else self.rng.choice([1, 1, 2]))
        steps, pointers = [], []
        for _ in range(self.rng.randint(1, 3)):
            verb = self.rng.choice(["get", "get", "destroy", "move", "silence", "draw", "gain"])
            target = f"target {self.cards()}"
            cards = self.rng.choice([target, target, self.cards(), *pointers])
            cards = target if verb == "move" else cards
            steps.append(self.rng.choice(["", "", "may "]) + self.step(verb, cards))
            pointers = [] if verb in ("draw", "gain") else ["it", "them"]
        return f"{' and '.join(heads)}: {self.rng.choice([', ', ', then ']).join(steps)}"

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
