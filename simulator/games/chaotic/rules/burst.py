"""Announcing what goes on the burst, and resolving it last in, first out."""

from simulator.engine.language.kernels import (
    announce,
    copy_into,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    where_equal,
)
from simulator.games.chaotic.rules.damage import (
    Blow,
    attack_harm,
    element_damage,
    hurt,
    keyword_damage,
    modified,
)
from simulator.games.chaotic.rules.effects.continuous import end_fleeting
from simulator.games.chaotic.rules.effects.events import spread
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.refresh import update
from simulator.games.chaotic.rules.effects.selection import BY_CREATURE, kind_of, targets_among
from simulator.games.chaotic.rules.effects.triggers import (
    give_priority,
    push,
    swap_entries,
    trigger_attack_played,
)
from simulator.games.chaotic.rules.piles import put_under, take_from_hand
from simulator.games.chaotic.rules.playable import mugic_cost, next_targets, pick_mugic, targets_for
from simulator.games.chaotic.rules.steps.cards import put_mugic_on_burst, spend_mugic
from simulator.games.chaotic.rules.steps.creatures import change_counters
from simulator.games.chaotic.state.enums import (
    Act,
    Fate,
    Flag,
    Happening,
    Harm,
    Kind,
    Manner,
    Timing,
)
from simulator.games.chaotic.state.game import (
    MAX_RIDERS,
    State,
    army_of,
    ask,
    bit,
    cut_off,
    elements_of,
    flagged,
    rules_with,
)
from simulator.games.chaotic.state.setup import MAX_REPEATS, NONE, Ability, Entry, Scene, Setup
from simulator.games.chaotic.state.verbs import Verb


@kernel
def cast(state: State, setup: Setup, side: int, card: int, caster: int) -> None:
    pieces = where_equal(state.mugic_cards, card) & army_of(side)
    piles = state.held_mugic if pieces & state.held_mugic else state.spent_mugic
    cost = mugic_cost(state, setup, card, caster)
    put_mugic_on_burst(state, setup, side, pick_mugic(state, pieces & piles, card), caster)
    state.burst[state.depth - 1].scene.spent = min(cost, MAX_REPEATS)
    state.used |= 1 << caster
    change_counters(state, setup, caster, -cost)


@inline
def activate(state: State, setup: Setup, side: int, ability: int, source: int) -> None:
    push(state, setup, ability, side, source, NONE)
    state.used |= 1 << source
    give_priority(state, 1 - side)


@inline
def strike(state: State, setup: Setup, side: int, card: int) -> None:
    piece, striker = take_from_hand(state.decks[2 * side], side, card), state.fighters[side]
    push(state, setup, setup.cards[card].spell, side, striker, piece)
    entry = state.burst[state.depth - 1]
    entry.elements = setup.cards[card].elements | added_elements(state, striker)
    entry.is_first = opens(state, side)
    give_priority(state, side if setup.options.striker_priority else 1 - side)
    trigger_attack_played(state, setup, striker)


@inline
def opens(state: State, side: int) -> bool:
    """Whether a side's next attack counts as its first."""
    return (state.strikes[side] == 0) | flagged(state, Flag.OPENS_AGAIN, state.fighters[side])


@inline
def added_elements(state: State, striker: int) -> int:
    elements = 0
    for index in range(rules_with(state, Verb.TINT)):
        rule = state.rules[index]
        elements |= rule.values if rule.verb == Verb.TINT and rule.cards >> striker & 1 else 0
    return elements


@inline
def announce_next(state: State, setup: Setup) -> bool:
    """Ask for the lowest entry's next target, or start on its costs. True if it has neither."""
    entry = state.burst[state.announced]
    ability = setup.abilities[entry.ability]
    if setup.options.order_triggers and _offer_order(state, setup):
        return False
    if entry.aimed < ability.target_count and _offer_targets(state, setup, entry, ability):
        return False
    state.announced += 1
    state.idle = either(kind_of(setup, entry) & state.awaited_kinds, 0, state.idle)
    if state.timings & (1 << Timing.PLAYS | (ability.target_count > 0) << Timing.TARGETED):
        _tell_played(state, setup, entry, ability)
    has_costs = ability.first < ability.effects and not entry.is_copy
    if has_costs:
        _start_run(state, entry, ability.first, ability.effects, True)
        state.run.paid_for = state.announced - 1
    return not has_costs


