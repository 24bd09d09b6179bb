"""Harbour: win tricks to land their cargo and the crate on the dock, and dodge the rats."""

from enum import IntEnum

from simulator.kit import (
    NOBODY,
    Both,
    Deck,
    Hand,
    Moves,
    Pile,
    Setup,
    column,
    draw,
    find,
    kernel,
    make_game,
    offer,
    option,
    put,
    record,
    take,
)


class Suit(IntEnum):
    FISH = 0
    SALT = 1
    SILK = 2
    STORM = 3  # Trumps.


@record
class Card:
    suit: Suit
    rank: int = column(1, 9, sign=1)
    cargo: int = column(-3, 4)  # Scored by whoever wins the trick.
    undertow: bool  # In its trick, the lower rank of a suit wins.
    smuggler: bool  # Need not follow suit.


@record
class Rules:
    tricks: int = option(10, "Tricks in a game", 1, 12)
    last_bonus: int = option(2, "Points for the last trick", 0, 10)


@record
class Side:
    hand: Hand
    won: Pile
    score: int


@record
class State:
    sides: Both[Side]
    deck: Deck
    dock: Pile  # One card face up, which the trick's winner takes in hand.
    trick: Pile
    active: int
    played: int


@kernel
def start(state: State, setup: Setup, first: int) -> None:
    state.active = first
    draw(state.deck, state.dock)


@kernel
def decider(state: State, setup: Setup) -> int:
    if state.played == setup.rules.tricks or state.sides[state.active].hand.size == 0:
        return NOBODY
    return state.active


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    hand = state.sides[state.active].hand
    must_follow, led = False, Suit.FISH
    if state.trick.size > 0:
        led = setup.cards[state.trick.cards[0]].suit
        for place in range(hand.size):
            if setup.cards[hand.cards[place]].suit == led:
                must_follow = True
    for place in range(hand.size):
        card = setup.cards[hand.cards[place]]
        if not must_follow or card.suit == led or card.smuggler:
            offer(moves, 0, hand.cards[place], 0)


@kernel
def beats(reply: Card, lead: Card) -> bool:
    if reply.suit != lead.suit:
        return reply.suit == Suit.STORM
    if reply.undertow or lead.undertow:
        return reply.rank < lead.rank
    return reply.rank > lead.rank


@kernel
def play(state: State, setup: Setup, action: int, card: int, target: int) -> None:
    hand = state.sides[state.active].hand
    put(state.trick, take(hand, find(hand, card)))
    if state.trick.size == 1:
        state.active = 1 - state.active
        return
    if not beats(setup.cards[card], setup.cards[state.trick.cards[0]]):
        state.active = 1 - state.active
    winner, loser = state.sides[state.active], state.sides[1 - state.active]
    while state.trick.size > 0:
        winner.score += setup.cards[state.trick.cards[0]].cargo
        put(winner.won, take(state.trick, 0))
    state.played += 1
    if state.played == setup.rules.tricks:
        winner.score += setup.rules.last_bonus
    draw(state.dock, winner.hand)
    draw(state.deck, loser.hand)
    draw(state.deck, state.dock)


@kernel
def points(state: State, side: int) -> int:
    return state.sides[side].score


def name_move(state: State, names: list[str], action: int, card: int, target: int) -> str:
    return f"{'follow with' if state.trick.size else 'lead'} {names[card]}"


GAME = make_game(globals(), hand=5)
