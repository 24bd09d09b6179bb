import polars as pl
import pytest

from simulator.games import find_game
from tests.stats.rates import pairing_gains
from tests.studies.sheets import by, compare, simulate, twins, write_sheet

GAMES = {
    "triad": ("ff8", "ff8", "Geezard:north=1"),
    "lanes": ("core", "blitz", "Cinder Queen:attack=4"),
    "rugby": ("standard", "standard", "try:points=5"),
    "chaotic": ("dop", "1v1", "Maxxor:energy=60"),
}


@pytest.mark.parametrize("game", GAMES)
def test_an_equal_variant_and_a_reordered_sheet_differ_by_exactly_zero(game, tmp_path):
    name, rules, no_change = GAMES[game]
    header, *rows = (find_game(game).folder / "sets" / f"{name}.csv").read_text().splitlines()
    sheet = tmp_path / "reversed.csv"
    sheet.write_text("\n".join([header, *reversed(rows)]))
    result = compare(game, rules=rules, vs_patch=no_change, vs_cards=sheet, games=400)
    for table in result["variants"], result["card_shifts"]:
        assert table["variant"].n_unique() == 2
        assert set(table.select("delta", "delta_low", "delta_high").rows()) == {(0, 0, 0)}
        assert table["base"].equals(table["value"])
    assert not result["card_shifts"]["edited"].any()
    assert not result["card_shifts"]["clear"].any()


def test_shared_deals_at_least_halve_the_intervals(tmp_path):
    gains = pairing_gains(tmp_path, 30_000)
    assert max(gains.values()) <= 0.5, gains


def test_each_side_of_a_comparison_is_the_plain_batch():
    patch = "Geezard:north=9"
    result = compare("triad", vs_patch=patch)
    row = by(result["variants"], "metric")["first_score"]
    base, value = (simulate("triad", patch=p)["rules"]["first_score"].item() for p in ((), patch))
    assert (row["base"], row["value"], row["delta"]) == pytest.approx((base, value, value - base))


def test_the_edited_card_gains_what_the_others_lose(tmp_path):
    sheet = write_sheet(tmp_path / "twins.csv", twins())
    result = compare("triad", cards=sheet, vs_patch="Twin 7:north=9 && Twin 7:west=9", games=40_000)
    (edited,) = result["card_shifts"].filter("edited").rows(named=True)
    others = result["card_shifts"].filter(~pl.col("edited"))
    assert (edited["card"], edited["clear"], edited["verdict"]) == ("Twin 7", True, "strong")
    assert others["delta"].sum() == pytest.approx(-edited["delta"], rel=0.1)
    assert not {"strong", "weak"} & set(others["verdict"])


def test_a_card_that_one_sheet_lacks_is_never_dealt_there(tmp_path):
    cards = twins()
    base, other = (write_sheet(tmp_path / f"{n}.csv", cards[n : n + 19]) for n in (0, 1))
    result = compare("triad", cards=base, vs_cards=other)
    unplayed = result["cards"].filter(pl.col("games") == 0).select("variant", "card").rows()
    assert unplayed == [("baseline", "Twin 19"), (str(other), "Twin 0")]
    assert set(result["card_shifts"]["card"]) == {card["name"] for card in cards[1:19]}
