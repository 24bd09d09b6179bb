"""Turn of the Tide's attacks, battlegear, locations and mugic in play."""

import pytest

from tests.games.chaotic.duel import attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import cast, hero, offered, strike
from tests.games.chaotic.sets.tides import (
    ALLY,
    FOE,
    GUARD,
    HERO,
    HIVE,
    PAGE,
    SPLASH,
    STING,
    UNVEIL,
    ZAP,
    after,
    ally,
    engaged,
    foe,
    gamble,
    hit,
    next_turn,
    stage,
    start,
    suffered,
    targets,
    use,
)
from tests.games.chaotic.skirmish import CHIEF, blow, fight, spaces

WOUNDS = stage("deal 40 to creatures")
PURE = pytest.mark.parametrize("pure", [True, False])


def choir(tribe, pure=True, **columns):
    """A caster and an ally, who is of its tribe if the army is pure."""
    return [hero(tribe=tribe, counters=9, **columns), ally(tribe=tribe if pure else "Generic")]


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Academy Strike", "speed"),
        ("Glacial Balls", "wisdom"),
        ("Magma Hack", "power"),
        ("Unarmed Brawl Bash", "courage"),
    ],
)
def test_attacks_with_a_stat_check(name, stat):
    assert [blow(hero(**{stat: n}), name) for n in (95, 100)] == [0, 15]


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Acceleration", "speed"),
        ("Charge of the Brave", "courage"),
        ("Mindrazor", "wisdom"),
        ("Prowl Strike", "power"),
    ],
)
def test_attacks_with_three_challenges(name, stat):
    values = (50, 55, 75, 80, 95, 100)
    assert [blow(hero(**{stat: n}), name) for n in values] == [0, 10, 10, 20, 20, 30]


@pytest.mark.parametrize(
    ("name", "heals", "boosts", "stat"),
    [
        ("Aqua Recoil", "water", "earth", "courage"),
        ("Flamebloom", "fire", "water", "wisdom"),
        ("Flying Advantage", "air", "fire", "power"),
        ("Sediment Stormshield", "earth", "air", "speed"),
    ],
)
def test_attacks_that_heal_or_boost(name, heals, boosts, stat):
    for element, result in ((heals, (35, 50)), (boosts, (40, 60))):
        own = after([hero(elements=element), name, WOUNDS], [FOE, "Jab"], name).first("Hero")
        assert (own.damage, getattr(own, stat)) == result


def test_infectious_implosion():
    places = (stage(f"infect {side} creatures") for side in ("enemy", "allied"))
    assert [blow(HERO, "Infectious Implosion", place) for place in places] == [10, 0]


def test_morphwrath():
    damage = [blow(hero(counters=n), "Morphwrath", foe=foe(counters=1)) for n in range(1, 7)]
    assert damage == [0, 5, 5, 10, 10, 15]


def test_reefquake():
    kharall = {"subtypes": "Kha'rall"}
    assert blow(hero(**kharall), "Reefquake", ally(**kharall), PAGE, foe=foe(**kharall)) == 20


@pytest.mark.parametrize("power", [45, 50])
def test_slime_slam(power):
    game = after([HERO, "Slime Slam"], [foe(power=power), "Stick", "Jab"], "Slime Slam")
    assert game.second("Foe").face_up == (power == 50)


@pytest.mark.parametrize(("elements", "damage"), [("earth; air", 0), ("earth", 5), ("air", 5)])
def test_ultimate_warstance(elements, damage):
    name = "Ultimate Warstance"
    game = after([hero(elements=elements), name, "Feint"], [FOE, "Jab"], name, "Jab")
    assert game.first("Hero").damage == damage
    assert strike(game, "Feint", "Jab").first("Hero").damage == damage + 5


def test_vigorous_gust():
    name = "Vigorous Gust"
    assert after([HERO, name], [FOE, "Jab"], name).moves == ["strike Jab"]
    game = after([hero(elements="air"), name], [FOE, GUARD, "Jab"], name)
    assert set(game.moves) == {"space 1", "space 2", "space 5"}
    game.play("space 5")
    assert game.first("Hero").space == game.second("Foe").space == 5


@pytest.mark.parametrize(("initiative", "damage"), [("Power", 20), ("Fire", 5), ("Muge", 5)])
def test_winterclaw(initiative, damage):
    assert blow(HERO, "Winterclaw", location("Place", initiative=initiative)) == damage


