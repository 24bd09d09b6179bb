"""The deck rules."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulator.games.game import Violation
from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules


def violations(pool: Pool, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    """An unknown name may be a card or an item, so it counts as whichever is short."""
    listed = [pool[card] for card in deck.cards]
    cards = Counter(card for card in listed if card["type"] != "item")
    items = Counter(card for card in listed if card["type"] == "item")
    as_items = min(
        len(deck.unknown), max(0, cards.total() + len(deck.unknown) - rules["deck-size"])
    )

    size = cards.total() + len(deck.unknown) - as_items
    if size != rules["deck-size"]:
        message = f"The deck has {size} cards besides its items, and needs {rules['deck-size']}."
        yield Violation("size", None, message)
    for card, copies in cards.items():
        is_champion = card["type"] == "champion"
        limit = 1 if is_champion else rules["copies"]
        if copies > limit:
            message = f"{card.name} has {copies} copies, and the limit is {limit}."
            yield Violation("champions" if is_champion else "copies", card.name, message)
    champions = sum(copies for card, copies in cards.items() if card["type"] == "champion")
    if champions > rules["champions"]:
        message = f"The deck has {champions} champions, and the limit is {rules['champions']}."
        yield Violation("champions", None, message)

    used = cards + items if rules["items"] else cards
    factions = Counter(card["faction"] for card in used.elements() if card["faction"])
    if len(factions) > 1:
        ((main, _),) = factions.most_common(1)
        for card in used:
            if card["faction"] not in (None, main):
                message = f"{card.name} is of {card['faction']}, but the deck is mostly {main}."
                yield Violation("faction", card.name, message)

    if rules["items"]:
        if items.total() + as_items != rules["shop-size"]:
            message = (
                f"The shop has {items.total() + as_items} items, and needs {rules['shop-size']}."
            )
            yield Violation("shop", None, message)
        for item, copies in items.items():
            if copies > 1:
                yield Violation("shop", item.name, f"{item.name} is in the shop {copies} times.")


def cuts(pool: Pool, rules: Rules, deck: Sequence[int]) -> Iterator[str]:
    items = Counter(pool[card].name for card in deck if pool[card]["type"] == "item")
    if items and not rules["items"]:
        yield f"These rules have no shop, so its items are left out: {listing(map(quote, items))}."
    elif repeated := [quote(name) for name, copies in items.items() if copies > 1]:
        yield f"A shop holds an item once, so further copies are left out: {listing(repeated)}."
