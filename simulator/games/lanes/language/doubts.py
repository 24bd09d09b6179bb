"""What is probably a mistake in an effect that can be played."""

from collections.abc import Iterator, Sequence
from math import inf

from simulator.effects.comparisons import EQUAL, LESS, MORE
from simulator.effects.language import describe
from simulator.effects.syntax import EffectError
from simulator.engine.language.records import to_bytes
from simulator.games.lanes.language.abilities import Tables, Timed
from simulator.games.lanes.language.steps import Compiled
from simulator.games.lanes.language.verbs import VERBS
from simulator.games.lanes.rules.continuous import passes
from simulator.games.lanes.state import (
    MAX_PILE,
    SLOTS,
    SOURCES,
    Gauge,
    Reading,
    Step,
    Test,
    Timing,
    Verb,
    area_of,
    side_of,
)
from simulator.inputs.cards.pool import Card, Pool

_FREE = 'this happens even if the "may" before it is declined. Put "If you do," before it.'
_AURA = (
    'this holds all the time, and is no part of the trigger before it. Add "this round" to join '
    "them, or put it first to keep them apart."
)
_SURE = (Verb.DRAW, Verb.GAIN, Verb.STEAL)  # They always count as done.
_RANGES: dict[int, tuple[float, float]] = {
    Gauge.ROUND: (1, inf),
    Gauge.OWN_HEAP: (0, MAX_PILE),
    Gauge.ENEMY_HEAP: (0, MAX_PILE),
    Gauge.SO: (0, 1),
    Gauge.LANE: (-1, 1),
}


def effect_doubts(pool: Pool, card: Card) -> Iterator[str]:
    tables = Tables(pool, strict=False)
    try:
        abilities = list(tables.abilities(card))
    except EffectError:  # That is a problem, and no mere doubt.
        return
    judge = _Judge(tables, card)
    doubts = {
        *judge.fixed_conditions(abilities),
        *judge.free_steps(abilities),
        *judge.idle_steps(abilities),
        *_stray_auras(abilities, card["effect"] or ""),
    }
    for position, cause in sorted(doubts):
        yield describe(EffectError(position, cause), card["effect"])


def _stray_auras(abilities: Sequence[Timed], text: str) -> Iterator[tuple[int, str]]:
    """Those that only a full stop parts from a trigger. A semicolon or a new line is plain."""
    is_after_trigger = False
    for timing, steps in abilities:
        is_lasting, written = timing in (Timing.AURA, Timing.BLOCK), steps[0].written
        if is_lasting and is_after_trigger and written:
            stop = max(text.rfind(sign, 0, written.position) for sign in ".;\n")
            if stop >= 0 and text[stop] == ".":
                yield written.position, _AURA
        is_after_trigger = not is_lasting


