import pytest

from simulator.inputs.numbers import parse_count, parse_points
from tests.inputs.samples import refusal


def test_counts():
    typed = ["250k", "10M", "1e6", "1_000", "1,000", "1.5M", "1.1k", 7]
    expected = [250_000, 10**7, 10**6, 1000, 1000, 1_500_000, 1100, 7]
    assert [parse_count(each, "-n") for each in typed] == expected


@pytest.mark.parametrize("typed", ["0", -1, "1.5", "1,5M", "10.000", "1e99", "inf", "", True])
def test_bad_counts(typed):
    assert refusal(parse_count, typed, "-n").startswith("-n: ")


def test_points():
    assert [parse_points(each, "-p") for each in ("2", "2%", 0.1, 1e-05)] == [2, 2, 0.1, 0.00001]


@pytest.mark.parametrize("typed", ["nan", float("nan"), "-1", "101", "two"])
def test_bad_points(typed):
    assert "from 0 to 100" in refusal(parse_points, typed, "-p")
