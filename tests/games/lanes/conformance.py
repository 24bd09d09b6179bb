"""Lanes' part in the conformance suite."""

from collections import Counter

from simulator.games.lanes.state import KNOWN, RECALLED, SLOTS, side_of
from tests.games.lanes.sheets import HOLLOW

CASES = {
    "core": {},
    "blitz": {"rules": "blitz,mulligan=none", "decks": ["ember", "tide"]},
    "arena": {"rules": "arena,mulligan=round,refill=four,tiebreak=dearest"},
    "short": {"rules": "core,deck-size=7,hand-size=5,max-rounds=2,mulligan=round,shop-size=12"},
    "known": {"decks": ["grove", "guild"], "known_decks": True},
    "hollow": {"cards": HOLLOW, "rules": "core,deck-size=24,shop-size=1,mulligan=round"},
}
GOLDEN = ("core", "blitz")
MAX_MOVES = 5000


def pieces(pile):
    return list(pile.pieces[: pile.size])


def census(state, setup):
    found = Counter()
    for side, player in enumerate(state.players):
        for pile in (player.deck, player.hand, player.aside, player.discards):
            found.update((side, piece, player.cards[piece]) for piece in pieces(pile))
    board = state.board
    on_board = (slot for slot in range(SLOTS) if (board.present & ~board.tokens) >> slot & 1)
    found.update((side_of(slot), board.pieces[slot], board.cards[slot]) for slot in on_board)
    return found


def view(state, setup, side):
    own, other = state.players[side], state.players[1 - side]

    def cards(player, pile):
        return sorted(player.cards[piece] for piece in pieces(pile))

    return (
        bytes(state.board),
        [cards(own, pile) for pile in (own.hand, own.aside, own.deck, own.discards)],
        (other.hand.size, other.aside.size, other.deck.size, cards(other, other.discards)),
        sorted(other.cards[p] for p in pieces(other.hand) if other.marks[p] & RECALLED),
        [(list(player.shop), list(player.bought_in)) for player in state.players],
    )


def scramble(state, setup, side, rng):
    own, other = state.players[side], state.players[1 - side]
    recalled = [piece for piece in pieces(other.hand) if other.marks[piece] & RECALLED]
    for piles, seen in (([own.deck], []), ([other.hand, other.deck, other.aside], recalled)):
        hidden = [piece for pile in piles for piece in pieces(pile) if piece not in seen]
        rng.shuffle(hidden)
        hidden += seen
        for pile in piles:
            pile.pieces[: pile.size] = [hidden.pop() for _ in range(pile.size)]
    for piece in range(other.size):
        if not setup.known_decks and not other.marks[piece] & KNOWN:
            other.cards[piece] = own.cards[rng.randrange(own.size)]
    for player in state.players:
        player.shuffles.counter = rng.getrandbits(63)
