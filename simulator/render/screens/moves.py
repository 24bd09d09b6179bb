"""A position and its moves, for a person at the terminal."""

from collections.abc import Iterator, Sequence

from simulator.games.view import CardView, View, Viewer
from simulator.render.cells import Column
from simulator.render.measures import Row, share
from simulator.render.reading import grouped, rows_of
from simulator.render.screens.page import GAP, Page
from simulator.result import Result

MOST_ADVISED = 10

_RESULTS = {1: "a win", 0.5: "a draw", 0: "a loss"}


def advice(result: Result) -> str:
    page, scripts = Page(), grouped(rows_of(result, "advice"), "script")
    for number, rows in scripts.items():
        if len(page):
            page.line()
        title = f"Moves for the {rows[0]['seat']} player, the best first"
        page.paragraph(f"Script {number}. " * (len(scripts) > 1) + title, "bold")
        add_advice(page, rows[:MOST_ADVISED])
        if rows[MOST_ADVISED:]:
            page.paragraph(f"Add --table advice for all {len(rows)} moves.", "dim")
    return str(page)


def add_advice(page: Page, rows: Sequence[Row]) -> None:
    columns = [Column("move", [row["move"] for row in rows])]
    if all(row["score_low"] == row["score_high"] for row in rows):
        results = [_RESULTS[row["score"]] + ", replayed" * (not row["exact"]) for row in rows]
        columns.append(Column("with perfect play", results))
        traps = ["" if row["traps"] is None else f"{row['traps']:.0%}" for row in rows]
        columns += [Column("replies that go wrong", traps, True)] * any(traps)
    else:
        scores = [share(row, "score") for row in rows]
        columns.append(Column("expected score (95% interval)", scores, True))
    page.table(columns, page.width)


def add_position(page: Page, view: View, viewer: type[Viewer], in_full: bool) -> None:
    said = (
        viewer.phrases.get(name, f"{name.replace('_', ' ')} {{}}").format(_said(value)).strip()
        for name, value in view.facts.items()
        if _is_telling(value)
    )
    facts = ", ".join(filter(None, said))
    page.paragraph(
        f"You {view.points}, opponent {view.opponent_points}."
        + f" {facts[:1].upper()}{facts[1:]}." * bool(facts),
        "bold",
    )
    for zone, keys in viewer.shown.items():
        if not in_full and zone in viewer.idle_zones(view):
            continue
        for whose, own in (("Opponent's", False), ("Shared", None), ("Your", True)):
            cards = [card for card in view.zone(zone) if card.own is own]
            named = [card for card in cards if card.name]
            hidden = f"{len(cards) - len(named)} hidden" * (len(named) < len(cards))
            if cards:
                page.paragraph(f"{whose} {zone}: {hidden}")
            for card in named:
                page.bullet(
                    f"{card.values.get('label') or card.name}{''.join(_values(card, zone, keys))}"
                )


def _values(card: CardView, zone: str, keys: Sequence[str]) -> Iterator[str]:
    if card.place is not None and zone in ("board", "gear") and "lane" not in keys:
        yield f" (space {card.place})"
    told = [
        key for key in keys if _is_telling(card.values.get(key)) and key not in ("effect", "label")
    ]
    yield ": " * bool(told) + ", ".join(f"{key} {_said(card[key])}".strip() for key in told)
    if "effect" in keys and card.values.get("effect") not in (None, "none"):
        yield f". {card['effect']}"


def _is_telling(value: object) -> bool:
    return any(value) if isinstance(value, tuple) else bool(value)


def _said(value: object) -> str:
    if isinstance(value, tuple):
        return "/".join(str(each or "-") for each in value)
    return "" if value is True else str(value)


def add_menu(page: Page, moves: Sequence[str]) -> None:
    """Numbered, in as many columns as fit."""
    items = [f"{number:>{len(str(len(moves)))}} {move}" for number, move in enumerate(moves, 1)]
    width = max(map(len, items)) + GAP
    down = -(-len(items) // max(page.width // width, 1))
    for row in range(down):
        page.line("".join(item.ljust(width) for item in items[row::down]).rstrip())
