"""Each card's score beside its peers'."""

import math
from statistics import median
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox

from simulator.render.measures import points
from simulator.render.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PALE,
    VERMILION,
    percent,
    titled_figure,
)
from simulator.render.plots.effects import impact_figure
from simulator.render.plots.labels import Label, place_labels
from simulator.render.plots.spots import mark
from simulator.render.reading import decks_in_words, has_fixed_deck, judge_of, main_cards
from simulator.render.text import natural_order, shorten, tier_name, wrap
from simulator.result import Result

Card = dict[str, Any]

# Each verdict differs in shape as well as in colour.
MARKS = {
    "strong": ("^", VERMILION),
    "weak": ("v", BLUE),
    "fair": ("o", GREEN),
    "unclear": ("D", GREY),
    None: ("x", GREY),
}
MOST_PANELS, MOST_NAMES, MOST_TIER_NAMES = 60, 30, 24


def judged_cards_figure(result: Result) -> Figure | None:
    cards = main_cards(result)
    if has_fixed_deck(result) or not cards["score"].count():
        return None
    played = f"Both sides: {judge_of(result)} player, {decks_in_words(result)}"
    return cards_figure(Result(result.run, {"cards": cards}), played)


def simulated_cards_figure(result: Result) -> Figure | None:
    """In a field the gaps come from swapping cards, and the scores say nothing of them."""
    if not result.run.get("field"):
        return cards_figure(result)
    cards = result["cards"].drop_nulls("verdict")
    cards = cards.filter(rules=cards["rules"].first()) if cards.height else cards
    gaps = cards.rename(lambda name: name.replace("tier_delta", "impact"))
    return impact_figure(Result(result.run, {"impact": gaps}))


def cards_figure(result: Result, played: str | None = None) -> Figure:
    cards, tier = result["cards"], tier_name(result.run)
    panels = cards.partition_by("rules", "player", "kind") or [cards]
    caption = _caption(
        cards, len(panels), "opening hands" if result.run.get("shared_deck") else "decks"
    )
    panels = panels[:MOST_PANELS]
    across = 1 if len(panels) <= 6 else 2 if len(panels) <= 16 else 3
    down = math.ceil(len(panels) / across)
    width, height = (12, 6 if down == 1 else 4.6) if across == 1 else (8.5, 4)
    title = "each card's score" + (f", by {tier}" if tier else "")
    figure = titled_figure(result.run, title, caption, width * across, height * down + 0.4, played)
    drawn = []
    for place, panel in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, place)
        axes.set_title(_panel_title(panel, cards))
        drawn.append((axes, _draw_panel(axes, panel, tier)))
    _add_legend(figure, cards)
    # Names are placed by pixel, so the layout is settled first and then held still.
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes, plotted in drawn:
        _name_cards(axes, plotted)
    return figure


def _caption(cards: pl.DataFrame, panels: int, holders: str) -> str:
    caption = (
        f"Score is wins plus half of draws, for {holders} with the card against those without. "
        "Lines are 95% intervals."
    )
    if cards["verdict"].count():
        caption += (
            " A judged card is drawn at its gap from its tier's median, with the interval behind "
            "its verdict, which allows for the number of cards."
        )
    else:
        caption += " No card has a verdict in this run: a score may be only its deck's."
    if panels > MOST_PANELS:
        caption += f" These are the first {MOST_PANELS} of {panels} panels; cards.csv has all."
    return caption


def _panel_title(panel: pl.DataFrame, cards: pl.DataFrame) -> str:
    if panel.is_empty():
        return ""
    keys = ["rules", *(key for key in ("player", "kind") if cards[key].n_unique() > 1)]
    title = " | ".join(shorten(panel[key][0] or "other", 120) for key in keys)
    return "\n".join(wrap(f"Rules: {title}", 64))


