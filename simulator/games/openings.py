"""Where a script starts: as its game lays it out, or as its seed deals it."""

from collections.abc import Sequence

from simulator.engine.language.records import fill
from simulator.engine.language.streams import branch
from simulator.engine.protocol import Deal, Setup, State, start
from simulator.errors import InputError
from simulator.games.game import SEATS, Conditions, Game, Row, outside_cards
from simulator.games.script_values import playable_list
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules

MAX_SEED = 2**63 - 1


def conditions_of(game: Game, pool: Pool, rules: Rules, script: Row) -> Conditions:
    """With the script's two lists as the decks."""
    unsupported = game.unsupported(pool, rules)
    banned = game.banned_cards(pool, rules.banned) | outside_cards(pool, rules) | unsupported
    decks = tuple(playable_list(script, seat, pool, unsupported) for seat in SEATS)
    return Conditions(pool, rules, banned, decks)


def open_script(game: Game, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
    """With a `seed`, the lists are decks, and chance has its part as in any game."""
    if "seed" not in script:
        return game.open_script(pool, rules, script)
    seed = script["seed"]
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise InputError(f'"seed" must be a whole number from 0 to {MAX_SEED}, not {seed!r}.')
    if game.shared_deck:
        raise InputError(f'A script of {game.title} lists its deck in order, and takes no "seed".')
    if others := [key for key in game.script_keys if key in script and key not in SEATS]:
        raise InputError(
            f'A script with a "seed" is dealt from its start, so "{others[0]}" cannot apply.'
        )
    setup, decks = game.prepare(conditions_of(game, pool, rules, script))
    state, deal = game.kernels.state(), deal_of([cards or () for cards in decks])
    deal.key = branch(seed, 0)
    start(state, setup, deal, 0)
    return setup, state


def script_for(game: Game, pool: Pool, decks: Sequence[Sequence[int]], seed: int) -> Row:
    """One that deals these decks. A shared one is the first, and is already shuffled."""
    lists = [[pool[card].name for card in deck] for deck in decks]
    if game.shared_deck:
        return {"deck": lists[0]}
    return {"seed": seed, **dict(zip(SEATS, lists, strict=True))}


def deal_of(decks: Sequence[Sequence[int]]) -> Deal:
    deal = Deal()
    for deck, cards in zip(deal.decks, decks, strict=False):
        deck.size = len(cards)
        fill(deck.cards, cards)
    return deal
