"""The goal with random decks: every card within the tolerance of its tier."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from simulator.inputs.cards.pool import Card
from simulator.runs.job import Job
from simulator.stats.differences import card_shifts
from simulator.stats.intervals import Floats, critical_value
from simulator.studies.tuning.bench import Bench, Reading, Readings
from simulator.studies.tuning.draft import Draft, Edit

# The part of its interval by which a card must be out: for the first judge, who only names it,
# and for the strongest, once it has been edited.
_NAMED, _UNMENDED = 0.4, -0.2
_AIM = 0.7  # Of the tolerance.
_FEWEST_OPTIONS, _MOST_OPTIONS = 3, 14
_DEALS_PER_CARD = 2  # Of the pool, that each option needs for its gap to mean anything.
_LEAST_RATE = 0.1
_TRIES = 2  # Rounds in which a card may fail to be mended.


def ways_out(reading: Reading, doubt: float = 1) -> Floats:
    """By card: 1 if it is too strong and -1 if too weak, by that part of its interval, or 0."""
    is_out = np.abs(reading.gaps) - doubt * reading.reaches > reading.tolerances
    return np.where(is_out, np.sign(reading.gaps), 0)


class CardSearch:
    rounds = 8

    def __init__(self, bench: Bench, draft: Draft) -> None:
        self.bench, self.draft = bench, draft
        self.now: Readings = []
        self._failures = Counter[int]()

    def improve(self) -> bool:
        """One round: three measurements' worth of games. False when nothing is left to try."""
        editable = self.draft.editable()
        if not editable:
            return False
        self.now = self.now or self.measure([self.draft.job], editable, 1)[0]
        if not (worst := self._worst(editable)):
            return False
        edits = self.propose(worst)
        self._failures.update(set(worst) - set(edits))
        if edits:
            self._check(edits, editable)
        return True

    def measure(self, jobs: Sequence[Job], cards: Collection[int], size: float) -> list[Readings]:
        """Each job on the same fresh deals, of those that hold one of the cards."""
        bench, rate, found = self.bench, 1.0, []
        focus = None if len(cards) == len(self.draft.original.pool) else frozenset(cards)
        if focus and self.now and not bench.game.shared_deck:
            tally = self.now[-1].tally
            rate = float(
                np.clip(2 * tally.cards[sorted(focus)].sum() / tally.deals, _LEAST_RATE, 1)
            )
        for players, deals in bench.deals.items():
            trials = [replace(bench.trial(job, players), focus=focus) for job in jobs]
            tallies = bench.play(trials, max(size * deals, 10), len(jobs) > 1, rate)
            found.append(list(map(bench.reading, jobs, [players] * len(jobs), tallies)))
        return list(zip(*found, strict=True))

    def _worst(self, editable: Sequence[int]) -> list[int]:
        """Cards far out go alone, and one at each end of a tier: they distort the others' gaps.

        All judges must agree before a card is touched. The strongest says when it is mended.
        """
        strongest = self.now[-1]
        named, sure = ways_out(self.now[0], _NAMED), ways_out(strongest)
        ways = np.where(named == sure, sure, 0)
        ways[list(self.draft.edits)] = ways_out(strongest, _UNMENDED)[list(self.draft.edits)]
        out = [card for card in editable if ways[card] and self._failures[card] < _TRIES]
        sizes = np.abs(strongest.gaps) / np.maximum(strongest.tolerances, 1e-3)
        out.sort(key=lambda card: sizes[card])
        ends = {(self.bench.standings[card].group, ways[card]): card for card in out}
        worst = [card for card in reversed(out) if card in ends.values()]
        return [card for card in worst if 3 * sizes[card] > sizes[worst[0]]]

    def propose(self, cards: Sequence[int]) -> dict[int, Edit]:
        """For each card, the smallest edit that should bring it in, or else the nearest."""
        options = {card: found for card in cards if (found := self._options(card))}
        if not options:
            return {}
        jobs = [self.draft.job, *self.draft.variants(options)]
        base, *tried = self.measure(jobs, options, 1 / len(jobs))
        now = _gaps(self.now)
        expected = np.array([now + _gaps(each) - _gaps(base) for each in tried])
        edits, draft = {}, self.draft
        for card, found in options.items():
            for edit in self._ranked(card, found, expected[:, :, card], now[:, card]):
                if draft.allows(card, edit.card, edit.way):
                    edits[card], draft = edit, draft.with_edit(card, edit)
                    break
        return edits

    def _options(self, card: int) -> list[Card]:
        standings, strongest = self.bench.standings, self.now[-1]
        pool = self.draft.job.pool
        own = [
            each for each, other in zip(pool, standings, strict=True) if other == standings[card]
        ]
        is_far = abs(strongest.gaps[card]) > 2 * strongest.tolerances[card]
        way = -int(np.sign(strongest.gaps[card]))
        affordable = min(self.bench.deals.values()) // (_DEALS_PER_CARD * len(pool))
        most = min(max(affordable, _FEWEST_OPTIONS), _MOST_OPTIONS)
        return self.draft.options(card, way, own, is_far)[:most]

    def _ranked(
        self, card: int, options: Sequence[Card], expected: Floats, now: Floats
    ) -> Iterator[Edit]:
        """`expected` are its gaps, by option and judge. A weaker judge only breaks ties."""
        aim = _AIM * self.now[-1].tolerances[card]
        ranked = [
            (max(gaps[-1], aim), self.draft.distance(card, option), np.nansum(gaps), place)
            for place, (option, gaps) in enumerate(zip(options, np.abs(expected), strict=False))
            if gaps[-1] < abs(now[-1])
        ]
        way = -int(np.sign(now[-1]))
        judges = " and ".join(reading.batch.player for reading in self.now)
        reason = f"Too {'weak' if way > 0 else 'strong'} for its tier in {judges} play"
        return (Edit(options[place], way, reason) for *_, place in sorted(ranked))

    def _check(self, edits: Mapping[int, Edit], editable: Sequence[int]) -> None:
        """Keep the edits only if fresh deals show a gain, for the set and for each card."""
        draft = self.draft
        for card, edit in edits.items():
            draft = draft.with_edit(card, edit)
        before, after = self.measure([self.draft.job, draft.job], editable, 1)
        nearer = np.abs(before[-1].gaps) - np.abs(after[-1].gaps)
        margins = critical_value() * card_shifts(before[-1].tally, after[-1].tally)[1]
        failed = {card for card in edits if not nearer[card] > margins[card]}
        if not failed and after[-1].excess <= before[-1].excess:
            self.draft, self.now = draft, after
            return
        self.now = before
        self._failures.update(failed or set(edits))
        if failed and (rest := {card: edits[card] for card in edits if card not in failed}):
            self._check(rest, editable)


def _gaps(readings: Readings) -> Floats:
    return np.array([reading.gaps for reading in readings])
