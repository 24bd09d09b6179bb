"""Rise of the Oligarch's attacks, battlegear, locations and mugic in play."""

import pytest

from tests.games.chaotic.duel import attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import cast, hero, numbered, offered, strike
from tests.games.chaotic.sets.tides import (
    ALLY,
    FOE,
    GUARD,
    HERO,
    NOTE,
    SPLASH,
    STING,
    TUNE,
    UNVEIL,
    ZAP,
    after,
    ally,
    engaged,
    foe,
    hit,
    next_turn,
    stage,
    start,
    suffered,
    targets,
    use,
)
from tests.games.chaotic.skirmish import CHIEF, blow, fight, spaces

WET = hero(elements="water")
MORPH = hero(subtypes="Fluidmorpher", elements="water")


def singer(tribe):
    return hero(tribe=tribe, counters=9)


def away(striker, card):
    """The damage of an attack, at the opponent's location."""
    return suffered([FOE, "Field"], card, striker).first("Foe").damage


def test_aftermath_feint():
    cards = ["Aftermath Feint", *numbered(attack, "Blow", 5)]
    game = after([HERO, ALLY, *cards], [FOE, hit(100)], "Aftermath Feint", "Hit")
    game.play("choose Blow 1", "choose Blow 3")
    assert game.hand(0) == ["Blow 2", "Blow 4"]
    assert game.discards(0) == ["Aftermath Feint", "Blow 1", "Blow 3"]


def test_electric_rain():
    payer = foe(counters=3, effect="pay 1 counter: deal 5 to self; once a turn: deal 5 to self")
    game = strike(fight([HERO, "Electric Rain"], [payer, "Feint"]), "Electric Rain")
    assert use(game, "Foe (ability 2)").second("Foe").counters == 3
    assert use(game, "Foe").second("Foe").counters == 1
    assert "use Foe" not in offered(game)


def test_fire_stream():
    hot = hero(elements="fire")
    assert blow(hot, "Fire Stream") == 5
    assert (
        after([hot, "Fire Stream"], [FOE, "Stick", "Jab"], "Fire Stream").second("Foe").damage == 0
    )


def test_fluidmight():
    for striker, counters in ((MORPH, 1), (WET, 0)):
        game = after([striker, "Fluidmight", "Jab"], [FOE, "Feint"], "Fluidmight", "Feint", "Jab")
        assert (game.first("Hero").counters, game.second("Foe").damage) == (counters, 20)
    game = after([MORPH, "Fluidmight"], [foe(effect="self takes nothing"), "Jab"], "Fluidmight")
    assert game.first("Hero").counters == 0


@pytest.mark.parametrize(
    ("name", "tribe"),
    [
        ("Force Balls", "OverWorld"),
        ("Mightswing", "UnderWorld"),
        ("Sandstrike", "Mipedian"),
        ("Swarming Destruction", "Danian"),
    ],
)
def test_attacks_for_one_tribe(name, tribe):
    striker = hero(tribe=tribe, elements="fire; air; earth; water")
    assert (blow(striker, name, ally(tribe=tribe)), blow(striker, name, ALLY)) == (15, 0)


def test_invaders_tactics():
    assert (blow(HERO, "Invader's Tactics", "Field"), away(HERO, "Invader's Tactics")) == (10, 15)


def test_petrifying_power():
    rock = hero(elements="earth")
    assert (blow(rock, "Petrifying Power", "Field"), away(rock, "Petrifying Power")) == (5, 0)


def test_kharall_crush():
    shard = gear("Sliver") | {"subtypes": "Shard"}
    assert [blow(HERO, "Kha'rall Crush", each) for each in (shard, "Stick")] == [15, 5]


