"""What designers may write on Chaotic's cards, and what they are told when they may not."""

import random
import re
from functools import cache

import pytest

from simulator.api.loading import Cards
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, play
from simulator.engine.stepper import legal_moves
from simulator.errors import InputError
from simulator.games.chaotic.prepare.cards import Reader
from simulator.inputs.cards.pool import Pool
from tests.games.chaotic.duel import GAME, Duel, attack, creature, gear, location, mugic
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
        ("creature", "self gets +5 power per non-it creature", 24, "cannot stand here"),
        ("creature", "challenge power 5: self gets range", 1, "needs a trigger or a cost"),
        ("creature", "self gets range until combat ends", 1, "no duration"),
        ("creature", "on reveal: heal 5", 1, "for locations"),
        ("creature", "pay 1 counter: deal 5", 16, "whom it hurts"),
        ("creature", "pay 1 counter: destroy it", 16, "step just before"),
        ("creature", "at combat start and pay 1 counter: heal 5", 1, "one trigger"),
        ("creature", "sacrifice foe: heal 5", 1, "chosen allied"),
        ("creature", "starts face-up", 1, "only gear"),
        ("creature", "allied enemy creatures get range", 1, "no card is all of these"),
        ("battlegear", "brainwashed: range", 1, "only a Minion"),
        ("mugic", "pay 1 counter: heal 5", 1, "no trigger or cost"),
        ("mugic", "heal 201", 6, "200"),
        ("mugic", "infect target, infect target, infect target", 31, "2 targets"),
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


# Each <name> stands for one of that name's phrases, which "|" parts.
GRAMMAR = {
    "ability": "<lasting>|<lasting> if <test>|<steps>|<steps>|<head>: <steps>|<head>: <steps>"
    "|<head> and <gate>: <steps>|<gate>: <steps>|<keyword>|starts face-up",
    "head": "at combat start|at combat end|on reveal|when <cards> deals <element> damage"
    "|when <cards> deals attack damage|<cost>|<cost>|<cost> and <cost>",
    "cost": "pay 1 counter|take 10 damage and once a turn|expend <element> and once a turn"
    "|discard 1 mugic|sacrifice self|sacrifice this gear|sacrifice chosen allied creature"
    "|once a turn",
    "gate": "challenge <stat> <n>|check <stat> <n>|fail <stat> <n>|<element>|hive|brainwashed"
    "|for each player",
    "steps": "<step>|<step>|<step>, <step>|<step>, <step> if so",
    "step": "<deed>|<deed>|<deed>|may <deed>|<deed> if <test>|<lasting>"
    "|<lasting> until combat ends",
    "lasting": "<who> get <bonus>|<who> get <bonus> and <bonus>|<who> get +<n> <stat> per <cards>"
    "|<who> lose <having>|<who> cannot have <having>|<who> cannot move|<who> can move anywhere"
    "|<who> deal <n> <way> with <harm>|<who> deal nothing with <harm>|<who> take <n> <way>"
    "|<who> take <n> <way> from <harm>|<who> pay 1 <way> for first mugic"
    "|<who> cannot play <entry>|<who> add (<step>) to attacks|mugic gets untargetable"
    "|<pick> gear loses abilities|location loses abilities",
    "deed": "deal <n>|deal <n> to <who>|heal <n> to <who>|heal <n>|put 1 counter on <who>"
    "|remove 2 counters from <who>|destroy <who>|destroy <pick> gear|reveal <pick> gear"
    "|infect <who>|uninfect <who>|negate <pick> <entry>|redirect <pick> <entry>"
    "|<pick> attack deals <n>|revive <pick> discarded creature|recall <pick> discarded mugic"
    "|drop <pick> held mugic|scry 2 of <deck>|arrange 3 of <deck>|shuffle <deck>|recycle <deck>"
    "|activate hive|change location",
    "bonus": "+<n> <stat>|-<n> <stat>|<element>|<keyword>|<keyword>|an element|(<head>: <step>)",
    "keyword": "swift 1|range|defender|defender for <cards>|surprise|strike <n>|disarm"
    "|invisibility disarm|invisibility surprise|invisibility strike <n>|intimidate <stat> <n>"
    "|support <stat> <n>|exhaust <stat> <n>|<element> <n>|outperform <stat> <n>|recklessness <n>"
    "|elementproof <n>|fluidmorph|untargetable|casts for every tribe",
    "test": "any <cards>|no <cards>|any <entry>|<value> > <value>|<value> = 0|<value> < 50",
    "value": "<whose> <stat>|<whose> counters|<whose> current energy|number of <cards>",
    "whose": "own|foe's|its|its foe's",
    "who": "<cards>|<cards>|<pick> <cards>|another target creature|it",
    "cards": "self|foe|creatures|<quality> creatures|<quality> creatures|creatures with <having>"
    "|creatures without <having>|creatures on own side",
    "quality": "other|allied|enemy|engaged|adjacent|infected|uninfected|Danian|non-Minion",
    "entry": "mugic|ability|attack|mugic or ability|mugic aimed at self|mugic with one target",
    "deck": "own attack deck|enemy location deck|<pick> attack deck|<pick> location deck",
    "pick": "target|chosen|",
    "harm": "attacks|<element> attacks|first attack|mugic|abilities",
    "having": "<element>|invisibility|swift|range|recklessness|abilities",
    "stat": "courage|power|wisdom|speed|energy|disciplines",
    "element": "fire|air|earth|water",
    "way": "more|less",
    "n": "5|10|25|200",
}


def phrase(rng, name):
    return re.sub(
        r"<(\w+)>", lambda part: phrase(rng, part[1]), rng.choice(GRAMMAR[name].split("|"))
    )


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
    sheet[0]["subtypes"] = rng.choice(["Minion", "Minion Chieftain"])
    return sheet


@pytest.mark.parametrize("seed", range(20))
def test_random_effects_are_refused_clearly_or_played_and_told(seed):
    rng, game = (
        random.Random(seed),
        Duel(random_sheet(seed), random_sheet(seed), "3v3,max-turns=12"),
    )
    for _ in range(MAX_MOVES):
        if game.seat is None:
            break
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
