import pytest

import simulator
from simulator.engine.players.strategy import Method
from simulator.errors import InputError
from simulator.games import find_game
from simulator.runs.players import KINDS, describe_players, read_player

TRIAD = find_game("triad")


def test_a_search_takes_iterations_and_playouts():
    assert read_player("search", TRIAD).iterations == 200
    player = read_player(" Search: 2k , playouts = random ", TRIAD)
    assert player.method == Method.SEARCH
    assert (player.iterations, player.playouts) == (2_000, Method.RANDOM)


def test_a_weight_changes_only_itself():
    expected = list(read_player("scripted", TRIAD).weights.of)
    expected[[weight.name for weight in TRIAD.weights].index("defence")] = -29
    assert list(read_player("scripted:defence=-0.29", TRIAD).weights.of) == expected


def test_the_listed_specs_show_the_defaults():
    *built_in, own = describe_players(TRIAD)
    assert own.spec == "FILE.py:NAME"
    for spec in (each.spec for each in built_in if "guide=" not in each.spec):
        assert bytes(read_player(spec, TRIAD)) == bytes(read_player(spec.split(":")[0], TRIAD))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("", "no player"),
        ("serach:5", "Did you mean .*search"),
        ("random:3", "no parameters"),
        ("search:0", "positive whole number"),
        ("search:many", "positive whole number"),
        ("search:100001", "at most 100,000"),
        ("search:playouts=search", "random or scripted"),
        ("scripted:defense=2", "Did you mean .*defence"),
        ("scripted:200", 'no weight "200"'),
        ("scripted:defence", "must be a number"),
        ("scripted:defence=nan", "must be a number"),
        ("scripted:defence=1001", "-1000 to 1000"),
    ],
)
def test_a_bad_spec_is_named_with_its_cause(spec, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read_player(spec, TRIAD)
    assert f'"{spec}"' in str(raised.value)


def test_every_kind_of_player_plays_in_a_way_of_its_own():
    assert sorted(kind.method for kind in KINDS) == sorted(Method)
    specs = [kind.name for kind in KINDS if kind.method != Method.PYTHON]
    job = {"rules": "ff8,open", "games": 20, "seed": 1, "workers": 1}
    results = [simulator.simulate("triad", players=spec, **job) for spec in specs]
    assert len({tuple(result["cards"]["wins"]) for result in results}) == len(specs)
