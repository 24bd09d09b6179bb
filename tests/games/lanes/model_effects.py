"""The model's own reading of effects. It knows well-formed text only."""

import operator
import re
from dataclasses import dataclass

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SYNONYMS = {"allies": "allied", "ally": "allied", "enemies": "enemy", "them": "it", "all": "card"}


@dataclass
class Step:
    verb: str
    may: bool
    cards: list  # Of (negated, alternatives).
    pointer: str | None  # "target" or "it".
    numbers: dict
    per: list | None
    tests: list  # Of (value, comparison, value).


def read_cards(text):
    text = re.sub(r"in (?:the )?(\w+) (row|lane)", r"\1_\2", text).replace(" or ", "|")
    return [
        (
            word.startswith("non-"),
            [_SYNONYMS.get(w, w.removesuffix("s")) for w in word.removeprefix("non-").split("|")],
        )
        for word in text.split()
    ]


def read_test(text):
    text = re.sub(r"^no (.*)", r"number of \1 = 0", re.sub(r"^any (.*)", r"number of \1 > 0", text))
    return re.split(r" ([<>=!]+) ", text)


def read_step(text):
    text, _, tests = text.partition(" if ")
    text, _, per = text.partition(" per ")
    may, text = text.startswith("may "), text.removeprefix("may ")
    if found := re.fullmatch(r"(.*) gets? (.*)", text):
        verb, cards = "get", read_cards(found[1])
    else:
        verb, rest = text.split(maxsplit=1)
        cards = [] if verb in ("draw", "gain") else read_cards(rest)
    numbers = {stat or "cards": int(n) for n, stat in re.findall(r"(-?\d+) ?(\w*)", text)}
    pointer = next((word for word in ("target", "it") if (False, [word]) in cards), None)
    return Step(
        verb,
        may,
        [quality for quality in cards if quality != (False, [pointer])],
        pointer,
        numbers,
        read_cards(per) if per else None,
        [read_test(test) for test in tests.split(" and ") if test],
    )


def read_effect(text):
    """The steps by head. Those with no head are under "aura" and "block"."""
    steps = {head: [] for head in ("aura", "block", "on play", "on destroyed", "in combat")}
    for ability in filter(None, text.lower().split("; ")):
        heads, _, body = ability.rpartition(": ")
        for step in map(read_step, re.split(r", (?:then )?", body)):
            lasting = "block" if step.verb == "block" else "aura"
            for head in (heads or lasting).split(" and "):
                steps[head].append(step)
    return steps
