"""Planted cards are repaired, and the rest of the user's sheet is left as it was."""

import csv

import polars as pl
import pytest

import simulator
from simulator.errors import InputError
from simulator.studies.tuning.cards import CardSearch
from simulator.studies.tuning.draft import Edit
from simulator.studies.tuning.edits import edited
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
    cards[1] |= {"name": "Brute", "attack": 1, "effect": "self gets +12 attack"}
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
    "triad": (triad_set, {"games": 24_000}),
    "lanes": (lanes_set, {"games": 4_000, "rules": "blitz,deck-size=13,copies=1", "tolerance": 4}),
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
    return by(result["verdicts"].filter(stage=stage, player="learned"), "card")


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
    for row in result["edits"].filter(pl.col("card").is_in(PLANTS)).rows(named=True):
        gaps = before[row["card"]]["tier_delta"], after[row["card"]]["tier_delta"]
        assert (row["without"], row["with"]) == gaps
        assert row["reason"].startswith("Too strong" if gaps[0] > 0 else "Too weak")
    if game != "triad":
        assert ("Brute", "effect") in by(result["edits"], "card", "column")


def turned_copies():
    """Equal on a square board, though the scripted player is far better with some."""
    ways = [each[n:] + each[:n] for each in ((3, 5, 6, 7), (7, 6, 5, 3)) for n in range(4)]
    return [triad_card(f"Turn {number}", ways[number % 8], level=1) for number in range(22)]


def test_a_weak_players_quirks_are_not_edited_away(tmp_path):
    cards = [*turned_copies(), triad_card("Giant", [9] * 4, level=1)]
    sheet = write_sheet(tmp_path / "set.csv", cards)
    result = tune("triad", cards=sheet, players="scripted", games=30_000)
    assert set(result["edits"]["card"]) == {"Giant"}
    assert is_inside(verdicts(result, "after")["Giant"])
    assert any(note.startswith("Left alone, as learned") for note in result.run["notes"])


def test_edits_that_fresh_deals_do_not_bear_out_are_withdrawn(tmp_path, monkeypatch):
    def spoil(search):
        giant = edited(search.draft.card(0), dict.fromkeys(SIDES, 9))
        search.draft = search.draft.with_edit(0, Edit(giant, 1, "A mistake"))

    monkeypatch.setattr(CardSearch, "improve", spoil)
    sheet, out = write_sheet(tmp_path / "set.csv", twins()), tmp_path / "out"
    result = tune("triad", cards=sheet, games=4_000, out=out)
    assert result["edits"].is_empty()
    assert read(out / "cards.csv") == read(sheet)
    notes = " ".join(result.run["notes"])
    assert "The sheet is left as it was" in notes
    assert "Edits to Twin 0 showed no gain" in notes


@pytest.fixture
def sheet(tmp_path):
    return write_sheet(tmp_path / "set.csv", triad_set())


def test_a_fair_set_is_left_alone(tmp_path):
    result = tune("triad", cards=write_sheet(tmp_path / "set.csv", twins()), games=40_000)
    assert result["edits"].is_empty()
    assert result.run["reached"]


def test_locked_columns_and_cards_are_never_edited(sheet):
    result = tune("triad", cards=sheet, games=8_000, lock=["North", "brute"])
    assert "Giant" in result["edits"]["card"]
    assert "Brute" not in result["edits"]["card"]
    assert "north" not in result["edits"]["column"]


@pytest.mark.parametrize("option", ["focus", "lock", "lock by names"])
def test_an_expansion_is_tuned_and_the_published_cards_stay(option, tmp_path):
    *old, runt = triad_set()
    old, new = write_sheet(tmp_path / "old.csv", old), write_sheet(tmp_path / "new.csv", [runt])
    (names := tmp_path / "names.txt").write_text("Giant\nbrute\n")
    given = {"focus": {"focus": new}, "lock": {"lock": old}, "lock by names": {"lock": names}}
    result = tune("triad", cards=[old, new], games=10_000, **given[option])
    assert set(result["edits"]["card"]) == {"Runt"}
    assert "Outside the tolerance, but locked: Brute, Giant." in result.run["notes"]


def test_a_bundled_set_can_be_locked():
    patch = [f"Geezard:{side}=9" for side in SIDES]
    result = tune("triad", patch=patch, where="level = 1", lock="ff8", games=2_000)
    assert result["edits"].is_empty()
    assert any("but locked" in note and "Geezard" in note for note in result.run["notes"])


def test_a_faction_on_top_is_levelled_once_decks_have_adapted(tmp_path):
    """Red has two overpowered creatures, and its given deck does not even play the second."""
    old, new = [*creatures("Blue", 8), *creatures("Green", 8)], creatures("Red", 8)
    new[0]["attack"] = new[7]["attack"] = 6
    sheets = [write_sheet(tmp_path / "old.csv", old), write_sheet(tmp_path / "new.csv", new)]
    (field := tmp_path / "decks").mkdir()
    for faction in ("Red", "Blue", "Green"):
        (field / f"{faction}.txt").write_text("".join(f"3 {faction} {n}\n" for n in range(5)))
    options = {"rules": "blitz,deck-size=15", "players": "scripted", "games": 1_200}
    result = tune("lanes", cards=sheets, focus=sheets[1], field=field, **options)
    assert set(result["edits"]["card"]) == {"Red 0", "Red 7"}
    red = by(result["leaders"].filter(deck="Red", player="learned"), "stage")
    assert red["before"]["score_low"] > 0.7
    assert abs(red["after"]["score"] - 0.5) < 0.08


def test_a_tier_column_is_never_edited(tmp_path):
    cards = [*twins(sides=(7, 3, 3, 3)), triad_card("Giant", (7, 10, 10, 10))]
    result = tune("triad", cards=write_sheet(tmp_path / "s.csv", cards), games=8_000, tier="north")
    assert set(result["edits"]["column"]) == {"east", "south", "west"}


@pytest.mark.parametrize("most", [0, 1, 8])
def test_edits_are_capped_and_the_shortfall_is_told(most, sheet):
    result = tune("triad", cards=sheet, games=8_000, max_edits=most)
    edits = result["edits"].select("before", "after").rows()
    steps = sum(abs(int(before) - int(after)) for before, after in edits)
    assert most // 8 <= steps <= most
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
    [
        ({"lock": "Gaint"}, "Giant"),
        ({"lock": "ff8"}, "none of its cards"),
        ({"focus": "no-such.csv"}, "not a file"),
        ({"max_edits": -1}, "whole"),
        ({"max_edits": 1.5}, "whole"),
    ],
)
def test_bad_options_are_refused(options, words, sheet):
    with pytest.raises(InputError, match=words):
        tune("triad", cards=sheet, games=100, **options)
