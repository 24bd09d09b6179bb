"""Rule files that choose cards and change their flags, in each command."""

import json
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simulator
from simulator import IllegalDeckError, InputError
from simulator.games.game import bundled_folder
from simulator.runs.folder.checkpoint import Progress

FORMATS = ("standard", "modern", "pauper", "noble", "highlander")
QUICK = {"seed": 1, "workers": 1, "players": "random"}
HOUSE = """
cards = "dop"
where = "rarity IN ('Common', 'Uncommon')"
banned = ["Arias"]
[add]
unique = { where = "type IN ('creature', 'battlegear', 'mugic')" }
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text(HOUSE)


def written(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def broken(lines, rules, **options):
    """The violations of a few cards, other than that they are too few."""
    deck = written("deck.txt", "\n".join(lines))
    found = simulator.check("chaotic", deck, rules=rules, **options)["violations"]
    return found.filter(pl.col("code") != "size").select("code", "card").rows()


def dealt(result, **which):
    return set(result["cards"].filter(pl.col("games") > 0, **which)["card"])


def facts(cards="dop"):
    return {row["name"]: row for row in simulator.cards("chaotic", cards=cards)["pool"].to_dicts()}


def assert_keeps_house_rules(names):
    printed = facts()
    assert len(names) == 48
    assert {printed[name]["rarity"] for name in names} <= {"Common", "Uncommon"}
    assert "Arias" not in names
    army = Counter(name for name in names if printed[name]["type"] not in ("attack", "location"))
    assert set(army.values()) == {1}


def listed_in(path):
    lines = (line.split("#")[0].split(maxsplit=1) for line in path.read_text("utf-8").splitlines())
    return [each[1].strip() for each in lines if each[1:] for _ in range(int(each[0]))]


@pytest.mark.parametrize(
    ("rules", "lines", "expected"),
    [
        ("standard", ["1 Afjak", "1 Arias"], []),
        ("standard", ["1 Lake Ken-I-Po"], [("banned", "Lake Ken-I-Po")]),
        ("standard", ["1 Lake Ken-I-Po, Ritual Site"], []),
        ("standard", ["2 Dry Touch"], [("unique", "Dry Touch")]),
        ("standard", ["2 Megaroar"], []),
        ("standard", ["1 Arkanin", "1 Arias"], [("loyal", "Arkanin")]),
        ("standard", ["1 Arbeid", "1 Ario"], []),
        ("standard", ["1 Garv", "1 Lore"], [("legendary", None)]),
        ("standard", ["1 Garv", "1 Hornsabre"], []),
        ("standard", ["1 No Such Card"], [("unknown-card", "No Such Card")]),
        ("pauper", ["1 Arias", "1 Ario"], [("not-in-format", "Ario")]),
        ("noble", ["1 Ario", "1 Megaroar"], [("not-in-format", "Megaroar")]),
        ("noble", ["1 Numin Voidland"], []),
        ("modern", ["1 Afjak", "1 Ash Torrent", "1 Arias"], [("not-in-format", "Arias")]),
        ("highlander", ["2 Arias", "2 Ash Torrent"], [("unique", "Arias")]),
        ("house.toml", ["1 Afjak"], [("not-in-format", "Afjak")]),
        ("pauper,no-mugic", ["1 Refrain of Denial"], []),
    ],
)
def test_check_needs_only_the_rule_set(rules, lines, expected):
    assert broken(lines, rules) == expected


def test_the_users_cards_win_and_the_rest_of_the_format_stays():
    lines = ["1 Afjak", "1 Ario", "1 Canon of Casualty"]
    assert broken(lines, "pauper", cards="dop") == [
        ("unknown-card", "Afjak"),
        ("not-in-format", "Ario"),
        ("banned", "Canon of Casualty"),
    ]


def test_a_base_is_narrowed_and_overruled():
    written("club/more.csv", "name,type,bp,base,rarity\nJab,attack,0,5,Common\n")
    rules = written(
        "club/rules.toml",
        'base = "pauper"\ncards = ["dop", "more.csv"]\nwhere = "name <> \'Arias\'"\n'
        'banned = ["Delerium"]\n[add]\nunique = ["Jab", "Flashwarp"]\n'
        '[lift]\nunique = ["Flashwarp"]\n',
    )
    assert broken(["1 Arias", "1 Ario", "1 Delerium", "2 Jab", "2 Flashwarp"], rules) == [
        ("not-in-format", "Arias"),
        ("not-in-format", "Ario"),
        ("banned", "Delerium"),
        ("unique", "Jab"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cards = 3", "cards must be a bundled set or a path"),
        ("cards = []", "cards must be a bundled set or a path"),
        ('cards = "alll"', 'bad.toml: cards: "alll" is not a file.*Did you mean "all"'),
        ("where = true", "where must be one condition"),
        ('where = "rarty = 1"', 'bad.toml: where "rarty = 1": There is no column'),
        ("where = \"rarity = 'common'\"", 'keeps none.*spell "common" as "Common"'),
        ("where = \"name IN (SELECT 1 FROM read_csv('a'))\"", "not a query"),
        ('add = ["Arias"]', "add must be a table"),
        ('unique = ["Arias"]', r"put unique under a line \[add\] or \[lift\]"),
        ('[add]\nuniqe = ["Arias"]', 'Did you mean "unique"'),
        ("[add]\narmy = 3", r"Other keys go above the line \[add\]"),
        ('[add]\nunique = "Arias"', "add.unique must be a list of names, or"),
        ('[lift]\nloyal = ["Ariaz"]', 'bad.toml: lift.loyal: There is no card named "Ariaz"'),
        ('[add]\nloyal = ["Ash Torrent"]', 'add.loyal: "Ash Torrent": .*names no tribe'),
        ('[options]\ncards = "all"', r"move cards above the line \[options\]"),
        ('base = "standard"\nbanned = ["Ariaz"]', 'There is no card named "Ariaz"'),
    ],
)
def test_a_bad_rule_file_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        simulator.check("chaotic", "danians", rules=written("bad.toml", text))


def test_pools_that_define_a_card_differently_are_not_mixed():
    written("mine.csv", "name,type,set,bp,base\nAsh Torrent,attack,DOP,0,50\n")
    mine = written("mine.toml", 'cards = ["dop", "mine.csv"]')
    with pytest.raises(InputError, match=r'"6v6" clash.*Ash Torrent'):
        simulator.check("chaotic", "danians", rules=["6v6", mine])


@pytest.mark.parametrize("rules", FORMATS)
def test_random_decks_come_from_the_format(rules):
    names = dealt(simulator.simulate("chaotic", rules=f"{rules},no-text", games=200, **QUICK))
    found = broken([f"1 {name}" for name in names], rules)
    assert not {"banned", "not-in-format", "unknown-card"} & {code for code, _ in found}
    assert names - facts().keys()


def test_random_decks_obey_changed_flags():
    """With two battlegear, six places can be filled only once neither is limited to one."""
    few = "where = \"type <> 'battlegear' OR name IN ('Whepcrack', 'Torwegg')\"\narmy = 3\n"
    simulator.simulate("chaotic", rules=written("few.toml", few), games=2, **QUICK)
    unique = written("one.toml", few + '[add]\nunique = ["Whepcrack", "Torwegg"]')
    with pytest.raises(InputError, match="enough for 2 of its 3 battlegear"):
        simulator.simulate("chaotic", rules=unique, games=2, **QUICK)


def test_each_rule_set_of_a_run_plays_as_it_does_alone():
    labels = ["6v6", "pauper", "house.toml"]
    together = simulator.simulate("chaotic", rules=labels, games=60, **QUICK)
    for label in labels:
        alone = simulator.simulate("chaotic", rules=label, games=60, **QUICK)
        assert_frame_equal(together["rules"].filter(rules=label), alone["rules"])
        assert dealt(together, rules=label) == dealt(alone)


def test_a_variant_brings_its_own_cards():
    result = simulator.compare("chaotic", vs_rules="pauper", games=100, **QUICK)
    assert dealt(result, variant="baseline") <= facts().keys()
    printed = facts("all")
    cards = [printed[name] for name in dealt(result, variant="pauper")]
    assert {card["rarity"] for card in cards} == {"Common", "Uncommon"}
    assert {card["set"] for card in cards} > {"DOP"}


def test_a_deck_outside_the_format_plays_only_if_allowed():
    options = {"rules": "pauper", "decks": "danians", "games": 2, **QUICK}
    with pytest.raises(IllegalDeckError, match="not-in-format"):
        simulator.simulate("chaotic", **options)
    assert simulator.simulate("chaotic", allow_illegal=True, **options)["rules"].height == 1


@pytest.mark.usefixtures("brief_climbs", "no_plots")
def test_build_keeps_to_the_format():
    simulator.build("chaotic", rules="house.toml", games=600, out="run", **QUICK)
    assert_keeps_house_rules(listed_in(Path("run/deck.txt")))
    with pytest.raises(InputError, match="--include: Chaor is outside the format"):
        simulator.build("chaotic", rules="house.toml", include="Chaor", **QUICK)


@pytest.mark.usefixtures("brief_climbs", "no_plots")
def test_meta_keeps_to_the_format_and_serves_as_a_field_under_later_rules():
    simulator.meta("chaotic", rules="house.toml", games=2_000, effort="quick", out="run", **QUICK)
    decks = [listed_in(path) for path in Path("run/decks").iterdir()]
    for deck in decks:
        assert_keeps_house_rules(deck)
    record = json.loads(Path("run/run.json").read_text("utf-8"))
    record["job"]["rules_version"] = 1
    Path("run/run.json").write_text(json.dumps(record))
    result = simulator.simulate("chaotic", rules="house.toml", field="run", games=20, **QUICK)
    assert 0 < result.run["field"] <= len(decks)


@pytest.mark.usefixtures("no_plots")
def test_a_saved_run_needs_no_rule_file(monkeypatch):
    options = {"rules": "house.toml", "games": 40, **QUICK}
    whole = simulator.simulate("chaotic", **options)

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Progress, "add", stop)
        with pytest.raises(KeyboardInterrupt):
            simulator.simulate("chaotic", out="run", **options)
    Path("house.toml").unlink()
    assert_frame_equal(simulator.resume("run", workers=1)["cards"], whole["cards"])
    assert simulator.replay("run", 0)["story"].height


def test_a_scripts_own_rules_bring_their_cards():
    script = {"first": ["Antidaeon"], "second": ["Arias"], "moves": []}
    path = written("script.json", json.dumps(script | {"rules": "standard,army=1"}))
    assert "Antidaeon" in "".join(simulator.play("chaotic", path)["story"]["line"])


def test_other_games_have_pools_and_conditions_but_no_flags():
    low = written("low.toml", 'cards = "ff8"\nwhere = "level = 1"')
    levels = simulator.cards("triad", where="level = 1")["pool"]["name"]
    assert dealt(simulator.simulate("triad", rules=low, games=200, **QUICK)) == set(levels)
    plain = written("plain.toml", "where = \"name <> 'mark'\"")
    assert "not-in-format" not in simulator.check("rugby", rules=plain)["violations"]["code"]
    with pytest.raises(InputError, match="no flags to add"):
        simulator.check("triad", "starter", rules=written("bad.toml", "[add]\nunique = []"))


def test_a_users_rarity_is_read_as_typed():
    sheet = written("mine.csv", "name,type,bp,Rarity\nJab,attack,0,1\nHook,attack,1,12\n")
    pool = simulator.cards("chaotic", cards=sheet, where="rarity > 2")["pool"]
    assert pool["name"].to_list() == ["Hook"]
    assert "reprints" not in pool.columns


def test_columns_are_not_applied_to_a_bundled_set():
    sheet = written("mine.csv", "name,type,points,power\nJab,attack,0,5\n")
    pool = simulator.cards("chaotic", cards=["dop", sheet], columns="bp=points,base=power")["pool"]
    assert pool.filter(name="Arias")["power"].to_list() == [65]
    assert pool.filter(name="Jab")["base"].to_list() == [5]


def test_all_is_every_set_but_the_sampler():
    sets = [path.stem for path in (bundled_folder("chaotic") / "sets").glob("*.csv")]
    assert facts("all") == facts([name for name in sets if name != "sampler"])
    assert facts("sampler").keys() < facts("all").keys()


@pytest.mark.parametrize("name", ["Arias, (Promo)", "Chaor (Alpha)", "Song of Revival, (Danian)"])
def test_a_print_that_was_never_made_is_unknown(name):
    assert broken([f"1 {name}"], "standard") == [("unknown-card", name)]
