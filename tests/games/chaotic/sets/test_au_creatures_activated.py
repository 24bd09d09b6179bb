"""Alliances Unraveled's creatures with activated abilities."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import (
    SMASH,
    TYPED,
    cast,
    hero,
    numbered,
    offered,
    rival,
    strike,
)
from tests.games.chaotic.skirmish import blow, elemental, fight, spaces

ALLY, GUARD, HERO, RIVAL = creature("Ally"), creature("Guard"), hero(), rival()
BOLT = mugic("Bolt", "deal 10 to target creature")
NOTE = mugic("Note", "heal 5", cost=9)
THORNS = location("Thorns", "on reveal: deal 25 to creatures")


def use(game, name, *targets):
    return game.play(f"use {name}", *(f"target {each}" for each in targets)).resolve()


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("Nom, Servant of Earth", "earth"),
        ("Seeryn, Servant of Fire", "fire"),
        ("Silv, Servant of Air", "air"),
        ("Unda, Servant of Water", "water"),
    ],
)
def test_servants(name, element):
    game = use(Duel([name], [RIVAL]), name, "enemy Rival")
    assert (game.second("Rival").elements, game.first(name).counters) == ({element}, 1)


@pytest.mark.parametrize(
    "name",
    [
        "Kojjbel",
        "Maglax, Lodestone Seeker",
        "Qwun, Solitary Scout",
        "Savitsa",
        "Thar'lyn, AZAIA Spy",
        "Toadore",
    ],
)
def test_abilities_that_need_their_creature_engaged(name):
    game = fight([HERO, name, "Jab"], [RIVAL, "Jab"])
    assert f"use {name}" not in offered(game) | offered(game.play("strike Jab"))


def test_afjak():
    game = use(Duel(["Afjak", ALLY], [RIVAL]), "Afjak", "own Ally")
    assert (game.first("Afjak").alive, game.first("Ally").counters) == (False, 1)


def test_astimal():
    game = use(Duel(["Ast'imal"], [RIVAL, GUARD]), "Ast'imal", "enemy Rival")
    assert (game.seat, game.moves) == ("second", ["choose own Guard"])
    game.play("choose own Guard")
    assert (game.second("Rival").space, game.second("Guard").space) == (4, 3)
    assert game.first("Ast'imal").elements == set()


@pytest.mark.parametrize(("answer", "top"), [("yes", "Place 3"), ("skip", "Place 2")])
def test_blazier(answer, top):
    name = "Blazier, Citadel Cartographer"
    game = use(Duel([name, *numbered(location, "Place", 3)], [RIVAL]), name).play(answer)
    assert (game.deck(0, "location")[0], game.first(name).elements) == (top, set())


@pytest.mark.parametrize(
    ("name", "damage"), [("Donmar, Tablet Translator", 15), ("Ulmar, Perithon Racer", 35)]
)
def test_expending_to_heal_or_hurt(name, damage):
    game = use(Duel([name, THORNS], [RIVAL]).resolve(), name, "enemy Rival")
    assert (game.second("Rival").damage, game.first(name).elements) == (damage, set())


def test_enre_hep():
    name = "Enre-hep, High Muge of the Desert"
    game = Duel([name, BOLT], [RIVAL, GUARD]).play(f"cast Bolt with {name}", "target enemy Rival")
    use(game, name, "burst 1").play("target enemy Guard").resolve()
    assert (game.second("Rival").damage, game.second("Guard").damage) == (10, 10)
    game = Duel([name], [rival(counters=1), BOLT]).play("cast Bolt with Rival", "target own Rival")
    assert f"use {name}" not in game.moves


def test_gareep():
    assert use(Duel(["Gareep"], [RIVAL]), "Gareep").hive
    slay = mugic("Slay", "destroy target creature", cost=0)
    game = Duel(["Gareep", ALLY, HERO, slay, slay, slay], [RIVAL, GUARD])
    for victim, counters in (("enemy Guard", 2), ("own Ally", 3), ("own Hero", 3)):
        assert cast(game, "Slay", victim, caster="Gareep").first("Gareep").counters == counters


@pytest.mark.parametrize(("elements", "left"), [("water", 5), ("air", 15)])
def test_herken(elements, left):
    game = Duel(["Herken", THORNS], [rival(elements=elements)]).resolve()
    assert use(game, "Herken", "enemy Rival").second("Rival").damage == left


def test_hiadrom():
    name = "Hiadrom, Rock Ripper"
    hiadrom = use(Duel([name], [RIVAL]), name).first(name)
    assert (hiadrom.energy, hiadrom.elements) == (70, set())


def test_hune_canin():
    warp = location("Warp", "on reveal: creatures get +20 power and -15 speed and +5 energy")
    game = use(Duel(["Hune Canin", warp], [RIVAL]).resolve(), "Hune Canin", "enemy Rival")
    assert game.second("Rival").values[:5] == [50, 50, 50, 50, 105]


def test_ifjann():
    game = Duel(["Ifjann", ALLY, BOLT], [RIVAL, GUARD, HERO]).play("use Ifjann")
    assert {"target own Ifjann", "target enemy Hero"}.isdisjoint(game.moves)
    game.play("target own Ally").resolve().play("cast Bolt with Ifjann")
    assert "target own Ally" not in game.moves


def test_ihunkalin():
    name = "Ihun'kalin, Psionic Master"
    game = fight([name, "Jab", NOTE], [RIVAL, "Feint"]).play(f"use {name}", "choose Note").resolve()
    assert strike(game, "Jab").second("Rival").damage == 15
    assert strike(game, "Feint", "Jab").second("Rival").damage == 20


def test_kaal():
    assert blow("Kaal", elemental("fire")) == 15
    game = Duel(["Kaal", ALLY, HERO], [RIVAL]).play("move Ally to 4")
    assert use(game, "Kaal", "enemy Rival").second("Rival").damage == 5


def test_khenti():
    assert blow("Khenti", "Jab") == 15
    assert 5 not in spaces(Duel(["Khenti"], [RIVAL, GUARD]), "Khenti")
    assert 5 in spaces(use(Duel(["Khenti"], [RIVAL, GUARD]), "Khenti"), "Khenti")


def test_khybon():
    name, spark = "Khybon, Magma Dam Overseer", mugic("Spark", "caster gets fire", cost=0)
    game = fight([HERO, name, "Feint", *[spark] * 5], [RIVAL, "Feint"], "6v6")
    for tokens in range(1, 6):
        assert f"use {name} (ability 2)" not in game.moves
        assert use(game, name).first(name).tokens == tokens
        cast(game, "Spark", caster=name)
    use(game, f"{name} (ability 2)")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (40, 40)
    assert (game.first(name).damage, game.first(name).tokens) == (0, 0)


@pytest.mark.parametrize("base", [0, 40])
def test_kojjbel(base):
    game = fight(["Kojjbel", attack("Hit", base=base)], [RIVAL, "Feint"]).play("strike Hit")
    assert use(game, "Kojjbel", "burst 1").second("Rival").damage == 15


def test_korg():
    game = Duel([HERO, THORNS], ["Korg"]).resolve().play("move Hero to 4")
    assert use(game, "Korg", "own Korg").second("Korg").damage == 15
    game = Duel(["Korg", THORNS], [RIVAL]).resolve()
    assert use(game, "Korg", "own Korg").first("Korg").damage == 25


def test_lomma():
    name = "Lomma, Desert Wanderer"

    def attacked(answer, card):
        game = fight([HERO, TYPED["fire"], "Jab"], [RIVAL, name, "Feint"])
        return game.play(answer, f"strike {card}")

    assert use(attacked(f"intercept {name}", "Fire"), name, "burst 1").second(name).damage == 0
    assert use(attacked("skip", "Fire"), name, "burst 1").second("Rival").damage == 10
    assert f"use {name}" not in attacked(f"intercept {name}", "Jab").moves


def test_maglax():
    name = "Maglax, Lodestone Seeker"
    game = fight([HERO, SMASH, "Jab"], [name, "Feint"]).play("strike Smash")
    use(game, name, "burst 1")
    assert (game.first("Hero").damage, game.second(name).damage) == (30, 30)
    assert strike(game, "Feint", "Jab").first("Hero").damage == 30


def test_najarin_younger():
    name = "Najarin, Younger"
    game = cast(Duel([name, BOLT, NOTE], [RIVAL]), "Bolt", "enemy Rival", caster=name)
    assert set(use(game, name, "Bolt").moves) == {"choose Bolt", "choose Note"}
    assert game.play("choose Note").mugic_in_hand(0) == ["Bolt"]


@pytest.mark.parametrize(("needed", "dealt"), [(90, 15), (95, 5)])
def test_odu_bathax(needed, dealt):
    name = "Odu-Bathax, Reservoir Reclaimer"
    assert blow(name, elemental("earth")) == 15
    trial = attack("Try", base=5, effect=f"check courage {needed}: deal 5")
    game = use(fight([name, trial], [RIVAL, "Feint"]), name)
    assert strike(game, "Try").second("Rival").damage == dealt


@pytest.mark.parametrize(("elements", "each"), [("fire", 15), ("air", 5)])
def test_piddan(elements, each):
    game = fight([hero(elements=elements), "Piddan", elemental("fire")], [RIVAL, "Feint"])
    assert strike(use(game, "Piddan", "own Hero"), "Surge").second("Rival").damage == each + 10
    assert strike(game, "Feint", "Surge").second("Rival").damage == 2 * each + 10


def test_porthyn():
    game = fight([hero(counters=1), "Jab", BOLT], [RIVAL, "Porthyn", "Feint"])
    strike(cast(use(game, "Porthyn", "own Rival"), "Bolt", "enemy Rival"), "Jab")
    assert (game.second("Rival").damage, game.second("Porthyn").damage) == (5, 10)


def test_qwun():
    name = "Qwun, Solitary Scout"
    game = use(fight([name, "Stick", "Jab"], [RIVAL, "Stick"]), name)
    assert (game.first(name).face_up, game.second("Rival").face_up) == (True, False)


def test_rathtab():
    name = "Rath'tab, Mind Scryer"
    game = Duel([name, NOTE], [rival(speed=0, elements="fire; air")]).play(f"use {name}")
    assert game.moves == ["target enemy Rival"]
    game.play("target enemy Rival", "choose Note", "element air")
    assert game.second("Rival").elements == {"fire"}


def test_savitsa():
    blows = numbered(attack, "Blow", 6)
    game = use(fight(["Savitsa", *blows], [RIVAL, *blows]), "Savitsa")
    game.play(*["choose Blow 1", "choose Blow 2"] * 2)
    assert game.discards(0) == game.discards(1) == ["Blow 1", "Blow 2"]
    assert game.hand(0)[:2] == game.hand(1) == ["Blow 3", "Blow 4"]


def test_skithia():
    name, mixed = "Skithia, Gothos Spy", attack("Mixed", fire=0, air=0)
    game = fight([name, "Jab"], [RIVAL, TYPED["fire"], mixed, TYPED["water"]])
    assert use(game, name, "enemy Rival").second("Rival").damage == 10


def test_taffial():
    name = "Taffial, Cothica Hunter"
    cheap, fair, dear = (attack(f"Worth {bp}", bp=bp) for bp in (1, 2, 3))
    game = fight([name, cheap, dear, fair, *numbered(attack, "Blow", 4)], [RIVAL, "Feint"])
    use(strike(game, "Worth 1", "Feint", "Worth 3"), name).play("choose Worth 2")
    assert set(game.moves) == {"choose Worth 1", "choose Worth 2"}
    assert game.play("choose Worth 1").hand(0) == ["Blow 1", "Worth 1"]
    empty = location("Void", "on reveal: drop held attacks")
    game = use(Duel([name, empty, *numbered(attack, "Blow", 4)], [RIVAL]).resolve(), name)
    assert game.hand(0) == ["Blow 3"]


def test_tharlyn():
    name = "Thar'lyn, AZAIA Spy"
    game = use(fight([name, SMASH, "Jab"], [RIVAL, "Feint"]), name)
    assert strike(game, "Smash", "Feint", "Jab").second("Rival").disciplines == (20,) * 4


@pytest.mark.parametrize(("elements", "courage"), [("earth", 150), ("air", 100)])
def test_tharc(elements, courage):
    name = "Tharc, Tablet Translator"
    game = use(Duel([name], [rival(elements=elements)]), name, "enemy Rival")
    assert game.second("Rival").courage == courage


def test_toadore():
    game = use(fight(["Toadore", ALLY, "Stick", "Stick", "Jab"], [RIVAL, "Stick"]), "Toadore")
    assert not (game.first("Toadore").equipped)
    assert not (game.second("Rival").equipped)
    assert game.first("Ally").equipped


@pytest.mark.parametrize(("elements", "opener"), [("air", "second"), ("fire", "first")])
def test_ylinne(elements, opener):
    game = fight([HERO, "Jab"], [rival(elements=elements), "Ylinné", "Jab"])
    assert use(game, "Ylinné", "own Rival").settle().seat == opener
    assert strike(game, "Jab", "Jab").first("Hero").damage == 15


def test_yondaf():
    name = "Yondaf, Symbiotic Infector"
    plague = location("Plague", "on reveal: infect enemy creatures")
    game = Duel([name, plague], [RIVAL]).resolve()
    assert game.first(name).infected
    assert f"use {name}" not in game.moves
    game = Duel([name, plague], [RIVAL, GUARD]).resolve().play(f"use {name}", "target enemy Rival")
    game.play(f"choose own {name}", "choose enemy Rival", "choose enemy Guard").resolve()
    assert (game.second("Rival").damage, game.second("Guard").infected) == (10, False)


def test_porthyn_shields_nobody_once_he_has_fallen():
    slay = mugic("Slay", "destroy target creature")
    game = fight([hero(counters=2), "Jab", slay, BOLT], [RIVAL, "Porthyn", "Feint"])
    cast(use(game, "Porthyn", "own Rival"), "Slay", "enemy Porthyn")
    assert cast(game, "Bolt", "enemy Rival").second("Rival").damage == 10


def test_tharc_gives_one_gain():
    name = "Tharc, Tablet Translator"
    eager = rival(elements="earth", effect="when self gains disciplines: put 1 counter on self")
    assert use(Duel([name], [eager]), name, "enemy Rival").second("Rival").counters == 1


@pytest.mark.parametrize(
    ("name", "target", "counters", "elements"),
    [
        ("Gareep", None, 1, {"earth"}),
        ("Herken", "enemy Rival", 0, {"water"}),
        ("Hune Canin", "enemy Rival", 2, set()),
        ("Ifjann", "own Ally", 1, set()),
        ("Kaal", "enemy Rival", 1, {"fire"}),
        ("Khenti", None, 0, set()),
        ("Kojjbel", "burst 1", 1, set()),
        ("Korg", "enemy Rival", 1, {"water"}),
        ("Lomma, Desert Wanderer", "burst 1", 0, {"water"}),
        ("Maglax, Lodestone Seeker", "burst 1", 0, set()),
        ("Odu-Bathax, Reservoir Reclaimer", None, 1, set()),
        ("Piddan", "enemy Rival", 0, {"fire"}),
        ("Porthyn", "own Ally", 1, set()),
        ("Qwun, Solitary Scout", None, 1, set()),
        ("Savitsa", None, 1, set()),
        ("Skithia, Gothos Spy", "enemy Rival", 1, {"fire", "earth"}),
        ("Taffial, Cothica Hunter", None, 1, set()),
        ("Thar'lyn, AZAIA Spy", None, 0, set()),
        ("Tharc, Tablet Translator", "enemy Rival", 0, {"earth"}),
        ("Toadore", None, 0, set()),
        ("Ylinné", "enemy Rival", 0, {"air"}),
    ],
)
def test_what_is_left_after_paying(name, target, counters, elements):
    game = fight([name, ALLY, TYPED["fire"]], [RIVAL, "Feint"]).play("strike Fire", f"use {name}")
    if target:
        game.play(f"target {target}")
    assert (game.first(name).counters, game.first(name).elements) == (counters, elements)
