"""Improving a deck that is already good must not wreck it."""

from contextlib import closing
from itertools import chain

import numpy as np
import pytest

from simulator.runs.executors.executor import Processes
from simulator.runs.runner import Runner
from simulator.studies.decks.breeding import Breeder, _draw
from simulator.studies.decks.counter import counter_decks
from simulator.studies.decks.crossing import crossed
from simulator.studies.decks.field import overlap
from simulator.studies.decks.leaps import leaps
from simulator.studies.decks.lines import Line, _quantile, improve
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.values import Values
from simulator.studies.decks.workshop import Mix, Workshop
from tests.jobs import make_job
from tests.studies.sheets import creatures, twins, varied, write_sheet


@pytest.mark.parametrize(("start", "jump"), [("Giant", "Twin"), ("Twin", "Giant")])
def test_a_step_stands_only_if_the_deck_did_not_fall(tmp_path, monkeypatch, start, jump):
    sheet = write_sheet(tmp_path / "cards.csv", [*twins(5), *twins(5, (10, 10, 10, 10), "Giant")])
    job = make_job("triad", cards=sheet, players="random")
    hands = {
        name: tuple(job.pool.index(f"{name} {n}") for n in range(5)) for name in ("Giant", "Twin")
    }
    monkeypatch.setattr(Line, "climb", lambda line, shop: setattr(line, "deck", hands[jump]))
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        line = Line.start(shop, hands[start], None)
        improve(shop, [line], Mix.even([hands["Twin"]]), [2_000])
    assert line.deck == hands["Giant"]


def test_a_costly_card_gets_more_tries_and_room_is_made_for_it(tmp_path):
    """The hand is at its limit. The Giant fits only once two Twins have given way to Cubs."""

    def cards(count, ranks, name, level):
        return [card | {"level": level} for card in twins(count, ranks, name)]

    even = 5, 5, 5, 5
    sheet = [*cards(300, even, "Twin", 5), *cards(100, even, "Cub", 2)]
    sheet = write_sheet(tmp_path / "cards.csv", [*sheet, *cards(1, (10,) * 4, "Giant", 10)])
    job = make_job("triad", cards=sheet, rules="ff8,max-total-level=25", players="random")
    hand, giant = tuple(job.pool.index(f"Twin {n}") for n in range(5)), job.pool.index("Giant 0")
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        assert (shop.breeder.obstacles(hand, None, 8) > 1).nonzero()[0].tolist() == [giant]
        line = Line.start(shop, hand, None)
        improve(shop, [line], Mix.even([hand]), [20_000])
    assert giant in line.deck


def lanes_job(tmp_path, cards):
    sheet, rules = (
        write_sheet(tmp_path / "cards.csv", cards),
        "blitz,no-items,deck-size=12,copies=2",
    )
    return make_job("lanes", cards=sheet, rules=rules, players="random")


@pytest.mark.parametrize("are_kin", [False, True])
def test_kin_learn_a_card_from_games_that_only_one_of_them_played(tmp_path, are_kin):
    sheet = write_sheet(tmp_path / "cards.csv", [*twins(40), *twins(1, (10,) * 4, "Giant")])
    job = make_job("triad", cards=sheet, players="random")
    hand, giant = tuple(job.pool.index(f"Twin {n}") for n in range(5)), job.pool.index("Giant 0")
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        lines = [Line.start(shop, hand, None) for _ in range(2)]
        lines[1].shunned = frozenset([giant])
        improve(shop, lines, Mix.even([hand]), [4_000] * 2, lines * are_kin)
    trying, shunning = (line.values.of_next_copy(hand)[giant] for line in lines)
    assert (shunning > trying / 3 > 0) == are_kin


def test_a_leap_drops_both_copies_of_a_card_that_only_looks_good_and_never_takes_it_back(tmp_path):
    """The fit is told that the Idol is the best card, though it has no attack."""
    idol = {**creatures("Ash", 1, attack=0)[0], "name": "Idol"}
    job = lanes_job(tmp_path, [*creatures("Ash", 12), idol])
    idol = job.pool.index("Idol")
    others = [card for card in range(len(job.pool)) if card != idol]
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        line = Line.start(shop, shop.breeder.tidy([idol, idol, *others[:10]]), "Ash")
        line.values._terms[0, idol], foes = 0.1, Mix.even([line.deck])
        (card, line.deck), *_ = leaps(shop, line, foes, 6_000)
        assert (card, idol in line.deck) == (idol, False)
        line.shunned = frozenset([idol])
        line.climb(shop)
        assert idol not in line.deck
        line.shunned = frozenset()
        line.climb(shop)
        assert idol in line.deck


@pytest.mark.parametrize(("rivals_attack", "challengers"), [(3, 1), (0, 4)])
def test_challengers_fill_the_places_of_hopeless_factions(tmp_path, rivals_attack, challengers):
    rivals = (creatures(name, 8, attack=rivals_attack) for name in ("Birch", "Cedar", "Elm"))
    job = lanes_job(tmp_path, [*creatures("Ash", 8, attack=3), *chain(*rivals)])
    with closing(Runner(Processes(1))) as runner:
        metagame = Metagame(Workshop(job, runner))
        metagame.grow(5, 15_000, announce=False)
    assert len(metagame._challengers) == challengers
    shunning = [line for line in (*metagame.lines, *metagame._challengers) if line.shunned]
    assert bool(shunning) == (challengers > 1)


