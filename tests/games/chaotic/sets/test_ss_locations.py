"""The Silent Sands locations."""

import pytest

from tests.games.chaotic.duel import attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, offered, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    DOOM,
    GUARD,
    HERO,
    OASIS,
    RIVAL,
    SHIFT,
    board,
    clash,
    kin,
    mirage,
    reach,
    use,
)
from tests.games.chaotic.skirmish import blow

STALKER = hero(effect="invisibility strike 10")


def test_catacombs_of_the_conjurors():
    beast = hero(subtypes="Warbeast", effect="recklessness 15")
    game = clash([beast, "Catacombs of the Conjurors"], [rival(subtypes="Conjuror")])
    strike(game, "Feint", "Feint")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (10, 5)


def test_forest_of_life_during_aichlyys():
    name = "Forest of Life, During Aichlyys"
    assert blow(STALKER, "Jab", name) == 5
    game = clash([HERO, name, "Jab", mugic("Veil", "caster gets invisibility strike 10", cost=0)])
    assert strike(cast(game, "Veil"), "Jab").second("Rival").damage == 5


def test_indigo_grove():
    conjurors = [creature(name, subtypes="Conjuror") for name in ("Ally", "Page")]
    game = board([HERO, *conjurors, "Field", "Indigo Grove", DOOM, SHIFT])
    cast(cast(game, "Doom", "own Page"), "Shift")
    assert set(game.moves) == {"choose own Hero", "skip"}
    game.play("choose own Hero", "choose own Page", "space 5")
    assert (game.first("Hero").alive, game.first("Page").alive) == (False, True)
    assert game.first("Page").space == 5


def jungles():
    for seed in range(16):
        first = [hero(effect="self gets +20 energy"), location("Moor"), "Iparu Jungle", "Field"]
        game = board([*first, SHIFT, SHIFT], [rival(effect="self gets -20 energy")])
        game.state.table.counter = seed
        yield cast(game, "Shift")


def test_iparu_jungle():
    games = list(jungles())
    assert {game.location for game in games} == {"Iparu Jungle", "Field"}
    for game in games:
        assert game.mirage is None
        assert len({game.location, *game.deck(0, "location")}) == 3


@pytest.mark.parametrize(("space", "energies"), [(3, (100, 100)), (4, (120, 80))])
def test_iparu_jungle_as_a_mirage(space, energies):
    game = next(game for game in jungles() if game.location == "Iparu Jungle")
    cast(game, "Shift").play(f"space {space}", "move Hero to 3")
    assert (game.first("Hero").energy, game.second("Rival").energy) == energies


def test_mipedian_dew_farm():
    scouts = [creature(name, subtypes="Scout", counters=1) for name in ("Hero", "Ally")]
    name = "Mipedian Dew Farm"
    decks = [*scouts, name], [rival(counters=1), TYPED["fire"]]
    assert not {f"use {name} of Ally", f"use {name} of Rival"} & offered(clash(*decks))
    game = use(strike(clash(*decks), "Feint", "Fire"), f"{name} of Hero", "own Hero")
    assert (game.first("Hero").damage, game.first("Hero").counters) == (0, 0)
    assert (game.first("Ally").elements, game.second("Rival").elements) == ({"water"}, set())


def test_mipedim_lounge():
    def struck(space):
        game = mirage("Mipedim Lounge", space, [HERO, ALLY], [RIVAL, "Jab"])
        return game.play("move Hero to 3", "strike Feint")

    assert "yes" in struck(3).moves
    assert struck(4).seat == "second"
    results = set()
    for seed in range(24):
        game = mirage("Mipedim Lounge", 3, [HERO], [RIVAL, GUARD, "Jab"])
        game.play("move Hero to 3", "strike Feint", "skip", "strike Jab")
        game.state.table.counter = seed
        assert game.seat == "second"
        for _ in range(2):
            if "yes" in game.moves:
                game.play("yes")
        if game.second("Rival").alive:
            results.add(game.play("skip").first("Hero").damage)
        else:
            results.add("sacrificed")
    assert results == {25, "sacrificed"}


