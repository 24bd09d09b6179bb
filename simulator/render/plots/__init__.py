"""The pictures of a simulation."""

from pathlib import Path

from simulator.render.plots.canvas import house_style
from simulator.render.plots.cards import cards_figure
from simulator.render.plots.outcomes import first_player_figure, rules_figure
from simulator.result import Result

FIGURES = {"first_player": first_player_figure, "rules": rules_figure, "cards": cards_figure}


def write_plots(result: Result, folder: Path) -> None:
    """Write first_player.png, rules.png and cards.png."""
    with house_style():
        for name, draw in FIGURES.items():
            draw(result).savefig(folder / f"{name}.png")
