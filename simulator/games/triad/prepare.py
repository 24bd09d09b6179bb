"""Turns cards, rules and decks into the kernels' `Setup`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice

from simulator.engine.language.records import fill
from simulator.errors import InputError
from simulator.games.game import Conditions
from simulator.games.triad import legality
from simulator.games.triad.rules.captures import beats
from simulator.games.triad.rules.turns import ELEMENT_ODDS
from simulator.games.triad.schema import DRAW_RULES, SIDES, TRADES, spins_of
from simulator.games.triad.state import (
    HAND,
    PER_MILLE,
    STRENGTHS,
    DrawnDeck,
    Draws,
    Odds,
    Options,
    Setup,
    State,
    Supply,
    options_of,
    side_of,
)
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules


def words_of(pool: Pool, column: str) -> list[str]:
    """The pool's elements or types. Kernels number them from 1, in this order."""
    return sorted({card[column] for card in pool if card[column] is not None})


def spun(state: State, setup: Setup) -> tuple[str, ...]:
    """The switches that Roulette added to this game."""
    usual, options = _switches_on(setup.options), _switches_on(options_of(state, setup))
    return tuple(name for name in options if name not in usual)


def _switches_on(options: Options) -> list[str]:
    plain = ("same", "plus", "reverse", "fallen-ace", "order", "chaos", "swap")
    switches = {
        "open": options.shown == HAND,
        "three-open": 0 < options.shown < HAND,
        **{name: getattr(options, name.replace("-", "_")) for name in plain},
        "ascension": options.type_step > 0,
        "descension": options.type_step < 0,
        "sudden-death": options.draws == Draws.SUDDEN_DEATH,
    }
    return [name for name, is_on in switches.items() if is_on]


def basic_setup(pool: Pool, rules: Rules) -> Setup:
    """The cards and the rules of play: all that a script needs, until a player joins it."""
    setup = Setup()
    elements, types = (
        {word: number for number, word in enumerate(words_of(pool, column), 1)}
        for column in ("element", "type")
    )
    setup.pool_size, setup.elements = len(pool), len(elements)
    for card, entry in zip(pool, setup.cards, strict=False):
        entry.face = sum(card[name] << (8 * side) for side, name in enumerate(SIDES))
        entry.element, entry.type = elements.get(card["element"], 0), types.get(card["type"], 0)
        entry.level, entry.stars = legality.level_of(card), card["stars"] or 0
    _set_options(setup.options, rules)
    return setup


def _set_options(options: Options, rules: Rules) -> None:
    for switch in ("same", "same-wall", "plus", "combo", "reverse", "fallen-ace", "order"):
        setattr(options, switch.replace("-", "_"), rules[switch])
    options.elemental = rules["elemental"]
    options.friends_count = rules["edition"] != "tabletop"
    options.console = rules["edition"] == "ff8-console"
    options.type_step = rules["ascension"] - rules["descension"]
    options.draws = next((number for number, rule in enumerate(DRAW_RULES, 1) if rules[rule]), 0)
    options.outlook = rules["reverse"] + 2 * rules["fallen-ace"]
    options.max_rounds = rules["max-rounds"]
    options.trade = TRADES.index(rules["trade"])


def prepare(conditions: Conditions) -> tuple[Setup, list[list[int] | None]]:
    pool, rules = conditions.pool, conditions.rules
    setup = basic_setup(pool, rules)
    _set_chance(setup, rules)
    setup.known_decks = conditions.known_decks
    setup.twins = any(deck is not None for deck in conditions.decks) or bool(
        conditions.has_field or rules["swap"] or rules["sudden-death"] or rules["roulette"]
    )
    expect(setup, conditions)
    hands: list[list[int] | None] = [None, None]
    for side, (deck, fixed) in enumerate(zip(conditions.decks, conditions.fixed, strict=True)):
        if deck is not None and fixed is None:
            hands[side] = _take_deck(setup.collections[side], pool, rules, deck)
        elif deck is not None:
            hands[side] = list(deck[:HAND])  # They only keep the places of the cards to be drawn.
    return setup, hands


def expect(setup: Setup, conditions: Conditions) -> None:
    """Add what players guess hidden cards from."""
    rules = conditions.rules
    setup.limits.one_copy = legality.one_copy_only(rules)
    setup.limits.stars = legality.limits_stars(rules)
    setup.limits.total_level = rules["max-total-level"] or 0
    _stock_pool(setup, conditions)
    if setup.options.draft:
        _stock_ranks(setup, rules)
    for drawn, deck, fixed in zip(
        setup.drawn_decks, conditions.decks, conditions.fixed, strict=True
    ):
        if deck is not None and fixed is not None:
            if problem := legality.undrawable(len(deck), fixed):
                raise InputError(f"A deck cannot be played. {problem}")
            drawn.size, drawn.fixed = len(deck), fixed
            fill(drawn.cards, deck)
    every = [setup.options, *list(setup.spins)[: setup.options.spins]]
    for outlook, options in {each.outlook: each for each in every}.items():
        for odds, drawn in zip(setup.odds[outlook], setup.drawn_decks, strict=True):
            _estimate_threats(odds, setup, options, _likely_cards(setup, drawn))


