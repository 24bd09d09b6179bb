"""Deck rules, ban lists, rule sets and the card sheet's own checks."""

import json

import pytest

import simulator
from simulator.errors import InputError
from simulator.games.chaotic.cards.attributes import section_sizes
from simulator.games.chaotic.cards.schema import RULE_BOOK
from simulator.inputs.specs.rules import read_rules

STATS = dict.fromkeys(("courage", "power", "wisdom", "speed", "energy"), 50)
ARMY = "3v3,no-gear,no-mugic,attacks=0,locations=0"
DUEL = "1v1,attacks=2,build-points=5,locations=1"


def creature(name, tribe="OverWorld", **more):
    return {"name": name, "type": "creature", "tribe": tribe, **STATS, **more}


SHEET = [
    creature("Ox", set="A"),
    creature("Ox", set="B"),
    creature("Ox, The Bold", set="A"),
    creature("Ox, The Bold (Promo)"),
    creature("Ox, The Last", unique="yes"),
    creature("Oxen"),
    creature("King", legendary="yes"),
    creature("Guard", loyal="1"),
    creature("Deserter", loyal="no"),
    creature("Ant", "Danian"),
    creature("Thrall", "Danian", subtypes="Minion Warrior"),
    creature("Squid", "M'arrillian", loyal="yes"),
    creature("Stray", "Tribeless"),
    {"name": "Club", "type": "battlegear"},
    {"name": "Crown", "type": "battlegear", "legendary": "yes"},
    {"name": "Sting", "type": "battlegear", "loyal": "Danian"},
    {"name": "Hum", "type": "mugic", "cost": 1},
    *({"name": f"Hit {bp}", "type": "attack", "bp": bp, "base": 5} for bp in (0, 2, 3, 6)),
    {"name": "The Hill", "type": "location"},
    {"name": "The Hill, Burning", "type": "location"},
]


def write(folder, rows):
    path = folder / "cards.json"
    path.write_text(json.dumps(rows))
    return path


@pytest.fixture
def judge(tmp_path):
    def violations(deck, rules, ban=""):
        (tmp_path / "deck.txt").write_text(deck.replace(";", "\n"))
        (tmp_path / "ban.txt").write_text(ban)
        result = simulator.check(
            "chaotic",
            tmp_path / "deck.txt",
            cards=write(tmp_path, SHEET),
            rules=rules,
            ban=tmp_path / "ban.txt",
        )
        return result.tables["violations"]

    return violations


@pytest.mark.parametrize(
    ("deck", "rules", "codes"),
    [
        ("Ox;Club;Hum;Hit 2;Hit 3;Hill", DUEL, []),
        ("Ox;2 Club;Hit 2;Hit 3;Hill", DUEL, ["size", "size"]),
        ("Ox;Club;Hum;2 Hit 3;Hill", DUEL, ["build-points"]),
        ("Ox;Club;Hum;Hit 0;Hit 6;Hill", f"{DUEL},build-points=6", ["build-points"]),
        ("King;Crown;Hum;2 Hit 0;Hill", DUEL, ["legendary"]),
        ("Ant;Sting;Hum;2 Hit 0;Hill", DUEL, []),
        ("Ox;Sting;Hum;2 Hit 0;Hill", DUEL, ["loyal"]),
        ("Ox;Clubb;Hum;2 Hit 0;Hill", DUEL, ["unknown-card"]),
        ("Ox;Clubb;2 Hit 0;Hill", DUEL, ["unknown-card", "size", "size"]),
        ("Ox;Club;Clubb;Hum;2 Hit 0;Hill", DUEL, ["unknown-card", "size"]),
        ("2 Ox;Oxen", ARMY, []),
        ("Ox;Ox (B);Ox, The Bold", ARMY, ["copies"]),
        ("2 Ox;Ox, The Bold (Promo)", ARMY, ["copies"]),
        ("Ox, The Last;2 Ant", ARMY, []),
        ("Ox, The Last;Ox;Ant", ARMY, ["unique"]),
        ("3 Ox, The Last", ARMY, ["copies", "unique"]),
        ("2 King;Ox", ARMY, ["legendary"]),
        ("Guard;2 Ox", ARMY, []),
        ("Guard;Ox;Thrall", ARMY, ["loyal"]),
        ("Guard;Ox;Stray", ARMY, ["loyal"]),
        ("Deserter;Ant;Stray", ARMY, []),
        ("Squid;2 Thrall", ARMY, []),
        ("Squid;Thrall;Ant", ARMY, ["loyal"]),
        ("King;2 Ox;Crown;Sting;9 Hit 6", ARMY, []),
    ],
)
def test_codes(judge, deck, rules, codes):
    assert judge(deck, rules)["code"].to_list() == codes


