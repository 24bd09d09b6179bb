"""Items that can do nothing for a deck."""

from collections.abc import Iterable, Sequence
from functools import cache

from simulator.effects.language import is_blank, names_in
from simulator.effects.syntax import Cards, Name
from simulator.games.lanes.language.vocabulary import ALLIED, LANGUAGE
from simulator.games.lanes.state import Verb
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold


def dead_items(pool: Pool, deck: Sequence[int], cards: Iterable[int]) -> set[int]:
    held = (pool[card] for card in set(deck) if pool[card]["type"] != "item")
    words = {fold(word) for card in held for word in (*card["tags"], card["faction"] or "")}
    return {card for card in cards if _is_dead(pool[card], words)}


def _is_dead(card: Card, words: set[str]) -> bool:
    if card["type"] != "item" or card["attack"] or card["gold"] or is_blank(card["effect"]):
        return False
    return all(needed and not needed & words for needed in _needs(card["effect"]))


@cache
def _needs(effect: str) -> list[set[str]]:
    """For each step, the tags of which it needs an ally. Empty for a step that needs none."""
    actions = (step.action for ability in LANGUAGE.parse(effect) for step in ability.steps)
    return [_allies(each.parts[0]) if each.meaning is Verb.GET else set() for each in actions]


def _allies(cards: Cards) -> set[str]:
    wanted = [each.qualities for each in cards.filters if not each.negated]
    if not any(getattr(first, "meaning", None) is ALLIED for first, *_ in wanted):
        return set()
    named = (each for each in wanted if all(isinstance(quality, Name) for quality in each))
    return set(names_in(next(named, ())))
