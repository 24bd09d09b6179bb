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
    end_group,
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
    clamp_all,
    clone,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    specialised,
    union_at_once,
    where_any,
    where_equal,
)
from simulator.engine.language.records import I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, is_forced
from simulator.games.rugby.rules.moves import must_defend
from simulator.games.rugby.rules.piles import includes
from simulator.games.rugby.state import (
    COUNTED,
    HAND,
    PER_MILLE,
    WORD_BITS,
    Action,
    Setup,
    Stance,
    State,
    parts_of,
)

_PLACES = HAND + 1
_LANES, _WORD_LANES = 16, 12  # Places, rounded up to whole vectors.
_MOST_CHAINS = 6  # For one first card. From this one on, only those that score.
_LINKS = 2  # How far a plan looks beyond its first card.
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
    rejection: I32  # The move.


@record
class Sight:
    """What the moves' descriptions share. Those in `_WORD_LANES` are of the sheet's cards."""

    size: I64
    stage: I64
    left: I64
    hand: Annotated[Array[Held], _PLACES]
    names: Annotated[Array[I16], _LANES]  # The cards, each plus 1.
    follows: Annotated[Array[I16], _LANES]  # By place, those that may be laid after it.
    leads: Annotated[Array[I16], _LANES]  # And before it.
    opens: I64
    openers: I64
    scores: Annotated[Array[I32], _LANES]  # A number whose length in bits is its `_best_score`.
    bits: Annotated[Array[I64], _WORD_LANES]  # Its card's, in the first word of a set.
    singles: I64
    finishers: I64
    attacks: Annotated[Array[I64], _WORD_LANES]
    before: Annotated[Array[I64], _WORD_LANES]  # The cards that it may follow.
    answers: Annotated[Array[I64], _WORD_LANES]  # Those that it answers.
    scoring: I64
    threatening: I64  # Those that a scoring card may follow.
    unseen: Annotated[Array[I64], 4]  # A bit plane each of the unseen copies.
    each: I64  # What one unseen copy adds to a `_share`.
    known: I64  # Those that the opponent drew from the decider's rejects, lately.


@record
class Top:
    """The card on top as a turn ends."""

    ending: I64
    theirs: I64  # The sheet's cards that the opponent may lay on it.
    ours: I64  # Those that the decider may, if it is still there.
    playable: I64  # And their places.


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
    rejects = 0
    for index in range(moves.size):
        move = moves.items[index]
        action, card, second = parts_of(move)
        if action == Action.STOP:
            _describe_ending(state, setup, sight, description, move, 0, state.top)
        elif action == Action.REJECT:
            sight.hand[lowest_bit(_at(sight, card))].rejection = move
            rejects |= _at(sight, card)
        else:
            last = second if action == Action.LAY_PAIR else card
            _describe_chains(state, setup, sight, description, move, _at(sight, card), last)
    if rejects:
        _describe_rejections(state, setup, sight, description, rejects)


@inline
def _sheet_set(setup: Setup, words: Array[int]) -> int:
    return words[0] | (words[1] & 0x7FFFFFFF) << WORD_BITS if setup.words > 1 else words[0]


@inline
def _at(sight: Sight, card: int) -> int:
    return where_equal(sight.names, card + 1)


@inline
def _among_hand(setup: Setup, sight: Sight, cards: Array[int]) -> int:
    found = where_any(sight.bits, cards[0])
    for place in range(sight.size if setup.words > 1 else 0):
        found |= includes(cards, sight.hand[place].card) << place
    return found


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
            sight.before[sight.size] = setup.cards[card].before
            sight.answers[sight.size] = setup.cards[card].answers
            sight.names[sight.size] = card + 1
            score = _SHARES * _points_level(held.points) + held.safety
            sight.scores[sight.size] = (held.points > 0) << score >> 1
            sight.bits[sight.size] = (word == 0) << bit
            sight.singles |= (held.copies == 1) << sight.size
            sight.finishers |= (held.points > 0) << sight.size
            sight.size += 1
    for place in range(sight.size):
        held = sight.hand[place]
        attacks = setup.cards[held.card].matches[Stance.ATTACK]
        sight.follows[place] = either(held.points, 0, _among_hand(setup, sight, attacks))
        sight.attacks[place] = either(held.points, 0, _sheet_set(setup, attacks))
    for place in range(_PLACES):
        sight.leads[place] = where_any(sight.follows, 1 << place)
    openers = setup.cards[setup.kick_off].matches[Stance.ATTACK]
    sight.opens, sight.openers = _among_hand(setup, sight, openers), _sheet_set(setup, openers)