@kernel
def _offer_order(state: State, setup: Setup) -> bool:
    """Let a player choose which of their different triggers goes on the burst next."""
    first, choices = state.burst[state.announced], 0
    for place in range(state.announced, state.depth if not first.is_ordered else 0):
        entry = state.burst[place]
        is_trigger = setup.abilities[entry.ability].timing > Timing.ACTIVATED
        if not is_trigger or entry.side != first.side or entry.manner != Manner.ON_THE_BURST:
            break
        choices |= 1 << place
    if count_bits(choices) > 1:
        ask(state, first.side, Act.NEXT, choices)
    return count_bits(choices) > 1


@inline
def put_next(state: State, place: int) -> None:
    swap_entries(state, state.announced, place)
    state.burst[state.announced].is_ordered = True


@kernel
def _offer_targets(state: State, setup: Setup, entry: Entry, ability: Ability) -> bool:
    copy_into(state.scene, entry.scene)
    state.scene.targeted = targets_among(setup, entry, BY_CREATURE)
    while entry.aimed < ability.target_count:
        kind = setup.selectors[setup.steps[ability.targets[entry.aimed]].selector].kind
        earlier = targets_among(setup, entry, kind)
        things = next_targets(state, setup, ability, entry.side, entry.source, entry.aimed, earlier)
        if things:
            ask(state, entry.side, Act.TARGET, things)
            return True
        entry.aimed += 1  # Only an attack, a trigger or an optional target can be without one.
    return False


@kernel
def _tell_played(state: State, setup: Setup, entry: Entry, ability: Ability) -> None:
    news = Scene()
    copy_into(news, setup.blank.scene)
    news.dealer, news.place, news.card = entry.source, state.announced - 1, ability.card
    news.picked = entry.elements
    if ability.timing == Timing.MUGIC:
        news.amount = setup.cards[ability.card].counters
    targets = targets_among(setup, entry, Kind.CREATURE)
    if entry.manner != Manner.ON_THE_BURST:
        return
    if ability.timing <= Timing.ACTIVATED and not entry.is_copy:
        spread(state, setup, Timing.PLAYS, bit(entry.source), news, False)
    if targets:
        spread(state, setup, Timing.TARGETED, targets, news, False)


@inline
def aim(state: State, thing: int) -> None:
    entry = state.burst[state.announced]
    entry.targets[entry.aimed] = thing
    entry.aimed += 1


@inline
def _start_run(state: State, entry: Entry, first: int, stop: int, paying: bool) -> None:
    run = state.run
    copy_into(run.entry, entry)
    copy_into(state.scene, entry.scene)
    run.active, run.paying, run.step, run.stop = True, paying, first, stop
    run.it = bit(entry.scene.subject)
    run.text_damage = run.successes = run.rider_count = run.judged = run.exposed = 0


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
        run.entry.elements |= added_elements(state, entry.source)
        run.added_checks = 0
        run.matched = run.entry.elements & elements_of(state.values[entry.source])
        if entry.silenced:
            run.step = run.stop
        else:
            _add_riders(state, setup, entry.source)


@kernel
def _check_targets(state: State, setup: Setup, ability: Ability) -> bool:
    """Drop the targets that are no longer legal. False if none is left, and none was optional."""
    entry, any_left = state.run.entry, False
    state.scene.targeted = targets_among(setup, entry, BY_CREATURE)
    for target in range(ability.target_count):
        step = setup.steps[ability.targets[target]]
        if not targets_for(state, setup, step, entry.side, entry.source) & bit(
            entry.targets[target]
        ):
            entry.targets[target] = NONE
        any_left |= step.may_miss or entry.targets[target] != NONE
    state.scene.targeted = targets_among(setup, entry, BY_CREATURE)
    return any_left


