"""The solver against plain minimax over the model, and the player that follows it."""

import random
from dataclasses import replace

import pytest

import simulator
from simulator.engine import protocol
from simulator.engine.program import compiled_program
from simulator.engine.protocol import ANY_MOVE, NOBODY, Memo, Outcome
from simulator.engine.stepper import legal_moves
from simulator.errors import InputError
from tests.games.triad import model
from tests.games.triad.test_against_model import ELEMENTS, random_card, row_of
from tests.jobs import make_job, make_stepper

SEATS = ("first", "second")
WINNERS = {1: "first", 0: "draw", -1: "second"}
FOR_A = {Outcome.A_WINS: 1, Outcome.DRAW: 0, Outcome.B_WINS: -1}
SWITCHES = (
    *("combo", "same", "same-wall", "plus", "same,plus,combo", "same,plus,no-combo", "elemental"),
    *("reverse", "fallen-ace", "reverse,fallen-ace", "ascension", "descension", "order"),
    *("ascension,same,plus,elemental", "descension,reverse,same-wall,order"),
    *("sudden-death", "deathmatch", "first-capture"),
)
CARDS = [random_card(number, random.Random(number)) for number in range(40)]


def after(board, card, cell):
    hands = [list(hand) for hand in board.hands]
    child = replace(board, hands=hands, cards=dict(board.cards), owners=dict(board.owners))
    return child, child.place(card, cell)


def minimax(board, sudden=False):
    """1 if the first player wins, -1 if the second does. Only a win cuts a search short."""
    if board.full() or not board.hands[board.turn]:
        return {0: 1, None: 0, 1: -1}[board.winner()]
    sign, best = 1 - 2 * board.turn, -1
    for move in in_order(board.legal()):
        best = max(best, sign * result_of(board, move, sudden))
        if best == 1:
            break
    return sign * best


def in_order(moves):
    return sorted(moves, key=lambda move: (move[0].name, move[1]))


def result_of(board, move, sudden):
    child, taken = after(board, *move)
    return 1 - 2 * board.turn if sudden and taken else minimax(child, sudden)


def solution(board, sudden=False):
    results = {
        f"{c.name} {cell + 1}": result_of(board, (c, cell), sudden) for c, cell in board.legal()
    }
    best = (min if board.turn else max)(results.values())
    return WINNERS[best], sorted(m for m in results if results[m] == best), SEATS[board.turn]


