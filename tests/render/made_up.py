"""Simulation results with invented figures, so that layouts are tested without playing."""

import random

import polars as pl

from simulator.result import Result

HOSTILE = [
    "$\\frac{a$ [bold red]x[/]",
    "\x1b[2Jwipe\nline",
    "=1+1",
    "竜の王",
    "Very " * 40 + "Long",
]
CARD_SCHEMA = {
    **dict.fromkeys(["rules", "player", "card", "tier", "verdict", "kind"], pl.String),
    **dict.fromkeys(["games", "games_needed"], pl.Int64),
    **dict.fromkeys(["score", "score_low", "score_high", "tolerance"], pl.Float64),
    **dict.fromkeys(["tier_delta", "tier_delta_low", "tier_delta_high"], pl.Float64),
}


def rule_row(rules="basic", score=0.55, margin=0.01, **changes):
    wins = round(1000 * score) - 100
    return {
        "rules": rules,
        "games": 1000,
        "first_wins": wins,
        "draws": 200,
        "second_wins": 800 - wins,
        "first_score": score,
        "first_score_low": score - margin,
        "first_score_high": score + margin,
        "a_wins": 600,
        "b_wins": 200,
        "a_score": 0.7,
        "a_score_low": 0.68,
        "a_score_high": 0.72,
        "truncated": 0,
    } | changes


def card_row(card, delta, margin=0.005, tier=1, **changes):
    score, size = 0.38 + 0.022 * tier + delta, abs(delta)
    verdict = "fair" if size + margin < 0.02 else "unclear"
    if size - margin > 0.02:
        verdict = "strong" if delta > 0 else "weak"
    return {
        "rules": "basic",
        "player": "scripted",
        "card": card,
        "tier": str(tier),
        "games": 100,
        "score": score,
        "score_low": score - margin,
        "score_high": score + margin,
        "tier_delta": delta,
        "tier_delta_low": delta - margin,
        "tier_delta_high": delta + margin,
        "verdict": verdict,
        "kind": None,
        "tolerance": 0.02,
        "games_needed": 250_000 if verdict == "unclear" else None,
    } | changes


def result_of(rules, cards, **changes):
    run = {
        "title": "Some Game",
        "seed": 7,
        "players": ["scripted", "scripted"],
        "decks": [None, None],
        "games": 1000,
        "pool": "starter",
        "tier": "level",
        "out": None,
        "notes": [],
    }
    tables = {"rules": pl.DataFrame(rules), "cards": pl.DataFrame(cards, schema=CARD_SCHEMA)}
    return Result(run | changes, tables)


def simulation(rule_sets=("basic",), cards=110, names=(), kinds=(None,), **changes):
    """`names` go to cards that are plainly strong."""
    chance = random.Random(1)
    rows = [
        card_row(
            names[number] if number < len(names) else f"Card number {number}",
            0.07 if number < len(names) else chance.gauss(0, 0.018),
            tier=1 + number % 10,
            rules=rules,
            kind=kinds[number // 10 % len(kinds)],
        )
        for rules in rule_sets
        for number in range(cards)
    ]
    scores = [rule_row(rules, chance.uniform(0.45, 0.55)) for rules in rule_sets]
    return result_of(scores, rows, **changes)
