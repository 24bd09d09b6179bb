import pytest

from simulator.render.measures import points


@pytest.mark.parametrize(
    ("high", "text"),
    [
        (-0.00001, "-0.07 (-0.14 to -0.00)"),
        (0.00001, "-0.07 (-0.14 to +0.00)"),
        (-0.0, "-0.1 (-0.1 to +0.0)"),
    ],
)
def test_an_end_near_zero_shows_which_side_it_is_on(high, text):
    assert points({"gap": -0.0007, "gap_low": -0.0014, "gap_high": high}, "gap") == text
