"""Random decks."""

from typing import Annotated

from simulator.engine.language.kernels import add_where, count_bits, fetch_ahead, inline, kernel
from simulator.engine.language.records import I8, I16, I32, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, next_word, open_stream, scale
from simulator.engine.protocol import MAX_CARDS, Deck, add_card
from simulator.games.chaotic.state.enums import Type, Value
from simulator.games.chaotic.state.setup import GENERIC, NONE, TRIBES, Card, Setup, Shelf, Theme

FAMILY_PLACES = 2

_TYPES = len(Type)
_DECK_TRIES = 20
_CARD_TRIES = 400
_CHOOSY_TRIES = 60
_SPARE_POINTS = 2
SURE = 64  # Chances of keeping a card are out of this.
_OFTEN, _SELDOM, _RARELY = 36, 12, 4
_STAPLE_TRIES = 3


@record
class Contents:
    """What a deck holds so far."""

    places: Annotated[Array[I8], MAX_CARDS]  # By family.
    legendary: bool
    points: I32
    counters: Annotated[Array[I16], TRIBES]  # The most that a caster of each tribe's mugic has.
    minion_counters: Annotated[Array[I16], TRIBES]  # Likewise, for what Brainwashing would bar.
    chieftain: bool
    hitters: Annotated[Array[I32], 32]  # For each of a card's `hits`, the creatures it works for.


@inline
def has_room(setup: Setup, contents: Contents, card: int) -> bool:
    printed = setup.cards[card]
    places = contents.places[printed.family] + printed.share
    return (places <= FAMILY_PLACES) & (not (printed.legendary & contents.legendary))


@kernel
def count_in(setup: Setup, contents: Contents, card: int) -> None:
    printed = setup.cards[card]
    contents.places[printed.family] = min(contents.places[printed.family] + printed.share, 9)
    contents.legendary |= printed.legendary
    contents.chieftain |= printed.chieftain
    contents.points += printed.points
    if printed.type == Type.CREATURE:
        own = setup.plains[printed.texts[0].plain]
        counters = printed.counters + 10 * own[Value.FLUIDMORPH]
        for tribe in range(TRIBES):
            if tribe == GENERIC or tribe == printed.tribe or own[Value.ANY_TRIBE]:
                if printed.minion and tribe != GENERIC:
                    most = max(contents.minion_counters[tribe], min(counters, 100))
                    contents.minion_counters[tribe] = most
                else:
                    contents.counters[tribe] = max(contents.counters[tribe], min(counters, 100))


@inline
def is_castable(setup: Setup, contents: Contents, card: int) -> bool:
    """True of any card but a mugic."""
    return _can_afford(setup.cards[card], contents, setup.cards[card].counters)


@inline
def _can_afford(printed: Card, contents: Contents, cost: int) -> bool:
    minions = 0 if contents.chieftain else contents.minion_counters[printed.tribe]
    enough = max(contents.counters[printed.tribe], minions) >= max(cost, 1)
    return (printed.type != Type.MUGIC) | enough


@inline
def any_card(shelf: Shelf, stream: Stream) -> int:
    return shelf.cards[below(stream, shelf.size)]


