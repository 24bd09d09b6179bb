"""The verbs that move cards between hands, decks and discards."""

from simulator.engine.language.kernels import bits, inline, kernel, lowest_bit
from simulator.games.chaotic.rules.effects.events import happen, stir
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.selection import (
    ATTACK_CARDS,
    MUGIC_CARDS,
    card_of,
    owner_of,
)
from simulator.games.chaotic.rules.effects.triggers import give_priority, has_room_on_burst, push
from simulator.games.chaotic.rules.gear import discard_gear
from simulator.games.chaotic.rules.locations import dismiss, reveal_location
from simulator.games.chaotic.rules.piles import (
    draw_attack,
    look,
    put_under,
    recycle,
    reorder,
    shuffle_deck,
    take_from_deck,
)
from simulator.games.chaotic.state.enums import Act, Fate, Flag, Kind, Timing
from simulator.games.chaotic.state.game import Stack, State, ask, bit, top_of
from simulator.games.chaotic.state.setup import BANISHMENT, UPHEAVAL, Setup, Step
from simulator.games.chaotic.state.verbs import Verb


@kernel
def expose(state: State, kind: int, owner: int, things: int) -> None:
    if kind == Kind.GEAR:
        for bearer in bits(things):
            state.shown_gear |= 1 << state.creatures[bearer].gear
    elif kind & MUGIC_CARDS:
        state.shown_mugic |= things
    elif kind & ATTACK_CARDS:
        deck = state.decks[2 * owner]
        deck.seen |= things
        deck.placed[1 - owner] |= things & ~top_of(deck, deck.size)


@kernel
def spend_mugic(state: State, setup: Setup, pieces: int) -> None:
    state.spent_mugic |= pieces
    if state.timings >> Timing.MUGIC_SPENT & 1:
        for _ in bits(pieces):
            happen(state, setup, Timing.MUGIC_SPENT, 1, 0, 0)
    if state.flags[Flag.RECASTS]:
        find_able(state, setup)


@kernel
def put_mugic_on_burst(state: State, setup: Setup, side: int, piece: int, caster: int) -> None:
    """One from the discards leaves the game afterwards."""
    push(state, setup, setup.cards[state.mugic_cards[piece]].spell, side, caster, piece)
    if state.spent_mugic >> piece & 1:
        state.burst[state.depth - 1].fate = Fate.BANISHED
    state.held_mugic &= ~(1 << piece)
    state.spent_mugic &= ~(1 << piece)
    state.shown_mugic |= 1 << piece
    state.used_mugic |= 1 << piece
    state.has_cast |= bit(caster)
    give_priority(state, 1 - side)


@kernel
def act_on_cards(state: State, setup: Setup, step: Step, side: int, things: int) -> None:
    selector, verb = setup.selectors[step.selector], step.verb
    kind, owner = selector.kind, owner_of(selector, side)
    if verb == Verb.EXPOSE or verb == Verb.DISCARD:
        state.scene.card = card_of(state, setup, kind, owner, lowest_bit(things))
        expose(state, kind, owner, things)
    if verb == Verb.EXPOSE:
        state.run.exposed |= things
    elif kind & ATTACK_CARDS:
        _move_attacks(state.decks[2 * owner], verb, owner, things)
    elif kind & MUGIC_CARDS:
        _move_mugic(state, setup, verb, side, things)
    elif kind == Kind.GEAR:
        discard_gear(state, setup, things, False)
    else:
        state.banished |= things if kind == Kind.FALLEN else 0
        state.spent_gear &= ~things if kind == Kind.SPENT_GEAR else -1
        buried = state.buried if kind == Kind.FALLEN else state.buried_gear
        stir(state, UPHEAVAL if things & buried else BANISHMENT)


@inline
def _move_attacks(deck: Stack, verb: int, owner: int, pieces: int) -> None:
    if verb == Verb.RECALL:
        deck.discards ^= pieces
        deck.hand |= pieces
        deck.placed[1 - owner] |= pieces
    elif verb == Verb.DISCARD:
        take_from_deck(deck, pieces)
        deck.hand &= ~pieces
        deck.discards |= pieces
    else:
        deck.placed[owner] |= pieces
        deck.placed[1 - owner] &= ~deck.hand
        deck.hand ^= pieces
        for piece in bits(pieces):
            put_under(deck, piece)


@inline
def _move_mugic(state: State, setup: Setup, verb: int, side: int, pieces: int) -> None:
    if verb == Verb.PLAY:
        if has_room_on_burst(state):
            put_mugic_on_burst(state, setup, side, lowest_bit(pieces), state.run.entry.source)
            state.burst[state.depth - 1].is_free = True
    elif verb == Verb.DISCARD:
        state.held_mugic ^= pieces
        spend_mugic(state, setup, pieces)
    else:
        state.spent_mugic ^= pieces
        state.held_mugic |= pieces if verb == Verb.RECALL else 0
    find_able(state, setup)


@kernel
def act_on_deck(
    state: State, setup: Setup, step: Step, side: int, number: int, amount: int
) -> None:
    verb, deck = step.verb, state.decks[number]
    if verb == Verb.DRAW:
        for _ in range(amount):
            draw_attack(state, setup, side)
    elif verb == Verb.NEW_LOCATION:
        reveal_location(state, setup, side)
    elif verb == Verb.DISMISS:
        dismiss(state, setup, setup.selectors[step.selector].kind)
    elif verb == Verb.SHUFFLE:
        shuffle_deck(state, setup, number)
    elif verb == Verb.SINK:
        for _ in range(min(amount, deck.size)):
            deck.size -= 1
            put_under(deck, deck.order[deck.size])
    elif verb == Verb.RECYCLE or verb == Verb.EXCHANGE:
        pieces = top_of(deck, deck.size if verb == Verb.EXCHANGE else 0)
        take_from_deck(deck, pieces)
        recycle(state, setup, number)
        deck.discards |= pieces
        deck.seen |= pieces
    else:
        look(state, number, side, amount)
        if state.run.looked_at > 1:
            ask(state, side, Act.TOP, 0)


@inline
def put_in_order(state: State, verb: int, side: int, number: int, card: int, under: bool) -> None:
    reorder(state, number, card, under)
    deck, run = state.decks[number], state.run
    if run.looked_at > 1:
        ask(state, side, Act.BOTTOM if verb == Verb.SCRY else Act.TOP, 0)
    elif verb == Verb.SCRY:
        reorder(state, number, deck.cards[deck.order[deck.size - 1 - run.settled]], True)