def test_marksmans_preparation():
    name = "Marksman's Preparation"
    game = after([HERO, name, name, "Jab", "Feint"], [FOE, "Feint"], name)
    game.play("yes", f"choose {name}").settle()
    assert (game.second("Foe").damage, game.hand(0)) == (30, ["Feint", "Jab"])
    game = after(
        [HERO, name, "Jab"], [foe(elements="water", effect="fluidmorph"), SPLASH], name, "Splash"
    )
    assert (game.second("Foe").damage, game.second("Foe").counters) == (0, 0)


@pytest.mark.parametrize(("held", "damage"), [([], 0), ([NOTE], 5)])
def test_poison_steam(held, damage):
    game = after([hero(elements="air"), "Poison Steam", *held], [FOE, NOTE, "Jab"], "Poison Steam")
    assert game.second("Foe").damage == damage


def test_rage_of_aaune():
    assert (blow(CHIEF, "Rage of Aa'une"), blow(HERO, "Rage of Aa'une", CHIEF)) == (15, 5)


@pytest.mark.parametrize("count", range(5))
def test_rancorous_projection(count):
    strong = foe(**dict.fromkeys(("courage", "power", "wisdom", "speed")[:count], 55))
    assert blow(HERO, "Rancorous Projection", foe=strong) == 40 - 10 * count


@pytest.mark.parametrize(("own", "left"), [(0, 3), (2, 1), (5, 0)])
def test_solar_flare(own, left):
    game = after([hero(counters=own), "Solar Flare"], [foe(counters=3), "Jab"], "Solar Flare")
    assert (game.first("Hero").counters, game.second("Foe").counters) == (own, left)


def test_supercooled_rain():
    game = after(
        [HERO, "Supercooled Rain"], [foe(counters=3), ally(counters=3), "Jab"], "Supercooled Rain"
    )
    assert game.seat == "second"
    game.play("choose own Foe", *["choose own Ally"] * 3).settle()
    assert (game.second("Foe").counters, game.second("Ally").counters) == (2, 0)
    assert game.moves == ["strike Jab"]


def test_tainted_thunderstorm():
    name = "Tainted Thunderstorm"
    assert [blow(hero(counters=n), name, foe=foe(counters=1)) for n in (1, 2)] == [10, 30]


def test_tidal_surge():
    assert [blow(WET, "Tidal Surge", foe=foe(counters=n)) for n in (0, 1)] == [5, 0]


def test_baton_of_aaune():
    name = "Baton of Aa'une"
    assert engaged([HERO, name], [FOE]).first("Hero").energy == 105
    assert [blow(each, SPLASH, name) for each in (WET, WET | {"subtypes": "Chieftain"})] == [5, 10]


@pytest.mark.parametrize(("bearer", "gain"), [("Dummy", 10), ("H'earring, Tainted", 20)])
def test_dractyl_scales(bearer, gain):
    game = start([bearer, "Dractyl Scales", UNVEIL])
    before = game.first(bearer).energy
    use(game, f"Dractyl Scales of {bearer}", "enemy Foe")
    assert (game.first(bearer).energy - before, game.first(bearer).equipped) == (gain, False)
    assert game.second("Foe").disciplines == (40,) * 4


@pytest.mark.parametrize(
    ("name", "element", "guarded"),
    [
        ("Kha'rall Amber Shard", "earth", "Minion"),
        ("Kha'rall Chime Shard", "air", "Kha'rall"),
        ("Kha'rall Freshwater Shard", "water", "Fluidmorpher"),
        ("Kha'rall Magma Shard", "fire", "Chieftain"),
    ],
)
def test_elemental_shards(name, element, guarded):
    kharall = hero(tribe="M'arrillian", subtypes="Kha'rall")
    for bearer, elements, energy in (
        (kharall, {element}, 125),
        (hero(subtypes="Minion"), {element}, 100),
        (HERO, set(), 100),
    ):
        own = start([bearer, name]).first("Hero")
        assert (own.elements, own.energy) == (elements, energy)
    for subtypes in (guarded, "Muge"):
        game = fight([FOE, "Jab"], [ally(subtypes=subtypes), kharall, "Stick", name])
        assert ("intercept Hero" in game.moves) == (subtypes == guarded)


