"""Carrying out the steps of an ability: its costs, or its effects."""

from simulator.engine.language.kernels import announce, bits, inline, kernel, lowest_bit
from simulator.games.chaotic.rules.board import free_spaces
from simulator.games.chaotic.rules.damage import defeat, destroy_gear, heal, hurt, modified
from simulator.games.chaotic.rules.effects.continuous import add_lasting, make_last, reach_of
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.refresh import gear_text, note_text, refresh
from simulator.games.chaotic.rules.effects.selection import amount_of, passes, subjects
from simulator.games.chaotic.rules.effects.triggers import actor_of, trigger_all
from simulator.games.chaotic.rules.piles import (
    look,
    recycle,
    reorder,
    reveal_location,
    shuffle_deck,
)
from simulator.games.chaotic.rules.playable import targets_for
from simulator.games.chaotic.state.enums import (
    Act,
    Arrival,
    Happening,
    Harm,
    Kind,
    Pick,
    Timing,
    Value,
    Verb,
)
from simulator.games.chaotic.state.game import State, ask, bit, side_of
from simulator.games.chaotic.state.setup import ELEMENTS, MAX_VALUE, NONE, Setup, Step


@kernel
def run_steps(state: State, setup: Setup) -> None:
    """Carry on until the steps are done, or one asks for a choice."""
    run = state.run
    while state.asking == NONE:
        if run.step == run.stop:
            if run.rider_count == 0:
                return
            run.rider_count -= 1
            rider = setup.abilities[run.riders[run.rider_count]]
            run.step, run.stop = rider.effects, rider.stop
        if state.stale | setup.watchful:
            refresh(state, setup)
        step = setup.steps[run.step]
        side = actor_of(state, step.actor, run.entry.side)
        if step.verb == Verb.GATE:
            _try_gate(state, setup, step, side)
            continue
        things = subjects(state, setup, step, side, run.entry.source)
        if step.pick == Pick.TARGET:
            things &= bit(run.entry.targets[step.target])
        if things and step.pick == Pick.CHOSEN:
            ask(state, side, Act.CHOOSE, things)
        elif things and step.optional:
            ask(state, side, Act.YES, things)
        else:
            act(state, setup, things)


@inline
def _try_gate(state: State, setup: Setup, gate: Step, side: int) -> None:
    """Most gates guard just some more attack damage, which is added on the spot."""
    run, passed = state.run, _passes_gate(state, setup, gate, side)
    if not gate.guards_damage:
        run.step += 1 if passed else 1 + gate.amount
        return
    amount = setup.steps[run.step + 1].amount
    if passed:
        announce(Happening.STEP, run.step + 1, side, 1, amount)
        run.text_damage += amount
        run.it = 1
    run.step += 2


@inline
def _passes_gate(state: State, setup: Setup, step: Step, side: int) -> bool:
    passed = True
    for index in range(step.first_test, step.stop_test):
        test = setup.tests[index]
        won = passes(state, setup, test, side, state.run.entry.source, NONE)
        if won:
            state.run.successes |= test.discipline
        passed &= won
    announce(Happening.CHECK, state.run.step, passed)
    return passed


@kernel
def act(state: State, setup: Setup, things: int) -> None:
    """Do the step in hand to some things. It stays in hand while it asks for more choices."""
    run = state.run
    run.it = things
    if things:
        step = setup.steps[run.step]
        side = actor_of(state, step.actor, run.entry.side)
        amount = run.entry.times * amount_of(state, setup, step, side, run.entry.source)
        amount = min(max(amount, -MAX_VALUE), MAX_VALUE)
        announce(Happening.STEP, run.step, side, things, amount)
        if step.verb == Verb.ATTACK_DAMAGE:
            run.text_damage += amount
        elif step.verb < Verb.GATE:
            _make_last(state, setup, step, things, amount)
        elif not _act_on_all(state, setup, step, side, things):
            for thing in bits(things):
                _act_on(state, setup, step, side, thing, amount)
    if state.asking == NONE:
        run.step += 1


@inline
def _make_last(state: State, setup: Setup, step: Step, things: int, amount: int) -> None:
    if step.verb == Verb.LOSE_ABILITIES:
        kind = setup.selectors[step.selector].kind
        state.silenced |= things if kind == Kind.CREATURE else 0
        state.silenced_gear |= things if kind == Kind.GEAR else 0
        state.silenced_location |= kind == Kind.LOCATION
    make_last(state, setup, state.run.step, amount, reach_of(step, things), step.mask)


