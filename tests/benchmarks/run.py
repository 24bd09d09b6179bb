"""`make bench`: speed as ratios to OpenSpiel's C++ engines, and start-up times.

Each repeat times a workload and then its peer, on one core, so that both meet the same machine.
Name games on the command line to run only theirs.
"""

import os
import platform
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import pyspiel

from simulator import kit
from simulator.engine.compiler.machine import describe_processor
from simulator.games import game_names
from simulator.runs.executors.executor import Processes
from simulator.runs.runner import Runner
from simulator.runs.shards import ShardPlayer, Work
from tests.benchmarks.tables import show
from tests.jobs import make_job

REPEATS = 7
SECONDS = 0.4
PEER_DEALS = 16
SOLVED_DEALS = 25
SIMULATIONS = 200
SCAFFOLD = {"duel": str(Path(kit.__file__).with_name("scaffold") / "duel.py")}
GUIDED = f"search:{SIMULATIONS},guide=learned"
TREE_SEARCH = "tic_tac_toe, MCTSBot"


class Workload(NamedTuple):
    game: str
    rules: str
    player: str
    peer: str
    cards: str | None = None


WORKLOADS = (
    Workload("triad", "ff8", "random", "tic_tac_toe"),
    Workload("triad", "ff8,same,plus,elemental", "random", "tic_tac_toe"),
    Workload("triad", "ff8", "scripted", "tic_tac_toe"),
    Workload("triad", "ff8,open", f"search:{SIMULATIONS},playouts=random", TREE_SEARCH),
    Workload("rugby", "standard", "random", "crazy_eights(players=2)"),
    Workload("lanes", "core", "random", "crazy_eights(players=2)"),
    Workload("lanes", "core", "scripted", "crazy_eights(players=2)"),
    Workload("chaotic", "6v6", "random", "crazy_eights(players=2)"),
    Workload("chaotic", "6v6", "random", "crazy_eights(players=2)", "all"),
    Workload("chaotic", "6v6", "scripted", "crazy_eights(players=2)"),
    Workload("duel", "standard", "random", "tic_tac_toe"),
)


class Duel(NamedTuple):
    """One player's self-play, against a yardstick's."""

    game: str
    player: str
    yardstick: str
    cards: str | None = None


DUELS = (
    Duel("triad", "learned", "search:200"),
    Duel("rugby", "learned", "scripted"),
    Duel("lanes", "learned", "scripted"),
    Duel("chaotic", "learned", "scripted"),
    Duel("chaotic", "learned", "scripted", "all"),
    *(Duel(game, GUIDED, "learned") for game in ("triad", "rugby", "lanes", "chaotic")),
)


def peer_games(name):
    """One simulation of an MCTS bot whose evaluator plays n random games, all in C++."""
    game = pyspiel.load_game(name)
    states = [dealt(game, random.Random(seed)) for seed in range(PEER_DEALS)]

    def play(games):
        evaluator = pyspiel.RandomRolloutEvaluator(max(games // PEER_DEALS, 1), 1)
        for state in states:
            pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False).mcts_search(state)

    return play


def peer_searches():
    """Whole games between two bots that search as often as ours, with one playout a time."""
    game = pyspiel.load_game("tic_tac_toe")
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 1000, False, 1, False)

    def play(games):
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(bot.step(state))

    return play


def dealt(game, rng):
    """The bot crashes at a chance node, so the peer's deal is made beforehand, and not timed."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.chance_outcomes())[0])
    return state


def own_games(workload):
    """The whole pipeline of a shard: dealing, playing and tallies."""
    cards = {"cards": [workload.cards]} if workload.cards else {}
    game = SCAFFOLD.get(workload.game, workload.game)
    job = make_job(game, rules=workload.rules, players=workload.player, **cards)
    play = ShardPlayer(Work.of(job))
    return lambda games: play(range(games // 2))


def seconds_for(play, *args):
    started = time.perf_counter()
    play(*args)
    return time.perf_counter() - started


def games_that_fill_a_repeat(play):
    """In whole rounds of the peer's deals, unless games are too slow for one."""
    games = 2
    while (seconds := seconds_for(play, games)) < SECONDS / 8:
        games *= 4
    games *= SECONDS / seconds
    return PEER_DEALS * round(games / PEER_DEALS) or 2


