"""What must change before a mugic or an ability that could not be used is worth another try."""

from collections.abc import Iterator, Sequence

from simulator.games.chaotic.language.conditions import Conditions, readings_of
from simulator.games.chaotic.language.selectors import Selectors, union
from simulator.games.chaotic.language.steps import Draft
from simulator.games.chaotic.rules.effects.selection import (
    ANCHORS,
    BY_CREATURE,
    LOCATIONS,
    ON_THE_BURST,
)
from simulator.games.chaotic.state.enums import Feature, Gauge, Kind, Pick, Relation, Timing
from simulator.games.chaotic.state.setup import (
    ANYTHING,
    NONE,
    PICKED,
    SHIFTS,
    STAT_VALUES,
    Ability,
    Selector,
    Test,
)
from simulator.games.chaotic.state.verbs import Verb

# These read what the last ability to run left behind.
_LEFT_BEHIND = ANCHORS | Relation.IT | Relation.ALIKE | Relation.PICKED_TRIBE | Relation.EXPOSED
_NOTICED = BY_CREATURE | LOCATIONS | Kind.SPENT_GEAR | Kind.HELD_MUGIC  # When there are more.


def note_awaited(
    ability: Ability, drafts: Sequence[Draft], provisos: Sequence[Test], selectors: Selectors
) -> None:
    first = next((draft.step for draft in drafts if draft.step.pick == Pick.TARGET), None)
    requirements = _requirements(drafts)
    if ability.timing == Timing.ANY_MOMENT:  # It triggers only if a step's conditions hold too.
        requirements = ((draft.step.selector, draft.tests) for draft in drafts if draft.tests)
    elif first and not first.may_miss and selectors.items[first.selector].kind & ON_THE_BURST:
        ability.awaited_kinds = selectors.items[first.selector].kind
        return
    conditions = Conditions(selectors)
    for subject, tests in ((NONE, provisos), *requirements):
        readings = readings_of(tests)
        values, events, is_watchful = conditions.needs(subject, readings)
        for number in (subject, *conditions.selectors_in(readings)):
            is_watchful |= any(map(_is_restless, selectors.with_inner(number)))
        is_watchful |= any(r.gauge >= Gauge.DONE or r.feature == Feature.PICKED for r in readings)
        events |= SHIFTS if values & STAT_VALUES else 0  # For Support.
        ability.awaited_events |= ANYTHING if is_watchful else events
        ability.awaited_values |= values


def _requirements(drafts: Sequence[Draft]) -> Iterator[tuple[int, Sequence[Test]]]:
    """The selectors and tests that decide whether it can be paid for and aimed."""
    for draft in drafts:
        step = draft.step
        if step.needed or step.verb == Verb.DISCOUNT:
            yield step.selector, draft.tests
        elif step.pick == Pick.TARGET:
            yield step.selector, draft.tests if step.by_card else ()


def _is_restless(selector: Selector) -> bool:
    return bool(
        not selector.kind & _NOTICED
        or (selector.relations | selector.unrelated) & _LEFT_BEHIND
        or (union(selector.having) | selector.lacking) & PICKED
    )
