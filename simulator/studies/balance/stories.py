"""For each card, a game that it decided, told move by move with its holder's chances.

Games are told by the uncompiled rules, which are slow, so cards may share one.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from math import ceil

from simulator.engine.language.records import as_numbers, fill
from simulator.engine.players.network import CERTAIN, chance_after
from simulator.engine.program import load_program
from simulator.engine.protocol import NOBODY, decider
from simulator.engine.stepper import Stepper
from simulator.engine.witness import Witness, find_deciders
from simulator.games.story import Story
from simulator.runs.networks import BUNDLED, has_network, how_to_train
from simulator.runs.players import network_named
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.budget import deal_cost

TABLES = {
    "decided": {"card": str, "game": int, "player": str, "winner": str},
    "stories": {"game": int, "line": str},
    "chances": {"game": int, "move": int, "chance": float},
}

_TELLING = 40  # How many times as long it takes to tell a game as to play it.
_MOST_GAMES = 20_000


def tell_stories(inquiry: Inquiry, seconds: float) -> None:
    """By a learned player, whose network gives the chances. Half of the time is for the search."""
    judge = inquiry.judge[0]
    if not (has_network(inquiry.game) or judge.lower().startswith(BUNDLED)):
        inquiry.answers.notes.append(f"No example games are shown. {how_to_train(inquiry.game)}")
        inquiry.runner.skip(seconds)
        return
    player = judge if judge.lower().startswith(BUNDLED) and network_named(judge) else BUNDLED
    job, game = replace(inquiry.job, players=(player, player)), inquiry.game
    trial = replace(job.trial(inquiry.rules), groups=inquiry.groups)
    setup, match = trial.seat(game, job.seed)
    records = trial.field_record(game), trial.network_records(game)
    stepper = Stepper(load_program(game.kernels), setup, match, *records)

    wanted = inquiry.focus - trial.conditions.banned - inquiry.batch(inquiry.judge).unused
    games = min(seconds / deal_cost(game, inquiry.rules, job.players), _MOST_GAMES)
    stories, witness = max(round(games / _TELLING), 1), Witness()
    fill(witness.wanted, (card in wanted for card in range(len(job.pool))))
    trial.fill_stand_ins(witness.stand_ins)
    witness.most = ceil(2 * len(wanted) / stories)
    for number, side, cards in islice(_decided(stepper, witness, games), stories):
        winner, names = _tell(inquiry, stepper, number, side), (job.pool[n].name for n in cards)
        rows = ({"card": name} for name in names)
        inquiry.answers.add("decided", rows, game=number, player=player, winner=winner)
    inquiry.runner.skip(seconds)


def _decided(
    stepper: Stepper, witness: Witness, games: float
) -> Iterator[tuple[int, int, list[int]]]:
    """Each game's number, its winner, and the cards that decided it."""
    state, find = stepper.program.game.state(), stepper.program[find_deciders]
    for number in count():
        if witness.replays > games or not as_numbers(witness.wanted).any():
            return
        side = find(state, stepper.setup, stepper.match, stepper.scratch, witness, number)
        if side != NOBODY and (size := witness.deciders.size):
            yield number, side, as_numbers(witness.deciders.cards)[:size].tolist()


def _tell(inquiry: Inquiry, stepper: Stepper, number: int, side: int) -> str | None:
    """Gives the winner's seat. The chances are its own view, after each choice that it made."""
    state, mind = stepper.start(number), stepper.scratch.minds[side]
    story = Story(inquiry.game, inquiry.job.pool, stepper.setup, state, number % 2)
    chances, turn = {}, 0
    while not story.finished:
        is_own, move, turn = decider(state) == side, stepper.choose(state), turn + 1
        moves = as_numbers(mind.moves)[: mind.description.offers].tolist()
        if is_own and len(moves) > 1:
            chances[turn] = round(chance_after(mind, moves.index(move)) / CERTAIN, 2)
        story.play(move)
    chances[turn] = 1.0
    rows = ({"move": move, "chance": chance} for move, chance in chances.items())
    inquiry.answers.add("chances", rows, game=number)
    lines = ({"line": row["line"]} for row in story.rows(0, ())["story"])
    inquiry.answers.add("stories", lines, game=number)
    return story.winner()
