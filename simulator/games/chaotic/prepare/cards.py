"""Turns a pool's cards into the kernels' records."""

from collections.abc import Iterator

from simulator.effects.columns import effect_problems, is_unsupported
from simulator.effects.language import is_blank, known_name
from simulator.effects.syntax import EffectError, Name
from simulator.engine.language.records import fill
from simulator.games.chaotic.cards.attributes import (
    DISCIPLINES,
    ELEMENTS,
    TRIBES,
    admits,
    elements_of,
    family_of,
    mugic_cost,
    subtypes_of,
    tribe_of,
    uses_x,
)
from simulator.games.chaotic.language.abilities import Tables
from simulator.games.chaotic.language.selectors import union
from simulator.games.chaotic.players.fights import Trait
from simulator.games.chaotic.state import setup
from simulator.games.chaotic.state.enums import Check, Gauge, Harm, Initiative, Type, Value
from simulator.games.chaotic.state.setup import NONE, Step, Test
from simulator.games.chaotic.state.verbs import Verb
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import quote
from simulator.inputs.specs.rules import Rules

STAT_COLUMNS = (*DISCIPLINES, "energy")

_INITIATIVES: dict[str, tuple[Initiative, int]] = {
    **{name: (Initiative.STAT, stat) for stat, name in enumerate(STAT_COLUMNS)},
    **{name: (Initiative.HAS, Value.ELEMENT + element) for element, name in enumerate(ELEMENTS)},
    "invisibility": (Initiative.HAS, Value.INVISIBILITY),
    "mugiccounters": (Initiative.COUNTERS, 0),
    "mugicability": (Initiative.SCANNED_COUNTERS, 0),
    "scannedenergy": (Initiative.SCANNED_ENERGY, 0),
    "numberofelements": (Initiative.ELEMENTS, 1),
    "fewestelements": (Initiative.ELEMENTS, -1),
}
_MOST_IN_PROFILE = 500  # So that a deck's sum fits.


def type_of(card: Card) -> Type:
    return Type[card["type"].upper()]


def has_text(card: Card, rules: Rules) -> bool:
    """Whether the rules let a card's text count."""
    return rules["text"] and not (rules["battle"] == "ocg" and card["type"] == "creature")


def lacks_effect(card: Card) -> bool:
    if card["type"] == "mugic" and mugic_cost(card) is None and not uses_x(card):
        return True
    return is_unsupported(card) or (card["effect"] is None and not is_blank(card["brainwashed"]))


class Reader:
    """Without rules, every text is read, and a word that no card has is a mistake."""

    def __init__(self, pool: Pool, rules: Rules | None) -> None:
        self.tables = Tables(pool, strict=rules is None)
        self.cards: list[setup.Card] = []
        self._pool, self._rules = pool, rules
        self._families: dict[str, int] = {}

    def read(self) -> Iterator[str]:
        """Yields the problems."""
        yield from effect_problems(self._pool, self._read_card)
        for card, entry in zip(self._pool, self.cards, strict=True):
            if card["type"] == "location" and not is_blank(card["initiative"]):
                for problem in self._read_initiative(card, entry):
                    yield f"{card.origin}, column initiative: {problem}"
        sorts = {
            2 * entry.tribe + entry.minion: card
            for card, entry in zip(self._pool, self.cards, strict=True)
            if entry.type == Type.CREATURE
        }
        for card, entry in zip(self._pool, self.cards, strict=True):
            entry.traits = self.tables.selectors.traits_of(card)
            entry.admits = sum(admits(card, other) << sort for sort, other in sorts.items())

    def _read_card(self, card: Card) -> None:
        entry, tribe = setup.Card(), tribe_of(card)
        self.cards.append(entry)
        entry.type, entry.tribe = type_of(card), 1 + TRIBES.index(tribe) if tribe in TRIBES else 0
        entry.family = self._families.setdefault(family_of(card), len(self._families))
        entry.share, entry.legendary = 2 if card["unique"] else 1, card["legendary"]
        if entry.type == Type.CREATURE:
            _read_creature(card, entry)
        elif entry.type == Type.MUGIC:
            entry.counters = mugic_cost(card) or 0
        effect = card["effect"] if self._rules is None or has_text(card, self._rules) else None
        costs_x = entry.type == Type.MUGIC and mugic_cost(card) is None
        self.tables.read(effect, len(self.cards) - 1, entry, costs_x)
        if entry.type == Type.ATTACK:
            self._read_attack(card, entry)

    def _read_attack(self, card: Card, entry: setup.Card) -> None:
        entry.points, entry.base = min(card["bp"] or 0, 100), card["base"] or 0
        entry.elements = sum((card[name] is not None) << n for n, name in enumerate(ELEMENTS))
        fill(entry.bonuses, (card[name] or 0 for name in ELEMENTS))

        profile = [0] * (Trait.COUNT + 1)
        profile[: len(ELEMENTS)] = entry.bonuses
        profile[Trait.BASE], profile[Trait.COUNT] = entry.base, 1
        spell, trait, guarded = self.tables.abilities[entry.spell], int(Trait.BASE), 0
        for step in self.tables.steps[spell.effects : spell.stop]:
            if step.verb == Verb.GATE:
                tests, guarded = self.tables.tests[step.first_test : step.stop_test], step.skip + 1
                entry.harm |= union(test.discipline for test in tests) * Harm.CHECKED
                trait = _trait_of(tests[0]) if tests else NONE
            elif _is_sure_damage(step) and (guarded <= 0 or trait != NONE):
                profile[trait if guarded > 0 else Trait.BASE] += step.amount
            guarded -= 1
        is_plain = not (entry.harm or entry.elements)
        entry.harm |= entry.elements | Harm.ATTACK | is_plain * Harm.PLAIN_ATTACK
        fill(entry.profile, (min(amount, _MOST_IN_PROFILE) for amount in profile))

    def _read_initiative(self, card: Card, entry: setup.Card) -> Iterator[str]:
        word, selectors = card["initiative"], self.tables.selectors
        if fold(word) in _INITIATIVES:
            entry.initiative, entry.initiative_by = _INITIATIVES[fold(word)]
        elif known_name(word, selectors.names):
            try:
                entry.initiative_by = selectors.trait(Name(0, word))
                entry.initiative = Initiative.TRAIT
            except EffectError as error:
                yield error.cause
        elif selectors.strict and not lacks_effect(card):
            hint = suggest(word, [*STAT_COLUMNS, *ELEMENTS, *selectors.names.values()])
            yield f"{quote(word)} is no discipline, element, tribe or subtype.{hint}"


def _trait_of(test: Test) -> int:
    """The part of a profile that damage behind a test belongs to, or NONE."""
    if test.discipline and test.check != Check.STAT_FAIL:
        first = Trait.CHALLENGE if test.check == Check.CHALLENGE else Trait.CHECK
        return first + test.left.number
    is_element = test.check == Check.OTHER and test.left.gauge == Gauge.VALUE
    return Trait.ELEMENT + test.left.number - Value.ELEMENT if is_element else NONE


def _is_sure_damage(step: Step) -> bool:
    return step.verb == Verb.ATTACK_DAMAGE and step.first_test == step.stop_test


def _read_creature(card: Card, entry: setup.Card) -> None:
    entry.counters = card["counters"] or 0
    entry.minion, entry.chieftain = (word in subtypes_of(card) for word in ("minion", "chieftain"))
    stats = [card[name] or 0 for name in STAT_COLUMNS]
    fill(entry.printed, stats + [name in elements_of(card) for name in ELEMENTS])
