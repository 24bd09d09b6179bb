"""Triple Triad's part in the conformance suite."""

from collections import Counter

from simulator.games.triad.state import CELLS, HAND

_TYPED = [f"{name}:type=beast" for name in ("Geezard", "Funguar", "Gayla", "Blobra", "Red Bat")]

CASES = {
    "ff8": {},
    "open": {"rules": "ff8,open,same,plus,elemental"},
    "lunar": {"rules": "lunar,trade=direct"},
    "ffxiv": {
        "rules": "ffxiv,same,plus,ascension,fallen-ace,three-open,swap,chaos,deathmatch,trade=diff",
        "where": "level = 1",
        "patch": _TYPED,
    },
    "console": {"rules": "ff8-console,same,same-wall,plus,reverse,order,first-capture,trade=one"},
    "budget": {"rules": "tabletop,plus,sudden-death,max-total-level=9,max-rounds=2"},
    "known": {"rules": "ff8,random,order,swap", "decks": "starter", "known_decks": True},
    "roulette": {"rules": "ffxiv,roulette=2,draft", "cards": "ffxiv"},
    "opponent": {"rules": "ffxiv,three-open,swap", "cards": "ffxiv", "opponent": "Baderon"},
}
GOLDEN = ("lunar", "ffxiv")
MAX_MOVES = 20 * CELLS + 1


def _hand(state, side):
    return [state.hands[side][place] for place in range(HAND) if state.held[side] >> place & 1]


def _board(state):
    return [
        (cell, side, state.board[cell])
        for side in range(2)
        for cell in range(CELLS)
        if state.owned[side] >> cell & 1
    ]


def census(state, setup):
    slots = [*_hand(state, 0), *_hand(state, 1), *(slot for _, _, slot in _board(state))]
    return Counter((slot, state.cards[slot]) for slot in slots)


def view(state, setup, side):
    known = [slot for slot in _hand(state, 1 - side) if state.seen[side] >> slot & 1]
    return (
        [state.cards[slot] for slot in (*_hand(state, side), *known)],
        [(cell, owner, state.cards[slot]) for cell, owner, slot in _board(state)],
        list(state.elements),
        state.held[1 - side],
    )


def scramble(state, setup, side, rng):
    hidden = [slot for slot in _hand(state, 1 - side) if not state.seen[side] >> slot & 1]
    cards = [state.cards[slot] for slot in hidden] if setup.known_decks else range(setup.pool_size)
    for slot, card in zip(hidden, rng.sample(cards, len(hidden)), strict=True):
        state.cards[slot] = card
    for stream in (state.table, *state.shuffles):
        stream.counter = rng.getrandbits(63)
