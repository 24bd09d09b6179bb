"""Moves on the board, tried for the learned player, and what each card in hand could add.

A move is tried as the scripted player tries it, through to the combat.
"""

from typing import Annotated

from simulator.engine.language.kernels import clone, count_bits, inline, kernel
from simulator.engine.language.records import I16, I32, I64, Array, record
from simulator.engine.protocol import Moves
from simulator.games.lanes.players.scripted import fight_after
from simulator.games.lanes.players.survey import Survey, room_in, take_survey
from simulator.games.lanes.state import (
    AREA,
    FULL_BOARD,
    LANES,
    Phase,
    Setup,
    State,
    Timing,
    parts_of,
)

MOST_HELD = 12  # A larger hand is not described.
MOST_TRIED = 12 * AREA  # A hand with more moves is judged by its first cards.
SURE = 1024
_GOLD = SURE // 20  # In a rough merit.
_MIDDLE_ROW = 0b000_111_000


@record
class Lane:
    lead: I16
    own_room: I16
    enemy_room: I16
    own_hope: I16
    enemy_hope: I16
    chance: I16


@record
class Trial:
    """Outside the survey, pairs are the decider's, then the opponent's."""

    survey: Survey
    present: I32
    auras: I32
    merit: I32  # A rough one, to choose among a lane's slots.
    lanes: Annotated[Array[Lane], LANES]
    gold: Annotated[Array[I16], 2]
    free: Annotated[Array[I16], 2]
    draws: I16


@record
class Gains:
    """By the order in which the hand's cards are listed, the most that each adds."""

    size: I16
    cards: Annotated[Array[I16], MOST_HELD]
    total: Annotated[Array[I16], MOST_HELD]
    by_lane: Annotated[Array[Array[I16]], MOST_HELD, LANES]
    answers: Annotated[Array[I32], LANES]  # The most that any but the card played adds.


@record
class BestSlots:
    """By lane: a merit, above the eight bits of a move's place."""

    of: Annotated[Array[I64], LANES]


@record
class Trials:
    now: Trial
    of: Annotated[Array[Trial], MOST_TRIED]


@inline
def best_slots(moves: Moves, trials: Trials, start: int, stop: int) -> int:
    """Of one card's moves, the best in each lane. All of them, if they are no more than that."""
    if stop - start <= LANES:
        return (1 << (stop - start)) - 1
    chosen, best = 0, BestSlots()
    for index in range(stop - start):
        lane = parts_of(moves.items[start + index])[2] % LANES
        best.of[lane] = max(best.of[lane], trials.of[start + index].merit << 8 | index)
    for lane in range(LANES):
        chosen |= (best.of[lane] > 0) << (best.of[lane] & 0xFF)
    return chosen


@kernel
def try_move(state: State, setup: Setup, move: int, trial: Trial) -> None:
    board = clone(state.board)
    fight_after(board, setup, move)
    own, survey = state.to_move, trial.survey
    take_survey(board, setup, state.phase == Phase.PLACEMENT, survey)
    for enemy in range(2):
        trial.gold[enemy] = min(survey.gold[own ^ enemy], 999)
        trial.free[enemy] = survey.free >> (AREA * (own ^ enemy)) & ((1 << AREA) - 1)
    trial.draws, trial.present = board.draws[own], board.present & FULL_BOARD
    trial.auras = board.timed[Timing.AURA] & FULL_BOARD
    merit = _GOLD * (trial.gold[0] - trial.gold[1]) * setup.options.items + _GOLD * trial.draws
    merit += count_bits(trial.free[0] & _MIDDLE_ROW) + (1 << 16)
    for number in range(LANES):
        lane, attack, promises = trial.lanes[number], survey.attack[number], survey.promises[number]
        lead, own_hope, enemy_hope = attack[own] - attack[1 - own], promises[own], promises[1 - own]
        lane.lead = _short(lead)
        lane.own_hope, lane.enemy_hope = _short(own_hope), _short(enemy_hope)
        lane.own_room = room_in(survey, own, number)
        lane.enemy_room = room_in(survey, 1 - own, number)
        expected = 100 * lead + 50 * (own_hope - enemy_hope)
        expected += setup.typical_attack * (lane.own_room - lane.enemy_room)
        spread = 25 + (lane.own_room + lane.enemy_room) * setup.typical_attack // 4
        lane.chance = int(SURE * (1 + expected / (abs(expected) + spread)) / 2)
        merit += lane.chance
    trial.merit = merit


@inline
def _short(number: int) -> int:
    return min(max(number, -999), 999)


@inline
def note_gain(gains: Gains, card: int, now: Trial, trial: Trial) -> None:
    if gains.size == 0 or gains.cards[gains.size - 1] != card:
        if gains.size == MOST_HELD:
            return
        gains.cards[gains.size] = card
        gains.size += 1
    total, by_lane = 0, gains.by_lane[gains.size - 1]
    for number in range(LANES):
        before, after = now.lanes[number], trial.lanes[number]
        by_lane[number] = max(by_lane[number], after.lead - before.lead)
        total += after.lead - before.lead + (after.own_hope - before.own_hope) // 2
    gains.total[gains.size - 1] = max(gains.total[gains.size - 1], total)


@inline
def find_answers(gains: Gains, card: int) -> None:
    for number in range(LANES):
        answer = 0
        for order in range(gains.size):
            answer = max(answer, gains.by_lane[order][number] * (gains.cards[order] != card))
        gains.answers[number] = answer
