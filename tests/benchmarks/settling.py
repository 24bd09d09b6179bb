"""How long a report's judge plays until four in five cards have a verdict, on all cores.

Name sets on the command line to run only theirs.
"""

import os
import sys
import time
from contextlib import closing

from simulator.runs.executors.executor import Processes
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.tables import Batch
from simulator.stats.tiers import find_standings
from simulator.stats.verdicts import FLAGS, LAST_LOOK
from simulator.studies.budget import deal_cost, deals_for
from tests.benchmarks.tables import show
from tests.jobs import make_job

SETS = {"ff8": "triad", "ffxiv": "triad", "standard": "rugby", "core": "lanes", "dop": "chaotic"}
WANTED = 0.8
MOST_SECONDS = 600
GROWTH = 0.15


def settle(runner, cards):
    job = make_job(SETS[cards], cards=[cards], players="learned")
    (rules,), work = job.rule_sets, Work.of(job)
    standings = find_standings(job.game, job.pool, None, None)
    (tally,) = runner.play(work, range(deals_for(1, deal_cost(job.game, rules, job.players))))
    seconds = share = 0
    while share < WANTED and seconds < MOST_SECONDS:
        started = time.perf_counter()
        tally += runner.play(work, range(tally.deals, round(tally.deals * (1 + GROWTH))))[0]
        seconds += time.perf_counter() - started
        batch = Batch(job.game, job.conditions(rules), "learned", standings, tally, LAST_LOOK, True)
        rows = [row for row in batch.rows()["cards"] if row["games"]]
        share = sum(row.get("verdict") in (*FLAGS, "fair") for row in rows) / len(rows)
        print(f"{cards}: {share:.0%} after {seconds:.0f} s", file=sys.stderr)
    return job.game.name, cards, f"{2 * tally.deals:,}", f"{seconds:.0f}", f"{share:.0%}"


if __name__ == "__main__":
    with closing(Runner(Processes(os.cpu_count()))) as shared:
        rows = (settle(shared, cards) for cards in sys.argv[1:] or SETS)
        show(("Game", "Cards", "Games", "Seconds", "Settled"), rows)
