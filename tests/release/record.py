"""Records a release: `python -m tests.release.record NAME`, on that release's own code.

What it wrote for an earlier release is never made again.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import simulator
from simulator.runs.folder.checkpoint import Progress
from tests.release.surface import surface

FEW = {"where": "level = 1"}
LONG = {**FEW, "games": 4_000, "rules": ["ff8", "ff8,same"]}
RUNS = {
    "simulate-triad": ("simulate", "triad", LONG),
    "simulate-lanes": ("simulate", "lanes", {"games": 20, "players": ["scripted", "search:10"]}),
    "simulate-rugby": ("simulate", "rugby", {"games": 20}),
    "simulate-chaotic": ("simulate", "chaotic", {"games": 20, "decks": "danians"}),
    "compare": ("compare", "triad", {**FEW, "games": 200, "vs_patch": "Geezard:north=9"}),
    "matchups": ("matchups", "lanes", {"games": 20, "decks": ["ember", "grove", "tide"]}),
    "report": ("report", "triad", {**FEW, "games": 200}),
    "tune": ("tune", "triad", {**FEW, "games": 2_000, "patch": "Geezard:north=10"}),
    "build": ("build", "triad", {**FEW, "games": 2_000, "against": "starter"}),
}
INTERRUPTED = "interrupted"  # The job of simulate-triad, stopped on its way.


def save_runs():
    for name, (command, game, options) in RUNS.items():
        getattr(simulator, command)(game, **options, seed=1, workers=1, out=name)
    add = Progress.add

    def add_then_stop(progress, shard, tallies):
        if shard.start > 200:
            raise KeyboardInterrupt
        add(progress, shard, tallies)

    with patch.object(Progress, "add", add_then_stop):
        try:
            simulator.simulate("triad", **LONG, seed=1, workers=1, out=INTERRUPTED)
        except simulator.Interrupted:
            return
    raise AssertionError("the run was not interrupted")


if __name__ == "__main__":
    target = Path(__file__).with_name(sys.argv[1]).absolute()
    target.mkdir()
    (target / "surface.txt").write_text("".join(f"{line}\n" for line in sorted(surface())))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        save_runs()
        stories = {name: simulator.replay(name, 3)["story"]["line"].to_list() for name in RUNS}
        Path("stories.json").write_text(json.dumps(stories))
        shutil.make_archive(str(target / "runs"), "zip")
