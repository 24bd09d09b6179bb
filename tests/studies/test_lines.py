"""Improving a deck that is already good must not wreck it."""

from contextlib import closing

import pytest

from simulator.runs.executor import Processes
from simulator.runs.runner import Runner
from simulator.studies.decks.lines import Line, improve
from simulator.studies.decks.workshop import Mix, Workshop
from tests.jobs import make_job
from tests.studies.sheets import twins, write_sheet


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
