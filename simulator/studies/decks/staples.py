"""What the decks that hold a card lose without it: the same deals, with the best stand-ins."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from simulator.games.game import Estimate, Row
from simulator.stats.intervals import Floats, critical_value
from simulator.studies.decks.field import Field
from simulator.studies.decks.health import inclusions
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.workshop import scores_of

_LEAST_SHARE = 0.02  # Of a deck whose cards are tried.
_MOST_DEALS = 1500  # For one deck.


def staple_rows(metagame: Metagame, field: Field, deals: float) -> Iterator[Row]:
    """A card that only rare decks hold, or that nothing can replace, has no loss."""
    pool = metagame.shop.job.pool
    tried = np.flatnonzero(field.shares >= _LEAST_SHARE)
    weights = np.sqrt(field.shares[tried]) / np.sqrt(field.shares[tried]).sum()
    losses: dict[int, list[tuple[float, Floats]]] = defaultdict(list)
    for place, weight in zip(tried.tolist(), weights, strict=True):
        for card, differences in _losses(metagame, field, place, weight * deals):
            losses[card].append((field.shares[place], differences))
    shares = inclusions(field, len(pool))
    for card in np.flatnonzero(shares).tolist():
        copies = (field.shares * [deck.count(card) for deck in field.decks]).sum() / shares[card]
        loss = _pooled(losses[card]).columns("loss") if card in losses else {}
        yield {"card": pool[card].name, "inclusion": shares[card], "copies": copies, **loss}


def _losses(
    metagame: Metagame, field: Field, place: int, deals: float
) -> Iterator[tuple[int, Floats]]:
    """For each card of a deck, what it is worth in each deal."""
    shop, deck = metagame.shop, field.decks[place]
    line = metagame.line_of(deck)
    lacking = {card: other for card in set(deck) if (other := line.without(shop, deck, {card}))}
    cards = sorted(lacking)
    decks, count = [deck, *map(lacking.__getitem__, cards)], len(cards) + 1
    each = min(max(round(deals / count), 4), _MOST_DEALS)
    met = np.arange(len(field.decks)).repeat(shop.allot(field.shares, each))
    sides = np.column_stack([len(field.decks) + np.arange(count).repeat(each), np.tile(met, count)])
    firsts = np.tile(shop.fresh(each) + np.arange(each), count)
    scores = scores_of(shop.arena.play([*field.decks, *decks], sides, firsts, 1)).reshape(count, -1)
    return zip(cards, scores[0] - scores[1:], strict=True)


def _pooled(parts: list[tuple[float, Floats]]) -> Estimate:
    """Each deck counts as much as it is played. An imaginary deal keeps few from looking exact."""
    whole = sum(share for share, _ in parts)
    mean = sum(share * float(each.mean()) for share, each in parts) / whole
    variance = sum(
        (share / whole) ** 2 * (float(each.var()) + 1 / len(each)) / len(each)
        for share, each in parts
    )
    margin = critical_value() * variance**0.5
    return Estimate(mean, max(mean - margin, -1), min(mean + margin, 1))
