"""A turn, the end of the game, and the rule sets."""

from collections import Counter

import pytest

from simulator.engine.protocol import Deal
from simulator.errors import InputError
from simulator.games.chaotic.cards.attributes import section_sizes
from simulator.games.chaotic.rules.turns import start
from simulator.inputs.specs.rules import read_rules
from tests.games.chaotic.duel import GAME, Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.skirmish import fight, spaces

MAGE = creature("Mage", counters=2)
SLAY = attack("Slay", base=100)
ALLY = creature("Ally")


def idle(turns, first=("Dummy", "Jab"), second=("Dummy", "Jab"), rules="3v3"):
    game = Duel(first, second, f"{rules},no-must-move")
    return game.play(*["end"] * turns)


def test_the_opening_has_counters_face_down_gear_all_mugic_and_two_attacks():
    attacks = [attack(f"Attack {n}") for n in range(5)]
    songs = [mugic(name, "heal 5") for name in ("Air", "Ballad")]
    game = Duel([MAGE, ALLY, "Stick", *songs, *attacks], ["Dummy"])
    mage = game.first("Mage")
    assert (mage.counters, mage.equipped, mage.face_up) == (2, True, False)
    assert not game.first("Ally").equipped
    assert game.mugic_in_hand(0) == ["Air", "Ballad"]
    assert game.deck(0, "attack") == ["Attack 2", "Attack 3", "Attack 4"]


def test_the_top_location_is_revealed_and_goes_to_the_bottom_after_the_turn():
    hill = location("Hill", "creatures get +10 power")
    game = idle(0, ["Dummy", hill, "Field"])
    assert (game.first("Dummy").power, game.deck(0, "location")) == (60, ["Field"])
    game.play("end")
    assert (game.first("Dummy").power, game.deck(0, "location")) == (50, ["Field", "Hill"])


def test_a_player_must_move_one_creature():
    game = Duel(["Dummy", ALLY], ["Dummy"])
    assert "end" not in game.moves
    assert "end" in game.play("move Dummy to 0").moves


def test_no_must_move_lets_a_player_stand_still():
    assert idle(1).seat == "second"


def test_a_player_who_cannot_move_need_not():
    assert Duel([creature("Rock", effect="self cannot move")], ["Dummy"]).seat == "second"


def test_a_creature_moves_once_a_turn():
    game = Duel(["Dummy", ALLY], ["Dummy"]).play("move Dummy to 0")
    assert (spaces(game, "Dummy"), spaces(game, "Ally")) == (set(), {1, 3, 4})


def test_a_turn_has_one_combat_and_moves_go_on_after_it():
    game = fight(["Dummy", ALLY, SLAY], ["Dummy", ALLY]).play("strike Slay")
    assert (game.seat, spaces(game, "Ally")) == ("first", {0, 1})


def test_the_winner_keeps_the_space():
    won = fight(["Dummy", ALLY, SLAY], ["Dummy", ALLY]).play("strike Slay")
    assert (won.first("Dummy").space, won.second("Dummy").alive) == (3, False)
    lost = fight(["Dummy", ALLY], ["Dummy", SLAY]).play("strike Slay")
    assert (lost.second("Dummy").space, lost.first("Dummy").alive) == (3, False)


def test_a_showdown_ends_the_third_turn_without_combat():
    game = idle(2, ["Dummy", ALLY, "Jab"], ["Dummy", creature("Guard", effect="defender")])
    assert "end" in game.moves
    game.play("end")
    assert (game.seat, game.moves) == ("first", ["showdown Dummy", "showdown Guard"])
    game.play("showdown Dummy")
    assert (game.seat, game.moves) == ("second", ["showdown Dummy", "showdown Ally"])
    game.play("showdown Ally")
    assert (game.first("Ally").space, game.moves) == (3, ["strike Jab"])  # And no Defender.


def test_no_move_follows_a_showdown():
    game = idle(3, ["Dummy", ALLY, SLAY], ["Dummy", ALLY])
    assert game.play("showdown Dummy", "showdown Dummy", "strike Slay").seat == "second"


def test_a_combat_puts_off_the_showdown():
    game = fight(["Dummy", ALLY, SLAY], ["Dummy", ALLY], "3v3,no-must-move")
    game.play("strike Slay", "end", "end", "end")
    assert (game.seat, "end" in game.moves) == ("second", True)
    assert game.play("end").moves == ["showdown Dummy", "showdown Ally"]


def test_damage_and_effects_end_with_the_turn_but_counters_stay():
    song = mugic("Song", "deal 20 to self, self gets +10 power")
    game = idle(0, [MAGE, song]).play("cast Song with Mage").settle()
    mage = game.first("Mage")
    assert (mage.damage, mage.power, mage.counters) == (20, 60, 1)
    mage = game.play("end").first("Mage")
    assert (mage.damage, mage.power, mage.counters) == (0, 50, 1)


@pytest.mark.parametrize(
    ("option", "kept"),
    [("", set()), (",elements-last=combat", set()), (",elements-last=turn", {"fire"})],
)
def test_how_long_gained_elements_last(option, kept):
    kindle = attack("Kindle", effect="self gets fire and +10 power")
    game = fight(["Dummy", ALLY, kindle, SLAY], ["Dummy", ALLY], f"3v3{option}")
    assert game.play("strike Kindle").first("Dummy").elements == {"fire"}
    winner = game.play("strike Slay").first("Dummy")
    assert (winner.elements, winner.power) == (kept, 60)
    assert game.play("end").first("Dummy").elements == set()


def test_a_player_without_creatures_loses_at_once():
    doom, boost = mugic("Doom", "destroy enemy creatures"), mugic("Boost", "self gets +5 power")
    game = Duel([MAGE, doom], [MAGE, boost])
    game.play("pass", "cast Boost with Mage", "cast Doom with Mage")
    assert (game.winner, game.seat) == ("first", None)
    assert "Boost resolves" not in game.story


