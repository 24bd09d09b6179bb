"""Which edits a designer could accept."""

import pytest

from simulator.inputs.rewriting.sheets import SheetCopy
from simulator.studies.tuning.draft import Draft, Edit
from simulator.studies.tuning.edits import Editor, edited
from tests.jobs import make_job
from tests.studies.sheets import creatures, twins, write_sheet

HUNTER = "on play: destroy opposite enemy if its attack <= {}"
LATE = "self gets +3 attack if round >= {}"
ITEM = {"type": "item", "attack": 1, "gold": 0, "price": 3}


def draft_of(folder, game, cards):
    job = make_job(game, cards=write_sheet(folder / "set.csv", cards))
    return Draft(job, Editor(job.game, job.pool, ()))


@pytest.mark.parametrize(
    ("card", "changes", "is_acceptable"),
    [
        ({}, {"attack": 2, "gold": 0}, True),
        ({}, {"attack": 2, "gold": 2}, False),
        (ITEM, {"attack": 2, "price": 2}, True),
        (ITEM, {"attack": 2, "price": 4}, False),
        (ITEM, {"attack": 0}, False),
        ({"effect": HUNTER.format(3)}, {"attack": 0, "gold": 0}, True),
        ({"effect": HUNTER.format(3)}, {"effect": HUNTER.format(4)}, True),
        ({"effect": HUNTER.format(3)}, {"effect": HUNTER.format(6)}, False),
        ({"effect": LATE.format(2)}, {"effect": LATE.format(3)}, True),
        ({"effect": LATE.format(2)}, {"effect": LATE.format(1)}, False),
    ],
)
def test_a_lanes_card_moves_one_way_and_keeps_its_point(card, changes, is_acceptable, tmp_path):
    cards = [{**each, "gold": 1} for each in creatures("Red")]
    cards[0] |= card
    draft = draft_of(tmp_path, "lanes", cards)
    assert draft.allows(0, edited(draft.card(0), changes), -1) == is_acceptable


def test_no_option_blanks_an_effect(tmp_path):
    cards = creatures("Red")
    cards[0]["effect"] = "other allies get +4 attack"
    draft = draft_of(tmp_path, "lanes", cards)
    effects = {card["effect"] for card in draft.options(0, -1, draft.job.pool, is_far=True)}
    assert "other allies get +1 attack" in effects
    assert "other allies get +0 attack" not in effects


def test_a_card_whose_effect_was_cut_can_pay_in_attack_too(tmp_path):
    cards = creatures("Red")
    cards[0]["effect"] = "other allies get +4 attack"
    draft = draft_of(tmp_path, "lanes", cards)
    halved = edited(draft.card(0), {"effect": "other allies get +2 attack"})
    options = draft.with_edit(0, Edit(halved, -1, "")).options(0, -1, draft.job.pool, is_far=True)
    assert (0, "other allies get +1 attack") in [(c["attack"], c["effect"]) for c in options]


@pytest.mark.parametrize(
    ("sides", "way", "is_allowed"),
    [
        ({"east": 4}, -1, True),
        ({"east": 6}, 1, True),
        ({"east": 8}, 1, False),
        ({"north": 4}, 1, False),
        ({"north": 4}, -1, False),
    ],
)
def test_a_weakened_card_may_go_on_or_go_back_but_not_past_its_start(
    sides, way, is_allowed, tmp_path
):
    draft = draft_of(tmp_path, "triad", twins(sides=(3, 7, 5, 4)))
    draft = draft.with_edit(0, Edit(edited(draft.card(0), {"east": 5}), -1, ""))
    assert draft.allows(0, edited(draft.card(0), sides), way) == is_allowed


def test_a_column_that_the_sheet_lacked_gets_every_cards_value(tmp_path):
    pool = draft_of(tmp_path, "triad", twins(10)).job.pool
    names = ["Twin 0", "Twin 1"]
    sheet = SheetCopy({"name": "Name"}, [{"name": name} for name in names], names)
    assert sheet.text({("Twin 0", "east"): 6}, pool) == "Name,east\nTwin 0,6\nTwin 1,7\n"
