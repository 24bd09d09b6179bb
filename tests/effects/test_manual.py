"""Every effect and script that the manual shows is played."""

import re
import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import simulator
from simulator.api.sources.loading import Cards
from simulator.effects.grammar import forms
from simulator.effects.syntax import Phrase
from simulator.errors import InputError
from simulator.games.chaotic.language.vocabulary import LANGUAGE as CHAOTIC
from simulator.games.lanes.language.vocabulary import LANGUAGE
from tests.games.chaotic import duel
from tests.games.lanes.sheets import card, item, write

DOCS = Path(__file__).parents[2] / "docs"


def blocks(language, pages="*.md"):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    texts = (page.read_text(encoding="utf-8") for page in sorted(DOCS.glob(pages)))
    return [block for text in texts for block in pattern.findall(text)]


def lanes_with(example):
    extra = card("Extra", 2, faction="Ember", tags="soldier, beast, plant", gold=1)
    sheet = [example, extra, card("Field", 1, type="land"), item("Flag", 1)]
    items = sum(row["type"] == "item" for row in sheet)
    return "lanes", sheet, f"core,deck-size={3 * (4 - items)},shop-size={items}"


def chaotic_with(example):
    """One card of each type. The creature has what the examples name."""
    host = {"tribe": "Danian", "subtypes": "Mandiblor", "elements": "fire, water", "counters": 2}
    plain = (
        duel.creature("Host", **host),
        duel.gear("Stick"),
        duel.mugic("Hum", "heal 5"),
        duel.attack("Jab", base=10, water=5),
        duel.location("Field"),
    )
    sheet = [card | example if card["type"] == example["type"] else card for card in plain]
    return "chaotic", sheet, "1v1,attacks=2,locations=1"


# By a block's language: the game, sheet and rules that put an effect in every deck.
HOSTS = {
    "lanes": lambda effect: lanes_with(card("Example", 2, effect)),
    "lanes-item": lambda effect: lanes_with(item("Example", 1, 0, effect)),
    "chaotic": lambda effect: chaotic_with({"type": "creature", "effect": effect}),
    "chaotic-attack": lambda effect: chaotic_with({"type": "attack", "effect": effect}),
    "chaotic-mugic": lambda effect: chaotic_with({"type": "mugic", "effect": effect}),
    "chaotic-location": lambda effect: chaotic_with({"type": "location", "effect": effect}),
}
EXAMPLES = [(kind, line) for kind in HOSTS for text in blocks(kind) for line in text.splitlines()]


def test_the_manual_has_examples_of_each_kind():
    assert {kind for kind, _ in EXAMPLES} == set(HOSTS)


def meanings(node):
    if isinstance(node, Phrase):
        yield node.meaning
    if is_dataclass(node):
        node = tuple(getattr(node, field.name) for field in fields(node))
    if type(node) is tuple:
        for part in node:
            yield from meanings(part)


def test_the_manual_or_the_core_set_shows_every_phrase_of_lanes():
    effects = [effect for kind, effect in EXAMPLES if kind.startswith("lanes")]
    effects += (card["effect"] or "" for card in Cards.load("lanes", {}).pool)
    used = [meaning for effect in effects for meaning in meanings(LANGUAGE.parse(effect))]
    unused = [
        template
        for phrases in LANGUAGE.vocabulary.values()
        for template, meaning in phrases.items()
        if not any(meaning is found for found in used)
    ]
    assert not unused


@pytest.mark.parametrize(("game", "language"), [("lanes", LANGUAGE), ("chaotic", CHAOTIC)])
def test_the_manual_has_every_word_of_a_vocabulary(game, language):
    text = "".join(
        (DOCS / page).read_text("utf-8") for page in ("effects.md", f"{game}-effects.md")
    )
    shown = set(re.findall("[a-z]+", text.lower()))
    templates = " ".join(each for phrases in language.vocabulary.values() for each in phrases)
    words = set(re.findall("[a-z]+", re.sub(r"\{.*?\}", " ", templates)))
    assert [word for word in sorted(words) if shown.isdisjoint(forms(word))] == []


@pytest.mark.parametrize(("kind", "effect"), EXAMPLES)
def test_an_example_is_simulated(tmp_path, kind, effect):
    game, sheet, rules = HOSTS[kind](effect)
    cards = write(tmp_path / "cards.json", sheet)
    result = simulator.simulate(game, cards=cards, rules=rules, games=4, seed=1)
    assert result["rules"]["games"].to_list() == [4]


@pytest.mark.parametrize("game", ["lanes", "chaotic"])
def test_a_games_script_is_played(tmp_path, game):
    (script,) = blocks("toml", f"{game}.md")
    path = tmp_path / "script.toml"
    path.write_text(script, encoding="utf-8")
    assert simulator.play(game, path)["moves"]["move"].to_list() == tomllib.loads(script)["moves"]


def test_the_manuals_error_message_is_the_real_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheet = "name,type,effect\nImp,creature,on play: destory opposite enemy\n"
    Path("cards.csv").write_text(sheet, encoding="utf-8")
    with pytest.raises(InputError) as raised:
        simulator.cards("lanes", cards="cards.csv")
    (problem,) = raised.value.problems
    assert f"``` {problem} ```" in " ".join((DOCS / "effects.md").read_text("utf-8").split())