@inline
def _add_riders(state: State, setup: Setup, striker: int) -> None:
    """The text that effects give to a creature's attacks."""
    run = state.run
    for index in range(rules_with(state, Verb.RIDER) - 1, -1, -1):
        rule = state.rules[index]
        if rule.verb == Verb.RIDER and rule.cards >> striker & 1:
            if run.rider_count == MAX_RIDERS:
                cut_off(state)
                return
            run.riders[run.rider_count] = setup.steps[rule.step].other
            rider = setup.abilities[run.riders[run.rider_count]]
            for test in range(
                setup.steps[rider.effects].first_test, setup.steps[rider.stop - 1].stop_test
            ):
                run.added_checks |= setup.tests[test].discipline
            run.rider_count += 1


@inline
def finish_run(state: State, setup: Setup) -> None:
    run, entry = state.run, state.run.entry
    if run.paying:
        copy_into(state.burst[run.paid_for].scene, state.scene)
        run.active = False
        return
    ability = setup.abilities[entry.ability]
    if ability.timing == Timing.ATTACK:
        dealt = 0 if entry.negated else _deal_attack_damage(state, setup, ability.card)
        deck = state.decks[2 * entry.side]
        if entry.fate == Fate.BOTTOM:
            put_under(deck, entry.piece)
            for side in range(2):
                deck.placed[side] |= 1 << entry.piece
        else:
            deck.discards |= 1 << entry.piece
        count_strike(state, setup, entry.side, dealt)
    elif ability.timing == Timing.MUGIC:
        _put_mugic_away(state, setup, entry)
    run.active = False
    if state.depth == 0:
        give_priority(state, state.active if state.striker == NONE else state.striker)


@kernel
def _put_mugic_away(state: State, setup: Setup, entry: Entry) -> None:
    if entry.fate == Fate.DISCARDS:
        spend_mugic(state, setup, bit(entry.piece))
    elif entry.fate == Fate.HAND:
        state.held_mugic |= bit(entry.piece)
        find_able(state, setup)


@inline
def count_strike(state: State, setup: Setup, side: int, dealt: int) -> None:
    state.strikes[side] += 1
    state.harmless, state.last_damage = either(dealt, 0, state.harmless + 1), dealt
    if state.fleeting:
        end_fleeting(state, setup)


@inline
def _deal_attack_damage(state: State, setup: Setup, card: int) -> int:
    update(state, setup)
    run, entry, attack, blow = state.run, state.run.entry, setup.cards[card], Blow()
    blow.dealer, blow.victim = entry.source, state.fighters[1 - entry.side]
    if state.flags[Flag.ATTRACTS] & state.engaged:
        blow.victim = lowest_bit(state.flags[Flag.ATTRACTS] & state.engaged)
    blow.harm = attack_harm(attack, entry.elements, run.matched, entry.is_first)
    if run.added_checks:
        blow.harm = blow.harm & ~Harm.PLAIN_ATTACK | run.added_checks * Harm.CHECKED
    blow.doublings, blow.less = entry.doublings, entry.less
    elements = element_damage(attack, run.matched)
    keywords = keyword_damage(state, entry.source, run.matched, run.successes, entry.is_first)
    total = attack.base + elements + run.text_damage + keywords
    dealt = modified(state, setup, total + entry.more, blow)
    dealt = dealt if entry.cap == NONE else min(dealt, entry.cap)
    dealt = dealt if entry.damage == NONE else entry.damage
    announce(Happening.DAMAGE_SUM, attack.base, elements, run.text_damage, keywords, dealt - total)
    if not state.engaged >> blow.victim & 1:
        return 0
    return hurt(state, setup, dealt, blow)
