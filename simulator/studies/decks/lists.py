"""Decks as people read them: their names, and their lists."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby

from simulator.inputs.cards.pool import Pool
from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.combinations import combination_in

_KEY_CARDS = 3
_LONGEST_NAME = 48


def list_of(pool: Pool, deck: Cards) -> str:
    return "".join(f"{len(list(copies))} {pool[card].name}\n" for card, copies in groupby(deck))


def key_cards(breeder: Breeder, deck: Cards, others: Sequence[Cards]) -> list[str]:
    """Its combination's cards, or else its faction's, that most set it apart from the others."""
    held, combination = Counter(deck), combination_in(breeder, deck)

    def rank(card: int) -> tuple[float, ...]:
        apart = held[card] - sum(other.count(card) for other in others) / max(len(others), 1)
        is_core = combination is not None and card in combination.cards
        is_naming = combination is not None and card in combination.naming
        return is_core, is_naming, breeder.factions[card] is not None, apart, -card

    return [breeder.pool[card].name for card in sorted(held, key=rank, reverse=True)[:_KEY_CARDS]]


class Names:
    """Each is fit for a file on any system. A list keeps its name from one variant to the next."""

    def __init__(self) -> None:
        self._by_list: dict[str, str] = {}

    def of(self, breeder: Breeder, deck: Cards, others: Sequence[Cards]) -> str:
        listed = list_of(breeder.pool, deck)
        if listed not in self._by_list:
            combination = combination_in(breeder, deck)
            theme = (
                " ".join(combination.tags) if combination else key_cards(breeder, deck, others)[0]
            )
            words = re.findall(r"[\w'-]+", f"{breeder.faction_of(deck) or 'Deck'} {theme}")
            stem = " ".join(words)[:_LONGEST_NAME].strip()
            taken = {name.casefold() for name in self._by_list.values()}
            names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
            self._by_list[listed] = next(name for name in names if name.casefold() not in taken)
        return self._by_list[listed]
