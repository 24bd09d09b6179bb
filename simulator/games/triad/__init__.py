"""Triple Triad."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from simulator.engine.protocol import Kernels
from simulator.games.game import (
    Conditions,
    Estimate,
    Game,
    Knob,
    Measured,
    Merits,
    Paces,
    Peers,
    Row,
    StandIn,
    Violation,
    bundled_folder,
)
from simulator.games.triad import legality, prepare, scripts
from simulator.games.triad.narrator import TriadNarrator
from simulator.games.triad.players import features, redeal, scripted, solver
from simulator.games.triad.rules import random_decks, trades, turns
from simulator.games.triad.schema import DRAW_RULES, RULE_BOOK, SCHEMA, SIDES
from simulator.games.triad.state import ACE, Setup, State
from simulator.games.triad.view import TriadViewer
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.specs.rules import Rules

_TOLERANCE = 2.0


class Triad(Game):
    name = "triad"
    title = "Triple Triad"
    summary = "Five cards each on a 3x3 board; the higher side captures"
    folder = bundled_folder(name)
    schema = SCHEMA
    default_cards = "ff8"
    rule_book = RULE_BOOK
    narrator = TriadNarrator
    viewer = TriadViewer
    kernels = Kernels.of(
        name, State, Setup, random_decks, turns, scripted, features, redeal, solver, trades
    )

    weights = scripted.WEIGHTS
    facts = features.Fact
    horizon = 27
    decisions = 9

    script_keys = scripts.KEYS
    move_columns: ClassVar[Mapping[str, Any]] = {"captured": list[int]}
    own_tables: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "trades": {"who": str, **Estimate.types("cards_won"), **Estimate.types("levels_won")}
    }

    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        return legality.violations(conditions.pool, conditions.rules, deck)

    def cuts(self, conditions: Conditions, deck: Sequence[int]) -> Iterator[str]:
        return legality.cuts(conditions.pool, conditions.rules, deck)

    def idle_rules(self, pool: Pool, rules: Rules) -> Iterator[str]:
        return legality.idle_rules(pool, rules)

    def missing_cards(self, state: State) -> str | None:
        return scripts.missing_cards(state)

    def peers(self, pool: Pool) -> list[Peers]:
        filled = (c for c in ("level", "stars") if any(card[c] is not None for card in pool))
        return [Peers(None, next(filled, None), _TOLERANCE)] * len(pool)

    def paces(self, rules: Rules) -> Paces:
        if rules["same"] or rules["plus"] or rules["roulette"]:
            return Paces(2_800_000, 350_000, 120_000, 15_000, 7_000, 25)
        return Paces(4_200_000, 700_000, 210_000, 40_000, 20_000, 150)

    def faction_of(self, card: Card) -> str | None:
        return None if card["type"] is None else str(card["type"])

    def merits(self, card: Card, rules: Rules) -> Merits:
        counts_type = rules["ascension"] or rules["descension"]
        sort = (rules["elemental"] and card["element"], counts_type and card["type"])
        sides = (card[side] * (-1 if rules["reverse"] else 1) for side in SIDES)
        return Merits(sort, (*sides, -legality.level_of(card)))

    def why_unsolvable(self, rules: Rules) -> str | None:
        if not rules["open"]:
            return f'under "{rules.label}" hands are hidden, so no result is exact. Add open.'
        if rules["roulette"]:
            return f'under "{rules.label}" chance adds a rule. Add no-roulette.'
        if rules["chaos"]:
            return f'under "{rules.label}" chance picks each card. Add no-chaos.'
        return None

    def replays_draws(self, rules: Rules) -> bool:
        return any(rules[name] for name in DRAW_RULES)

    def knobs(self, card: Card) -> Sequence[Knob]:
        return [Knob(side, 1, ACE, sign=0) for side in SIDES]

    def tidy_deck(self, conditions: Conditions, deck: tuple[int, ...]) -> tuple[int, ...]:
        return deck if conditions.rules["order"] else tuple(sorted(deck))

    def has_chance(self, rules: Rules) -> bool:
        names = ("random", "chaos", "swap", "elemental", "three-open", "roulette")
        return any(rules[name] for name in names)

    def why_no_metagame(self, pool: Pool, rules: Rules) -> str | None:
        has_stars = legality.limits_stars(rules) and any((card["stars"] or 0) >= 4 for card in pool)
        if has_stars or rules["max-total-level"] is not None:
            return None
        return (
            f'Under "{rules.label}" a hand has no limit on levels or stars, so everyone takes the '
            "strongest cards and there is no metagame to speak of. Add max-total-level=N to "
            "--rules, or use ffxiv with cards that have stars."
        )

    def setup_holds_decks(self, rules: Rules) -> bool:
        return bool(rules["random"])

    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        return prepare.prepare(conditions)

    def playable(self, conditions: Conditions, deck: Sequence[int]) -> Sequence[int]:
        return prepare.playable(conditions.pool, conditions.rules, deck)

    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        return scripts.open_script(pool, rules, script)

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        return super().with_stand_ins(pool, rules, scripts.with_seen(script), stand_in)

    def expecting(self, setup: Setup, state: State, conditions: Conditions) -> Setup:
        return scripts.expecting(setup, state, conditions)

    def left_to_chance(self, rules: Rules, script: Row) -> Iterator[str]:
        return scripts.left_to_chance(rules, script)

    def count_figures(self, rules: Rules) -> int:
        return 0 if rules["trade"] == "none" else 2 * len(trades.WINNERS)

    def own_rows(self, conditions: Conditions, measured: Measured) -> Mapping[str, list[Row]]:
        figures = measured.figures
        return {
            "trades": [
                {"who": who, **cards.columns("cards_won"), **levels.columns("levels_won")}
                for who, cards, levels in zip(
                    trades.WINNERS, figures[::2], figures[1::2], strict=False
                )
            ]
        }


GAME = Triad()
