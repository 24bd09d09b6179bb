"""Alliances Unraveled's creatures with innate and triggered abilities."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, numbered, offered, rival, strike
from tests.games.chaotic.skirmish import blow, elemental, fight, spaces

ALLY, GUARD, HERO, RIVAL = creature("Ally"), creature("Guard"), hero(), rival()
BOLT = mugic("Bolt", "deal 10 to target creature")
SLAY = attack("Slay", base=100)
NEST = location("Nest", "on reveal: activate hive")
PIT = location("Pit", "on reveal: destroy Pawn creatures")


def pawn(name):
    return creature(name, subtypes="Pawn")


def taken(name, card):
    return strike(fight([HERO, card], [name, "Feint"]), card["name"]).second(name).damage


def past_the_front(name, *cards):
    """Whether it can pass through the enemy's front row."""
    return 5 in spaces(Duel([name, *cards], [RIVAL, GUARD]), name)


@pytest.mark.parametrize(
    ("name", "damage"), [("Ketacc", 10), ("Nauthilax, Aquatic Spy", 5), ("Ninren", 25)]
)
def test_recklessness(name, damage):
    assert strike(fight([name, "Jab"], [RIVAL, "Feint"]), "Jab").first(name).damage == damage


@pytest.mark.parametrize("name", ["Kolmo, Purified", "Ninren"])
def test_range_and_swift(name):
    assert past_the_front(name)


def test_ajara():
    elder = hero(subtypes="Past", counters=1)
    assert (blow(elder, "Jab", "Ajara"), blow(hero(counters=1), "Jab", "Ajara")) == (10, 5)
    assert blow(elder, "Jab", "Ajara", foe=rival(counters=1)) == 5


def test_arrthoa():
    name, trial = "Arrthoa, Captain of the Ezoa", attack("Try", effect="check power 99: deal 5")
    assert blow(hero(elements="water"), trial, name) == 5
    assert blow(HERO, trial, name) == blow(name, trial) == 0


def test_cromaxx():
    harm = "deal 10 to foe, foe gets -15 energy"
    game = fight([hero(counters=1), mugic("Hex", harm), attack("Hit", effect=harm)], ["Cromaxx"])
    cromaxx = cast(game, "Hex").second("Cromaxx")
    assert (cromaxx.damage, cromaxx.energy) == (0, 70)
    assert strike(game, "Hit").second("Cromaxx").energy == 55


def test_dalgad():
    assert (blow("Dalgad", TYPED["air"]), blow("Dalgad", "Jab")) == (15, 5)


def test_eremia():
    drain = mugic("Drain", "target creature loses fire")
    first = ["Eremia", hero(elements="fire; air", counters=2), drain, drain]
    game = Duel(first, [rival(elements="fire")])
    assert cast(game, "Drain", "enemy Rival").first("Eremia").elements == set()
    assert cast(game, "Drain", "own Hero").first("Eremia").elements == {"fire"}


def test_falmakin():
    songs = [mugic(f"Cost {cost}", "deal 20 to target creature", cost=cost) for cost in (2, 3)]
    alien = mugic("Alien", "heal 5", tribe="Danian")
    game = fight(["Fal'makin, AZAIA Inquisitor", "Jab", alien, *songs], [RIVAL, "Feint"])
    assert strike(game, "Jab").moves == ["choose Cost 2", "skip"]
    assert game.play("choose Cost 2", "target enemy Rival").resolve().second("Rival").damage == 25


def test_fasseph():
    cover = attack("Cover", effect="conceal gear")
    game = fight(["Fasseph", "Stick", cover], [RIVAL, "Stick", "Feint"]).settle()
    assert game.second("Rival").damage == 10
    assert (strike(game, "Cover").second("Rival").damage, game.first("Fasseph").damage) == (20, 0)


def test_ghundac():
    assert past_the_front("Ghundac", NEST)
    assert not past_the_front("Ghundac")
    game = Duel([*numbered(creature, "Friend", 5), "Ghundac", NEST], [RIVAL], "6v6")
    assert spaces(game, "Ghundac") == {6, 7, 8, 9, 10}


