"""The course of a game: the start, turns, the end of a round and what follows a draw."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    clear,
    count_bits,
    inline,
    kernel,
    lowest_bit,
)
from simulator.engine.language.streams import (
    Purpose,
    Stream,
    any_bit,
    below,
    next_word,
    open_stream,
    scale,
)
from simulator.engine.protocol import (
    CERTAIN_WIN,
    NOBODY,
    Deal,
    Deck,
    Mark,
    Marked,
    Moves,
    Outcome,
    add_marked,
    add_move,
    outcome_of_lead,
)
from simulator.games.triad.rules.captures import captures, rank_of, strength_on
from simulator.games.triad.rules.hands import fill_up
from simulator.games.triad.rules.random_decks import Hand, draw_hand
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    FULL_HAND,
    HAND,
    Draws,
    Happening,
    Setup,
    State,
    card_in_hand,
    free_cells,
    make_move,
    occupied,
    options_of,
    parts_of,
)

ELEMENT_ODDS = 1 << 30
EVERY_SLOT = (1 << 30) - 1


@inline
def is_plain(setup: Setup) -> bool:
    options = setup.options
    return not (
        options.spins != 0
        or options.order
        or options.chaos
        or setup.twins
        or options.type_step != 0
        or options.draws != Draws.STAND
        or options.reverse
        or options.fallen_ace
        or options.console
        or options.same_wall
        or not options.friends_count
    )


@inline
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    clear(state)
    state.first = first
    open_stream(state.table, deal.key, Purpose.TABLE)
    for side in range(2):
        open_stream(state.shuffles[side], deal.key, Purpose.SHUFFLE + side)
        state.seen[side] = FULL_HAND << (HAND * side)
        for place in range(HAND):
            state.hands[side][place] = HAND * side + place
            state.cards[HAND * side + place] = deal.decks[side].cards[place]
    options, has_drawn = setup.options, setup.drawn_decks[0].size | setup.drawn_decks[1].size
    if (
        options.random
        | options.swap
        | setup.known_decks
        | ((options.shown | options.spins | has_drawn) > 0)
    ):
        _prepare_hands(state, setup)
    _start_round(state, setup, first)


@kernel
def _prepare_hands(state: State, setup: Setup) -> None:
    if setup.options.spins:
        state.spin = below(state.table, setup.options.spins)
    options = options_of(state, setup)
    for side in range(2):
        if setup.drawn_decks[side].size:
            fill_up(
                state,
                setup.drawn_decks[side],
                side,
                FULL_HAND << (HAND * side),
                state.shuffles[side],
            )
        elif options.random:
            _draw_from_deck(state, setup, side)
        elif setup.known_decks:
            state.seen[1 - side] = EVERY_SLOT
    if options.swap:
        given, taken = below(state.shuffles[0], HAND), below(state.shuffles[1], HAND)
        state.hands[0][given], state.hands[1][taken] = HAND + taken, given
        state.seen[0] |= 1 << (HAND + taken)
        state.seen[1] |= 1 << given
    for side in range(2):
        face_down = FULL_HAND
        for _ in range(options.shown):
            place = any_bit(face_down, next_word(state.shuffles[side]))
            face_down &= ~(1 << place)
            state.seen[1 - side] |= 1 << state.hands[side][place]


@kernel
def _draw_from_deck(state: State, setup: Setup, side: int) -> None:
    """A random deck is five cards in a random order already."""
    if setup.collections[side].size > 0:
        hand = Hand()
        draw_hand(setup, setup.collections[side], hand, state.shuffles[side])
        for place in range(HAND):
            state.cards[HAND * side + place] = hand.cards[place]


@inline
def _start_round(state: State, setup: Setup, starter: int) -> None:
    state.round += 1
    state.starter, state.filled = starter, 0
    for side in range(2):
        state.held[side] = FULL_HAND
        state.owned[side] = 0
    if setup.options.element_chance > 0:
        _draw_elements(state, setup)
    give_turn(state, setup, starter)


@kernel
def _draw_elements(state: State, setup: Setup) -> None:
    for cell in range(CELLS):
        word = next_word(state.table)
        marked = scale(word, ELEMENT_ODDS) < setup.options.element_chance
        state.elements[cell] = 1 + scale(word >> 32, setup.elements) if marked else 0


@inline
def give_turn(state: State, setup: Setup, side: int) -> None:
    state.to_move = side
    state.playable = state.held[side]
    if options_of(state, setup).order | options_of(state, setup).chaos | setup.twins:
        _narrow_choice(state, setup, side)


@kernel
def _narrow_choice(state: State, setup: Setup, side: int) -> None:
    held = state.held[side]
    if options_of(state, setup).order:
        state.playable = 1 << lowest_bit(held)
    elif options_of(state, setup).chaos:
        state.playable = 1 << any_bit(held, next_word(state.shuffles[side]))
    else:  # Two copies of a card are one choice.
        for place in bits(held):
            for later in range(place + 1, HAND):
                if card_in_hand(state, side, place) == card_in_hand(state, side, later):
                    state.playable &= ~(1 << later)


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    moves.size = 0
    for place in bits(state.playable):
        card = card_in_hand(state, state.to_move, place)
        for cell in bits(free_cells(state)):
            add_move(moves, make_move(card, place, cell))


@inline
def has_one_move(state: State) -> bool:
    return count_bits(state.playable) * (CELLS - count_bits(occupied(state))) == 1


@inline
def first_move(state: State) -> int:
    place, cell = lowest_bit(state.playable), lowest_bit(~occupied(state))
    return make_move(card_in_hand(state, state.to_move, place), place, cell)


@inline
def fixed_choices(state: State, setup: Setup) -> int:
    options = options_of(state, setup)
    if options.shown < HAND or options.spins or options.chaos or options.draws != Draws.STAND:
        return 0
    return count_bits(state.playable) * (CELLS - count_bits(occupied(state)))


@inline
def random_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    word = next_word(stream)
    place = any_bit(state.playable, word)
    cell = any_bit(free_cells(state), word >> 32)
    return make_move(card_in_hand(state, state.to_move, place), place, cell)


@inline
def play(state: State, setup: Setup, move: int) -> None:
    side = state.to_move
    card, place, cell = parts_of(move)
    rank = rank_of(state, setup, card)
    captured = captures(state, setup, card, rank, cell)

    slot = state.hands[side][place]
    state.board[cell] = slot
    state.ranks[cell] = rank
    state.strengths[cell] = strength_on(state, setup, card, rank, cell)
    state.filled |= 1 << cell
    state.owned[side] |= captured | 1 << cell
    state.owned[1 - side] &= ~captured
    state.held[side] &= ~(1 << place)
    state.seen[1 - side] |= 1 << slot
    state.turns += 1
    if options_of(state, setup).type_step != 0:
        update_board(state, setup)

    decided = (
        options_of(state, setup).draws == Draws.FIRST_CAPTURE and state.round > 1 and captured != 0
    )
    # Only a script's position can leave a side without cards before the board is full.
    if decided | (occupied(state) == FULL_BOARD) | (state.held[1 - side] == 0):
        end_round(state, setup)
    else:
        give_turn(state, setup, 1 - side)


@kernel
def update_board(state: State, setup: Setup) -> None:
    """Work out again what each card on the board counts as."""
    for cell in bits(occupied(state)):
        card = state.cards[state.board[cell]]
        state.ranks[cell] = rank_of(state, setup, card)
        state.strengths[cell] = strength_on(state, setup, card, state.ranks[cell], cell)


@inline
def points(state: State, side: int) -> int:
    return count_bits(state.owned[side]) + count_bits(state.held[side])


@inline
def lead(state: State) -> int:
    return points(state, 0) - points(state, 1)


@inline
def end_round(state: State, setup: Setup) -> None:
    state.outcome = outcome_of_lead(lead(state))
    state.to_move = NOBODY
    if options_of(state, setup).draws != Draws.STAND and state.outcome == Outcome.DRAW:
        _replay(state, setup)


@kernel
def _replay(state: State, setup: Setup) -> None:
    if state.round >= options_of(state, setup).max_rounds:
        state.outcome = Outcome.CUT_OFF
        return
    starter = 1 - state.starter
    if options_of(state, setup).draws == Draws.SUDDEN_DEATH:
        for side in range(2):
            _pick_up(state, side)
    elif not setup.from_script:
        starter = state.first ^ below(state.table, 2)  # Mirrored in the other game of the pair.
    announce(Happening.NEW_ROUND)
    _start_round(state, setup, starter)


@kernel
def slots_of_colour(state: State, side: int) -> int:
    slots = 0
    for cell in bits(state.owned[side]):
        slots |= 1 << state.board[cell]
    for place in bits(state.held[side]):
        slots |= 1 << state.hands[side][place]
    return slots


@kernel
def _pick_up(state: State, side: int) -> None:
    """Take the five cards of one's colour in hand: those dealt to oneself first, as dealt."""
    slots = slots_of_colour(state, side)
    for place in range(HAND):
        own = slots & (FULL_HAND << (HAND * side))
        slot = lowest_bit(own if own else slots)
        state.hands[side][place] = slot
        slots &= ~(1 << slot)


@kernel
def value(state: State, setup: Setup) -> int:
    return CERTAIN_WIN // 2 + CERTAIN_WIN // 20 * lead(state)


@inline
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    """The five that a side brought, even if Swap or Sudden Death moved them."""
    deck.size = HAND
    for place in range(HAND):
        deck.cards[place] = state.cards[HAND * side + place]


@kernel
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    played = 0
    for cell in bits(occupied(state)):
        played |= 1 << state.board[cell]
    marked.size = 0
    for slot in range(HAND * side, HAND * side + HAND):
        marks = Mark.OPENING | Mark.DRAWN | (Mark.PLAYED if played >> slot & 1 else 0)
        add_marked(marked, state.cards[slot], marks)
