"""The batch loop for studies: as `play_deals`, with whatever else its probes ask for."""

from typing import Annotated

from simulator.engine.batch import (
    Counts,
    Match,
    Scratch,
    choose,
    count_game,
    count_pair,
    make_deal,
    play_game,
    start_game,
)
from simulator.engine.counting.holdings import Holdings, is_watched, mirrored, note_marks, quarters
from simulator.engine.counting.meetings import clear_backlog
from simulator.engine.counting.probes import (
    LOG_ENTRY,
    LOG_SIZE,
    MAX_FACTIONS,
    MAX_LEADS,
    MAX_LENGTH,
    UNTRACKED,
    Course,
    Details,
    Log,
    Probes,
    Role,
    Use,
)
from simulator.engine.language.kernels import clear, copy_into, inline, kernel
from simulator.engine.language.records import I8, I16, I64, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, branch, open_stream
from simulator.engine.protocol import (
    ANY_MOVE,
    MAX_CARDS,
    NOBODY,
    Deal,
    Deck,
    Mark,
    Outcome,
    Setup,
    State,
    decider,
    exact_result,
    lead,
    list_moves,
    outcome,
    play,
    take_out,
)

_COURSES = len(Course)
_MOST = 100_000  # Of any one count of a game, so that sums of squares cannot overflow.
_FOCUS_TRIES = 30


@record
class Lab:
    """The probes, their counts, and scratch space. `sides` and `marks` are all 0 between uses."""

    probes: Probes
    details: Details
    log: Log
    deal: Deal
    course: Annotated[Array[I64], _COURSES]
    leads: Annotated[Array[I8], MAX_LEADS]
    half_points: Annotated[Array[I8], 2]
    distinct: Annotated[Array[Deck], 2]
    sides: Annotated[Array[I8], MAX_CARDS]
    marks: Annotated[Array[I8], MAX_CARDS]
    factions: Annotated[Array[I16], MAX_FACTIONS]


@kernel
def probe_deals(
    state: State,
    setup: Setup,
    match: Match,
    scratch: Scratch,
    counts: Counts,
    lab: Lab,
    begin: int,
    end: int,
) -> int:
    """Returns where it stopped, which for a baseline may be early, with its log full."""
    probes = lab.probes
    lab.log.place = 0
    for number in range(begin, end):
        if probes.role == Role.BASELINE and lab.log.place + LOG_ENTRY > LOG_SIZE:
            end = number
            break
        make_deal(setup, match, scratch, number)
        if probes.focused and not _has_focus(probes, scratch.deal):
            continue
        if probes.solved:
            counts.pairs[_solve_deal(state, setup, scratch)] += 1
            continue
        pair = 0
        for first in range(2):
            if probes.reshuffled and first:
                scratch.deal.key = branch(scratch.deal.key, Purpose.RESHUFFLE)
            if probes.course:
                _watch_game(state, setup, match, scratch, lab, first)
            else:
                play_game(state, setup, match, scratch, first)
            lab.half_points[first] = count_game(state, setup, counts)
            pair = 3 * pair + lab.half_points[first]
            if probes.company or is_watched(number):
                note_marks(state, setup, scratch.holdings, first)
        count_pair(state, setup, match, scratch, counts, pair)
        _count_deal(scratch, lab, pair)
        if probes.impact:
            _try_without(state, setup, match, scratch, lab, pair)
    clear_backlog(scratch.holdings.backlog, counts.credits.meetings)
    return end


@kernel
def _solve_deal(state: State, setup: Setup, scratch: Scratch) -> int:
    pair = 0
    for first in range(2):
        start_game(state, setup, scratch, first)
        pair = 3 * pair + exact_result(state, setup, scratch.memo, ANY_MOVE)
    return pair


@inline
def _has_focus(probes: Probes, deal: Deal) -> bool:
    found = False
    for side in range(2):
        for place in range(deal.decks[side].size):
            found |= probes.focus[deal.decks[side].cards[place]]
    return found


