"""Rugby's part in the conformance suite."""

from collections import Counter

from simulator.games.rugby.rules.piles import give_up, take

CASES = {
    "standard": {},
    "passing": {"rules": "standard,may-pass,attempt-reject,no-first-reject-on-top,no-restart-draw"},
    "restarts": {"rules": "standard,no-carry-on,no-open-kick-off,no-conceder-restarts"},
    "short": {
        "rules": "standard,no-last-answer",
        "where": "copies >= 8 or copies = 1 or copies = 4",
    },
    "illegal": {
        "patch": ["lineout:defence=try; penalty then penalty; nothing", "try:defence=try"],
        "allow_illegal": True,
    },
}
GOLDEN = ("short", "standard")
MAX_MOVES = 4 * 110


def hand(state, side):
    return Counter({card: n for card, n in enumerate(state.players[side].copies) if n})


def census(state, setup):
    pile, laid = state.pile, state.laid
    rest = Counter(pile.cards[pile.next : pile.size] + laid.cards[: laid.size])
    return hand(state, 0) + hand(state, 1) + rest


def _hidden_places(state, side):
    pile = state.pile
    return [place for place in range(pile.next, pile.size) if pile.rejected_by[place] != 1 << side]


def view(state, setup, side):
    pile, hidden = state.pile, _hidden_places(state, side)
    return (
        hand(state, side),
        hand(state, 1 - side).total(),
        state.laid.cards[: state.laid.size],
        (state.to_move, state.top, state.owner, state.has_laid),
        [player.points for player in state.players],
        (pile.end - pile.next, pile.is_second_deck),
        [None if place in hidden else pile.cards[place] for place in range(pile.next, pile.size)],
    )


def scramble(state, setup, side, rng):
    """Leaves alone the copies of any card that the opponent drew from the side's own rejects."""
    pile, opponent = state.pile, state.players[1 - side]
    followed = {pile.cards[p] for p in range(pile.next) if pile.rejected_by[p] == 1 << side}
    places = [place for place in _hidden_places(state, side) if pile.cards[place] not in followed]
    held = [card for card in hand(state, 1 - side).elements() if card not in followed]
    cards = held + [pile.cards[place] for place in places]
    rng.shuffle(cards)
    for card in held:
        give_up(opponent, setup, card)
    for place in places:
        pile.cards[place] = cards.pop()
    for card in cards:
        take(opponent, setup, card)
