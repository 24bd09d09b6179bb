"""Seeded games, played by the compiled kernels and by the plain model side by side."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from simulator.engine import protocol
from simulator.engine.protocol import NOBODY, Measures, Moves, Outcome
from simulator.games.triad.rules import trades
from simulator.games.triad.state import parts_of
from tests.games.triad import model
from tests.jobs import make_job, make_stepper

MIXES, GAMES = 24, 24
ELEMENTS = ("fire", "ice")  # Sorted, as the kernels number them from 1.
SWITCHES = ("same", "same-wall", "plus", "elemental", "reverse", "fallen-ace", "swap", "random")
ONE_OF = (
    ("combo", "combo", "no-combo", ""),
    ("open", "three-open", ""),
    ("ascension", "descension", ""),
    ("order", "chaos", "", ""),
    ("sudden-death", "deathmatch", "first-capture", ""),
    ("trade=one", "trade=diff", "trade=direct", "trade=all"),
    ("max-rounds=2", "max-rounds=3", ""),
)
MECHANISMS = ("basic", "same", "wall", "plus", "combo", "ace", "element", "type")


def random_card(number, rng):
    """Few side values make Same, Plus, walls and aces common. Names sort as the pool does."""
    return model.Card(
        name=f"Card {number:02}",
        sides=tuple(rng.choices((1, 2, 3, 9, 10), k=4)),
        element=rng.choice((*ELEMENTS, None)),
        type=rng.choice(("beast", "scion", None)),
        level=rng.randint(1, 4),
        stars=rng.randint(1, 5),
    )


def row_of(card):
    sides = dict(zip(("north", "east", "south", "west"), card.sides, strict=True))
    return sides | {key: vars(card)[key] for key in ("name", "element", "type", "level", "stars")}


def random_spec(edition, rng):
    switches = [switch for switch in SWITCHES if rng.random() < 0.5]
    return ",".join(filter(None, [edition, *switches, *map(rng.choice, ONE_OF)]))


class Duet:
    """One game in both engines. The model is told the outcomes of chance, and nothing else."""

    def __init__(self, stepper, pool, rules, number, met):
        self.program, self.setup, self.state = stepper.program, stepper.setup, stepper.start(number)
        self.pool, self.rules, self.met, self.first = pool, rules, met, number % 2
        # `set` holds the slot, to tell two copies of a card apart.
        self.slots = [replace(pool[self.state.cards[slot]], set=slot) for slot in range(10)]
        self.brought = [self.slots[:5], self.slots[5:]]
        self.dealt = [[self.slots[slot] for slot in hand] for hand in self.state.hands]

    def play_game(self, rng):
        self.check_deal()
        hands, starter = [list(hand) for hand in self.dealt], self.first
        limit = int(self.rules.values.get("max-rounds", 20))
        for number in range(1, limit + 1):
            board = self.play_round(hands, starter, number, rng)
            hands = model.replay_hands(board, self.dealt) if board.winner() is None else None
            if hands is None or number == limit:
                break
            self.met["replay"] += 1
            starter = 1 - starter if "sudden-death" in self.rules else self.state.to_move
            if "sudden-death" in self.rules:  # One's own cards first, as dealt.
                for side, hand in enumerate(hands):
                    hand.sort(key=lambda card, side=side: (card.set - 5 * side) % 10)
        self.met["cut off"] += hands is not None
        draw = Outcome.DRAW if hands is None else Outcome.CUT_OFF
        assert self.state.to_move == NOBODY
        assert self.state.outcome == {0: Outcome.A_WINS, 1: Outcome.B_WINS}.get(
            board.winner(), draw
        )
        self.check_trades(board)

    def check_deal(self):
        for brought, dealt in zip(self.brought, self.dealt, strict=True):
            assert len({card.name for card in brought}) == 5
            assert not model.violations(self.rules, brought)
            assert len(set(dealt) - set(brought)) == ("swap" in self.rules)

    def play_round(self, hands, starter, number, rng):
        marks = {cell: ELEMENTS[mark - 1] for cell, mark in enumerate(self.state.elements) if mark}
        board = model.Round(self.rules, hands, starter, marks, fired=self.met)
        while not board.full():
            assert (self.state.round, self.state.to_move) == (number, board.turn)
            move = rng.choice(self.legal_moves(board))
            _, place, cell = parts_of(move)
            taken = board.place(self.slots[self.state.hands[board.turn][place]], cell)
            self.program[protocol.play](self.state, self.setup, move)
            if self.state.round == number:
                assert self.owners() == board.owners
            if taken and number > 1 and "first-capture" in self.rules:
                self.met["first capture"] += 1
                break
        return board

    def legal_moves(self, board):
        found = Moves()
        self.program[protocol.list_moves](self.state, self.setup, found)
        moves = found.items[: found.size]
        offered = [(self.pool[card].name, cell) for card, _, cell in map(parts_of, moves)]
        if "chaos" in self.rules:
            board.hands[board.turn].sort(key=lambda card: card.name != offered[0][0])
        assert sorted(offered) == sorted({(card.name, cell) for card, cell in board.legal()})
        return moves

    def owners(self):
        owned = self.state.owned
        return {cell: side for side in (0, 1) for cell in range(9) if owned[side] >> cell & 1}

    def check_trades(self, board):
        colours = [board.colour(0), board.colour(1)]
        won = model.prizes(self.rules.values["trade"], self.brought, colours, board.winner())
        expected = []
        for side in (0, 1, self.first, 1 - self.first):
            expected += [len(won[side]), sum(card.level for card in won[side])]
        measures = Measures()
        trades.measure(self.state, self.setup, measures)
        assert measures.figures[:8] == expected


@pytest.mark.parametrize("edition", model.EDITIONS)
def test_games_agree_with_the_model_move_by_move(edition, write):
    rng, met = random.Random(edition), Counter()
    pool = [random_card(number, rng) for number in range(30)]
    cards = write("cards.json", [row_of(card) for card in pool])
    for seed in range(MIXES):
        spec = random_spec(edition, rng)
        print(spec)  # Shown on a failure.
        stepper = make_stepper(make_job("triad", rules=spec, cards=cards, seed=seed))
        for number in range(GAMES):
            Duet(stepper, pool, model.Rules(spec), number, met).play_game(rng)
    for mechanism in (*MECHANISMS, "replay", "cut off", "first capture"):
        assert met[mechanism] > 0, f"no game met {mechanism}"
