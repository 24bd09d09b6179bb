"""The verbs that steer an ability: gates, loops, and what it remembers."""

from simulator.engine.language.kernels import announce, bits, either, inline, kernel, lowest_bit
from simulator.engine.language.streams import below
from simulator.games.chaotic.rules.effects.events import happen
from simulator.games.chaotic.rules.effects.measures import amount_of, passes, subjects
from simulator.games.chaotic.rules.effects.picking import on_offer
from simulator.games.chaotic.rules.effects.selection import (
    DECKS,
    LOCATIONS,
    LOOSE_CARDS,
    ON_THE_BURST,
    card_of,
    creatures_behind,
    kind_of,
    owner_of,
)
from simulator.games.chaotic.rules.effects.triggers import actor_of, trigger
from simulator.games.chaotic.state.enums import Act, Check, Flag, Happening, Kind, Picking, Timing
from simulator.games.chaotic.state.game import (
    MAX_ACTIONS,
    State,
    ask,
    cut_off,
    entry_at,
    flagged,
    side_of,
)
from simulator.games.chaotic.state.setup import DISCIPLINES, MAX_REPEATS, NONE, Setup, Step, Test
from simulator.games.chaotic.state.verbs import Verb


@inline
def try_gate(state: State, setup: Setup, gate: Step, side: int) -> None:
    """Most gates guard just some more attack damage, which is added on the spot."""
    run, passed = state.run, _passes_gate(state, setup, gate, side)
    if not gate.guards_damage:
        _try_group(state, setup, gate, side, passed)
        return
    step = setup.steps[run.step + 1]
    if passed:
        announce(Happening.STEP, run.step + 1, side, 1, step.amount, 0)
    add_attack_damage(state, step, either(passed, step.amount, 0))
    run.it = either(passed, 1, run.it)
    run.step += 2


@inline
def add_attack_damage(state: State, step: Step, amount: int) -> None:
    is_idle = step.checked & flagged(state, Flag.IDLE_CHECKS, state.run.entry.source)
    state.run.text_damage += either(is_idle, 0, amount)


@inline
def _passes_gate(state: State, setup: Setup, step: Step, side: int) -> bool:
    passed = True
    for index in range(step.first_test, step.stop_test):
        test = setup.tests[index]
        won = passes(state, setup, test, side, state.run.entry.source, NONE)
        if setup.checks_matter and test.check:
            won = _settle_check(state, setup, test, won)
        state.run.successes |= either(won, test.discipline, 0)
        passed &= won
    announce(Happening.CHECK, state.run.step, passed)
    return passed


@kernel
def _settle_check(state: State, setup: Setup, test: Test, won: bool) -> bool:
    """Overrule a check on an attack, and make its event happen. A Challenge may be asked twice."""
    run, striker, check = state.run, state.run.entry.source, test.check
    if kind_of(setup, run.entry) != Kind.ATTACK or check >= Check.STAT_FAIL:
        return won
    is_challenge = check == Check.CHALLENGE
    won |= not is_challenge and flagged(state, Flag.PASSES_CHECKS, striker)
    won &= not flagged(state, Flag.FAILS_CHALLENGES if is_challenge else Flag.FAILS_CHECKS, striker)
    which = (test.discipline if test.discipline else 1 << DISCIPLINES) if is_challenge else 0
    if not run.judged & which:
        run.judged |= which
        if not won:
            happen(state, setup, Timing.FAILS_CHECK, 1 << striker, 0, test.discipline)
        elif is_challenge:
            for event in bits(1 | test.discipline << 1):
                happen(
                    state, setup, Timing.WINS_CHALLENGE + event, 1 << striker, 0, test.discipline
                )
    return won


@kernel
def _try_group(state: State, setup: Setup, gate: Step, side: int, passed: bool) -> None:
    run = state.run
    if passed and gate.other != NONE:  # It names the player of what the step before acted on.
        things = run.it
        kind = setup.selectors[gate.other].kind
        passed = things != 0
        if passed and kind & ON_THE_BURST:
            run.player = entry_at(state, lowest_bit(things)).side
        elif passed and kind & LOCATIONS:
            run.player = state.mirage_side if kind == Kind.MIRAGE else state.location_side
        elif passed:
            run.player = lowest_bit(things) // 2 if kind & DECKS else side_of(lowest_bit(things))
    if passed and gate.optional:
        chooser, first = side, setup.steps[run.step + 1]
        actor = actor_of(state, first.actor, run.entry.side)
        if first.verb == Verb.GATE or subjects(state, setup, first, actor, run.entry.source):
            ask(state, chooser, Act.YES, 1)
            return
        passed = False
    pass_gate(state, gate, passed)


@inline
def pass_gate(state: State, gate: Step, passed: bool) -> None:
    state.run.step += 1 if passed else 1 + gate.skip
    if gate.is_group and not passed:
        state.run.it = 0


@kernel
def steer(state: State, setup: Setup, step: Step, side: int) -> None:
    """The steps from `REPEAT` to `STOP`, which leave "it" as it is."""
    run, verb = state.run, step.verb
    if verb == Verb.REPEAT:
        times = min(amount_of(state, setup, step, side, run.entry.source, NONE), MAX_REPEATS)
        run.loops[step.loop] = times
        pass_gate(state, step, times > 0)
    elif verb == Verb.AGAIN:
        run.loops[step.loop] -= 1
        run.step += 1 - (step.skip if run.loops[step.loop] > 0 else 0)
        state.actions += 1
        if state.actions > MAX_ACTIONS:
            cut_off(state)
            run.step = run.stop
    elif verb == Verb.JUMP:
        run.step += 1 + step.skip
    else:
        stops = subjects(state, setup, step, side, run.entry.source)
        run.step = run.stop if stops else run.step + 1


@kernel
def remember(state: State, setup: Setup, step: Step, side: int, things: int, amount: int) -> None:
    """The steps from `NOTHING` to `QUEUE`."""
    verb, run, scene = step.verb, state.run, state.scene
    if verb == Verb.HOLD:
        run.held = things & -things
    elif verb == Verb.MARK:
        selector = setup.selectors[step.selector]
        if not selector.kind & LOOSE_CARDS:
            scene.marked = creatures_behind(state, selector.kind, things)
        if things:
            owner = owner_of(selector, side)
            scene.card = card_of(state, setup, selector.kind, owner, lowest_bit(things))
    elif verb == Verb.NOTE:
        scene.noted = amount
    elif verb == Verb.PICK:
        choices = on_offer(state, setup, step, side, things) if things else 0
        scene.picked, run.it = choices, things if choices else 0
        if choices and step.amount < Picking.ELEMENTS:
            ask(state, side, _asked_for(step.amount), choices)
    elif verb == Verb.COIN:
        run.it = below(state.table, 2)
        announce(Happening.COIN, run.it)
    elif verb == Verb.QUEUE:
        trigger(state, setup, step.other, side, run.entry.source, 1, scene)


@inline
def _asked_for(picking: int) -> int:
    if picking == Picking.ELEMENT or picking == Picking.ONE_HELD:
        return Act.ELEMENT
    return Act.TRIBE if picking == Picking.TRIBE else Act.DISCIPLINE
