"""How results look on a terminal. `summary` has the layout for a simulation."""

from collections import Counter

import polars as pl

from simulator.render.cells import Column, columns_of
from simulator.render.screens.page import Page, fitted_widths, span
from simulator.render.text import counted
from simulator.result import Result


def tables(result: Result) -> str:
    """Every table in full, under its name if there are several."""
    page = Page()
    for name, frame in result.items():
        if len(page):
            page.line()
        if len(result) > 1:
            page.line(heading(name), "bold")
        add_frame(page, frame)
    return str(page)


def games(result: Result) -> str:
    """A game's computer opponents are too many to list with the rest."""
    listed = {name: frame for name, frame in result.items() if name != "opponents"}
    page = Page()
    if "opponents" in result and (count := result["opponents"].height):
        page.line()
        page.paragraph(f"Add --table opponents for the {count} names that --opponent takes.", "dim")
    return tables(Result(result.run, listed)) + str(page)


def pool(result: Result) -> str:
    page = Page()
    add_frame(page, result["pool"])
    page.line()
    size, playable = result["pool"].height, result.run.get("playable")
    fewer = "" if playable in (None, size) else f", of which {playable:,} can be simulated"
    page.line(counted(size, "card") + fewer)
    return str(page)


def legality(result: Result) -> str:
    """A verdict for each deck, with its violations below it."""
    page = Page()
    decks = result["decks"]
    violations = result["violations"].partition_by("deck", "rules", as_dict=True)
    verdicts: Counter[str] = Counter()
    for deck, rules, legal in decks.select("deck", "rules", "legal").iter_rows():
        found = violations.get((deck, rules))
        broken = [] if found is None else found.select("code", "message").rows()
        if any(code == "unreadable" for code, _ in broken):
            verdicts["unreadable"] += 1
            page.line(f"{deck}: UNREADABLE", "bold red")
            messages = [message for _, message in broken]
        else:
            verdicts["legal" if legal else "not legal"] += 1
            verdict, style = ("legal", "green") if legal else ("NOT LEGAL", "bold red")
            page.line(f"{deck}: {verdict} under {rules}", style)
            messages = [f"{code}: {message}" for code, message in broken]
        for message in messages:
            for line in message.split("\n"):
                page.line(f"  {line}")
    if decks.height > 1:
        unread = f", {verdicts['unreadable']} unreadable" if verdicts["unreadable"] else ""
        page.line()
        page.line(f"{verdicts['legal']} legal, {verdicts['not legal']} not legal{unread}")
    return str(page)


def story(result: Result) -> str:
    """The narration as it was written: its board diagrams must not wrap."""
    page = Page()
    scripts = result["story"].partition_by("script")
    for script in scripts:
        if len(page):
            page.line()
        if len(scripts) > 1:
            page.line(f"Script {script['script'][0]}", "bold")
        for line in script["line"]:
            page.line(line)
    return str(page)


def checks(result: Result) -> str:
    page = Page()
    for name, passed, message in result["checks"].rows():
        page.line(f"{'Passed' if passed else 'FAILED'}: {name}", "bold")
        page.paragraph(message)
    return str(page)


def ending(result: Result) -> str:
    """Of a game at the terminal, whose moves have been shown."""
    page = Page()
    page.line(result["story"]["line"][-1], "bold")
    page.line(f"The game is saved as {result.run['saved']}, which play and advise read.")
    return str(page)


def heading(table: str) -> str:
    return table.replace("_", " ").capitalize()


def add_frame(page: Page, frame: pl.DataFrame) -> None:
    """The columns that hold anything. In a pipe a row stays on one line, for `grep`."""
    columns = [column for column in columns_of(frame) if any(column.cells)]
    if not columns:
        page.line("(none)")
    elif not page.on_terminal:
        page.table(columns, None)
    elif _fits(columns, page.width):
        page.table(columns, page.width)
    else:
        _add_wide_table(page, columns)


def _fits(columns: list[Column], width: int) -> bool:
    return span(fitted_widths(columns, width)) <= width


def _add_wide_table(page: Page, columns: list[Column]) -> None:
    """Say once what every row shares, and print the rest in bands that repeat the rows' names."""
    shared = [column for column in columns if len(set(column.cells)) == 1]
    if shared:
        page.paragraph("; ".join(f"{column.header}: {column.cells[0]}" for column in shared))
    rest = [column for column in columns if column not in shared]
    names = _naming_columns(rest)
    bands = [list(names)] if rest else []
    for column in rest[len(names) :]:
        if (
            len(bands[-1]) > len(names)
            and span(fitted_widths([*bands[-1], column], None)) > page.width
        ):
            bands.append(list(names))
        bands[-1].append(column)
    for band in bands:
        page.line()
        page.table(band, page.width)


def _naming_columns(columns: list[Column]) -> list[Column]:
    """The fewest leading columns, up to three, that tell the rows apart."""
    for count in (1, 2):
        rows = list(zip(*(column.cells for column in columns[:count]), strict=True))
        if len(set(rows)) == len(rows):
            return columns[:count]
    return columns[:3]
