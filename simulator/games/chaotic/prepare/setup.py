"""Turns cards, rules and decks into the kernels' `Setup`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from simulator.engine.language.kernels import clone
from simulator.engine.language.records import fill
from simulator.errors import InputError
from simulator.games.chaotic.cards.attributes import (
    DISCIPLINES,
    TRIBES,
    admits,
    section_sizes,
    subtypes_of,
    tribe_of,
)
from simulator.games.chaotic.cards.schema import RULE_BOOK
from simulator.games.chaotic.players.fights import Trait
from simulator.games.chaotic.prepare.cards import Reader, type_of
from simulator.games.chaotic.prepare.suits import note_reach, note_suits
from simulator.games.chaotic.rules.board import mirrored_places, neighbours_of, starting_spaces
from simulator.games.chaotic.rules.random_decks import (
    FAMILY_PLACES,
    SURE,
    Contents,
    count_in,
    has_room,
    is_castable,
)
from simulator.games.chaotic.state.enums import Scans, Type
from simulator.games.chaotic.state.setup import (
    MAX_ARMY,
    MAX_PIECES,
    MAX_TARGETS,
    NONE,
    Entry,
    Options,
    Setup,
    Shelf,
    Theme,
)
from simulator.games.game import Conditions
from simulator.games.script_values import remembered
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.specs.rules import Rules, read_rules

_TYPICAL_DECK = 20

_Shelves = Mapping[Type, Sequence[int]]


def basic_setup(pool: Pool, rules: Rules) -> Setup:
    """The cards and the rules of play: all that a script needs."""
    return clone(_read_setup(pool, rules))


@remembered
def _read_setup(pool: Pool, rules: Rules) -> Setup:
    army = rules["army"]
    if army > MAX_ARMY:
        raise InputError(f"An army of {army} can be checked, but only up to {MAX_ARMY} are played.")
    setup, reader = Setup(), Reader(pool, rules)
    if problems := list(reader.read()):
        raise InputError(*problems)
    setup.pool_size, setup.checks_matter = len(pool), reader.tables.checks_matter()
    traits_named = reader.tables.selectors.traits_named
    fill(setup.tribe_traits, (traits_named("generic", "tribeless"), *map(traits_named, TRIBES)))
    setup.minion_trait, setup.chieftain_trait = traits_named("minion"), traits_named("chieftain")
    _set_blank(setup.blank)
    fill(setup.tallies, reader.tables.tallies)
    note_suits(reader.cards, reader.tables)
    fill(setup.cards, reader.cards)
    fill(setup.abilities, reader.tables.abilities)
    for plain, number in reader.tables.plains.items():
        fill(setup.plains[number], plain)
    fill(setup.steps, reader.tables.steps)
    fill(setup.tests, reader.tables.tests)
    fill(setup.selectors, reader.tables.selectors.items)
    fill(setup.appeals, (SURE * hitters**3 // army**3 for hitters in range(army + 1)))
    fill(setup.neighbours, neighbours_of(army))
    for side in range(2):
        for place, space in enumerate(starting_spaces(army, side)):
            setup.starts[MAX_ARMY * side + place] = space
            setup.halves[side] |= 1 << space
    _set_options(setup.options, rules)
    return setup


def _set_blank(entry: Entry) -> None:
    entry.times, entry.cap, entry.damage = 1, NONE, NONE
    fill(entry.targets, [NONE] * MAX_TARGETS)
    scene = entry.scene
    scene.card = scene.subject = scene.dealer = scene.victim = scene.place = NONE


def _set_options(options: Options, rules: Rules) -> None:
    limits = ("army", "build-points", "max-turns", "power-min", "power-max")
    for name in (*limits, "must-move", "activated", "striker-priority", "order-triggers"):
        setattr(options, name.replace("-", "_"), rules[name])
    fill(options.sizes, (section_sizes(rules)[kind.name.lower()] for kind in Type))
    fill(options.discipline_cards, (rules[f"{name}-cards"] for name in DISCIPLINES))
    options.scans = Scans[rules["scans"].upper()]
    options.brief_elements = rules["elements-last"] == "combat"
    options.ocg = rules["battle"] == "ocg"
    options.defender_draws = rules["first-draw"] == "defender"


def prepare(
    conditions: Conditions, unsupported: frozenset[int]
) -> tuple[Setup, list[list[int] | None]]:
    pool, rules = conditions.pool, conditions.rules
    setup = basic_setup(pool, rules)
    setup.known_decks = conditions.known_decks
    for card in conditions.banned:
        setup.cards[card].share = FAMILY_PLACES + 1
    playable_cards = [card for card in range(len(pool)) if card not in unsupported]
    note_reach([setup.cards[card] for card in playable_cards])
    everything = _by_type(pool, playable_cards)
    for kind in Type:
        _stock(setup.everything[kind], everything[kind])
    attacks = [setup.cards[card].profile for card in everything[Type.ATTACK]]
    for trait in range(Trait.COUNT + 1 if attacks else 0):
        setup.typical[trait] = _TYPICAL_DECK * sum(each[trait] for each in attacks) // len(attacks)
    if None in conditions.decks:
        _stock_themes(setup, pool, rules, everything)
    return setup, [
        None if deck is None else playable(pool, rules, deck) for deck in conditions.decks
    ]


def playable(pool: Pool, rules: Rules, deck: Sequence[int]) -> list[int]:
    """A deck as the kernels take it, legal or not, without the sections that the rules omit."""
    sections, sizes = _by_type(pool, deck), section_sizes(rules)
    if not sections[Type.CREATURE]:
        raise InputError("A deck without creatures cannot be played.")
    cards: list[int] = []
    for kind, section in sections.items():
        name = kind.name.lower()
        most = MAX_PIECES if kind >= Type.ATTACK else rules["army"]
        if sizes[name] and len(section) > most:
            raise InputError(
                f'A deck has {len(section)} {name} cards, and "{rules.label}" has room for {most}.'
            )
        cards += section if sizes[name] else ()
    return cards


def mirrored(pool: Pool, rules: Rules, deck: tuple[int, ...]) -> tuple[int, ...]:
    """Gear goes with its bearer. A list that is short of creatures, or of some gear, stays."""
    sections, army = _by_type(pool, deck), rules["army"]
    creatures, gear = sections[Type.CREATURE], sections[Type.BATTLEGEAR]
    if len(creatures) != army or len(gear) not in (0, army):
        return deck
    turned = (part[place] for part in (creatures, gear) if part for place in mirrored_places(army))
    return (*turned, *deck[len(creatures) + len(gear) :])


def uncastable(pool: Pool, deck: Sequence[int], cards: Iterable[int]) -> set[int]:
    """Those of some cards that are mugic which none of a deck's creatures starts able to cast."""
    setup, contents = _printed(pool), Contents()
    for card in deck:
        count_in(setup, contents, card)
    return {card for card in cards if not is_castable(setup, contents, card)}


