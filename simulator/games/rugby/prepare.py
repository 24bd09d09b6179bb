"""Turns cards, rules and a deck into the kernels' `Setup`."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod

from simulator.engine.language.records import fill
from simulator.errors import InputError
from simulator.games.rugby.legality import dealt_cards, size_problem
from simulator.games.rugby.links import Answer, Links, can_be_answered, links_of, pool_problems
from simulator.games.rugby.rules.piles import include
from simulator.games.rugby.schema import ATTEMPT, KICK_OFF
from simulator.games.rugby.state import COUNTED, HAND, PER_MILLE, WORD_BITS, Card, Setup, Stance
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules


def make_setup(pool: Pool, rules: Rules, deck: Sequence[int]) -> Setup:
    """An illegal deck will do, if it can be dealt. A name that the pool lacks matches nothing."""
    dealt = dealt_cards(pool, deck)
    _refuse_unplayable(pool, len(dealt))
    setup = Setup()
    for name, value in rules.options.items():
        setattr(setup.options, name.replace("-", "_"), value)
    setup.pool_size, setup.words = len(pool), -(-len(pool) // WORD_BITS)
    setup.kick_off, setup.deck_size = pool.index(KICK_OFF), len(dealt)
    setup.opening = HAND
    fill(setup.deck, dealt)

    copies, links = Counter(dealt), [links_of(pool, card) for card in pool]
    for index, card in enumerate(pool):
        entry = setup.cards[index]
        entry.copies, entry.points = copies[index], card["points"]
        entry.is_attempt = card["scores"] == ATTEMPT
        entry.safety = _safety(links[index].defence if can_be_answered(card, rules) else [], copies)
        _set_links(entry, links[index])
    _estimate_uses(setup, links)
    _link_backwards(setup, links[:COUNTED])
    return setup


def _refuse_unplayable(pool: Pool, dealt: int) -> None:
    problems = list(pool_problems(pool))
    if pool.find(KICK_OFF) is None:
        problems.append(f'A game starts from the card "{KICK_OFF}". Add it to the cards.')
    if problem := size_problem(dealt):
        problems.append(problem)
    if problems:
        raise InputError(*problems)


def _set_links(entry: Card, links: Links) -> None:
    for card in links.attack:
        include(entry.matches[Stance.ATTACK], card)
    for answer in links.defence:
        if len(answer) == 1:
            include(entry.matches[Stance.DEFENCE], answer[0])
    pairs = [answer for answer in links.defence if len(answer) == 2]
    entry.pair_count = len(pairs)
    for (first, second), pair in zip(pairs, entry.pairs, strict=False):
        pair.first, pair.second = first, second
        include(entry.pair_firsts, first)
        include(entry.pair_seconds, second)


def _link_backwards(setup: Setup, links: Sequence[Links]) -> None:
    for top, (attack, defence, _) in enumerate(links):
        entry = setup.cards[top]
        setup.copies[top] = entry.copies
        setup.scoring |= (entry.points > 0) << top
        for card in attack:
            if card < COUNTED and not entry.points:
                setup.cards[card].before |= 1 << top
                setup.threatening |= (setup.cards[card].points > 0) << top
        for card, *second in defence:
            if card < COUNTED and not second:
                setup.cards[card].answers |= 1 << top


def _safety(answers: Sequence[Answer], copies: Counter[int]) -> int:
    """Takes pairs as independent. In fractions, so that every machine gets the same figure."""
    size = copies.total()

    def lacks(wanted: int) -> Fraction:
        return Fraction(comb(size - wanted, HAND), comb(size, HAND))

    chance = lacks(sum(copies[answer[0]] for answer in answers if len(answer) == 1))
    for pair in (answer for answer in answers if len(answer) == 2):
        chance *= 1 - prod(1 - lacks(copies[card]) for card in pair)
    return int(PER_MILLE * chance)


def _estimate_uses(setup: Setup, links: Sequence[Links]) -> None:
    """The kick-off comes up again after each score, so it weighs as much as a fifth of the deck."""
    uses: Counter[int] = Counter()
    for top, (attack, defence, _) in enumerate(links):
        if top == setup.kick_off:
            uses.update(dict.fromkeys(attack, setup.deck_size // 5))
        else:
            answers = (card for answer in defence for card in answer)
            uses.update(dict.fromkeys((*attack, *answers), setup.cards[top].copies))
    for card, count in uses.items():
        setup.cards[card].use = PER_MILLE * count // setup.deck_size