def race(*players):
    """Each one's games a second, and the first's rate over the second's."""
    sizes = [games_that_fill_a_repeat(play) for play in players]
    rates = [
        [games / seconds_for(play, games) for play, games in zip(players, sizes, strict=True)]
        for _ in range(REPEATS)
    ]
    own, other = (median(column) for column in zip(*rates, strict=True))
    return own, other, median(ours / theirs for ours, theirs in rates)


def duel(game, player, yardstick, cards):
    workloads = (Workload(game, (), each, "", cards) for each in (player, yardstick))
    own, other, ratio = race(*map(own_games, workloads))
    name, rate = f"{game}, {cards}" if cards else game, f"{own:,.0f}" if own > 10 else f"{own:.2g}"
    return name, player, rate, yardstick, f"{other:,.0f}", f"{ratio:.2g}"


def compare(workload):
    theirs = peer_searches() if workload.peer == TREE_SEARCH else peer_games(workload.peer)
    own, peer, ratio = race(own_games(workload), theirs)
    rules = f"{workload.rules}, {workload.cards}" if workload.cards else workload.rules
    return (
        workload.game,
        rules,
        workload.player,
        f"{own:,.0f}",
        workload.peer,
        f"{peer:,.0f}",
        f"{ratio:.2f}",
    )


def larger_pool():
    """Random Chaotic on all the cards, against the same on the default set."""
    pools = (Workload("chaotic", "6v6", "random", "", cards) for cards in ("all", "dop"))
    return (f"{race(*map(own_games, pools))[2]:.3f}",)


def solves():
    """From the empty board, on hands from two neighbouring levels, against peer games."""
    peer, ratios = peer_games("tic_tac_toe"), []
    size = games_that_fill_a_repeat(peer)
    for level in range(1, 10):
        job = make_job("triad", rules="ff8,open", where=f"level between {level} and {level + 1}")
        trial = replace(job.trial(job.rule_sets[0]), solved=True)
        solve = ShardPlayer(Work.of_trials(job.game, job.seed, [trial]))
        solve(range(1))
        seconds = seconds_for(solve, range(SOLVED_DEALS)) / (2 * SOLVED_DEALS)
        ratios.append((seconds, seconds * size / seconds_for(peer, size)))
    seconds, rollouts = (mean(column) for column in zip(*ratios, strict=True))
    return f"{1000 * seconds:.1f}", f"{rollouts:,.0f}"


def two_workers():
    """The rate of two worker processes against that of one, both already started."""
    work = Work.of(make_job("triad", players="scripted"))
    with closing(Runner(Processes(1))) as one, closing(Runner(Processes(2))) as two:
        deals = range(800_000)
        two.play(work, deals)
        ratios = (
            seconds_for(one.play, work, deals) / seconds_for(two.play, work, deals)
            for _ in range(3 * REPEATS)  # Other work on the machine disturbs this one most.
        )
        return (f"{median(ratios):.2f}",)


def start_up(games):
    with tempfile.TemporaryDirectory() as cache:

        def run(*args):
            command = [sys.executable, "-m", "simulator", *args]
            environment = os.environ | {"EVENHAND_CACHE": cache}
            subprocess.run(command, env=environment, check=True, capture_output=True)

        def typical(*args):
            return f"{median(seconds_for(run, *args) for _ in range(5)):.2f}"

        yield "`--help`", typical("--help")
        for game in games:
            small = "simulate", SCAFFOLD.get(game, game), "-n", "1000"
            yield f"{game}: first run, with the compile", f"{seconds_for(run, *small):.1f}"
            yield f"{game}: a later run of 1,000 games", typical(*small)


if __name__ == "__main__":
    chosen = sys.argv[1:] or [*game_names(), *SCAFFOLD]
    print(f"{describe_processor()[1]}, {os.cpu_count()} cores, Python {platform.python_version()}")
    show(
        ("Game", "Rules and cards", "Players", "Games/s", "Reference", "Its games/s", "Ratio"),
        (compare(workload) for workload in WORKLOADS if workload.game in chosen),
    )
    show(
        ("Game", "Player", "Games/s", "Yardstick", "Its games/s", "Ratio"),
        (duel(*each) for each in DUELS if each.game in chosen),
    )
    if "chaotic" in chosen:
        show(("Chaotic's `all` against `dop`",), [larger_pool()])
    if "triad" in chosen:
        show(("Milliseconds a solve", "Games of tic-tac-toe in that time"), [solves()])
        show(("Two workers against one",), [two_workers()])
    show(("Command", "Seconds"), start_up(chosen))
