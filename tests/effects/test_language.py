"""What designers may write, and what they are told when they may not."""

import random
from itertools import combinations, islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lark import Lark

import simulator
from simulator.api.sources.loading import Cards
from simulator.effects.language import Language
from simulator.effects.syntax import EffectError
from simulator.engine.compiler import build
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, play
from simulator.errors import InputError
from simulator.games.chaotic.language.vocabulary import LANGUAGE as CHAOTIC
from simulator.games.lanes import GAME
from simulator.games.lanes.language.vocabulary import LANGUAGE
from tests.games.lanes.sheets import Author, card, item, write
from tests.jobs import make_job, make_stepper

STEP = "self gets +1 attack"
seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@pytest.fixture
def problems(tmp_path):
    def problems(*sheet):
        try:
            Cards.load(GAME.name, {"cards": write(tmp_path / "cards.json", sheet)})
        except InputError as error:
            return "\n".join(error.problems)
        return ""

    return problems


def test_an_effect_that_read_in_one_sheet_is_checked_again_in_the_next(problems):
    effect = "gnomes get +1 attack"
    assert problems(card("Elder", effect=effect, tags="gnome")) == ""
    assert '"gnomes" is not a word' in problems(card("Elder", effect=effect, tags="elf"))


def test_a_stored_parser_reads_and_explains_as_a_new_one(tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_CACHE", str(tmp_path))
    expected = Language(LANGUAGE.vocabulary).parse(STEP)
    (stored,) = tmp_path.rglob("*.bin")
    with monkeypatch.context() as patched:
        patched.setattr(Lark, "save", lambda *_: pytest.fail("the tables were worked out again"))
        assert Language(LANGUAGE.vocabulary).parse(STEP) == expected
    stored.write_bytes(stored.read_bytes()[:-9])
    with pytest.raises(EffectError, match=r"ends too soon\. Expected .*attack"):
        Language(LANGUAGE.vocabulary).parse("self gets +1")


def test_a_new_combination_in_a_csv_plays_with_no_compile(tmp_path, monkeypatch):
    simulator.simulate("lanes", games=2, seed=1)
    monkeypatch.setattr(build, "build", lambda *_: pytest.fail("a new card was compiled"))
    path = tmp_path / "new.csv"
    effect = "in combat: silence all, destroy them if round = 1, gain 7 gold"
    path.write_text(f'name,type,attack,effect\nComet,land,1,"{effect}"\n', encoding="utf-8")
    rules = "core,deck-size=1,shop-size=0,max-rounds=1"
    result = simulator.simulate("lanes", cards=path, rules=rules, games=4, seed=1)
    assert result["rounds"]["tied_lanes"].to_list() == [3]
    assert result["shop"]["gold"].to_list() == [7 / 2]  # Only the starter's Comet fights.


@pytest.mark.parametrize(
    "effect",
    [
        "ON PLAY: Destroy Opposite Enemies",
        f"{STEP}\n{STEP}",
        '"sea folk" get +1 attack',
        '"target" gets +1 attack',
        "fairies get +1 attack",
        "none",
    ],
)
def test_case_plurals_lines_and_quoted_names_are_read(problems, effect):
    assert not problems(card("X", 1, effect, tags="sea folk, target, fairy"))


@pytest.mark.parametrize(
    ("effect", "position", "cause"),
    [
        ("adjacnet allies get +1 attack", 1, 'Did you mean "adjacent"'),
        ("allied soldeirs get +1 attack", 8, 'Did you mean "soldier"'),
        ("self gets +1", 13, "ends too soon"),
        ("destroy enemy", 1, "on play:"),
        ("on play: block enemy", 10, "no trigger"),
        ("on play: move enemies", 15, '"target"'),
        ("on play: destroy it", 18, "step just before"),
        ("allied enemy gets +1 attack", 1, "no slot"),
        ("adjacent or land gets +1 attack", 1, "cannot mix places"),
    ],
)
def test_a_mistake_gives_its_position_and_cause(problems, effect, position, cause):
    message = problems(card("X", 1, effect, tags="soldier"))
    assert f"column effect, at character {position}" in message
    assert cause in message


@pytest.mark.parametrize(
    "effect",
    [
        *(f"{p} gets +1 attack" for p in ("self", "adjacent", "opposite", "ally in this lane")),
        *(f"allies get +1 attack if own {stat} > 1" for stat in ("attack", "gold")),
        *(f"{head}: draw 1" for head in ("on play", "on destroyed")),
    ],
)
def test_an_item_has_no_slot(problems, effect):
    assert not problems(card("X", 1, effect))
    assert "an item" in problems(item("X", 1, 0, effect))


def selections(count):
    tags = [f"t{number}" for number in range(31)]
    steps = [f"{' '.join(three)} get +1 gold" for three in islice(combinations(tags, 3), count)]
    return [
        card(f"C{n}", 0, ";".join(steps[n : n + 32]), tags=",".join(tags))
        for n in range(0, count, 32)
    ]


LIMITS = {
    "characters": (2000, lambda n: [card("X", 0, f"self{' ' * (n - 18)}gets +1 attack")]),
    "bonus": (99, lambda n: [card("X", 0, f"self gets +{n} attack and -{n} gold")]),
    "steps": (32, lambda n: [card("X", 0, ";".join([STEP] * n))]),
    "item steps": (32, lambda n: [item("X", 1, 1, ";".join(["all get +1 gold"] * n))]),
    "conditions": (3, lambda n: [card("X", 0, f"{STEP} if {' and '.join(['any land'] * n)}")]),
    "types": (4, lambda n: [card("X", 0, f"{'land ' * n}gets +1 attack")]),
    "names": (59, lambda n: [card(f"C{i}", 0, f"t{i} get 1 gold", tags=f"t{i}") for i in range(n)]),
    "selections": (4000, selections),
}


@pytest.mark.parametrize(("limit", "sheet"), LIMITS.values(), ids=LIMITS)
def test_a_limit_is_reached_but_not_passed(problems, limit, sheet):
    assert not problems(*sheet(limit))
    assert f"{limit:,}" in problems(*sheet(limit + 1))


def test_a_pool_has_20000_steps_at_most(problems):
    effect = "on play: " + ",".join(["draw 1"] * 32)
    message = problems(*(card(f"C{n}", 0, effect) for n in range(20_000 // 32 + 1)))
    assert message.count("20,000 steps") == 1


def test_a_step_with_two_heads_counts_twice_toward_a_pools_steps(problems):
    effect = "on play and in combat: " + ",".join(["draw 1"] * 32)
    assert "20,000 steps" in problems(*(card(f"C{n}", 0, effect) for n in range(313)))


@st.composite
def near_effects(draw):
    """A sound effect, with a few words swapped for those of another or for extremes."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    words, spare = (Author(rng, False).ability().split() for _ in range(2))
    for _ in range(draw(st.integers(0, 2))):
        words[rng.randrange(len(words))] = rng.choice([*spare, "", "99", "-99", "it", "(", ";"])
    return " ".join(words)


@settings(seeded, max_examples=150)
@given(st.one_of(near_effects(), near_effects(), st.text(max_size=30)), st.booleans())
def test_any_text_is_refused_clearly_or_plays_in_bounds(tmp_path, effect, is_item):
    sheet = [
        card("Imp", 99, "" if is_item else effect, faction="Red", tags="imp, beast", gold=99),
        card("Hill", 1, type="land", faction="Blue"),
        item("Flag", 1, 99, effect if is_item else ""),
    ]
    rules = "core,deck-size=12,copies=12,shop-size=1,max-rounds=2"
    deck = write(tmp_path / "deck.json", ["Imp"] * 12 + ["Flag"])
    cards = write(tmp_path / "cards.json", sheet)
    try:
        job, refusal = make_job("lanes", cards=cards, rules=rules, decks=[deck, deck]), None
    except InputError as error:
        refusal = error.problems
    if refusal:
        assert all("cards.json" in problem and "effect" in problem for problem in refusal)
        return
    program = compiled_program(GAME.kernels, True)
    stepper = make_stepper(job, program)
    state = stepper.start(0)
    while state.to_move != NOBODY:
        program[play](state, stepper.setup, stepper.choose(state))
    assert state.board.round == 2


def test_a_reading_does_not_depend_on_what_was_read_before():
    """Workers read loosely what the command has read strictly."""
    effect, names = "destroy target named per foe", {"named": "named"}
    worker, command = (Language(CHAOTIC.vocabulary) for _ in range(2))
    assert worker.parse(effect, names, strict=False) == command.parse(effect, names)