@lru_cache(maxsize=2)
def _printed(pool: Pool) -> Setup:
    return basic_setup(pool, read_rules(None, RULE_BOOK))


def _by_type(pool: Pool, cards: Sequence[int]) -> _Shelves:
    return {kind: [card for card in cards if type_of(pool[card]) == kind] for kind in Type}


def _stock(shelf: Shelf, cards: Sequence[int]) -> None:
    shelf.size = len(cards)
    fill(shelf.cards, cards)


def _joins(card: Card, tribe: str) -> bool:
    return tribe_of(card) == tribe or (tribe == "M'arrillian" and "minion" in subtypes_of(card))


def _stock_themes(setup: Setup, pool: Pool, rules: Rules, everything: _Shelves) -> None:
    """A theme for each tribe that can make a deck, and a mixed one if any creature is left over."""
    creatures, left_over = everything[Type.CREATURE], set(everything[Type.CREATURE])
    for tribe in TRIBES:
        army = [card for card in creatures if _joins(pool[card], tribe)]
        if any(tribe_of(pool[card]) == tribe for card in army) and not _add_theme(
            setup, pool, everything, army
        ):
            left_over -= set(army)
    if left_over or not setup.theme_count:
        shortage = _add_theme(setup, pool, everything, creatures)
        if not setup.theme_count:
            raise InputError(f'No random deck is legal under "{rules.label}": {shortage}')


def _add_theme(setup: Setup, pool: Pool, everything: _Shelves, army: Sequence[int]) -> str | None:
    """Returns what it is short of, if it cannot make a deck."""
    kinds = {(tribe_of(pool[c]), "minion" in subtypes_of(pool[c])): pool[c] for c in army}.values()
    shelves = {
        kind: [card for card in cards if all(admits(pool[card], other) for other in kinds)]
        for kind, cards in {**everything, Type.CREATURE: army}.items()
    }
    contents, example = Contents(), list[int]()
    for kind, cards in shelves.items():
        size = setup.options.sizes[kind]
        section = list(_cheapest(setup, contents, cards, size))
        if len(section) < size:
            return (
                f"the pool has enough for {len(section)} of its {size} {kind.name.lower()} cards."
            )
        example += section
    if contents.points > setup.options.build_points:
        return f"the cheapest attacks cost {contents.points} build points."

    theme: Theme = setup.themes[setup.theme_count]
    setup.theme_count += 1
    for kind, cards in shelves.items():
        _stock(theme.shelves[kind], cards)
    average = setup.options.build_points / max(setup.options.sizes[Type.ATTACK], 1)
    attacks = ((card, setup.cards[card]) for card in shelves[Type.ATTACK])
    _stock(
        theme.staples, [card for card, each in attacks if each.base > 0 and each.points <= average]
    )
    fill(theme.example, example)
    points = (setup.cards[card].points for card in example if setup.cards[card].type == Type.ATTACK)
    fill(theme.cheapest, accumulate(sorted(points), initial=0))
    return None


def _cheapest(setup: Setup, contents: Contents, cards: Sequence[int], size: int) -> Iterator[int]:
    """A legal section that leaves the most room for the rest."""

    def demands(card: int) -> tuple[bool, int, int]:
        return setup.cards[card].legendary, setup.cards[card].points, setup.cards[card].share

    for card in sorted(cards, key=demands):
        while size and has_room(setup, contents, card):
            count_in(setup, contents, card)
            size -= 1
            yield card
