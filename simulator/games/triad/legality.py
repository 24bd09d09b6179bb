"""Which hands are legal, and the best one in a larger deck."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from simulator.games.game import Violation
from simulator.games.triad.rules.random_decks import MAX_FIVE_STARS, MAX_FOUR_STARS
from simulator.games.triad.schema import SIDES
from simulator.games.triad.state import HAND, MAX_DRAWN_DECK
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules

_STAR_LIMITS = ((4, "4 stars or more", MAX_FOUR_STARS), (5, "5 stars", MAX_FIVE_STARS))


def level_of(card: Card) -> int:
    """A card with no level counts its stars."""
    return int(card["level"] if card["level"] is not None else card["stars"] or 0)


def one_copy_only(rules: Rules) -> bool:
    return rules["edition"] in ("tabletop", "ffxiv")


def limits_stars(rules: Rules) -> bool:
    return bool(rules["edition"] == "ffxiv")


def within_level(card: Card, rules: Rules) -> bool:
    return rules["max-level"] is None or level_of(card) <= rules["max-level"]


def idle_rules(pool: Pool, rules: Rules) -> Iterator[str]:
    """The rules that are on, but need a column that the cards leave empty."""
    for rule, column in (("ascension", "type"), ("descension", "type"), ("elemental", "element")):
        if rules[rule] and all(card[column] is None for card in pool):
            yield f"no card has any {column}, so {rule} cannot apply."
    if limits_stars(rules):
        yield from _unchecked(pool, ("stars",), "the limit on stars cannot be checked")
    for limit in ("max-level", "max-total-level"):
        if rules[limit] is not None:
            yield from _unchecked(pool, ("level", "stars"), f"{limit} cannot be checked")
    if rules["trade"] != "none":
        yield from _unchecked(pool, ("level", "stars"), "the levels won in trades count as 0")


def _unchecked(pool: Pool, columns: Sequence[str], outcome: str) -> Iterator[str]:
    lacking = [quote(card.name) for card in pool if all(card[name] is None for name in columns)]
    what = " or ".join(columns)
    if len(lacking) == len(pool):
        yield f"no card has {what}, so {outcome}."
    elif lacking:
        yield f"some cards have no {what}, so {outcome} for them: {listing(lacking, 5)}."


def violations(pool: Pool, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    """A deck of more than five is legal if some five of it are."""
    size = len(deck.cards) + len(deck.unknown)
    if deck.fixed is not None:
        yield from _drawn_violations(pool, rules, deck.cards, deck.fixed, size)
        return
    if size < HAND:
        yield Violation("size", None, f"It has {size} of the {HAND} cards that a deck needs.")
    if size <= HAND or best_hand(pool, rules, deck.cards) is None:
        preface = "" if size <= HAND else "No five of its cards make a legal hand. "
        for code, card, message in _broken_limits([pool[card] for card in deck.cards], rules):
            yield Violation(code, card, preface + message)


def undrawable(size: int, fixed: int) -> str | None:
    if not 0 <= fixed <= HAND:
        return f"It has {fixed} fixed cards, but a hand holds {HAND}."
    if not HAND <= size <= MAX_DRAWN_DECK:
        return f"It has {size} cards, and one with drawn cards needs {HAND} to {MAX_DRAWN_DECK}."
    return None


def _drawn_violations(
    pool: Pool, rules: Rules, deck: Sequence[int], fixed: int, size: int
) -> Iterator[Violation]:
    """Cards are drawn with no regard for the limits, so every hand that may come must be legal."""
    if problem := undrawable(size, fixed):
        yield Violation("size", None, problem)
        return
    always, drawn = ([pool[card] for card in part] for part in (deck[:fixed], deck[fixed:]))
    copies, room = Counter(card.name for card in (*always, *drawn)), HAND - fixed
    orders: list[Callable[[Card], tuple[int, str]]] = [
        lambda card: (card["stars"] or 0, card.name),
        lambda card: (level_of(card), card.name),
        lambda card: (copies[card.name] + (card in always), card.name),
    ]
    hands = ([*always, *sorted(drawn, key=order, reverse=True)[:room]] for order in orders)
    broken = {each[:2]: each for hand in hands for each in _broken_limits(hand, rules)}
    for code, card, message in broken.values():
        yield Violation(code, card, f"One of its hands is illegal. {message}")


def cuts(pool: Pool, rules: Rules, deck: Sequence[int]) -> Iterator[str]:
    """Under Random a longer list is a collection, from which every card may be dealt."""
    if len(deck) > HAND and not rules["random"] and (best := best_hand(pool, rules, deck)):
        names = ", ".join(f'"{pool[deck[place]].name}"' for place in best)
        yield f"Of its {len(deck)} cards, only the best legal five play: {names}."


def _broken_limits(cards: Sequence[Card], rules: Rules) -> Iterator[Violation]:
    copies = Counter(card.name for card in cards)
    for card in {card.name: card for card in cards}.values():
        if one_copy_only(rules) and copies[card.name] > 1:
            message = f"It has {copies[card.name]} copies of {card.name}; a hand may hold one."
            yield Violation("copies", card.name, message)
        if not within_level(card, rules):
            message = f"{card.name} is level {level_of(card)}; the limit is {rules['max-level']}."
            yield Violation("level", card.name, message)
    if limits_stars(rules):
        for stars, words, most in _STAR_LIMITS:
            names = [card.name for card in cards if (card["stars"] or 0) >= stars]
            if len(names) > most:
                message = f"It has {len(names)} cards of {words} ({', '.join(names)})"
                yield Violation("stars", None, f"{message}; a hand may hold {most}.")
    total, limit = sum(map(level_of, cards)), rules["max-total-level"]
    if limit is not None and total > limit:
        yield Violation("level", None, f"Its levels add up to {total}; a hand may hold {limit}.")


def best_hand(pool: Pool, rules: Rules, deck: Sequence[int]) -> tuple[int, ...] | None:
    """The places in a deck of its strongest legal five, by the sum of their squared sides."""
    sign = -1 if rules["reverse"] else 1
    return _best_five(pool, rules, deck, lambda card: sign * sum(card[s] ** 2 for s in SIDES))


def cheapest_hand(pool: Pool, rules: Rules, deck: Sequence[int]) -> tuple[int, ...] | None:
    return _best_five(pool, rules, deck, lambda card: -level_of(card))


def _best_five(
    pool: Pool, rules: Rules, deck: Sequence[int], worth: Callable[[Card], int]
) -> tuple[int, ...] | None:
    """A knapsack: keep the best choice for each (cards, 4-star cards, 5-star cards, levels)."""
    budget = rules["max-total-level"]
    best: dict[tuple[int, int, int, int], tuple[int, tuple[int, ...]]] = {(0, 0, 0, 0): (0, ())}
    for place, (four, five, level) in _contenders(pool, rules, deck, worth):
        gain = worth(pool[deck[place]])
        for (size, fours, fives, levels), (total, places) in list(best.items()):
            key = (size + 1, fours + four, fives + five, levels + level)
            fits = size < HAND and key[1] <= MAX_FOUR_STARS and key[2] <= MAX_FIVE_STARS
            if (
                fits
                and key[3] <= (budget or 0)
                and (key not in best or total + gain > best[key][0])
            ):
                best[key] = (total + gain, (*places, place))
    hands = [choice for key, choice in best.items() if key[0] == HAND]
    return tuple(sorted(max(hands, key=lambda choice: choice[0])[1])) if hands else None


def _contenders(
    pool: Pool, rules: Rules, deck: Sequence[int], worth: Callable[[Card], int]
) -> Iterator[tuple[int, tuple[int, int, int]]]:
    """Places and their costs, best first, less any card that five others beat at no more cost."""
    kept: list[tuple[int, int, int]] = []
    used: set[int] = set()
    for place in sorted(range(len(deck)), key=lambda place: -worth(pool[deck[place]])):
        card = pool[deck[place]]
        if not within_level(card, rules) or (one_copy_only(rules) and deck[place] in used):
            continue
        used.add(deck[place])
        stars = (card["stars"] or 0) if limits_stars(rules) else 0
        cost = (int(stars >= 4), int(stars >= 5), level_of(card) if rules["max-total-level"] else 0)
        if sum(all(map(int.__le__, other, cost)) for other in kept) < HAND:
            kept.append(cost)
            yield place, cost
