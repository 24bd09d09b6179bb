import pytest

from tests.render.made_up import card_row
from tests.render.studied import TYPED, estimate, report, tournament


def said(result, topic):
    return result["findings"].filter(topic=topic)["finding"].to_list()


@pytest.mark.parametrize(
    ("seats", "claim"),
    [
        ((0.55, 0.56), "Going first is an advantage at every skill level"),
        ((0.45, 0.44), "Going second is an advantage at every skill level"),
        ((0.55, 0.45), "Which seat is better depends on skill"),
        ((0.505, 0.55), "Going first is an advantage with scripted, but is not shown"),
        ((0.505, 0.495), "Neither seat is shown to be better"),
    ],
)
def test_the_seat_claim_follows_the_intervals(seats, claim):
    (sentence,) = said(report(seats), "first player")
    assert sentence.startswith(claim)


def test_findings_come_largest_first_with_figure_interval_and_player():
    found = report(seats=(0.53, 0.53))["findings"]
    assert found["size"].to_list() == pytest.approx([0.07, 0.03, 0])
    for part in (TYPED, "+7.0 points (+6.5 to +7.5)", "scripted play", "every skill"):
        assert part in found["finding"][0]


def test_a_verdict_that_another_level_rules_out_is_said_to_depend_on_skill():
    sentence = said(report(gaps=(0, -0.08), agreement="depends on skill"), "cards")[0]
    for part in ("is weak in scripted play: -8.0", "depends on skill"):
        assert part in sentence


def test_an_unconfirmed_verdict_is_said_neither_to_hold_nor_to_depend():
    sentences = " ".join(said(report(gaps=(0.02, 0.08), agreement="unconfirmed"), "cards"))
    assert "No second level confirms it" in sentences
    assert "holds" not in sentences
    assert "depends" not in sentences


def test_with_fixed_decks_cards_are_judged_by_impact():
    result = report(
        run={"decks": ["mine", "yours"]},
        cards=[card_row("Ace", 0.2, verdict=None)],
        impact=[{"rules": "basic", "card": "Ace", **estimate("impact", -0.05), "verdict": "weak"}],
    )
    assert "Ace is weak: its impact is -5.0 points (-6.0 to -4.0)" in said(result, "cards")[0]


def test_a_switch_that_barely_clears_zero_is_not_named():
    usual = {"rules": "basic", "metric": "draw_rate", "base": 0.3}
    switches = [
        {**usual, "variant": name, "value": 0.3 + delta, **estimate("delta", delta)}
        for name, delta in (("slight", 0.011), ("plus", -0.1))
    ]
    (sentence,) = said(report(switches=switches), "rule switches")
    assert "plus lowers the draw rate from 30.0% to 20.0%" in sentence


def test_a_deck_is_best_only_if_it_beats_every_other():
    matchups = tournament()["matchups"]
    assert "Ash beats every other" in said(report(matchups=matchups), "decks")[0]
    unsure = matchups.with_columns(score_low=0.3)
    assert said(report(matchups=unsure), "decks")[0].startswith("No deck is shown")
