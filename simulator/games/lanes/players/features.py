"""What each move leaves behind, for the learned player.

After a move on the board, the lanes are described from the likeliest won to the likeliest lost, so
mirrored boards are alike.
"""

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
    count_bits,
    either,
    inline,
    kernel,
    unfilled,
    where_at_least,
)
from simulator.engine.language.records import I32, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, is_forced
from simulator.games.lanes.players.scripted import judge_card
from simulator.games.lanes.players.trials import (
    MOST_HELD,
    MOST_TRIED,
    SURE,
    Gains,
    Trial,
    Trials,
    best_slots,
    find_answers,
    note_gain,
    try_move,
)
from simulator.games.lanes.rules.continuous import passes
from simulator.games.lanes.rules.piles import card_in_hand
from simulator.games.lanes.state import (
    AREA,
    FIRST_LANE,
    LANES,
    NOWHERE,
    ROWS,
    Act,
    Phase,
    Setup,
    State,
    Timing,
    Type,
    Verb,
    area_of,
    free_slots,
    item_place,
    parts_of,
)

_NEEDS, _ROOMS, _TURNS = 7, (ROWS + 1) ** 2, 4
_LEADS, _CHANCES, _AMOUNTS = 41, 17, 13
# Saved networks know the verbs and timings up to these. A card gives the others as their like.
_VERBS, _TIMINGS = Verb.GAIN + 1, Timing.COMBAT + 1
_ALL_TIMINGS = len(Timing)


class Fact(Features):
    RULE = 3
    RACE = _NEEDS, _NEEDS, 2  # The crystals that each side lacks, and whether lanes are in play.
    PHASE = len(Phase), 2  # And who starts the round.
    TURNS = AREA + 1, 5  # The turns left, and how many more than the opponent's.
    SPENT = 2, 9  # The lead in the tie-break, and whether this round may be the last.
    ITEMS = 2, 2, ROWS + 1  # Each side's: their prices, and their attack.
    HELD_ATTACK = _TURNS, _AMOUNTS  # A card in hand, by the turns left.
    HELD_WORTH = _TURNS, _AMOUNTS
    HELD_KIND = _TURNS, len(Type), _TIMINGS + 1
    HELD_VERB = _TURNS, _VERBS
    HELD_GOLD = _TURNS
    PLAYED_FOR = _TURNS, _AMOUNTS  # The most that the card played could have added to the lanes.
    KEPT_FOR = _TURNS, 2, _AMOUNTS  # Likewise, the two best of the cards that stay in hand.
    LANE = _ROOMS, _LEADS  # The free slots of each side, and the lead in attack.
    CHANCE = LANES, _CHANCES  # Of a lane, by its rank.
    ROOM = LANES, _ROOMS
    HOPE = LANES, 2  # What auras would give each side's cards still to come.
    ANSWER = LANES, 3, _LEADS  # The lead after the best card in hand, by the opponent's room.
    FRAGILE = 2, LANES, 3  # Each side's cards of little attack, with auras, and its biggest.
    CENTRE = 2, 4  # Each side's free slots that have many neighbours.
    GOLD = 2, 2, _AMOUNTS  # Each side's, and whether this round may be the last.
    AFFORDS = 2, 2, _AMOUNTS  # The dearest item that it buys.
    DRAWS = _TURNS, 4
    ROWS_FREE = 2, ROWS
    MULLIGAN = 5, 2  # The cards set aside, and the worth of the deck.
    BUY = ROWS + 1, 2  # The row, and whether it has an item.
    PURSE = 2, _AMOUNTS  # What is left after a purchase, and the dearest item that it still buys.
    POWER = 2, 3  # What the items add to attack and to gold, and their other effects.


@record
class Prices:
    """Those in a side's shop."""

    low: I32  # A bit for each that has a level of its own, and for 0.
    high: I32  # The least of the rest.


@record
class Shops:
    prices: Annotated[Array[Prices], 2]  # The decider's, then the opponent's.


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    if is_forced(state, setup, moves):
        offer(description, moves.items[0])
        return
    if state.board.asking >= Act.DISCARD:
        offer(description, _best_card(setup, moves))
        return
    _describe_position(state, setup, description)
    if state.phase == Phase.MULLIGAN:
        _describe_mulligans(state, setup, moves, description)
    elif state.phase == Phase.SHOP:
        _describe_purchases(state, setup, moves, description)
    else:
        _describe_plays(state, setup, moves, description)


