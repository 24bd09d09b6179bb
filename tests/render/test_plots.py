from itertools import combinations

import pytest
from matplotlib.image import imread

from simulator.render.plots.canvas import house_style
from simulator.render.plots.cards import cards_figure
from simulator.render.plots.outcomes import first_player_figure, rules_figure
from simulator.render.sections import write_plots
from tests.render.made_up import HOSTILE, card_row, result_of, rule_row, simulation

UNPLAYED = dict.fromkeys(["score", "score_low", "score_high", "tier_delta", "verdict"])
AWKWARD = {
    "hostile names": simulation(HOSTILE[:2], 20, HOSTILE, pool=HOSTILE[0], decks=HOSTILE[3:]),
    "no card played": result_of([rule_row(margin=0.45)], [card_row("Imp", 0, games=0, **UNPLAYED)]),
    "no cards": result_of([rule_row()], [], tier=None),
}


@pytest.fixture(autouse=True)
def _styled():
    with house_style():
        yield


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_three_pictures_are_written(name, tmp_path):
    write_plots(AWKWARD[name], tmp_path)
    for picture in ("first_player", "rules", "cards"):
        assert imread(tmp_path / f"{picture}.png").std() > 0


def test_outliers_are_named_without_overlap_among_500_cards():
    (axes,) = cards_figure(simulation(cards=500, names=["Planted"])).axes
    assert "Planted" in [text.get_text() for text in axes.texts]
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) >= 20
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert axes.get_title("right").startswith(f"{len(boxes)} of ")


def test_there_is_a_panel_per_rule_set_and_kind_with_tiers_in_order():
    figure = cards_figure(simulation(["x", "y"], cards=40, kinds=["creature", "spell"]))
    assert [axes.get_title("left") for axes in figure.axes] == [
        f"Rules: {rules} | {kind}" for rules in "xy" for kind in ("creature", "spell")
    ]
    tiers = [label.get_text() for label in figure.axes[0].get_xticklabels()]
    assert tiers == [str(tier) for tier in range(1, 11)]


def test_the_title_names_pool_and_player():
    heading = " ".join(text.get_text() for text in first_player_figure(simulation()).texts)
    assert "starter" in heading
    assert "scripted" in heading


def test_bars_are_the_shares_of_games_and_sides_get_their_own():
    assert len(rules_figure(result_of([rule_row()], [])).axes) == 1
    seats, sides = rules_figure(result_of([rule_row()], [], players=["random", "scripted"])).axes
    assert [bar.get_width() for bar in seats.patches] == pytest.approx([0.45, 0.2, 0.35])
    assert [bar.get_width() for bar in sides.patches] == pytest.approx([0.6, 0.2, 0.2])