@kernel
def _watch_game(
    state: State, setup: Setup, match: Match, scratch: Scratch, lab: Lab, first: int
) -> None:
    start_game(state, setup, scratch, first)
    decisions = choices = changes = leader = 0
    while decider(state) != NOBODY:
        list_moves(state, setup, scratch.moves)
        choices += scratch.moves.size
        play(state, setup, choose(state, setup, match, scratch))
        ahead = (lead(state) > 0) - (lead(state) < 0)
        changes += ahead * leader < 0
        leader = ahead if ahead else leader
        lab.leads[min(decisions, MAX_LEADS - 1)] = ahead
        decisions += 1
    winner = 0 if outcome(state) == Outcome.CUT_OFF else outcome(state) - Outcome.DRAW
    halfway = lab.leads[min(decisions // 2, MAX_LEADS - 1)] if decisions else 0
    lab.course[Course.TURNS] += state.turns
    lab.course[Course.MARGIN] += abs(lead(state))
    lab.course[Course.LEAD_CHANGES] += changes
    lab.course[Course.COMEBACKS] += winner * halfway < 0
    lab.course[Course.DECISIONS] += decisions
    lab.course[Course.CHOICES] += choices
    lab.details.lengths[min(state.turns, MAX_LENGTH - 1)] += 1
    lab.details.margins[min(abs(lead(state)), MAX_LENGTH - 1)] += 1


@kernel
def _count_deal(scratch: Scratch, lab: Lab, pair: int) -> None:
    probes, details = lab.probes, lab.details
    if probes.course:
        for figure in range(_COURSES):
            amount = min(lab.course[figure], _MOST)
            details.course[figure][0] += amount
            details.course[figure][1] += amount * amount
        clear(lab.course)
    for side in range(2):
        held, distinct = scratch.holdings.held[side], lab.distinct[side]
        distinct.size = 0
        for place in range(held.size):
            card = held.cards[place]
            distinct.cards[distinct.size] = card
            distinct.size += not (lab.sides[card] >> side) & 1
            lab.sides[card] |= 1 << side
    if probes.role == Role.BASELINE:
        _log_deal(lab, pair)
    elif probes.role == Role.VARIANT:
        _compare_deal(lab, pair)
    if probes.company:
        _count_factions(scratch, lab, pair)
        for side in range(2):
            _count_uses(scratch.holdings, lab, side)
            _count_together(lab, lab.distinct[side], quarters(pair, side))
        _count_opposed(lab, quarters(pair, 0))
    for side in range(2):
        for place in range(lab.distinct[side].size):
            lab.sides[lab.distinct[side].cards[place]] = 0


@inline
def _log_deal(lab: Lab, pair: int) -> None:
    log = lab.log
    end = log.place + 2
    for side in range(2):
        for place in range(lab.distinct[side].size):
            card = lab.distinct[side].cards[place]
            log.items[end] = 2 * card + side
            end += lab.sides[card] == 1 << side
    log.items[log.place], log.items[log.place + 1] = pair, end - log.place - 2
    log.place = end


@inline
def _compare_deal(lab: Lab, pair: int) -> None:
    log = lab.log
    before, start = log.items[log.place], log.place + 2
    log.place = start + log.items[log.place + 1]
    lab.details.joint[before][pair] += 1
    for place in range(start, log.place):
        card, side = log.items[place] >> 1, log.items[place] & 1
        shifts = lab.details.shifts[card][quarters(before, side)]
        shifts[quarters(pair, side)] += lab.sides[card] == 1 << side


@kernel
def _faction_of(lab: Lab, held: Deck) -> int:
    """The one that most of a deck's cards are of, neutral ones aside."""
    clear(lab.factions)
    most = 0
    for place in range(held.size):
        faction = lab.probes.faction[held.cards[place]]
        lab.factions[faction] += faction != 0
        if lab.factions[faction] > lab.factions[most]:
            most = faction
    return most


@inline
def _count_factions(scratch: Scratch, lab: Lab, pair: int) -> None:
    held = scratch.holdings.held
    of_a, of_b = _faction_of(lab, held[0]), _faction_of(lab, held[1])
    if of_a != of_b:
        lab.details.factions[of_a][pair] += 1
        lab.details.factions[of_b][mirrored(pair)] += 1


@inline
def _count_uses(holdings: Holdings, lab: Lab, side: int) -> None:
    """A game counts once for a card, by the most that happened to any copy."""
    for game in range(2):
        marked = holdings.marked[game][side]
        result = 2 - lab.half_points[game] if side else lab.half_points[game]
        for place in range(marked.size):
            lab.marks[marked.cards[place]] |= marked.marks[place] | Mark.LISTED
        for place in range(marked.size):
            card = marked.cards[place]
            marks, uses = lab.marks[card], lab.details.uses[card]
            lab.marks[card] = 0
            uses[Use.OPENING][result] += marks & Mark.OPENING != 0
            uses[Use.DRAWN][result] += marks & Mark.DRAWN != 0
            uses[Use.UNDRAWN][result] += marks & (Mark.DRAWN | Mark.LISTED) == Mark.LISTED
            uses[Use.PLAYED][result] += marks & Mark.PLAYED != 0


@inline
def _count_together(lab: Lab, cards: Deck, score: int) -> None:
    tracked = lab.probes.tracked
    for place in range(cards.size):
        one = tracked[cards.cards[place]]
        if one == UNTRACKED:
            continue
        for earlier in range(place):
            other = tracked[cards.cards[earlier]]
            if other != UNTRACKED:
                cell = lab.details.together[min(one, other)][max(one, other)]
                cell[0] += 1
                cell[1] += score


@inline
def _count_opposed(lab: Lab, score: int) -> None:
    """`score` is side A's."""
    tracked, of_a, of_b = lab.probes.tracked, lab.distinct[0], lab.distinct[1]
    for place in range(of_a.size):
        one = tracked[of_a.cards[place]]
        if one == UNTRACKED:
            continue
        for across in range(of_b.size):
            other = tracked[of_b.cards[across]]
            if other != UNTRACKED:
                cell = lab.details.together[max(one, other)][min(one, other)]
                cell[0] += 1
                cell[1] += score if one > other else 4 - score


@kernel
def _try_without(
    state: State, setup: Setup, match: Match, scratch: Scratch, lab: Lab, pair: int
) -> None:
    """Play the deal again with one of a side's cards taken out."""
    stream, probes = Stream(), lab.probes
    open_stream(stream, scratch.deal.key, Purpose.IMPACT)
    side = card = 0
    for _ in range(_FOCUS_TRIES):
        side = below(stream, 2)
        if lab.distinct[side].size == 0:
            return
        card = lab.distinct[side].cards[below(stream, lab.distinct[side].size)]
        if probes.focus[card]:
            break
    copy_into(lab.deal, scratch.deal)
    if probes.focus[card] and take_out(setup, scratch.deal, side, card, probes.stand_ins, stream):
        without = 0
        for first in range(2):
            play_game(state, setup, match, scratch, first)
            result = outcome(state)
            without = 3 * without + (Outcome.DRAW if result == Outcome.CUT_OFF else result)
        lab.details.impact[card][4 + quarters(pair, side) - quarters(without, side)] += 1
    copy_into(scratch.deal, lab.deal)
