"""Random decks are legal, and make sense."""

from functools import cache
from statistics import mean

import pytest

from simulator.api.sources.loading import Cards
from simulator.engine import protocol
from simulator.engine.program import load_program
from simulator.engine.protocol import Deck
from simulator.games.chaotic.cards.attributes import ELEMENTS, elements_of, subtypes_of, tribe_of
from simulator.games.chaotic.cards.legality import violations
from simulator.games.chaotic.rules.random_decks import draw_deck
from simulator.games.game import Conditions
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.specs.rules import read_rules
from tests.games.chaotic.duel import GAME

DOP, BOTH = ("dop",), ("dop", "sampler")
RULES = (
    "1v1",
    "3v3",
    "6v6",
    "10v10",
    "army=28",
    "limited",
    "apprentice",
    "advanced-apprentice",
    "ocg",
)
CASES = [(rules, sets) for rules in RULES for sets in (DOP, BOTH)]


@cache
def pool_of(sets):
    return Cards.load(GAME.name, {"cards": sets}).pool


@cache
def draw(rules, sets, banned=frozenset()):
    pool, read = pool_of(sets), read_rules(rules, GAME.rule_book)
    setup, _ = GAME.prepare(Conditions(pool, read, banned))
    decks, deck = [], Deck()
    for key in range(40):
        draw_deck(setup, deck, key, key % 2)
        decks.append(tuple(deck.cards[: deck.size]))
    return pool, read, decks


def section(pool, deck, kind):
    return [pool[card] for card in deck if pool[card]["type"] == kind]


def can_cast(caster, song, army, pool):
    """Or, if none of its tribe in the pool starts able to, whether it comes as near as any."""
    effect = caster["effect"] or ""
    brainwashed = "minion" in subtypes_of(caster) and any(
        "chieftain" in subtypes_of(c) for c in army
    )
    is_kin = tribe_of(song) == tribe_of(caster) or "casts for every tribe" in effect
    kin = (card for card in pool if tribe_of(song) in ("Generic", tribe_of(card)))
    most = max(card["counters"] or 0 for card in kin)
    has_counters = caster["counters"] >= min(song["cost"], most) or "fluidmorph" in effect
    return has_counters and (tribe_of(song) == "Generic" or (is_kin and not brainwashed))


@pytest.mark.parametrize(("rules", "sets"), CASES)
def test_random_decks_are_legal_and_differ(rules, sets):
    pool, read, decks = draw(rules, sets)
    for deck in decks:
        assert list(violations(pool, read, DeckList("random", deck, (), None, ""))) == []
    assert len(set(decks)) == len(decks)


@pytest.mark.parametrize(("rules", "sets"), [case for case in CASES if case[0] != "ocg"])
def test_attacks_leave_at_most_2_build_points_unspent(rules, sets):
    pool, read, decks = draw(rules, sets)
    spent = [sum(card["bp"] for card in section(pool, deck, "attack")) for deck in decks]
    assert min(spent) >= read["build-points"] - 2


@pytest.mark.parametrize("sets", [DOP, BOTH])
@pytest.mark.parametrize("rules", ["1v1", "3v3", "6v6", "10v10", "limited"])
def test_the_army_can_cast_its_mugic(rules, sets):
    pool, _, decks = draw(rules, sets)
    for deck in decks:
        army = section(pool, deck, "creature")
        for song in section(pool, deck, "mugic"):
            assert any(can_cast(caster, song, army, pool) for caster in army), (
                song.name,
                [c.name for c in army],
            )


def test_casters_stand_behind():
    pool, _, decks = draw("6v6", DOP)
    armies = [section(pool, deck, "creature") for deck in decks]
    front, back = (
        mean(c["counters"] for army in armies for c in army[row]) for row in (slice(3), slice(3, 6))
    )
    assert back > 2 * front


def test_attacks_that_need_an_element_go_to_armies_that_have_it():
    def share(decks, armies):
        return mean(
            any(attack[element] for element in elements_of(fighter))
            for deck, army in zip(decks, armies, strict=True)
            for attack in section(pool, deck, "attack")
            if not attack["base"] and any(attack[element] for element in ELEMENTS)
            for fighter in section(pool, army, "creature")
        )

    pool, _, decks = draw("6v6", DOP)
    assert share(decks, decks) > 1.3 * share(decks, decks[1:] + decks[:1])


@pytest.mark.parametrize("cards", ["dop", "all"])
def test_every_playable_card_is_dealt(cards):
    pool, rules = pool_of((cards,)), read_rules(None, GAME.rule_book)
    setup, _ = GAME.prepare(Conditions(pool, rules, frozenset()))
    deal, deck = load_program(GAME.kernels)[protocol.draw_deck], Deck()
    missing = set(range(len(pool))) - GAME.unsupported(pool, rules)
    for key in range(100_000):
        deal(setup, deck, key, 0)
        missing.difference_update(deck.cards[: deck.size])
        if not missing:
            break
    assert [pool[card].name for card in missing] == []


def test_every_tribe_is_drawn_and_no_army_of_the_first_set_is_mixed():
    pool, _, decks = draw("6v6", DOP)
    armies = {frozenset(map(tribe_of, section(pool, deck, "creature"))) for deck in decks}
    assert armies == {frozenset([t]) for t in ("OverWorld", "UnderWorld", "Danian", "Mipedian")}


def test_marrillians_take_minions():
    pool, _, decks = draw("6v6", BOTH)
    armies = [section(pool, deck, "creature") for deck in decks]
    led = [army for army in armies if any("chieftain" in subtypes_of(card) for card in army)]
    assert any("minion" in subtypes_of(card) for army in led for card in army)


def test_a_banned_card_is_never_drawn():
    banned = frozenset(range(0, len(pool_of(DOP)), 5))
    assert banned.isdisjoint(card for deck in draw("6v6", DOP, banned)[2] for card in deck)
