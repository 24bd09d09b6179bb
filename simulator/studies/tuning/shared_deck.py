"""The goal with a shared deck: a fair first seat, and no card that is dealt but hardly played."""

from collections.abc import Iterator, Sequence

import numpy as np

from simulator.engine.counting.probes import Use
from simulator.engine.tally import Tally
from simulator.stats.intervals import FIRST_SEAT_SCORE, score_estimate
from simulator.stats.usage import HARDLY_EVER
from simulator.studies.answers import Players
from simulator.studies.tuning.bench import Bench, Reading, Readings, is_gain
from simulator.studies.tuning.draft import Draft, Edit

_AIM = 0.7  # Of the tolerance.
_FAIR_SEAT = 0.01


def dead_cards(tally: Tally) -> set[int]:
    uses = tally.details["uses"].sum(axis=2)
    return {card for card, own in enumerate(uses) if own[Use.PLAYED] < HARDLY_EVER * own[Use.DRAWN]}


class SharedDeckSearch:
    rounds = 6

    def __init__(self, bench: Bench, draft: Draft) -> None:
        self.bench, self.draft = bench, draft
        self.tolerance = _FAIR_SEAT if bench.plan.tolerance is None else bench.plan.tolerance / 100

    def faults(self, reading: Reading) -> float:
        """Its dead cards, and in points how far the first seat is from fair."""
        edge = abs(score_estimate(reading.tally.pairs, FIRST_SEAT_SCORE).value - 0.5)
        return len(dead_cards(reading.tally)) + 100 * max(edge - _AIM * self.tolerance, 0)

    def _favoured(self, tally: Tally) -> str | None:
        seat = score_estimate(tally.pairs, FIRST_SEAT_SCORE)
        is_fair = abs(seat.value - 0.5) <= self.tolerance or seat.low <= 0.5 <= seat.high
        return None if is_fair else "first" if seat.value > 0.5 else "second"

    def _race(self, drafts: Sequence[Draft], players: Players, size: float) -> Readings:
        bench, jobs = self.bench, [draft.job for draft in drafts]
        trials = [bench.trial(job, players) for job in jobs]
        tallies = bench.play(trials, size * bench.deals[players] / len(drafts) + 1)
        return list(map(bench.reading, jobs, [players] * len(jobs), tallies))

    def improve(self) -> bool:
        """Race every edit of one step, and keep the best if it holds up for all the judges."""
        judges, draft = self.bench.judges, self.draft
        now = [self._race([draft], players, 0.5)[0].tally for players in judges]
        dead = set.intersection(*map(dead_cards, now))
        seats = {self._favoured(tally) for tally in now}
        drafts = list(self._drafts(dead, seats.pop() if len(seats) == 1 else None))
        for keep, players in ((12, judges[0]), (3, judges[-1]), (1, judges[-1])):
            if len(drafts) > keep:
                faults = [self.faults(each) for each in self._race(drafts, players, 0.6)]
                drafts = [drafts[n] for n in np.argsort(faults, kind="stable")[:keep]]
        if not drafts:
            return False
        before, after = zip(
            *(self._race([draft, *drafts], each, 1) for each in judges), strict=True
        )
        self.draft = drafts[0] if is_gain(self.faults, before, after) else draft
        return self.draft is not draft

    def _drafts(self, dead: set[int], favoured: str | None) -> Iterator[Draft]:
        """Play says nothing of a dead card's numbers, so it can only leave the deck."""
        draft = self.draft
        for index, card in enumerate(draft.job.pool):
            edits = [Edit(new, -1, "Hardly ever played") for new in draft.editor.removals(card)]
            if index not in dead:
                reason = f"The {favoured} seat is favoured"
                ways = (-1, 1) if favoured else ()
                edits = [Edit(new, w, reason) for w in ways for new in draft.editor.nudges(card, w)]
            for edit in edits:
                if draft.allows(index, edit.card, edit.way):
                    yield draft.with_edit(index, edit)