class _Judge:
    def __init__(self, tables: Tables, card: Card) -> None:
        self._selectors = tables.selections.selectors
        self._traits = tables.selections.traits_of(card)
        self._sources = range(SLOTS, SOURCES) if card["type"] == "item" else range(SLOTS)

    def fixed_conditions(self, abilities: Sequence[Timed]) -> Iterator[tuple[int, str]]:
        results: dict[int, set[bool]] = {}
        for timing, steps in abilities:
            is_present, is_done = timing != Timing.DESTROYED, False
            for step, written in steps:
                for test, typed in zip(step.tests, written.tests if written else (), strict=False):
                    is_sure = is_done and test.left.gauge == Gauge.SO
                    found = {test.signs == MORE} if is_sure else self._results(test, is_present)
                    results.setdefault(typed.position, set()).update(found)
                is_done = step.verb in _SURE and not (step.optional or step.test_count)
                is_present &= step.verb not in (Verb.DESTROY, Verb.SACRIFICE)
        for position, found in results.items():
            if len(found) == 1:
                yield position, f"this condition is {'always' if True in found else 'never'} true."

    def _results(self, test: Test, is_present: bool) -> set[bool]:
        (low, high), (least, most) = (self._range(r, is_present) for r in (test.left, test.right))
        possible = {LESS: low < most, EQUAL: low <= most and least <= high, MORE: high > least}
        if to_bytes(test.left) == to_bytes(test.right):
            possible = {EQUAL: True}
        return {bool(test.signs & sign) for sign, can in possible.items() if can}

    def _range(self, reading: Reading, is_present: bool) -> tuple[float, float]:
        """`is_present` if the card with the effect is sure to be on the board."""
        if reading.gauge == Gauge.CONSTANT:
            return reading.number, reading.number
        if reading.gauge != Gauge.COUNT:
            return _RANGES.get(reading.gauge, (0, inf))
        selector = self._selectors[reading.number]
        is_near = all(selector.places[source] >> source & 1 for source in self._sources)
        counts_itself = is_present and is_near and passes(selector, self._traits)
        return int(counts_itself), max(selector.places[s].bit_count() for s in self._sources)

    def idle_steps(self, abilities: Sequence[Timed]) -> Iterator[tuple[int, str]]:
        for timing, steps in abilities:
            is_gone = timing == Timing.DESTROYED and steps[0].step.verb != Verb.HEAR
            for step, written in steps:
                if written and (cause := self._why_idle(step, timing, is_gone)):
                    yield written.position, cause

    def _why_idle(self, step: Step, timing: Timing, is_gone: bool) -> str | None:
        if step.verb == Verb.SACRIFICE and not self._reaches(step.selector, enemy=False):
            return 'only your own cards can be sacrificed. Try "destroy".'
        if step.verb == Verb.SUMMON and not self._reaches(step.second, enemy=False):
            return "tokens are summoned only on your own side."
        if step.verb == Verb.SWAP and not any(
            self._reaches(step.selector, enemy) and self._reaches(step.second, enemy)
            for enemy in (False, True)
        ):
            return 'cards never change sides. Try "swap two allies" or "swap two enemies".'
        if step.verb == Verb.GET and timing == Timing.ROUND_END:
            if step.amount:
                return 'the cards\' gold is counted by then. Try "gain" or "steal".'
            return 'the lanes are decided by then. Try "in combat:".'
        if is_gone and VERBS[step.verb].on_cards:
            places = self._selectors[step.selector].places
            if all(places[source] == 1 << source for source in self._sources):
                return "this card has left the board by then."
        return None

    def _reaches(self, selector: int, enemy: bool) -> bool:
        """Whether it has a slot on the enemy's side, or else on the owner's."""
        places = self._selectors[selector].places
        return any(places[source] & area_of(side_of(source) ^ enemy) for source in self._sources)

    def free_steps(self, abilities: Sequence[Timed]) -> Iterator[tuple[int, str]]:
        for _, steps in abilities:
            for index, (step, _) in enumerate(steps):
                cost = steps[index + 1].step if step.verb == Verb.GROUP else step
                is_alone = step.verb != Verb.GROUP or step.skip == 2
                after = index + 1 + step.skip
                if step.optional and is_alone and self._is_cost(cost) and after < len(steps):
                    yield from self._free(cost, steps[after])

    def _free(self, cost: Step, following: Compiled) -> Iterator[tuple[int, str]]:
        step, written = following
        is_wanted = step.helps if not VERBS[step.verb].on_cards else not self._is_cost(step)
        if written and is_wanted and not self._depends(step, cost):
            yield written.position, _FREE

    def _is_cost(self, step: Step) -> bool:
        if step.helps or step.verb in (Verb.MOVE, Verb.SWAP):
            return False
        if step.verb in (Verb.SACRIFICE, Verb.DISCARD):
            return True
        return VERBS[step.verb].on_cards and all(
            not self._selectors[step.selector].places[source] & area_of(1 - side_of(source))
            for source in self._sources
        )

    def _depends(self, step: Step, cost: Step) -> bool:
        """Whether it reads what the cost did, or counts cards that the cost could take."""
        tests = [step.tests[index] for index in range(step.test_count)]
        readings = [step.per, *(side for test in tests for side in (test.left, test.right))]
        if step.follows or any(
            each.gauge in (Gauge.SO, Gauge.LAST_ATTACK, Gauge.LAST_GOLD) for each in readings
        ):
            return True
        return VERBS[cost.verb].on_cards and any(
            self._selectors[each.number].places[source]
            & self._selectors[cost.selector].places[source]
            for each in readings
            if each.gauge == Gauge.COUNT
            for source in self._sources
        )
