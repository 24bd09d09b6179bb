"""Seeded games, played by the compiled kernels and by the plain model side by side."""

import csv
import random
from collections import Counter

from simulator.api.loading import Cards
from simulator.engine import protocol
from simulator.engine.program import load_program
from simulator.engine.protocol import NOBODY, Moves, Outcome
from simulator.games.lanes import GAME
from simulator.games.lanes.state import SLOTS, Act, parts_of
from simulator.inputs.specs.rules import read_rules
from tests.games.lanes import model
from tests.games.lanes.sheets import random_sheet, write

OPTIONS = (
    ("blitz", "core", "arena"),
    ("", "", "draw=9", "draw=3/3/3"),
    ("", "mulligan=none", "mulligan=round"),
    ("", "refill=four"),
    ("", "tiebreak=dearest"),
    ("", "", "hand-size=2", "hand-size=6"),
    ("", "", "", "max-rounds=2"),
    ("", "", "crystals=1", "crystals=3"),
)
OUTCOMES = {0: Outcome.A_WINS, 1: Outcome.B_WINS, "draw": Outcome.DRAW, "cut off": Outcome.CUT_OFF}
MECHANISMS = (
    *("aura", "block", "on play", "on destroyed", "in combat", "item aura", "item in combat"),
    *("get", "destroy", "move", "silence", "draw effect", "gain effect", "target", "it", "per"),
    *("its attack", "its gold", "own attack", "own gold", "own crystals", "enemy crystals"),
    *("round", "number", "stops at 0", "reshuffle", "replace", "set_aside", "skip", "cut off"),
)


def spot_of(slot):
    return slot // 9, slot % 9 // 3, slot % 3


class Duet:
    """One game in both engines. Neither is asked a decision that has one answer."""

    def __init__(self, pool, cards, rng, met):
        self.cards, self.rng, self.met = [cards[card.name] for card in pool], rng, met
        spec = ",".join(filter(None, map(rng.choice, OPTIONS)))
        decks = [self.random_deck(), self.random_deck()]
        first, second = ([card.name for card in deck] for deck in decks)
        script = {"first": first, "second": second}
        self.setup, self.state = GAME.open_script(pool, read_rules(spec, GAME.rule_book), script)
        self.program, self.game = load_program(GAME.kernels), model.Game(spec, decks, met)
        self.log = [spec]

    def random_deck(self):
        cards = [card for card in self.cards if card.type != "item"]
        items = [card for card in self.cards if card.type == "item"]
        return self.rng.choices(cards, k=self.rng.choice([3, 8, 14, 30])) + self.rng.sample(
            items, 4
        )

    def translate(self, move):
        act, card, place = parts_of(move)
        card, spot = self.cards[card], spot_of(place)
        details = {
            Act.SET_ASIDE: (card,),
            Act.PLACE: (card, spot),
            Act.TARGET: (spot,),
            Act.MOVE_TO: (spot,),
            Act.BUY: (card, place),
        }
        return Act(act).name.lower(), *details.get(act, ())

    def offered(self):
        while self.state.to_move != NOBODY:
            found = Moves()
            self.program[protocol.list_moves](self.state, self.setup, found)
            if found.size > 1:
                moves = {self.translate(m): m for m in found.items[: found.size]}
                assert len(moves) == found.size
                return moves
            self.program[protocol.play](self.state, self.setup, found.items[0])
        return {}

    def play(self):
        turns, move = self.game.play(), None
        while True:
            try:
                side, legal = turns.send(move)
            except StopIteration as end:
                return self.compare_endings(end.value)
            move = self.rng.choice(legal)
            if len(set(legal)) > 1:
                offered = self.offered()
                assert (self.state.to_move, set(offered)) == (side, set(legal)), self.log
                self.compare_tables()
                self.log.append([getattr(part, "name", part) for part in move])
                self.met[move[0]] += 1
                self.program[protocol.play](self.state, self.setup, offered[move])

    def compare_tables(self):
        board, game = self.state.board, self.game
        assert max(1, board.round) == game.round
        assert {
            spot_of(slot): (
                self.cards[board.cards[slot]],
                board.plain.attack[slot],
                board.plain.gold[slot],
            )
            for slot in range(SLOTS)
            if board.present >> slot & 1
        } == {placed.spot: (placed.card, *placed.stats.values()) for placed in game.board}, self.log
        for side, (real, plain) in enumerate(zip(self.state.players, game.players, strict=True)):
            hand = [self.cards[real.cards[piece]] for piece in real.hand.pieces[: real.hand.size]]
            assert sorted(c.name for c in hand) == sorted(c.name for c in plain.hand), self.log
            assert board.crystals[side] == plain.crystals, self.log
            if game.rules["items"] and side == self.state.to_move:
                assert board.purse[side] == plain.purse, self.log

    def compare_endings(self, result):
        self.met[result] += 1
        assert not self.offered(), self.log
        assert self.state.outcome == OUTCOMES[result]
        assert list(self.state.board.crystals) == [p.crystals for p in self.game.players]
        assert self.state.tied_lanes == self.game.tied_lanes
        for real, plain in zip(self.state.players, self.game.players, strict=True):
            assert (real.spent, real.rounds_won) == (sum(plain.paid), plain.rounds_won)
            assert real.earned == plain.earned or not self.game.rules["items"]


def play_games(path, rows, games, rng, met):
    pool = Cards.load(GAME.name, {"cards": path}).pool
    cards = {row["name"]: model.Card(row) for row in rows}
    for _ in range(games):
        Duet(pool, cards, rng, met).play()


def test_games_of_the_core_set_agree_with_the_model():
    path, met = GAME.folder / "sets" / "core.csv", Counter()
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [row | {"price": row["price"] or 0} for row in csv.DictReader(lines)]
    play_games(path, rows, 30, random.Random(1), met)
    assert not [name for name in ("aura", "on play", "in combat", "buy") if not met[name]]


def test_games_of_random_sheets_agree_with_the_model(tmp_path):
    rng, met = random.Random(2), Counter()
    for _ in range(25):
        rows = random_sheet(rng)
        play_games(write(tmp_path / "cards.json", rows), rows, 8, rng, met)
    endings = ("use", "draw", "tiebreak total", "tiebreak dearest")
    assert not [name for name in (*MECHANISMS, *endings) if not met[name]]