def test_gintanai():
    name = "Gintanai, The Forgotten"
    assert blow(name, elemental("air")) == blow(name, elemental("earth")) == 20
    game = strike(fight([name, ALLY, SLAY], [RIVAL, GUARD]), "Slay").play("choose own Ally")
    assert (game.first(name).alive, game.first("Ally").alive) == (True, False)
    assert strike(fight([name, SLAY], [RIVAL, GUARD]), "Slay").settle().winner == "second"


@pytest.mark.parametrize(("subtypes", "damage"), [("Warbeast", 5), ("Scout", 25)])
def test_habekh(subtypes, damage):
    beast = hero(subtypes=subtypes, elements="fire; air", effect="recklessness 25")
    game = fight([beast, "Habekh", "Jab"], [RIVAL, "Feint"])
    assert strike(game, "Jab").first("Hero").damage == damage


def test_headmaster_ankhyja():
    name = "Headmaster Ankhyja, Seeker of the Art"
    sides = [name, hero(elements="air", counters=1), ALLY, BOLT], [rival(counters=1), BOLT]
    moves = set(Duel(*sides).play("cast Bolt with Rival").moves)
    assert moves == {f"target enemy {name}", "target enemy Ally", "target own Rival"}
    assert "target own Hero" in Duel(*sides).play("cast Bolt with Hero").moves


@pytest.mark.parametrize(("points", "damage"), [(1, 10), (2, 0), (3, 10)])
def test_illiar(points, damage):
    assert taken("Illiar", attack("Hit", base=10, bp=points)) == damage


def test_ixxik():
    game = Duel(["Ixxik", ALLY], [RIVAL])
    assert (game.first("Ixxik").energy, game.first("Ally").energy) == (85, 90)
    assert game.second("Rival").energy == 100


def test_ketacc():
    assert fight(["Ketacc", "Jab"], [RIVAL]).settle().second("Rival").energy == 90


def test_ketun():
    assert (taken("Ketun", TYPED["air"]), taken("Ketun", attack("Hit", base=10))) == (5, 10)


def test_kiru():
    game = fight(["Kiru", ALLY, SLAY], [RIVAL, GUARD])
    assert game.first("Ally").energy == 100
    strike(game, "Slay").play("end")
    assert (game.first("Kiru").energy, game.first("Ally").energy) == (55, 110)


@pytest.mark.parametrize(("subtypes", "dealt"), [("Shard", 15), (None, 10)])
def test_klikssi(subtypes, dealt):
    assert blow("Klik'ssi", elemental("water"), {**gear("Chip"), "subtypes": subtypes}) == dealt


@pytest.mark.parametrize(("elements", "dealt"), [(None, 5), ("fire; air", 25)])
def test_kolmo(elements, dealt):
    assert blow("Kolmo, Purified", "Jab", foe=rival(elements=elements)) == dealt


def test_kopond():
    name = "Kopond, High Muge of the Hearth"
    game = Duel([name, hero(counters=1), BOLT, BOLT], [RIVAL])
    assert cast(game, "Bolt", "enemy Rival", caster=name).second("Rival").damage == 20
    assert cast(game, "Bolt", "enemy Rival").second("Rival").damage == 30


@pytest.mark.parametrize(("initiative", "energy"), [("Power", 90), ("Speed", 100), ("Fire", 100)])
def test_krekk(initiative, energy):
    first = [hero(power=60, speed=60), "Krekk, Phalanx Recon", "Jab"]
    game = fight([*first, location("Arena", initiative=initiative)], [rival(speed=60), "Jab"])
    assert (game.settle().first("Hero").energy, game.second("Rival").energy) == (100, energy)


def test_lore():
    name = "Lore, High Muge of the Hive"
    game = cast(Duel([name, hero(counters=2), BOLT], [RIVAL]), "Bolt", "enemy Rival")
    assert "cast Bolt with Hero" not in game.moves
    cast(game, "Bolt", "enemy Rival", caster=name)
    assert (game.second("Rival").damage, game.first(name).counters) == (20, 1)
    assert game.banished(0) == ["Bolt"]


