"""A report's first screen names what was planted, and nothing in a fair set."""

import re
from dataclasses import replace

import openpyxl
import polars as pl
import pytest
from click.testing import CliRunner

import simulator
from simulator import InputError
from simulator.cli import main
from simulator.render.screens.studies import report_summary
from simulator.studies.balance.changes import is_behind
from tests.studies.sheets import SIDES, by, creatures, study, triad_card, twins, varied, write_sheet

GOOD_PLAY = {"players": "scripted", "skills": ["scripted", "learned"]}
SMALL_LANES = {"rules": "blitz,deck-size=13,copies=1", "games": 4_000, **GOOD_PLAY}


def first_screen(result):
    return " ".join(report_summary(result).split())


def first_change(result):
    return result["changes"].row(0, named=True)


def fives(**plants):
    """No twin can take another, so without a plant every game is a draw."""
    return [*twins(19, [5] * 4), *(triad_card(name, [side] * 4) for name, side in plants.items())]


@pytest.fixture(scope="module")
def giant(tmp_path_factory):
    folder = tmp_path_factory.mktemp("giant")
    sheet = write_sheet(folder / "cards.csv", [*fives(Giant=9), *twins(40, [5] * 4, "=Other")])
    return study("triad", cards=sheet, games=30_000, out=folder / "run", **GOOD_PLAY), folder


def test_a_planted_card_comes_first_with_an_edit_that_works(giant):
    result, _ = giant
    change = first_change(result)
    assert (change["topic"], change["subject"], change["player"]) == ("card", "Giant", "learned")
    assert change["edit"] == "Give Giant north 5, east 5, south 5, west 5 (now 9, 9, 9, 9)"
    assert change["with_low"] <= 0 <= change["with_high"] < change["without_low"]
    assert "What to change - Weaken Giant." in first_screen(result)
    assert "confirmed by the scripted player" in first_screen(result)
    assert result["findings"]["finding"][0].startswith("Weaken Giant.")


def test_an_edit_that_leaves_a_card_beyond_the_tolerance_is_said_to(giant):
    result, _ = giant
    assert "not yet fair" not in first_screen(result)
    short = result["changes"].with_columns(pl.lit(0.2).alias("with"))
    assert "not yet fair" in first_screen(replace(result, tables={**result, "changes": short}))


def test_a_planted_combination_comes_first(tmp_path):
    cards = varied("Red", 40)
    cards[0]["tags"] = "key"
    cards[1]["effect"] = "allies get +9 attack if any allied key"
    result = study(
        "lanes", cards=write_sheet(tmp_path / "cards.csv", cards), tier="attack", **SMALL_LANES
    )
    change = first_change(result)
    assert (change["topic"], change["cards"]) == ("combination", ["Red 0", "Red 1"])
    partners = result["partners"].filter(card="Red 0", relation="partner")
    assert partners["other"][0] == "Red 1"


def test_a_planted_seat_bias_comes_first(tmp_path):
    """With no ties, the first player's extra card on the board decides: every card takes any."""
    sheet = write_sheet(tmp_path / "cards.csv", twins(20, (9, 9, 1, 1)))
    result = study("triad", cards=sheet, games=4_000, **GOOD_PLAY)
    change = first_change(result)
    seat = result["first_player"].filter(player="learned")["first_score"].item()
    assert (change["topic"], change["figure"]) == ("seat", seat)
    assert abs(change["with"] - 0.5) < abs(seat - 0.5) - 0.05
    assert "Even out the seats" in first_screen(result)


def study_factions(folder, **leasts):
    cards = [card for name, least in leasts.items() for card in varied(name, 18, least)]
    sheet = write_sheet(folder / "cards.csv", cards)
    result = study("lanes", cards=sheet, rules="blitz", games=20_000, tier="attack")
    return result, result["changes"].filter(topic="deck").select("subject", "verdict").rows()


def test_two_even_factions_are_left_alone_and_the_one_behind_them_is_named(tmp_path):
    result, decks = study_factions(tmp_path, Red=8, Blue=8, Green=7)
    assert decks == [("Green", "weak")]
    assert "Strengthen the Green deck" in first_screen(result)
    assert result["leaders"].filter(deck="Red")["hardest_opponent"].item() == "Blue"


