"""The position that a script starts from."""

from collections.abc import Iterator

from simulator.engine.language.kernels import bits, clone
from simulator.engine.language.records import fill
from simulator.engine.protocol import NOBODY
from simulator.errors import InputError
from simulator.games.game import SEATS, UNSEEN, Conditions, Row
from simulator.games.script_values import card_list, side_named, table_of, text_list
from simulator.games.triad.prepare import basic_setup, expect, words_of
from simulator.games.triad.rules import turns
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    FULL_HAND,
    HAND,
    DrawnDeck,
    Draws,
    Setup,
    State,
    Trade,
    occupied,
)
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.specs.rules import Rules

KEYS = (*SEATS, "elements", "board", "turn", "seen")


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
        _fill_hand(state, side, card_list(script, SEATS[side], pool))
        state.seen[1 - side] = turns.EVERY_SLOT & ~(_hidden(rules, script, side) << (HAND * side))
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


def _hidden(rules: Rules, script: Row, side: int) -> int:
    """The places in a side's list whose cards the other side cannot see."""
    usual = range(1, 1 + (HAND if rules["open"] else 3 if rules["three-open"] else 0))
    seen = {side_named(seat, "seen"): places for seat, places in table_of(script, "seen").items()}
    places = seen.get(side, list(usual))
    if not isinstance(places, list) or not all(type(n) is int and 1 <= n <= HAND for n in places):
        raise InputError(f"seen: {SEATS[side]} must list places from 1 to {HAND}, not {places!r}.")
    return 0 if rules["open"] else FULL_HAND & ~sum(1 << (n - 1) for n in set(places))


def with_seen(script: Row) -> Row:
    """In a hand that has a "?", the cards that are named are those that can be seen."""
    seen = dict(table_of(script, "seen"))
    for seat in SEATS:
        if UNSEEN in (names := text_list(script, seat)):
            seen.setdefault(seat, [n for n, name in enumerate(names[:HAND], 1) if name != UNSEEN])
    return {**script, "seen": seen} if seen else script


def expecting(setup: Setup, state: State, conditions: Conditions) -> Setup:
    """A position's hands may be short. Their empty slots then hold the board's likeliest cards."""
    setup, rules = clone(setup), conditions.rules
    if setup.from_script:
        setup.options.chaos, setup.options.draft = rules["chaos"], rules["draft"]
    expect(setup, conditions)
    board = [state.cards[slot] for slot in _on_board(state) if slot >= 2 * HAND]
    for side, deck in enumerate(setup.drawn_decks):
        if setup.from_script and rules["swap"]:
            _drop_swapped(deck, state, side)
        listed = list(deck.cards)[: deck.size]
        played = sorted(
            board, key=lambda card: listed.index(card) if card in listed else len(listed)
        )
        used = {*(state.hands[side][at] for at in bits(state.held[side])), *_on_board(state)}
        empty = [slot for slot in range(HAND * side, HAND * side + HAND) if slot not in used]
        for slot, card in zip(empty, played, strict=False):
            state.cards[slot] = card
            state.seen[1 - side] |= 1 << slot
    return setup


def _drop_swapped(deck: DrawnDeck, state: State, side: int) -> None:
    """A side that shows a card from outside its list gave for it one that the other side holds."""
    listed = list(deck.cards)[: deck.size]
    held: list[list[int]] = [[], []]
    for slot in range(2 * HAND):
        is_listed = state.held[slot // HAND] >> slot % HAND & 1 or slot in _on_board(state)
        if is_listed and state.seen[1 - side] >> slot & 1:
            held[slot // HAND].append(state.cards[slot])
    given = [card for card in held[1 - side] if card in listed and card not in held[side]]
    if given and not set(held[side]) <= set(listed):
        deck.fixed -= listed.index(given[0]) < deck.fixed
        listed.remove(given[0])
        deck.size = len(listed)
        fill(deck.cards, listed)


def left_to_chance(rules: Rules, script: Row) -> Iterator[str]:
    if "seed" not in script and rules["roulette"]:
        yield 'What roulette drew is left out. Give it, as in --rules "no-roulette,same".'
    if "seed" not in script and rules["chaos"]:
        yield "Chaos picks your card. Look for its best move, with --table advice if need be."


def _on_board(state: State) -> list[int]:
    return [state.board[cell] for cell in bits(occupied(state))]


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
    fill(state.hands[side], range(HAND * side, HAND * side + HAND))
    for place, card in enumerate(cards):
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
