"""The course of a game: the deal, turns, scores and the end."""

from math import sqrt

from simulator.engine.language.kernels import announce, clear_before, inline, kernel
from simulator.engine.protocol import (
    CERTAIN_WIN,
    NOBODY,
    Deal,
    Deck,
    Mark,
    Marked,
    add_card,
    add_marked,
    outcome_of_lead,
)
from simulator.games.rugby.rules.moves import find_attacks, find_offer
from simulator.games.rugby.rules.piles import decks_are_out, draw_up_to, lay, reject, take
from simulator.games.rugby.state import HAND, Action, Happening, Setup, State, parts_of


@inline
def is_plain(setup: Setup) -> bool:
    return setup.words == 1 and setup.options.carry_on and not setup.options.may_pass


@kernel
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    """Side A gets the top eight cards and side B the next eight, whoever is first."""
    _clear(state)
    pile, deck = state.pile, deal.decks[0]
    for place in range(deck.size):
        pile.cards[place] = deck.cards[place]
    for place in range(2 * HAND):
        player, card = state.players[place // HAND], pile.cards[place]
        take(player, setup, card)
        player.flags[card] |= Mark.OPENING
    pile.next, pile.end, pile.size = 2 * HAND, deck.size, deck.size
    _kick_off(state, setup, first, HAND + 1)


@inline
def _clear(state: State) -> None:
    """All but the long rows, which are written before they are read."""
    clear_before(state, state.players)
    for side in range(2):
        clear_before(state.players[side], state.players[side].traces)
    clear_before(state.pile, state.pile.cards)
    clear_before(state.laid, state.laid.cards)


@kernel
def _kick_off(state: State, setup: Setup, side: int, hand_size: int) -> None:
    """The laid cards leave the game, and a side attacks from the kick-off."""
    state.top = setup.kick_off
    state.owner = NOBODY if setup.options.open_kick_off else side
    state.laid.since_kick_off = state.laid.size
    if not decks_are_out(state):
        announce(Happening.KICK_OFF, side)
    draw_up_to(state, setup, side, hand_size)
    _give_turn(state, setup, side)


@inline
def _give_turn(state: State, setup: Setup, side: int) -> None:
    if decks_are_out(state):
        state.to_move = NOBODY
    else:
        state.to_move = side
        find_offer(state, setup)


@inline
def play(state: State, setup: Setup, move: int) -> None:
    side = state.to_move
    action, card, second = parts_of(move)
    if action == Action.REJECT:
        reject(state, setup, side, card)
    elif action != Action.STOP:
        lay(state, setup, side, card)
        if action == Action.LAY_PAIR:
            lay(state, setup, side, second)
        if decks_are_out(state):  # That was the answer to a last attempt.
            state.turns += 1
            state.to_move = NOBODY
            return
        if setup.cards[state.top].points == 0:
            find_attacks(state, setup, side)
            if state.offer.count > 0:
                return
            announce(Happening.NO_MATCH, side)
    _end_turn(state, setup, side)


@inline
def _end_turn(state: State, setup: Setup, side: int) -> None:
    restarts = not setup.options.carry_on and not state.has_laid and state.top != setup.kick_off
    state.turns += 1
    state.has_laid = False
    draw_up_to(state, setup, side, HAND)
    if setup.cards[state.top].points > 0:
        _try_to_score(state, setup, side)
    elif restarts:
        _kick_off(state, setup, 1 - side, HAND)
    else:
        _give_turn(state, setup, 1 - side)


@kernel
def _try_to_score(state: State, setup: Setup, side: int) -> None:
    """A side's turn ended on a scoring card: its own, or an attempt that it did not answer."""
    options, top = setup.options, setup.cards[state.top]
    in_time = options.last_answer or not decks_are_out(state)
    if state.owner == side and top.is_attempt and options.answer_attempts and in_time:
        announce(Happening.ATTEMPT, side, top.points)
        state.to_move = 1 - side
        find_offer(state, setup)
        if state.offer.count > 0 or options.attempt_reject:
            return
    _score(state, setup, state.owner, top.points)


@kernel
def _score(state: State, setup: Setup, scorer: int, points: int) -> None:
    announce(Happening.SCORE, scorer, points)
    state.players[scorer].points += points
    state.scores += 1
    laid, place = state.laid, state.laid.size - 1
    while place >= laid.since_kick_off and laid.sides[place] == scorer:
        laid.chain_points[place] = points
        place -= 1
    kicker = 1 - scorer if setup.options.conceder_restarts else scorer
    _kick_off(state, setup, kicker, HAND + setup.options.restart_draw)


@inline
def lead(state: State) -> int:
    return state.players[0].points - state.players[1].points


@inline
def outcome(state: State) -> int:
    return outcome_of_lead(lead(state))


@kernel
def value(state: State, setup: Setup) -> int:
    """A lead is safer the fewer cards are left: about a point of doubt, squared, for each."""
    pile, ahead = state.pile, lead(state)
    left = (pile.end if pile.is_second_deck else pile.size) - pile.next
    return int(CERTAIN_WIN / 2 * (1 + ahead / sqrt(ahead * ahead + left + 1)))


@inline
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    """The opening hand. The ninth card goes with the seat, so it is no part of it."""
    deck.size = 0
    for place in range(HAND * side, HAND * (side + 1)):
        add_card(deck, state.pile.cards[place])


@kernel
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    marked.size = 0
    for card in range(setup.pool_size):
        if setup.cards[card].copies:
            add_marked(marked, card, state.players[side].flags[card])