def test_blaziers_map_collection():
    name, places = "Blazier's Map Collection", ["Field", location("Alp")]
    assert engaged([HERO, name, *places], [FOE]).location == "Alp"
    assert engaged([FOE, "Field"], [HERO, name, location("Alp")]).location == "Field"


def test_bronzeflight():
    assert start([HERO, "Bronzeflight"]).first("Hero").speed == 70
    guards = [ALLY, HERO, "Stick", "Bronzeflight"]
    assert "intercept Hero" in fight([foe(effect="range"), "Jab"], guards).moves
    assert "intercept Hero" not in fight([FOE, "Jab"], guards).moves


@pytest.mark.parametrize(
    ("name", "stat", "energies"),
    [
        ("Burithean Axe", "power", [100, 105, 105, 105]),
        ("Evergreen Tunic", "courage", [100, 105, 105, 120]),
        ("Ikkatosh's Aichstick", "wisdom", [100, 105, 105, 105]),
        ("Residual Lightning Dust", "speed", [100, 105, 105, 105]),
    ],
)
def test_gear_with_stat_checks(name, stat, energies):
    games = (engaged([hero(**{stat: n}), name], [FOE]) for n in (45, 50, 70, 75))
    assert [game.first("Hero").energy for game in games] == energies


def test_burithean_axe():
    games = (engaged([hero(power=n), "Burithean Axe"], [FOE]) for n in (70, 75))
    assert [game.second("Foe").energy for game in games] == [100, 90]


@pytest.mark.parametrize("wisdom", [70, 75])
def test_ikkatoshs_aichstick(wisdom):
    game = fight([hero(wisdom=wisdom), "Ikkatosh's Aichstick", "Jab"], ["Yterio", "Feint"])
    assert ("use Yterio" in offered(game.play("strike Jab"))) == (wisdom < 75)
    assert "use Yterio" in offered(strike(game, "Feint").play("strike Jab"))


@pytest.mark.parametrize(("speed", "taken", "dealt"), [(75, 20, 5), (75, 15, 0), (70, 20, 0)])
def test_residual_lightning_dust(speed, taken, dealt):
    game = suffered([hero(speed=speed), "Residual Lightning Dust"], hit(taken))
    assert game.second("Foe").damage == dealt


def test_dread_tread():
    game = after([HERO, ALLY, "Dread Tread", hit(100)], [FOE, GUARD, PAGE], "Hit")
    strike(game.play("move Hero to 4"), "Hit")
    assert not game.second("Guard").alive
    assert spaces(game, "Hero") == set()


@pytest.mark.parametrize(
    ("name", "disciplines"), [("Flitflut", (50, 50, 65, 65)), ("Wing-Fin", (65, 65, 50, 50))]
)
def test_gear_that_relocates(name, disciplines):
    game = start([HERO, name, UNVEIL])
    assert game.first("Hero").disciplines == disciplines
    own = use(game, f"{name} of Hero").play("space 5").first("Hero")
    assert (own.space, own.equipped) == (5, False)
    assert offered(fight([HERO, name, "Jab"], [FOE])) == {"strike Jab"}


@pytest.mark.parametrize(
    ("tribe", "subtypes", "energy", "counters"),
    [("OverWorld", "Caretaker", 105, 1), ("Danian", "Muge", 100, 0)],
)
def test_girgeth_tar(tribe, subtypes, energy, counters):
    game = fight([hero(tribe=tribe), ally(subtypes=subtypes), "Girgeth Tar", WOUNDS, "Jab"], [FOE])
    assert game.first("Hero").energy == energy
    own = use(game, "Girgeth Tar of Hero", "own Ally").first("Ally")
    assert (own.damage, own.counters) == (20, counters)


def test_levitaar():
    game = suffered([HERO, "Levitaar"], "Jab")
    assert (game.first("Hero").speed, game.second("Foe").damage) == (100, 5)
    assert suffered([HERO, "Levitaar"], "Feint").second("Foe").damage == 0


def test_mipedian_balladeers_flute():
    name = "Mipedian Balladeers' Flute"
    game = use(start([HERO, name]), f"{name} of Hero")
    assert game.seat == "second"
    assert {"skip", "choose enemy Hero"} <= set(game.moves)
    game.play("choose own Foe")
    assert (game.first("Hero").counters, game.second("Foe").counters) == (1, 1)


