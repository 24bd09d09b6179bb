"""What `solve`, `build` and `train` found. The answer is printed whole, however long."""

from pathlib import Path

from simulator.render.cells import Column
from simulator.render.reading import rows_of
from simulator.render.screens.page import Page
from simulator.render.screens.studies import add_notes, headed, numbers
from simulator.render.text import counted, players_of, score_with_interval
from simulator.result import Result
from simulator.runs.players import learned_in
from simulator.shell import for_shell


def solutions(result: Result) -> str:
    page, rows = Page(), rows_of(result, "solutions")
    for row in rows:
        if len(page):
            page.line()
        if len(rows) > 1:
            page.line(f"Script {row['script']}", "bold")
        end = "it is a draw" if row["winner"] == "draw" else f"the {row['winner']} player wins"
        if row["best_moves"]:
            page.paragraph(f"With perfect play, {end}.")
            page.paragraph(f"Best moves for the {row['seat']} player:")
            for move in row["best_moves"]:
                page.line(f"  {move}")
        else:
            page.paragraph(f"The game is over: {end}.")
    return str(page)


def built_deck(result: Result) -> str:
    cards, rows = rows_of(result, "built"), rows_of(result, "scores")
    page = headed(result, f"a deck of {counted(sum(row['copies'] for row in cards), 'card')}")
    page.line()
    for row in cards:
        page.line(f"{row['copies']} {row['card']}")
    page.line()
    page.paragraph(f"Measured on fresh deals. {players_of(result.run)}.", "bold")
    columns = [
        Column("deck", [row["deck"] for row in rows]),
        Column("against", [row["opponent"] for row in rows]),
        numbers("games", rows, lambda row: f"{row['games']:,}"),
        numbers("score (95% interval)", rows, lambda row: score_with_interval(row, "score")),
    ]
    page.table(columns, page.width)
    for row in rows_of(result, "harder"):
        foes = "rivals that the search built" if row["opponent"] == "rivals" else "these decks"
        score = score_with_interval(row, "score")
        page.paragraph(f"Against {foes}, played by {row['player']}: {score}.")
    if again := rows_of(result, "confirmed"):
        foes = "those rivals" if again[0]["opponent"] == "rivals" else "these decks"
        scores = "; ".join(f"{row['deck']} {score_with_interval(row, 'score')}" for row in again)
        page.paragraph(f"Against {foes}, with {again[0]['player']} on both sides: {scores}.")
    page.line()
    add_notes(page, result)
    add_file(page, result, "the list", "deck.txt")
    return str(page)


def training(result: Result) -> str:
    run, rows = result.run, rows_of(result, "ladder")
    page = headed(result, f"{counted(run['games'], 'game')} of self-play")
    page.line()
    page.paragraph(f"The network, trained from {run['start'] or 'nothing'}, on fresh deals", "bold")
    columns = [
        Column("against", [row["opponent"] for row in rows]),
        numbers("games", rows, lambda row: f"{row['games']:,}"),
        numbers("score (95% interval)", rows, lambda row: score_with_interval(row, "score")),
    ]
    page.table(columns, page.width)
    page.line()
    add_notes(page, result)
    page.line(f"To play with it, add {for_shell('--player', learned_in(run['out']))}")
    page.line(f"The network, its tables and its plot are in {run['out']}")
    return str(page)


def add_file(page: Page, result: Result, holds: str, name: str) -> None:
    if result.run["out"] is None:
        page.paragraph(f"Add --out DIR to save {holds} as {name}.", "dim")
    else:
        page.line(f"{holds.capitalize()} is {Path(result.run['out']) / name}")
