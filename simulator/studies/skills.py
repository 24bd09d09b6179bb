"""Which findings hold whoever plays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from simulator.games.game import Row
from simulator.runs.networks import BUNDLED
from simulator.runs.players import DEFAULT_PLAYER, network_named

_FLAGS = ("strong", "weak")
_PROMISING = 0.55


def doubts_on_networks(meetings: Iterable[Row], game: str) -> Iterator[str]:
    """A network that does not beat the scripted player on these cards is no good judge of them."""
    for row in meetings:
        is_learned = row["player"].lower().startswith(BUNDLED) and network_named(row["player"])
        if is_learned and row["opponent"] == DEFAULT_PLAYER and row["score_low"] <= 0.5:
            standing = "behind" if row["score_high"] < 0.5 else "not shown to be ahead of"
            advice = (
                f"To teach it them, run evenhand train {game} with these cards and rules, and "
                f"give --skill {BUNDLED}:DIR."
            )
            yield (
                f"On these cards {row['player']} is {standing} {DEFAULT_PLAYER}: it scores "
                f"{row['score']:.0%} in {row['games']:,} games. "
                + ("More games would tell." if row["score"] > _PROMISING else advice)
            )


def good_players(meetings: Iterable[Row]) -> set[str]:
    """Those that are shown to beat the scripted player."""
    return {
        r["player"] for r in meetings if r["opponent"] == DEFAULT_PLAYER and r["score_low"] > 0.5
    }


def agreement_rows(
    cards: Iterable[Row], players: Sequence[str], good: Set[str] = frozenset()
) -> Iterator[Row]:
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
        elif len(set(verdicts.values())) == 1:
            agreement = "holds"
        else:
            is_seconded = len(flagged) > 1 and any(row["player"] in good for row in flagged)
            agreement = "confirmed" if is_seconded else "unconfirmed"
        written = "; ".join(f"{player}: {verdict}" for player, verdict in verdicts.items())
        yield {"rules": rules, "card": card, "agreement": agreement, "verdicts": written}


def _contradicts(other: Row, flagged: Row) -> bool:
    """Whether a player rules out the verdict that another one gave."""
    if flagged["verdict"] == "strong":
        return bool(other["tier_delta_high"] <= other["tolerance"])
    return bool(other["tier_delta_low"] >= -other["tolerance"])