def test_obliterators():
    game = start([HERO, "Obliterators", UNVEIL])
    assert game.first("Hero").elements == {"fire"}
    assert "use Obliterators of Hero" not in offered(game)
    game = start([HERO, ALLY, "Obliterators", "Dread Tread", UNVEIL])
    assert use(game, "Obliterators of Hero", "enemy Foe").second("Foe").damage == 5


def test_ozlais_wreck():
    game = fight([HERO, "Ozlai's Wreck", "Jab"], [FOE, GUARD, "Stick", "Stick"])
    assert "gear of enemy Guard" not in targets(game.play("use Ozlai's Wreck of Hero"))
    game.play("target gear of enemy Foe").resolve()
    assert (game.first("Hero").equipped, game.second("Foe").equipped) == (False, False)


def test_sahrnokk():
    game = use(start([FOE, UNVEIL], [HERO, ALLY, "Sahrnokk"]), "Sahrnokk of Hero")
    assert spaces(game, "Foe") == {0, 2, 4}


def test_van_bloots_sickle():
    game = after([HERO, "Van Bloot's Sickle", "Jab"], [FOE, "Jab"], "Jab", "Jab", "Jab")
    assert (game.first("Hero").courage, game.second("Foe").courage) == (65, 30)


def test_warriors_of_owayki():
    army = [hero(counters=1), ally(tribe="Mipedian", counters=1), "Warriors of Owayki", hit(100)]
    game = fight(army, [FOE, GUARD])
    assert "use Warriors of Owayki of Hero" not in game.moves
    assert use(game, "Warriors of Owayki of Ally", "enemy Foe").second("Foe").damage == 10
    assert not strike(game, "Hit").first("Hero").face_up


def test_weightless_energy_vessel():
    decks = [foe(effect=STING), ZAP], [HERO, "Weightless Energy Vessel"]
    assert targets(start(*decks).play("cast Zap with Foe")) == {"own Foe"}
    assert targets(start(*decks).play("use Foe")) == {"own Foe", "enemy Hero"}


def test_brawlers_burrow():
    game = engaged(
        [HERO, "Dragon Pulse", "Brawlers' Burrow, Pugilist's Pit"], [FOE, "Dragon Pulse"]
    )
    assert game.first("Hero").courage == game.second("Foe").courage == 50


@PURE
def test_foothold_assault_trench(pure):
    army = [*choir("Danian", pure), "Foothold Assault Trench", "Jab"]
    guard = creature("Guard", tribe="OverWorld" if pure else "Mipedian")
    game = after(army, [foe(tribe="Mipedian"), guard, "Jab"], "Jab", "Jab")
    assert (game.second("Foe").damage, game.first("Hero").damage) == ((10, 5) if pure else (5, 10))


def test_glacier_plains_marrillian_melting_camp():
    army = [hero(counters=1), ally(counters=2), "Glacier Plains, M'arrillian Melting Camp"]
    game = engaged(army, [foe(counters=1)]).play("yes", "choose own Hero", "choose own Ally")
    assert [game.first(name).counters for name in ("Hero", "Ally")] == [0, 1]
    assert (game.first("Hero").disciplines, game.second("Foe").disciplines) == ((50,) * 4, (0,) * 4)
    assert engaged(army, [FOE]).play("skip").first("Hero").disciplines == (0,) * 4


def test_lores_chamber_of_recall():
    name = "Lore's Chamber of Recall"
    purge = mugic("Purge", 'destroy creatures named "Ally", change location', cost=0)
    game = start([HERO, ALLY, "Stick", gear("Club"), purge, "Field", name], [FOE, ALLY])
    cast(game, "Purge")
    assert (game.banished(0), game.banished(1)) == (["Ally", "Club", "Purge"], ["Ally"])
    for space, energy in ((2, 60), (5, 30)):
        game = next_turn(start([hero(energy=30), name], [foe(energy=35), "Jab"]), space=2)
        game.play(f"space {space}", "move Foe to 2").settle()
        assert (game.first("Hero").energy, game.second("Foe").energy) == (energy, 35)


