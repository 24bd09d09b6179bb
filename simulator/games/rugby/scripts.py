"""The position that a script starts from."""

from simulator.engine.protocol import Deal, add_card
from simulator.errors import InputError
from simulator.games.game import SEATS, Row
from simulator.games.rugby import turns
from simulator.games.rugby.prepare import make_setup
from simulator.games.rugby.schema import KICK_OFF
from simulator.games.rugby.state import HAND, Setup, State
from simulator.games.script_values import card_list
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules

KEYS = (*SEATS, "deck")


def open_script(pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
    """With no hands given, they are the deck's top sixteen cards."""
    first, second, deck = (card_list(script, key, pool) for key in KEYS)
    if (first or second) and not len(first) == len(second) == HAND:
        raise InputError(
            f'"first" and "second" must each list {HAND} cards, not {len(first)} and '
            f'{len(second)}. Leave both out to deal them from "deck".'
        )
    if not deck:
        raise InputError('"deck" must list the cards to draw, top card first.')
    cards = first + second + deck
    if pool.find(KICK_OFF) in cards:
        raise InputError(f'"{KICK_OFF}" lies on the table and is never dealt. Leave it out.')
    setup, state, deal = make_setup(pool, rules, cards), State(), Deal()
    for card in cards:
        add_card(deal.decks[0], card)
    turns.start(state, setup, deal, 0)
    return setup, state