def test_kharall_shard_of_the_tidal_crest():
    name = "Kha'rall Shard of the Tidal Crest"
    assert start([HERO, name]).first("Hero").face_up
    bearers = (WET, WET | {"tribe": "M'arrillian"}, WET | {"subtypes": "Minion"})
    assert [blow(each, SPLASH, name) for each in bearers] == [5, 10, 10]
    for subtypes, counters, energy in (
        ("Kha'rall", 4, 140),
        ("Kha'rall", 3, 100),
        ("Muge", 4, 100),
    ):
        game = engaged([hero(subtypes=subtypes, counters=4), ally(counters=counters), name], [FOE])
        assert game.first("Hero").energy == energy


def test_liquid_thought_evaporator():
    name, shore = (
        "Liquid Thought Evaporator",
        location("Shore", "creatures deal 5 more with water attacks"),
    )
    assert blow(HERO, "Jab", name, shore) == 10
    for bearer, counters in ((MORPH, 1), (HERO, 0)):
        game = suffered([bearer, name], attack("Flip", effect="conceal enemy gear"))
        assert game.first("Hero").counters == counters


def test_phobia_plates():
    dare = attack("Dare", base=5, effect="challenge power 15: deal 10; check power 50: deal 20")
    assert suffered([HERO, "Phobia Plates"], dare, foe(power=90)).first("Hero").damage == 25
    game = cast(start([HERO, "Phobia Plates", UNVEIL, ZAP]), "Zap", "own Hero")
    assert game.first("Hero").damage == 10


def test_vial_of_liquid_thought():
    game = fight([HERO, "Vial of Liquid Thought", *numbered(attack, "Blow", 5)], [FOE, "Feint"])
    use(strike(game, "Blow 1"), "Vial of Liquid Thought of Hero")
    game.play("choose Blow 1", "choose Blow 2")
    assert (game.hand(0), game.discards(0)) == (["Blow 1", "Blow 3"], [])
    assert game.deck(0, "attack") == ["Blow 4", "Blow 5", "Blow 2"]


def test_frozen_fire():
    own = hero(
        effect="once a turn: put 1 counter on self; pay 1 counter: deal 5 to enemy creatures"
    )
    game = start([own, "Frozen Fire"])
    assert use(game, "Hero").first("Hero").damage == 5
    assert use(game, "Hero (ability 2)").first("Hero").damage == 10


def test_kiru_city_tunnels():
    name = "Kiru City Tunnels"
    assert [blow(hero(energy=n), hit(15), name) for n in (30, 35)] == [15, 5]
    game = start(
        [HERO, name, mugic("Stir", "shuffle enemy attack deck", cost=0)],
        [FOE, "Field", *["Jab"] * 4],
    )
    assert cast(game, "Stir").location == "Field"


def test_psi_fangers_shelf():
    name = "Psi-fanger's Shelf"
    assert start([HERO, name, "Field"]).location == "Field"
    blows = numbered(attack, "Blow", 5)
    trip = attack("Trip", effect="change location")
    game = fight([HERO, "Field", name, location("Alp"), trip, *blows], [FOE, *blows])
    strike(game, "Blow 1", "Blow 1", "Blow 2", "Blow 2", "Trip").settle()
    assert (game.location, set(game.moves)) == (name, {"choose Blow 1", "choose Blow 2"})
    strike(game.play("choose Blow 1"), "Blow 3")
    assert (game.hand(1), game.discards(1)) == (["Blow 1", "Blow 4"], ["Blow 2"])
    assert game.deck(1, "attack") == ["Blow 5", "Blow 3"]
    strike(game.play("choose Blow 1"), "Blow 1")
    assert strike(game.play("choose Blow 2"), "Blow 2").location == "Alp"


