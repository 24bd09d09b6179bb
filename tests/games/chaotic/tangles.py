"""Random card sheets whose effects get in each other's way as much as the language allows."""

import csv
import random

from tests.games.chaotic.duel import attack, creature, gear, location, mugic

_TRIBES = ("OverWorld", "UnderWorld", "Danian")
_ANYONE = (
    "creatures",
    "engaged creatures",
    "Danian creatures",
    "non-Danian creatures",
    "OverWorld or Danian creatures",
    "infected creatures",
    "creatures with fire",
    "creatures without swift",
)
_RELATIVES = ("self", "self", "foe", "other allied creatures", "adjacent creatures", "enemy Minion")
_GAINS = (
    "get +10 energy",
    "get +15 power and fire",
    "get +5 energy per allied creature",
    "get swift 1",
    "get support energy 5",
    "get untargetable",
    "get casts for every tribe",
    "get fluidmorph and water",
    "get (pay 1 counter: heal 5 to self)",
    "get +10 energy if its power >= 60",
    "get +10 power if its courage < its foe's courage",
    "get +5 energy per its counters",
    "get +10 power if any infected creature",
    "get +5 courage per discarded creature",
    "take 5 more if any creature with swift",
    "cannot be targeted by mugic if any dealer and total power of dealer < 60",
    "count as Danian if its power > 50",
    "get +30 energy if its energy < 30",
    "cannot have fire",
    "cannot have abilities",
    "deal 5 more with fire attacks",
    "take 5 less",
    "deal nothing with first attack",
    "pay 1 less for mugic",
    "pay 1 more for first mugic",
    "cannot play non-Generic mugic",
    "add (challenge power 5: deal 5) to attacks",
)
_LOSSES = ("get -30 energy", "get -60 power", "lose fire", "lose swift", "lose abilities")
_KEYWORDS = (
    "support power 10",
    "swift 1",
    "fire 5",
    "strike 5",
    "self gets +20 energy",
    "defender",
)
_EVENTS = (
    "deal 15 to target creature",
    "heal 10 to target creature with fire",
    "deal 10 to target creature if its power > own power",
    "deal 10 to target other allied creature",
    "put 1 counter on target creature",
    "infect target creature",
    "uninfect creatures",
    "activate hive",
    "destroy target gear",
    "reveal enemy gear",
    "revive chosen discarded creature",
    "recall chosen discarded mugic",
    "drop chosen held mugic",
    "negate target mugic or ability",
    "negate target attack",
    "deal 5 to target creature if its damage > 0",
    "change location",
    "location loses abilities",
    "target creature gets an element",
    "set energy of target creature to 30",
    "relocate target unengaged creature",
    "banish chosen either discarded creature",
    "watch engaged creatures for (at combat end: heal 5 to marked)",
)
_COSTS = (
    *("pay 1 counter", "once a turn", "sacrifice self", "expend fire", "at combat start"),
    "discard 1 mugic",
    "once a turn and while any engaged self",
    "once a turn and as soon as own power > 70",
    "once a turn and as soon as number of infected creatures > 1",
    "once a turn and when self takes damage",
    "once a turn and when allied creature deals attack damage",
    "when self loses disciplines and while own power < 30",
    "once a turn and while own power >= 60",
    "once a turn and while own damage > 0",
    "once a turn and while any adjacent creatures with fire",
    "once a turn and while any allied creatures who moved",
)
_GATES = ("challenge power 5", "check courage 50", "fire")


class _Writer:
    def __init__(self, seed, with_losses):
        self.pick = random.Random(seed).choice
        self.changes = _GAINS + _LOSSES * with_losses

    def innate(self, subjects=_ANYONE + _RELATIVES):
        subject, change = self.pick(subjects), self.pick(self.changes)
        return f"{self.pick(('', '', 'hive: '))}{subject} {change}"

    def event(self):
        subject = self.pick(("target creature", *_ANYONE, *_RELATIVES))
        brief = self.pick(("", "", " until combat ends"))
        change = self.pick(_GAINS + 3 * _LOSSES)
        lasting = (
            f"{subject} {change}{brief * (' if ' not in change and 'abilities' not in change)}"
        )
        return self.pick((lasting, self.pick(_EVENTS)))

    def text(self):
        parts = (self.innate(), self.pick(_KEYWORDS), f"{self.pick(_COSTS)}: {self.event()}")
        return "; ".join(part for part in parts if self.pick((True, False)))

    def creature(self, name, tribe):
        subtypes = self.pick(("Warrior", "Minion", "Minion", "Chieftain"))
        texts = (self.text(), f"brainwashed: {self.innate()}".replace(": hive:", " and hive:"))
        return creature(
            name,
            tribe=tribe,
            subtypes=subtypes,
            energy=self.pick((20, 35, 50)),
            power=self.pick((30, 55, 70)),
            courage=self.pick((30, 55, 70)),
            counters=self.pick((0, 1, 2)),
            elements=self.pick(("", "fire", "water")),
            effect="; ".join(filter(None, texts[: 1 + (subtypes == "Minion")])),
        )

    def attack(self, name):
        step = self.pick(("deal 10", "deal 10", "deal 5, heal 5", self.event()))
        effect = self.pick(("", f"{self.pick(_GATES)}: {step}"))
        element = self.pick(("fire", "water"))
        return attack(name, base=self.pick((0, 5, 10)), bp=1, effect=effect, **{element: 5})


def write_sheet(path, seed, with_losses):
    """Without losses, no innate ability takes anything away in its turn."""
    writer, rows = _Writer(seed, with_losses), []
    for number in range(15):
        tribe = _TRIBES[number % len(_TRIBES)]
        rows += [
            writer.creature(f"Beast {number}", tribe),
            gear(f"Tool {number}", writer.text() + writer.pick(("", "; starts face-up"))),
            mugic(f"Song {number}", writer.event(), tribe=writer.pick(("Generic", tribe))),
            writer.attack(f"Blow {number}"),
            location(f"Place {number}", writer.innate(_ANYONE)),
        ]
    for row in rows:
        row["effect"] = row["effect"].strip("; ")
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.DictWriter(file, dict.fromkeys(column for row in rows for column in row))
        sheet.writeheader()
        sheet.writerows(rows)
    return path
