"""The pictures of a result."""

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path

from matplotlib.figure import Figure

from simulator.render.plots import effects
from simulator.render.plots.canvas import house_style
from simulator.render.plots.cards import cards_figure
from simulator.render.plots.curves import lengths_figure, power_figure
from simulator.render.plots.matchups import matchups_figure
from simulator.render.plots.outcomes import first_player_figure, rules_figure
from simulator.render.reading import command_of, has_fixed_deck, main_cards
from simulator.result import Result


def _judged_cards_figure(result: Result) -> Figure | None:
    cards = main_cards(result)
    if has_fixed_deck(result) or not cards["score"].count():
        return None
    return cards_figure(Result(result.run, {"cards": cards}))


# By command and file name. A figure with nothing to show is None.
_FIGURES: dict[str, dict[str, Callable[[Result], Figure | None]]] = {
    "simulate": {"first_player": first_player_figure, "rules": rules_figure, "cards": cards_figure},
    "compare": {"variants": effects.variants_figure, "card_shifts": effects.shifts_figure},
    "matchups": {"matchups": matchups_figure, "ratings": effects.ratings_figure},
    "report": {
        "first_player": effects.seats_figure,
        "rules": rules_figure,
        "cards": _judged_cards_figure,
        "impact": effects.impact_figure,
        "power": power_figure,
        "switches": effects.switches_figure,
        "matchups": matchups_figure,
        "ratings": effects.ratings_figure,
        "lengths": lengths_figure,
    },
}


def write_plots(result: Result, folder: Path) -> dict[str, bytes]:
    """Write NAME.png for each picture of the result's command, and return them by name."""
    with house_style():
        pictures = dict(_pictures(result))
    for name, png in pictures.items():
        (folder / f"{name}.png").write_bytes(png)
    return pictures


def _pictures(result: Result) -> Iterator[tuple[str, bytes]]:
    for name, draw in _FIGURES.get(command_of(result), {}).items():
        if (figure := draw(result)) is not None:
            figure.savefig(png := BytesIO(), format="png")
            yield name, png.getvalue()
