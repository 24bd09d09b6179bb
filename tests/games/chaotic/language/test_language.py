"""What designers may write on Chaotic's cards, and what they are told when they may not."""

import random
import re
from functools import cache

import pytest

from simulator.api.sources.loading import Cards
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, play
from simulator.engine.stepper import legal_moves
from simulator.errors import InputError
from simulator.games.chaotic.language.verbs import VERBS
from simulator.games.chaotic.prepare.cards import Reader
from simulator.games.chaotic.state.verbs import Verb
from simulator.inputs.cards.pool import Pool
from tests.games.chaotic.conformance import census
from tests.games.chaotic.duel import GAME, Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.language.phrases import phrase
from tests.games.lanes.sheets import write
from tests.jobs import make_job, make_stepper

KINDS = ("creature", "battlegear", "mugic", "attack", "location")
MAX_MOVES = 100_000


def card_of(kind, effect, name="X"):
    columns = {"tribe": "Danian", "subtypes": "Minion", "counters": 3, "elements": "fire, water"}
    return {
        "creature": creature(name, effect=effect, energy=40, **columns),
        "battlegear": gear(name, effect),
        "mugic": mugic(name, effect),
        "attack": attack(name, effect=effect, base=10, water=5),
        "location": location(name, effect),
    }[kind]


@pytest.mark.parametrize(
    ("kind", "effect", "position", "cause"),
    [
        ("creature", "swfit 1", 1, 'Did you mean "swift"'),
        ("creature", "allied Danains get range", 8, 'Did you mean "Danian"'),
        ("creature", "self gets +5", 13, "ends too soon"),
        ("creature", "range; deal 5 to foe", 8, "needs a cost or a trigger"),
        ("creature", "non-it creatures get range", 1, "needs a cost or a trigger"),
        ("creature", "self gets +5 power per non-it creature", 1, "needs a cost or a trigger"),
        ("creature", "challenge power 5: self gets range", 1, "needs a trigger or a cost"),
        ("creature", "self gets range until combat ends", 1, "no duration"),
        ("creature", "on reveal: heal 5", 1, "for locations"),
        ("creature", "pay 1 counter: deal 5", 16, "whom it hurts"),
        ("creature", "pay 1 counter: destroy it", 24, "step just before"),
        ("creature", "at combat start and pay 1 counter: heal 5", 1, "one trigger"),
        ("creature", "sacrifice foe: heal 5", 1, "chosen allied"),
        ("creature", "starts face-up", 1, "only gear"),
        ("creature", "allied enemy creatures get range", 1, "no card is all of these"),
        ("battlegear", "brainwashed: range", 1, "only a Minion"),
        ("mugic", "pay 1 counter: heal 5", 1, "no trigger or cost"),
        ("mugic", "heal 201", 6, "200"),
        ("mugic", ", ".join(["infect target"] * 4), 46, "3 targets"),
        ("mugic", "heal 5 per it", 12, "step just before"),
        ("mugic", "infect target, swap self and it", 30, "only come first"),
        ("mugic", "relocate allied creatures", 10, "takes one"),
        ("mugic", "scry 2 of attack deck of (creatures)", 11, "takes one"),
        ("mugic", "else (heal 5)", 1, "needs a step before"),
        ("mugic", "fire: costs 1 less", 7, 'with "if"'),
        ("mugic", "mugic get untargetable if its cost > 1", 1, 'no "its"'),
        ("mugic", "drop target held mugic", 6, "hidden card"),
        ("mugic", "heal 5 per enemy held Danian mugic", 12, "hidden"),
        ("mugic", "(heal 5) 61 times", 10, "60"),
        ("mugic", "(" * 9 + "heal 5" + ") 2 times" * 9, 9, "nest at most 8"),
        ("mugic", "(for each player: " * 30 + "heal 5" + ")" * 30, 380, "too many steps"),
        ("mugic", "self gets +5 power once", 1, "triggered ability"),
        ("attack", "costs 1 less", 1, "only a mugic"),
        ("attack", "as played: deal 5", 12, "not yet resolving"),
        ("attack", "heal 5 per total cost of creatures", 18, "no such number"),
        ("creature", "as played: heal 5", 1, "for a mugic or an attack"),
        ("creature", "self gets (as played and pay 1 counter: heal 5)", 12, "in brackets"),
        ("creature", "by (at turn end: heal 5): heal 5", 5, "no trigger or cost"),
        ("creature", "instead when self moves: nothing", 1, "cannot be replaced"),
        ("creature", "when gear heals: heal 5", 6, "does not happen to"),
        ("creature", "when self takes damage: deal as proposed", 25, '"instead when"'),
        ("battlegear", "from the discards: self gets range", 20, "discarded gear"),
        ("mugic", "for each player: infect target", 18, '"chosen"'),
        ("attack", "challenge disciplines 5: deal 5", 11, "one stat"),
        ("location", "foe gets range", 1, "a location has no creature"),
    ],
)
def test_a_mistake_gives_its_position_and_cause(tmp_path, kind, effect, position, cause):
    with pytest.raises(InputError) as raised:
        Cards.load(GAME.name, {"cards": write(tmp_path / "cards.json", [card_of(kind, effect)])})
    (problem,) = raised.value.problems
    assert re.search(rf"column effect, at character {position}\b", problem)
    assert cause in problem


