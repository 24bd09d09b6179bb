"""Lanes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from simulator.effects.columns import effect_problems, is_unsupported
from simulator.engine.language.kernels import clone
from simulator.engine.language.records import Array, fill
from simulator.engine.players.strategy import Method
from simulator.engine.protocol import Deal, Kernels
from simulator.errors import InputError
from simulator.games.game import (
    SEATS,
    UNSEEN,
    Conditions,
    Game,
    Knob,
    Measured,
    Merits,
    Paces,
    Peers,
    Row,
    StandIn,
    Tags,
    Violation,
    bundled_folder,
)
from simulator.games.lanes import legality, prepare
from simulator.games.lanes.language.abilities import Tables
from simulator.games.lanes.language.dead_cards import dead_items
from simulator.games.lanes.language.doubts import effect_doubts
from simulator.games.lanes.language.vocabulary import LANGUAGE
from simulator.games.lanes.narrator import LanesNarrator
from simulator.games.lanes.players import features, redeal, scripted
from simulator.games.lanes.rules import moves, random_decks, turns, usage
from simulator.games.lanes.schema import RULE_BOOK, SCHEMA
from simulator.games.lanes.state import MAX_NUMBER, Setup, State
from simulator.games.lanes.view import LanesViewer
from simulator.games.script_values import playable_list, remembered, text_list
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.names import fold
from simulator.inputs.specs.rules import Rules

_TOLERANCE = 2.0

_script_setup = remembered(prepare.basic_setup)


class Lanes(Game):
    name = "lanes"
    reshuffles = True
    title = "Lanes"
    summary = "Fill three lanes with creatures and lands; the higher attack takes each crystal"
    folder = bundled_folder(name)
    schema = SCHEMA
    default_cards = "core"
    rule_book = RULE_BOOK
    narrator = LanesNarrator
    viewer = LanesViewer
    kernels = Kernels.of(
        name, State, Setup, random_decks, turns, moves, scripted, features, redeal, usage
    )

    default_games = 40_000
    weights = scripted.WEIGHTS
    facts = features.Fact
    playouts = Method.RANDOM
    horizon = 20

    script_keys = SEATS
    own_tables = usage.TABLES
    impact_tables: ClassVar[Mapping[str, str]] = {"items": "item"}

    def check_pool(self, pool: Pool) -> Iterator[str]:
        return effect_problems(pool, Tables(pool, strict=True).read)

    def effect_doubts(self, pool: Pool, card: Card) -> Iterator[str]:
        return effect_doubts(pool, card)

    def unsupported(self, pool: Pool, rules: Rules) -> frozenset[int]:
        return frozenset(index for index, card in enumerate(pool) if is_unsupported(card))

    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        return legality.violations(conditions.pool, conditions.rules, deck)

    def cuts(self, conditions: Conditions, deck: Sequence[int]) -> Iterator[str]:
        return legality.cuts(conditions.pool, conditions.rules, deck)

    def peers(self, pool: Pool) -> list[Peers]:
        """Every card costs one turn, and an item's price is part of what is judged."""
        return [Peers(card["type"], "faction", _TOLERANCE, card["faction"]) for card in pool]

    def paces(self, rules: Rules) -> Paces:
        longer = rules["crystals"] / 4
        return Paces(170_000 / longer, 4_000 / longer, 7_000 / longer, 3_700 / longer, 600 / longer)

    def faction_of(self, card: Card) -> str | None:
        return None if card["faction"] is None else str(card["faction"])

    def merits(self, card: Card, rules: Rules) -> Merits:
        sort = (card["type"], card["faction"], frozenset(card["tags"]), card["effect"])
        return Merits(sort, (card["attack"], card["gold"], -(card["price"] or 0)))

    def knobs(self, card: Card) -> Sequence[Knob]:
        effect = Knob("effect", 1, MAX_NUMBER, sign=0)
        if card["type"] == "item":
            return [
                Knob("price", 0, MAX_NUMBER, sign=-1),
                Knob("attack", 0, MAX_NUMBER),
                Knob("gold", 0, MAX_NUMBER),
                effect,
            ]
        return [Knob("attack", 0, MAX_NUMBER), Knob("gold", 0, MAX_NUMBER), effect]

    def deck_section(self, card: Card) -> bool:
        return bool(card["type"] == "item")

    def tags_of(self, card: Card, rules: Rules) -> Tags:
        return Tags(frozenset(map(fold, card["tags"])), LANGUAGE.names(card["effect"]))

    def dead_cards(self, pool: Pool, deck: Sequence[int], cards: Iterable[int]) -> set[int]:
        return dead_items(pool, deck, cards)

    def warnings(self, conditions: Conditions, deck: DeckList) -> Iterator[str]:
        if conditions.rules["items"]:
            for card in sorted(dead_items(conditions.pool, deck.cards, deck.cards)):
                yield f"{conditions.pool[card].name} helps only cards of a kind that it lacks."

    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        return prepare.prepare(conditions)

    def playable(self, conditions: Conditions, deck: Sequence[int]) -> Sequence[int]:
        return prepare.playable(conditions.pool, deck)

    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        fixed, state, deal = clone(_script_setup(pool, rules)), State(), Deal()
        fixed.from_script = True
        for seat, deck in zip(SEATS, deal.decks, strict=True):
            if seat not in script:
                raise InputError(f'"{seat}" must list that player\'s deck, top card first.')
            listed = playable_list(script, seat, pool, self.unsupported(pool, rules))
            cards = prepare.playable(pool, listed)
            deck.size = len(cards)
            fill(deck.cards, cards)
        turns.start(state, fixed, deal, 0)
        return fixed, state

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        """A "?" is no item, since shops are open. A list with one is filled up to a whole deck."""
        script, left_out = dict(script), self.unsupported(pool, rules)
        for seat in SEATS:
            if UNSEEN in (names := text_list(script, seat)):
                named = [pool[card] for card in map(pool.find, names) if card is not None]
                size = len(names) - sum(card["type"] == "item" for card in named)
                factions = {None, *(card["faction"] for card in named)}
                cards = [
                    n for n, card in enumerate(pool) if card["type"] != "item" and n not in left_out
                ]
                cards = [n for n in cards if pool[n]["faction"] in factions] or cards
                names = [*names, *[UNSEEN] * (rules["deck-size"] - size)]
                script[seat] = [stand_in(seat, cards) if n == UNSEEN else n for n in names]
        return script

    def undrawn(self, state: State) -> Iterator[tuple[Array[int], Sequence[int]]]:
        own = state.players[state.to_move]
        pieces = list(own.deck.pieces)[: own.deck.size]
        yield own.cards, [piece for piece in pieces if not own.marks[piece]]

    def count_figures(self, rules: Rules) -> int:
        return len(usage.Figure)

    def own_rows(self, conditions: Conditions, measured: Measured) -> Mapping[str, list[Row]]:
        return usage.rows(conditions, measured)


GAME = Lanes()