def test_pouril_forest():
    guards = [ALLY, hero(effect="defender")]
    assert "intercept Hero" in fight([FOE, "Field", "Jab"], guards).moves
    assert fight([FOE, "Pouril Forest", "Jab"], guards).moves == ["strike Jab"]


@pytest.mark.parametrize(
    ("damage", "before", "kept"), [(20, [], False), (15, [], True), (20, ["Feint"] * 2, True)]
)
def test_prototype_demolition_field(damage, before, kept):
    army = [HERO, "Stick", "Prototype Demolition Field", hit(damage), "Feint"]
    game = after(army, [FOE, "Stick", "Feint"], *before, "Hit")
    assert (game.first("Hero").equipped, game.second("Foe").equipped) == (kept, True)


def test_shardcrafters_workshop():
    name, shard = "Shardcrafters' Workshop", gear("Sliver") | {"subtypes": "Shard"}
    assert [blow(HERO, "Jab", name, each) for each in (shard, "Stick")] == [10, 5]
    flip = attack("Flip", effect="conceal enemy gear")
    assert suffered([HERO, "Stick", name], flip).first("Hero").face_up


def test_the_phalanx_portcullis():
    damage = [blow(hero(courage=n), hit(10), "The Phalanx Portcullis") for n in (45, 50, 100, 105)]
    assert damage == [5, 10, 10, 15]


def test_the_storm_tunnel_flooding():
    name = "The Storm Tunnel, Flooding"
    assert blow(hero(elements="water"), SPLASH, name) == 10
    game = engaged([hero(elements="air"), ally(elements="air"), name, hit(100)], [FOE, GUARD])
    assert (game.first("Ally").energy, game.second("Foe").energy) == (100, 100)
    assert strike(game, "Hit").first("Hero").energy == 110


def test_underworld_city_during_van_bloots_ascent():
    name, lord = "UnderWorld City, During Van Bloot's Ascent", "Lord Van Bloot, Servant of Aa'une"
    game = start([lord, name])
    assert (game.first(lord).courage, game.second("Foe").courage) == (75, 40)
    strikers = (
        hero(subtypes="Minion", courage=65),
        hero(subtypes="Minion", courage=60),
        hero(courage=65),
    )
    assert [blow(each, "Jab", name) for each in strikers] == [10, 5, 5]


@PURE
def test_armament_alteration_anthem(pure):
    name = "Armament Alteration Anthem"
    game = cast(
        fight([*choir("Mipedian", pure), gear("Club"), "Stick", name, "Jab"], [FOE, "Stick"]), name
    )
    if pure:
        game.play("choose Club")
    assert [game.first(each).gear for each in ("Hero", "Ally")] == [
        "Club" if pure else None,
        "Stick",
    ]
    assert not game.second("Foe").equipped


@PURE
def test_choral_of_the_apparition(pure):
    name = "Choral of the Apparition"
    drone = creature("Drone", tribe="Danian", subtypes="Mandiblor")
    army = [*choir("Danian", pure), drone, creature("Page", tribe="Danian", energy=5)]
    game = start([*army, name, stage("deal 5 to creatures")], rules="6v6")
    cast(game, name, "own Page").play("choose own Drone")
    assert ("space 11" in game.moves) == pure
    game.play("space 5")
    assert (game.first("Page").alive, game.first("Page").space, game.first("Drone").alive) == (
        True,
        5,
        False,
    )


def test_dirge_of_the_desert():
    name = "Dirge of the Desert"
    game = cast(start([FOE, "Feint"], [*choir("Mipedian"), name, "Jab"]), name, "own Hero")
    assert strike(game.play("move Foe to 3"), "Jab").first("Foe").damage == 15


@PURE
def test_fanfare_of_elemental_champions(pure):
    name = "Fanfare of Elemental Champions"
    game = cast(fight([*choir("OverWorld", pure), name, SPLASH], [FOE, "Jab"]), name, "own Hero")
    assert strike(game.play("element water"), "Splash").second("Foe").damage == (10 if pure else 5)


@PURE
def test_harmonious_highsong(pure):
    name = "Harmonious Highsong"
    own = cast(start([*choir("OverWorld", pure), name, WOUNDS]), name, "own Ally").first("Ally")
    assert (own.damage, own.energy) == ((40, 130) if pure else (10, 100))


