"""An expansion whose effects are its printed texts. "N3" is a plain creature with 3 attack.

Soul Lantern's text gains "you control": a row, like a lane, holds the cards of both sides.
"""

import pytest

import simulator
from simulator.errors import InputError
from tests.games.lanes.sheets import HOLLOW, card, rows_of

CARDS = {row["name"]: row for row in rows_of(HOLLOW)}
FIELD = card("Field", 1, type="land")
BONES = card("Bones", 1, tags="Skeleton")
ZOMBIE = card("Zombie", 1, tags="Undead")
KILLER = card("Killer", 0, "on play: destroy opposite enemy", type="land")


def test_the_sheet_loads_without_a_warning(caplog):
    assert len(simulator.cards("lanes", cards=HOLLOW)["pool"]) == 20
    assert not caplog.messages


def test_lich_empress(play):
    first = [2, FIELD, CARDS["Lich Empress"]]
    moves = "N2 front 1; Killer front 1; Field front 2; Killer front 2; Lich Empress front 3"
    told = play(first, [KILLER] * 2, f"{moves}; recall N2; N2 back 3; Field back 1")
    assert told.lanes[2] == (5 + 2, 0)
    with pytest.raises(InputError, match='can play: "recall N2"\\.'):
        play(first, [KILLER] * 2, f"{moves}; recall Field")


def test_the_bone_tyrant(play):
    moves = "The Bone Tyrant front 1; Bones front 2; Bones front 2; N1 front 3"
    told = play([CARDS["The Bone Tyrant"], BONES, 1], [BONES], moves)
    assert told.lanes == [(5, 0), (1 + 3, 1), (1, 0)]


def test_grave_reaper(play):
    moves = "N1 front 1; N9 front 2; N1 back 1; Field front 3; Grave Reaper middle 1"
    told = play([1, 1, CARDS["Grave Reaper"]], [9, FIELD], moves)
    assert told.lanes == [(8, 0), (0, 0), (0, 1)]


def test_plague_matron(play):
    sweep = card("Sweep", 0, "in combat: destroy non-champion cards in the front row")
    moves = "Plague Matron back 1; N1 front 2; N1 front 2; Sweep back 3; Field front 3"
    told = play([CARDS["Plague Matron"], 1, FIELD], [1, sweep], moves)
    assert told.lanes[0] == (4 + 2, 0)  # Two creatures, one of each side, and not the land.


def test_rattling_footman(play):
    moves = (
        "Rattling Footman front 1; Killer front 1; summon to own front 2; The Bone Tyrant back 3"
    )
    told = play([CARDS["Rattling Footman"], CARDS["The Bone Tyrant"]], [KILLER], moves)
    assert told.lanes == [(0, 0), (1 + 3, 0), (5, 0)]  # The Tyrant shows that it is a Skeleton.
    assert "Skeleton token" not in "".join(told.draws("first"))


def test_bone_archer(play):
    moves = "Bone Archer back 1; Bone Archer middle 1"
    assert play([CARDS["Bone Archer"]], [CARDS["Bone Archer"]], moves).lanes[0] == (3 + 2, 3)


def test_ossuary_horde(play):
    moves = "Ossuary Horde front 1; Bones front 3; Bones front 2; Bones back 2"
    assert play([CARDS["Ossuary Horde"], BONES, BONES], [BONES], moves).lanes[0] == (3 + 4, 0)


@pytest.mark.parametrize(("choice", "lanes"), [("target own front 2", (7, 0)), ("skip", (2, 1))])
def test_carrion_ghoul(play, choice, lanes):
    told = play([1, CARDS["Carrion Ghoul"]], [], f"N1 front 2; Carrion Ghoul front 1; {choice}")
    assert (told.lanes[0][0], told.lanes[1][0]) == lanes


@pytest.mark.parametrize(("gold", "after"), [(5, [1 + 2, 3]), (1, [1 + 1, 0])])
def test_grave_robber(play, gold, after):
    moves = "Grave Robber front 1; Rich front 1"
    assert play([CARDS["Grave Robber"]], [card("Rich", gold=gold)], moves).gold == after


