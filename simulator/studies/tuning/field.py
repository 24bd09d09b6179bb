"""The goal with built decks: no faction or deck on top, and the cards in focus worth playing."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from simulator.inputs.cards.pool import Card
from simulator.stats.intervals import Floats
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.workshop import Mix, leads_of, scores_of
from simulator.studies.tuning.bench import Bench
from simulator.studies.tuning.draft import Draft, Edit
from simulator.studies.tuning.league import League, Scout

FAIR_DECK = 0.05  # How far from even a leader may score, and how much a tryout may lose.

_FINALISTS = 14
_MOST_OPTIONS = 6
_OVERSHOOT = 1.3  # An edit may do this much of what is needed: decks will win some of it back.
_NOISE = 0.015  # A change in a deck's score that is too small to count.


class FieldSearch:
    """The factions of the cards in `focus` must also keep up with the others."""

    rounds = 5

    def __init__(self, bench: Bench, draft: Draft, focus: Collection[int]) -> None:
        self.bench, self.draft, self.scout = bench, draft, Scout(bench, focus)
        self.tolerance = FAIR_DECK if bench.plan.tolerance is None else bench.plan.tolerance / 100
        self.history: list[League] = []  # For the set as given, and for each round that was kept.
        self._factions = {self.scout.breeder.factions[card] for card in focus} - {None}
        self._attempt: tuple[Draft, League] | None = None

    def edges(self, league: League) -> Floats:
        """By judge and leader, its score less a half, where that is the search's concern.

        Only a faction in focus can be too weak, and only a deck with a card to edit too strong.
        """
        places, judges = range(len(league.leaders)), range(len(league.pairs))
        edges = np.array([[league.score(j, at).value - 0.5 for at in places] for j in judges])
        factions, editable = self.scout.breeder.faction_of, set(self.draft.editable())
        in_focus = [factions(deck) in self._factions for deck in league.leaders]
        in_reach = [not editable.isdisjoint(deck) for deck in league.leaders]
        return np.where(in_focus, edges, np.maximum(edges, 0) * in_reach)

    def excesses(self, league: League) -> Floats:
        """By judge, how far the leaders lie beyond the tolerance, in all."""
        beyond: Floats = np.maximum(np.abs(self.edges(league)) - self.tolerance, 0).sum(axis=1)
        return beyond

    def uneven(self, league: League) -> list[int]:
        """Leaders that are out for the strongest judge and lean that way for all, worst first."""
        edges = self.edges(league)
        return [
            at
            for at in np.argsort(-np.abs(edges[-1]), kind="stable").tolist()
            if abs(edges[-1, at]) > self.tolerance and (edges[:, at] * edges[-1, at] > 0).all()
            if not league.score(-1, at).low <= 0.5 <= league.score(-1, at).high
        ]

    def unwanted(self, league: League) -> dict[int, float]:
        """The cards that all judges find a loss to play, and by how much beyond the tolerance."""
        return {
            card: float(min(each)) - self.tolerance
            for card, each in league.losses.items()
            if min(each) > self.tolerance and each[-1] > league.loss_margin
        }

    def is_gain(self, before: League, after: League) -> bool:
        """The decks come first. Cards may be made playable only if that costs the decks nothing."""
        gains, score = self.excesses(before) - self.excesses(after), after.score(-1, 0)
        noise = max(_NOISE, (score.high - score.low) / 3)
        wanted = sum(self.unwanted(before).values()) - sum(self.unwanted(after).values())
        return bool(gains.min() > -_NOISE and (gains[-1] > noise or wanted > after.loss_margin))

    def improve(self) -> bool:
        """One round: edit, let the decks adapt, and keep the edits if the field is then better.

        Decks may win an edit back, so one that is not kept is still where the next round starts.
        """
        if not self.history:
            job, breeder = self.draft.original, self.scout.breeder
            given = (job.game.playable(breeder.conditions, each.deck.cards) for each in job.field)
            self.history.append(self.scout.adapt(job, list(map(breeder.tidy, given))))
        start, now = self._attempt or (self.draft, self.history[-1])
        levelled = filter(None, (self.level(start, now, place) for place in self.uneven(now)))
        if not (draft := next(levelled, None) or self._make_playable(start, now)):
            return False
        after = self.scout.adapt(draft.job, now.known)
        self._attempt = draft, after
        if self.is_gain(self.history[-1], after):
            self.draft = draft
            self.history.append(after)
        return True

    def _options(self, start: Draft, card: int, way: int, is_far: bool) -> list[Card]:
        own, pool = self.bench.standings[card].wider, start.job.pool
        kin = [pool[at] for at, other in enumerate(self.bench.standings) if other.wider == own]
        found = start.options(card, way, kin, is_far)
        # A deck can be levelled by ruining one card, which would then leave it.
        return [new for new in found if start.editor.is_moderate(pool[card], new)]

    def level(self, start: Draft, now: League, place: int) -> Draft | None:
        """The fewest edits to a leader's cards that bring it, as it stands, nearest to even."""
        deck, foes, edge = now.leaders[place], now.rivals(place), self.edges(now)[-1, place]
        way = -1 if edge > 0 else 1
        reason = f"The {now.names[place]} deck scored {0.5 + edge:.0%} against the rest"
        edits = [
            (card, Edit(option, way, reason, deck))
            for card in sorted(set(deck).intersection(start.editable()))
            for option in self._options(start, card, way, abs(edge) > 3 * self.tolerance)
        ]
        drafts = [start]
        for card, edit in self._ranked(start, edits, deck, foes, abs(edge)):
            last = drafts[-1]
            if last.card(card) == start.card(card) and last.allows(card, edit.card, way):
                drafts.append(last.with_edit(card, edit))
        if len(drafts) == 1:
            return None
        players = self.bench.judges[-1]
        jobs, deals = [draft.job for draft in drafts], self.bench.deals[players] / 2 / len(drafts)
        scores = scores_of(self.scout.meet(jobs, [deck], foes, players, deals))[:, 0]
        best = int(np.maximum(np.abs(edge + scores - scores[0]), self.tolerance / 3).argmin())
        return drafts[best] if best else None

    def _ranked(
        self, start: Draft, edits: Sequence[tuple[int, Edit]], deck: Cards, foes: Mix, needed: float
    ) -> Sequence[tuple[int, Edit]]:
        """Those that move the deck the right way, the most for their size first."""
        players = self.bench.judges[0]
        for keep in (2 * _FINALISTS, _FINALISTS) if edits else ():
            jobs = [start.job, *(start.with_edit(*each).job for each in edits)]
            deals = self.bench.seconds / 2 / self.bench.cost(players) / len(jobs)
            results = self.scout.meet(jobs, [deck], foes, players, deals)[:, 0]
            # The margin still tells edits apart while the deck wins nearly every game.
            leads, scores = leads_of(results), scores_of(results)
            merits = scores + leads * max(scores.std(), 1e-3) / max(leads.std(), 1e-9)
            ranked = []
            for n, (card, edit) in enumerate(edits, 1):
                steps = start.editor.distance(start.card(card), edit.card)
                moved = edit.way * (merits[n] - merits[0])
                if moved > 0 and (steps == 1 or abs(scores[n] - scores[0]) < _OVERSHOOT * needed):
                    ranked.append((-moved / steps**0.75, n - 1))
            edits = [edits[n] for _, n in sorted(ranked)[:keep]]
        return edits

    def _make_playable(self, start: Draft, now: League) -> Draft | None:
        """For each unwanted card, the least that makes it nearly as good as what it replaces."""
        draft, options = start, dict[int, list[Card]]()
        for card in sorted(set(self.unwanted(now)).intersection(draft.editable())):
            found = sorted(self._options(start, card, 1, True), key=partial(draft.distance, card))
            options |= {card: found[:_MOST_OPTIONS]} if found else {}
        tryouts = {card: now.tryouts[card] for card in options}
        losses = self.scout.losses(now, draft.job, draft.variants(options), tryouts, 1.5)
        for card, found in options.items():
            (deck, place), lost = tryouts[card], now.losses[card]
            reason = f"The {now.names[place]} deck lost {100 * lost[-1]:.0f} points by playing it"
            ranked = sorted(
                (max(left, self.tolerance / 2), n)
                for n in range(len(found))
                if -_NOISE <= (left := losses[n][card].mean()) < lost.mean() - _NOISE
            )
            if ranked and draft.allows(card, best := found[ranked[0][1]], 1):
                draft = draft.with_edit(card, Edit(best, 1, reason, deck))
        return None if draft is start else draft