def test_magmon():
    name = "Magmon, Engulfed"
    game = fight([hero(elements="fire"), name, elemental("fire")], [RIVAL, "Feint"])
    assert (strike(game, "Surge").second("Rival").damage, game.first("Hero").damage) == (15, 5)
    assert blow(name, elemental("fire")) == 10


def test_makromil():
    first = ["Makromil", hero(tribe="Danian", subtypes="Past"), creature("Ally", tribe="Danian")]
    assert Duel(first, [rival(tribe="Danian", subtypes="Past")]).first("Makromil").energy == 65


def test_mhein():
    game = Duel(["Mhein", pawn("Ally"), PIT], [RIVAL, pawn("Guard")])
    assert game.settle().first("Mhein").energy == 60


@pytest.mark.parametrize(("counters", "returns"), [(1, True), (2, False)])
def test_millaiin(counters, returns):
    game = Duel([hero(counters=counters), "Milla'iin, Foothold Commander", BOLT], [RIVAL])
    cast(game, "Bolt", "enemy Rival").play("move Hero to 0", "end", "move Rival to 5")
    assert ("target Bolt" in game.moves) == returns
    if returns:
        assert game.play("target Bolt").resolve().mugic_in_hand(0) == ["Bolt"]


@pytest.mark.parametrize(("cost", "left"), [(0, 2), (1, 1), (2, 1), (3, 0)])
def test_najarin(cost, left):
    name = "Najarin, High Muge of the Lake"
    game = Duel([name, mugic("Song", "heal 5", cost=cost)], [RIVAL])
    assert cast(game, "Song", caster=name).first(name).counters == left


def test_nimmei():
    name, mixed = "Nimmei, Expedition Overseer", attack("Mixed", base=5, fire=0, air=0)
    game = fight([HERO, mixed, mixed], [name, elemental("fire")])
    assert strike(game, "Mixed").second(name).elements == {"fire", "air"}
    assert strike(game, "Surge", "Mixed", "Surge").first("Hero").damage == 30


def test_nunkworn():
    name = "Nunk'worn, Assimilated"
    game = fight([name, attack("Splash", water=5), SLAY], [RIVAL, GUARD, "Feint"])
    assert strike(game, "Splash", "Feint", "Splash", "Feint").first(name).counters == 2
    assert strike(game, "Slay").settle().first(name).counters == 0


def test_orbaat():
    def travelled(effect):
        first = [hero(counters=1), "Orbaat", mugic("Trip", effect)]
        return cast(Duel([*first, *numbered(location, "Place", 4)], [RIVAL]), "Trip")

    game = travelled("destroy Danian, change location")
    assert set(game.moves) == {"top Place 2", "top Place 3"}
    assert game.play("top Place 3").location == "Place 3"
    assert travelled("change location").location == "Place 2"


def test_rothar():
    name = "Rothar, Forceful Negotiator"
    assert Duel([name, ALLY], [RIVAL]).settle().moves == [f"move {name} to 3"]


def test_sepmek():
    assert Duel(["Sepmek", "Stick"], [RIVAL]).settle().first("Sepmek").face_up
    assert not Duel([HERO], ["Sepmek", "Stick"]).settle().second("Sepmek").face_up


@pytest.mark.parametrize(("initiative", "gained"), [("Fire", {"fire"}), ("Power", set())])
def test_silchaw(initiative, gained):
    game = fight([HERO, "Silchaw", "Jab", location("Arena", initiative=initiative)], [RIVAL, "Jab"])
    assert (game.settle().first("Hero").elements, game.second("Rival").elements) == (gained, set())


@pytest.mark.parametrize(("element", "damage"), [("fire", 5), ("earth", 5), ("air", 0)])
def test_skorblust(element, damage):
    game = fight([HERO, TYPED[element]], ["Skorblust", "Feint"])
    assert strike(game, element.title()).first("Hero").damage == damage


def test_slufurah():
    first = [HERO, "Slufurah, Treacherous Translator", elemental("fire")]
    game = strike(fight([*first, "Stick"], [RIVAL, "Feint"]), "Surge")
    assert (game.first("Hero").equipped, game.second("Rival").damage) == (False, 15)
    assert strike(fight(first, [RIVAL, "Feint"]), "Surge").second("Rival").damage == 5


