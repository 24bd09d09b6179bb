"""The path of an event, and the steps that steer an ability."""

import pytest

from tests.games.chaotic.duel import Duel, creature, location, mugic

FOE = creature("Foe")
BAR = "self cannot gain counters"
REPLACE = "instead when self gains a counter: self gets +10 power per amount"
TRIGGER = "when self gains a counter: self gets +1 speed per amount"


def sung(effect, text=None, cost=0, counters=0, allies=(), enemies=(FOE,)):
    """Hero has just cast a mugic with the effect."""
    hero = creature("Hero", effect=text, counters=counters)
    game = Duel([hero, *allies, mugic("Song", effect, cost=cost), "Feint"], [*enemies, "Feint"])
    return game.play("cast Song with Hero")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([TRIGGER], (2, 50, 52)),
        ([TRIGGER, REPLACE], (0, 70, 50)),
        ([TRIGGER, REPLACE, REPLACE], (0, 70, 50)),
        ([TRIGGER, REPLACE, BAR], (0, 50, 50)),
    ],
)
def test_an_event_is_barred_or_else_replaced_once_or_else_happens(texts, expected):
    hero = sung("put 2 counters on self", "; ".join(texts)).first("Hero")
    assert (hero.counters, hero.power, hero.speed) == expected


def test_what_a_replacement_causes_is_not_replaced_again_but_triggers():
    text = f"instead when self gains a counter: put 2 counters on self per amount; {TRIGGER}"
    hero = sung("put 2 counters on self", text).first("Hero")
    assert (hero.counters, hero.speed) == (4, 54)


@pytest.mark.parametrize(("head", "power"), [("when", 50), ("as", 60)])
def test_only_a_trigger_on_the_burst_can_be_answered(head, power):
    text = f"{head} self gains a counter: self gets +10 power; pay 1 counter: heal 5"
    game = sung("put 1 counter on self", text)
    assert "use Hero" in game.moves
    assert game.first("Hero").power == power


@pytest.mark.parametrize(
    ("effect", "damage"),
    [
        ("(deal 5 to self) 3 times", 15),
        ("((deal 5 to self) 2 times, deal 1 to self) 3 times", 33),
        ("(deal 5 to self) per creature", 10),
        ("(deal 5 to self) per infected creature", 0),
        ("(deal 1 to self) per own energy", 60),
        ("(deal 5 to self, stop if own damage > 5) 9 times, deal 1 to self", 10),
        ("(deal 5 to self) if own turn, else (deal 20 to self)", 5),
        ("(deal 5 to self) if hive is active, else (deal 20 to self)", 20),
        ("(fire: deal 5 to self), else (deal 20 to self), deal 1 to self", 21),
        ("deal 5 to self, else (deal 20 to self)", 5),
        ("deal 5 to infected creatures, else (deal 20 to self)", 20),
    ],
)
def test_loops_and_else(effect, damage):
    assert sung(effect).first("Hero").damage == damage


@pytest.mark.parametrize(("answer", "damage"), [("yes", 5), ("skip", 20)])
def test_else_follows_a_group_that_is_declined(answer, damage):
    game = sung("may (deal 5 to self), else (deal 20 to self)")
    assert game.play(answer).first("Hero").damage == damage


def test_an_optional_loop_ends_when_it_is_declined():
    game = sung("may (deal 5 to self) 9 times").play("yes", "yes", "skip")
    assert (game.first("Hero").damage, "yes" in game.moves) == (10, False)


@pytest.mark.parametrize("spent", [0, 2])
def test_a_cost_of_x_takes_any_of_the_casters_counters(spent):
    game = sung("deal 10 to enemy creatures per counters spent", cost="X", counters=3)
    assert game.moves == [f"spend {number}" for number in range(4)]
    game.play(f"spend {spent}")
    assert (game.first("Hero").counters, game.second("Foe").damage) == (3 - spent, 10 * spent)


def test_creatures_counted_in_addition_outlast_the_caster():
    ant = creature("Ant", subtypes="Mandiblor", effect="self gets +5 power per allied Mandiblor")
    game = sung("count 2 more Mandiblor, destroy self", allies=[ant])
    assert game.first("Ant").power == 65


def test_a_mirage_stays_on_the_board_until_another_sends_it_back():
    oasis, dune = (
        location(name, f"on the board: creatures in mirage get +10 {stat}")
        for name, stat in (("Oasis", "power"), ("Dune", "speed"))
    )
    game = Duel([creature("Hero"), oasis, "Field"], [FOE, dune, "Field"])
    game.play("move Hero to 0", "space 0")
    assert (game.mirage, game.first("Hero").power) == (("Oasis", 0), 60)
    assert game.deck(0, "location") == ["Field"]
    game.play("move Foe to 5", "space 5")
    assert (game.mirage, game.location) == (("Dune", 5), "Field")
    assert (game.first("Hero").power, game.second("Foe").speed) == (50, 60)
    assert game.deck(0, "location") == ["Oasis"]


def test_a_rules_condition_does_not_count_a_creature_that_has_just_fallen():
    """The mugic's second step comes while its first victim is still on its way out."""
    guarded = creature("Guarded", effect="self takes 10 less if any allied creature with range")
    archer = creature("Archer", energy=5, effect="range")
    volley = mugic("Volley", "destroy enemy creatures with range, deal 15 to enemy creatures")
    game = Duel([creature("Singer", counters=1), volley], [guarded, archer])
    game.play("cast Volley with Singer").resolve()
    assert not game.second("Archer").alive
    assert game.second("Guarded").damage == 15


@pytest.mark.parametrize("bystander", [None, "creatures get +5 power if its courage > 10"])
@pytest.mark.parametrize("change", ["set courage of self to 10", "self gets -40 courage"])
def test_a_triggers_condition_sees_the_change_that_set_it_off(change, bystander):
    timid = "when self loses disciplines and while own courage < 30: deal 7 to self"
    hero = creature("Hero", counters=1, effect=timid)
    game = Duel([hero, mugic("Song", change)], [creature("Foe", effect=bystander)])
    assert game.play("cast Song with Hero").resolve().first("Hero").damage == 7


def test_a_condition_reads_energy_that_is_below_0_until_it_applies():
    hero = creature("Hero", energy=10, effect="self gets +50 energy if its energy < 20")
    game = Duel([hero], [creature("Foe", effect="enemy creatures get -20 energy")])
    assert game.first("Hero").energy == 40


@pytest.mark.parametrize(("courage", "power"), [(50, 60), (30, 50)])
def test_a_change_of_types_reads_the_stats_on_the_card(courage, power):
    effect = "self gets +20 courage; self counts as Danian if own courage > 40"
    hero = creature("Hero", courage=courage, effect=f"{effect}; Danian creatures get +10 power")
    game = Duel([hero], [FOE])
    assert game.first("Hero").power == power
    assert game.play("move Hero to 0").first("Hero").power == power


@pytest.mark.parametrize(("elements", "courage"), [("fire", 50), ("", 70)])
def test_a_loss_of_abilities_reads_the_elements_on_the_card(elements, courage):
    hero = creature("Hero", elements=elements, effect="self gets fire and +20 courage")
    game = Duel([hero, location("Marsh", "creatures with fire lose abilities")], [FOE])
    assert game.first("Hero").courage == courage
