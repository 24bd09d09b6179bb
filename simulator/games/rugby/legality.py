"""Which decks are legal, and which of their cards are dead weight."""

from collections import Counter
from collections.abc import Iterator, Sequence

from simulator.games.game import Violation
from simulator.games.rugby.links import layable_cards, links_of
from simulator.games.rugby.schema import KICK_OFF
from simulator.games.rugby.state import FEWEST_DEALT, MAX_DEALT
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules


def dealt_cards(pool: Pool, deck: Sequence[int]) -> list[int]:
    """All but the kick-off, in the pool's order."""
    kick_off = pool.find(KICK_OFF)
    return sorted(card for card in deck if card != kick_off)


def size_problem(dealt: int) -> str | None:
    if FEWEST_DEALT <= dealt <= MAX_DEALT:
        return None
    limit = f"the limit is {MAX_DEALT}" if dealt > MAX_DEALT else f"the deal needs {FEWEST_DEALT}"
    return f"The deck's size without the kick-off is {dealt:,}; {limit}."


def violations(pool: Pool, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    dealt = dealt_cards(pool, deck.cards)
    kick_offs = len(deck.cards) - len(dealt)
    if kick_offs != 1:
        message = f'It has {kick_offs} cards named "{KICK_OFF}"; a deck needs exactly one.'
        yield Violation("kick-off", KICK_OFF, message)
    if problem := size_problem(len(dealt) + len(deck.unknown)):
        yield Violation("size", None, problem)
    for card in sorted(set(deck.cards)):
        yield from _list_violations(pool, pool[card])
    if pool.find(KICK_OFF) is not None:
        layable = layable_cards(pool, rules, Counter(dealt))
        if not any(pool[card]["points"] for card in layable):
            yield Violation("no-score", None, "No scoring card can be reached from the kick-off.")


def _list_violations(pool: Pool, card: Card) -> Iterator[Violation]:
    links = links_of(pool, card)
    for column, name in links.unknown:
        message = f"In the {column} list of {quote(card.name)}: {pool.unknown(name)}"
        yield Violation("unknown-card", name, message)
    for answer in sorted({each for cards in links.defence for each in cards}):
        if pool[answer]["points"]:
            name = pool[answer].name
            message = f"{quote(name)} scores, but is in the defence list of {quote(card.name)}."
            yield Violation("scoring-defence", name, message)


def warnings(pool: Pool, rules: Rules, deck: DeckList) -> Iterator[str]:
    if pool.find(KICK_OFF) is not None:
        dealt = Counter(dealt_cards(pool, deck.cards))
        if dead := sorted(dealt.keys() - layable_cards(pool, rules, dealt)):
            names = listing((quote(pool[card].name) for card in dead), len(dead))
            yield f"These cards can never be laid, as no chain leads to them: {names}."