def position(spec, free, rng, sizes=None):
    """Hands are the sizes that play would leave, unless `sizes` gives the mover's and the other."""
    placed, turn = 9 - free, rng.randrange(2)
    sizes = sizes or (5 - placed // 2, 5 - (placed + 1) // 2)
    hands = [rng.choices(CARDS, k=sizes[player != turn]) for player in (0, 1)]
    board = model.Round(model.Rules(spec), hands, turn)
    for number, cell in enumerate(rng.sample(range(9), placed)):
        board.cards[cell], board.owners[cell] = rng.choice(CARDS), (turn + 1 + number) % 2
    if "elemental" in board.rules:
        board.elements = {cell: rng.choice(ELEMENTS) for cell in rng.sample(range(9), 4)}
    return board


def script_of(spec, board):
    hands = {seat: [c.name for c in hand] for seat, hand in zip(SEATS, board.hands, strict=True)}
    return hands | {
        "rules": spec,
        "turn": SEATS[board.turn],
        "board": {n + 1: [card.name, SEATS[board.owners[n]]] for n, card in board.cards.items()},
        "elements": {cell + 1: element for cell, element in board.elements.items()},
    }


@pytest.fixture
def solve(write):
    def solve(scripts, cards=CARDS):
        paths = [write(f"{number}.json", script) for number, script in enumerate(scripts)]
        result = simulator.solve("triad", paths, cards=write("cards.json", [*map(row_of, cards)]))
        rows = result["solutions"].select("winner", "best_moves", "seat").rows()
        return [(winner, sorted(moves), seat) for winner, moves, seat in rows]

    return solve


@pytest.mark.parametrize("edition", model.EDITIONS)
@pytest.mark.parametrize("switches", SWITCHES)
def test_results_and_best_moves_are_those_of_minimax(edition, switches, solve):
    spec = f"{edition},open,{switches}"
    rng = random.Random(spec)
    boards = [position(spec, free, rng) for free in (1, 2, 3, 3, 4, 4)]
    assert solve([script_of(spec, board) for board in boards]) == list(map(solution, boards))


@pytest.mark.parametrize(
    ("free", "spec"),
    [
        *((5, f"{model.EDITIONS[n % 4]},open,{each}") for n, each in enumerate(SWITCHES[:15])),
        *(
            (6, f"{model.EDITIONS[n % 4]},open,order,{each}")
            for n, each in enumerate(SWITCHES[:12])
        ),
        (6, "ff8,open"),
    ],
)
def test_deeper_positions(free, spec, solve):
    board = position(spec, free, random.Random(spec))
    assert solve([script_of(spec, board)]) == [solution(board)]


@pytest.mark.parametrize("spec", ["ff8,open", "ff8,open,same,plus", "ffxiv,open,order,ascension"])
def test_hands_of_any_size_that_fills_the_board(spec, solve):
    rng = random.Random(spec)
    sizes = [(1, 0), (1, 1), (1, 3), (2, 1), (3, 1), (2, 2), (2, 4)]
    boards = [
        position(spec, free, rng, (mover, other))
        for free in (1, 2, 3, 4)
        for mover, other in sizes
        if mover >= (free + 1) // 2 and other >= free // 2
    ]
    assert solve([script_of(spec, board) for board in boards]) == list(map(solution, boards))


def play_at_random(board, moves, rng, count, quietly=False):
    """None if `quietly` is asked for and some move captures."""
    for _ in range(count):
        card, cell = rng.choice(in_order(board.legal()))
        moves.append(f"{card.name} {cell + 1}")
        board, taken = after(board, card, cell)
        if quietly and taken:
            return None
    return board


def test_the_first_capture_decides_a_replayed_round(solve):
    spec, rng = "ff8,open,first-capture", random.Random(1)
    scripts, boards = [], []
    while len(boards) < 12:
        start, moves = model.Round(model.Rules(spec), [CARDS[:5], CARDS[5:10]]), []
        if play_at_random(start, moves, rng, 9).winner() is None:
            board = play_at_random(replace(start, turn=1), moves, rng, 5, quietly=True)
            if board:
                scripts.append(script_of(spec, start) | {"moves": moves})
                boards.append(board)
    expected = [solution(board, sudden=True) for board in boards]
    assert expected != list(map(solution, boards))
    assert solve(scripts) == expected


@pytest.mark.parametrize("rule", ["sudden-death", "deathmatch", "first-capture"])
def test_a_round_that_would_be_replayed_counts_as_a_draw(rule, solve):
    card = model.Card("Even", (5, 5, 5, 5), stars=1)
    script = {"rules": f"ff8,open,{rule}", "first": ["Even"] * 5, "second": ["Even"] * 5}
    script["moves"] = [f"Even {cell}" for cell in range(1, 8)]
    assert solve([script], [card]) == [("draw", ["Even 8", "Even 9"], "second")]


def test_a_finished_game_has_a_winner_and_no_moves(solve):
    board = position("ff8,open", 0, random.Random(1), (0, 1))
    board.owners = dict.fromkeys(range(9), 1)
    assert solve([script_of("ff8,open", board)]) == [("second", [], None)]


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("switches", ["elemental", "same,plus", "order,ascension,reverse"])
def test_an_empty_board_is_worth_the_best_of_its_children(switches, checked):
    job = make_job("triad", rules=f"ff8,open,{switches}")
    program, memo = compiled_program(job.game.kernels, checked), Memo()
    stepper, exact = make_stepper(job, program), program[protocol.exact_result]
    for number in (0, 3):
        state, setup, results = stepper.start(number), stepper.setup, []
        for move in legal_moves(state, setup):
            child = stepper.start(number)
            program[protocol.play](child, setup, move)
            results.append(FOR_A[exact(child, setup, memo, ANY_MOVE)])
            if len(results) % 8 == 0:
                assert FOR_A[exact(state, setup, memo, move)] == results[-1]
        best = min if state.to_move else max
        assert FOR_A[exact(state, setup, memo, ANY_MOVE)] == best(results)


@pytest.mark.parametrize("opponent", ["random", "scripted", "perfect"])
@pytest.mark.parametrize("rules", ["ff8,open", "ff8,open,same,plus,elemental"])
def test_perfect_never_does_worse_than_the_solved_result(rules, opponent):
    stepper, memo = (
        make_stepper(make_job("triad", rules=rules, players=["perfect", opponent])),
        Memo(),
    )
    program, setup = stepper.program, stepper.setup
    for number in range(8):
        state = stepper.start(number)
        solved = FOR_A[program[protocol.exact_result](state, setup, memo, ANY_MOVE)]
        while state.to_move != NOBODY:
            program[protocol.play](state, setup, stepper.choose(state))
        result = FOR_A[protocol.outcome(state)]
        assert result == solved if opponent == "perfect" else result >= solved


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("ff8,no-open", "hidden"),
        ("ffxiv,no-open,three-open", "hidden"),
        ("ff8,open,chaos", "chance"),
    ],
)
def test_what_has_no_exact_result_is_refused(spec, reason, solve):
    with pytest.raises(InputError, match=reason):
        solve([script_of(spec, position(spec, 3, random.Random(1)))])
    with pytest.raises(InputError, match=reason):
        simulator.simulate("triad", rules=spec, players="perfect", games=2, workers=1)


@pytest.mark.parametrize("game", ["lanes", "rugby", "chaotic"])
def test_other_games_are_refused(game, write):
    with pytest.raises(InputError, match=r"hidden|exact"):
        simulator.solve(game, write("script.json", {}))
    with pytest.raises(InputError, match=r"hidden|exact"):
        simulator.simulate(game, players="perfect", games=2, workers=1)
