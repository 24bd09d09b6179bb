"""What each move leaves behind, for the learned player.

A card to lay is offered once for each chain that starts with it, as that chain would end the turn.
The hand's different cards have *places*, and sets of them are masks. Sets of the sheet's cards hold
only its first 63, so with more the counts of unseen cards are rough.
"""

from enum import IntEnum
from typing import Annotated

from simulator.engine.features import (
    ONE,
    Description,
    Features,
    end_position,
    level,
    note,
    note_part,
    note_ratio,
    note_scale,
    offer,
)
from simulator.engine.language.kernels import (
    bit_length,
    bits,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    specialised,
    union_where,
)
from simulator.engine.language.records import I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, is_forced
from simulator.games.rugby.moves import must_defend
from simulator.games.rugby.piles import includes
from simulator.games.rugby.state import (
    HAND,
    PER_MILLE,
    WORD_BITS,
    Action,
    Setup,
    Stance,
    State,
    parts_of,
)

_PLACES, _COUNTED = HAND + 1, 63
_MOST_CHAINS = 12  # For one first card.
_STAGES, _POINTS, _SHARES = 6, 4, 8


class Ending(IntEnum):
    """Who is on top when the turn ends."""

    OWN = 0
    ENEMY = 1
    KICK_OFF = 2
    SCORE = 3


class Fact(Features):
    RULE = 4
    LEAD = _STAGES, 21  # By how much of the game is left, every 3 points.
    LAST_CARDS = 12, 5  # The cards left to draw, and who is ahead by how much.
    HELD = 3, 3, 2 * _POINTS, _SHARES  # Its copies, how it leads to a score, points, use.
    HELD_SAFETY = 2, _SHARES
    LINKED = 3, 3, 2  # How many in hand a card follows and leads to, and if it follows a kick-off.
    ENDING = len(Ending), 2, _PLACES + 1  # With the deck in use, and the cards to be drawn.
    ATTEMPT = _POINTS, _SHARES + 1  # Its points, and the chance that it is answered.
    ANSWERED = _SHARES + 1  # The chance that the card on top is.
    READY = 2, _POINTS, _SHARES  # What the hand can score from one's own top, and its safety.
    READY_KICK_OFF = len(Ending), _POINTS, 4  # Likewise from a kick-off, and how far it reaches.
    OUTS = 2, 2, _POINTS  # The unseen cards that would complete a score: from the top, a kick-off.
    PERIL = len(Ending), 2  # The unseen cards that score from the top, or from an answer to it.
    COVER = len(Ending), 3  # The unseen cards that the hand answers: any, and scores, and attempts.
    FOLLOWERS = len(Ending), 2  # The unseen cards that follow the top, and answer it.
    REPLY = 2, _POINTS  # Whether the hand answers an answer to its top, and scores from there.
    REJECTED = 2, 2 * _POINTS, _SHARES  # The deck in use, and the card's points and use.
    SCORERS = _STAGES, 4


@record
class Held:
    card: I32
    copies: I32
    kind: I32  # Its part of `Fact.HELD`.
    safety: I32
    points: I32


@record
class Sight:
    """What the moves' descriptions share. All but `follows` and `leads` are sets of the sheet's."""

    size: I64
    stage: I64
    left: I64
    hand: Annotated[Array[Held], _PLACES]
    follows: Annotated[Array[I64], _PLACES]  # By place, those that may be laid after it.
    leads: Annotated[Array[I64], _PLACES]  # And before it.
    opens: I64
    singles: I64
    finishers: I64
    cards: Annotated[Array[I64], _PLACES]
    attacks: Annotated[Array[I64], _PLACES]
    before: Annotated[Array[I64], _PLACES]  # The cards that it may follow.
    answers: Annotated[Array[I64], _PLACES]  # Those that it answers.
    scoring: I64
    threatening: I64  # Those that a scoring card may follow.
    unseen: Annotated[Array[I64], 4]  # A bit plane each of the unseen copies.
    total: I64
    known: I64  # Those that the opponent drew from the decider's rejects, lately.


@record
class Copies:
    of: Annotated[Array[I16], _COUNTED + 1]


@record
class Link:
    """A step of the search for chains."""

    used: I64
    untried: I64


@record
class Path:
    links: Annotated[Array[Link], _PLACES + 1]


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    if is_forced(state, setup, moves):
        offer(description, moves.items[0])
    else:
        _describe_all(state, setup, moves, description)


