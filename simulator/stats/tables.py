"""The tables of a batch of games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from simulator.engine.counting.meetings import MAX_ADJUSTED
from simulator.engine.tally import Tally
from simulator.games.game import Conditions, Estimate, Game, Measured, Row
from simulator.inputs.problems import listing
from simulator.stats.company import Fit, fit_cards
from simulator.stats.impact import judge_impact
from simulator.stats.intervals import (
    FIRST_SEAT_SCORE,
    SIDE_SCORE,
    critical_value,
    mean_per_game,
    results_of,
    score_bounds,
    score_estimate,
)
from simulator.stats.tiers import FEWEST_PEERS, MIN_TIER, Comparison, Standing, comparisons
from simulator.stats.usage import HARDLY_EVER, unused_cards, used_shares
from simulator.stats.verdicts import FIRST_LOOK, Judgement, judge_cards, step_down

_RULES = {
    **dict.fromkeys(("games", "first_wins", "draws", "second_wins"), int),
    **Estimate.types("first_score"),
    **dict.fromkeys(("a_wins", "b_wins"), int),
    **Estimate.types("a_score"),
    "truncated": int,
    "mean_turns": float,
}
_CARDS = {
    **dict.fromkeys(("player", "card", "tier"), str),
    **dict.fromkeys(("games", "wins", "draws", "losses"), int),
    "win_rate": float,
    **Estimate.types("score"),
    **Estimate.types("tier_delta"),
    "verdict": str,
    "kind": str,
    "tolerance": float,
    "games_needed": int,
    "used": float,
    "compared_with": str,
}
_DEALS_PER_CARD = 2  # With fewer, a fit can hardly tell the cards apart.


def table_columns(game: Game) -> dict[str, dict[str, Any]]:
    tables = {"rules": _RULES, "cards": _CARDS, **game.own_tables}
    return {name: {"rules": str, **columns} for name, columns in tables.items()}


@dataclass(frozen=True)
class Batch:
    """One rule set's games."""

    game: Game
    conditions: Conditions
    player: str
    standings: Sequence[Standing]
    tally: Tally
    risk: float = 1  # The part of the 5% risk of a wrong verdict that this look takes.
    steps_down: bool = False  # More verdicts, though the intervals then hold less surely.

    @property
    def games(self) -> int:
        return 2 * self.tally.deals

    @property
    def has_fixed_deck(self) -> bool:
        """A shared deck is not one: either side may be dealt any of its cards."""
        given = any(deck is not None for deck in self.conditions.decks)
        return given and not self.game.shared_deck

    def rows(self) -> dict[str, list[Row]]:
        """A small batch with a focus may have passed over all of its deals."""
        tables = {"rules": [self._headline()] if self.games else [], "cards": list(self._cards())}
        if self.games:
            tables |= self.game.own_rows(self.conditions, self._measured())
        label = self.conditions.rules.label
        return {name: [{"rules": label, **row} for row in rows] for name, rows in tables.items()}

    def _headline(self) -> Row:
        pairs = self.tally.pairs
        b_wins, draws, a_wins = results_of(pairs).tolist()
        second_wins, _, first_wins = results_of(pairs[:, ::-1]).tolist()
        return {
            "games": self.games,
            "first_wins": first_wins,
            "draws": draws,
            "second_wins": second_wins,
            **score_estimate(pairs, FIRST_SEAT_SCORE).columns("first_score"),
            "a_wins": a_wins,
            "b_wins": b_wins,
            **score_estimate(pairs, SIDE_SCORE).columns("a_score"),
            "truncated": int(self.tally.truncated),
            "mean_turns": int(self.tally.turns) / self.games,
        }

    def _cards(self) -> Iterator[Row]:
        results = results_of(self.tally.cards).tolist()
        scores = zip(
            *(ends.tolist() for ends in score_bounds(self.tally.cards, SIDE_SCORE)), strict=True
        )
        judged, used = self._judged if self.games else {}, used_shares(self.tally)
        stand_ins = {card: name for name, each in self._small_tiers() for card in each.cards}
        for index, (card, score) in enumerate(zip(self.conditions.pool, scores, strict=True)):
            losses, draws, wins = results[index]
            games, standing = losses + draws + wins, self.standings[index]
            row = {"player": self.player, "card": card.name, "tier": standing.tier}
            yield {
                **row,
                "games": games,
                "wins": wins,
                "draws": draws,
                "losses": losses,
                **(
                    {"win_rate": wins / games, **Estimate(*score).columns("score")} if games else {}
                ),
                **(self._verdict(*judged[index], standing.tolerance) if index in judged else {}),
                "kind": standing.kind,
                "tolerance": standing.tolerance,
                "used": used.get(index),
                "compared_with": stand_ins.get(index),
            }

    @cached_property
    def unused(self) -> frozenset[int]:
        return unused_cards(self.tally)

    def unclear(self) -> frozenset[int]:
        """At a first look, after which those cards get more games."""
        rows = enumerate(replace(self, risk=FIRST_LOOK)._cards())
        return frozenset(card for card, row in rows if row.get("verdict") == "unclear")

    @cached_property
    def errors(self) -> dict[int, float]:
        """The standard error of each gap, from its interval before any end was drawn in."""
        if not (self.games and self._judged):
            return {}
        critical = critical_value(len(self._judged), self.risk)
        gaps = {card: gap for card, (gap, _) in self._judged.items()}
        gaps |= self._gaps(critical) if self.steps_down else {}
        return {card: (gap.high - gap.low) / 2 / critical for card, gap in gaps.items()}

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        """A fixed deck's cards have no tier: their score is only their deck's."""
        if self.conditions.has_field:
            return []
        decks = self.conditions.decks if self.has_fixed_deck else ()
        fixed = {card for deck in decks for card in deck or ()}
        tiers = [None if card in fixed else own.group for card, own in enumerate(self.standings)]
        # Only the fit can tell a card from its faction.
        wider = [own.wider for own in self.standings] if "meetings" in self.tally.details else []
        return comparisons(self.tally.cards, tiers, self.unused, wider)

    def _small_tiers(self) -> Iterator[tuple[str, Comparison]]:
        """Each, with the words for what it is compared with."""
        for each in self._comparisons:
            kind = self.standings[each.cards[0]].kind
            if len(each.peers) > len(each.cards):
                yield f"the {kind or 'card'}s of all factions", each
            elif len(set(each.cards) - self.unused) < MIN_TIER:
                yield "each other", each

    def _names(self, cards: Iterable[int]) -> str:
        return listing([self.conditions.pool[card].name for card in sorted(cards)])

    @cached_property
    def _fit(self) -> Fit | None:
        return fit_cards(self.tally)

    def _gaps(self, critical: float) -> dict[int, Judgement]:
        return judge_cards(self.tally.cards, self._comparisons, critical, self._fit, self.unused)

    @cached_property
    def _judged(self) -> Mapping[int, tuple[Judgement, str | None]]:
        counts, standings = self.tally.details.get("impact"), self.standings
        if self.conditions.has_field:
            return {} if counts is None else judge_impact(counts, standings, self.risk, self.unused)
        cards = (card for each in self._comparisons for card in each.cards)
        tolerances = {card: standings[card].tolerance for card in cards}
        if self.steps_down:
            gaps = step_down(self._gaps, tolerances, self.risk)
        else:
            gaps = self._gaps(critical_value(len(tolerances), self.risk))
        withheld = gaps if self.has_fixed_deck else self.unused
        return {
            card: (gap, None if card in withheld else gap.verdict(standings[card].tolerance))
            for card, gap in gaps.items()
        }

    def _verdict(self, judgement: Judgement, verdict: str | None, tolerance: float) -> Row:
        row = Estimate(*judgement).columns("tier_delta") | {"verdict": verdict}
        if verdict == "unclear":
            row["games_needed"] = judgement.games_needed(tolerance, self.games)
        return row

    def _measured(self) -> Measured:
        tally = self.tally
        count = self.game.count_figures(self.conditions.rules)
        sums = zip(tally.figure_sums[:count].tolist(), tally.figure_squares.tolist(), strict=False)
        figures = [mean_per_game(total, squares, tally.deals) for total, squares in sums]
        return Measured(self.games, figures, tally.counters.tolist())

    def notes_on_use(self) -> Iterator[str]:
        if self.unused:
            names = self._names(self.unused)
            yield (
                f"No verdict on cards that {self.player} play hardly ever uses (in under "
                f"{HARDLY_EVER:.0%} of the games in which they are drawn): {names}."
            )

    def notes(self) -> Iterator[str]:
        """What a reader must know to read the card table rightly."""
        yield from self.notes_on_use()
        if self.conditions.has_field:
            yield (
                "In a field, a card's score is only its decks'. Its gap and verdict come from "
                "playing the same deals with a peer in its place. Cards in no deck get none."
            )
            return
        if self.has_fixed_deck:
            yield "With a fixed deck a card's score is only its deck's, so cards get no verdict."
            return
        if all(standing.column is None for standing in self.standings):
            yield (
                "No column gives tiers, so each card is judged against all of its kind, and a "
                "deliberate power curve reads as imbalance. Name a column with --tier."
            )
        played = set(np.flatnonzero(self.tally.cards.any(axis=(1, 2))).tolist())
        small: dict[str, list[int]] = {}
        for name, each in self._small_tiers():
            small.setdefault(name, []).extend(each.cards)
        for name, cards in small.items():
            yield (
                f"In a tier of under {MIN_TIER} cards, these are compared with {name}: "
                f"{self._names(cards)}."
            )
        if unjudged := played - self.unused - self._judged.keys():
            yield (
                f"No verdict on cards with fewer than {FEWEST_PEERS - 1} others to be compared "
                f"with: {self._names(unjudged)}."
            )
        if self._judged:
            yield from self._notes_on_company(len(played))

    def _notes_on_company(self, played: int) -> Iterator[str]:
        if "meetings" not in self.tally.details:
            is_large = len(self.conditions.pool) > MAX_ADJUSTED
            yield "Gaps are not adjusted for the rest of the decks, " + (
                f"which needs a pool of at most {MAX_ADJUSTED:,} cards. Narrow it with --where."
                if is_large
                else "since an earlier release began this run. Play it again to have that."
            )
        elif self.tally.deals < _DEALS_PER_CARD * played:
            yield (
                f"Telling {played:,} cards from their company takes at least "
                f"{2 * _DEALS_PER_CARD * played:,} games. With fewer, gaps say next to nothing."
            )
