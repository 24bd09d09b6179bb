"""What is wrong with a deck, for every command that takes one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulator.api.sources.loading import Cards
from simulator.games.game import Conditions, Violation, outside_cards
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.problems import notice
from simulator.inputs.specs.rules import Rules


def sheet_deck(loaded: Cards, rule_sets: Sequence[Rules]) -> DeckList:
    """Less the cards that no rule set's format takes."""
    outside = frozenset.intersection(*(outside_cards(loaded.pool, rules) for rules in rule_sets))
    cards = tuple(card for card in loaded.game.sheet_deck(loaded.pool) if card not in outside)
    return DeckList(loaded.name, cards, (), None, loaded.name)


def named_apart(decks: list[DeckList]) -> list[DeckList]:
    """Two entrants may both have sent "deck.txt"."""
    uses = Counter(deck.name for deck in decks)
    return [
        replace(deck, name=f"{deck.name} ({'bundled' if deck.is_bundled else deck.origin})")
        if uses[deck.name] > 1
        else deck
        for deck in decks
    ]


def violations(loaded: Cards, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    if deck.error is not None:
        yield Violation("unreadable", None, deck.error)
        return
    game, pool = loaded.game, loaded.pool
    banned = game.banned_cards(pool, rules.banned)
    for name in dict.fromkeys(deck.unknown):
        if loaded.is_beyond_pool(name, rules):
            yield _not_in_format(name, rules)
        else:
            yield Violation("unknown-card", name, loaded.unknown(name))
    for card in dict.fromkeys(deck.cards):
        if game.ignores(pool[card], rules):
            continue
        if pool[card].name in rules.outside:
            yield _not_in_format(pool[card].name, rules)
        elif card in banned:
            yield Violation("banned", pool[card].name, f"{pool[card].name} is banned.")
    for broken in game.violations(Conditions(pool, rules, banned), deck):
        # One card may refer to another that --where left out, which is no misspelling.
        if broken.code != "unknown-card" or loaded.whole.find(broken.card or "") is None:
            yield broken


def _not_in_format(name: str, rules: Rules) -> Violation:
    return Violation("not-in-format", name, f'{name} is outside the format "{rules.label}".')


def why_unknown(loaded: Cards, rule_sets: Sequence[Rules], deck: DeckList) -> Iterator[str]:
    """Why each of a deck's unknown names is not in the pool."""
    for name in dict.fromkeys(deck.unknown):
        beyond = [rules for rules in rule_sets if loaded.is_beyond_pool(name, rules)]
        yield _not_in_format(name, beyond[0]).message if beyond else loaded.unknown(name)


def warn(loaded: Cards, rules: Rules, deck: DeckList) -> None:
    if deck.error is not None:
        return
    for warning in loaded.game.warnings(Conditions(loaded.pool, rules), deck):
        notice(f'The deck "{deck.name}", under "{rules.label}": {warning}')


def say_cuts(loaded: Cards, rule_sets: Sequence[Rules], deck: DeckList) -> None:
    """Tells which cards of a deck will not play, once for all the rule sets that agree."""
    labels: dict[str, list[str]] = {}
    for rules in rule_sets if deck.fixed is None else ():
        for cut in loaded.game.cuts(Conditions(loaded.pool, rules), deck.cards):
            labels.setdefault(cut, []).append(f'"{rules.label}"')
    for cut, under in labels.items():
        notice(f'The deck "{deck.name}", under {", ".join(under)}: {cut}')