def test_sonlas():
    game = fight(["Son'las", "Feint"], [rival(effect="invisibility strike 20"), "Jab"]).settle()
    assert "Jab: shown" in game.story
    assert strike(game, "Feint", "Jab").first("Son'las").damage == 5


def test_stelgar():
    name = "Stelgar, Vicious Mutation"
    game = Duel([name], [RIVAL])
    assert game.play(f"move {name} to 0").settle().first(name).values[:5] == [30] * 5
    assert game.play("move Rival to 5").settle().first(name).values[:5] == [40] * 5


def test_tarin():
    game = Duel(["Tarin", hero(elements="earth"), ALLY], [rival(elements="earth")])
    assert [game.first(name).energy for name in ("Tarin", "Hero", "Ally")] == [45, 110, 100]
    assert game.second("Rival").energy == 100


def test_valban():
    plague = location("Plague", "on reveal: infect unengaged creatures with fire or air")
    first = ["Valban", hero(elements="fire"), creature("Ally", elements="earth"), plague, "Jab"]
    game = fight(first, [rival(elements="air; water")]).settle()
    assert game.first("Valban").elements == {"fire", "air", "water"}


@pytest.mark.parametrize(("own", "worn"), [([], ("Rod", None)), (["Stick"], ("Stick", "Rod"))])
def test_vlar(own, worn):
    game = fight(["Vlar", "Jab", *own], [RIVAL, gear("Rod")]).settle()
    assert (game.first("Vlar").gear, game.second("Rival").gear) == worn


@pytest.mark.parametrize(
    ("answers", "dealt"), [(["yes", "choose gear of own Rival"], 10), (["skip"], 20)]
)
def test_voorx(answers, dealt):
    game = fight(["Voorx", attack("Steam", fire=5, water=5)], [RIVAL, "Stick", "Feint"]).settle()
    assert game.seat == "second"
    foe = strike(game.play(*answers), "Steam").second("Rival")
    assert (foe.damage, foe.equipped) == (dealt, answers == ["skip"])


def test_zamool():
    name, moves = "Zamool, Lord Van Bloot's Enforcer", {"use Guard", "cast Bolt with Guard"}
    second = [RIVAL, creature("Guard", counters=1, effect="pay 1 counter: heal 5"), BOLT]
    assert moves.isdisjoint(offered(fight([name, "Jab"], second)))
    assert moves <= offered(fight([HERO, name, "Jab"], second))


def test_zhade():
    assert blow("Zhade, Dig Site Defender", "Jab") == 20


def test_proboscar():
    assert spaces(Duel(["Proboscar"], [RIVAL, GUARD, HERO]), "Proboscar") == {0, 2, 3, 4}
    assert spaces(Duel(["Proboscar"], [RIVAL, GUARD]), "Proboscar") == {0, 2, 3, 4, 5}
    game = strike(fight(["Proboscar", SLAY], [RIVAL, GUARD]), "Slay")
    assert (game.first("Proboscar").space, game.second("Rival").alive) == (1, False)


def test_kopond_adds_nothing_to_a_mugic_that_deals_none():
    name = "Kopond, High Muge of the Hearth"
    game = cast(
        Duel([name, "Searing Symphony"], [RIVAL]), "Searing Symphony", "enemy Rival", caster=name
    )
    assert game.second("Rival").damage == 0


def test_nimmei_has_no_bonus_for_an_element_gained_another_way():
    name, gift = "Nimmei, Expedition Overseer", mugic("Gift", "foe gets fire")
    game = fight([hero(counters=1), gift, TYPED["fire"]], [name, elemental("fire")])
    assert strike(cast(game, "Gift"), "Fire", "Surge").first("Hero").damage == 10


def test_nimmei_has_no_bonus_for_an_element_from_its_gear():
    name = "Nimmei, Expedition Overseer"
    assert blow(name, elemental("fire"), "Sun Chariot of Kehn-Sep") == 10
