"""Duel: spend mana on creatures, which fight the one across from them or hit the other player."""

from enum import IntEnum

from simulator.kit import (
    NO_CARD,
    NOBODY,
    Both,
    Deck,
    Effect,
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
    phrases,
    put,
    record,
    take,
)


class Verb(IntEnum):
    DEAL = 1
    HEAL = 2
    DRAW = 3


class Action(IntEnum):
    SUMMON = 0
    ATTACK = 1


@record
class Card:  # The columns of the card sheet, beside its name.
    cost: int = column(0, 8, sign=-1)
    attack: int = column(0, 12, sign=1)
    health: int = column(1, 12, sign=1)
    effect: Effect = phrases(
        {"deal {number}": Verb.DEAL, "heal {number}": Verb.HEAL, "draw {number}": Verb.DRAW}
    )


@record
class Rules:  # Try --rules life=15
    life: int = option(10, "Life at the start", 1, 100)
    rounds: int = option(8, "After so many, the one with more life wins", 1, 100)


@record
class Side:
    life: int
    mana: int
    deck: Deck  # Nobody sees it.
    hand: Hand  # Its owner does.
    board: Pile  # Everyone does. A creature's counter is its damage.


@record
class State:
    sides: Both[Side]
    active: int
    turn: int


@kernel
def start(state: State, setup: Setup, first: int) -> None:
    """The decks are already shuffled, and the hands dealt."""
    for side in range(2):
        state.sides[side].life = setup.rules.life
    draw(state.sides[1 - first].deck, state.sides[1 - first].hand)
    state.active, state.sides[first].mana = first, 1


@kernel
def decider(state: State, setup: Setup) -> int:
    is_lost = min(state.sides[0].life, state.sides[1].life) <= 0
    return NOBODY if is_lost or state.turn == 2 * setup.rules.rounds else state.active


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    own = state.sides[state.active]
    for place in range(own.hand.size):
        if setup.cards[own.hand.cards[place]].cost <= own.mana:
            offer(moves, Action.SUMMON, own.hand.cards[place], 0)
    offer(moves, Action.ATTACK, NO_CARD, 0)


@kernel
def play(state: State, setup: Setup, action: int, card: int, target: int) -> None:
    own, other = state.sides[state.active], state.sides[1 - state.active]
    if action == Action.SUMMON:
        own.mana -= setup.cards[card].cost
        put(own.board, take(own.hand, find(own.hand, card)))
        resolve(setup.cards[card].effect, own, other)
    else:
        attack(setup, own, other)
        state.active, state.turn = 1 - state.active, state.turn + 1
        other.mana = state.turn // 2 + 1
        draw(other.deck, other.hand)


@kernel
def resolve(effect: Effect, own: Side, other: Side) -> None:
    for number in range(effect.size):
        step = effect.steps[number]
        if step.verb == Verb.DEAL:
            other.life -= step.amount
        elif step.verb == Verb.HEAL:
            own.life += step.amount
        else:
            for _ in range(step.amount):
                draw(own.deck, own.hand)


@kernel
def attack(setup: Setup, own: Side, other: Side) -> None:
    """From the last place down, so that a death moves no creature that has yet to be hit."""
    for place in range(own.board.size - 1, -1, -1):
        damage = setup.cards[own.board.cards[place]].attack
        if place >= other.board.size:
            other.life -= damage
        else:
            other.board.counters[place] += damage
            if other.board.counters[place] >= setup.cards[other.board.cards[place]].health:
                take(other.board, place)


@kernel
def points(state: State, side: int) -> int:
    """At the end, the side with more wins."""
    return state.sides[side].life


def name_move(state: State, names: list[str], action: int, card: int, target: int) -> str:
    return f"summon {names[card]}" if action == Action.SUMMON else "attack"


GAME = make_game(globals(), deck_size=12, copies=2, hand=3)
