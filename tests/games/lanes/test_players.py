"""What players make of an effect's choices, and what they may know after one."""

import pytest

from simulator.engine import protocol
from simulator.engine.language.kernels import clone
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Mark, Marked
from simulator.engine.stepper import legal_moves
from simulator.games.lanes import GAME
from tests.games.lanes.sheets import card, write
from tests.jobs import make_job, make_stepper

RULES = "core,mulligan=none,deck-size=3,shop-size=0"


class Position:
    """After some moves of a script. X has the effect, and "N3" is a creature with 3 attack."""

    def __init__(self, folder, effect, first, second, moves, player="random"):
        sheet = [card("X", 2, effect), *(card(f"N{attack}", attack) for attack in range(10))]
        path = write(folder / "cards.json", sheet)
        job = make_job("lanes", cards=path, rules=RULES, players=player)
        self.pool, self.stepper = job.pool, make_stepper(job)
        self.stepper.start(0)
        script = {"first": first.split(), "second": second.split()}
        self.setup, self.state = GAME.open_script(self.pool, job.rule_sets[0], script)
        self.narrator = GAME.narrator(self.pool, self.setup, self.state, 0)
        for move in moves.split("; "):
            legal = legal_moves(self.state, self.setup)
            protocol.play(self.state, self.setup, self.narrator.read_move(move, legal))

    def choice(self):
        return self.narrator.write_move(self.stepper.choose(self.state))

    def guesses(self, side):
        for seed in range(20):
            guess, stream = clone(self.state), Stream()
            stream.counter = seed
            protocol.redeal(guess, self.stepper.setup, side, stream)
            yield guess.players[1 - side]

    def names(self, player, pile):
        return [self.pool[player.cards[piece]].name for piece in pile.pieces[: pile.size]]


CHOICES = {
    "discard the worst": ("opponent discards 1", "X", "N5 N1 N9", "X front 1", "discard N1"),
    "recall the best": (
        "discard 2, recall 1 discarded card",
        *("X N1 N8", "", "X front 1; discard N8; discard N1", "recall N8"),
    ),
    "take the better option": (
        "choose one (self gets -2 attack) or (self gets +5 attack)",
        *("X", "N4", "X front 1", "choose 2"),
    ),
    "sacrifice a blank": (
        "may sacrifice target other ally, self gets +9 attack if so",
        *("N0 X", "N4", "N0 front 1; N4 front 1; X back 1", "target own front 1"),
    ),
    "keep the better card": (
        "may sacrifice target other ally, self gets +1 attack if so",
        *("N9 X", "N4", "N9 front 1; N4 front 1; X back 1", "skip"),
    ),
}


@pytest.mark.parametrize("player", ["scripted", "learned"])
@pytest.mark.parametrize("case", CHOICES.values(), ids=CHOICES)
def test_a_player_makes_the_plainly_better_choice(tmp_path, player, case):
    effect, *script, best = case
    assert Position(tmp_path, f"on play: {effect}", *script, player).choice() == best


def test_a_discarded_card_is_known_but_was_not_played(tmp_path):
    moves = "X front 1; discard N7"
    position = Position(tmp_path, "on play: opponent discards 1", "X", "N7 N1 N2", moves)
    assert all(position.names(guess, guess.discards) == ["N7"] for guess in position.guesses(0))
    marked = Marked()
    protocol.mark_cards(position.state, position.setup, 1, marked)
    assert marked.marks[: marked.size] == [Mark.OPENING | Mark.DRAWN] * 3


def test_the_opponent_knows_a_recalled_card_and_no_other(tmp_path):
    effect, moves = (
        "on play: discard 1, recall 1 discarded card",
        "X front 1; discard N7; recall N7",
    )
    position = Position(tmp_path, effect, "X N7 N1 N2 N3 N4 N5", "N0", moves)
    hands = [position.names(guess, guess.hand) for guess in position.guesses(1)]
    assert set.intersection(*map(set, hands)) == {"N7"}
    seen = GAME.viewer(position.pool, position.setup, position.state, 1).cards()
    assert [c.name for c in seen if c.zone == "hand" and not c.own] == ["N7", None, None]


def test_a_token_is_seen_with_its_name_and_numbers(tmp_path):
    effect = "on play: summon 1 Wisp token with 3 attack adjacent"
    position = Position(tmp_path, effect, "X", "N0", "X front 1; summon to own middle 1")
    seen = GAME.viewer(position.pool, position.setup, position.state, 1).cards()
    (token,) = (each for each in seen if each.name == "Wisp token")
    assert (token.own, token["attack"], token["row"], token["type"]) == (
        False,
        3,
        "middle",
        "creature",
    )
