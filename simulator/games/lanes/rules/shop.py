"""Shopping for items. An *entry* is an item's place in its owner's shop."""

from simulator.engine.language.kernels import (
    announce,
    inline,
    lowest_bit,
    where_at_least,
    where_equal,
)
from simulator.games.lanes.rules.board import end_effects, put
from simulator.games.lanes.state import (
    MAX_NUMBER,
    NOWHERE,
    Happening,
    Player,
    Setup,
    State,
    item_place,
)


@inline
def stock(player: Player, setup: Setup, card: int) -> None:
    entry = player.shop_size
    player.shop[entry], player.prices[entry] = card, setup.cards[card].price
    player.unsold |= 1 << entry
    player.shop_size += 1


@inline
def open_shop(state: State, side: int) -> None:
    state.active = side
    announce(Happening.SHOPPING, side, state.board.purse[side])


@inline
def on_offer(state: State) -> int:
    """The entries that the shopper can buy."""
    player, purse = state.players[state.active], state.board.purse[state.active]
    return player.unsold & ~where_at_least(player.prices, min(max(purse + 1, 0), MAX_NUMBER + 1))


@inline
def buy(state: State, setup: Setup, card: int, row: int) -> None:
    side, price = state.active, setup.cards[card].price
    player = state.players[side]
    entry = lowest_bit(where_equal(player.shop, card))
    player.bought_in[entry] = state.board.round
    player.unsold ^= 1 << entry
    state.board.purse[side] -= price
    player.spent += price
    player.dearest = max(player.dearest, price)
    end_effects(state.board, item_place(side, row))
    put(state.board, setup, card, item_place(side, row))
    if state.first_buyer == NOWHERE:
        state.first_buyer = side
