"""Users' scripts depend on these names. Add to them; rename and remove none."""

import json

import pytest

import simulator
from simulator import IllegalDeckError, InputError

NAMES = "EvenhandError IllegalDeckError InputError Interrupted Result RunError __version__"
COMMANDS = (
    "build cards check compare init list_games matchups play replay report resume simulate solve "
    "tune"
)
COLUMNS = {
    "pool": "name north east south west",
    "decks": "deck legal",
    "violations": "deck code card message",
    "rules": "rules games first_wins draws second_wins first_score first_score_low "
    "first_score_high a_wins b_wins a_score a_score_low a_score_high truncated mean_turns",
    "cards": "rules player card tier games wins draws losses win_rate score score_low score_high "
    "tier_delta tier_delta_low tier_delta_high verdict",
    "moves": "script turn seat move captured",
    "games": "script finished first_points second_points winner",
}
SCRIPT = {
    "first": ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"],
    "second": ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"],
    "moves": ["Geezard 1", "Gayla 5"],
}


def play(folder, **changes):
    (folder / "script.json").write_text(json.dumps(SCRIPT | changes))
    return simulator.play("triad", folder / "script.json")


def test_the_public_names_stay():
    assert {*NAMES.split(), *COMMANDS.split()} <= set(simulator.__all__)
    assert all(hasattr(simulator, name) for name in simulator.__all__)


def test_every_table_keeps_its_columns(tmp_path):
    results = (
        simulator.cards("triad"),
        simulator.check("triad", "starter"),
        simulator.simulate("triad", games=2),
        play(tmp_path),
    )
    for result in results:
        assert {"game", "seed", "version", "players", "inputs", "seconds"} <= result.run.keys()
    tables = {name: table for result in results for name, table in result.items()}
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(tables[name].columns)


def test_the_headline_adds_up():
    result = simulator.simulate("triad", games=999, players=["scripted", "random"], seed=1)
    row = result["rules"].row(0, named=True)
    assert (row["games"], row["mean_turns"], row["truncated"]) == (1_000, 9, 0)
    for own, other in (("first", "second"), ("a", "b")):
        assert row[f"{own}_wins"] + row["draws"] + row[f"{other}_wins"] == 1_000
        assert row[f"{own}_score"] == (row[f"{own}_wins"] + row["draws"] / 2) / 1_000
    assert row["a_score_low"] > 0.5


def test_a_fixed_decks_cards_have_its_results_on_either_side():
    result = simulator.simulate("triad", games=200, decks=["monsters", "bosses"], seed=1)
    a_wins, draws, b_wins = result["rules"].select("a_wins", "draws", "b_wins").row(0)
    played = result["cards"].filter(games=200).select("wins", "draws", "losses").rows()
    assert sorted(played) == sorted([(a_wins, draws, b_wins), (b_wins, draws, a_wins)] * 5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "traid"}, "traid.*triad"),
        ({"games": 0}, "--games"),
        ({"games": "1e13"}, "--games"),
        ({"seed": -1}, "--seed"),
        ({"seed": 2**63}, "--seed"),
        ({"seed": 1.5}, "--seed"),
        ({"seed": "7"}, "--seed"),
        ({"workers": 0}, "--workers"),
        ({"workers": "2"}, "--workers"),
        ({"tolerance": -1}, "--tolerance"),
        ({"tier": "levle"}, "levle"),
        ({"players": ["random"] * 3}, "--player is given 3 times"),
        ({"players": "clever"}, "clever"),
        ({"decks": ["starter"] * 3}, "--deck is given 3 times"),
        ({"decks": "startr"}, "startr.*starter"),
        ({"decks": "starter", "where": "level > 1"}, "left out of the pool by --where"),
        ({"rules": "sme"}, "sme"),
        ({"rules": ["ff8", "ff8"]}, "given twice"),
        ({"cards": "absent.csv"}, "absent.csv"),
        ({"ban": "absent.txt"}, "absent.txt"),
        ({"where": "levle = 1"}, "levle"),
        ({"patch": "Geezard:north=11"}, "north"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, options, cause):
    with pytest.raises(InputError, match=cause):
        simulator.simulate(**{"game": "triad", "games": 2, **options}, out=tmp_path / "run")
    assert not any(tmp_path.iterdir())


def test_an_illegal_deck_plays_only_when_allowed():
    options = {"decks": "bosses", "rules": "ff8,max-level=2", "games": 2}
    with pytest.raises(IllegalDeckError, match="--allow-illegal"):
        simulator.simulate("triad", **options)
    assert simulator.simulate("triad", **options, allow_illegal=True)["rules"]["games"].item() == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"moves": ["Geezard 1", "Gayla 1"]}, 'move 2, "Gayla 1"'),
        ({"mvoes": []}, 'no key "mvoes"'),
        ({"rules": 3}, '"rules" must be one text'),
    ],
)
def test_a_bad_script_is_named(tmp_path, changes, cause):
    with pytest.raises(InputError, match=rf"script\.json.*{cause}"):
        play(tmp_path, **changes)