@inline
def _count_unseen(state: State, setup: Setup, sight: Sight) -> None:
    """The copies that the opponent may hold, or either side may draw."""
    pile, unseen = state.pile, clone(setup.copies)
    for place in range(sight.size):
        unseen[min(sight.hand[place].card, COUNTED)] -= sight.hand[place].copies
    for place in range(state.laid.size):
        unseen[min(state.laid.cards[place], COUNTED)] -= 1
    for place in range(pile.end, pile.size):
        was_seen = pile.rejected_by[place] >> state.to_move & 1
        unseen[min(pile.cards[place], COUNTED)] -= was_seen
    clamp_all(unseen, 0, 15)
    total = 0
    for plane in range(4):
        sight.unseen[plane] = where_any(unseen, 1 << plane)
        total += count_bits(sight.unseen[plane]) << plane
    sight.each = HAND * ONE // 2 // max(total, 1)
    sight.scoring, sight.threatening = setup.scoring, setup.threatening
    other = state.players[1 - state.to_move]
    for trace in range(max(other.trace_count - 4, 0), other.trace_count):
        card = other.traces[trace].card
        sight.known |= (card < COUNTED) << min(card, COUNTED)


@inline
def _share(sight: Sight, cards: int) -> int:
    """How many of some cards a hand of unseen ones holds on average, in halves of `ONE`."""
    copies = 0
    for plane in range(4):
        copies += count_bits(sight.unseen[plane] & cards) << plane
    return min(copies * sight.each, 2 * ONE - 1)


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
        reach = either(onward & sight.scoring, 2, min(count_bits(onward & sight.threatening), 1))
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
def _spread(sources: Array[int], start: int, within: int) -> int:
    """The places that can be reached from some, given each one's sources."""
    reached = start & within
    for _ in range(_LINKS):
        reached |= where_any(sources, reached) & within
    return reached


@inline
def _best_score(sight: Sight, reached: int) -> int:
    """The level of its points, times `_SHARES`, plus its safety."""
    return bit_length(union_at_once(sight.scores, reached))


@kernel
def _describe_ending(
    state: State,
    setup: Setup,
    sight: Sight,
    description: Description,
    move: int,
    used: int,
    card: int,
) -> None:
    """The end of a turn that laid some places' cards, and left a card on top."""
    top = Top()
    _note_turn(state, setup, sight, description, top, card, False, count_bits(used))
    _note_hand(sight, description, top, used)
    offer(description, move)


@inline
def _describe_rejections(
    state: State, setup: Setup, sight: Sight, description: Description, places: int
) -> None:
    top, kinds = Top(), 2 * _POINTS * _SHARES
    _note_turn(state, setup, sight, description, top, state.top, True, 1)
    end_group(description)
    for place in bits(places):
        kind = kinds * state.pile.is_second_deck + sight.hand[place].kind % kinds
        note(description, Fact.REJECTED + kind)
        _note_hand(sight, description, top, 1 << place)
        offer(description, sight.hand[place].rejection)


