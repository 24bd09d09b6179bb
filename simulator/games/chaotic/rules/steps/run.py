"""Running the steps of an ability: its costs, or its effects."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
    nth_of_many,
)
from simulator.engine.language.streams import below
from simulator.games.chaotic.rules.effects.continuous import values_of
from simulator.games.chaotic.rules.effects.measures import amount_of, subjects
from simulator.games.chaotic.rules.effects.refresh import update
from simulator.games.chaotic.rules.effects.selection import BY_CREATURE, ON_THE_BURST, owner_of
from simulator.games.chaotic.rules.effects.triggers import actor_of
from simulator.games.chaotic.rules.playable import forbidden, has_targets
from simulator.games.chaotic.rules.steps.cards import (
    act_on_cards,
    act_on_deck,
    expose,
    put_in_order,
)
from simulator.games.chaotic.rules.steps.creatures import (
    act_on_creatures,
    change,
    change_counters,
    put_in_force,
)
from simulator.games.chaotic.rules.steps.entries import act_on_entry
from simulator.games.chaotic.rules.steps.flow import (
    add_attack_damage,
    pass_gate,
    remember,
    steer,
    try_gate,
)
from simulator.games.chaotic.rules.steps.places import act_on_board, act_on_gear, put_in_space
from simulator.games.chaotic.state.enums import Act, Happening, Kind, Pick, Timing, Value
from simulator.games.chaotic.state.game import State, army_of, ask, bit, entry_at
from simulator.games.chaotic.state.setup import MAX_VALUE, NONE, Setup, Step
from simulator.games.chaotic.state.verbs import Verb

_HIDDEN = Kind.HELD_MUGIC | Kind.HELD_ATTACK | Kind.STACKED_ATTACK
_EVEN_WITH_NOTHING = 1 << Verb.HOLD | 1 << Verb.MARK | 1 << Verb.PICK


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
            run.step, run.stop, run.judged = rider.effects, rider.stop, 0
        update(state, setup)
        step = setup.steps[run.step]
        side = actor_of(state, step.actor, run.entry.side)
        if step.verb == Verb.GATE:
            try_gate(state, setup, step, side)
            continue
        if Verb.GATE < step.verb <= Verb.STOP:
            steer(state, setup, step, side)
            continue
        things = subjects(state, setup, step, side, run.entry.source)
        if step.pick == Pick.TARGET:
            things &= bit(run.entry.targets[step.target])
        if step.verb == Verb.PLAY:
            things = _playable(state, setup, side, things)
        if step.paired:
            things &= _partners(state, step)
        if things and (step.pick >= Pick.CHOSEN or step.optional):
            _offer(state, setup, step, side, things)
        else:
            act(state, setup, things)


@kernel
def _playable(state: State, setup: Setup, side: int, pieces: int) -> int:
    caster = state.run.entry.source
    for piece in bits(pieces):
        spell = setup.abilities[setup.cards[state.mugic_cards[piece]].spell]
        is_banned = forbidden(state, setup, spell) >> caster & 1
        if is_banned or not has_targets(state, setup, spell, side, caster):
            pieces ^= 1 << piece
    return pieces


@inline
def _partners(state: State, step: Step) -> int:
    if not state.run.held:
        return 0
    return ~state.equipped if step.verb == Verb.EQUIP else ~state.run.held


@kernel
def _offer(state: State, setup: Setup, step: Step, side: int, things: int) -> None:
    if step.pick == Pick.RANDOM:
        things = 1 << nth_of_many(things, below(state.table, count_bits(things)))
        if not step.optional:
            act(state, setup, things)
            return
    if step.pick != Pick.CHOSEN:
        ask(state, side, Act.YES, things)
        return
    selector = setup.selectors[step.selector]
    state.owner = owner_of(selector, side)
    if step.another and selector.kind & BY_CREATURE:
        things &= ~(state.scene.marked | state.scene.targeted)
    if step.verb == Verb.COUNTERS and step.amount > 0:
        things &= ~state.barred[Timing.GAINS_COUNTER]
    if selector.kind & _HIDDEN:  # A player sees what they choose among.
        theirs = things & army_of(1 - side) if selector.kind == Kind.HELD_MUGIC else things
        if state.owner != side or selector.kind == Kind.HELD_MUGIC:
            expose(state, selector.kind, state.owner, theirs)
    if things:
        ask(state, side, Act.CHOOSE, things)
    else:
        act(state, setup, 0)


@kernel
def act(state: State, setup: Setup, things: int) -> None:
    """Do the step in hand to some things. It stays in hand while it asks for more choices."""
    run = state.run
    step = setup.steps[run.step]
    if step.verb == Verb.GATE:
        pass_gate(state, step, things != 0)
        return
    side = actor_of(state, step.actor, run.entry.side)
    if step.verb == Verb.SCRY or step.verb == Verb.ARRANGE or step.verb == Verb.REDIRECT:
        things &= -things  # These ask about one thing.
    run.it = things
    if not things and step.verb <= Verb.PICK and _EVEN_WITH_NOTHING >> step.verb & 1:
        remember(state, setup, step, side, 0, 0)
    while things:
        some = things & -things if step.each else things
        things ^= some
        amount = amount_of(state, setup, step, side, run.entry.source, lowest_bit(some))
        amount = min(max(amount * run.entry.times, -MAX_VALUE), MAX_VALUE)
        announce(Happening.STEP, run.step, side, some, amount, values_of(state, setup, step))
        _do(state, setup, step, side, some, amount)
    if state.asking == NONE:
        run.step += 1


@inline
def _do(state: State, setup: Setup, step: Step, side: int, things: int, amount: int) -> None:
    verb = step.verb
    if verb < Verb.GATE:
        put_in_force(state, setup, step, side, things, amount)
    elif verb < Verb.ATTACK_DAMAGE:
        remember(state, setup, step, side, things, amount)
    elif verb == Verb.ATTACK_DAMAGE:
        add_attack_damage(state, step, amount)
    elif verb < Verb.REVIVE:
        act_on_creatures(state, setup, step, side, things, amount)
    elif verb < Verb.REVEAL:
        act_on_board(state, setup, step, side, things)
    elif verb < Verb.NEGATE:
        act_on_gear(state, setup, step, things)
    elif verb >= Verb.DRAW:
        for number in bits(things):
            act_on_deck(state, setup, step, side, number, amount)
    elif setup.selectors[step.selector].kind & ON_THE_BURST:
        for place in bits(things):
            act_on_entry(state, setup, step, side, place, amount)
    else:
        act_on_cards(state, setup, step, side, things)


@kernel
def finish_step(state: State, setup: Setup, side: int, choice: int, what: int) -> None:
    """Take a choice that the step in hand asked for after it had begun."""
    run = state.run
    step, thing = setup.steps[run.step], lowest_bit(run.it)
    if choice == Act.RETARGET:
        entry_at(state, thing).targets[0] = what
    elif choice == Act.SPACE:
        put_in_space(state, setup, step, what)
    elif choice == Act.SPEND:
        state.scene.spent += what
        change_counters(state, setup, thing, -what)
    elif choice == Act.TOP or choice == Act.BOTTOM:
        put_in_order(state, step.verb, side, thing, what, choice == Act.BOTTOM)
    else:
        state.scene.picked = 1 << what
        for creature in bits(run.it if step.verb == Verb.ANY_ELEMENT else 0):
            change(state, setup, side, creature, 1 << Value.ELEMENT + what, 1)
    if state.asking == NONE:
        run.step += 1
