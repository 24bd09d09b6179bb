"""How a network improved, and how strong it ended."""

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from simulator.render.plots.canvas import BLUE, INK, percent, titled_figure
from simulator.render.plots.intervals import WIDTH, Line, Panel, draw_panel
from simulator.render.reading import rows_of
from simulator.render.text import counted, score_with_interval
from simulator.result import Result


def training_figure(result: Result) -> Figure | None:
    run, progress, ladder = result.run, result["progress"], rows_of(result, "ladder")
    if not ladder:
        return None
    caption = "Scores are on deals that it was not trained on, with 95% intervals."
    played = f"{counted(run['games'], 'game')} of self-play, from {run['start'] or 'nothing'}"
    figure = titled_figure(run, "the trained network", caption, WIDTH, 5.6, played)
    above, below = figure.subplots(2, height_ratios=(3, 0.3 * len(ladder)))
    games = progress["trained_games"]
    above.fill_between(games, progress["score_low"], progress["score_high"], color=BLUE, alpha=0.2)
    above.plot(games, progress["score"], "o-", color=BLUE, markersize=4)
    above.axhline(0.5, color=INK, linewidth=1, linestyle="--")
    above.set(title="Against the scripted player, as it learned", xlabel="Games of self-play")
    above.xaxis.set_major_formatter(EngFormatter(sep=""))
    above.yaxis.set_major_formatter(percent)
    above.grid(axis="y")
    lines = [
        Line(
            row["opponent"],
            row,
            score_with_interval(row, "score"),
            not row["score_low"] <= 0.5 <= row["score_high"],
        )
        for row in ladder
    ]
    draw_panel(below, Panel("The ladder", "Its score (%)", "score", lines, even=50))
    below.set_xlim(0, 102)
    return figure
