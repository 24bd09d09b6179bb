"""Printed English means what the language's own words do."""

import random
import re

import pytest

from simulator.api.sources.loading import Cards
from simulator.effects.language import is_blank
from simulator.effects.numbers import is_threshold, numbers_in, with_number
from simulator.effects.syntax import EffectError
from simulator.effects.wordings import reword
from simulator.engine.language.records import to_bytes
from simulator.games.chaotic.language.vocabulary import LANGUAGE as CHAOTIC
from simulator.games.lanes import GAME
from simulator.games.lanes.language.abilities import Tables
from simulator.games.lanes.language.verbs import VERBS
from simulator.games.lanes.language.vocabulary import LANGUAGE
from simulator.games.lanes.state import Verb
from simulator.inputs.cards.pool import Pool, parse_card
from tests.games.lanes.sheets import HOLLOW, Author, rows_of

SAME = {
    "When this creature dies, each opponent discards two cards.": (
        "on destroyed: opponent discards 2"
    ),
    "Whenever another Undead you control is destroyed, draw a card and gain 1 gold.": (
        "when other allied undead is destroyed: draw 1, gain 1 gold"
    ),
    "When played, destroy an enemy creature with 2 or less attack.": (
        "on play: destroy target enemy creature if its attack <= 2"
    ),
    "When played, you may discard a card. If you do, draw two cards. Otherwise, gain 1 gold.": (
        "on play: may discard 1, (draw 2) if so, else (gain 1 gold)"
    ),
    "If you control a land, this gets +2 attack.": "self gets +2 attack if any allied land",
    "At the end of the round, if you won this lane, gain 3 gold.": (
        "at round end: (gain 3 gold) if won this lane"
    ),
    "When played, choose one — draw a card, gain 2 gold, or give an ally +1 attack.": (
        "on play: choose one (draw 1) or (gain 2 gold) or (target other ally gets +1 attack)"
    ),
    "When played, create two 2-attack Zombie creature tokens in this lane.": (
        "on play: summon 2 Zombie tokens with 2 attack in this lane"
    ),
    "Adjacent allies are indestructible.": "adjacent allies cannot be destroyed",
    "This gets attack equal to the number of Undead in your discard pile.": (
        "self gets +1 attack per discarded undead"
    ),
    "When played, sacrifice another creature. Gain gold equal to its attack.": (
        "on play: sacrifice target other creature, gain 1 gold per its attack"
    ),
    "When played, swap this with an adjacent ally.": "on play: swap self and adjacent ally",
    "When played, destroy the enemy with the lowest attack.": "on play: destroy weakest enemy",
    "Creatures your opponent controls lose 1 attack.": "enemy creatures get -1 attack",
    "When played, return two Undead cards from your graveyard to your hand.": (
        "on play: recall 2 discarded undead"
    ),
    "This creature has +1 attack as long as you control three or more Undead.": (
        "self gets +1 attack if 3 <= number of allied undead"
    ),
    "When played, move an enemy. It gets -1 attack until end of round.": (
        "on play: move target enemy, it gets -1 attack"
    ),
    "When played, you may sacrifice a land and draw a card.": (
        "on play: may (sacrifice target land, draw 1)"
    ),
    "Your tokens get +1 attack for each card in your hand.": (
        "allied tokens get +1 attack per held card"
    ),
    "This card’s attack is equal to the strongest enemy’s attack.": (
        "set attack of self to highest attack of enemies"
    ),
    "When played, draw a card if you have fewer crystals than your opponent.": (
        "on play: draw 1 if own crystals < enemy crystals"
    ),
    "When played, draw a card. Adjacent allies get +1 attack.": (
        "on play: draw 1; adjacent allies get +1 attack"
    ),
    'Each "The One" you control gets +1 attack.': 'allied "The One" gets +1 attack',
    "At the end of the round, if you won this lane, gain 2 gold. Otherwise, draw a card.": (
        "at round end: (gain 2 gold) if won this lane, else (draw 1)"
    ),
    "When played, if you are behind, draw a card and gain 1 gold, otherwise discard a card.": (
        "on play: (draw 1, gain 1 gold) if own crystals < enemy crystals, else (discard 1)"
    ),
    "When played, if you control a land, gain 2 gold. If you don't, draw a card.": (
        "on play: (gain 2 gold) if any allied land, else (draw 1)"
    ),
    "When played, if you control a land, gain 2 gold. Then draw a card.": (
        "on play: (gain 2 gold) if any allied land, draw 1"
    ),
    "The opposing creature gets -2 attack.": ("opposite enemy creature gets -2 attack"),
    "When played, destroy the opposing card.": ("on play: destroy opposite enemy"),
    "Opposing creatures get -2 attack.": ("enemy creatures get -2 attack"),
    "Opposing Undead get -2 attack.": ("enemy undead get -2 attack"),
    "When played, destroy an opposing creature.": ("on play: destroy target enemy creature"),
    "When played, discard a card from your opponent.": ("on play: opponent discards 1"),
    "When played, discard two cards from your opponent's hand.": ("on play: opponent discards 2"),
    "Enemy creatures have 0 attack.": ("set attack of enemy creatures to 0"),
    "This has 5 attack if you control a land.": ("set attack of self to 5 if any allied land"),
    "Has attack equal to the number of lands.": ("set attack of self to number of lands"),
    "When played, an enemy has 0 attack this round.": ("on play: set attack of target enemy to 0"),
    "Enemies lose 2 attack and 1 gold.": ("enemies get -2 attack and -1 gold"),
    "Allied creatures get +1 attack while in the front row.": (
        "allied creatures in the front row get +1 attack"
    ),
    "Allies get +1 attack while this is in the front row.": (
        "allies get +1 attack if any self in the front row"
    ),
    "While in the back row, this gets +1 attack.": (
        "(self gets +1 attack) if any self in the back row"
    ),
    "When destroyed, draw a card. Enemy creatures get -1 attack this round.": (
        "on destroyed: draw 1, enemy creatures get -1 attack"
    ),
    "When played, draw a card. Until the end of the round, allies get +1 attack.": (
        "on play: draw 1, allies get +1 attack"
    ),
}
TAGS = "Undead, Skeleton, The One, Red, Blue, imp, beast"


