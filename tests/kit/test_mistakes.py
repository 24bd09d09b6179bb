"""An author's mistake is told with its line, and what to write instead."""

import re

import pytest

import simulator
from simulator import InputError, RunError

SPEND = "own.mana -= setup.cards[card].cost"
LISTING = "offer(moves, Action.ATTACK, NO_CARD, 0)"


def play(duel, games=10):
    return simulator.simulate(duel, games=games, workers=1, players="random", seed=1)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("costs = [1, 2]", "Annotated[Array[int], 5]"),
        ('kind = "summon"', "Use an IntEnum"),
        ("own.mana = own.mana / 2", "divide with //"),
        ("own.mana = len(own.hand)", "pile.size"),
        ("print(card)", "cannot use print"),
        ("own.hand.append(card)", "put, take and draw"),
        ("for each in own.hand: pass", "range(pile.size)"),
        ("name_move(state, 0, 0, 0, 0)", "put @kernel before it"),
        ("own.manna -= 1", "manna"),
        ("own.mana = own.hand", "whole numbers"),
        ("take(own.hand, 99)", "no card at that place"),
        ("own.hand.cards[500] = 0", "pile.size"),
        ("own.mana //= own.mana - own.mana", "by zero"),
        ("while own.life: own.mana = 1", "never ends"),
        ("own.mana = (", "never closed"),
        ("own.board = own.board", "cannot be assigned"),
        ("setup.rules.life = 10", "may not change setup"),
    ],
)
def test_a_mistake_in_a_kernel(duel, edit, line, said):
    number = edit(SPEND, line)
    with pytest.raises(InputError, match=f"duel.py, line {number}: .*{re.escape(said)}"):
        play(duel)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def points(", "def score(", "Add @kernel def points(state, side)"),
        ("@kernel\ndef decider", "def decider", "put @kernel on the line before def decider"),
        ("first: int) ->", "first: int, more: int) ->", "Write def start(state, setup, first)"),
        ("    mana: int", "    mana: float", "Side.mana cannot be a float"),
        ("    mana: int", "    mana: list[int]", "Annotated[Array[int], 5]"),
        ("    mana: int", "    mana: int = 1", "Set it in start()"),
        ("    active: int", "    active: int\n    turns: int", "a name that the kit uses"),
        ("sides: Both", "players: Both", "sides: Both[Side]"),
        ("deck: Deck", "deck: Pile", "write deck: Deck once"),
        ("GAME = make", "game = make", "GAME = make_game(globals())"),
        ("deck_size=12", "deck_size=100", "deck_size is from 1 to 64"),
        ("return NOBODY if", "return state.active if", "never ends"),
        ("return NOBODY if", "return 2 if", "0, 1 or NOBODY"),
        (LISTING, "pass", "offer a pass"),
    ],
)
def test_a_mistake_in_the_games_shape(duel, edit, old, new, said):
    edit(old, new)
    with pytest.raises(InputError, match=f"duel.py.*{re.escape(said)}"):
        play(duel)


@pytest.mark.parametrize(
    ("effect", "said"), [("dael 2", '"deal"'), ("may deal 2", '"may"'), ("deal 101", "0 to 100")]
)
def test_an_effect_keeps_to_the_games_words(duel, effect, said):
    with pytest.raises(InputError, match=said):
        simulator.cards(duel, patch=f"Wolf:effect={effect}")


def test_a_loop_that_never_ends_under_other_rules(duel, edit):
    line = edit(SPEND, "while setup.rules.life == 11: own.mana = 1")
    with pytest.raises(InputError, match=f"line {line}: this loop never ends"):
        simulator.verify(duel, rules="life=11")


def test_a_rare_slip_and_peeks_are_errors_that_verify_traces(duel, edit):
    """Only a patched card slips, so the rehearsal meets none."""
    peek = "(setup.rules.life == 11) * own.deck.cards[0]"
    edit(LISTING, f"{LISTING}; offer(moves, Action.ATTACK, NO_CARD, {peek})")
    edit('else "attack"', 'else f"attack {target}"')
    edit("].life\n\n\ndef", "].life + state.sides[side].deck.cards[0] * (state.turn == 9)\n\n\ndef")
    line = edit(SPEND, f"{SPEND}; own.hand.counters[200 * (setup.cards[card].attack == 12)] = 0")
    with pytest.raises(RunError, match=rf"out of bounds in play \(duel.py, line {line}\)"):
        simulator.simulate(duel, patch="Wolf:attack=12", games=100, workers=1, seed=1)

    def failed(**options):
        checks = simulator.verify(duel, seed=5, **options)["checks"]
        return dict(checks.filter(passed=False).select("check", "message").rows())

    assert list(failed()) == ["nothing peeks"]
    assert "The points depend" in failed()["nothing peeks"]
    assert "The legal moves depend" in failed(rules="life=11")["nothing peeks"]
    traced = rf"duel.py, line {line}: .* Seed 5, game \d+, after moves: .*summon Wolf"
    assert re.match(traced, failed(patch="Wolf:attack=12")["no index is out of bounds"])


def test_only_the_field_named_deck_is_dealt(duel, edit):
    edit("    active: int", "    active: int\n    buried: Deck")
    assert "deck-size" in simulator.list_games(duel)["options"]["name"]
    edit("    deck: Deck ", "    traps: Deck ")
    edit("buried: Deck", "deck: Deck")
    assert "deck-size" not in simulator.list_games(duel)["options"]["name"]