@specialised
def _describe_all(state: State, setup: Setup, moves: Moves, description: Description) -> None:
    sight = Sight()
    _read_hand(state, setup, sight)
    _count_unseen(state, setup, sight)
    _describe_position(setup, sight, description)
    for index in range(moves.size):
        move = moves.items[index]
        action, card, second = parts_of(move)
        if action == Action.STOP:
            _describe_ending(state, setup, sight, description, move, 0, state.top)
        elif action == Action.REJECT:
            _describe_ending(state, setup, sight, description, move, _at(sight, card), state.top)
        else:
            last = second if action == Action.LAY_PAIR else card
            _describe_chains(state, setup, sight, description, move, _at(sight, card), last)


@inline
def _sheet_set(setup: Setup, words: Array[int]) -> int:
    return words[0] | (words[1] & 0x7FFFFFFF) << WORD_BITS if setup.words > 1 else words[0]


@inline
def _at(sight: Sight, card: int) -> int:
    found = 0
    for place in range(_PLACES):
        found |= (sight.hand[place].card == card) << place
    return found & -found


@inline
def _among_hand(sight: Sight, cards: Array[int]) -> int:
    found = 0
    for place in range(_PLACES):
        found |= includes(cards, sight.hand[place].card) << place
    return found & ((1 << sight.size) - 1)


@inline
def _points_level(points: int) -> int:
    return (points > 0) + (points > 3) + (points > 5)


@inline
def _read_hand(state: State, setup: Setup, sight: Sight) -> None:
    player, pile = state.players[state.to_move], state.pile
    sight.left = (pile.end if pile.is_second_deck else pile.size) - pile.next
    sight.stage = level(bit_length(sight.left) - 2, _STAGES)
    for word in range(setup.words):
        for bit in bits(player.held[word]):
            held = sight.hand[sight.size]
            card = held.card = WORD_BITS * word + bit
            held.copies, held.points = player.copies[card], setup.cards[card].points
            held.safety = setup.cards[card].safety * _SHARES // (PER_MILLE + 1)
            sight.cards[sight.size] = (card < _COUNTED) << min(card, _COUNTED)
            sight.singles |= (held.copies == 1) << sight.size
            sight.finishers |= (held.points > 0) << sight.size
            sight.size += 1
    for place in range(sight.size):
        if sight.hand[place].points == 0:
            attacks = setup.cards[sight.hand[place].card].matches[Stance.ATTACK]
            sight.follows[place] = _among_hand(sight, attacks)
            sight.attacks[place] = _sheet_set(setup, attacks)
    for place in range(_PLACES):
        for other in range(_PLACES):
            sight.leads[place] |= (sight.follows[other] >> place & 1) << other
    sight.opens = _among_hand(sight, setup.cards[setup.kick_off].matches[Stance.ATTACK])


@inline
def _count_unseen(state: State, setup: Setup, sight: Sight) -> None:
    """The copies that the opponent may hold, or either side may draw."""
    player, pile, gone = state.players[state.to_move], state.pile, Copies()
    for place in range(state.laid.size):
        gone.of[min(state.laid.cards[place], _COUNTED)] += 1
    for place in range(pile.end, pile.size):
        gone.of[min(pile.cards[place], _COUNTED)] += pile.rejected_by[place] >> state.to_move & 1
    count = min(setup.pool_size, _COUNTED)
    for card in range(count):
        copies = level(setup.cards[card].copies - player.copies[card] - gone.of[card], 16)
        sight.total += copies
        sight.scoring |= (setup.cards[card].points > 0) << card
        for plane in range(4):
            sight.unseen[plane] |= (copies >> plane & 1) << card
    for card in range(count):
        matches = setup.cards[card].matches
        attacks = _sheet_set(setup, matches[Stance.ATTACK]) * (setup.cards[card].points == 0)
        defences = _sheet_set(setup, matches[Stance.DEFENCE])
        sight.threatening |= (attacks & sight.scoring != 0) << card
        for place in range(_PLACES):
            sight.before[place] |= (attacks & sight.cards[place] != 0) << card
            sight.answers[place] |= (defences & sight.cards[place] != 0) << card
    other = state.players[1 - state.to_move]
    for trace in range(max(other.trace_count - 4, 0), other.trace_count):
        card = other.traces[trace].card
        sight.known |= (card < _COUNTED) << min(card, _COUNTED)


