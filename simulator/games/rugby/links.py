"""The cards that a sheet's `attack` and `defence` lists name."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from simulator.games.rugby.schema import ATTEMPT, KICK_OFF
from simulator.games.rugby.state import MAX_NAMES, MAX_PAIRS
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.problems import quote
from simulator.inputs.specs.rules import Rules

Answer = tuple[int, ...]  # One card, or two in order.

_THEN = re.compile(r"(?i) then ")


class Links(NamedTuple):
    """One card's lists, sorted so that their order in the sheet changes nothing."""

    attack: list[int]
    defence: list[Answer]
    unknown: list[tuple[str, str]]  # The column and the name, for each that the pool lacks.


def names_in_answer(pool: Pool, text: str) -> list[str]:
    """A name may itself hold "then", so the whole text is tried first."""
    return [text] if pool.find(text) is not None else _THEN.split(text)


def links_of(pool: Pool, card: Card) -> Links:
    answers = [names_in_answer(pool, text) for text in card["defence"]]
    named = [("attack", name) for name in card["attack"]]
    named += [("defence", name) for answer in answers for name in answer]
    found = {name: index for _, name in named if (index := pool.find(name)) is not None}
    whole = (answer for answer in answers if all(name in found for name in answer))
    return Links(
        attack=sorted({found[name] for name in card["attack"] if name in found}),
        defence=sorted({tuple(found[name] for name in answer) for answer in whole}),
        unknown=[entry for entry in dict.fromkeys(named) if entry[1] not in found],
    )


def pool_problems(pool: Pool) -> Iterator[str]:
    """What no deck of this pool could be played with."""
    if len(pool) > MAX_NAMES:
        yield f"The sheet has {len(pool):,} different cards; Rugby's limit is {MAX_NAMES}."
        return
    for card in pool:
        answers = {text: names_in_answer(pool, text) for text in card["defence"]}
        for text, names in answers.items():
            if len(names) > 2:
                yield (
                    f"{card.origin}, column defence: {quote(text)} has {len(names)} cards, but an "
                    'answer has one or two. Separate answers with ";".'
                )
        if (pairs := sum(len(names) == 2 for names in answers.values())) > MAX_PAIRS:
            yield (
                f"{card.origin}, column defence: {pairs:,} answers of two cards are over the "
                f"limit of {MAX_PAIRS}."
            )


def can_be_answered(card: Card, rules: Rules) -> bool:
    """For any card but the kick-off."""
    return not card["points"] or (card["scores"] == ATTEMPT and rules["answer-attempts"])


def layable_cards(pool: Pool, rules: Rules, dealt: Counter[int]) -> set[int]:
    """The cards that some order of the deck brings to the table."""
    kick_off = pool.index(KICK_OFF)
    laid: set[int] = set()
    tops, waiting = {kick_off}, [kick_off]
    while waiting:
        top = waiting.pop()
        card, links = pool[top], links_of(pool, pool[top])
        plays: list[Answer] = [] if card["points"] else [(next_,) for next_ in links.attack]
        if not rules["open-kick-off"] if top == kick_off else can_be_answered(card, rules):
            plays += links.defence
        for cards in plays:
            if all(dealt[each] >= cards.count(each) for each in cards):
                laid.update(cards)
                if cards[-1] not in tops:
                    tops.add(cards[-1])
                    waiting.append(cards[-1])
    return laid
