"""Runs the command, and meets a real fault once a number of deals is played.

    python -m tests.runs.faults FAULT DEALS WORD...

Counting deals, and not seconds, makes the fault strike in mid-run on any machine. The file
`played` gets the count at that moment.
"""

import math
import os
import resource
import signal
import sys
from pathlib import Path

import psutil

from simulator.cli import main
from simulator.runs import executor
from simulator.runs.folder import checkpoint

FAULTS = {
    "ctrl-c": lambda: os.killpg(os.getpid(), signal.SIGINT),
    "kill": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "full-disk": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    "lost-worker": lambda: psutil.Process().children()[0].kill(),
}


def strike_after(fault, deals):
    note, add, played = checkpoint.Checkpoint.note, checkpoint.Progress.add, []

    def counting(progress, shard, tallies):
        played.append(len(shard))
        add(progress, shard, tallies)

    def striking(self, progress):
        note(self, progress)
        if sum(played) >= deals:
            checkpoint.Checkpoint.note = note
            Path("played").write_text(str(sum(played)))
            FAULTS[fault]()

    checkpoint.Progress.add, checkpoint.Checkpoint.note = counting, striking
    executor.Cutter.is_worth_sharing = lambda *_: True
    # Ctrl-C must save by itself. The other faults find every shard written.
    checkpoint._SECONDS = math.inf if fault == "ctrl-c" else 0
    checkpoint._WRITING_SHARE = math.inf


if __name__ == "__main__":
    strike_after(sys.argv[1], int(sys.argv[2]))
    main(sys.argv[3:])