@inline
def _act_on_all(state: State, setup: Setup, step: Step, side: int, things: int) -> bool:
    """False for a verb that takes things one at a time."""
    verb = step.verb
    if verb == Verb.DESTROY and setup.selectors[step.selector].kind == Kind.GEAR:
        destroy_gear(state, setup, things)
    elif verb == Verb.DESTROY:
        defeat(state, setup, things)
    elif verb == Verb.HIVE:
        state.stale |= not state.hive
        state.hive = True
    elif verb == Verb.INFECT:
        state.infected, state.stale = state.infected | things, True
    elif verb == Verb.UNINFECT:
        state.infected, state.stale = state.infected & ~things, True
    elif verb == Verb.REVEAL:
        reveal_gear(state, setup, things)
    elif verb == Verb.RECALL:
        state.spent_mugic ^= things
        state.held_mugic |= things
        find_able(state, setup)
    elif verb == Verb.DISCARD:
        state.held_mugic ^= things
        state.spent_mugic |= things
        state.shown_mugic |= things
        find_able(state, setup)
    elif verb == Verb.ANY_ELEMENT:
        ask(state, side, Act.ELEMENT, (1 << ELEMENTS) - 1)
    elif verb == Verb.NEW_LOCATION:
        if reveal_location(state, side):
            refresh(state, setup)
            trigger_all(state, setup, Timing.REVEALED)
    else:
        return False
    return True


@inline
def _act_on(state: State, setup: Setup, step: Step, side: int, thing: int, amount: int) -> None:
    verb, entry = step.verb, state.run.entry
    if verb == Verb.DAMAGE:
        harm = Harm.MUGIC if setup.abilities[entry.ability].timing == Timing.MUGIC else Harm.ABILITY
        hurt(state, thing, modified(state, setup, amount, entry.source, thing, harm))
    elif verb == Verb.HEAL:
        heal(state, thing, amount)
    elif verb == Verb.COUNTERS:
        own = state.creatures[thing]
        own.counters = min(max(own.counters + amount, 0), MAX_VALUE)
        find_able(state, setup)
    elif verb == Verb.NEGATE:
        state.burst[thing].negated = True
    elif verb == Verb.SET_DAMAGE:
        state.burst[thing].damage = amount
    elif verb == Verb.REDIRECT:
        _offer_new_targets(state, setup, side, thing)
    elif verb == Verb.REVIVE:
        if free_spaces(state, setup):
            ask(state, side, Act.SPACE, free_spaces(state, setup))
    elif verb == Verb.SHUFFLE:
        shuffle_deck(state, setup, thing)
    elif verb == Verb.RECYCLE:
        recycle(state, setup, thing)
    else:
        look(state, thing, side, amount)
        if state.run.looked_at > 1:
            ask(state, side, Act.TOP, 0)


@kernel
def _offer_new_targets(state: State, setup: Setup, side: int, place: int) -> None:
    """The new target must be legal for whoever played it. With no other, it keeps the old."""
    entry = state.burst[place]
    ability = setup.abilities[entry.ability]
    if ability.target_count == 1:
        step = setup.steps[ability.targets[0]]
        things = targets_for(state, setup, step, entry.side, entry.source) & ~bit(entry.targets[0])
        if setup.selectors[step.selector].kind >= Kind.MUGIC:
            things &= (1 << place) - 1
        if things:
            ask(state, side, Act.RETARGET, things)


@kernel
def reveal_gear(state: State, setup: Setup, bearers: int) -> None:
    bearers &= state.equipped & ~state.face_up
    if bearers:
        state.face_up |= bearers
        state.just_revealed |= bearers
        add_lasting(state, Arrival.GEAR, 0, bearers, 0)
    for bearer in bits(bearers):
        announce(Happening.GEAR_REVEALED, bearer)
        note_text(state, state.gear_texts, gear_text(state, setup, bearer), bearer)


@kernel
def finish_step(state: State, setup: Setup, side: int, choice: int, what: int) -> None:
    """Take a choice that the step in hand asked for after it had begun."""
    run, thing = state.run, lowest_bit(state.run.it)
    if choice == Act.ELEMENT:
        add_lasting(state, run.step, 1, run.it, 1 << (Value.ELEMENT + what))
    elif choice == Act.RETARGET:
        state.burst[thing].targets[0] = what
    elif choice == Act.SPACE:
        _return_to_play(state, setup, thing, what)
    else:
        _put_in_order(state, setup.steps[run.step].verb, side, thing, what, choice == Act.BOTTOM)
    if state.asking == NONE:
        run.step += 1


@inline
def _return_to_play(state: State, setup: Setup, creature: int, space: int) -> None:
    own = state.creatures[creature]
    own.space, own.damage, own.counters = space, 0, setup.cards[own.card].counters
    state.occupied[side_of(creature)] |= 1 << space
    state.alive |= 1 << creature
    state.arrived |= 1 << creature
    state.altered |= 1 << creature
    find_able(state, setup)
    add_lasting(state, Arrival.CREATURE, 0, 1 << creature, 0)


@inline
def _put_in_order(state: State, verb: int, side: int, number: int, card: int, under: bool) -> None:
    reorder(state, number, card, under)
    deck, run = state.decks[number], state.run
    if run.looked_at > 1:
        ask(state, side, Act.BOTTOM if verb == Verb.SCRY else Act.TOP, 0)
    elif verb == Verb.SCRY:
        reorder(state, number, deck.cards[deck.order[deck.size - 1 - run.settled]], True)