def test_royal_mipedian_academy_of_melee_arts():
    name = "Royal Mipedian Academy of Melee Arts"
    game = use(
        cast(start([hero(effect=STING), name, ZAP]), "Zap", "enemy Foe"), "Hero", "enemy Foe"
    )
    assert (game.second("Foe").damage, blow(HERO, "Jab", name)) == (0, 5)
    game = next_turn(start([HERO, name], [FOE, ZAP])).play("space 0", "cast Zap with Foe")
    assert targets(game) == {"own Foe"}
    assert game.play("target own Foe").resolve().second("Foe").damage == 20


def test_sirileans_lair():
    game = engaged([HERO, ALLY, NOTE, "Siril'ean's Lair"], [FOE, TUNE]).play("choose Note").settle()
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == ([], ["Tune"])
    assert game.moves == ["strike Feint"]


def test_skeletal_springs():
    name = "Skeletal Springs"
    assert blow(WET, SPLASH, name) == 10
    morph = MORPH | {"counters": 1, "effect": "fluidmorph; pay 1 counter: heal 5"}
    game = fight([morph, name, SPLASH, mugic("Hum", "heal 5")], [FOE, "Feint"])
    assert offered(game) == {"strike Splash"}
    assert strike(game, "Splash").first("Hero").counters == 1


def test_the_coralsmithy():
    def played(card):
        army = [
            HERO,
            ally(effect="at turn start: sacrifice self"),
            "Stick",
            gear("Club"),
            "The Coralsmithy",
        ]
        return after([*army, card], [FOE, "Jab"], card["name"])

    game = played(attack("Steam", fire=0, water=0)).play("yes")
    assert game.moves == ["choose Club"]
    assert game.play("choose Club").first("Hero").gear == "Club"
    assert played(SPLASH).moves == ["strike Jab"]


def test_the_oligarchs_path():
    game = start([CHIEF, ALLY, "The Oligarch's Path"])
    assert (game.first("Chief").energy, game.first("Ally").energy) == (110, 100)
    songs = [mugic(name, "heal 5", cost=4) for name in ("Calling of Aa'une", "Hum")]
    game = start([HERO, ALLY, *songs, "The Oligarch's Path"])
    assert "cast Calling of Aa'une with Hero" in game.moves
    assert "cast Hum with Hero" not in game.moves


def test_the_raopa_sahkk_chimegrid():
    game = start([HERO, ALLY, "The Rao'Pa Sahkk Chimegrid"]).play(
        "choose own Ally", "choose own Foe"
    )
    assert [game.first(name).counters for name in ("Hero", "Ally")] == [0, 1]
    assert game.second("Foe").counters == 1


def test_the_training_grounds():
    army = [hero(counters=2), ally(counters=1), "The Training Grounds", hit(100)]
    game = after(army, [foe(counters=2), GUARD, "Feint"])
    assert [game.first(name).damage for name in ("Hero", "Ally")] == [10, 0]
    assert game.second("Foe").damage == 10
    assert strike(game, "Hit").first("Hero").counters == 4


@pytest.mark.parametrize(
    ("name", "tribe", "negates"),
    [
        ("Denial Refrain of the Deep", "Danian", True),
        ("Sound of Noise", "Generic", True),
        ("Sound of Noise", "M'arrillian", True),
        ("Sound of Noise", "Danian", False),
    ],
)
def test_mugic_that_negate(name, tribe, negates):
    game = start([foe(tribe=tribe), ZAP | {"tribe": tribe}], [singer("M'arrillian"), name])
    game.play("cast Zap with Foe", "target enemy Hero")
    if negates:
        assert cast(game, name, "burst 1").second("Hero").damage == 0
    else:
        assert f"cast {name} with Hero" not in offered(game)


def test_harmonies_of_the_wind():
    name, minion = "Harmonies of the Wind", ally(subtypes="Minion", effect=STING)
    game = start([singer("Mipedian"), minion, name], [foe(tribe="M'arrillian")])
    assert targets(game.play(f"cast {name} with Hero")) == {"own Ally", "enemy Foe"}
    assert "use Ally" not in offered(game.play("target own Ally").resolve())
    assert spaces(game, "Ally") == set()