def test_messages_name_the_cards_to_change(judge):
    copies, loyal = judge("Guard;2 Ox;Ox, The Bold;Ant;Stray", f"{ARMY},army=6")["message"]
    assert "2 Ox; 1 Ox, The Bold" in copies
    assert "Ant (Danian); Stray (Tribeless)" in loyal


def test_a_short_deck_with_an_unknown_card_is_told_by_how_many(judge):
    sizes = judge("Ox;Clubb;Hit 0;Hill", DUEL).filter(code="size")["message"]
    assert len(sizes) == 3
    assert all("it is 2 short in all" in message for message in sizes)


@pytest.mark.parametrize(
    ("ban", "banned"),
    [
        ("ox", ["Ox", "Ox (B)", "Ox, The Bold", "Ox, The Bold (Promo)"]),
        ("Ox (A)", ["Ox", "Ox (B)"]),
        ("Ox, The Bold", ["Ox, The Bold", "Ox, The Bold (Promo)"]),
        ("Hill", ["The Hill, Burning"]),
        ("Hum", []),
    ],
)
def test_what_a_ban_covers(judge, ban, banned):
    deck = "Ox;Ox (B);Ox, The Bold;Ox, The Bold (Promo);Oxen;Hum;The Hill, Burning"
    found = judge(deck, f"{ARMY},locations=1", ban)
    assert found.filter(code="banned")["card"].to_list() == banned


def test_only_the_bundled_sets_point_to_the_database(judge, tmp_path):
    assert "--cards" not in judge("Nobody;2 Ox", ARMY)["message"][0]
    found = simulator.check("chaotic", tmp_path / "deck.txt").tables["violations"]
    assert "--cards" in found["message"][0]


@pytest.mark.parametrize(
    "deck", ["overworld-starter", "underworld-starter", "danians", "mipedians"]
)
def test_bundled_decks_are_legal(deck):
    decks = simulator.check("chaotic", deck).tables["decks"]
    assert decks.select("legal", "cards").rows() == [(True, 48)]


@pytest.mark.parametrize(
    ("spec", "sizes"),
    [
        (None, (6, 6, 6, 20, 10)),
        ("1v1", (1, 1, 1, 20, 10)),
        ("3v3", (3, 3, 3, 20, 10)),
        ("10v10", (10, 10, 10, 20, 10)),
        ("army=105", (105, 105, 105, 20, 10)),
        ("limited", (3, 3, 3, 10, 5)),
        ("apprentice", (6, 0, 0, 20, 10)),
        ("advanced-apprentice", (6, 6, 0, 20, 10)),
        ("ocg", (6, 6, 0, 0, 10)),
    ],
)
def test_section_sizes(spec, sizes):
    assert tuple(section_sizes(read_rules(spec, RULE_BOOK)).values()) == sizes


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("army=4", "triangle"),
        ("power-min=7", "multiple of five"),
        ("power-min=30", "above power-max"),
        ("courage-cards=0,power-cards=0,wisdom-cards=0,speed-cards=0", "empty"),
    ],
)
def test_impossible_rules(spec, cause):
    with pytest.raises(InputError, match=cause):
        read_rules(spec, RULE_BOOK)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (creature("Ox", energy=""), "needs a number for energy"),
        (creature("Ox", elements="Fier"), "not one of the elements"),
        (creature("Ox", loyal="Elves"), "names no tribe"),
        ({"name": "Club", "type": "battlegear", "loyal": "yes"}, "names no tribe"),
        ({"name": "Hit", "type": "attack", "base": 5}, "needs a number for bp"),
    ],
)
def test_faulty_cards(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        simulator.cards("chaotic", cards=write(tmp_path, [row]))


def test_cards_warns_of_unusual_mugic_costs(tmp_path, caplog):
    costs = {
        "Fair": ("Danian", 3),
        "Dear": ("Danian", 4),
        "Deep": ("M'arrillian", 10),
        "Abyssal": ("M'arrillian", 11),
        "Forgotten": ("Generic", ""),
    }
    rows = [{"name": n, "type": "mugic", "tribe": t, "cost": c} for n, (t, c) in costs.items()]
    simulator.cards("chaotic", cards=write(tmp_path, rows))
    assert [name for name in costs if f'"{name}"' in caplog.text] == [
        "Dear",
        "Abyssal",
        "Forgotten",
    ]
