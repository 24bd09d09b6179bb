"""The course of a game: mulligans, then rounds of placement, combat and shopping."""

from simulator.engine.language.kernels import announce, bits, clear, inline, kernel
from simulator.engine.language.streams import Purpose, open_stream
from simulator.engine.protocol import (
    NOBODY,
    Deal,
    Deck,
    Mark,
    Marked,
    Outcome,
    add_card,
    add_marked,
    outcome_of_lead,
)
from simulator.games.lanes.rules.board import place, put
from simulator.games.lanes.rules.combat import count_round, settle_gold
from simulator.games.lanes.rules.heaps import count_heaps, discard_from_hand, hide_hand, recall
from simulator.games.lanes.rules.piles import draw, push, put_back, take_from_hand
from simulator.games.lanes.rules.shop import buy, on_offer, open_shop, stock
from simulator.games.lanes.rules.steps import answer, chooser
from simulator.games.lanes.rules.triggers import resolve
from simulator.games.lanes.state import (
    AREA,
    FULL_BOARD,
    NOWHERE,
    RECALLED,
    ROWS,
    SHOWN,
    Act,
    Happening,
    Mulligan,
    Phase,
    Player,
    Setup,
    State,
    Timing,
    Type,
    free_slots,
    item_place,
    parts_of,
    side_of,
)


@kernel
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    clear(state)
    state.first = state.board.starter = first
    state.first_buyer = state.board.asking = NOWHERE
    for side in range(2):
        _unpack(state.players[side], setup, deal.decks[side])
        open_stream(state.players[side].shuffles, deal.key, Purpose.SHUFFLE + side)
        draw(state, setup, side, setup.options.hand_size)
    if setup.options.mulligan == Mulligan.NONE:
        _start_round(state, setup)
        _advance(state, setup)
    else:
        state.phase, state.active, state.to_move = Phase.MULLIGAN, first, first


@inline
def _unpack(player: Player, setup: Setup, deck: Deck) -> None:
    for entry in range(deck.size):
        card = deck.cards[entry]
        if setup.cards[card].type != Type.ITEM:
            player.cards[player.size] = card
            player.size += 1
        elif setup.options.items:
            stock(player, setup, card)
    for piece in range(player.size):
        push(player.deck, player.size - 1 - piece)


@inline
def play(state: State, setup: Setup, move: int) -> None:
    act, card, spot = parts_of(move)
    player = state.players[state.active]
    if act == Act.PLACE:
        _take_turn(state, setup, card, spot)
    elif act == Act.SET_ASIDE:
        push(player.aside, take_from_hand(player, card))
    elif act == Act.KEEP:
        _end_mulligan(state, setup)
    elif act == Act.BUY:
        buy(state, setup, card, spot)
    elif act == Act.DONE:
        state.board.purse[state.active] = NOWHERE
    else:
        if act >= Act.DISCARD:
            _hand_over(state, setup, act, card)
        answer(state.board, setup, act, spot)
    _advance(state, setup)


@kernel
def _hand_over(state: State, setup: Setup, act: int, card: int) -> None:
    if act == Act.DISCARD:
        discard_from_hand(state.players[state.to_move], card)
    else:
        recall(state.players[state.to_move], card)
    count_heaps(state, setup)


@inline
def _advance(state: State, setup: Setup) -> None:
    """Carry on until someone has a decision to make, or the game is over."""
    board = state.board
    while state.phase != Phase.MULLIGAN:
        if state.phase == Phase.SHOP:
            if on_offer(state):
                break
            if state.active == board.starter:
                open_shop(state, 1 - state.active)
            elif _end_round(state, setup):
                state.to_move = NOBODY
                return
            continue
        if board.last_trigger or board.fighting:
            count_heaps(state, setup)
            resolve(board, setup)
            _discard(state, board.fallen)
            board.fallen = 0
            if board.asking != NOWHERE:
                state.to_move = chooser(board, setup)
                return
        if board.fighting:
            _end_combat(state, setup)
        elif _next_turn(state, setup):
            break
        else:
            state.phase, board.fighting = Phase.COMBAT, True
    count_heaps(state, setup)
    state.to_move = state.active


@inline
def _end_mulligan(state: State, setup: Setup) -> None:
    player = state.players[state.active]
    held = player.hand.size + player.aside.size
    draw(state, setup, state.active, player.aside.size)
    put_back(player)
    draw(state, setup, state.active, held - player.hand.size)  # If the deck was too short.
    if state.active == state.board.starter:
        state.active = 1 - state.active
    elif state.board.round == 0:
        _start_round(state, setup)
    else:
        _start_placement(state)


