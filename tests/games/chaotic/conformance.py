"""Chaotic's part in the conformance suite."""

from collections import Counter

from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.state.enums import Timing, Type
from simulator.games.chaotic.state.game import army_of
from simulator.games.chaotic.state.setup import NONE

_BOTH = ["dop", "sampler"]

CASES = {
    "1v1": {"rules": "1v1,scans=random"},
    "3v3": {"rules": "3v3,elements-last=turn,no-must-move", "cards": _BOTH},
    "6v6": {},
    "all": {"cards": ["all"]},
    "all-3v3": {"rules": "3v3,striker-priority,order-triggers", "cards": ["all"]},
    "10v10": {"rules": "10v10", "cards": _BOTH},
    "army-28": {"rules": "army=28"},
    "limited": {"rules": "limited,scans=min"},
    "apprentice": {"rules": "apprentice"},
    "ocg": {"rules": "ocg,scans=max"},
    "known": {"decks": ["overworld-starter", "underworld-starter"], "known_decks": True},
}
BRIEF = {"army-28": {"rules": "army=28,max-turns=4"}}
SLOW = {"10v10": 3, "all": 2, "all-3v3": 2, "army-28": 5}
GOLDEN = ("3v3", "known", "ocg")
MAX_MOVES = 20_000


def members(mask):
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def _in_flight(state, setup, timing):
    entries = list(state.burst[: state.depth])
    if state.run.active and not state.run.paying:
        entries.append(state.run.entry)
    return [entry for entry in entries if setup.abilities[entry.ability].timing == timing]


def _with_banished(pieces, every, shown):
    """A piece that is nowhere has left the game, which none does unseen."""
    return pieces + [piece for piece in members(every & shown) if piece not in pieces]


def census(state, setup):
    found = Counter()
    for creature in members(state.army):
        own = state.creatures[creature]
        found["creature", creature, own.card] += 1
        if state.alive >> creature & 1:
            assert state.occupied[creature >= 28] >> own.space & 1
    assert sum(spaces.bit_count() for spaces in state.occupied) == state.alive.bit_count()
    assert state.equipped & ~state.alive == 0
    borne = [state.creatures[bearer].gear for bearer in members(state.equipped)]
    gear = _with_banished(borne + members(state.spent_gear), state.gear, state.shown_gear)
    found.update(("gear", piece, state.gear_cards[piece]) for piece in gear)

    cast = [entry.piece for entry in _in_flight(state, setup, Timing.MUGIC) if not entry.is_copy]
    mugic = members(state.held_mugic) + members(state.spent_mugic) + cast
    mugic = _with_banished(mugic, state.mugic, state.shown_mugic)
    found.update(("mugic", piece, state.mugic_cards[piece]) for piece in mugic)
    for number, deck in enumerate(state.decks):
        side, is_locations = divmod(number, 2)
        pieces = [*deck.order[: deck.size], *members(deck.hand), *members(deck.discards)]
        if not is_locations:
            pieces += [e.piece for e in _in_flight(state, setup, Timing.ATTACK) if e.side == side]
        elif state.location != NONE and state.location_side == side:
            pieces.append(state.location)
        if is_locations and state.mirage != NONE and state.mirage_side == side:
            pieces.append(state.mirage)
        found.update((number, piece, deck.cards[piece]) for piece in pieces)
    return found


def view(state, setup, side):
    def cards(deck, pieces):
        return sorted(deck.cards[piece] for piece in pieces)

    own = army_of(side)
    return (
        [(c.card, c.space, c.counters, c.damage) for c in state.creatures],
        [list(state.values[creature]) for creature in members(state.alive)],
        [state.gear_cards[n] for n in members(state.gear & (own | state.shown_gear))],
        [state.mugic_cards[n] for n in members(state.mugic & (own | state.shown_mugic))],
        cards(state.decks[2 * side], members(state.decks[2 * side].hand)),
        [
            (
                deck.hand.bit_count(),
                cards(deck, members(deck.discards)),
                [deck.placed[side] >> p & 1 and deck.cards[p] + 1 for p in deck.order[: deck.size]],
            )
            for deck in state.decks
        ],
    )


def scramble(state, setup, side, rng):
    for number, deck in enumerate(state.decks):
        known = deck.placed[side]
        held = members(deck.hand & ~known) if number // 2 != side else []
        places = [place for place in range(deck.size) if not known >> deck.order[place] & 1]
        loose = held + [deck.order[place] for place in places]
        rng.shuffle(loose)
        deck.hand ^= sum(1 << piece for piece in held)
        deck.hand |= sum(1 << loose.pop() for _ in held)
        for place in places:
            deck.order[place] = loose.pop()
    if not setup.known_decks:
        _replace_unseen(state, setup, 1 - side, rng)
    for stream in (state.table, *state.shuffles):
        stream.counter = rng.getrandbits(63)


def _replace_unseen(state, setup, owner, rng):
    def any_card(kind):
        shelf = setup.everything[kind]
        return shelf.cards[rng.randrange(shelf.size)]

    for piece in members(state.gear & army_of(owner) & ~state.shown_gear):
        state.gear_cards[piece] = any_card(Type.BATTLEGEAR)
    for piece in members(state.mugic & army_of(owner) & ~state.shown_mugic):
        state.mugic_cards[piece] = any_card(Type.MUGIC)
    for kind, deck in zip((Type.ATTACK, Type.LOCATION), state.decks[2 * owner :], strict=False):
        for piece in members((1 << deck.total) - 1 & ~deck.seen):
            deck.cards[piece] = any_card(kind)
    state.profiles[owner][:] = [rng.randrange(100) for _ in state.profiles[owner]]
    find_able(state, setup)
