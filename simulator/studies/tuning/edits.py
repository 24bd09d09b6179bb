"""The edits that `tune` may make to a card, and a pool with some made."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, NamedTuple

from simulator.effects.numbers import is_threshold, numbers_in, with_number
from simulator.games.game import Game, Knob
from simulator.inputs.cards.pool import Card, Pool, check_card
from simulator.runs.job import Job
from simulator.runs.trials import FixedDeck

Changes = Mapping[str, Any]  # New values, by column.

_EFFECT = "effect"
_THRESHOLD = 1 / 3  # The most that a number in a condition may change, as a part of itself.


class Dial(NamedTuple):
    """One number of a card: a column's, or the n-th in its effect."""

    knob: Knob
    place: int | None = None

    def read(self, card: Card) -> int:
        value = card[self.knob.column]
        return int(value) if self.place is None else numbers_in(value)[self.place]

    def is_threshold(self, card: Card) -> bool:
        return self.place is not None and is_threshold(card[_EFFECT], self.place)

    def turned(self, card: Card, number: int) -> Changes:
        if self.place is None:
            return {self.knob.column: number}
        return {_EFFECT: with_number(card[_EFFECT], self.place, number)}


def edited(card: Card, changes: Changes) -> Card:
    return replace(card, values={**card.values, **changes})


def with_cards(job: Job, cards: Mapping[int, Card]) -> Job:
    """A shared deck that came from the sheet follows it."""
    pool = Pool((cards.get(index, card) for index, card in enumerate(job.pool)), job.game.schema)
    deck = job.decks[0]
    if job.game.shared_deck and deck and deck.cards == job.game.sheet_deck(job.pool):
        shared = FixedDeck(deck.name, job.game.sheet_deck(pool))
        return replace(job, pool=pool, decks=(shared, shared))
    return replace(job, pool=pool)


