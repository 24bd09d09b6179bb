import pytest

from simulator.render.plots.effects import seats_figure
from simulator.render.report.contents import document_of
from tests.render import studied
from tests.render.made_up import rule_row


def solved(score):
    rows = [rule_row(score=0.55, player="scripted"), rule_row(score=score, player="perfect")]
    return studied.report(first_player=rows)


@pytest.mark.parametrize(
    ("score", "claim"),
    [
        (0.7, "The true advantage is the first player's"),
        (0.3, "The true advantage is the second player's"),
        (0.5, "No true advantage is shown"),
    ],
)
def test_perfect_play_leads_the_finding_on_seats(score, claim):
    (finding,) = solved(score)["findings"].filter(topic="first player")["finding"]
    assert finding.startswith(
        f"{claim}: with perfect play, the first player scores {100 * score:g}"
    )
    assert "Short of perfect play, going first is an advantage" in finding


def test_the_plot_and_the_table_say_which_row_is_true():
    texts = seats_figure(solved(0.7)).findobj(lambda part: hasattr(part, "get_text"))
    assert "perfect (true advantage)" in [text.get_text() for text in texts]
    assert "perfect is the true advantage" in repr(document_of(solved(0.7), {}))
    assert "true advantage" not in repr(document_of(studied.report(), {}))
