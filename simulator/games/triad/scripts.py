"""The position that a script starts from."""

from simulator.engine.protocol import NOBODY
from simulator.errors import InputError
from simulator.games.game import SEATS, Row
from simulator.games.script_values import card_list, side_named, table_of
from simulator.games.triad import turns
from simulator.games.triad.prepare import basic_setup, words_of
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    FULL_HAND,
    HAND,
    Draws,
    Setup,
    State,
    Trade,
    occupied,
)
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.specs.rules import Rules

KEYS = (*SEATS, "elements", "board", "turn")


def read_cell(text: object) -> int:
    cells = [str(cell + 1) for cell in range(CELLS)]
    if str(text).strip() not in cells:
        raise InputError(f'"{text}" is not a cell. Cells count 1 to 9 in reading order.')
    return cells.index(str(text).strip())


def open_script(pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
    setup, state = basic_setup(pool, rules), State()
    setup.from_script = setup.twins = True
    state.round = 1
    for side in range(2):
        state.seen[side] = turns.EVERY_SLOT
        _fill_hand(state, side, card_list(script, SEATS[side], pool))
    _mark_elements(state, pool, rules, script)
    _fill_board(state, pool, script)
    turns.update_board(state, setup)

    placed = occupied(state).bit_count()
    turn = side_named(script.get("turn", SEATS[placed % 2]), "turn")
    state.starter = turn ^ placed % 2
    if not placed and not all(held == FULL_HAND for held in state.held):
        raise InputError(
            f'"first" and "second" must each list {HAND} cards, unless "board" is set.'
        )
    if placed:  # A mid-game position does not say who brought which card.
        setup.options.trade = Trade.NONE
    can_replay = not placed or setup.options.draws == Draws.SUDDEN_DEATH
    is_whole = turns.points(state, 0) + turns.points(state, 1) == 2 * HAND
    if not can_replay or not is_whole or _shortfall(state, turn):
        setup.options.draws = Draws.STAND

    if occupied(state) == FULL_BOARD or not state.held[turn]:
        turns.end_round(state, setup)
    else:
        turns.give_turn(state, setup, turn)
    return setup, state


def missing_cards(state: State) -> str | None:
    """For a script, whose hands may hold too few cards to fill the board."""
    if state.to_move != NOBODY:
        return _shortfall(state, state.to_move)
    if all(state.held):  # Under first-capture a game can end before the board is full.
        return None
    return _shortfall(state, state.starter ^ occupied(state).bit_count() % 2)


def _shortfall(state: State, turn: int) -> str | None:
    free = CELLS - occupied(state).bit_count()
    needs = {turn: (free + 1) // 2, 1 - turn: free // 2}
    short = [
        f'{needs[side] - state.held[side].bit_count()} more in "{SEATS[side]}"'
        for side in range(2)
        if state.held[side].bit_count() < needs[side]
    ]
    return f"Cards are missing: to fill the board, list {' and '.join(short)}." if short else None


def _fill_hand(state: State, side: int, cards: list[int]) -> None:
    if len(cards) > HAND:
        raise InputError(f'"{SEATS[side]}" lists {len(cards)} cards, but a hand holds {HAND}.')
    for place, card in enumerate(cards):
        state.hands[side][place] = HAND * side + place
        state.cards[HAND * side + place] = card
        state.held[side] |= 1 << place


def _mark_elements(state: State, pool: Pool, rules: Rules, script: Row) -> None:
    marks, known = table_of(script, "elements"), words_of(pool, "element")
    if marks and not rules["elemental"]:
        raise InputError(f'"elements" is set, but the rules "{rules.label}" lack elemental.')
    folded = [fold(element) for element in known]
    for cell, element in marks.items():
        if fold(str(element)) not in folded:
            raise InputError(
                f'elements: no card of the pool has the element "{element}".'
                f"{suggest(str(element), known)}"
            )
        state.elements[read_cell(cell)] = 1 + folded.index(fold(str(element)))


def _fill_board(state: State, pool: Pool, script: Row) -> None:
    for number, entry in table_of(script, "board").items():
        cell = read_cell(number)
        if not (isinstance(entry, list) and len(entry) == 2 and isinstance(entry[0], str)):
            raise InputError(f'board: cell {number} must be ["Card", "first"], not {entry!r}.')
        if occupied(state) >> cell & 1:
            raise InputError(f"board: cell {cell + 1} is given twice.")
        state.filled |= 1 << cell
        state.board[cell] = 2 * HAND + cell
        state.cards[2 * HAND + cell] = pool.index(entry[0])
        state.owned[side_named(entry[1], "board")] |= 1 << cell
