"""Made-up card sheets whose true balance follows from how they are built, and quick runs."""

import csv

import polars as pl

import simulator
from simulator.api.commands.report import study_game
from simulator.games import find_game

SIDES = ("north", "east", "south", "west")
FF8 = find_game("triad").folder / "sets" / "ff8.csv"

_QUICK = {"players": "random", "games": 2_000, "seed": 1, "workers": 1}


def simulate(game, **options):
    return simulator.simulate(game, **_QUICK | options)


def compare(game, **options):
    return simulator.compare(game, **_QUICK | options)


def matchups(game, decks, **options):
    return simulator.matchups(game, decks, **_QUICK | options)


def study(game, **options):
    return study_game(game, **_QUICK | {"skills": "random"} | options)


def write_sheet(path, cards):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, dict.fromkeys(key for card in cards for key in card))
        writer.writeheader()
        writer.writerows(cards)
    return path


def triad_card(name, sides, **more):
    return {"name": name, **dict(zip(SIDES, sides, strict=True)), **more}


def twins(count=20, sides=(3, 7, 5, 4), name="Twin", **more):
    return [triad_card(f"{name} {number}", sides, **more) for number in range(count)]


def turned_cards(folder):
    """One card, turned and mirrored. They play differently, but a square board favours none."""
    ways = [each[n:] + each[:n] for each in ((9, 6, 2, 4), (4, 2, 6, 9)) for n in range(4)]
    cards = [triad_card(f"Turn {number}", sides) for number, sides in enumerate(ways)]
    return write_sheet(folder / "turned.csv", cards)


def uneven_company(folder):
    """Six equal cards in one `band`. Under `ffxiv` a deck has one card of five stars at most.

    So the five that are Plain never meet a Giant in their deck, and Blank nearly always does.
    """
    cards = [
        triad_card("Blank", (3, 7, 5, 4), stars=1, band="equal"),
        *twins(5, name="Plain", stars=5, band="equal"),
        *twins(25, [10] * 4, "Giant", stars=5, band="giants"),
        *twins(12, (2, 4, 3, 3), "Runt", stars=1, band="runts"),
    ]
    return write_sheet(folder / "company.csv", cards)


def creatures(faction, count=16, attack=3):
    return [
        {"name": f"{faction} {number}", "type": "creature", "faction": faction, "attack": attack}
        for number in range(count)
    ]


def varied(faction, count, least=2):
    """Fair within each attack, and unlike enough for lanes to be won."""
    return [card | {"attack": least + n % 3} for n, card in enumerate(creatures(faction, count))]


def flagged(table):
    return sorted(set(table.filter(pl.col("verdict").is_in(["strong", "weak"]))["card"]))


def by(table, *keys):
    """A table's rows, by the values of some columns."""
    rows = table.rows(named=True)
    return {row[keys[0]] if len(keys) == 1 else tuple(row[k] for k in keys): row for row in rows}


def holds(row, name, truth):
    """Within 1.5 times the interval's reach, about three standard errors, so any seed passes."""
    return abs(row[name] - truth) <= 0.75 * (row[f"{name}_high"] - row[f"{name}_low"])