@inline
def _note_turn(
    state: State,
    setup: Setup,
    sight: Sight,
    description: Description,
    top: Top,
    card: int,
    rejects: bool,
    spent: int,
) -> None:
    """The score, and what the opponent may do to the card on top. Fills in `top`."""
    entry, own, is_late = setup.cards[card], state.to_move, state.pile.is_second_deck
    ending = Ending.ENEMY if rejects and must_defend(state) else Ending.OWN
    ending = Ending.KICK_OFF if card == setup.kick_off else Ending.SCORE if entry.points else ending
    draws = level(HAND - state.players[own].hand_size + spent, _PLACES + 1)
    note(description, Fact.ENDING + (_PLACES + 1) * (2 * ending + is_late) + draws)
    ahead = state.players[own].points - state.players[1 - own].points
    ahead += -entry.points if rejects else entry.points
    note_scale(description, Fact.LEAD + 21 * sight.stage, 21, ahead + 30, 3)
    if sight.left - draws < 12:
        standing = 2 + (ahead > 0) + (ahead > 5) - (ahead < 0) - (ahead < -5)
        note(description, Fact.LAST_CARDS + 5 * max(sight.left - draws, 0) + standing)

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
    top.ending, top.theirs = ending, either(ending == Ending.OWN, defences, attacks)
    top.ours = either(ending == Ending.OWN, attacks, defences)
    top.playable = _among_hand(
        setup, sight, entry.matches[Stance.DEFENCE if ending else Stance.ATTACK]
    )
    note_part(description, Fact.FOLLOWERS + 2 * ending, _share(sight, attacks))
    note_ratio(description, Fact.FOLLOWERS + 2 * ending + 1, answered, ONE)
    perils = Fact.PERIL + 2 * ending
    note_part(description, perils, _share(sight, attacks & sight.scoring))
    note_part(description, perils + 1, _share(sight, top.theirs & sight.threatening))


@inline
def _note_hand(sight: Sight, description: Description, top: Top, used: int) -> None:
    """The hand without some places' cards, and what it could answer."""
    kept = (1 << sight.size) - 1 & ~(used & sight.singles)
    for place in bits(used):
        copies = sight.hand[place].copies
        _note_held(sight, description, place, copies, -ONE)
        _note_held(sight, description, place, copies - 1, ONE)
        _note_links(sight, description, place, -ONE * (copies == 1))
    scorers = level(count_bits(kept & sight.finishers), 4)
    note(description, Fact.SCORERS + 4 * sight.stage + scorers)
    covered, first = union_at_once(sight.answers, kept), Fact.COVER + 3 * top.ending
    note_part(description, first, _share(sight, covered) // 2)
    note_part(description, first + 1, _share(sight, covered & top.theirs))
    note_part(description, first + 2, _share(sight, covered & sight.scoring))
    _note_plans(sight, description, top, kept)


@inline
def _note_plans(sight: Sight, description: Description, top: Top, kept: int) -> None:
    """What the hand can score next turn, and the draws that would let it."""
    ending, winners = top.ending, _spread(sight.follows, sight.finishers, kept)
    completing = union_at_once(sight.before, winners) | sight.scoring
    opened = _spread(sight.leads, sight.opens, kept)
    best = _best_score(sight, opened) // _SHARES
    kind = 4 * (_POINTS * ending + best) + level(count_bits(opened), 4)
    note(description, Fact.READY_KICK_OFF + kind)
    outs = _share(sight, (sight.openers | union_at_once(sight.attacks, opened)) & completing)
    note_part(description, Fact.OUTS + 2 * _POINTS * (ending < Ending.KICK_OFF) + best, outs)
    if ending < Ending.KICK_OFF:
        reached = _spread(sight.leads, top.playable, kept)
        best = _best_score(sight, reached)
        note(description, Fact.READY + _POINTS * _SHARES * ending + best)
        outs = _share(sight, (top.ours | union_at_once(sight.attacks, reached)) & completing)
        note_part(description, Fact.OUTS + _POINTS * (2 * ending + 1) + best // _SHARES, outs)
        replies = _share(sight, union_at_once(sight.answers, winners)) // 2
        note_part(description, Fact.REPLY + _POINTS * ending + best // _SHARES, replies)