@kernel
def _best_card(setup: Setup, moves: Moves) -> int:
    """No feature tells of a discard or a recall, so they go by the scripted player's worth."""
    best = moves.items[0]
    for index in range(moves.size):
        if judge_card(setup, moves.items[index]) > judge_card(setup, best):
            best = moves.items[index]
    return best


@inline
def _in_cards(setup: Setup, hundredths: int) -> int:
    """Divide by a typical card's attack, and round towards 0. It is quicker than `//`."""
    return int(hundredths / setup.typical_attack)


@inline
def _lacks(state: State, setup: Setup, side: int) -> int:
    return level(setup.options.crystals - state.board.crystals[side], _NEEDS)


@inline
def _may_end(state: State, setup: Setup) -> bool:
    lacking = min(_lacks(state, setup, 0), _lacks(state, setup, 1))
    return lacking <= (0 if state.phase == Phase.SHOP else LANES - 1)


@inline
def _turns_left(state: State, side: int) -> int:
    if state.phase != Phase.PLACEMENT:
        return 0
    return min(AREA - state.players[side].turns_taken, count_bits(free_slots(state.board, side)))


@inline
def _stage(state: State) -> int:
    """0 if the cards in hand are for the next round."""
    left = _turns_left(state, state.to_move) - (state.board.asking == NOWHERE)
    return (left > 0) + (left > 2) + (left > 5)


@inline
def _describe_position(state: State, setup: Setup, description: Description) -> None:
    own, board, options = state.to_move, state.board, setup.options
    for rule in bits(options.items | (options.draw_every == 1) << 1 | options.full_refill << 2):
        note(description, Fact.RULE + rule)
    race = _NEEDS * _lacks(state, setup, own) + _lacks(state, setup, 1 - own)
    note(description, Fact.RACE + 2 * race + (state.phase == Phase.SHOP))
    note(description, Fact.PHASE + 2 * state.phase + (board.starter == own))
    left = _turns_left(state, own)
    note(description, Fact.TURNS + 5 * left + level(left - _turns_left(state, 1 - own) + 2, 5))
    for enemy in range(2):
        for row in range(ROWS):
            source = item_place(own ^ enemy, row)
            if board.present >> source & 1:
                item, first = setup.cards[board.cards[source]], Fact.ITEMS + 8 * enemy
                note_ratio(description, first + (row == 1), item.price, 10)
                note_ratio(description, first + 4 + (row == 1), item.attack, 2)
    if state.phase != Phase.SHOP:
        _note_spent(state, setup, description, 0)
    player = state.players[own]
    for place in range(player.hand.size):
        _note_held(state, setup, description, card_in_hand(player, place), ONE)
    end_position(description)


@inline
def _note_spent(state: State, setup: Setup, description: Description, more: int) -> None:
    ahead = state.players[state.to_move].spent + more - state.players[1 - state.to_move].spent
    ahead += 3 * ((ahead > 0) - (ahead < 0))
    note_scale(description, Fact.SPENT + 9 * _may_end(state, setup), 9, ahead + 16, 4)