def _set_chance(setup: Setup, rules: Rules) -> None:
    _set_dealing(setup.options, rules)
    if rules["elemental"] and setup.elements == 0:
        raise InputError(
            f'The rules "{rules.label}" have elemental on, but no card of the pool has an '
            "element to mark cells with. Add an element column, or add no-elemental."
        )
    spins = list(spins_of(rules.options)) if rules["roulette"] else []
    setup.options.spins = len(spins)
    for options, added in zip(setup.spins, spins, strict=False):
        spun = replace(rules, options={**rules.options, **dict.fromkeys(added, True)})
        _set_options(options, spun)
        _set_dealing(options, spun)
        options.spins = len(spins)


def _set_dealing(options: Options, rules: Rules) -> None:
    options.chaos, options.swap, options.random = rules["chaos"], rules["swap"], rules["random"]
    options.shown = HAND if rules["open"] else 3 if rules["three-open"] else 0
    options.draft = rules["draft"]
    options.element_chance = round(rules["element-chance"] * ELEMENT_ODDS) * rules["elemental"]


def _stock_ranks(setup: Setup, rules: Rules) -> None:
    supply = list(islice(setup.supply.cards, setup.supply.size))
    ranks = [[card for card in supply if setup.cards[card].stars == n + 1] for n in range(HAND)]
    if not all(ranks):
        raise InputError(
            f'The rules "{rules.label}" have draft on, which needs cards of 1 to 5 stars. '
            "Add --cards ffxiv, or a stars column."
        )
    fill(setup.by_stars, chain(*ranks))
    fill(setup.star_starts, accumulate(map(len, ranks), initial=0))


def _stock_pool(setup: Setup, conditions: Conditions) -> None:
    """The supply for random decks and for guesses at hidden cards."""
    pool, rules = conditions.pool, conditions.rules
    cards = [card for card in range(len(pool)) if card not in conditions.banned]
    if not _stock(setup.supply, pool, rules, cards):
        if None in conditions.decks:
            raise InputError(
                f'No five different cards of the pool make a legal hand under "{rules.label}" '
                f"({len(cards)} to choose from), so random decks cannot be dealt."
            )
        _fill_supply(setup.supply, range(len(pool)), ())
    for entry in range(setup.supply.size):
        setup.cards[setup.supply.cards[entry]].in_supply = True


def _stock(supply: Supply, pool: Pool, rules: Rules, cards: Sequence[int]) -> bool:
    """Fill a supply, less the cards that are too high for any hand. False if no hand is legal."""
    cheapest = legality.cheapest_hand(pool, rules, cards)
    if cheapest is None:
        return False
    cards = [card for card in cards if legality.within_level(pool[card], rules)]
    if rules["max-total-level"] is not None:
        levels = sorted(legality.level_of(pool[card]) for card in cards)
        room = rules["max-total-level"] - sum(levels[: HAND - 1])
        cards = [card for card in cards if legality.level_of(pool[card]) <= room]
    _fill_supply(supply, cards, legality.cheapest_hand(pool, rules, cards) or ())
    return True


def _fill_supply(supply: Supply, cards: Sequence[int], example: Sequence[int]) -> None:
    copies = Counter(cards)
    supply.size = len(cards)
    fill(supply.cards, cards)
    fill(supply.copies, (copies[card] for card in cards))
    fill(supply.example, example)


def _take_deck(collection: Supply, pool: Pool, rules: Rules, deck: Sequence[int]) -> list[int]:
    """The five that a fixed deck plays; under Random, its collection replaces them each deal."""
    best = _best_places(pool, rules, deck)
    if rules["random"] and not _stock(collection, pool, rules, deck):
        _fill_supply(collection, deck, best)
    return [deck[place] for place in best]


def playable(pool: Pool, rules: Rules, deck: Sequence[int]) -> list[int]:
    return [deck[place] for place in _best_places(pool, rules, deck)]


def _best_places(pool: Pool, rules: Rules, deck: Sequence[int]) -> Sequence[int]:
    if len(deck) < HAND:
        raise InputError(f"A deck of {len(deck)} cards cannot be played: a hand needs {HAND}.")
    best = range(HAND) if len(deck) == HAND else legality.best_hand(pool, rules, deck)
    if best is None:
        raise InputError(
            f"No five of a deck's {len(deck)} cards make a legal hand. To play an illegal hand, "
            "give a deck of exactly five."
        )
    return best


def _likely_cards(setup: Setup, drawn: DrawnDeck) -> Counter[int]:
    """In the proportions in which a hand holds them."""
    if not drawn.size:
        return Counter(islice(setup.supply.cards, setup.supply.size))
    cards, choices = list(drawn.cards)[: drawn.size], max(drawn.size - drawn.fixed, 1)
    return Counter(cards[: drawn.fixed] * choices + cards[drawn.fixed :] * (HAND - drawn.fixed))


def _estimate_threats(odds: Odds, setup: Setup, options: Options, cards: Counter[int]) -> None:
    """In integers, so that every machine gets the same table."""
    strengths, size = range(STRENGTHS), cards.total()
    for attack in strengths:
        odds.victims[attack] = sum(beats(options, attack, each) << each for each in strengths)
    faces = [setup.cards[card].face for card in cards.elements()]
    for side in range(4):
        attacks = Counter(side_of(face, side ^ 2) for face in faces)
        for defence in strengths:
            harmless = sum(n for a, n in attacks.items() if not odds.victims[a] >> defence & 1)
            for hidden in range(HAND + 1):
                safe = PER_MILLE * harmless**hidden // size**hidden
                odds.hidden_threats[hidden][side][defence] = PER_MILLE - safe