def test_mipedim_mirage():
    assert reach(board([HERO, "Mipedim Mirage"], [RIVAL], "10v10"), "Hero") == 2
    assert mirage("Mipedim Mirage", 4).moves == ["move Hero to 4"]
    assert "move Hero to 0" in mirage("Mipedim Mirage", 5).moves


def test_overworld_embassy_at_mipedim_oasis():
    game = board([HERO, OASIS, "OverWorld Embassy at Mipedim Oasis", SHIFT], kin("Mipedian"))
    cast(game, "Shift").play("space 4").resolve()
    assert (game.mirage, game.deck(0, "location")) == (None, ["Oasis"])
    assert (game.second("Mipedian").elements, game.first("Hero").elements) == ({"water"}, set())


def test_raopa_sahkk():
    name = "Rao'Pa Sahkk, The Ocean with No Water"
    cards = [TYPED["air"], TYPED["earth"], attack("Both", base=10, air=0, earth=0), TYPED["fire"]]
    assert [blow(HERO, card, name) for card in cards] == [15, 15, 15, 10]
    game = clash([HERO, name, "Field"], [RIVAL, TYPED["water"], location("Moor")])
    assert strike(game, "Feint", "Water").play("space 0").location == "Moor"


@pytest.mark.parametrize(("space", "counters"), [(3, 1), (2, 0)])
def test_raopa_sahkk_as_a_mirage(space, counters):
    first = [HERO, ALLY, attack("Slay", base=100)]
    game = mirage("Rao'Pa Sahkk, The Ocean with No Water", space, first, [RIVAL, GUARD])
    strike(game.play("move Hero to 3"), "Slay").settle()
    assert (game.first("Hero").counters, game.first("Ally").counters) == (counters, 0)


@pytest.mark.parametrize(("tribe", "seat"), [("Mipedian", "second"), ("Danian", "first")])
def test_the_hunters_perimeter(tribe, seat):
    game = clash([HERO, "The Hunter's Perimeter", "Field"], kin(tribe)).play("space 0")
    assert (game.location, game.seat) == ("Field", seat)


@pytest.mark.parametrize(("space", "damage"), [(3, 15), (0, 5)])
def test_the_hunters_perimeter_as_a_mirage(space, damage):
    name, glare = "The Hunter's Perimeter", mugic("Glare", "caster loses invisibility", cost=0)
    game = mirage(name, space, [STALKER, "Jab", glare]).play("move Hero to 3")
    assert strike(cast(game, "Glare"), "Jab").second("Rival").damage == damage
    game = mirage(name, space, [STALKER, "Jab"], [rival(effect="invisibility strike 5")])
    assert strike(game.play("move Hero to 3"), "Jab").second("Rival").damage == damage


def test_raopa_sahkk_ignores_an_earlier_combat():
    name, slay = "Rao'Pa Sahkk, The Ocean with No Water", attack("Slay", base=100)
    again = mugic("Again", "ready allied creatures", cost=0)
    game = mirage(name, 3, [HERO, ALLY, slay, slay, again], [RIVAL, GUARD, creature("Scout")])
    cast(strike(game.play("move Hero to 3"), "Slay"), "Again")
    strike(game.play("move Ally to 4"), "Slay").settle()
    assert not game.second("Guard").alive
    assert (game.first("Hero").counters, game.first("Ally").counters) == (1, 0)


def test_iparu_jungle_goes_back_even_if_it_was_placed_in_response():
    results = set()
    for seed in range(16):
        places = [location("Moor"), "Iparu Jungle"]
        game = board([HERO, *places, SHIFT], [RIVAL, SHIFT, "Field"])
        game.state.table.counter = seed
        game.play("cast Shift with Hero", "pass")
        assert game.location == "Iparu Jungle"
        cast(game, "Shift", caster="Rival").play("space 0").resolve()
        results.add((game.mirage, game.location == "Field"))
    assert results == {(("Iparu Jungle", 0), True), (None, False)}
