import pytest

from simulator.render.screens import studies
from tests.render import studied
from tests.render.made_up import card_row


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


CROWDED = studied.report(
    cards=[card_row(f"Card {n}", 0.1, rules=f"rules {n % 4}") for n in range(200)],
    run={"out": "there"},
)


@pytest.mark.parametrize(
    ("view", "result"),
    [
        (studies.report_summary, CROWDED),
        (studies.comparison, studied.comparison(others=100)),
        (studies.tournament, studied.tournament([f"Deck {n}" for n in range(40)])),
    ],
)
def test_each_view_fits_one_screen(view, result):
    shown = view(result).splitlines()
    assert len(shown) <= 23
    assert max(map(len, shown)) <= 80


def test_a_comparison_has_deltas_verdicts_and_only_clear_shifts():
    shown = lines(studies.comparison(studied.comparison("Ogre")))
    assert "first player's score 40.0% 45.0% +5.0 (+4.0 to +6.0) higher" in shown
    assert "draw rate 40.0% 40.5% +0.5 (-0.5 to +1.5) unclear" in shown
    assert "Ogre -6.0 (-7.0 to -5.0) strong fair" in shown
    assert "Other 0 +3.0 (+2.0 to +4.0) fair fair" in shown
    assert not any("Lucky" in line or "side A" in line for line in shown)


def test_a_tournament_has_its_matrix_ratings_and_equilibrium():
    shown = lines(studies.tournament(studied.tournament()))
    assert "2 Birch 40.0% - 60.0%" in shown
    assert "Ash 40 (35 to 45) 50.0% 100%" in shown
