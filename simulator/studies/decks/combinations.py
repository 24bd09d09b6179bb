"""Cards whose effects name each other's tags. Each may be poor alone, so no swap finds them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.lines import Line
from simulator.studies.decks.workshop import Mix, Workshop, leads_of, scores_of

_MOST_TRIED = 48
_TRIES = 300


class Combination(NamedTuple):
    """`naming` are the cards whose effects name one of the tags, and `having` those with one."""

    tags: tuple[str, ...]
    naming: frozenset[int]
    having: frozenset[int]

    @property
    def cards(self) -> frozenset[int]:
        return self.naming | self.having


def combinations_of(breeder: Breeder, faction: str | None) -> list[Combination]:
    """One for each tag, and one for each chain of tags in which a card with one names the next."""
    conditions = breeder.conditions
    tags = {
        index: breeder.game.tags_of(card, conditions.rules)
        for index, card in enumerate(breeder.pool)
        if index not in conditions.banned
        and (faction is None or breeder.factions[index] in (None, faction))
    }
    own = {tag for each in tags.values() for tag in each.own}
    linked = sorted(own.intersection(tag for each in tags.values() for tag in each.named))

    def chain(words: set[str]) -> set[str]:
        named = {t for each in tags.values() if each.own & words for t in each.named & own}
        return words if named <= words else chain(words | named)

    found = [{tag} for tag in linked] + [chain({tag}) for tag in linked]
    return [
        Combination(
            words,
            frozenset(card for card, each in tags.items() if each.named.intersection(words)),
            frozenset(card for card, each in tags.items() if each.own.intersection(words)),
        )
        for words in dict.fromkeys(tuple(sorted(each)) for each in found)
    ]


def combination_in(breeder: Breeder, deck: Cards) -> Combination | None:
    """The one that a deck is built around: several cards name a tag, and many have it."""
    held = Counter(deck)

    def weight(each: Combination) -> int:
        naming, having = (sum(held[card] for card in cards) for cards in (each.naming, each.having))
        sections = {breeder.sections[card] for card in each.having}
        room = sum(breeder.sections[card] in sections for card in deck)
        return naming * having * (naming >= max(2, room / 10) and having >= room / 4)

    found = combinations_of(breeder, breeder.faction_of(deck))
    best = max(found, key=lambda each: weight(each) / len(each.tags), default=None)
    return best if best and weight(best) else None


def seed_lines(
    shop: Workshop, lines: Sequence[Line], foes: Mix, deals: int, most: int
) -> list[Line]:
    """Fill each line's deck with each combination, and make lines of the few that do best."""
    seeds = list({seed.deck: seed for line in lines for seed in _seeds(shop, line)}.values())
    if len(seeds) > _MOST_TRIED:
        seeds = [seeds[n] for n in sorted(shop.random.permutation(len(seeds))[:_MOST_TRIED])]
    for keep in (2 * most, most):
        if len(seeds) > keep:
            results = shop.meet([seed.deck for seed in seeds], foes, deals // 2 // len(seeds))
            merits = scores_of(results) + leads_of(results) / 100
            seeds = [seeds[n] for n in np.argsort(-merits, kind="stable")[:keep]]
    # What a line has learned of these cards, without their partners, would only lead back to it.
    return [replace(Line.start(shop, each.deck, each.faction), core=each.core) for each in seeds]


def _seeds(shop: Workshop, line: Line) -> Iterator[Line]:
    for combination in combinations_of(shop.breeder, line.faction):
        deck = _filled(shop, line, combination)
        if deck is not None and deck != line.deck:
            yield replace(line, deck=deck, core=combination.cards)


def _filled(shop: Workshop, line: Line, combination: Combination) -> Cards | None:
    """With as many of its cards as fit, above all those that both name a tag and have one."""
    breeder, deck = shop.breeder, line.deck
    wanted = np.zeros(len(breeder.pool))
    wanted[list(combination.having)] += 1
    wanted[list(combination.naming)] += 1.1
    for _ in deck:
        leaving = np.where(wanted[list(deck)], 0.05, 1)
        copies = breeder.variants(deck, leaving, wanted, (_TRIES, 2), shop.random)
        sound = (np.isin(copies, list(cards)).any(axis=1) for cards in combination[1:])
        gains = wanted[copies].sum(axis=1) + sum(sound) + line.values.worth(copies)
        best = copies[gains.argmax()]
        if wanted[best].sum() <= wanted[list(deck)].sum():
            break
        deck = breeder.tidy(best)
    deck, faults = breeder.mended(deck, shop.random)
    return None if faults else deck