def test_a_game_is_cut_off_as_a_draw_after_max_turns():
    assert idle(1, rules="3v3,max-turns=2").winner is None
    assert idle(2, rules="3v3,max-turns=2").winner == "draw"


@pytest.mark.parametrize(
    ("scans", "values"),
    [("mid", [50] * 4 + [100]), ("min", [40] * 4 + [95]), ("max", [60] * 4 + [105])],
)
def test_scans(scans, values):
    assert Duel(["Dummy"], ["Dummy"], f"1v1,scans={scans}").first("Dummy").values[:5] == values


def dealt(game, keys):
    """A duel whose pool is one creature, started afresh with each key."""
    deal = Deal()
    for deck in deal.decks:
        deck.size = 1
    for key in range(keys):
        deal.key = key
        start(game.state, game.setup, deal, 0)
        yield game


def test_random_scans_take_every_five_in_the_range():
    game = Duel(["Dummy"], ["Dummy"], "1v1,scans=random")
    scans = [each.first("Dummy").values[:5] for each in dealt(game, 60)]
    assert list(map(set, zip(*scans, strict=True))) == [{40, 45, 50, 55, 60}] * 4 + [{95, 100, 105}]


@pytest.mark.parametrize(
    ("rules", "sizes", "points"),
    [
        ("1v1", [1, 1, 1, 20, 10], 20),
        ("3v3", [3, 3, 3, 20, 10], 20),
        ("6v6", [6, 6, 6, 20, 10], 20),
        ("10v10", [10, 10, 10, 20, 10], 20),
        ("army=15", [15, 15, 15, 20, 10], 20),
        ("limited", [3, 3, 3, 10, 5], 10),
        ("apprentice", [6, 0, 0, 20, 10], 20),
        ("advanced-apprentice", [6, 6, 0, 20, 10], 20),
        ("ocg", [6, 6, 0, 0, 10], 20),
    ],
)
def test_a_rule_sets_decks(rules, sizes, points):
    read = read_rules(rules, GAME.rule_book)
    assert (list(section_sizes(read).values()), read["build-points"]) == (sizes, points)


def test_an_army_is_triangular_and_played_up_to_28():
    assert Duel(["Dummy"], ["Dummy"], "army=28").second("Dummy").space == 28
    with pytest.raises(InputError, match="triangle"):
        Duel(["Dummy"], ["Dummy"], "army=4")
    with pytest.raises(InputError, match="up to 28"):
        Duel(["Dummy"], ["Dummy"], "army=36")


@pytest.mark.parametrize(
    ("rules", "plays", "damage"),
    [
        ("6v6", {"use Hero", "cast Song with Hero"}, 10 + 1 + 2 + 4 + 8),
        ("advanced-apprentice", set(), 10 + 1 + 2 + 4 + 8),
        ("apprentice", set(), 10),
    ],
)
def test_what_the_apprentice_rules_leave_out(rules, plays, damage):
    deck = [
        creature("Hero", counters=1, elements="fire", effect="fire 1; pay 1 counter: heal 5"),
        attack("Burn", base=5, fire=5, effect="deal 2"),
        gear("Torch", "fire 4"),
        location("Pit", "creatures get fire 8"),
        mugic("Song", "heal 5"),
    ]
    game = Duel(deck, ["Dummy", "Feint"], rules)
    assert {move for move in game.moves if move.startswith(("use", "cast"))} == plays
    assert game.play("move Hero to 6", "strike Burn").settle().second("Dummy").damage == damage


def test_apprentice_keeps_initiative():
    race, hare = location("Race", initiative="speed"), creature("Hare", speed=55)
    game = Duel(["Dummy", "Jab", race], [hare, "Jab"], "apprentice")
    assert game.play("move Dummy to 6").seat == "second"


def ocg(first, second, options=""):
    """Power decides, and every Power card is 10."""
    only = "courage-cards=0,wisdom-cards=0,speed-cards=0,power-min=10,power-max=10"
    return Duel(first, second, f"ocg,{only}{options}").play("move Dummy to 6").winner


@pytest.mark.parametrize(
    ("power", "options", "winner"),
    [
        (50, "", "first"),
        (55, "", "second"),
        (50, ",first-draw=defender", "second"),
        (40, ",first-draw=defender", "first"),
    ],
)
def test_ocg_is_won_by_the_first_to_bring_the_stat_to_zero(power, options, winner):
    assert ocg(["Dummy"], [creature("Foe", power=power, energy=5)], options) == winner


def test_ocg_counts_gear_and_the_location_but_no_creature_text():
    bonus = "get +10 power"
    assert ocg(["Dummy"], ["Dummy", gear("Club", f"bearer {bonus}")]) == "second"
    assert ocg(["Dummy", location("Den", f"enemy creatures {bonus}")], ["Dummy"]) == "second"
    assert ocg(["Dummy"], [creature("Foe", effect=f"self {bonus}")]) == "first"


def test_ocg_draws_the_disciplines_evenly_and_power_cards_from_5_to_25():
    game = Duel(["Dummy"], ["Dummy"], "ocg")
    for each in dealt(game, 120):
        each.play("move Dummy to 6")
    lines = [line.strip(" .").replace(",", "").split() for line in game.story.splitlines()]
    disciplines = Counter(words[-1] for words in lines if "Discipline" in words)
    assert set(disciplines) == {"courage", "power", "wisdom", "speed"}
    assert all(15 <= count <= 45 for count in disciplines.values())  # 30, within 3 deviations.
    assert {int(words[5]) for words in lines if "Power" in words} == {5, 10, 15, 20, 25}
