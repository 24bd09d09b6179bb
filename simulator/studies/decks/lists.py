"""Decks as people read them: their names, and their lists."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, groupby

from simulator.inputs.cards.pool import Pool
from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.combinations import combination_in

_KEY_CARDS = 3
_LONGEST_NAME = 48


def list_of(pool: Pool, deck: Cards) -> str:
    return "".join(f"{len(list(copies))} {pool[card].name}\n" for card, copies in groupby(deck))


def key_cards(breeder: Breeder, deck: Cards, others: Sequence[Cards]) -> list[str]:
    """Its combination's cards, or else its faction's, that most set it apart from the others."""
    combination = combination_in(breeder, deck)

    def rank(card: int) -> tuple[float, ...]:
        is_core = combination is not None and card in combination.cards
        is_naming = combination is not None and card in combination.naming
        return (
            is_core,
            is_naming,
            breeder.factions[card] is not None,
            _apart(card, deck, others),
            -card,
        )

    return [
        breeder.pool[card].name for card in sorted(set(deck), key=rank, reverse=True)[:_KEY_CARDS]
    ]


def _apart(card: int, deck: Cards, others: Sequence[Cards]) -> float:
    """How many more copies it holds than they do on average."""
    return deck.count(card) - sum(other.count(card) for other in others) / max(len(others), 1)


def _themes(breeder: Breeder, deck: Cards, others: Sequence[Cards]) -> Iterator[str]:
    """What it is built around, and then the cards that set it apart within its faction."""
    combination = combination_in(breeder, deck)
    yield " ".join(combination.tags) if combination else key_cards(breeder, deck, others)[0]
    kin = [other for other in others if breeder.faction_of(other) == breeder.faction_of(deck)]
    aparts = sorted((-_apart(card, deck, kin), card) for card in set(deck))
    yield from (breeder.pool[card].name for less, card in aparts if less < 0 and kin)


class Names:
    """Each is fit for a file on any system. A list keeps its name from one variant to the next."""

    def __init__(self) -> None:
        self._by_list: dict[str, str] = {}

    def of(self, breeder: Breeder, deck: Cards, others: Sequence[Cards]) -> str:
        listed = list_of(breeder.pool, deck)
        if listed not in self._by_list:
            faction = breeder.faction_of(deck) or "Deck"
            stems = [
                " ".join(re.findall(r"[\w'-]+", f"{faction} {theme}"))[:_LONGEST_NAME].strip()
                for theme in _themes(breeder, deck, others)
            ]
            taken = {name.casefold() for name in self._by_list.values()}
            names = chain(stems, (f"{stems[0]} {number}" for number in count(2)))
            self._by_list[listed] = next(name for name in names if name.casefold() not in taken)
        return self._by_list[listed]
