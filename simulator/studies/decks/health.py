"""What a settled field amounts to: how open it is, and how well it stands up to a new deck."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np

from simulator.games.game import Estimate, Row
from simulator.runs.arena import pairs_of
from simulator.stats.intervals import FIRST_SEAT_SCORE, SIDE_SCORE, Floats, score_estimate
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.counter import counter_decks
from simulator.studies.decks.field import Field, overlap
from simulator.studies.decks.workshop import Workshop

IN_PLAY = 0.05  # The share of decks that must hold a card for it to count as played.
CONVERGED = 0.6  # The most that a fresh counter-deck may score.

COLUMNS = {
    "effective_decks": float,
    "top_faction": str,
    "top_faction_share": float,
    "cards_in_play": int,
    **Estimate.types("exploitability"),
    **Estimate.types("first_score"),
    "converged": bool,
}


@dataclass(frozen=True)
class Health:
    row: Row
    counter: Cards


def inclusions(field: Field, cards: int) -> Floats:
    """By card, the share of the mix that holds it."""
    held = np.array([np.bincount(deck, minlength=cards) > 0 for deck in field.decks])
    shares: Floats = np.minimum((held * field.shares[:, None]).sum(axis=0), 1)
    return shares


def effective_decks(field: Field) -> float:
    """How many equally played decks would be as varied. Similar lists count as fewer."""
    alike = [max(2 * overlap(*pair) - 1, 0) for pair in product(field.decks, repeat=2)]
    return float(1 / (np.outer(field.shares, field.shares).ravel() * alike).sum())


def faction_shares(shop: Workshop, field: Field) -> Counter[str]:
    shares = Counter[str]()
    for deck, share in zip(field.decks, field.shares, strict=True):
        if (faction := shop.breeder.faction_of(deck)) is not None:
            shares[faction] += share
    return shares


def health_of(shop: Workshop, field: Field, searching: float, measuring: int) -> Health:
    """The counter-deck comes from a search that knows only the lists, and meets fresh deals."""
    counter = counter_decks(shop, field.mix, field.decks, searching)[0]
    against = pairs_of(shop.meet([counter], field.mix, measuring))[0]
    exploitability = score_estimate(against, SIDE_SCORE)
    sides = np.array(list(product(range(len(field.decks)), repeat=2)))
    deals = shop.allot(np.outer(field.shares, field.shares).ravel(), measuring)
    among = pairs_of(shop.pair_off(field.decks, sides, deals)).sum(axis=0)
    faction, share = [*faction_shares(shop, field).most_common(1), (None, None)][0]
    row = {
        "effective_decks": effective_decks(field),
        "top_faction": faction,
        "top_faction_share": share and min(share, 1),
        "cards_in_play": int((inclusions(field, len(shop.job.pool)) >= IN_PLAY).sum()),
        **exploitability.columns("exploitability"),
        **score_estimate(among, FIRST_SEAT_SCORE).columns("first_score"),
        "converged": exploitability.value <= CONVERGED,
    }
    return Health(row, counter)