@pytest.mark.parametrize(
    ("score", "reach", "expected"), [(0.38, 0.02, True), (0.42, 0.02, False), (0.38, 0.08, False)]
)
def test_a_leader_is_behind_only_beyond_the_luck_of_games_and_of_the_search(score, reach, expected):
    leader = {"score": score, "score_low": score - reach, "score_high": score + reach}
    assert is_behind(leader) is expected


def test_even_factions_are_not_named(tmp_path):
    assert study_factions(tmp_path, Red=2, Blue=2, Green=2)[1] == []


def test_a_faction_on_top_is_named_though_none_of_its_cards_stands_out(tmp_path):
    result, decks = study_factions(tmp_path, Red=3, Blue=2, Green=2)
    assert (first_change(result)["topic"], decks) == ("deck", [("Red", "strong")])
    assert "Red is 100% of play" in first_screen(result)
    assert "These decks come from a short search" in first_screen(result)


def test_a_fair_set_needs_no_change(tmp_path):
    result = study(
        "triad", cards=write_sheet(tmp_path / "cards.csv", fives()), games=8_000, **GOOD_PLAY
    )
    assert result["changes"].is_empty()
    assert "Nothing needs changing" in first_screen(result)


def test_a_card_that_breaks_only_a_later_rule_set_is_named(tmp_path):
    cards = [card | {"level": 1 + (card["name"] == "Giant"), "band": 1} for card in fives(Giant=9)]
    options = {"rules": ["ff8,max-level=1", "ff8"], "tier": "band", "games": 6_000, **GOOD_PLAY}
    text = first_screen(study("triad", cards=write_sheet(tmp_path / "cards.csv", cards), **options))
    assert "Nothing needs changing under ff8,max-level=1:" in text.replace(", max", ",max")
    assert "Giant under ff8." in text


def test_too_few_games_are_no_pass(tmp_path):
    words = [
        "report",
        "triad",
        "-n",
        "200",
        "-j",
        "1",
        "--fail-on",
        "strong,weak",
        "--skill",
        "learned",
    ]
    outcome = CliRunner().invoke(main, [*words, "--out", str(tmp_path)])
    assert outcome.exit_code == 0
    assert re.search(r"WARNING: --fail-on is no proof: (\d+) of \1 verdicts are un", outcome.stderr)
    assert "Nothing needs changing" not in outcome.stdout
    assert re.search(r"(\d+) of \1 cards have no settled", " ".join(outcome.stdout.split()))


def test_the_markdown_is_plain_and_has_no_empty_section(giant):
    text = (giant[1] / "run" / "report.md").read_text("utf-8")
    assert re.findall("^## (.*)", text, re.MULTILINE)[0] == "What to change"
    assert "![Plot: The evidence](change_1.png)" in text
    assert not re.search(r"\\\[|games needed|## Synergies|\((\S+) to \1\)", text)


def test_the_workbook_has_the_tables_and_names_stay_text(giant):
    result, folder = giant
    book = openpyxl.load_workbook(folder / "run" / "tables.xlsx")
    header, *rows = book["cards"].iter_rows()
    assert [cell.value for cell in header] == result["cards"].columns
    assert [row[2].value for row in rows] == result["cards"]["card"].to_list()
    assert {row[2].data_type for row in rows} == {"s"}
    assert [row[4].value for row in rows] == result["cards"]["games"].to_list()


def test_a_card_decided_a_game_that_its_holder_won(giant):
    result, _ = giant
    (row,) = result["decided"].filter(card="Giant").rows(named=True)
    lines = result["stories"].filter(game=row["game"])["line"].to_list()
    assert any(f"{row['winner']}: Giant" in line for line in lines)
    assert lines[-1].startswith(f"The {row['winner']} player wins")
    assert result["chances"].filter(game=row["game"]).row(-1)[1:] == (9, 1)