@kernel
def _note_held(
    state: State, setup: Setup, description: Description, card: int, amount: int
) -> None:
    if state.players[state.to_move].hand.size > MOST_HELD:
        return
    entry, stage = setup.cards[card], _stage(state)
    attack = level(_in_cards(setup, entry.attack * 300 + setup.typical_attack // 2), _AMOUNTS)
    worth = level(_in_cards(setup, entry.worth * 4), _AMOUNTS)
    note_part(description, Fact.HELD_ATTACK + _AMOUNTS * stage + attack, amount)
    note_part(description, Fact.HELD_WORTH + _AMOUNTS * stage + worth, amount)
    note_part(description, Fact.HELD_GOLD + stage, amount * min(entry.gold, 7) // 4)
    kind = Fact.HELD_KIND + 6 * (4 * stage + entry.type)
    for timing in bits(entry.timings_like if entry.timings else 1 << _TIMINGS):
        note_part(description, kind + timing, amount)
    for verb in bits(entry.verbs_like):
        note_part(description, Fact.HELD_VERB + _VERBS * stage + verb, amount)


@kernel
def _describe_mulligans(state: State, setup: Setup, moves: Moves, description: Description) -> None:
    player, total = state.players[state.to_move], 0
    for piece in range(player.size):
        total += setup.cards[player.cards[piece]].worth
    for index in range(moves.size):
        act, card, _ = parts_of(moves.items[index])
        if act == Act.SET_ASIDE:
            _note_held(state, setup, description, card, -ONE)
        first = Fact.MULLIGAN + 2 * level(player.aside.size + (act == Act.SET_ASIDE), 5)
        note(description, first)
        note_ratio(description, first + 1, total, 2 * player.size * setup.typical_attack)
        offer(description, moves.items[index])


@kernel
def _describe_purchases(state: State, setup: Setup, moves: Moves, description: Description) -> None:
    own, board = state.to_move, state.board
    for row in range(ROWS):
        if board.present >> item_place(own, row) & 1:
            _note_item(state, setup, description, board.cards[item_place(own, row)], row, 1)
    end_group(description)
    for index in range(moves.size):
        act, card, row = parts_of(moves.items[index])
        source, price = item_place(own, row), setup.cards[card].price * (act == Act.BUY)
        _note_spent(state, setup, description, price)
        if act == Act.BUY:
            is_taken = board.present >> source & 1
            note(description, Fact.BUY + 2 * row * (row == 1) + is_taken)
            _note_item(state, setup, description, card, row, 1)
            note_ratio(description, Fact.ITEMS + (row == 1), price, 10)
            if is_taken:
                _note_item(state, setup, description, board.cards[source], row, -1)
                old = setup.cards[board.cards[source]].price
                note_ratio(description, Fact.ITEMS + (row == 1), -old, 10)
            left, prices = board.purse[own] - price, Prices()
            _list_prices(state, own, card, prices)
            note(description, Fact.PURSE + level(left, _AMOUNTS))
            note(description, Fact.PURSE + _AMOUNTS + _affords(prices, left))
        else:
            note(description, Fact.BUY + 2 * ROWS)
        offer(description, moves.items[index])


@kernel
def _list_prices(state: State, side: int, but: int, prices: Prices) -> None:
    player, low, high = state.players[side], 1, 1 << 30
    for entry in bits(player.unsold):
        price = player.prices[entry] * (player.shop[entry] != but)
        low |= 1 << min(price, _AMOUNTS - 1)
        high = min(high, either(price >= _AMOUNTS - 1, price, high))
    prices.low, prices.high = low, high


@inline
def _affords(prices: Prices, gold: int) -> int:
    """The level of the highest price that it could pay."""
    within = prices.low & ((2 << level(gold, _AMOUNTS - 1)) - 1)
    return either(gold >= prices.high, _AMOUNTS - 1, bit_length(within) - 1)


@kernel
def _note_item(
    state: State, setup: Setup, description: Description, card: int, row: int, sign: int
) -> None:
    """What an item adds to a round, going by the cards of its owner's deck. In sixteenths."""
    entry, own = setup.cards[card], state.to_move
    player, source = state.players[own], item_place(own, row)
    attack, gold, others = 0, 16 * entry.gold, 0
    for index in range(entry.steps[0], entry.steps[_ALL_TIMINGS]):
        step = setup.steps[index]
        if step.verb != Verb.GET:
            others += 16 * (step.verb < Verb.GROUP) // (1 + step.test_count)
            continue
        selector, fitting = setup.selectors[step.selector], player.size
        for piece in range(player.size if selector.clauses or selector.none_of else 0):
            fitting -= not passes(selector, setup.cards[player.cards[piece]].traits)
        places = selector.places[source]
        reach = count_bits(places & area_of(own)) - count_bits(places & area_of(1 - own))
        reach = 16 * reach * fitting // (max(player.size, 1) * (1 + step.test_count))
        reach = min(max(reach, -16), 16) if step.targeted else reach
        attack, gold = attack + reach * step.attack, gold + reach * step.amount
    first = Fact.POWER + 3 * _may_end(state, setup)
    note_ratio(description, first, sign * attack * 100 // setup.typical_attack, 16)
    note_ratio(description, first + 1, sign * gold, 64)
    note_ratio(description, first + 2, sign * others, 32)


@kernel
def _describe_plays(state: State, setup: Setup, moves: Moves, description: Description) -> None:
    trials, gains, shops = unfilled(Trials), Gains(), Shops()
    is_placing = state.board.asking == NOWHERE
    if is_placing:
        try_move(state, setup, Act.DONE, trials.now)
    for enemy in range(2):
        _list_prices(state, state.to_move ^ enemy, NOWHERE, shops.prices[enemy])
    count = min(moves.size, MOST_TRIED)
    for index in range(count):
        try_move(state, setup, moves.items[index], trials.of[index])
        if is_placing:
            note_gain(gains, parts_of(moves.items[index])[1], trials.now, trials.of[index])
    start = 0
    while start < count:
        card, stop = parts_of(moves.items[start])[1], start + 1
        while is_placing and stop < count and parts_of(moves.items[stop])[1] == card:
            stop += 1
        if is_placing:
            _describe_card(state, setup, gains, description, card)
            find_answers(gains, card)
        for index in bits(best_slots(moves, trials, start, stop)):
            _describe_trial(state, setup, trials.of[start + index], gains, shops, description)
            offer(description, moves.items[start + index])
        start = stop


@inline
def _describe_card(
    state: State, setup: Setup, gains: Gains, description: Description, card: int
) -> None:
    played = best = second = 0
    for order in range(gains.size):
        gain = _in_cards(setup, gains.total[order] * 300)
        if gains.cards[order] == card:
            played = gain
        else:
            best, second = max(best, gain), max(second, min(best, gain))
    stage = _stage(state)
    _note_held(state, setup, description, card, -ONE)
    note(description, Fact.PLAYED_FOR + _AMOUNTS * stage + level(played, _AMOUNTS))
    note(description, Fact.KEPT_FOR + _AMOUNTS * 2 * stage + level(best, _AMOUNTS))
    note(description, Fact.KEPT_FOR + _AMOUNTS * (2 * stage + 1) + level(second, _AMOUNTS))
    end_group(description)


@inline
def _lead_level(setup: Setup, lead: int) -> int:
    """In quarters of a typical card, where any lead counts for one."""
    size = _in_cards(setup, abs(lead) * 400 + setup.typical_attack // 2)
    size = min(max(size, lead != 0), _LEADS // 2)
    return _LEADS // 2 + (size if lead > 0 else -size)


@inline
def _describe_trial(
    state: State, setup: Setup, trial: Trial, gains: Gains, shops: Shops, description: Description
) -> None:
    small = trial.present & ~where_at_least(
        trial.survey.totals.attack, setup.typical_attack // 150 + 1
    )
    for number in range(LANES):
        lane, rank = trial.lanes[number], 0
        for other in range(LANES):
            rank += LANES * trial.lanes[other].chance + other > LANES * lane.chance + number
        room = (ROWS + 1) * lane.own_room + lane.enemy_room
        note(description, Fact.LANE + _LEADS * room + _lead_level(setup, lane.lead))
        note(description, Fact.ROOM + _ROOMS * rank + room)
        note_scale(description, Fact.CHANCE + _CHANCES * rank, _CHANCES, lane.chance, SURE // 16)
        note_ratio(description, Fact.HOPE + 2 * rank, lane.own_hope, 4)
        note_ratio(description, Fact.HOPE + 2 * rank + 1, lane.enemy_hope, 4)
        first = Fact.ANSWER + _LEADS * (3 * max(lane.own_room - 1, 0) + level(lane.enemy_room, 3))
        answered = _lead_level(setup, lane.lead + gains.answers[number])
        note_part(description, first + answered, ONE * (lane.own_room > 0))
        for enemy in range(2):
            first, top = Fact.FRAGILE + 3 * (LANES * enemy + rank), AREA * (state.to_move ^ enemy)
            slots, biggest = FIRST_LANE << (top + number), 0
            for row in range(ROWS):
                biggest = max(biggest, trial.survey.totals.attack[top + LANES * row + number])
            note_part(description, first, count_bits(slots & small) * ONE // 2)
            note_part(description, first + 1, count_bits(slots & trial.auras) * ONE // 2)
            note_ratio(description, first + 2, biggest, 8)
    for enemy in range(2):
        free = trial.free[enemy]
        note(
            description, Fact.CENTRE + 4 * enemy + 2 * (free >> 4 & 1) + (free & 0b010_000_010 != 0)
        )
        for row in range(ROWS):
            count = count_bits(free >> (LANES * row) & 7)
            note_part(description, Fact.ROWS_FREE + ROWS * enemy + row, count * ONE // 2)
        if setup.options.items:
            first = _AMOUNTS * (2 * enemy + _may_end(state, setup))
            note_scale(description, Fact.GOLD + first, _AMOUNTS, trial.gold[enemy], 2)
            dearest = _affords(shops.prices[enemy], trial.gold[enemy])
            note(description, Fact.AFFORDS + first + dearest)
    note(description, Fact.DRAWS + 4 * _stage(state) + level(trial.draws, 4))
