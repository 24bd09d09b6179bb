"""Guesses at what a side cannot see."""

from simulator.engine.language.kernels import (
    add_into,
    add_where,
    bits,
    clear,
    count_bits,
    inline,
    kernel,
    nth_of_many,
)
from simulator.engine.language.records import Array
from simulator.engine.language.streams import Stream, below, next_word
from simulator.games.chaotic.players.fights import Trait
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.priority import review_plays
from simulator.games.chaotic.rules.random_decks import (
    Contents,
    any_card,
    count_in,
    has_room,
    is_castable,
)
from simulator.games.chaotic.state.enums import Type
from simulator.games.chaotic.state.game import Stack, State, army_of
from simulator.games.chaotic.state.setup import Setup, Shelf

_GUESSES = 24


@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    _reshuffle(state, side, stream)
    if not setup.known_decks:
        _guess_cards(state, setup, 1 - side, stream)
        _guess_profile(state, setup, 1 - side)
        find_able(state, setup)
    review_plays(state, setup)


@kernel
def blur(state: State, setup: Setup, side: int, stream: Stream) -> None:
    """As `redeal`, for a look no further than the burst: any cards will do for the unseen ones."""
    _reshuffle(state, side, stream)
    if setup.known_decks:
        return
    army, shelves = army_of(1 - side), setup.everything
    _cover(
        state.gear_cards, state.gear & army & ~state.shown_gear, shelves[Type.BATTLEGEAR], stream
    )
    _cover(state.mugic_cards, state.mugic & army & ~state.shown_mugic, shelves[Type.MUGIC], stream)
    for kind in range(2):
        deck = state.decks[2 - 2 * side + kind]
        _cover(deck.cards, (1 << deck.total) - 1 & ~deck.seen, shelves[Type.ATTACK + kind], stream)
    _guess_profile(state, setup, 1 - side)
    find_able(state, setup)


@inline
def _cover(cards: Array[int], pieces: int, shelf: Shelf, stream: Stream) -> None:
    for piece in bits(pieces):
        cards[piece] = any_card(shelf, stream)


@kernel
def _reshuffle(state: State, side: int, stream: Stream) -> None:
    for number in range(4):
        _mix(state.decks[number], side, number // 2 != side, stream)
    state.table.counter = next_word(stream)
    for owner in range(2):
        state.shuffles[owner].counter = next_word(stream)


@inline
def _take_any(pieces: int, stream: Stream) -> int:
    return nth_of_many(pieces, below(stream, count_bits(pieces)))


@kernel
def _mix(deck: Stack, side: int, with_hand: bool, stream: Stream) -> None:
    """Deal again, among their places, the pieces that a side could not point to."""
    known = deck.placed[side]
    held = loose = deck.hand & ~known if with_hand else 0
    for place in range(deck.size):
        loose |= 1 << deck.order[place] & ~known
    deck.hand ^= held
    for _ in range(count_bits(held)):
        piece = _take_any(loose, stream)
        deck.hand |= 1 << piece
        loose ^= 1 << piece
    for place in range(deck.size):
        if not known >> deck.order[place] & 1:
            deck.order[place] = _take_any(loose, stream)
            loose ^= 1 << deck.order[place]
    deck.placed[1 - side] &= known  # What the other side knew of the rest was itself a secret.


@inline
def _guess_cards(state: State, setup: Setup, owner: int, stream: Stream) -> None:
    contents, army = Contents(), army_of(owner)
    attacks, locations = state.decks[2 * owner], state.decks[2 * owner + 1]
    for creature in bits(state.army & army):
        count_in(setup, contents, state.creatures[creature].card)
    _guess_all(
        setup,
        contents,
        Type.BATTLEGEAR,
        state.gear_cards,
        state.gear & army,
        state.shown_gear,
        stream,
    )
    _guess_all(
        setup,
        contents,
        Type.MUGIC,
        state.mugic_cards,
        state.mugic & army,
        state.shown_mugic,
        stream,
    )
    _guess_all(
        setup, contents, Type.ATTACK, attacks.cards, (1 << attacks.total) - 1, attacks.seen, stream
    )
    _guess_all(
        setup,
        contents,
        Type.LOCATION,
        locations.cards,
        (1 << locations.total) - 1,
        locations.seen,
        stream,
    )


@kernel
def _guess_profile(state: State, setup: Setup, owner: int) -> None:
    """The attacks that have been seen, and for the rest typical ones that suit the army."""
    profile, deck, army = state.profiles[owner], state.decks[2 * owner], state.army & army_of(owner)
    clear(profile)
    for creature in bits(army):
        add_where(profile, setup.cards[state.creatures[creature].card].hits & 0xFFFF, 1)
    size, unseen = count_bits(army), deck.total - count_bits(deck.seen)
    for part in range(Trait.BASE):
        typical = setup.typical[part] * unseen * (size + 5 * profile[part])
        profile[part] = typical // (3 * size * max(setup.typical[Trait.COUNT], 1))
    profile[Trait.BASE] = setup.typical[Trait.BASE] * unseen // max(setup.typical[Trait.COUNT], 1)
    profile[Trait.COUNT] = unseen
    for piece in bits(deck.seen):
        add_into(profile, setup.cards[deck.cards[piece]].profile)


@kernel
def _guess_all(
    setup: Setup,
    contents: Contents,
    kind: int,
    cards: Array[int],
    every: int,
    seen: int,
    stream: Stream,
) -> None:
    for shown in (True, False):
        for piece in bits(every & (seen if shown else ~seen)):
            if not shown:
                cards[piece] = _guess(setup, contents, kind, stream)
            count_in(setup, contents, cards[piece])


@kernel
def _guess(setup: Setup, contents: Contents, kind: int, stream: Stream) -> int:
    """The real deck may be illegal, so after some tries any card of the type will do."""
    card = 0
    for _ in range(_GUESSES):
        card = any_card(setup.everything[kind], stream)
        printed = setup.cards[card]
        is_cheap = (
            printed.points == 0 or contents.points + printed.points <= setup.options.build_points
        )
        fits = has_room(setup, contents, card) and is_castable(setup, contents, card)
        if fits and is_cheap and not printed.face_up:
            break
    return card