class Editor:
    def __init__(self, game: Game, pool: Pool, locked: Collection[str]) -> None:
        """`locked` has columns and cards' names."""
        self._game, self._pool, self._locked = game, pool, locked

    def dials(self, card: Card) -> list[Dial]:
        if card.name in self._locked:
            return []
        return [dial for dial in self._every_dial(card) if dial.knob.column not in self._locked]

    def _every_dial(self, card: Card) -> Iterator[Dial]:
        for knob in self._game.knobs(card):
            if (value := card[knob.column]) is not None:
                places = range(len(numbers_in(value))) if knob.column == _EFFECT else [None]
                yield from (Dial(knob, place) for place in places)

    def distance(self, before: Card, after: Card) -> int:
        """How many steps lie between two versions of a card."""
        return sum(
            -(-abs(dial.read(after) - dial.read(before)) // self._step(dial, before))
            for dial in self.dials(before)
        )

    def _step(self, dial: Dial, card: Card) -> int:
        """In an effect, a small number such as a count moves by one."""
        return 1 if dial.place is not None and dial.read(card) % dial.knob.step else dial.knob.step

    def are_in_line(self, first: Card, second: Card, third: Card) -> bool:
        """Whether each number of the second lies between those of the others."""
        numbers = (
            [dial.read(card) for card in (first, second, third)] for dial in self.dials(first)
        )
        return all(each[1] == sorted(each)[1] for each in numbers)

    def is_moderate(self, before: Card, after: Card) -> bool:
        """Whether no number has lost more than a step or a half of itself."""
        return all(
            dial.read(before) - dial.read(after)
            <= max(self._step(dial, before), dial.read(before) / 2)
            for dial in self.dials(before)
        )

    def nudges(self, card: Card, way: int) -> Iterator[Card]:
        """Every edit of one step up (1) or down (-1)."""
        for dial in self.dials(card):
            yield from self._set(card, dial, dial.read(card) + way * self._step(dial, card))

    def removals(self, card: Card) -> Iterator[Card]:
        """The card with no copies in a shared deck."""
        for dial in self.dials(card):
            if dial.knob.column == "copies":
                yield edited(card, dial.turned(card, 0))

    def options(self, card: Card, way: int, peers: Sequence[Card], is_far: bool) -> list[Card]:
        """Versions that might be stronger (1) or weaker (-1). One far out also gets large edits."""
        small, doubles, large = list[Card](), list[Card](), list[Card]()
        towards: list[tuple[Dial, int]] = []
        for dial in self.dials(card):
            now, step = dial.read(card), self._step(dial, card)
            for sign in [way * dial.knob.sign] if dial.knob.sign else [way, -way]:
                small += self._set(card, dial, now + sign * step)
            if dial.place is not None:
                targets = (now / 2, now / 4, now / 8) if way < 0 else (2 * now,)
                large += (
                    new for to in targets for new in self._set(card, dial, step * round(to / step))
                )
                continue
            if (gap := self._usual(dial, peers) - now) * way * (dial.knob.sign or 1) > step:
                towards.append((dial, gap))
            doubles += self._set(card, dial, now + 2 * way * dial.knob.sign * step)
        blends = [self._blend(card, towards, share) for share in (1, 0.85, 0.65, 0.35) if towards]
        singles = [self._blend(card, [pull], 1) for pull in towards]
        small += self._spread(card, way)
        cuts = self._deep_cuts(card) if way < 0 else ()
        found = [*blends, *large, *cuts, *small, *doubles, *singles] if is_far else small
        distinct = {repr(new.values): new for new in found if new != card}
        return list(distinct.values())

    def _deep_cuts(self, card: Card) -> Iterator[Card]:
        """An effect that was cut may be too much even at its least. The card then pays too."""
        dials, original = self.dials(card), self._pool[self._pool.index(card.name)]
        for dial in (d for d in dials if d.place is not None and d.read(card) < d.read(original)):
            for mild in self._set(card, dial, self._step(dial, card)):
                for other in (each for each in dials if each.knob.sign > 0):
                    now, step = other.read(card), other.knob.step
                    for share in (2 / 3, 1 / 3, 0):
                        yield from self._set(mild, other, step * round(share * now / step))

    def _spread(self, card: Card, way: int) -> Iterator[Card]:
        """A step in each of several columns, for where no single step changes much."""
        dials = [dial for dial in self.dials(card) if dial.place is None]
        for turn in (way, -way) if any(not dial.knob.sign for dial in dials) else (way,):
            new = card
            for dial in dials:
                sign = way * dial.knob.sign or turn
                new = next(self._set(new, dial, dial.read(new) + sign * dial.knob.step), new)
                yield new

    def _usual(self, dial: Dial, peers: Sequence[Card]) -> int:
        values = (peer[dial.knob.column] for peer in peers)
        return round(float(median([value for value in values if value is not None])))

    def _blend(self, card: Card, pulls: Sequence[tuple[Dial, int]], share: float) -> Card:
        for dial, gap in pulls:
            number = dial.read(card) + dial.knob.step * round(share * gap / dial.knob.step)
            card = next(self._set(card, dial, number), card)
        return card

    def _set(self, card: Card, dial: Dial, number: int) -> Iterator[Card]:
        if dial.knob.low <= number <= dial.knob.high:
            yield edited(card, dial.turned(card, number))

    def is_acceptable(self, original: Card, card: Card) -> bool:
        """Whether a designer would know it for the same card, changed one way."""
        dials = self.dials(original)
        moves = {dial: move for dial in dials if (move := dial.read(card) - dial.read(original))}
        for is_known in (True, False):
            own = (d for d in moves if d.place is None and bool(d.knob.sign) == is_known)
            if len({moves[dial] * (dial.knob.sign or 1) > 0 for dial in own}) > 1:
                return False
        for dial, move in moves.items():
            most = max(self._step(dial, original), _THRESHOLD * dial.read(original))
            if abs(move) > most and dial.is_threshold(original):
                return False
        gains = [dial for dial in self._every_dial(original) if dial.knob.sign > 0]
        if _is_blank(card, gains) and not _is_blank(original, gains):
            return False
        return self.is_sound(card) and self._doubts(card) <= self._doubts(original)

    def _doubts(self, card: Card) -> int:
        return len(list(self._game.effect_doubts(self._pool, card)))

    def is_sound(self, card: Card) -> bool:
        """Whether the sheet would still load."""
        if check_card(card, self._game.schema):
            return False
        index = self._pool.index(card.name)
        if card.values.get(_EFFECT) == self._pool[index].values.get(_EFFECT):
            return True
        others = (edited(each, {_EFFECT: None}) for each in self._pool if each.name != card.name)
        problems = self._game.check_pool(Pool([card, *others], self._game.schema))
        return not any(card.origin in problem for problem in problems)


def _is_blank(card: Card, gains: Sequence[Dial]) -> bool:
    has_effect = card.values.get(_EFFECT) not in (None, "none")
    return not has_effect and not any(dial.read(card) for dial in gains)