def test_what_is_learned_of_gear_on_a_creature_moves_with_the_two():
    """The made-up results reward one piece of gear, and only on one creature."""
    job, random = make_job("chaotic"), np.random.RandomState(1)
    breeder = Breeder(job)
    deck = next(each for each in breeder.starters(random, 3) if len(set(each[:12])) == 12)
    paired = breeder.paired_places(deck)
    assert paired.tolist() == [[place, 6 + place] for place in range(6)]
    copies = np.tile(deck, (4_000, 1))
    copies[:, :6], copies[:, 6:12] = (
        np.array(deck[start : start + 6])[random.rand(4_000, 6).argsort(axis=1)] for start in (0, 6)
    )
    is_borne = ((copies[:, :6] == deck[0]) & (copies[:, 6:12] == deck[6])).any(axis=1)
    values = Values(breeder.sections, breeder.ordered_places(deck), paired)
    values.note(deck, copies, 0.1 * is_borne)
    Values.fit([values])
    worths = values.worth(copies)
    assert worths[is_borne].min() - worths[~is_borne].max() == pytest.approx(0.1, abs=0.01)


def test_crossing_takes_each_part_from_the_deck_that_has_the_better():
    """Both are one deck, spoilt: one has its cheapest attacks, and one its frailest creatures."""
    job = make_job("chaotic", players="random")
    pool = job.pool
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        deck = shop.breeder.starters(shop.random, 1)[0]
        one, other = (Line.start(shop, deck, None) for _ in range(2))
        for line, spoilt, worth in ((one, "attack", "bp"), (other, "creature", "energy")):
            line.values._terms[0] = [
                -card[worth] / 10 if card["type"] == spoilt else card.name in names_in(pool, deck)
                for card in pool
            ]
            for _ in range(3):
                line.climb(shop)
        best = crossed(shop, one.deck, other.deck, Mix.even([deck]), 6_000)
    assert (best[:12], best[18:38]) == (one.deck[:12], other.deck[18:38])


def names_in(pool, deck):
    return {pool[card].name for card in deck}


def test_a_cautious_line_expects_most_of_its_own_cards_and_then_of_those_that_lists_hold(tmp_path):
    sheet = write_sheet(tmp_path / "cards.csv", twins(20))
    job = make_job("triad", cards=sheet, players="random")
    lists = [(0, 1, 2, 3, 4), (0, 5, 6, 7, 8), (0, 5, 9, 10, 11)]
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        line = Line.cautious(shop, lists[0], lists)
        worths = line.values.of_next_copy((19,) * 5)
        assert worths[0] == worths[4] > worths[5] > worths[6] == worths[11] > worths[12] == 0
        improve(shop, [line], Mix.even([lists[0]]), [20_000])
    worths = line.values.of_next_copy((19,) * 5)
    assert abs(worths[0] - worths[12]) < 0.03  # Games overrule it: all the cards are alike.


def test_a_cautious_line_prefers_its_own_line_up_and_seldom_changes_a_creature():
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(make_job("chaotic", players="random"), runner)
        deck = next(e for e in shop.breeder.starters(shop.random, 3) if len(set(e[:12])) == 12)
        line = Line.cautious(shop, deck, [deck])
        moved = [(deck[1], deck[0], *deck[2:]), (*deck[:6], deck[7], deck[6], *deck[8:])]
        own, *others = line.values.worth(np.array([deck, *moved]))
        assert own > max(others)
        changed = line.copies(shop, 0.04, (2_000, 12)) != deck
    assert changed[:, :6].mean() < changed[:, 6:12].mean() / 2  # Creatures, and their gear.


def test_kin_turn_cautious_once_they_have_played_enough(tmp_path):
    job = lanes_job(tmp_path, [*creatures("Ash", 8, attack=3), *creatures("Birch", 8, attack=0)])
    with closing(Runner(Processes(1))) as runner:
        metagame = Metagame(Workshop(job, runner))
        metagame.grow(3, 9_000, announce=False)
        assert {line.is_cautious for line in metagame._kin()} == {False}
        metagame.grow(2, 60_000, announce=False)
    assert {line.is_cautious for line in metagame._challengers} == {True}
    assert [line.is_cautious for line in metagame.lines if line.faction == "Birch"] == [False]


def test_an_assault_brings_a_card_that_the_field_lacks(tmp_path):
    ogre = {**creatures("Ash", 1, attack=12)[0], "name": "Ogre"}
    job = lanes_job(tmp_path, [*creatures("Ash", 24), ogre])
    plain = [card for card in range(len(job.pool)) if job.pool[card].name != "Ogre"]
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        metagame = Metagame(shop, [shop.breeder.tidy(plain[:12])])
        metagame.assail(8_000)
    field = metagame.field
    assert job.pool.index("Ogre") in field.decks[field.shares.argmax()]