def test_intimidating_melody_of_marr():
    name = "Intimidating Melody of M'arr"
    game = fight([*choir("M'arrillian"), name, "Jab"], [FOE]).play(f"cast {name} with Hero")
    assert targets(game) == {"own Hero", "enemy Foe"}
    assert game.play("target enemy Foe").resolve().second("Foe").disciplines == (20,) * 4


@PURE
def test_katharazs_cacophony(pure):
    name = "Katharaz's Cacophony"
    army = [*choir("Danian", pure, elements="fire; air"), name, WOUNDS, "Jab"]
    game = cast(fight(army, [foe(elements="fire; air; water")]), name)
    assert (game.first("Hero").damage, game.second("Foe").damage) == (30, 55 if pure else 40)


def test_march_of_the_marrillian_minions():
    name = "March of the M'arrillian Minions"
    game = start([*choir("M'arrillian"), name], [foe(subtypes="Minion")])
    assert targets(game.play(f"cast {name} with Hero")) == {"enemy Foe"}
    assert game.play("target enemy Foe").resolve().second("Foe").counters == 2


def test_minions_freesong():
    minion = foe(subtypes="Minion", effect="self gets +10 power; brainwashed: self gets +20 power")
    game = start([*choir("OverWorld"), "Minion's Freesong"], [minion, CHIEF])
    assert game.second("Foe").power == 70
    assert cast(game, "Minion's Freesong", "enemy Foe").second("Foe").power == 60


@PURE
def test_nocturne_of_the_elements(pure):
    name = "Nocturne of the Elements"
    game = fight([*choir("UnderWorld", pure), name, "Jab"], [foe(elements="fire; air"), GUARD])
    assert targets(game.play(f"cast {name} with Hero")) == {"enemy Foe"}
    enemy = game.play("target enemy Foe").resolve().second("Foe")
    assert (enemy.elements, enemy.damage) == (set(), 10 if pure else 0)


def test_roar_of_the_mob():
    game = start([*choir("UnderWorld"), "Roar of the Mob"], [foe(counters=3)])
    assert cast(game, "Roar of the Mob", "enemy Foe").second("Foe").damage == 30


@PURE
def test_shock_song(pure):
    game = start([*choir("UnderWorld", pure), "Shock Song"], [FOE, "Stick"])
    enemy = cast(game, "Shock Song", "enemy Foe").second("Foe")
    assert (enemy.damage, enemy.equipped) == (10, not pure)


def test_symphonic_pelagic_maresong():
    name = "Symphonic Pelagic Maresong"
    game = start([foe(effect=STING), ZAP, ZAP, PAGE], [*choir("M'arrillian"), name])
    cast(game.play("cast Zap with Foe", "target enemy Hero"), name)
    assert game.second("Hero").damage == 20
    assert not any(move.startswith(("cast", "use")) for move in offered(game))


@PURE
def test_symphony_of_the_guard(pure):
    name, dust = "Symphony of the Guard", gamble("speed") | {"earth": 0, "air": 0}
    game = fight([*choir("Mipedian", pure, elements="earth; air"), name, dust], [FOE, "Jab"])
    assert strike(cast(game, name, "own Hero"), "Gamble").second("Foe").damage == (
        20 if pure else 15
    )


@pytest.mark.parametrize(("place", "courage"), [(HIVE, 70), ("Field", 50)])
def test_unisong(place, courage):
    own = cast(start([*choir("Danian"), "Unisong", place]), "Unisong", "own Ally").first("Ally")
    assert (own.energy, own.courage) == (110, courage)


def test_glacier_plains_takes_counters_only_from_those_that_have_them():
    army = [HERO, ally(counters=2), "Glacier Plains, M'arrillian Melting Camp"]
    game = engaged(army, [FOE]).play("yes")
    assert game.moves == game.play("choose own Ally").moves == ["choose own Ally"]


@pytest.mark.parametrize(
    ("effect", "left", "damage"),
    [
        ("self gets fire if own power > 0", set(), 15),
        ("self cannot lose elements", {"air", "earth"}, 0),
    ],
)
def test_nocturne_of_the_elements_counts_only_those_that_are_lost(effect, left, damage):
    name, ember = "Nocturne of the Elements", foe(elements="air; earth", effect=effect)
    game = cast(fight([*choir("UnderWorld"), name, "Jab"], [ember]), name, "enemy Foe")
    assert (game.second("Foe").elements, game.second("Foe").damage) == (left, damage)
