"""The deck rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from simulator.effects.language import is_blank
from simulator.games.chaotic.cards.attributes import (
    GENERIC,
    admits,
    family_name,
    family_of,
    loyalty_of,
    mugic_cost,
    section_sizes,
    tribe_of,
    uses_x,
    without_print_note,
)
from simulator.games.game import Violation
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.names import fold
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules

MAX_COPIES = 2
MAX_ATTACK_POINTS = 5

BEYOND_BUNDLED = (
    "--cards all has every printed card. For others, pass --cards with the folder of the "
    "community's chaoticbackup database, or with a sheet of your own."
)


def violations(pool: Pool, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    """Cards of a type that the rule set omits are ignored."""
    sizes = section_sizes(rules)
    cards = [pool[card] for card in deck.cards if sizes[pool[card]["type"]]]
    yield from _size(cards, sizes, len(deck.unknown))
    yield from _names(cards)
    yield from _legendary(cards)
    yield from _loyal(cards)
    yield from _build_points(cards, rules["build-points"])


def cuts(pool: Pool, rules: Rules, deck: Sequence[int]) -> Iterator[str]:
    sizes = section_sizes(rules)
    omitted = Counter(pool[card]["type"] for card in deck if not sizes[pool[card]["type"]])
    if omitted:
        sections = ", ".join(f"{count} {kind}" for kind, count in omitted.items())
        yield f"Cards of the types that these rules omit are left out: {sections}."


def _counted(cards: Sequence[Card]) -> str:
    """Semicolons part the cards, as their names hold commas."""
    return "; ".join(f"{copies} {card.name}" for card, copies in Counter(cards).items())


def _size(cards: Sequence[Card], sizes: Mapping[str, int], unknown: int) -> Iterator[Violation]:
    """An unknown name may be of any type, so it stands in wherever the deck is short."""
    held = Counter(card["type"] for card in cards)
    gaps = sum(max(0, size - held[kind]) for kind, size in sizes.items())
    for kind, size in sizes.items():
        spare = held[kind] - size
        found = f"The deck has {held[kind]} {kind} card{'s' * (held[kind] != 1)}, and needs {size}"
        if spare > 0:
            yield Violation("size", None, f"{found}. Remove {spare}.")
        elif spare < 0 and not unknown:
            yield Violation("size", None, f"{found}. Add {-spare}.")
        elif spare < 0 and gaps > unknown:
            short = f"Even with its unknown cards, it is {gaps - unknown} short in all."
            yield Violation("size", None, f"{found}. {short}")
    if unknown > gaps and all(sizes.values()):
        total, needed = len(cards) + unknown, sum(sizes.values())
        message = f"With its unknown cards the deck has {total} in all, and needs {needed}."
        yield Violation("size", None, message)


def _names(cards: Sequence[Card]) -> Iterator[Violation]:
    families: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        families[family_of(card)].append(card)
    for family in families.values():
        name = family_name(family[0])
        found = f"{len(family)} cards named {name}"
        if any(card.name != name for card in family):
            found += f" ({_counted(family)})"
        if len(family) > MAX_COPIES:
            message = f"The deck has {found}, and the limit is {MAX_COPIES}, whatever the version."
            yield Violation("copies", name, message)
        unique = next((card for card in family if card["unique"]), None)
        if unique and len(family) > 1:
            message = f"{unique.name} is Unique, but the deck has {found}. Keep one."
            yield Violation("unique", unique.name, message)


def _legendary(cards: Sequence[Card]) -> Iterator[Violation]:
    legends = [card for card in cards if card["legendary"]]
    if len(legends) > 1:
        message = f"The deck has {len(legends)} Legendary cards ({_counted(legends)}). Keep one."
        yield Violation("legendary", None, message)


def _loyal(cards: Sequence[Card]) -> Iterator[Violation]:
    army = [card for card in dict.fromkeys(cards) if card["type"] == "creature"]
    for card in dict.fromkeys(cards):
        if strangers := [creature for creature in army if not admits(card, creature)]:
            names = "; ".join(
                f"{each.name} ({tribe_of(each).replace(GENERIC, 'Tribeless')})"
                for each in strangers
            )
            message = (
                f"{card.name} is Loyal, so every creature must be {' or '.join(loyalty_of(card))}. "
                f"Replace it, or these: {names}."
            )
            yield Violation("loyal", card.name, message)


def _build_points(cards: Sequence[Card], limit: int) -> Iterator[Violation]:
    attacks = [card for card in cards if card["type"] == "attack"]
    for card in dict.fromkeys(attacks):
        if card["bp"] > MAX_ATTACK_POINTS:
            message = (
                f"{card.name} costs {card['bp']} build points, and an attack may cost "
                f"{MAX_ATTACK_POINTS} at most."
            )
            yield Violation("build-points", card.name, message)
    total = sum(card["bp"] for card in attacks)
    if total > limit:
        message = (
            f"The attacks cost {total} build points, and the limit is {limit}. "
            f"Swap in cheaper ones to save {total - limit}."
        )
        yield Violation("build-points", None, message)


def cards_named(pool: Pool, name: str) -> list[int]:
    """What a ban covers: every version of a bare name, and every print of any name."""
    if found := _by_name(pool).get(_key(name)):
        return list(found)
    prints = {fold(pool[index].base_name) for index in pool.matches(name)}
    return [index for index, card in enumerate(pool) if fold(card.base_name) in prints]


@lru_cache(maxsize=4)
def _by_name(pool: Pool) -> dict[str, list[int]]:
    families, versions = defaultdict(list), defaultdict(list)
    for index, card in enumerate(pool):
        families[_key(family_name(card))].append(index)
        versions[_key(without_print_note(card.base_name))].append(index)
    return {**versions, **families}


def _key(name: str) -> str:
    return fold(re.sub(r"(?i)^the |, the$", "", name))


def unusual_costs(pool: Pool) -> Iterator[str]:
    """Mugic that is dearer than any printed, or whose cost may have been forgotten."""
    dear, blank = [], []
    for card in (card for card in pool if card["type"] == "mugic"):
        cost = mugic_cost(card)
        if cost is None and is_blank(card["text"]) and not uses_x(card):
            blank.append(quote(card.name))
        elif cost is not None and cost > (10 if tribe_of(card) == "M'arrillian" else 3):
            dear.append(f"{quote(card.name)} costs {cost}")
    if dear:
        yield f"Printed mugic costs go up to 3, or 10 for M'arrillians, but {listing(dear)}."
    if blank:
        yield f"A blank mugic cost means X, but no text explains an X on {listing(blank)}."
