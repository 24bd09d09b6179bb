"""What random decks need to know of cards, so that attacks, gear and mugic suit an army."""

from collections.abc import Iterator, Sequence

from simulator.engine.language.records import fill
from simulator.games.chaotic.language.abilities import Tables
from simulator.games.chaotic.language.selectors import union
from simulator.games.chaotic.players.fights import Trait
from simulator.games.chaotic.state.enums import Check, Gauge, Relation, Type, Value
from simulator.games.chaotic.state.game import elements_of
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENT_VALUES,
    GENERIC,
    NONE,
    TRIBES,
    Card,
    Selector,
)

_GOOD_AT_CHALLENGES, _GOOD_AT_CHECKS = 75, 70
_EASY, _EASY_CHECK, _NOBODY = 50, 16, 31  # A Stat Check that many pass, and its place in `hits`.


def note_suits(cards: Sequence[Card], tables: Tables) -> None:
    for card in cards:
        if card.type == Type.CREATURE:
            _note_creature(card)
        elif card.type == Type.ATTACK:
            fill(card.best_hits, [*_hits_of(card, tables), _NOBODY, _NOBODY, _NOBODY][:3])
        elif card.type == Type.BATTLEGEAR:
            for selector in _asked_of_bearer(card, tables):
                card.wants |= union(list(selector.any_of)[: selector.trait_clauses])
                card.hits |= (union(selector.having) & ELEMENT_VALUES) >> Value.ELEMENT


def note_reach(cards: Sequence[Card]) -> None:
    """These are all that can be dealt, so that cards outside the format change no deck."""
    most = [0] * TRIBES
    for card in cards:
        for tribe in {GENERIC, card.tribe} if card.type == Type.CREATURE else ():
            most[tribe] = max(most[tribe], card.counters)
    for card in cards:
        card.reach = min(card.counters, most[card.tribe])


def _hits_of(attack: Card, tables: Tables) -> list[int]:
    """What its damage depends on, the likeliest first."""
    spell = tables.abilities[attack.spell]
    easy = {
        Trait.CHECK + test.left.number: _EASY_CHECK + test.left.number
        for step in tables.steps[spell.effects : spell.stop]
        for test in tables.tests[step.first_test : step.stop_test]
        if test.check == Check.STAT_CHECK and test.right.number <= _EASY
    }
    parts = (Trait.BASE, *range(Trait.BASE))
    return [easy.get(part, part) for part in parts if attack.profile[part] > 0]


def _note_creature(card: Card) -> None:
    stats = list(card.printed)[:DISCIPLINES]
    card.hits = elements_of(card.printed) | 1 << Trait.BASE
    for stat, level in enumerate(stats):
        card.hits |= (level >= _GOOD_AT_CHALLENGES) << Trait.CHALLENGE + stat
        card.hits |= (level >= _GOOD_AT_CHECKS) << Trait.CHECK + stat
        card.hits |= (level >= _EASY) << _EASY_CHECK + stat
    card.rank = card.printed[Value.ENERGY] + sum(stats) // 8 - 25 * card.counters


def _asked_of_bearer(card: Card, tables: Tables) -> Iterator[Selector]:
    text = card.texts[0]
    for step in tables.steps[text.first_step : text.stop_step]:
        tests = tables.tests[step.first_test : step.stop_test]
        counted = (test.left.number for test in tests if test.left.gauge == Gauge.COUNT)
        for number in (step.selector, *counted):
            if number != NONE and tables.selectors.items[number].relations & Relation.SELF:
                yield tables.selectors.items[number]
