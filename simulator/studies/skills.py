"""Which findings hold whoever plays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from simulator.games.game import Row

_FLAGS = ("strong", "weak")


def agreement_rows(cards: Iterable[Row], players: Sequence[str]) -> Iterator[Row]:
    """For each card that any of the players found strong or weak."""
    by_card: dict[tuple[str, str], dict[str, Row]] = defaultdict(dict)
    for row in cards:
        if row.get("verdict"):
            by_card[row["rules"], row["card"]][row["player"]] = row
    for (rules, card), rows in by_card.items():
        flagged = [row for row in rows.values() if row["verdict"] in _FLAGS]
        if not flagged:
            continue
        verdicts = {player: rows.get(player, {}).get("verdict", "not judged") for player in players}
        if any(_contradicts(other, row) for row in flagged for other in rows.values()):
            agreement = "depends on skill"
        else:
            agreement = "holds" if len(set(verdicts.values())) == 1 else "unconfirmed"
        written = "; ".join(f"{player}: {verdict}" for player, verdict in verdicts.items())
        yield {"rules": rules, "card": card, "agreement": agreement, "verdicts": written}


def _contradicts(other: Row, flagged: Row) -> bool:
    """Whether a player rules out the verdict that another one gave."""
    if flagged["verdict"] == "strong":
        return bool(other["tier_delta_high"] <= other["tolerance"])
    return bool(other["tier_delta_low"] >= -other["tolerance"])