def compiled(effect, tags=TAGS, strict=True):
    card = parse_card(
        {"name": "X", "type": "land", "tags": tags, "effect": effect}, GAME.schema, ""
    )
    tables = Tables(Pool([card], GAME.schema), strict)
    steps = {timing: list(map(to_bytes, each)) for timing, each in tables.read(card).items()}
    chosen = tables.selections
    return steps, list(map(to_bytes, chosen.selectors)), chosen.heaps, chosen.tokens


@pytest.mark.parametrize(("printed", "plain"), SAME.items())
def test_a_printed_sentence_compiles_as_its_plain_form(printed, plain):
    assert compiled(printed) == compiled(plain) == compiled(printed, strict=False)


def test_a_wording_still_reads_once_its_tag_is_left_out_of_the_pool():
    printed, plain = (
        "This gets +1 attack for each elf you control.",
        "self gets +1 attack per elf ally",
    )
    assert compiled(printed, strict=False) == compiled(plain, strict=False)


@pytest.mark.parametrize(
    "tag",
    [
        "strongest",
        "held",
        "until",
        "round",
        "token",
        "sacrifice",
        "swap",
        "this",
        "friendly",
        "two",
    ],
)
def test_a_tag_spelt_like_a_newer_word_is_still_the_tag(tag):
    effect = "{0} get +1 attack per {0}; on play: destroy target {0} if any allied {0}"
    for strict in (True, False):
        assert compiled(effect.format(tag), tag, strict) == compiled(effect.format("elf"), "elf")


def test_a_wordings_own_word_is_never_a_tag():
    effect = "Gets +1 attack for each card in your hand."
    assert compiled(effect, "held") == compiled(effect, "elf")


def test_chaotic_takes_the_common_wordings():
    printed = "Whenever self moves, you may sacrifice self. "
    printed += "If you do, heal 5 for each Danian you control."
    plain = "when self moves: may sacrifice self, (heal 5 per Danian allied) if so"
    assert CHAOTIC.parse(printed, {"danian": "Danian"}) == CHAOTIC.parse(
        plain, {"danian": "Danian"}
    )


@pytest.mark.parametrize(("game", "cards"), [("lanes", "core"), ("chaotic", "all")])
def test_wordings_leave_the_bundled_effects_as_they_are(game, cards):
    language, pool = (
        {"lanes": LANGUAGE, "chaotic": CHAOTIC}[game],
        Cards.load(game, {"cards": cards}).pool,
    )
    effects = {card["effect"] for card in pool if not is_blank(card["effect"])}
    reworded = {effect: reword(effect, language.wordings).text for effect in effects}
    for effect, text in reworded.items():
        assert text.replace("the ", "").split() == effect.replace("the ", "").split()