@kernel
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    """Any tribe that can make a deck; then cards that fit, and mostly ones that suit the army."""
    draws, redraws = Stream(), Stream()
    open_stream(draws, key, Purpose.DECK + side)
    open_stream(redraws, key, Purpose.REDRAW + side)
    theme = setup.themes[below(draws, setup.theme_count)]
    for tries in range(_DECK_TRIES):
        if _fill(setup, theme, deck, draws, redraws, tries < _DECK_TRIES // 2):
            return
    deck.size = 0
    for kind in range(_TYPES):
        for _ in range(setup.options.sizes[kind]):
            add_card(deck, theme.example[deck.size])


@inline
def _fill(
    setup: Setup, theme: Theme, deck: Deck, draws: Stream, redraws: Stream, choosy: bool
) -> bool:
    """False at a dead end, and when choosy for a deck that wastes its mugic or build points."""
    contents, options = Contents(), setup.options
    deck.size = 0
    for kind in range(_TYPES):
        for left in range(options.sizes[kind] - 1, -1, -1):
            shelf = theme.shelves[kind]
            if kind == Type.ATTACK:
                card = _draw_attack(setup, theme, contents, left, draws, redraws)
            else:
                bearer = deck.cards[max(options.army - 1 - left, 0)]
                card = _draw_card(setup, shelf, contents, bearer, draws, redraws)
            if card == NONE or (choosy and not _is_in_reach(setup, contents, card)):
                return False
            count_in(setup, contents, card)
            add_card(deck, card)
            _fetch_rules(setup, card)
        if kind == Type.CREATURE:
            _line_up(setup, deck, contents)
    is_thrifty = (
        options.sizes[Type.ATTACK] and contents.points < options.build_points - _SPARE_POINTS
    )
    return not (choosy and is_thrifty)


@inline
def _fetch_rules(setup: Setup, card: int) -> None:
    """The game will soon need them, and in a large pool they are seldom in the cache."""
    printed = setup.cards[card]
    fetch_ahead(setup.cards, card)
    fetch_ahead(setup.tests, printed.first_test)
    for ahead in range(2):
        fetch_ahead(setup.abilities, printed.first_ability + ahead)
    for ahead in range(3):
        fetch_ahead(setup.steps, printed.first_step + ahead)


@inline
def _line_up(setup: Setup, deck: Deck, contents: Contents) -> None:
    """Fighters go in front, and casters behind."""
    for place in range(deck.size):
        card, printed = deck.cards[place], setup.cards[deck.cards[place]]
        add_where(contents.hitters, printed.hits, 1 << place)
        ahead = place
        while ahead and setup.cards[deck.cards[ahead - 1]].rank < printed.rank:
            deck.cards[ahead] = deck.cards[ahead - 1]
            ahead -= 1
        deck.cards[ahead] = card


@inline
def _is_in_reach(setup: Setup, contents: Contents, card: int) -> bool:
    """A mugic that no creature starts able to cast goes with those who come nearest."""
    return _can_afford(setup.cards[card], contents, setup.cards[card].reach)


@inline
def _suits(setup: Setup, contents: Contents, card: int, bearer: int, luck: int) -> bool:
    printed = setup.cards[card]
    if printed.type == Type.BATTLEGEAR and printed.wants | printed.hits:
        own = setup.cards[bearer]
        return luck < _SELDOM or printed.wants & own.traits | printed.hits & own.hits != 0
    return _is_in_reach(setup, contents, card)


@inline
def _draw_card(
    setup: Setup, shelf: Shelf, contents: Contents, bearer: int, draws: Stream, redraws: Stream
) -> int:
    word = next_word(draws)
    for tries in range(_CARD_TRIES):
        card, luck = shelf.cards[scale(word, shelf.size)], word >> 32 & (SURE - 1)
        is_suited = tries >= _CHOOSY_TRIES or _suits(setup, contents, card, bearer, luck)
        if is_suited and has_room(setup, contents, card):
            return card
        word = next_word(redraws)
    return NONE


@inline
def _draw_attack(
    setup: Setup, theme: Theme, contents: Contents, left: int, draws: Stream, redraws: Stream
) -> int:
    """Many are staples. Any other is kept the more often the more of the army it works for, and
    the less often the further it overspends, which would leave room only for blanks."""
    options, shelf, word = setup.options, theme.shelves[Type.ATTACK], next_word(draws)
    purse = options.build_points - contents.points
    most, due = (
        purse - theme.cheapest[left],
        purse - left * options.build_points // options.sizes[Type.ATTACK],
    )
    for _ in range(_STAPLE_TRIES if theme.staples.size and word >> 40 & (SURE - 1) < _OFTEN else 0):
        card, word = theme.staples.cards[scale(word, theme.staples.size)], next_word(redraws)
        if has_room(setup, contents, card) & (setup.cards[card].points <= most):
            return card
    for tries in range(_CARD_TRIES):
        card, luck = shelf.cards[scale(word, shelf.size)], word >> 32 & (SURE - 1)
        printed = setup.cards[card]
        hitters = contents.hitters[printed.best_hits[0]] | contents.hitters[printed.best_hits[1]]
        appeal = setup.appeals[count_bits(hitters | contents.hitters[printed.best_hits[2]])]
        appeal = max(appeal >> 2 * min(max(printed.points - due, 0), 2), _RARELY)
        is_kept = ((luck < appeal) | (tries >= _CARD_TRIES // 2)) & (printed.points <= most)
        if is_kept and has_room(setup, contents, card):
            return card
        word = next_word(redraws)
    return NONE


@kernel
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    contents, sorts, admitted = Contents(), 0, -1
    for other in range(deck.size):
        printed = setup.cards[deck.cards[other]]
        sorts |= (printed.type == Type.CREATURE) << (2 * printed.tribe + printed.minion)
        admitted &= printed.admits
        if other != place:
            count_in(setup, contents, deck.cards[other])
    points = contents.points + setup.cards[deck.cards[place]].points
    is_within = (points <= setup.options.build_points) & (sorts & ~admitted == 0)
    return is_within and has_room(setup, contents, deck.cards[place])