@kernel
def _start_round(state: State, setup: Setup) -> None:
    board, options = state.board, setup.options
    board.round += 1
    announce(Happening.NEW_ROUND, board.round, board.starter, board.crystals[0], board.crystals[1])
    for side in range(2):
        player = state.players[side]
        player.turns_taken = 0
        if board.round == 1:
            for held in range(player.hand.size):
                player.marks[player.hand.pieces[held]] |= Mark.OPENING
        kept = 0 if options.full_refill else player.hand.size
        draw(state, setup, side, options.hand_size - kept)
    if options.mulligan == Mulligan.ROUND and board.round > 1:
        state.phase, state.active = Phase.MULLIGAN, board.starter
        for side in range(2):
            hide_hand(state.players[side])
    else:
        _start_placement(state)


@inline
def _start_placement(state: State) -> None:
    state.phase, state.active = Phase.PLACEMENT, 1 - state.board.starter


@inline
def _take_turn(state: State, setup: Setup, card: int, slot: int) -> None:
    player = state.players[state.active]
    piece = take_from_hand(player, card)
    player.marks[piece] = (player.marks[piece] | Mark.PLAYED) & ~RECALLED
    player.turns_taken += 1
    state.turns += 1
    count_heaps(state, setup)
    if place(state.board, setup, card, slot):
        state.board.pieces[slot] = piece
    else:
        push(player.discards, piece)
    every = setup.options.draw_every
    if every == 1 or player.turns_taken % 3 == 0:
        state.board.draws[state.active] += every


@inline
def _next_turn(state: State, setup: Setup) -> bool:
    """Draw what is owed, and pass the turn. One who cannot place is skipped."""
    _draw_owed(state, setup)
    for side in (1 - state.active, state.active):
        player = state.players[side]
        if player.turns_taken < AREA and player.hand.size and free_slots(state.board, side):
            state.active = side
            return True
    return False


@inline
def _draw_owed(state: State, setup: Setup) -> None:
    for side in range(2):
        if state.board.draws[side]:
            draw(state, setup, side, state.board.draws[side])
            state.board.draws[side] = 0


@kernel
def _discard(state: State, slots: int) -> None:
    for slot in bits(slots & ~state.board.tokens):
        push(state.players[side_of(slot)].discards, state.board.pieces[slot])


@inline
def _end_combat(state: State, setup: Setup) -> None:
    """Effects for the end of the round come between the count and the shop."""
    board = state.board
    _draw_owed(state, setup)
    if not board.judged:
        count_heaps(state, setup)
        count_round(state, setup)
        if board.timed[Timing.ROUND_END]:
            return
    settle_gold(state, setup)
    state.phase, board.fighting, board.judged = Phase.SHOP, False, False
    open_shop(state, board.starter)


@inline
def _end_round(state: State, setup: Setup) -> bool:
    """True if that ends the game."""
    board, options = state.board, setup.options
    if max(board.crystals[0], board.crystals[1]) >= options.crystals:
        state.outcome = _decide(state, setup)
        return True
    if board.round == options.max_rounds:
        state.outcome = Outcome.CUT_OFF
        return True
    _discard(state, board.present & FULL_BOARD)
    board.present &= ~FULL_BOARD
    clear(board.having)
    clear(board.timed)
    for side in range(2):
        board.purse[side] = 0
        for source in range(item_place(side, 0), item_place(side, ROWS)):
            if board.present >> source & 1:
                put(board, setup, board.cards[source], source)
    board.closed = board.placed = board.tokens = board.protected = 0
    board.starter = 1 - board.starter
    _start_round(state, setup)
    return False


@inline
def _decide(state: State, setup: Setup) -> int:
    a, b = state.players[0], state.players[1]
    tie_break = a.dearest - b.dearest if setup.options.dearest else a.spent - b.spent
    return outcome_of_lead(lead(state) if lead(state) else tie_break)


@kernel
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    player = state.players[side]
    deck.size = 0
    for piece in range(player.size):
        add_card(deck, player.cards[piece])
    for entry in range(player.shop_size):
        add_card(deck, player.shop[entry])


@inline
def lead(state: State) -> int:
    return state.board.crystals[0] - state.board.crystals[1]


@kernel
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    """An item is in sight from the start, and played when bought."""
    player = state.players[side]
    marked.size = 0
    for piece in range(player.size):
        add_marked(marked, player.cards[piece], player.marks[piece] & ~(SHOWN | RECALLED))
    for entry in range(player.shop_size):
        bought = Mark.PLAYED if player.bought_in[entry] else 0
        add_marked(marked, player.shop[entry], Mark.OPENING | Mark.DRAWN | bought)
