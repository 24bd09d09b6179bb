"""Announcing what goes on the burst, and resolving it last in, first out."""

from simulator.engine.language.kernels import announce, copy_into, either, inline, kernel
from simulator.games.chaotic.rules.damage import (
    attack_harm,
    element_damage,
    hurt,
    keyword_damage,
    modified,
)
from simulator.games.chaotic.rules.effects.continuous import cut_off
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.refresh import refresh
from simulator.games.chaotic.rules.effects.triggers import (
    give_priority,
    push,
    trigger_attack_damage,
    trigger_attack_played,
)
from simulator.games.chaotic.rules.piles import take_from_hand
from simulator.games.chaotic.rules.playable import mugic_cost, next_targets, pick_mugic, targets_for
from simulator.games.chaotic.state.enums import Act, Happening, Harm, Timing, Verb
from simulator.games.chaotic.state.game import (
    MAX_RIDERS,
    Entry,
    State,
    army_of,
    ask,
    bit,
    elements_of,
    rules_with,
)
from simulator.games.chaotic.state.setup import NONE, Ability, Setup


@inline
def cast(state: State, setup: Setup, side: int, card: int, caster: int) -> None:
    piece = pick_mugic(state, state.held_mugic & army_of(side), card)
    state.creatures[caster].counters -= mugic_cost(state, setup, card, caster)
    state.held_mugic ^= 1 << piece
    state.shown_mugic |= 1 << piece
    state.has_cast |= 1 << caster
    find_able(state, setup)
    push(state, setup.cards[card].spell, side, caster, piece)
    give_priority(state, 1 - side)


@inline
def activate(state: State, side: int, ability: int, source: int) -> None:
    push(state, ability, side, source, NONE)
    give_priority(state, 1 - side)


@inline
def strike(state: State, setup: Setup, side: int, card: int) -> None:
    piece = take_from_hand(state.decks[2 * side], side, card)
    push(state, setup.cards[card].spell, side, state.fighters[side], piece)
    give_priority(state, 1 - side)
    trigger_attack_played(state, state.fighters[side])


@inline
def announce_next(state: State, setup: Setup) -> bool:
    """Ask for the lowest entry's next target, or start on its costs. True if it has neither."""
    entry = state.burst[state.announced]
    ability = setup.abilities[entry.ability]
    while entry.aimed < ability.target_count:
        side, source = entry.side, entry.source
        things = next_targets(state, setup, ability, side, source, entry.aimed, entry.targets[0])
        if things:
            ask(state, side, Act.TARGET, things)
            return False
        entry.aimed += 1  # Only an attack or a trigger can be without a target.
    state.announced += 1
    if ability.first < ability.effects:
        _start_run(state, entry, ability.first, ability.effects, True)
    return ability.first == ability.effects


@inline
def aim(state: State, thing: int) -> None:
    entry = state.burst[state.announced]
    entry.targets[entry.aimed] = thing
    entry.aimed += 1


@inline
def _start_run(state: State, entry: Entry, first: int, stop: int, paying: bool) -> None:
    run = state.run
    copy_into(run.entry, entry)
    run.active, run.paying, run.step, run.stop = True, paying, first, stop
    run.it = bit(entry.subject)
    run.text_damage = run.successes = run.rider_count = 0


@inline
def resolve_top(state: State, setup: Setup) -> None:
    state.depth -= 1
    state.announced -= 1
    entry, run = state.burst[state.depth], state.run
    ability = setup.abilities[entry.ability]
    _start_run(state, entry, ability.effects, ability.stop, False)
    is_attack = ability.timing == Timing.ATTACK
    if ability.target_count and not _check_targets(state, setup, ability) and not is_attack:
        run.entry.negated = True
    if run.entry.negated:
        announce(Happening.FIZZLES, entry.ability, entry.source)
        run.step = run.stop
        return
    announce(Happening.RESOLVES, entry.ability, entry.source, entry.times)
    if is_attack:
        run.matched = setup.cards[ability.card].elements & elements_of(state.values[entry.source])
        _add_riders(state, setup, entry.source)


@kernel
def _check_targets(state: State, setup: Setup, ability: Ability) -> bool:
    """Drop the targets that are no longer legal. False if none is left."""
    entry, any_left = state.run.entry, False
    for target in range(ability.target_count):
        step = setup.steps[ability.targets[target]]
        if targets_for(state, setup, step, entry.side, entry.source) & bit(entry.targets[target]):
            any_left = True
        else:
            entry.targets[target] = NONE
    return any_left


@inline
def _add_riders(state: State, setup: Setup, striker: int) -> None:
    """The text that effects give to a creature's attacks."""
    run = state.run
    for index in range(rules_with(state, Verb.RIDER) - 1, -1, -1):
        step = setup.steps[state.rules[index].step]
        if step.verb == Verb.RIDER and state.rules[index].cards >> striker & 1:
            if run.rider_count == MAX_RIDERS:
                cut_off(state)
                return
            run.riders[run.rider_count] = step.other
            run.rider_count += 1


@inline
def finish_run(state: State, setup: Setup) -> None:
    run = state.run
    run.active = False
    if run.paying:
        return
    entry = run.entry
    ability = setup.abilities[entry.ability]
    if ability.timing == Timing.MUGIC:
        state.spent_mugic |= 1 << entry.piece
    elif ability.timing == Timing.ATTACK:
        dealt = 0 if entry.negated else _deal_attack_damage(state, setup, ability.card)
        state.decks[2 * entry.side].discards |= 1 << entry.piece
        count_strike(state, entry.side, dealt)
    if state.depth == 0:
        give_priority(state, state.active if state.striker == NONE else state.striker)


@inline
def count_strike(state: State, side: int, dealt: int) -> None:
    state.strikes[side] += 1
    state.harmless = either(dealt, 0, state.harmless + 1)


@inline
def _deal_attack_damage(state: State, setup: Setup, card: int) -> int:
    if state.stale | setup.watchful:
        refresh(state, setup)
    run, attack = state.run, setup.cards[card]
    striker, victim = run.entry.source, state.fighters[1 - run.entry.side]
    first = state.strikes[run.entry.side] == 0
    elements = element_damage(attack, run.matched)
    keywords = keyword_damage(state, striker, run.matched, run.successes, first)
    total = attack.base + elements + run.text_damage + keywords
    dealt = modified(state, setup, total, striker, victim, attack_harm(attack, first))
    dealt = dealt if run.entry.damage == NONE else run.entry.damage
    announce(Happening.DAMAGE_SUM, attack.base, elements, run.text_damage, keywords, dealt - total)
    if not state.engaged >> victim & 1:
        return 0
    hurt(state, victim, dealt)
    if (state.timings >> Timing.DEALS_DAMAGE & 1 | state.fluid) and dealt:
        trigger_attack_damage(state, setup, striker, run.matched | Harm.ATTACK)
    return dealt
