"""What a designer is told of effects that can be played, and in what order of those that cannot."""

import re

import pytest

import simulator
from simulator.api.sources.loading import Cards
from simulator.errors import InputError
from simulator.games.lanes import GAME
from tests.games.chaotic import duel
from tests.games.lanes.sheets import card, write

FREE = "on play: may destroy target other ally, self gets +5 attack"


@pytest.fixture
def warnings(tmp_path, caplog):
    def warnings(*sheet, game="lanes"):
        simulator.cards(game, cards=write(tmp_path / "cards.json", sheet))
        return "\n".join(
            message
            for message in caplog.messages
            if "its effect" in message or "column effect" in message
        )

    return warnings


@pytest.mark.parametrize(
    ("effect", "doubt"),
    [
        (FREE, "at character 41 .*declined"),
        ("When played, you may discard a card. Draw two cards.", "declined"),
        ("on play: may sacrifice self, destroy target enemy", "declined"),
        ("self gets +1 attack if round >= 1", "at character 24 .*always true"),
        ("self gets +1 attack if any allied soldier", "always true"),
        ("enemies get -1 attack if its attack >= 0", "always true"),
        ("self gets +1 attack if own gold = own gold", "always true"),
        ("on play: draw 1, gain 1 gold if you do", "always true"),
        ("self gets +1 attack if number of adjacent cards > 4", "never true"),
        ("on play: draw 1 if own crystals < 0", "never true"),
        ("When played, sacrifice an enemy.", "only your own"),
        ("When played, swap an ally with an enemy.", "never change sides"),
        ("At the end of the round, this gets +2 gold.", "counted by then"),
        ("At the end of the round, this gets +2 attack.", "decided by then"),
        ("When destroyed, this gets +2 attack.", "left the board"),
        ("on play: summon 1 token with 1 attack opposite", "your own side"),
        ("When played, draw a card. This gets +1 attack.", "all the time"),
    ],
)
def test_a_doubtful_effect_is_warned_of(warnings, effect, doubt):
    assert re.search(
        f"item 1, column effect, .*{doubt}", warnings(card("X", 1, effect, tags="soldier"))
    )


@pytest.mark.parametrize(
    "effect",
    [
        f"{FREE} if so",
        "on play: may (sacrifice target other ally, self gets +5 attack)",
        "on play: may sacrifice target ally, gain 1 gold per its attack",
        "on play: may draw 1, gain 1 gold",
        "on play: draw 1; self gets +1 attack",
        "This gets +1 attack. When played, draw a card.",
        "When played, draw a card. This gets +1 attack this round.",
        "When played, swap an ally with a creature.",
        "on play: may destroy target enemy, draw 1",
        "self gets +1 attack if round >= 2",
        "self gets +1 attack if any other allied soldier",
        "self gets +1 attack if number of adjacent cards > 3",
        "on destroyed: draw 1 if any allied soldier",
        "on play: sacrifice target ally, draw 1 if any allied soldier",
    ],
)
def test_a_sound_effect_is_not(warnings, effect):
    assert not warnings(card("X", 1, effect, tags="soldier"))


@pytest.mark.parametrize(
    ("text", "effect", "numbers"),
    [
        ("Gets +3 attack.", "self gets +2 attack", "3 2"),
        ("When played, draw two cards.", "on play: draw 1", "2 1"),
        ("When played, draw a card.", "on play: draw 2", "1 2"),
        ("Gets +2 attack and +2 gold.", "self gets +2 attack and +3 gold", "2 3"),
        ("When played, draw two cards.", "on play: draw 2", ""),
        ("When played, draw a card.", "on play: draw 1", ""),
        ("When played, draw 2 cards.", "When played, draw two cards.", ""),
        ("Choose one: draw 2; or gain 3 gold.", "choose one (draw 2) or (gain 3 gold)", ""),
        ("When played, swap two enemies.", "on play: swap target enemy and target enemy", ""),
        ("Gets +2 attack after the first round.", "self gets +2 attack if round > 1", ""),
    ],
)
def test_printed_numbers_are_compared_with_the_effects(warnings, text, effect, numbers):
    told = warnings(card("X", 1, effect, text=text))
    assert re.findall(r"says (\d+)", told) == numbers.split()


def test_chaotics_printed_numbers_are_compared_too(warnings):
    mugic = duel.mugic("Hum", "heal 5") | {"text": "Heal 10 damage."}
    assert "says 10 where its effect says 5" in warnings(mugic, game="chaotic")


def test_one_cards_doubts_leave_its_printed_text_aside(tmp_path):
    path = write(tmp_path / "cards.json", [card("X", 1, FREE, text="Gets +4 attack.")])
    pool = Cards.load("lanes", {"cards": path}).pool
    (doubt,) = GAME.effect_doubts(pool, pool[0])
    assert "declined" in doubt


def test_the_core_set_raises_no_doubt_and_a_patch_can(caplog):
    pool = Cards.load("lanes", {}).pool
    assert not [doubt for each in pool for doubt in GAME.effect_doubts(pool, each)]
    Cards.load("lanes", {"patch": "Old Bear:effect=self gets +1 attack if any self"})
    assert "always true" in caplog.text


def test_errors_come_in_row_order(tmp_path):
    sheet = [card(name, 1, "explode") for name in "LKJIHGFEDCBA"]
    with pytest.raises(InputError) as raised:
        simulator.cards("lanes", cards=write(tmp_path / "cards.json", sheet))
    rows = [int(re.search(r"item (\d+)", problem)[1]) for problem in raised.value.problems]
    assert rows == list(range(1, 13))
