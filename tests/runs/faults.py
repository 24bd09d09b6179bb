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
from simulator.runs.executors import executor, sharing
from simulator.runs.folder import checkpoint


def stop_the_workers():
    for worker in psutil.Process().children():
        worker.suspend()


def lose_the_terminal():
    """Both streams lead to a closed terminal, and the signal comes again during the saving."""
    master, terminal = os.openpty()
    os.dup2(terminal, 1)
    os.dup2(terminal, 2)
    os.close(master)
    flush = checkpoint.Checkpoint.flush
    checkpoint.Checkpoint.flush = lambda self: (signal.raise_signal(signal.SIGHUP), flush(self))
    os.killpg(os.getpid(), signal.SIGHUP)


FAULTS = {
    "term": lambda: os.kill(os.getpid(), signal.SIGTERM),
    "term-group": lambda: os.killpg(os.getpid(), signal.SIGTERM),
    "hangup": lambda: os.killpg(os.getpid(), signal.SIGHUP),
    "nohup": lambda: os.killpg(os.getpid(), signal.SIGHUP),
    "lost-terminal": lose_the_terminal,
    "stopped-worker": stop_the_workers,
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
    signal.signal(signal.SIGHUP, signal.SIG_IGN if fault == "nohup" else signal.SIG_DFL)
    if fault == "stopped-worker":
        sharing._PATIENCE_SECONDS, sharing._PATIENCE_FACTOR = 1, 0
    # A signal must save by itself. The other faults find every shard written.
    checkpoint._SECONDS = 0 if fault in ("kill", "full-disk") else math.inf
    checkpoint._WRITING_SHARE = math.inf


if __name__ == "__main__":
    strike_after(sys.argv[1], int(sys.argv[2]))
    main(sys.argv[3:])
