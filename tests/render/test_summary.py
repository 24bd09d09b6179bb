import polars as pl
import pytest

from simulator.render.screens.summary import summary
from tests.render.made_up import HOSTILE, card_row, result_of, rule_row, simulation


def line_with(text, word):
    (line,) = (line for line in text.splitlines() if word in line)
    return line


@pytest.mark.parametrize("rule_sets", [["basic"], ["basic", "basic,same,plus"]])
@pytest.mark.parametrize("notes", [[], ["One caveat."]])
@pytest.mark.parametrize("players", [["scripted"] * 2, ["search:200", "scripted"]])
def test_it_fits_one_screen(rule_sets, notes, players):
    lines = summary(simulation(rule_sets, notes=notes, players=players)).splitlines()
    second_table = 5 if len(set(players)) == len(rule_sets) == 2 else 0
    assert len(lines) <= 23 + second_table
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("score", "ending"), [(0.52, "first"), (0.48, "second"), (0.505, "none shown")]
)
def test_an_advantage_needs_an_interval_clear_of_even(score, ending):
    text = summary(result_of([rule_row(score=score, margin=0.01)], []))
    assert line_with(text, "basic").endswith(ending)


def test_the_headline_has_score_interval_wins_draws_and_losses():
    line = line_with(summary(result_of([rule_row(score=0.55)], [])), "basic")
    assert " ".join(line.split()) == "basic 55.0% (54.0 to 56.0) 45.0% 20.0% 35.0% first"


def test_a_bound_just_clear_of_even_is_not_rounded_onto_it():
    assert "(50.03 to 51.97)" in summary(result_of([rule_row(score=0.51, margin=0.0097)], []))


def test_side_a_appears_only_when_the_sides_differ():
    assert "Side A" not in summary(result_of([rule_row()], []))
    assert "70.0% (68.0 to 72.0)" in summary(result_of([rule_row()], [], decks=["mine", None]))


def test_cut_off_games_and_notes_are_told():
    text = summary(result_of([rule_row(truncated=12)], [], notes=["Decks are fixed."]))
    assert "12 games cut off" in text
    assert "Decks are fixed." in text


def test_a_proven_card_comes_before_larger_unclear_ones():
    noise = [card_row(f"Noise {number}", 0.2, margin=0.3) for number in range(9)]
    unjudged = card_row("Loner", 0.4, verdict=None)
    text = summary(result_of([rule_row()], [*noise, unjudged, card_row("Proven", 0.04)]))
    assert line_with(text, "Proven").endswith("+4.0 (+3.5 to +4.5)  strong")
    assert line_with(text, "Noise 0").endswith("unclear")
    assert "1 strong, 0 weak, 0 fair, 9 unclear, 1 not judged" in text
    assert "Loner" not in text


def test_each_kind_of_card_has_its_tolerance():
    cards = [card_row("A", 0, kind="creature"), card_row("B", 0, kind="spell", tolerance=0.005)]
    text = " ".join(summary(result_of([rule_row()], cards)).split())
    assert "beyond 0.5 to 2 points, by kind" in text


def test_a_games_own_table_is_printed_with_its_intervals():
    result = result_of([rule_row()], [])
    result.tables["prizes"] = pl.DataFrame(
        {"rules": ["basic"], "won": [1.5], "won_low": [1.25], "won_high": [1.75]}
    )
    assert "1.50 (1.25 to 1.75)" in summary(result)


def test_names_are_never_markup_or_escapes():
    text = summary(simulation(names=HOSTILE[:3]))
    assert "[bold red]x[/]" in text
    assert r"\x1b[2Jwipe\nline" in text
    assert "\x1b" not in text
