"""Reports, comparisons and tournaments with invented figures."""

from itertools import permutations

import polars as pl

from simulator.render.sections import findings
from simulator.result import Result
from tests.render.made_up import CARD_SCHEMA, card_row, rule_row, simulation

TYPED = "<script>alert(1)</script> $x$ =1+1"
SKILLS = ("learned", "scripted")
RUN = simulation(cards=0).run | {"game": "some", "version": "1.0", "inputs": {}}


def estimate(name, value, margin=0.01):
    return {name: value, f"{name}_low": value - margin, f"{name}_high": value + margin}


def report(seats=(0.55, 0.55), gaps=(0.08, 0.07), agreement="holds", run=(), **more):
    """Twenty-five fair cards and TYPED. Seats and gaps are by skill; `more` are tables' rows."""
    cards = []
    for player, gap in zip(SKILLS, gaps, strict=True):
        cards += [card_row(f"C{n}", (n - 12) / 1000, tier=n % 3, player=player) for n in range(25)]
        cards.append(card_row(TYPED, gap, player=player))
    rows = {
        "rules": [rule_row(score=seats[1])],
        "first_player": [rule_row(score=s, player=p) for p, s in zip(SKILLS, seats, strict=True)],
        "cards": cards,
        "card_skill": [{"rules": "basic", "card": TYPED, "agreement": agreement, "verdicts": "v"}],
    } | more
    tables = {
        name: pl.DataFrame(each, schema=CARD_SCHEMA if name == "cards" else None)
        for name, each in rows.items()
    }
    facts = RUN | {"command": "report"} | dict(run)
    return Result(facts, {"findings": findings(Result(facts, tables)), **tables})


def comparison(edited=TYPED, others=3):
    def shift(card, delta, **changes):
        usual = {"edited": False, "clear": True, "base_verdict": "fair", "verdict": "fair"}
        return {"variant": "plus", "card": card, **estimate("delta", delta), **usual, **changes}

    metrics = [
        {"variant": "plus", "metric": name, "base": 0.4, "value": 0.4 + d, **estimate("delta", d)}
        for name, d in (("first_score", 0.05), ("a_score", 0.0), ("draw_rate", 0.005))
    ]
    shifts = [
        shift(edited, -0.06, edited=True, base_verdict="strong"),
        shift("Lucky", 0.2, clear=False),
        *(shift(f"Other {n}", 0.03) for n in range(others)),
    ]
    tables = {"variants": pl.DataFrame(metrics), "card_shifts": pl.DataFrame(shifts)}
    return Result(RUN | {"command": "compare"}, tables)


def tournament(decks=("Ash", "Birch", TYPED)):
    """Each deck scores 60% against those after it."""
    rows = [
        {"deck": one, "opponent": other, "games": 1000, **estimate("score", 0.6 if a < b else 0.4)}
        for (a, one), (b, other) in permutations(enumerate(decks), 2)
    ]
    rated = [
        {
            "deck": deck,
            **estimate("rating", 40.0 - 40 * place, 5),
            "equilibrium_share": float(place == 0),
            "score": 0.5,
        }
        for place, deck in enumerate(decks)
    ]
    tables = {"matchups": pl.DataFrame(rows), "ratings": pl.DataFrame(rated)}
    return Result(RUN | {"command": "matchups"}, tables)