def test_every_verb_has_a_row_in_the_table():
    assert list(VERBS) == list(Verb)


@pytest.mark.parametrize("word", ["Victim", "Dealer", "Random", "Marked", "Mark", "Stop", "Set"])
def test_a_sheets_own_word_wins_over_a_new_one(word):
    leader = creature("Leader", effect=f"{word} creatures get +10 power")
    game = Duel([leader, creature("Kin", subtypes=word)], ["Dummy"])
    assert (game.first("Leader").power, game.first("Kin").power) == (50, 60)


@pytest.mark.parametrize(("cards", "refusals"), [("foe", 0), ("random held attack", 1)])
def test_only_a_creature_has_a_worst_discipline(cards, refusals):
    card = card_of("mugic", f"pick worst discipline of {cards}", "Hum")
    assert len(list(Reader(Pool.from_rows([card], GAME.schema), None).read())) == refusals


def sound_card(rng, kind, name):
    """The first random card that is accepted. Each refusal on the way must say where it lies."""
    while True:
        card = card_of(kind, phrase(rng, "ability"), name)
        problems = list(Reader(Pool.from_rows([card], GAME.schema), None).read())
        if not problems:
            return card
        assert all("column effect, at character" in problem for problem in problems)


@cache
def random_sheet(seed):
    rng = random.Random(seed)
    sheet = [sound_card(rng, kind, f"{kind} {n}") for kind in KINDS for n in range(3)]
    sheet[-1]["initiative"] = rng.choice(["power", "fire"])
    sheet[0]["subtypes"] = rng.choice(["Minion", "Minion Chieftain"])
    return sheet


@pytest.mark.parametrize("seed", range(20))
def test_random_effects_are_refused_clearly_or_played_and_told(seed):
    rng, game = (
        random.Random(seed),
        Duel(random_sheet(seed), random_sheet(seed), "3v3,max-turns=12"),
    )
    cards = census(game.state, game.setup)
    for _ in range(MAX_MOVES):
        if game.seat is None:
            break
        assert census(game.state, game.setup) == cards
        assert len(set(game.moves)) == len(legal_moves(game.state, game.setup)) > 0
        game.play(rng.choice(game.moves))
    assert game.winner is not None


@pytest.mark.parametrize("seed", range(40))
def test_random_effects_stay_in_bounds_in_the_checked_build(tmp_path, seed):
    cards = write(tmp_path / "cards.json", random_sheet(seed))
    rules = "3v3,attacks=5,locations=3,max-turns=30"
    job = make_job("chaotic", cards=cards, rules=rules, seed=seed, players=["random", "scripted"])
    program = compiled_program(GAME.kernels, True)
    stepper = make_stepper(job, program)
    for number in range(6):
        state = stepper.start(number)
        for _ in range(MAX_MOVES):
            if state.to_move == NOBODY:
                break
            program[play](state, stepper.setup, stepper.choose(state))
        assert state.to_move == NOBODY


@pytest.mark.parametrize("word", ["Counter", "Heal", "Move", "Nothing", "Number", "Once", "Play"])
def test_a_subtype_spelt_like_an_older_word_is_still_a_subtype(word):
    effect = f"{word} creatures get +5 power; self gets +5 speed per {word}"
    hero = Duel([creature("Hero", subtypes=word, effect=effect)], ["Dummy"]).first("Hero")
    assert (hero.power, hero.speed) == (55, 55)
