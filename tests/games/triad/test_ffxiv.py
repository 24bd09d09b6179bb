"""Final Fantasy XIV: its cards, its opponents' drawn hands, Roulette and Draft."""

import csv
import json
from collections import Counter

import pytest

import simulator
from simulator.api.sources.opponents import against, opponents_of
from simulator.engine.protocol import play
from simulator.errors import InputError
from simulator.games.triad import GAME
from simulator.games.triad.state import HAND, options_of
from tests.jobs import make_job, make_stepper
from tests.shared_data import DATA, needs_shared_data

DEALS = 3000
OPPONENTS = opponents_of(GAME)


def deals(count, **options):
    """For each deal, both hands as cards, and the options that it is played with."""
    job = make_job("triad", **{"cards": "ffxiv"} | options)
    stepper = make_stepper(job)
    for deal in range(count):
        state = stepper.start(2 * deal)
        hands = [[job.pool[state.cards[HAND * side + n]] for n in range(HAND)] for side in (0, 1)]
        yield hands, state.spin, options_of(state, stepper.setup)


def names_dealt(count, side, **options):
    return [[card.name for card in hands[side]] for hands, *_ in deals(count, **options)]


def is_near(count, trials, chance):
    return abs(count - trials * chance) <= 4.5 * (trials * chance * (1 - chance)) ** 0.5


@needs_shared_data
def test_the_cards_and_the_opponents_are_as_published():
    published = json.loads((DATA / "triad/found/ffxiv_seankao31_cards.json").read_text("utf-8"))
    pool = simulator.cards("triad", cards="ffxiv")["pool"]
    assert sorted(pool.select("name", "north", "east", "south", "west", "stars").rows()) == sorted(
        tuple(card[key] for key in ("name", "top", "right", "bottom", "left", "stars"))
        for card in published
    )
    lines = (DATA / "triad/ffxiv_opponent_facts.csv").read_text("utf-8").splitlines()
    sizes = {
        row["name"]: [len(row[key].split(";")) * bool(row[key]) for key in ("always", "drawn_from")]
        for row in csv.DictReader(lines)
    }
    assert {each.name: [len(each.fixed), len(each.drawn)] for each in OPPONENTS} == sizes


def test_there_are_464_cards_and_128_opponents():
    assert len(simulator.cards("triad", cards="ffxiv")["pool"]) == 464
    assert len(simulator.list_games("triad")["opponents"]) == 128


@pytest.mark.parametrize("opponent", OPPONENTS, ids=lambda each: each.name)
def test_each_opponent_plays_its_own_cards(opponent):
    _, rules = against("triad", opponent.name, (), ())
    job = make_job("triad", cards="ffxiv", rules=rules, opponent=opponent.name)
    stepper = make_stepper(job)
    for deal in range(4):
        state = stepper.start(deal)
        hand = Counter(job.pool[state.cards[HAND + n]].name for n in range(HAND))
        assert Counter(opponent.fixed) <= hand <= Counter(opponent.fixed + opponent.drawn)
        while state.to_move >= 0:
            stepper.program[play](state, stepper.setup, stepper.choose(state))
        assert state.filled.bit_count() == 9


def test_the_fixed_cards_always_come_and_the_others_evenly():
    hands = names_dealt(DEALS, 1, rules="ffxiv,order", opponent="Buscarron")
    held = Counter(name for hand in hands for name in hand)
    (opponent,) = (each for each in OPPONENTS if each.name == "Buscarron")
    assert [held.pop(name) for name in opponent.fixed] == [DEALS] * 3
    assert sorted(held) == sorted(opponent.drawn)
    assert all(is_near(count, DEALS, 2 / 4) for count in held.values())
    assert is_near(sum(hand[0] == "Odin" for hand in hands), DEALS, 1 / 5)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Dodo\nBomb\nCoeurl\nPudding\nDrawn\nOdin\nIfrit\nTitan"),
        ("a.txt", "Fixed:\nDodo\nBomb\nCoeurl\nPudding\n\nDrawn from:\nOdin\nIfrit\nTitan"),
        ("a.json", '{"pool":["Odin","Ifrit","Titan"],"fixed":["Dodo","Bomb","Coeurl","Pudding"]}'),
    ],
)
def test_a_users_deck_may_have_drawn_cards(name, text, tmp_path):
    (path := tmp_path / name).write_text(text, "utf-8")
    hands = {frozenset(hand) for hand in names_dealt(60, 0, rules="ffxiv", decks=[path])}
    fixed = {"Dodo", "Bomb", "Coeurl", "Pudding"}
    assert hands == {frozenset({*fixed, last}) for last in ("Odin", "Ifrit", "Titan")}


def test_an_opponent_brings_its_rules_and_its_cards():
    result = simulator.simulate("triad", opponent="buscarron", games=20, workers=1, seed=1)
    assert result["rules"]["rules"].to_list() == ["ffxiv,order"]
    assert "Odin" in result["cards"]["card"]
    with pytest.raises(InputError, match="Buscarron"):
        simulator.simulate("triad", opponent="Buscaron")
    with pytest.raises(InputError, match="no computer opponents"):
        simulator.simulate("lanes", opponent="Buscarron")


def test_roulette_adds_one_switch_evenly_and_none_that_contradicts():
    """Of the twelve, Order and Plus are on, and Chaos contradicts Order."""
    spins, added = Counter(), {}
    for _, spin, options in deals(DEALS, rules="ffxiv,order,plus,roulette"):
        assert (options.order, options.plus, options.chaos) == (True, True, False)
        spins[spin] += 1
        names = ("shown", "same", "reverse", "fallen_ace", "type_step", "swap", "draws")
        added[spin] = tuple((n, getattr(options, n)) for n in names if getattr(options, n))
    assert len(set(added.values())) == 9
    assert all(len(each) == 1 for each in added.values())
    assert all(is_near(count, DEALS, 1 / 9) for count in spins.values())


@pytest.mark.parametrize(("rules", "sign"), [("ffxiv,draft", 1), ("ffxiv,draft,reverse", -1)])
def test_a_draft_picks_a_good_card_of_each_star_rank(rules, sign):
    pool = simulator.cards("triad", cards="ffxiv")["pool"]
    sides, totals = ("north", "east", "south", "west"), []
    for hands, *_ in deals(200, rules=rules):
        for hand in hands:
            assert sorted(card["stars"] for card in hand) == [1, 2, 3, 4, 5]
            totals.append(sum(card[side] for card in hand for side in sides))
    unpicked = sum(
        pool.select("stars", *sides).group_by("stars").mean()[side].sum() for side in sides
    )
    assert sign * (sum(totals) / len(totals) - unpicked) > 2


def test_rules_go_by_the_games_own_names():
    def values(spec):
        return dict(make_job("triad", rules=spec).rule_sets[0].options)

    assert values("ffxiv,All Open,Fallen Ace,Sudden Death") == values(
        "ffxiv,open,fallen-ace,sudden-death"
    )
    assert values("ffxiv,Roulette,Roulette") == values("ffxiv,roulette=2")
