"""Chaotic."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from simulator.engine.language.records import Array, fill
from simulator.engine.protocol import Deal, Kernels, decider
from simulator.games.chaotic.cards import legality
from simulator.games.chaotic.cards.attributes import (
    DISCIPLINES,
    ELEMENTS,
    elements_of,
    printed_name,
    section_sizes,
    subtypes_of,
    tribe_of,
)
from simulator.games.chaotic.cards.schema import RULE_BOOK, SCHEMA
from simulator.games.chaotic.display.narrator import ChaoticNarrator
from simulator.games.chaotic.display.view import ChaoticViewer
from simulator.games.chaotic.language.vocabulary import LANGUAGE
from simulator.games.chaotic.players import position, redeal, scripted
from simulator.games.chaotic.players.aims import WEIGHTS
from simulator.games.chaotic.players.learned import features, prospects
from simulator.games.chaotic.prepare import setup, unseen
from simulator.games.chaotic.prepare.cards import (
    STAT_COLUMNS,
    Reader,
    has_text,
    lacks_effect,
    type_of,
)
from simulator.games.chaotic.rules import moves, random_decks, turns, usage
from simulator.games.chaotic.state.enums import Type
from simulator.games.chaotic.state.game import State
from simulator.games.chaotic.state.setup import Setup
from simulator.games.game import (
    SEATS,
    UNSEEN,
    Conditions,
    Game,
    Knob,
    Merits,
    Paces,
    Peers,
    Row,
    StandIn,
    Tags,
    Violation,
    bundled_folder,
    outside_cards,
)
from simulator.games.script_values import playable_list, text_list
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.specs.formats import flagged
from simulator.inputs.specs.rules import Rules

_TOLERANCES = {"creature": 4.0, "battlegear": 3.0, "mugic": 2.0, "attack": 2.0, "location": 1.0}

_KNOBS = {
    "creature": (
        Knob("energy", 5, 500, 5),
        *(Knob(name, 0, 500, 5) for name in DISCIPLINES),
        Knob("counters", 0, 50),
    ),
    "attack": tuple(Knob(name, 0, 200, 5) for name in ("base", *ELEMENTS)),
    "mugic": (Knob("cost", 0, 10, sign=-1),),
}


def _peers(card: Card) -> Peers:
    kind = card["type"]
    if kind in ("creature", "mugic"):
        return Peers(kind, "tribe", _TOLERANCES[kind], tribe_of(card))
    return Peers(kind, "bp" if kind == "attack" else None, _TOLERANCES[kind])


def _never_met(pool: Pool, rules: Rules, unsupported: frozenset[int]) -> frozenset[int]:
    """The cards that are neither dealt nor guessed at. Each type keeps some for the guesses."""
    absent = unsupported | outside_cards(pool, rules)
    stocked = {card["type"] for index, card in enumerate(pool) if index not in absent}
    return unsupported | {index for index in absent if pool[index]["type"] in stocked}


class Chaotic(Game):
    name = "chaotic"
    title = "Chaotic"
    summary = "Armies of creatures meet on a board, and fight with attacks, gear and mugic"
    folder = bundled_folder(name)
    schema = SCHEMA
    default_cards = "dop"
    beyond_bundled = legality.BEYOND_BUNDLED
    rule_book = RULE_BOOK
    rules_version = 2
    narrator = ChaoticNarrator
    viewer = ChaoticViewer
    kernels = Kernels.of(
        name, State, Setup, random_decks, turns, moves, scripted, features, position, redeal, usage
    )

    default_games = 50_000
    weights = WEIGHTS
    facts = prospects.Fact
    horizon = 30
    study_iterations = guided_iterations = 16
    patience = 92

    decisions = 130
    idle_move = "pass"
    script_keys = SEATS

    def check_pool(self, pool: Pool) -> Iterator[str]:
        return Reader(pool, None).read()

    def unsupported(self, pool: Pool, rules: Rules) -> frozenset[int]:
        sizes = section_sizes(rules)
        return frozenset(
            index
            for index, card in enumerate(pool)
            if sizes[card["type"]] and has_text(card, rules) and lacks_effect(card)
        )

    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        rules = conditions.rules
        return legality.violations(flagged(conditions.pool, rules.flags), rules, deck)

    def cuts(self, conditions: Conditions, deck: Sequence[int]) -> Iterator[str]:
        return legality.cuts(conditions.pool, conditions.rules, deck)

    def pool_warnings(self, pool: Pool) -> Iterator[str]:
        return legality.unusual_costs(pool)

    def ignores(self, card: Card, rules: Rules) -> bool:
        return not section_sizes(rules)[card["type"]]

    def cards_named(self, pool: Pool, name: str) -> list[int]:
        return legality.cards_named(pool, name)

    def printed_name(self, card: Card) -> str:
        """The community database's prototypes are other cards than those that were printed."""
        return (
            f"{card.base_name} (PROTO)" if card["set"] == "PROTO" else printed_name(card.base_name)
        )

    def peers(self, pool: Pool) -> list[Peers]:
        return list(map(_peers, pool))

    def paces(self, rules: Rules) -> Paces:
        army = rules["army"] / 6
        return Paces(
            15_000 / army**1.5, 600 / army**2, 11 / army**2.5, 300 / army**2, 45 / army**2.5
        )

    def faction_of(self, card: Card) -> str | None:
        return tribe_of(card) if card["type"] == "creature" else None

    def merits(self, card: Card, rules: Rules) -> Merits:
        words = ("type", "tribe", "subtypes", "effect", "text", "unique", "loyal", "initiative")
        numbers = (*STAT_COLUMNS, "counters", "base", *ELEMENTS)
        elements = (name in elements_of(card) for name in ELEMENTS)
        costs = (-(card["bp"] or 0), -(card["cost"] or 0))
        sort = (*(card[name] for name in words), card["legendary"])
        return Merits(sort, (*(card[name] or 0 for name in numbers), *elements, *costs))

    def knobs(self, card: Card) -> Sequence[Knob]:
        return [*_KNOBS.get(card["type"], ()), Knob("effect", 1, 200, 5, sign=0)]

    def deck_section(self, card: Card) -> int:
        return type_of(card)

    def tidy_deck(self, conditions: Conditions, deck: tuple[int, ...]) -> tuple[int, ...]:
        """The order of creatures and of gear sets the board."""
        kinds = {card: type_of(conditions.pool[card]) for card in deck}
        return tuple(
            sorted(deck, key=lambda card: (kinds[card], card if kinds[card] >= Type.MUGIC else 0))
        )

    def mirrored(self, conditions: Conditions, deck: tuple[int, ...]) -> tuple[int, ...]:
        return setup.mirrored(conditions.pool, conditions.rules, deck)

    def tags_of(self, card: Card, rules: Rules) -> Tags:
        effect = card["effect"] if has_text(card, rules) else None
        return Tags(subtypes_of(card), LANGUAGE.names(effect))

    def dead_cards(self, pool: Pool, deck: Sequence[int], cards: Iterable[int]) -> set[int]:
        return setup.uncastable(pool, deck, cards)

    def warnings(self, conditions: Conditions, deck: DeckList) -> Iterator[str]:
        pool = conditions.pool
        if conditions.rules["mugic"] and not deck.unknown:
            for card in sorted(setup.uncastable(pool, deck.cards, deck.cards)):
                yield f"No creature starts with the tribe and counters to cast {pool[card].name}."

    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        pool, rules = flagged(conditions.pool, conditions.rules.flags), conditions.rules
        absent = _never_met(pool, rules, self.unsupported(pool, rules))
        return setup.prepare(replace(conditions, pool=pool), absent)

    def playable(self, conditions: Conditions, deck: Sequence[int]) -> Sequence[int]:
        return setup.playable(conditions.pool, conditions.rules, deck)

    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        fixed, state, deal = setup.basic_setup(flagged(pool, rules.flags), rules), State(), Deal()
        fixed.from_script = True
        for seat, deck in zip(SEATS, deal.decks, strict=True):
            listed = playable_list(script, seat, pool, self.unsupported(pool, rules))
            cards = setup.playable(pool, rules, listed)
            deck.size = len(cards)
            fill(deck.cards, cards)
        turns.start(state, fixed, deal, 0)
        return fixed, state

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        left_out = self.unsupported(pool, rules)
        return script | {
            seat: unseen.filled(pool, rules, names, left_out, partial(stand_in, seat))
            for seat in SEATS
            if UNSEEN in (names := text_list(script, seat))
        }

    def undrawn(self, state: State) -> Iterator[tuple[Array[int], Sequence[int]]]:
        for deck in (state.decks[2 * decider(state) + kind] for kind in range(2)):
            known = deck.seen | deck.placed[0] | deck.placed[1]
            yield deck.cards, [n for n in list(deck.order)[: deck.size] if not known >> n & 1]


GAME = Chaotic()
