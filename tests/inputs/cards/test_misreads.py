"""Card files that are easy to misread, or to refuse without need."""

import json
from pathlib import Path

import pytest
import xlsxwriter

import simulator
from tests.inputs.samples import HEADER, refusal, write, write_workbook

CASES = Path(__file__).parent / "cases"
STATS, FIFTIES = "courage,power,wisdom,speed,energy", "50,50,50,50,50"


def read(game, path, *columns, **options):
    return simulator.cards(game, cards=CASES / path, **options)["pool"].select(columns).rows()


def test_the_advice_for_an_unknown_header_works(caplog):
    read("lanes", "lanes-strength.csv", "name")
    assert 'attack (0). These headers are not the game\'s: "Strength".' in caplog.text
    rows = read("lanes", "lanes-strength.csv", "name", "attack", columns="attack=Strength")
    assert ("The Last Spark", 7) in rows


@pytest.mark.parametrize(
    ("game", "text", "assumed"),
    [
        ("lanes", "name,type,gold,Clout\nImp,creature,1,4", "attack (0)"),
        ("lanes", "name,type,attack,gold,Clout\nImp,creature,1,4,draw 1", "effect (empty)"),
        ("rugby", "name,copies,attack,defence,Clout\nkick-off,1,,,0", "points (0)"),
        ("chaotic", f"name,type,{STATS},Clout\nImp,creature,{FIFTIES},2", "counters (empty)"),
        ("chaotic", "name,type,Clout\nSong,mugic,2", "cost (empty)"),
    ],
)
def test_a_missing_column_is_named_with_the_unread_headers(tmp_path, caplog, game, text, assumed):
    read(game, write(tmp_path, text), "name")
    assert assumed in caplog.text
    assert '"Clout"' in caplog.text


@pytest.mark.parametrize("game", ["triad", "lanes", "rugby", "chaotic"])
def test_the_bundled_cards_need_no_notice(game, caplog):
    simulator.cards(game)
    assert not caplog.text


def test_a_number_that_does_not_apply_is_reported(caplog):
    assert ("Cinder Queen", 0) in read("lanes", "lanes-na.csv", "name", "attack")
    assert 'attack is no number, and was read as 0, for "Cinder Queen" (n/a).' in caplog.text


def test_type_number_0_does_not_ascend():
    result = simulator.play("triad", CASES / "normal-type.toml", cards=CASES / "normal-type.json")
    assert result["moves"]["captured"].to_list() == [[]]


@pytest.mark.parametrize(("number", "word"), [(1, "Normal"), (0, "Beast")])
def test_other_types_stay(tmp_path, caplog, number, word):
    path = write(tmp_path, f"{HEADER},type,type id\nImp,1,2,3,4,{word},{number}")
    assert read("triad", path, "type") == [(word,)]
    assert ("counts like any other type" in caplog.text) == (word == "Normal")


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ("ffxiv", "no card has stars, so the limit on stars cannot be checked"),
        ("ascension", "no card has any type, so ascension cannot apply"),
        ("descension", "no card has any type, so descension cannot apply"),
        ("elemental", "no card has any element, so elemental cannot apply"),
        ("max-level=3", "so max-level cannot be checked"),
        ("max-total-level=9", "so max-total-level cannot be checked"),
    ],
)
def test_a_rule_that_the_pool_cannot_express_is_reported(tmp_path, caplog, rules, warning):
    options = {"cards": CASES / "no-stars.json", "rules": rules}
    simulator.check("triad", CASES / "five-top.txt", **options)
    assert warning in caplog.text
    caplog.clear()
    script = {"first": ["Ash"] * 5, "second": ["Elm"] * 5}
    simulator.play("triad", write(tmp_path, json.dumps(script), "script.json"), **options)
    assert warning in caplog.text


def test_a_simulation_reports_an_idle_rule(caplog):
    simulator.simulate("triad", rules="ascension", games=2, seed=1, workers=1)
    assert "ascension cannot apply" in caplog.text


