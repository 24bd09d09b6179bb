"""The model's own reading of effects. It knows well-formed text in the manual's words only."""

import operator
import re
from collections import defaultdict
from dataclasses import dataclass, field

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SYNONYMS = {"allies": "allied", "ally": "allied", "enemies": "enemy", "them": "it", "all": "card"}
_POINTERS = ("target", "it", "strongest", "weakest")
_ACTIONS = {
    "set": r"set attack of (?P<cards>.*?) to (?P<value>.*)",
    "protect": r"(?P<cards>.*) cannot be destroyed",
    "get": r"(?P<cards>.*) gets? (?P<stats>.*)",
    "swap": r"swap (?P<cards>.*) and (?:target )?(?P<second>.*)",
    "summon": r"summon (?P<n>\d+) (?P<tag>\w+ )?tokens? "
    r"with (?P<stats>\d+ attack(?: and \d+ gold)?)(?P<second>.*)",
    "recall": r"recall (?P<n>\d+) discarded (?P<second>.*)",
    **{verb: rf"{verb} (?P<n>\d+).*" for verb in ("draw", "gain", "steal", "discard")},
    "opponent discards": r"opponent discards (?P<n>\d+).*",
    **{v: rf"{v} (?P<cards>.*)" for v in ("destroy", "sacrifice", "move", "silence", "block")},
}


@dataclass
class Step:
    verb: str
    may: bool
    tests: list  # Of (value, comparison, value).
    cards: list | None = None  # Of (negated, alternatives).
    pointers: set = field(default_factory=set)
    second: list | None = None  # To swap with or to recall, or a token's slots.
    count: int = 0
    stats: dict = field(default_factory=dict)
    tag: str = ""
    value: str | None = None  # After "per" or "to".
    every: int = 1
    options: list = field(default_factory=list)  # Lists of steps. A group has one.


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
    if text.endswith("this lane") and text.split()[0] in ("won", "lost", "tied"):
        return "lane", {"won": ">", "lost": "<", "tied": "="}[text.split()[0]], "0"
    text = {"so": "so = 1", "not so": "so = 0"}.get(text, text)
    text = re.sub(r"^no (.*)", r"number of \1 = 0", re.sub(r"^any (.*)", r"number of \1 > 0", text))
    return re.split(r" ([<>=!]+) ", text)


def split(text, separator):
    """Outside brackets."""
    parts = [""]
    for piece in text.split(separator):
        is_open = parts[-1].count("(") > parts[-1].count(")")
        parts[-1:] = [parts[-1] + separator + piece] if is_open else [parts[-1], piece]
    return parts[1:]


def read_steps(text):
    return [read_step(step.removeprefix("then ")) for step in split(text, ", ")]


def read_step(text):
    text, *conditions = split(text, " if ")
    tests = [read_test(test) for each in conditions for test in each.split(" and ")]
    may, text = text.startswith("may "), text.removeprefix("may ")
    if text.endswith(")"):
        word = text[: text.index("(")]
        options = [read_steps(each[1:-1]) for each in split(text.removeprefix(word), " or ")]
        tests += [read_test("not so")] * (word == "else ")
        return Step("choose" if word == "choose one " else "group", may, tests, options=options)
    text, _, per = text.partition(" per ")
    verb, found = next((v, m) for v, form in _ACTIONS.items() if (m := re.fullmatch(form, text)))
    parts = defaultdict(str, {key: part for key, part in found.groupdict().items() if part})
    step = Step(verb, may, tests, second=read_cards(parts["second"]), tag=parts["tag"].strip())
    step.count, step.value = int(parts["n"] or 0), parts["value"] or None
    step.stats = {stat: int(n) for n, stat in re.findall(r"(-?\d+) (\w+)", parts["stats"])}
    if parts["cards"]:
        cards = read_cards(parts["cards"])
        step.pointers = {word for word in _POINTERS if (False, [word]) in cards}
        step.cards = [each for each in cards if each[1][0] not in _POINTERS]
    if per:
        every, per = re.fullmatch(r"(\d+ )?(.*)", per).groups()
        is_value = re.search(r"\b(attack|gold|crystals|round|number)\b", per)
        step.every, step.value = int(every or 1), per if is_value else f"number of {per}"
    return step


def read_effect(text):
    """By head, each ability's steps and the cards whose end it waits for.

    Those with no head are under "lasting". One that waits for a card waits for its own too.
    """
    abilities = defaultdict(list)
    for ability in filter(None, text.lower().split("; ")):
        heads, _, body = ability.rpartition(": ")
        for head in (heads or "lasting").split(" and "):
            found = re.fullmatch("when (.*) is destroyed", head)
            for key in ("when", "on destroyed") if found else (head,):
                abilities[key].append((read_steps(body), found and read_cards(found[1])))
    return abilities
