"""What the commands say about deck files and ban files."""

from pathlib import Path

import pytest

import simulator
from simulator.api.planning import deck_field
from simulator.api.sources.loading import Cards
from simulator.errors import InputError
from simulator.render.screens import terminal
from tests.inputs.samples import write

FILES = Path(__file__).parent / "files"


@pytest.mark.parametrize(
    "file", ["cockatrice.cod", "forge.dck", "untap.txt", "tabletop.json", "sideboard.txt"]
)
def test_legal_decks_of_five(file):
    decks = simulator.check("triad", FILES / file)["decks"]
    assert decks.select("legal", "cards").rows() == [(True, 5)]


def test_an_unreadable_file_gets_no_verdict(tmp_path):
    result = simulator.check("triad", write(tmp_path, "Dear all,\nwe meet on Friday.", "note.txt"))
    assert result["violations"]["code"].to_list() == ["unreadable"]
    assert "note: UNREADABLE" in terminal.legality(result)
    assert "LEGAL" not in terminal.legality(result)


def test_a_deck_that_where_leaves_out_is_still_a_deck(tmp_path):
    result = simulator.check("triad", write(tmp_path, "Squall", "a.txt"), where="level = 1")
    assert "unknown-card" in result["violations"]["code"]


def test_a_file_of_formats_is_no_ban_list():
    with pytest.raises(InputError, match="is no list of names"):
        simulator.check("chaotic", "danians", ban=FILES / "formats.json")


def test_an_opponent_draws_its_hand_and_is_neither_merged_nor_cut(caplog):
    simulator.simulate("triad", decks=[FILES / "opponent.json"] * 2, games=2, workers=1)
    assert "merged" not in caplog.text
    assert "five play" not in caplog.text


@pytest.fixture
def boss(tmp_path):
    return write(tmp_path, "Deck: Boss\nGeezard\nFunguar\nBite Bug\nSquall\nZell\nIrvine", "a.txt")


def test_a_larger_deck_is_cut_down_with_one_notice(boss, caplog):
    simulator.simulate("triad", decks=[boss] * 2, games=2, workers=1)
    # The squares of the sides add up to 43 for Geezard, 36 for Funguar and 44 for Bite Bug.
    assert caplog.text.count('five play: "Geezard", "Bite Bug", "Squall", "Zell", "Irvine".') == 1


def test_a_deck_that_is_read_again_is_cut_down_once(boss, caplog):
    simulator.compare("triad", decks=boss, vs_patch="Squall:north=9", games=2, workers=1)
    assert caplog.text.count("five play") == 1
    caplog.clear()
    simulator.matchups("triad", [boss, "starter"], focus=boss, games=2, workers=1)
    assert caplog.text.count('"Boss", under') == 1


def test_check_plays_nothing_and_so_cuts_nothing(boss, caplog):
    simulator.check("triad", boss)
    assert "five play" not in caplog.text


def cuts(caplog, game, rules, deck):
    loaded = Cards.load(game, {})
    deck_field(loaded, loaded.rule_sets(rules, None)[0], [deck], allow_illegal=True)
    return [message for message in caplog.messages if message.startswith("The deck")]


@pytest.mark.parametrize(
    ("game", "rules", "deck", "said"),
    [
        ("chaotic", "6v6,no-mugic", "danians", "left out: 6 mugic."),
        ("lanes", "no-items", "ember", "its items are left out"),
    ],
)
def test_sections_that_the_rules_omit(caplog, game, rules, deck, said):
    (message,) = cuts(caplog, game, rules, deck)
    assert said in message


@pytest.mark.parametrize(
    ("game", "rules", "deck"),
    [
        ("chaotic", "6v6", "danians"),
        ("lanes", (), "ember"),
        ("triad", "random", FILES / "opponent.json"),
    ],
)
def test_a_deck_that_plays_whole_gets_no_notice(caplog, game, rules, deck):
    assert cuts(caplog, game, rules, deck) == []


def test_a_repeated_item(tmp_path, caplog):
    pool = simulator.cards("lanes")["pool"]
    item = pool.filter(type="item")["name"][0]
    (message,) = cuts(caplog, "lanes", (), write(tmp_path, f"2 {item}", "a.txt"))
    assert f'further copies are left out: "{item}".' in message