def test_wailing_banshee(play):
    told = play(
        [CARDS["Wailing Banshee"]], [1, 9], "Wailing Banshee front 1; discard N9; N1 back 1"
    )
    assert told.seats == ["first", "second", "second"]
    assert told.lanes[0] == (3, 1)


def test_barrow_wight(play):
    told = play([CARDS["Barrow Wight"]], [KILLER], "Barrow Wight front 1; Killer front 1")
    assert told.lanes[0] == (4, 0)


def test_doppelganger(play):
    moves = "Doppelganger back 1; Bone Archer back 1; Doppelganger back 2"
    told = play([CARDS["Doppelganger"]] * 2, [CARDS["Bone Archer"]], moves)
    assert told.lanes[:2] == [(5, 5), (0, 0)]


@pytest.mark.parametrize(("discards", "attack"), [(2, 1), (3, 2), (5, 2), (6, 3)])
def test_shambler(play, discards, attack):
    first = [card("Purge", 0, f"on play: discard {discards}"), CARDS["Shambler"], *[0] * discards]
    moves = ["Purge back 3", *["discard N0"] * discards, "Shambler front 1"]
    assert play(first, [], moves, "core,mulligan=none,hand-size=8").lanes[0] == (attack, 0)


def test_night_hag(play):
    moves = "Night Hag front 1; N1 front 1; N4 back 1; N9 front 2"
    assert play([CARDS["Night Hag"]], [1, 4, 9], moves).lanes[:2] == [(2, 1 + 4 - 2), (0, 9)]


def test_crypt(play):
    moves = "Crypt front 1; Zombie front 2; Zombie front 3; N1 middle 1"
    assert play([CARDS["Crypt"], ZOMBIE, ZOMBIE, 1], [], moves).lanes == [(2, 0), (3, 0), (1, 0)]


def test_blighted_marsh(play):
    moves = "Blighted Marsh front 1; N3 front 2; N3 front 2; Field front 3"
    assert play([CARDS["Blighted Marsh"], 3], [3, FIELD], moves).lanes[1:] == [(3, 2), (0, 1)]


@pytest.mark.parametrize(("enemy", "draws"), [(3, True), (2, False), (1, False)])
def test_gallows_hill(play, enemy, draws):
    moves, rules = f"Gallows Hill front 1; N{enemy} front 1", "core,mulligan=none,hand-size=1"
    told = play([CARDS["Gallows Hill"], 7], [enemy], moves, rules)
    assert ("first player draws N7" in told.text.partition("Round 2")[0]) == draws


def test_bone_pit(play):
    first, rules = [CARDS["Bone Pit"], 7], "core,mulligan=none,hand-size=1"
    drew = play(first, [], "Bone Pit front 1; choose 1; N7 back 1", rules)
    gained = play(first, [], "Bone Pit front 1; choose 2", rules)
    assert (drew.lanes[0], drew.gold[0]) == ((2 + 7, 0), 0)
    assert (gained.lanes[0], gained.gold[0]) == ((2, 0), 2)


def test_sealed_tomb(play):
    moves = "N0 back 1; N1 front 1; N0 back 2; N2 front 2; N0 back 3; N3 front 3"
    moves += "; Sealed Tomb front 1; target enemy front 1; swap with enemy front 3"
    told = play([0, 0, 0, CARDS["Sealed Tomb"]], [1, 2, 3], moves)
    assert [enemy for _, enemy in told.lanes] == [3, 2, 1]


def test_soul_lantern(play):
    first = [card("Rich", gold=4), ZOMBIE, ZOMBIE, CARDS["Soul Lantern"]]
    moves = ["Rich front 1", "Zombie front 2", "Zombie back 3"]
    moves.insert(1, "Zombie front 3")
    again = [moves[1], moves[0], *moves[2:]]
    told = play(first, [ZOMBIE], [*moves, "buy Soul Lantern for front", *again])
    assert told.lanes[3:] == [(0, 0), (1 + 2, 0), (1, 1)]