def test_an_answer_gives_each_of_the_best_decks_the_card_that_beats_the_mix(tmp_path):
    """The Axe is a poor card, except against trees, which are all that these two decks hold."""
    axe = {**creatures("Ash", 1, attack=1)[0], "name": "Axe"}
    cards = [card | {"tags": "tree" * (n < 24)} for n, card in enumerate(creatures("Ash", 30))]
    job = lanes_job(tmp_path, [*cards, axe | {"effect": "enemy tree cards get -3 attack"}])
    plain = [job.pool.index(f"Ash {number}") for number in range(24)]
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        metagame = Metagame(shop, [shop.breeder.tidy(plain[:12]), shop.breeder.tidy(plain[12:])])
        metagame.answer(10_000)
    old, new = metagame.field.decks[:2], metagame.field.decks[2:]
    assert [job.pool.index("Axe") in deck for deck in new] == [True, True]
    assert all(max(overlap(deck, each) for each in new) > 0.5 for deck in old)
    assert sum(metagame.history[-1][deck] for deck in new) > 0.9


def test_a_factions_leader_is_its_best_deck_against_the_others_and_not_against_itself(tmp_path):
    job = lanes_job(tmp_path, [*creatures("Ash", 12), *creatures("Birch", 6)])
    names = [[f"Ash {n}" for n in range(first, first + 6)] for first in (0, 6)]
    names.append([f"Birch {n}" for n in range(6)])
    duellist, hunter, birch = decks = [tuple(map(job.pool.index, 2 * each)) for each in names]
    with closing(Runner(Processes(1))) as runner:
        metagame = Metagame(Workshop(job, runner), decks)
    field = metagame.field
    for one, other, wins in ((0, 1, 700), (0, 2, 600), (1, 2, 900)):  # In 1,000 deals.
        field.pairs[one, other, 2, 2] = field.pairs[other, one, 0, 0] = wins
        field.pairs[one, other, 0, 0] = field.pairs[other, one, 2, 2] = 1_000 - wins
    field.keep(range(3))
    assert field.decks[field.shares.argmax()] == duellist
    assert metagame.leaders() == [hunter, birch]


def test_a_counter_search_follows_the_best_of_the_known_lists(tmp_path, monkeypatch):
    job = lanes_job(tmp_path, [*creatures("Ash", 30), *varied("Ash", 33, least=4)[30:]])
    cards = [job.pool.index(f"Ash {number}") for number in range(33)]
    started = []
    monkeypatch.setattr(  # As when the first, short ranking is unlucky.
        "simulator.studies.decks.counter.first_lines",
        lambda shop, known, *_: [Line.bold(shop, known[0])],
    )
    monkeypatch.setattr(
        "simulator.studies.decks.counter.improve",
        lambda shop, lines, *_: started.extend(e.deck for e in lines if e.is_cautious),
    )
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        known = [shop.breeder.tidy(cards[first : first + 12]) for first in range(18)]
        best = shop.breeder.tidy([*cards[24:], *cards[30:]])
        counter_decks(shop, Mix.even(known), [*known, best], 100_000)
    assert started[0] == best


@pytest.mark.parametrize("is_known", [False, True])
def test_a_far_weaker_faction_gets_few_games_only_once_a_list_has_shown_it(
    tmp_path, monkeypatch, is_known
):
    job = lanes_job(tmp_path, [*creatures("Ash", 8, attack=3), *creatures("Birch", 8, attack=0)])
    given = []

    def noting(shop, lines, foes, deals):
        given.append({line.faction: own for line, own in zip(lines, deals, strict=True)})

    monkeypatch.setattr("simulator.studies.decks.counter.improve", noting)
    with closing(Runner(Processes(1))) as runner:
        shop = Workshop(job, runner)
        lists = {shop.breeder.faction_of(e): e for e in shop.breeder.starters(shop.random, 1)}
        known = [lists["Ash"], *[lists["Birch"]] * is_known]
        counter_decks(shop, Mix.even([lists["Ash"]]), known, 100_000)
    assert (given[0]["Birch"] < given[0]["Ash"]) == is_known


@pytest.mark.parametrize("count", [0, 1, 7, 900, 70_000])
def test_a_draw_is_the_first_item_whose_weights_so_far_exceed_the_chance(count):
    weights = np.random.RandomState(1).random_sample(300) ** 9 * (np.arange(300) % 3 == 1)
    chances = np.random.RandomState(2).random_sample(count) * np.cumsum(weights)[-1]
    expected = (np.cumsum(weights) > chances[:, None]).argmax(axis=1)
    np.testing.assert_equal(_draw(weights, count, np.random.RandomState(2)), expected)


@pytest.mark.parametrize("size", [1, 2, 5, 30])
def test_quantiles_are_numpys(size):
    numbers = np.random.RandomState(size).standard_normal(size)
    assert [_quantile(numbers, share) for share in (0.25, 0.9)] == pytest.approx(
        np.quantile(numbers, (0.25, 0.9))
    )
