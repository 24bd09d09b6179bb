"""Turns cards, rules and decks into the kernels' `Setup`."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import mean

from simulator.effects.columns import effect_problems
from simulator.engine.language.records import fill
from simulator.errors import InputError
from simulator.games.game import Conditions
from simulator.games.lanes import state
from simulator.games.lanes.language.abilities import Tables
from simulator.games.lanes.language.selections import Selections
from simulator.games.lanes.language.verbs import TIMINGS_LIKE, VERBS
from simulator.games.lanes.schema import MULLIGANS
from simulator.games.lanes.state import (
    AREA,
    MAX_FACTIONS,
    MAX_PILE,
    MAX_SHOP,
    Gauge,
    Options,
    Setup,
    Shelf,
    Step,
    Timing,
    Type,
    Verb,
)
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.problems import notice
from simulator.inputs.specs.rules import Rules

_USUAL_AMOUNT = 2  # A guess at what `per` counts, where that is not cards on the board.


def factions_of(pool: Pool) -> list[str | None]:
    """Kernels number them in this order."""
    return [None, *sorted({card["faction"] for card in pool} - {None})]


def basic_setup(pool: Pool, rules: Rules) -> Setup:
    """The cards and the rules of play: all that a script needs."""
    setup, tables, factions = Setup(), Tables(pool, strict=False), factions_of(pool)
    if len(factions) > MAX_FACTIONS:
        raise InputError(f"The pool has more than {MAX_FACTIONS - 1} factions.")
    read: list[Mapping[Timing, list[Step]]] = []
    if problems := list(effect_problems(pool, lambda card: read.append(tables.read(card)))):
        raise InputError(*problems)
    _set_selections(setup, tables.selections, len(pool))
    setup.sets_attack = any(s.verb == Verb.SET for steps in read for s in steps[Timing.AURA])
    fill(setup.steps, (step for steps in read for timed in steps.values() for step in timed))
    start = 0
    for card, steps, entry in zip(pool, read, setup.cards, strict=False):
        entry.type, entry.faction = Type[card["type"].upper()], factions.index(card["faction"])
        entry.attack, entry.gold, entry.price = card["attack"], card["gold"], card["price"] or 0
        entry.traits = tables.selections.traits_of(card)
        entry.timings = sum(bool(timed) << timing for timing, timed in steps.items())
        fill(entry.steps, accumulate(map(len, steps.values()), initial=start))
        _set_likes(entry, steps)
        entry.worth = _worth(setup, entry)
        start = entry.steps[len(Timing)]
    setup.pool_size = len(pool)
    attacks = [card["attack"] for card in pool if card["type"] != "item"]
    setup.typical_attack = 100 + round(100 * mean(attacks or [0]))
    _set_options(setup.options, rules)
    return setup


def _set_selections(setup: Setup, selections: Selections, first_token: int) -> None:
    fill(setup.selectors, selections.selectors)
    fill(setup.heaps, selections.heaps)
    setup.heap_count = len(selections.heaps)
    for number, token in enumerate(selections.tokens, first_token):
        entry = setup.cards[number]
        entry.type, entry.traits = Type.CREATURE, selections.traits_of(token)
        entry.attack, entry.gold = token.attack, token.gold


def _set_likes(card: state.Card, steps: Mapping[Timing, list[Step]]) -> None:
    for timing, timed in steps.items():
        card.timings_like |= bool(timed) << TIMINGS_LIKE.get(timing, timing)
        for like in (VERBS[step.verb].like for step in timed):
            card.verbs_like |= 0 if like is None else 1 << like


def _worth(setup: Setup, card: state.Card) -> int:
    """For mulligans: as if played in the centre, with half of what it could select there."""
    worth = 100 * card.attack + 30 * card.gold
    for index in range(card.steps[0], card.steps[len(Timing)]):
        step = setup.steps[index]
        if step.verb == Verb.GET:
            reach = 1 if step.targeted else _reach(setup, step.selector)
            reach *= _times(setup, step)
            worth += (100 * abs(step.attack) + 30 * step.amount) * reach // (1 + step.test_count)
        else:
            worth += VERBS[step.verb].worth // (1 + step.test_count)
    return max(0, min(worth, 30_000))


def _times(setup: Setup, step: Step) -> int:
    if step.per.gauge == Gauge.COUNT:
        return _reach(setup, step.per.number) // step.every
    return 1 if step.per.gauge == Gauge.NONE else _USUAL_AMOUNT


def _reach(setup: Setup, selector: int) -> int:
    return (setup.selectors[selector].places[AREA // 2].bit_count() + 1) // 2


def _set_options(options: Options, rules: Rules) -> None:
    for name in ("crystals", "items", "hand-size", "max-rounds", "deck-size", "shop-size"):
        setattr(options, name.replace("-", "_"), rules[name])
    options.champions = rules["champions"]
    options.draw_every = 1 if rules["draw"] == "9" else 3
    options.mulligan = MULLIGANS.index(rules["mulligan"])
    options.full_refill = rules["refill"] == "four"
    options.dearest = rules["tiebreak"] == "dearest"


def prepare(conditions: Conditions) -> tuple[Setup, list[list[int] | None]]:
    pool, rules = conditions.pool, conditions.rules
    setup = basic_setup(pool, rules)
    setup.known_decks = conditions.known_decks
    for index, card in enumerate(pool):
        limit = rules["copies"] if card["type"] in ("creature", "land") else 1
        setup.cards[index].limit = 0 if index in conditions.banned else limit
    shortages = _stock_factions(setup, pool, rules)
    if None in conditions.decks:
        if not setup.faction_count:
            raise InputError(f'No random deck is legal under "{rules.label}":', *shortages)
        for shortage in shortages:
            notice(f"Left out of random decks. {shortage}")
    return setup, [None if deck is None else playable(pool, deck) for deck in conditions.decks]


def playable(pool: Pool, deck: Sequence[int]) -> list[int]:
    """A deck as the kernels take it, legal or not. An item is in a shop once."""
    cards = [card for card in deck if pool[card]["type"] != "item"]
    items = list(dict.fromkeys(card for card in deck if pool[card]["type"] == "item"))
    if len(cards) > MAX_PILE or len(items) > MAX_SHOP:
        raise InputError(f"A deck of over {MAX_PILE} cards or {MAX_SHOP} items cannot be played.")
    return cards + items


def _stock_factions(setup: Setup, pool: Pool, rules: Rules) -> list[str]:
    """Returns why each faction that cannot make a deck cannot."""
    shortages = []
    named = list(enumerate(factions_of(pool)))
    for number, name in named[1:] or named:
        members = [(i, card) for i, card in enumerate(pool) if card["faction"] in (None, name)]
        shortage = _shortage(setup, rules, members)
        if shortage:
            shortages.append(f"{name or 'The pool'} has {shortage}.")
            continue
        faction = setup.factions[setup.faction_count]
        setup.faction_count += 1
        faction.number = number
        _stock(faction.cards, [index for index, card in members if card["type"] != "item"])
        _stock(faction.items, [index for index, card in members if card["type"] == "item"])
    return shortages


def _shortage(setup: Setup, rules: Rules, members: Sequence[tuple[int, Card]]) -> str | None:
    champions, creatures, lands, items = (
        sum(setup.cards[index].limit for index, _ in members if setup.cards[index].type == kind)
        for kind in Type
    )
    cards = min(champions, rules["champions"]) + creatures + lands
    if cards < rules["deck-size"]:
        return f"enough for {cards} cards of a deck, and deck-size is {rules['deck-size']}"
    if rules["items"] and items < rules["shop-size"]:
        return f"{items} items, and shop-size is {rules['shop-size']} (no-items needs none)"
    return None


def _stock(shelf: Shelf, cards: Sequence[int]) -> None:
    shelf.size = len(cards)
    fill(shelf.cards, cards)
