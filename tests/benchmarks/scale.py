"""Memory and time as runs and inputs grow. For Linux and macOS.

With the argument `long`, those of `meta` and `train` at ten times their usual size.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from tests.benchmarks.tables import show

HEADER = "name,north,east,south,west,level\n"
MEMORY_CAP = 2 << 30


def run(*args, capped=False):
    """Seconds, the peak megabytes of the largest process, the exit code and the last message."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "simulator", *map(str, args)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=cap if capped else None,
    ) as process:
        message = process.stderr.read().strip()
        _, status, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return time.perf_counter() - started, megabytes, os.waitstatus_to_exitcode(status), message


def sheet(cards):
    rng = random.Random(1)
    sides = (",".join(str(rng.randint(1, 10)) for _ in range(4)) for _ in range(cards))
    return HEADER + "".join(f"Card {n},{own},{1 + n % 10}\n" for n, own in enumerate(sides))


def growth(folder):
    large = folder / "large.csv"
    large.write_text(sheet(5000))
    random_play = "simulate", "triad", "--player", "random", "-n"
    run(*random_play, 2)
    for label, args in {
        "10 million games": (*random_play, "10M", "--out", folder / "ten"),
        "55 million games": (*random_play, "55M", "--out", folder / "fifty-five"),
        "100 million games": (*random_play, "100M", "--out", folder / "hundred"),
        "5,000 cards, simulated": ("simulate", "triad", "--cards", large),
        "5,000 cards, a quick report": (
            *("report", "triad", "--cards", large, "--effort", "quick"),
            *("--out", folder / "report"),
        ),
    }.items():
        seconds, megabytes, code, message = run(*args)
        assert code == 0, message
        yield label, f"{seconds:.1f}", f"{megabytes:.0f}"


def long_studies(folder):
    """Ten times the games of standard effort. Memory does not depend on who plays `meta`'s."""
    for args in (
        ("meta", "triad", "--rules", "ff8,max-total-level=25", "--player", "random", "-n", "30M"),
        ("meta", "lanes", "--player", "random", "-n", "26M"),
        ("meta", "chaotic", "--player", "random", "-n", "4680k"),
        ("train", "chaotic", "-n", "780k"),
    ):
        _, megabytes, code, message = run(*args, "--seed", 1, "--out", folder / "-".join(args[:2]))
        assert code == 0, message
        yield f"`{' '.join(args)}`", f"{megabytes:.0f}"


def oversized(folder):
    """Each with the game, the file and a word that its refusal must have."""
    effect = "; ".join(["self gets +1 attack"] * 200)
    texts = {
        "A file over 20 MB": ("triad", "big.csv", HEADER + "x" * (21 << 20), "20 MB"),
        "5,001 cards": ("triad", "many.csv", sheet(5001), "5,000"),
        "800,000 cards": ("triad", "huge.csv", sheet(800_000), "limit"),
        "JSON 100,000 deep": ("triad", "deep.json", "[" * 100_000 + "]" * 100_000, "32"),
        "An effect too long": ("lanes", "long.csv", f"name,type,effect\nA,land,{effect}", "2,000"),
        "A number too large": (
            "triad",
            "number.csv",
            HEADER + f"A,{'9' * 9999},1,1,1,1",
            "1 to 10",
        ),
    }
    for label, (game, name, text, word) in texts.items():
        (folder / name).write_text(text)
        yield label, game, folder / name, word
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
        workbook.writestr("xl/worksheets/sheet1.xml", b" " * (120 << 20))
    yield "A workbook over 100 MB unpacked", "triad", folder / "bomb.xlsx", "100 MB"


def refusals(folder):
    for label, game, path, word in oversized(folder):
        seconds, _, code, message = run("cards", game, "--cards", path, capped=True)
        assert code == 2, message
        assert word in message, message
        yield label, f"{seconds:.1f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] == ["long"]:
            show(("Command", "Peak MB of a process"), long_studies(Path(scratch)))
        else:
            show(("Triple Triad", "Seconds", "Peak MB of a process"), growth(Path(scratch)))
            show(("Input", "Seconds"), refusals(Path(scratch)))
