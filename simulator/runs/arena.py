"""Plays many pairings of decks as one batch."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.engine.fixtures import ENTRIES, LEAD, MAX_FIXTURES, MAX_LISTED, RANDOM_DECK, Entry
from simulator.engine.tally import Integers
from simulator.runs.job import Job
from simulator.runs.runner import Runner
from simulator.runs.shards import Schedule, Work
from simulator.runs.trials import FixedDeck, Share

# A user's deck, or cards as the kernels take them, or None for a random deck in each deal.
Entrant = FixedDeck | Sequence[int] | Integers | None


def pairs_of(results: Integers) -> Integers:
    """Side A's pairs, as a tally has them."""
    return results[..., :LEAD].reshape(*results.shape[:-1], 3, 3)


class Arena:
    """For the job's first rule set and its players. `cost` is a deal's, for the progress bar.

    Nobody knows which way round a stranger will line up, and a field that always did so one way
    would lose to decks that are good only against that. So side B plays half of its deals in mirror
    image, unless it is a user's deck that is not one of the `field`.
    """

    def __init__(
        self, job: Job, runner: Runner, cost: float | None = None, field: Collection[FixedDeck] = ()
    ) -> None:
        self.job, self.runner, self.cost = replace(job, field=()), runner, cost
        self._field = field
        self._conditions = job.conditions(job.rule_sets[0])
        self._holds_decks = job.game.setup_holds_decks(job.rule_sets[0])
        self._works: dict[object, Work] = {}
        self._playable: dict[FixedDeck, Sequence[int]] = {}

    def cards_of(self, deck: Entrant) -> Sequence[int] | Integers:
        if not isinstance(deck, FixedDeck):
            return () if deck is None else deck
        if deck not in self._playable:
            conditions = self._conditions
            if deck.fixed is None:
                self._playable[deck] = self.job.game.playable(conditions, deck.cards)
            else:  # Its hand is drawn from the setup.
                held = replace(conditions, decks=(deck.cards,) * 2, fixed=(deck.fixed,) * 2)
                self._playable[deck] = self.job.game.prepare(held)[1][0] or ()
        return self._playable[deck]

    def play(
        self,
        decks: Sequence[Entrant],
        sides: Integers,
        firsts: Integers | int,
        deals: Integers | int,
        partial: bool = False,
    ) -> Integers:
        """Each fixture's results. It has two places in `decks`, and deals numbered from `firsts`.

        After Ctrl-C, `partial` gives what was played.
        """
        sides = np.asarray(sides, np.int64).reshape(-1, 2)
        firsts, deals = (np.broadcast_to(each, len(sides)) for each in (firsts, deals))
        images, places = self._images(decks, np.unique(sides[:, 1]))
        turned = (deals + (firsts & 1)) // 2 * (places[sides[:, 1]] != sides[:, 1])
        results = self._play(
            [*decks, *images],
            np.vstack([sides, np.column_stack([sides[:, 0], places[sides[:, 1]]])]),
            np.concatenate([firsts, firsts + deals - turned]),
            np.concatenate([deals - turned, turned]),
            partial,
        )
        return results[: len(sides)] + results[len(sides) :]

    def _images(self, decks: Sequence[Entrant], foes: Integers) -> tuple[list[Entrant], Integers]:
        """The foes' mirror images, to follow the decks, and by deck the place of its image."""
        images, places = list[Entrant](), np.arange(len(decks))
        for foe in foes:
            deck = decks[foe]
            if deck is None or (isinstance(deck, FixedDeck) and deck not in self._field):
                continue
            cards = tuple(map(int, self.cards_of(deck)))
            if (image := self.job.game.mirrored(self._conditions, cards)) != cards:
                places[foe] = len(decks) + len(images)
                images.append(image)
        return images, places

    def _play(
        self,
        decks: Sequence[Entrant],
        sides: Integers,
        firsts: Integers,
        deals: Integers,
        partial: bool,
    ) -> Integers:
        results = np.zeros((len(sides), LEAD + 1), np.int64)
        lists = [np.asarray(self.cards_of(deck), np.int64) for deck in decks]
        for chosen in self._batches(decks, lists, sides, deals):
            schedule = _schedule(decks, lists, sides[chosen], firsts[chosen], deals[chosen])
            work = replace(self._work(decks, lists, sides[chosen]), schedule=schedule)
            with self.runner.until_stopped():
                every = range(deals[chosen].sum())
                (tally,) = self.runner.play_until(work, every, None, self.cost)
                results[chosen] = tally.details["fixtures"]
            if self.runner.stopped and not partial:
                raise KeyboardInterrupt
            if self.runner.stopped:
                break
        return results

    def _batches(
        self, decks: Sequence[Entrant], lists: Sequence[Integers], sides: Integers, deals: Integers
    ) -> Iterator[Integers]:
        """Fixtures that fit the engine's records together, and can share a setup."""
        size = min(MAX_FIXTURES, MAX_LISTED // (2 * max([1, *map(len, lists)])))
        held = np.array([place if self._is_held(deck) else -1 for place, deck in enumerate(decks)])
        setups = held[sides] @ (len(decks) + 1, 1)
        for setup in np.unique(setups[deals > 0]):
            alike = np.flatnonzero((setups == setup) & (deals > 0))
            yield from np.split(alike, range(size, len(alike), size))

    def _is_held(self, deck: Entrant) -> bool:
        return isinstance(deck, FixedDeck) and (self._holds_decks or deck.fixed is not None)

    def _work(self, decks: Sequence[Entrant], lists: Sequence[Integers], sides: Integers) -> Work:
        """Setups are slow to make, so one serves all the decks that it can."""
        key: object
        any_deck = FixedDeck("", tuple(max(lists, key=len).tolist()))
        if self._holds_decks or any(self._is_held(decks[at]) for at in sides[0]):
            seated = key = tuple(decks[at] if self._is_held(decks[at]) else None for at in sides[0])
        else:
            key = has_random = any(decks[at] is None for at in np.unique(sides))
            seated = (any_deck, None if has_random else any_deck)
        if key not in self._works:
            job = replace(
                self.job,
                decks=tuple(deck if isinstance(deck, FixedDeck) else None for deck in seated),
                rule_sets=self.job.rule_sets[:1],
                field=(Share(any_deck, 1),),  # So that the game expects built decks on either side.
            )
            self._works = dict(list(self._works.items())[-3:]) | {key: Work.of(job).without_cards()}
        return self._works[key]


def _schedule(
    decks: Sequence[Entrant],
    lists: Sequence[Integers],
    sides: Integers,
    firsts: Integers,
    deals: Integers,
) -> Schedule:
    used, places = np.unique(sides, return_inverse=True)
    sizes = np.array([len(lists[deck]) for deck in used])
    is_random = [decks[deck] is None for deck in used]
    stops, ends = np.cumsum(sizes), np.cumsum(deals)
    entries, places = np.empty((len(sides), ENTRIES), np.int64), places.reshape(-1, 2)
    entries[:, Entry.LAST], entries[:, Entry.SHIFT] = ends - 1, firsts - (ends - deals)
    entries[:, Entry.START : Entry.STOP] = np.where(is_random, RANDOM_DECK, stops - sizes)[places]
    entries[:, Entry.STOP :] = stops[places]
    cards = np.concatenate([lists[deck] for deck in used]).astype(np.int16)
    return Schedule(entries.tobytes(), cards.tobytes())
