"""Seeded games, played by the compiled kernels and by the plain model side by side."""

import random
from collections import Counter

from simulator.api.sources.loading import Cards
from simulator.engine import protocol
from simulator.engine.program import load_program
from simulator.engine.protocol import NOBODY, Moves, Outcome
from simulator.games.lanes import GAME
from simulator.games.lanes.language.abilities import tokens_of
from simulator.games.lanes.state import SLOTS, Act, parts_of
from simulator.inputs.specs.rules import read_rules
from tests.games.lanes import model
from tests.games.lanes.model_board import Card
from tests.games.lanes.sheets import HOLLOW, random_sheet, rows_of, write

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
    *("when", "item when", "hears of itself", "at round end", "item at round end", "lane", "so"),
    *("set", "lasting set", "protect", "lasting protect", "survives", "sacrifice", "swap_with"),
    *("summon", "recall", "discard effect", "opponent discards effect", "steal effect", "choose"),
    *("group effect", "strongest", "weakest", "total", "highest", "lowest", "every", "held"),
    *("discarded", "its, of the step before"),
)
# What each card's text means, in the manual's own words. The product reads the text itself.
MEANT = {
    "Lich Empress": "on play: recall 1 discarded creature",
    "The Bone Tyrant": "other allied skeletons get +3 attack",
    "Grave Reaper": "on play: destroy target enemy creature",
    "Plague Matron": "when creature is destroyed: self gets +1 attack",
    "Rattling Footman": "on destroyed: summon 1 skeleton token with 1 attack adjacent",
    "Bone Archer": "self in the back row gets +2 attack",
    "Ossuary Horde": "self gets +2 attack per other allied skeleton",
    "Carrion Ghoul": "on play: may sacrifice target other ally, self gets +5 attack if so",
    "Grave Robber": "on play: steal 2 gold",
    "Wailing Banshee": "on play: opponent discards 1",
    "Barrow Wight": "self cannot be destroyed",
    "Doppelganger": "set attack of self to total attack of opposite enemy",
    "Shambler": "self gets +1 attack per 3 discarded cards",
    "Night Hag": "in combat: strongest enemy in this lane gets -2 attack",
    "Crypt": "adjacent undead get +2 attack",
    "Blighted Marsh": "enemy creatures get -1 attack",
    "Gallows Hill": "at round end: draw 1 if lost this lane",
    "Bone Pit": "on play: choose one (draw 1) or (gain 2 gold)",
    "Sealed Tomb": "on play: swap target enemy and target enemy",
    "Soul Lantern": "undead in this row get +2 attack",
}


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
        self.log, self.names = [spec], [card.name.lower() for card in (*pool, *tokens_of(pool))]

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
            Act.SWAP_WITH: (spot,),
            Act.SUMMON: (spot,),
            Act.CHOOSE: (place,),
            Act.DISCARD: (card,),
            Act.RECALL: (card,),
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
                self.names[board.cards[slot]],
                board.plain.attack[slot],
                board.plain.gold[slot],
            )
            for slot in range(SLOTS)
            if board.present >> slot & 1
        } == {
            placed.spot: (placed.card.name.lower(), *placed.stats.values()) for placed in game.board
        }, self.log
        for side, (real, plain) in enumerate(zip(self.state.players, game.players, strict=True)):
            hand = [self.cards[real.cards[piece]] for piece in real.hand.pieces[: real.hand.size]]
            assert sorted(c.name for c in hand) == sorted(c.name for c in plain.hand), self.log
            discards = real.discards.pieces[: real.discards.size]
            assert [self.cards[real.cards[p]] for p in discards] == plain.discards, self.log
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
    cards = {row["name"]: Card(row) for row in rows}
    for _ in range(games):
        Duet(pool, cards, rng, met).play()


def test_games_of_the_core_set_agree_with_the_model():
    path, met = GAME.folder / "sets" / "core.csv", Counter()
    play_games(path, rows_of(path), 30, random.Random(1), met)
    assert not [name for name in ("aura", "on play", "in combat", "buy") if not met[name]]


def test_games_of_the_hollow_set_agree_with_the_model(tmp_path):
    items = [row for row in rows_of(GAME.folder / "sets" / "core.csv") if row["type"] == "item"][:5]
    rows, met = rows_of(HOLLOW), Counter()
    meant = [row | {"effect": MEANT[row["name"]]} for row in rows]
    play_games(
        write(tmp_path / "cards.json", rows + items), meant + items, 60, random.Random(3), met
    )
    shown = ("recall", "when", "summon", "sacrifice", "steal effect", "discard", "survives", "lane")
    shown += ("lasting set", "discarded", "strongest", "choose", "swap_with")
    assert not [name for name in shown if not met[name]]


def test_games_of_random_sheets_agree_with_the_model(tmp_path):
    rng, met = random.Random(2), Counter()
    for _ in range(25):
        rows = random_sheet(rng)
        play_games(write(tmp_path / "cards.json", rows), rows, 8, rng, met)
    endings = ("use", "draw", "tiebreak total", "tiebreak dearest")
    assert not [name for name in (*MECHANISMS, *endings) if not met[name]]
