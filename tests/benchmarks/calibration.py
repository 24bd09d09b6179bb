"""Prints how honest the statistics are: `python -m tests.benchmarks.calibration`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.stats import rates

RUNS, DEALS = 4_000, 1_000
BATCHES, REPORTS, GAMES = 400, 100, 4_000
COMPARED_GAMES = 200_000


def show(title, shares):
    print(f"\n{title}")
    for name, share in shares.items():
        print(f"  {name:34}{share:6.1%}", flush=True)


def main(folder):
    coverage = {}
    for measure in (
        rates.score_coverage,
        rates.gap_coverage,
        rates.difference_coverage,
        rates.impact_coverage,
    ):
        coverage |= measure(folder, RUNS, DEALS)
    show(f"95% intervals that hold the truth, in {RUNS:,} runs of {DEALS:,} deals", coverage)
    show(
        f"Identical cards, no tolerance: of {BATCHES} batches of {GAMES:,} games, any flagged in",
        {"cards": rates.false_alarms(folder, BATCHES, GAMES)},
    )
    show(f"And of {REPORTS} reports", rates.false_study_alarms(folder, REPORTS, GAMES))
    gains = rates.pairing_gains(folder, COMPARED_GAMES)
    show(
        f"Width of compare's intervals against two independent runs of {COMPARED_GAMES:,} games",
        {", ".join(key): share for key, share in gains.items()},
    )


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
