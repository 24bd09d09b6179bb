"""The position that a script starts from."""

from collections.abc import Sequence

from simulator.engine.protocol import Deal, add_card
from simulator.errors import InputError
from simulator.games.game import SEATS, UNSEEN, Row
from simulator.games.rugby.prepare import make_setup
from simulator.games.rugby.rules import turns
from simulator.games.rugby.schema import KICK_OFF
from simulator.games.rugby.state import HAND, Setup, State
from simulator.games.script_values import card_list, text_list
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules

KEYS = (*SEATS, "deck")

_WHOLE = "whole deck"  # Of a script with blanks. No user's script may have this key.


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
    if pool.find(KICK_OFF) in cards and not script.get(_WHOLE):
        raise InputError(f'"{KICK_OFF}" lies on the table and is never dealt. Leave it out.')
    listed = script.get(_WHOLE) or cards
    setup, state, deal = make_setup(pool, rules, listed), State(), Deal()
    for card in cards:
        add_card(deal.decks[0], card)
    turns.start(state, setup, deal, 0)
    return setup, state


def with_blanks(script: Row, whole: Sequence[int]) -> Row:
    """The kick-off stands for each "?", as nothing can be followed or answered with it.

    The deck is filled up with them to the size of the `whole` one, less its kick-off.
    """
    lists = {key: text_list(script, key) for key in KEYS}
    if not any(UNSEEN in names for names in lists.values()):
        return script
    lists["deck"] = [*lists["deck"], *[UNSEEN] * (len(whole) - sum(map(len, lists.values())))]
    blanked = {key: [KICK_OFF if n == UNSEEN else n for n in names] for key, names in lists.items()}
    return script | blanked | {_WHOLE: whole}
