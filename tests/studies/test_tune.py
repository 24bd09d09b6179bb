"""Planted cards are repaired, and the rest of the user's sheet is left as it was."""

import csv

import polars as pl
import pytest

import simulator
from simulator.errors import InputError
from tests.studies.sheets import SIDES, by, creatures, simulate, triad_card, twins, write_sheet

PLANTS = {"Giant", "Brute", "Runt"}


def tune(game, **options):
    return simulator.tune(game, **{"players": "random", "seed": 1, "workers": 1} | options)


def triad_set():
    plants = {"Giant": (10, 10, 10, 10), "Brute": (9, 9, 8, 8), "Runt": (1, 2, 1, 1)}
    return [*twins(level=1), *(triad_card(name, sides, level=1) for name, sides in plants.items())]


def lanes_set():
    cards = creatures("Red", 30)
    cards[0] |= {"name": "Giant", "attack": 20}
    cards[1] |= {"name": "Brute", "effect": "allies in this lane get +12 attack"}
    cards[2] |= {"name": "Runt", "attack": 12}
    return cards


def chaotic_set():
    stats = dict.fromkeys(("courage", "power", "wisdom", "speed", "energy"), 50)
    cards = [
        {"name": f"Twin {n}", "type": "creature", "tribe": "Danian"} | stats for n in range(12)
    ]
    cards[0] |= {"name": "Giant", "energy": 100}
    cards[1] |= {"name": "Runt", "energy": 15}
    cards += ({"name": f"Blow {n}", "type": "attack", "bp": 1, "base": 10} for n in range(16))
    cards[-1] |= {"name": "Brute", "base": 5, "effect": "deal 60"}
    return cards


SETS = {
    "triad": (triad_set, {"games": 100_000}),
    "lanes": (lanes_set, {"games": 12_000, "rules": "blitz,deck-size=13,copies=1", "tolerance": 4}),
    "chaotic": (
        chaotic_set,
        {
            "games": 8_000,
            "rules": "1v1,attacks=6,locations=0,no-gear,no-mugic",
            "tolerance": 5,
        },
    ),
}


def verdicts(result, stage):
    return by(result["verdicts"].filter(stage=stage, player="random"), "card")


def is_inside(row):
    return abs(row["tier_delta"]) <= row["tolerance"]


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("game", SETS)
def test_three_planted_cards_are_repaired(game, tmp_path):
    cards, options = SETS[game]
    result = tune(game, cards=write_sheet(tmp_path / "set.csv", cards()), **options)
    before, after = verdicts(result, "before"), verdicts(result, "after")
    assert not any(is_inside(before[name]) for name in PLANTS)
    assert [name for name in PLANTS if not is_inside(after[name])] == [], result["edits"].rows()
    assert len(set(result["edits"]["card"]) - PLANTS) <= 2
    assert not {"level", "faction", "tribe", "bp"} & set(result["edits"]["column"])
    if game != "triad":
        assert ("Brute", "effect") in by(result["edits"], "card", "column")


@pytest.fixture
def sheet(tmp_path):
    return write_sheet(tmp_path / "set.csv", triad_set())


def test_a_fair_set_is_left_alone(tmp_path):
    result = tune("triad", cards=write_sheet(tmp_path / "set.csv", twins()), games=40_000)
    assert result["edits"].is_empty()
    assert result.run["reached"]


def test_locked_columns_and_cards_are_never_edited(sheet):
    result = tune("triad", cards=sheet, games=20_000, lock=["North", "brute"])
    assert "Giant" in result["edits"]["card"]
    assert "Brute" not in result["edits"]["card"]
    assert "north" not in result["edits"]["column"]


def test_a_tier_column_is_never_edited(tmp_path):
    cards = [*twins(sides=(7, 3, 3, 3)), triad_card("Giant", (7, 10, 10, 10))]
    result = tune("triad", cards=write_sheet(tmp_path / "s.csv", cards), games=20_000, tier="north")
    assert set(result["edits"]["column"]) == {"east", "south", "west"}


@pytest.mark.parametrize("most", [0, 1, 4])
def test_edits_are_capped_and_the_shortfall_is_told(most, sheet):
    result = tune("triad", cards=sheet, games=20_000, max_edits=most)
    edits = result["edits"].select("before", "after").rows()
    steps = sum(abs(int(before) - int(after)) for before, after in edits)
    assert min(most, 1) <= steps <= most
    assert not result.run["reached"]
    assert any("not reached" in note for note in result.run["notes"])


def test_the_tuned_sheet_is_the_users_own_with_the_edits_made(tmp_path):
    headers = ["Artist's note", "Left", "Name", "Top", "Right", "Bottom"]
    rows = [
        [f'é, "{number}"', *(str(card[key]) for key in ("west", "name", *SIDES[:3]))]
        for number, card in enumerate(reversed(triad_set()))
    ]
    path, out = tmp_path / "mine.csv", tmp_path / "out"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headers, *rows])
    edits = tune("triad", cards=path, games=20_000, out=out)["edits"]
    assert set(edits["card"]) >= PLANTS
    assert read(path) == [headers, *rows]

    places, named = {"west": 1, "north": 3, "east": 4, "south": 5}, {row[2]: row for row in rows}
    for card, column, before, after in edits.select("card", "column", "before", "after").rows():
        assert named[card][places[column]] == before
        named[card][places[column]] = after
    assert read(out / "cards.csv") == [headers, *rows]
    patch = [f"{row['card']}:{row['column']}={row['after']}" for row in edits.rows(named=True)]
    patched = simulate("triad", cards=path, patch=patch)["cards"]
    assert simulate("triad", cards=out / "cards.csv")["cards"].equals(patched)


def test_a_dead_rugby_card_is_dealt_with(tmp_path):
    cards = [
        {"name": "kick-off", "copies": 1, "attack": "run", "defence": "run"},
        {"name": "run", "copies": 40, "attack": "run; goal", "defence": "run"},
        {"name": "goal", "copies": 10, "points": 3, "scores": "at once"},
        {"name": "orphan", "copies": 3, "attack": "run", "defence": "run"},
    ]
    sheet = write_sheet(tmp_path / "set.csv", cards)
    result = tune("rugby", cards=sheet, games=4_000, tolerance=20, out=tmp_path / "out")
    assert result["edits"].select("card", "column", "after").rows() == [("orphan", "copies", "0")]
    assert result.run["reached"]
    tuned = pl.read_csv(tmp_path / "out" / "cards.csv")
    assert tuned["copies"].to_list() == [1, 40, 10, 0]
    assert simulator.check("rugby", cards=tmp_path / "out" / "cards.csv")["decks"]["legal"].all()


@pytest.mark.parametrize(
    ("options", "words"),
    [({"lock": "Gaint"}, "Giant"), ({"max_edits": -1}, "whole"), ({"max_edits": 1.5}, "whole")],
)
def test_bad_options_are_refused(options, words, sheet):
    with pytest.raises(InputError, match=words):
        tune("triad", cards=sheet, games=100, **options)