def as_printed(effect):
    for plain, printed in (
        ("^on play:", "When played,"),
        ("^on destroyed:", "When this is destroyed,"),
        ("^at round end:", "At the end of the round,"),
        (r"^when (.*?) is destroyed:", r"Whenever \1 dies,"),
        (r"\bmay\b", "you may"),
        (r"\bper\b", "for each"),
        (r"\bself\b(?! (creatures|champion|land|card))(?<!non-self)", "this"),
        (r"\bdraw 1\b", "draw a card"),
        (r"\bcannot\b", "can't"),
    ):
        effect = re.sub(plain, printed, effect)
    return f"{effect[0].upper()}{effect[1:]}."


def test_random_effects_mean_the_same_in_printed_words():
    rng, compared = random.Random(1), 0
    for _ in range(300):
        effect = Author(rng, False).ability()
        if "when self is destroyed" in effect:  # Its printed form is "on destroyed".
            continue
        assert compiled(as_printed(effect)) == compiled(effect), effect
        compared += as_printed(effect).lower() != f"{effect}.".lower()
    assert compared > 150


def test_jumbled_sentences_are_read_or_refused_at_a_place_in_them():
    rng, refused = random.Random(2), 0
    sentences = [text.split() for text in (*SAME, *(row["effect"] for row in rows_of(HOLLOW)))]
    for _ in range(400):
        one, other = rng.sample(sentences, 2)
        cut = rng.randrange(len(one) + 1)
        effect = " ".join(one[:cut] + other[rng.randrange(len(other)) :] + one[cut + 3 :])
        try:
            compiled(effect)
        except EffectError as error:
            assert 0 <= error.position <= len(effect), effect  # noqa: PT017
            refused += 1
    assert 0 < refused < 400


@pytest.mark.parametrize(
    ("effect", "at", "phrase"),
    [
        ("When destoyed, draw a card.", "destoyed", "when destroyed"),
        ("on destoryed: draw 1", "destoryed", "on destroyed"),
        ("When plaid, draw a card.", "plaid", "when played"),
        ("Undead you contrl get +1 attack.", "you", "you control"),
        ("At the end of the turn, draw a card.", "end", "at the end of the round"),
        ("This gets +1 attack for eech ally.", "for", "for each"),
        ("When played, destory an enemy.", "destory", "destroy"),
        ("allies in this lain get +1 attack", "lain", "in this lane"),
    ],
)
def test_an_error_offers_the_nearest_phrase_at_the_place_as_typed(effect, at, phrase):
    with pytest.raises(EffectError, match=f'Did you mean "{phrase}"') as raised:
        compiled(effect)
    assert effect[raised.value.position :].startswith(at)


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        ("on play: draw 1 if so", "step just before"),
        ("on play: draw 1 if you won this lane", "at round end"),
        ("self gets +1 attack per held undead", "hand is hidden"),
        ("on play: destroy discarded creatures", "on the board"),
        ("on play: recall 1 enemy discarded card", "your own discards"),
        ("When destroyed, return this to your hand.", "your own discards"),
        ("on play: swap enemies and target enemy", '"target"'),
        ("when other card is destroyed: it gets +1 attack", "destroyed by then"),
        ("on play: (in combat: draw 1)", "inside another"),
        ("The strongest enemy gets -1 attack.", "needs a trigger"),
        ("self gets +1 attack per 0 cards", "from 1 to 99"),
        ("When played, destroy the opposing Undead.", "the opposite enemy"),
        ("The enemy creature gets -2 attack.", "which card"),
        ("When played, draw a card from your opponent.", "your opponent discards"),
        ("While in the front row, allies get +1 attack.", "whose row"),
        ("When played, draw a card and gain 1 gold if you are behind.", "one step or both"),
        ("On play: if behind, draw 1. Gain 1 gold. Otherwise, draw 2.", "straight after"),
    ],
)
def test_what_could_not_be_played_is_refused(effect, cause):
    with pytest.raises(EffectError, match=cause):
        compiled(effect)


def test_the_numbers_of_printed_text_can_be_edited():
    effect = "When destroyed, summon a 1-attack Skeleton token. Gets +1 attack for every 3 lands."
    assert numbers_in(effect) == [1, 1, 3]
    plain = "on destroyed: summon 1 Skeleton token with 4 attack; self gets +1 attack per 2 lands"
    assert compiled(with_number(with_number(effect, 0, 4), 2, 2)) == compiled(plain)


@pytest.mark.parametrize(
    "limit",
    [f"8 or {word}" for word in ("less", "fewer", "lower", "more", "greater", "higher")]
    + ["8 attack or lower", "greater than 8", "≤ 8", "8 ≥ round", "> -8"],
)
def test_a_conditions_number_is_a_threshold_however_worded(limit):
    effect = f"gets +2 attack if {limit}"
    assert [is_threshold(effect, place) for place in (0, 1)] == [False, True]


def test_every_verb_has_its_row():
    assert set(VERBS) == set(Verb)