def test_a_subname_is_part_of_the_name():
    assert read("chaotic", "subname", "name") == [("Gribble",), ("Gribble, The Elder",)]


def test_nested_counters_and_elements():
    assert read("chaotic", "nested", "counters", "elements") == [(2, ["earth"])]


def test_a_column_for_each_element(tmp_path):
    path = write(tmp_path, f"name,{STATS},Fire,Air,Water\nImp,{FIFTIES},x,,1", "creatures.csv")
    assert read("chaotic", path, "elements", "fire") == [(["fire", "water"], None)]
    attack = [{"name": "Zap", "bp": 1, "elements": {"fire": 5, "air": None}}]
    path = write(tmp_path, json.dumps(attack), "attacks.json")
    assert read("chaotic", path, "fire", "air") == [(5, None)]


def test_text_that_is_not_unicode_is_shown_as_read(caplog):
    read("triad", "cyrillic.csv", "name")
    assert '"Áîìáà". If that is wrong, save the file as UTF-8' in caplog.text


def test_hidden_rows_are_read_and_reported(tmp_path, caplog):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, "Elf,1,2,3,4", "Imp,1,2,3,4"]):
            sheet.write_row(number, 0, row.split(","))
        for number in (2, 7):  # The second is empty.
            sheet.set_row(number, options={"hidden": True})
    assert read("triad", tmp_path / "cards.xlsx", "name") == [("Elf",), ("Imp",)]
    assert "are read like the others: 3." in caplog.text


def test_sides_may_be_given_twice_if_they_agree(tmp_path):
    assert read("triad", "sides-twice.json", *HEADER.split(",")) == [("Newt", 10, 2, 3, 4)]
    text = (CASES / "sides-twice.json").read_text(encoding="utf-8").replace('"A"', "9")
    assert "could both be north" in refusal(read, "triad", write(tmp_path, text, "cards.json"))


def test_rarity_in_words_is_an_extra_column(tmp_path):
    assert read("triad", "rarity-words.csv", "rarity", "stars") == [
        ("rare", None),
        ("common", None),
    ]
    path = write(tmp_path, f"{HEADER},rarity\nElf,1,2,3,4,2\nImp,1,2,3,4,two")
    assert '"two" is not a whole number' in refusal(read, "triad", path)


def test_a_name_that_mentions_one_type_gives_it(tmp_path):
    assert read("chaotic", "My Attacks List.csv", "type", "base") == [("attack", 5)]
    path = write_workbook(tmp_path, {"New attacks (v2)": [["name", "bp"], ["Zap", 1]]})
    assert read("chaotic", path, "type") == [("attack",)]
    path = write(tmp_path, "name,bp\nZap,1", "attacks and mugic.csv")
    assert "Add a column type" in refusal(read, "chaotic", path)


def test_a_type_column_of_subtypes():
    rows = read("chaotic", "locations.csv", "type", "subtypes")
    assert rows == [("location", "Mirage"), ("location", None)]


def test_where_excuses_only_the_bad_rows_that_it_leaves_out(caplog):
    assert read("chaotic", "fan-tribe", "name", where="set = 'X1'") == [("Gribble",)]
    assert '"Sleet"' in caplog.text
    for where in (None, "set = 'X2'", "tribe != 'Danian'"):
        assert '"Glacian" is not' in refusal(read, "chaotic", "fan-tribe", where=where)


@pytest.mark.parametrize("row", ["Axe,item,lots,1,", "Axe,item,1,,", "Axe,item,1,1,frobnicate"])
def test_where_excuses_each_kind_of_fault(tmp_path, row):
    path = write(tmp_path, f"name,type,attack,price,effect\nImp,creature,1,,\n{row}")
    assert read("lanes", path, "name", where="type = 'creature'") == [("Imp",)]
    assert "row 3" in refusal(read, "lanes", path, where="attack = 1")


def test_xml_is_named_as_such():
    assert "is XML or HTML" in refusal(read, "triad", "cards.xml")