@inline
def _share(sight: Sight, cards: int) -> int:
    """How many of some cards a hand of unseen ones holds on average, in halves of `ONE`."""
    copies = 0
    for plane in range(4):
        copies += count_bits(sight.unseen[plane] & cards) << plane
    return min(copies * (HAND * ONE // 2 // max(sight.total, 1)), 2 * ONE - 1)


@inline
def _describe_position(setup: Setup, sight: Sight, description: Description) -> None:
    options = setup.options
    rules = options.may_pass | (not options.carry_on) << 1 | (not options.conceder_restarts) << 2
    for rule in bits(rules | (not options.open_kick_off) << 3):
        note(description, Fact.RULE + rule)
    for place in range(sight.size):
        held = sight.hand[place]
        entry = setup.cards[held.card]
        onward = sight.attacks[place]
        reach = 2 if onward & sight.scoring else 1 if onward & sight.threatening else 0
        sort = 2 * _points_level(held.points) + (entry.is_attempt | sight.opens >> place & 1)
        held.kind = _SHARES * (2 * _POINTS * reach + sort) + level(entry.use // 60, _SHARES)
        _note_held(sight, description, place, held.copies, ONE)
        _note_links(sight, description, place, ONE)
    end_position(description)


@inline
def _note_held(
    sight: Sight, description: Description, place: int, copies: int, amount: int
) -> None:
    kind = 3 * 2 * _POINTS * _SHARES * level(copies - 1, 3) + sight.hand[place].kind
    note_part(description, Fact.HELD + kind, amount * (copies > 0))


@inline
def _note_links(sight: Sight, description: Description, place: int, amount: int) -> None:
    held = sight.hand[place]
    links = 3 * level(count_bits(sight.leads[place]), 3)
    links += level(count_bits(sight.follows[place]), 3)
    note_part(description, Fact.LINKED + 2 * links + (sight.opens >> place & 1), amount)
    note_part(description, Fact.HELD_SAFETY + _SHARES * (held.points > 0) + held.safety, amount)


@kernel
def _describe_chains(
    state: State,
    setup: Setup,
    sight: Sight,
    description: Description,
    move: int,
    used: int,
    card: int,
) -> None:
    """Depth first. Chains that score are always described, and others until there are enough."""
    path, depth, count = Path(), 0, 0
    path.links[0].used, path.links[0].untried = used, _at(sight, card)
    for _ in range(8 * _MOST_CHAINS):
        while depth >= 0 and not path.links[depth].untried:
            depth -= 1
        if depth < 0 or count >= 2 * _MOST_CHAINS:
            return
        link, onward = path.links[depth], path.links[depth + 1]
        place = lowest_bit(link.untried)
        link.untried ^= 1 << place
        onward.used = link.used | 1 << place
        onward.untried = sight.follows[place] & ~onward.used
        depth += 1
        count += count < _MOST_CHAINS or sight.hand[place].points > 0
        if count < _MOST_CHAINS or sight.hand[place].points > 0:
            top = sight.hand[place].card
            _describe_ending(state, setup, sight, description, move, onward.used, top)


@inline
def _spread(links: Array[int], start: int, within: int) -> int:
    """The places that can be reached from some, along links."""
    reached = edge = start & within
    while edge:
        edge = union_where(links, edge) & within & ~reached
        reached |= edge
    return reached


@inline
def _best_score(sight: Sight, reached: int) -> int:
    """The level of its points, times `_SHARES`, plus its safety."""
    best = 0
    for place in bits(reached & sight.finishers):
        held = sight.hand[place]
        best = max(best, _SHARES * _points_level(held.points) + held.safety)
    return best


@kernel
def _describe_ending(
    state: State,
    setup: Setup,
    sight: Sight,
    description: Description,
    move: int,
    used: int,
    top: int,
) -> None:
    """The end of a turn that took some places' cards from the hand, and left a card on top."""
    entry, own, is_late = setup.cards[top], state.to_move, state.pile.is_second_deck
    rejects = parts_of(move)[0] == Action.REJECT
    kept = (1 << sight.size) - 1 & ~(used & sight.singles)
    for place in bits(used):
        held = sight.hand[place]
        _note_held(sight, description, place, held.copies, -ONE)
        _note_held(sight, description, place, held.copies - 1, ONE)
        _note_links(sight, description, place, -ONE * (held.copies == 1))
        if rejects:
            kinds = 2 * _POINTS * _SHARES
            note(description, Fact.REJECTED + kinds * is_late + held.kind % kinds)
    ending = Ending.ENEMY if rejects and must_defend(state) else Ending.OWN
    ending = Ending.KICK_OFF if top == setup.kick_off else Ending.SCORE if entry.points else ending
    draws = level(HAND - state.players[own].hand_size + count_bits(used), _PLACES + 1)
    note(description, Fact.ENDING + (_PLACES + 1) * (2 * ending + is_late) + draws)

    ahead = state.players[own].points - state.players[1 - own].points
    ahead += -entry.points if rejects else entry.points
    note_scale(description, Fact.LEAD + 21 * sight.stage, 21, ahead + 30, 3)
    if sight.left - draws < 12:
        standing = 2 + (ahead > 0) + (ahead > 5) - (ahead < 0) - (ahead < -5)
        note(description, Fact.LAST_CARDS + 5 * max(sight.left - draws, 0) + standing)
    scorers = level(count_bits(kept & sight.finishers), 4)
    note(description, Fact.SCORERS + 4 * sight.stage + scorers)
    _note_top(setup, sight, description, top, ending, rejects, kept)
    _note_plans(setup, sight, description, top, ending, kept)
    offer(description, move)


@inline
def _note_top(
    setup: Setup,
    sight: Sight,
    description: Description,
    top: int,
    ending: int,
    rejects: bool,
    kept: int,
) -> None:
    """What the opponent may do to the card on top, and what the hand could do about that."""
    entry = setup.cards[top]
    attacks = _sheet_set(setup, entry.matches[Stance.ATTACK])
    defences = _sheet_set(setup, entry.matches[Stance.DEFENCE])
    answered = _share(sight, defences) + ONE // 2 * (defences & sight.known != 0)
    for pair in range(entry.pair_count):
        first, second = min(entry.pairs[pair].first, 62), min(entry.pairs[pair].second, 62)
        answered += _share(sight, 1 << first) * _share(sight, 1 << second) // ONE
    if ending == Ending.SCORE and not rejects:
        first = Fact.ATTEMPT + (_SHARES + 1) * _points_level(entry.points)
        note_scale(description, first, _SHARES + 1, answered * (entry.safety < PER_MILLE), ONE // 8)
    elif ending == Ending.OWN:
        note_scale(description, Fact.ANSWERED, _SHARES + 1, answered, ONE // 6)
    note_part(description, Fact.FOLLOWERS + 2 * ending, _share(sight, attacks))
    note_ratio(description, Fact.FOLLOWERS + 2 * ending + 1, answered, ONE)
    note_part(description, Fact.PERIL + 2 * ending, _share(sight, attacks & sight.scoring))
    onward = either(ending == Ending.OWN, defences, attacks)
    note_part(description, Fact.PERIL + 2 * ending + 1, _share(sight, onward & sight.threatening))
    covered = union_where(sight.answers, kept)
    note_part(description, Fact.COVER + 3 * ending, _share(sight, covered) // 2)
    note_part(description, Fact.COVER + 3 * ending + 1, _share(sight, covered & onward))
    note_part(description, Fact.COVER + 3 * ending + 2, _share(sight, covered & sight.scoring))


@inline
def _note_plans(
    setup: Setup, sight: Sight, description: Description, top: int, ending: int, kept: int
) -> None:
    """What the hand can score next turn, and the draws that would let it."""
    completing = union_where(sight.before, _spread(sight.leads, sight.finishers, kept))
    completing |= sight.scoring
    opened = _spread(sight.follows, sight.opens, kept)
    best = _best_score(sight, opened) // _SHARES
    kind = 4 * (_POINTS * ending + best) + level(count_bits(opened), 4)
    note(description, Fact.READY_KICK_OFF + kind)
    outs = _sheet_set(setup, setup.cards[setup.kick_off].matches[Stance.ATTACK])
    outs = (outs | union_where(sight.attacks, opened)) & completing
    note_part(description, Fact.OUTS + 2 * _POINTS * (ending < Ending.KICK_OFF) + best, _share(sight, outs))
    if ending < Ending.KICK_OFF:
        matches = setup.cards[top].matches[Stance.DEFENCE if ending else Stance.ATTACK]
        reached = _spread(sight.follows, _among_hand(sight, matches), kept)
        best = _best_score(sight, reached)
        note(description, Fact.READY + _POINTS * _SHARES * ending + best)
        outs = (_sheet_set(setup, matches) | union_where(sight.attacks, reached)) & completing
        first = Fact.OUTS + _POINTS * (2 * ending + 1)
        note_part(description, first + best // _SHARES, _share(sight, outs))
        winners = _spread(sight.leads, sight.finishers, kept)
        replies = _share(sight, union_where(sight.answers, winners)) // 2
        note_part(description, Fact.REPLY + _POINTS * ending + best // _SHARES, replies)
