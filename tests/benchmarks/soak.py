"""A billion games across the four games, with what must hold of their tables."""

import resource

import simulator
from tests.benchmarks.tables import show

RUNS = (  # The game, its cards, its rules, the player and the games.
    ("triad", "ff8", "ff8", "random", 700_000_000),
    ("triad", "ff8", "ff8,same,plus,same-wall,elemental,sudden-death", "random", 150_000_000),
    ("triad", "ffxiv", "ffxiv,roulette", "random", 80_000_000),
    ("triad", "ff8", "ff8", "scripted", 30_000_000),
    ("triad", "ff8", "ff8,open", "learned", 500_000),
    ("rugby", "standard", "standard", "random", 20_000_000),
    ("rugby", "standard", "may-pass", "random", 6_000_000),
    ("rugby", "standard", "standard", "scripted", 1_000_000),
    ("rugby", "standard", "standard", "learned", 200_000),
    ("lanes", "core", "core", "random", 11_000_000),
    ("lanes", "core", "core", "scripted", 150_000),
    ("lanes", "core", "core", "learned", 50_000),
    ("chaotic", "dop", "6v6", "random", 700_000),
    ("chaotic", "all", "6v6", "random", 380_000),
    ("chaotic", "all", "6v6", "scripted", 14_000),
    ("chaotic", "all", "6v6", "learned", 6_000),
)
DEVIATIONS = 4.5


def soak(game, cards, rules, player, games):
    """The sides are alike, so a bias in the random streams would show in side A's score."""
    result = simulator.simulate(game, cards=cards, rules=rules, players=player, games=games, seed=1)
    row = result["rules"].row(0, named=True)
    assert row["first_wins"] + row["draws"] + row["second_wins"] == row["games"] == games
    assert row["a_wins"] + row["draws"] + row["b_wins"] == games
    lead = (row["a_score"] - 0.5) / ((row["a_score_high"] - row["a_score_low"]) / 2 / 1.96)
    assert abs(lead) < DEVIATIONS
    facts = f"{games:,}", f"{row['truncated']:,}", f"{lead:+.1f}"
    return game, cards, rules, player, *facts


if __name__ == "__main__":
    header = ("Game", "Cards", "Rules", "Players", "Games", "Cut off", "A's lead in errors")
    show(header, (soak(*run) for run in RUNS))
    whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = max(resource.getrusage(each).ru_maxrss for each in whose) >> 10
    print(f"\n{sum(run[-1] for run in RUNS):,} games. Peak of a process on Linux: {peak} MB.")