@pytest.mark.parametrize(
    ("name", "tribe", "damage"),
    [("Intress' Healing Ballad", "OverWorld", 5), ("Kopond's Composition", "UnderWorld", 35)],
)
def test_mugic_that_count_enemy_counters(name, tribe, damage):
    army = [singer(tribe), name, stage("deal 20 to creatures"), "Jab"]
    game = fight(army, [foe(counters=1), ally(counters=2)]).play(f"cast {name} with Hero")
    assert targets(game) == {"own Hero", "enemy Foe"}
    assert game.play("target enemy Foe").resolve().second("Foe").damage == damage


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Mightsinger's Requiem", "power"),
        ("Requiem of Fear", "courage"),
        ("Requiem of Lost Minds", "wisdom"),
    ],
)
def test_requiems(name, stat):
    game = start([singer("M'arrillian"), name], [foe(**{stat: 0}), ally(**{stat: 5})])
    assert targets(game.play(f"cast {name} with Hero")) == {"enemy Foe"}
    assert not game.play("target enemy Foe").resolve().second("Foe").alive


def test_mindproof_march():
    wet = {"tribe": "Danian", "elements": "water"}
    army = [singer("Danian"), ally(**wet), creature("Page", **wet), stage("deal 20 to creatures")]
    game = cast(start([*army, "Mindproof March"]), "Mindproof March", "own Hero", "enemy Foe")
    assert (game.first("Hero").damage, game.second("Foe").damage) == (10, 30)


@pytest.mark.parametrize(
    ("counters", "answer", "left", "damage"),
    [(3, ["yes"], 0, 10), (3, ["skip"], 2, 5), (2, [], 1, 5)],
)
def test_vexing_waveform(counters, answer, left, damage):
    game = start([hero(counters=counters), "Vexing Waveform", "Feint"], [FOE, "Feint"])
    game.play("cast Vexing Waveform with Hero", "target enemy Foe", *answer)
    assert game.first("Hero").counters == left
    assert strike(game.play("move Hero to 3"), "Feint", "Feint").second("Foe").damage == damage


def test_supercooled_rain_takes_counters_only_from_those_that_have_them():
    game = after([HERO, "Supercooled Rain"], [FOE, ally(counters=3), "Jab"], "Supercooled Rain")
    assert game.moves == ["choose own Ally"]
    game.play(*["choose own Ally"] * 3).settle()
    assert (game.second("Ally").counters, game.moves) == (0, ["strike Jab"])


def test_aftermath_feint_follows_the_turns_later_combats():
    cards = ["Aftermath Feint", hit(100), *numbered(attack, "Blow", 6)]
    eager = ally(effect="as allied creature wins combat: ready self")
    game = after([HERO, eager, *cards], [FOE, GUARD, "Feint", hit(100)], "Aftermath Feint", "Feint")
    strike(strike(game, "Hit").play("move Ally to 4"), "Blow 1", "Hit").settle()
    assert (game.first("Ally").alive, len(game.hand(0))) == (False, 4)


def test_frozen_fire_burns_once_for_each_counter():
    own = hero(counters=3, effect="self takes 1 less; pay 3 counters: deal 5 to enemy creatures")
    assert use(start([own, "Frozen Fire"]), "Hero").first("Hero").damage == 12


def test_the_coralsmithy_swaps_for_another_copy_but_not_for_the_same_card():
    martyr, steam = ally(effect="at turn start: sacrifice self"), attack("Steam", fire=0, water=0)
    game = after([HERO, martyr, "Stick", "Stick", "The Coralsmithy", steam], [FOE, "Jab"], "Steam")
    assert game.play("yes", "choose Stick").first("Hero").gear == "Stick"
    game = after([HERO, "Stick", "The Coralsmithy", steam], [FOE, "Jab"], "Steam")
    assert game.moves == ["strike Jab"]