def _draw_panel(axes: Axes, panel: pl.DataFrame, tier: str | None) -> list[Card]:
    """Returns the cards drawn, each with its `x`."""
    played = panel.filter(pl.col("games") > 0).sort("score", "card")
    if played.is_empty():
        message = "No card has a score: none was held by one side alone."
        axes.text(0.5, 0.5, message, ha="center", color=GREY, transform=axes.transAxes)
        axes.set(xticks=[], yticks=[])
        return []
    tiers = sorted(played.partition_by("tier"), key=lambda peers: natural_order(peers["tier"][0]))
    cards = [card for place, peers in enumerate(tiers) for card in _draw_tier(axes, peers, place)]
    _draw_cards(axes, cards)
    tier = tier if played["tier"].count() else None
    step = math.ceil(len(tiers) / MOST_TIER_NAMES)
    names = [shorten(peers["tier"][0] or "none", 16) if tier else "" for peers in tiers[::step]]
    slanted = max(map(len, names)) * len(names) > 80
    axes.set_xticks(range(0, len(tiers), step), names, rotation=30 if slanted else 0)
    axes.tick_params(axis="x", length=0)
    axes.set_xlabel(shorten(tier, 40) if tier else "Cards, in order of score")
    axes.set_ylabel("Score")
    axes.yaxis.set_major_formatter(percent)
    axes.grid(axis="y")
    low, high = axes.dataLim.intervaly
    room = max(0.1 * (high - low), 0.01)
    axes.set(xlim=(-0.6, len(tiers) - 0.4), ylim=(max(low - room, -0.04), min(high + room, 1.04)))
    return cards


def _draw_tier(axes: Axes, peers: pl.DataFrame, place: int) -> list[Card]:
    """Draw the tier's median and fair band, and spread its cards across them at their gaps."""
    cards = peers.to_dicts()
    judged = [card for card in cards if card["verdict"] and card["tier_delta"] is not None]
    if judged:
        centre = median(card["score"] - card["tier_delta"] for card in judged)
        for card in judged:
            card |= {
                f"score{end}": centre + card[f"tier_delta{end}"] for end in ("", "_low", "_high")
            }
        band, ends = judged[0]["tolerance"], [place - 0.44, place + 0.44]
        axes.fill_between(ends, centre - band, centre + band, color=PALE, alpha=0.7, linewidth=0)
        axes.plot(ends, [centre, centre], color=INK, linewidth=1)
    return [
        card | {"x": place + 0.8 * ((rank + 0.5) / len(cards) - 0.5)}
        for rank, card in enumerate(sorted(cards, key=lambda card: card["score"]))
    ]


def _draw_cards(axes: Axes, cards: list[Card]) -> None:
    size, stroke = (22, 1.0) if len(cards) <= 150 else (8, 0.5)
    for verdict, (marker, colour) in MARKS.items():
        x, score, low, high = (
            [card[key] for card in cards if card["verdict"] == verdict]
            for key in ("x", "score", "score_low", "score_high")
        )
        area = size * (1.8 if verdict in ("strong", "weak") else 0.7)
        axes.vlines(x, low, high, color=colour, linewidth=stroke, alpha=0.6)
        axes.scatter(x, score, area, color=colour, marker=marker, linewidths=stroke, zorder=3)
    for card in cards:
        gap = card["verdict"] and f"{points(card, 'tier_delta', ' points')}, {card['verdict']}"
        mark(axes, (card["x"], card["score"]), card["card"], gap or f"scores {card['score']:.1%}")


def _add_legend(figure: Figure, cards: pl.DataFrame) -> None:
    judged = cards.drop_nulls("verdict")
    if judged.is_empty():
        return
    present = set(cards["verdict"])
    handles: list[Line2D | Patch] = [
        Line2D([], [], marker=marker, color=colour, linestyle="", label=verdict or "not judged")
        for verdict, (marker, colour) in MARKS.items()
        if verdict in present
    ]
    bands = judged["tolerance"].sort()
    reach = " to ".join(f"±{100 * band:g}" for band in dict.fromkeys((bands[0], bands[-1])))
    handles.append(Line2D([], [], color=INK, linewidth=1, label="peers' median"))
    handles.append(Patch(color=PALE, label=f"fair band, {reach} points"))
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))


def _name_cards(axes: Axes, cards: list[Card]) -> None:
    """Name the strong and the weak, the furthest first; in a small panel, name every card."""
    outliers = [card for card in cards if card["verdict"] in ("strong", "weak")]
    outliers.sort(key=lambda card: -abs(card["tier_delta"]))
    others = [card for card in cards if card not in outliers] if len(cards) <= 20 else []
    labels = [
        Label(
            shorten(card["card"], 24),
            (card["x"], card["score"]),
            MARKS[card["verdict"]][1],
            upward=card["verdict"] != "weak",
        )
        for card in (outliers + others)[:MOST_NAMES]
    ]
    marks = [Bbox([[c["x"], c["score_low"]], [c["x"], c["score_high"]]]) for c in cards]
    named = sum(place_labels(axes, labels, marks)[: len(outliers)])
    if named < len(outliers):
        remark = f"{named} of {len(outliers)} outliers named"
        axes.set_title(remark, loc="right", size=8, color=GREY)
