"""Random streams. Each derives from (seed, deal, purpose), so no result depends on who plays it.

The generator is of the wyrand family: a counter, scrambled by one wide multiplication.
"""

from enum import IntEnum

from simulator.engine.language.kernels import (
    count_bits,
    folded_product,
    inline,
    kernel,
    nth_of_few,
    signed,
    wrapping_add,
    wrapping_product,
)
from simulator.engine.language.records import I64, Array, record

_STEP = signed(0xA0761D6478BD642F)
_SCRAMBLE = signed(0xE7037ED1A0B428DB)
_BRANCH = signed(0x9E3779B97F4A7C15)


class Purpose(IntEnum):
    """What a stream decides. Add the side to all but `TABLE` and the last two."""

    DECK = 0
    REDRAW = 2  # Replaces an absent or illegal card, so that the rest of the deck stays the same.
    SHUFFLE = 4
    TABLE = 6
    CHOICES = 7  # Add twice the side that starts, too: each game of a pair has its own.
    IMPACT = 11  # The replay that measures a card's impact.
    RESHUFFLE = 12  # The key of a second game that has luck of its own.


@record
class Stream:
    counter: I64


@inline
def _scramble(word: int) -> int:
    return folded_product(word, word ^ _SCRAMBLE)


@inline
def branch(key: int, index: int) -> int:
    """The key of the index-th child of a key: a seed's deal, or a deal's purpose."""
    return _scramble(wrapping_add(key, folded_product(index + 1, _BRANCH)))


@inline
def open_stream(stream: Stream, key: int, purpose: int) -> None:
    stream.counter = branch(key, purpose)


@inline
def skip(stream: Stream, words: int) -> None:
    stream.counter = wrapping_add(stream.counter, wrapping_product(words, _STEP))


@inline
def next_word(stream: Stream) -> int:
    skip(stream, 1)
    return _scramble(stream.counter)


@inline
def scale(word: int, limit: int) -> int:
    """Map the low 32 bits of a random word to [0, limit), without a division."""
    return (word & 0xFFFFFFFF) * limit >> 32


@inline
def below(stream: Stream, limit: int) -> int:
    """A number in [0, limit), for a limit under 2**31."""
    return scale(next_word(stream), limit)


@inline
def any_bit(mask: int, word: int) -> int:
    """The position of a set bit of a 9-bit mask, picked by a random word's low half."""
    return nth_of_few(mask, scale(word, count_bits(mask)))


@kernel
def shuffle(items: Array[int], start: int, stop: int, stream: Stream) -> None:
    """Put items[start:stop] in a random order."""
    for place in range(start, stop - 1):
        other = place + below(stream, stop - place)
        items[place], items[other] = items[other], items[place]
