"""How much of a card's worth is its effect: its gap, less its gap with the effect blanked.

A third of the cards are blanked at a time. That moves their tiers' medians too, which the others'
gaps show, and so it is taken out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import hypot
from statistics import median

from simulator.games.game import Estimate, Row
from simulator.stats.intervals import critical_value
from simulator.stats.tables import Batch
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.budget import BLOCK
from simulator.studies.tuning.edits import edited, with_cards

EFFECTS = {"card": str, "games": int, **Estimate.types("worth")}

_BATCHES = 3


def blankable(inquiry: Inquiry) -> list[int]:
    """Those in focus, tier by tier. With a fixed deck no card has a gap to lose."""
    pool, left_out = inquiry.job.pool, inquiry.job.conditions(inquiry.rules).banned
    cards = () if inquiry.has_fixed_deck else inquiry.focus - left_out
    found = (
        card for card in sorted(cards) if pool[card].values.get("effect") not in (None, "none")
    )
    return sorted(found, key=lambda card: str(inquiry.groups[card]))


def measure_effects(inquiry: Inquiry, seconds: float) -> None:
    job, cards, base = inquiry.job, blankable(inquiry), inquiry.batch(inquiry.judge)
    batches = min(_BATCHES, len(cards))
    for chosen in (cards[start::batches] for start in range(batches)):
        blanks = with_cards(job, {n: edited(job.pool[n], {"effect": "none"}) for n in chosen})
        trial = inquiry.narrowed(inquiry.trial(inquiry.judge, job=blanks), chosen)
        (tally,) = inquiry.play([trial], seconds / batches, 2 * BLOCK)
        after = replace(base, conditions=trial.conditions, tally=tally)
        inquiry.answers.add("effects", _worths(inquiry, chosen, base, after))


def _worths(inquiry: Inquiry, blanked: Sequence[int], base: Batch, blank: Batch) -> Iterator[Row]:
    before, after = base.rows()["cards"], blank.rows()["cards"]
    falls = {
        card: old["tier_delta"] - new["tier_delta"]
        for card, (old, new) in enumerate(zip(before, after, strict=True))
        if "tier_delta" in old and "tier_delta" in new
    }
    for card in falls.keys() & blanked:
        own = inquiry.groups[card]
        peers = [fall for n, fall in falls.items() if inquiry.groups[n] == own and n not in blanked]
        worth = falls[card] - (median(peers) if peers else 0)
        margin = critical_value() * hypot(base.errors[card], blank.errors[card])
        ends = Estimate(worth, worth - margin, worth + margin).columns("worth")
        yield {"card": before[card]["card"], "games": after[card]["games"], **ends}