def test_an_effect_is_worth_what_blanking_it_takes_away(tmp_path):
    """Red 0 is all effect, Red 1 all numbers, and the effect of Red 2 does nothing."""
    cards = creatures("Red", 40)
    cards[0]["effect"] = "self gets +5 attack"
    cards[1] |= {"attack": 8, "effect": "on destroyed: draw 1"}
    cards[2]["effect"] = "on destroyed: draw 1"
    options = {"rules": SMALL_LANES["rules"], "games": 40_000}
    result = study("lanes", cards=write_sheet(tmp_path / "cards.csv", cards), **options)
    worths, gaps = by(result["effects"], "card"), by(result["cards"], "card")
    assert gaps["Red 0"]["verdict"] == gaps["Red 1"]["verdict"] == "strong"
    for name, truth in (("Red 0", gaps["Red 0"]["tier_delta"]), ("Red 1", 0), ("Red 2", 0)):
        assert worths[name]["worth"] == pytest.approx(truth, abs=0.04)


def test_a_cards_worst_enemy_is_the_one_that_answers_it(tmp_path):
    cards = creatures("Red", 40)
    cards[0] |= {"tags": "dragon", "attack": 12}
    cards[1]["effect"] = "enemy dragons get -12 attack"
    options = {"rules": SMALL_LANES["rules"], "games": 20_000}
    result = study("lanes", cards=write_sheet(tmp_path / "cards.csv", cards), **options)
    assert result["partners"].filter(card="Red 0", relation="enemy")["other"][0] == "Red 1"


def test_focus_puts_an_expansion_first_and_spends_the_games_on_it(tmp_path):
    old = write_sheet(tmp_path / "old.csv", [*twins(60), triad_card("Giant", [10] * 4)])
    new = write_sheet(
        tmp_path / "new.csv", [triad_card("Brute", (3, 7, 5, 8)), *twins(1, name="New")]
    )
    result = study("triad", cards=[old, new], focus=new, games=40_000, tolerance=0.3)
    assert result["changes"].filter(topic="card")["subject"].to_list()[:2] == ["Brute", "Giant"]
    games = by(result["cards"], "card")
    assert games["New 0"]["games"] > 3 * games["Twin 0"]["games"]
    assert "Cards in focus settled" in first_screen(result)


def test_since_tells_what_was_edited_fixed_and_broken(giant):
    _, folder = giant
    patch = [f"{card}:{side}={n}" for card, n in (("Giant", 5), ("Twin 3", 9)) for side in SIDES]
    options = {"cards": folder / "cards.csv", "since": folder / "run", "seed": 2, **GOOD_PLAY}
    result = study("triad", patch=[*patch, "Twin 4:element=fire"], games=30_000, **options)
    rows = result["since"].filter(pl.col("subject") != "The first seat")
    assert rows.select("subject", "status").rows() == [
        ("Twin 3", "newly broken"),
        ("Giant", "fixed"),
        ("Twin 4", "edited"),
    ]
    assert "Twin 4 (element from nothing to fire)" in first_screen(result)


def test_since_needs_a_report_on_the_same_game(giant):
    with pytest.raises(InputError, match="earlier report on lanes"):
        study("lanes", since=giant[1] / "run")


def test_explain_tells_of_one_card(tmp_path):
    cards = creatures("Red", 40)
    cards[0]["effect"] = "self gets +5 attack"
    words = [
        "explain",
        "lanes",
        "red 0",
        "--cards",
        str(write_sheet(tmp_path / "cards.csv", cards)),
    ]
    words += ["--rules", SMALL_LANES["rules"], "-n", "6k", "-j", "1", "--seed", "1"]
    outcome = CliRunner().invoke(
        main, [*words, "--skill", "learned", "--out", str(tmp_path / "run")]
    )
    assert outcome.exit_code == 0, outcome.output
    text = " ".join(outcome.stdout.split())
    for part in (
        "Red 0: type creature; faction Red; attack 3; gold 0 self gets +5 attack It is too strong.",
        "Its effect: It adds +",
        "of built decks play it",
        "A game that it decided: The",
        "100% |",
        "player wins",
    ):
        assert part in text
    drawn = simulator.report(tmp_path / "run")
    assert set(drawn["cards"]["card"]) == {"Red 0"}
    assert by(drawn["cards"], "player")["learned"]["games"] > 2_000


@pytest.mark.parametrize(
    ("card", "options", "words"),
    [("Gezard", {}, "Geezard"), ("Geezard", {"where": "level = 2"}, "left out of the pool")],
)
def test_explain_refuses_a_card_that_is_not_in_play(card, options, words):
    with pytest.raises(InputError, match=words):
        simulator.explain("triad", card, **options)
