"""A `Game` made from an author's module, with a default for all that it does not say."""

import ast
import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from simulator.engine import protocol
from simulator.engine.features import Features
from simulator.engine.language.piles import MAX_KINDS, MAX_PILE
from simulator.engine.language.records import fill
from simulator.engine.players.strategy import Method
from simulator.engine.protocol import Setup, State
from simulator.errors import InputError
from simulator.games import one_deck
from simulator.games.game import (
    SEATS,
    UNSEEN,
    Conditions,
    Game,
    Knob,
    Paces,
    Peers,
    Row,
    StandIn,
    Violation,
)
from simulator.games.openings import deal_of
from simulator.games.script_values import card_list, text_list
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.problems import hushed
from simulator.inputs.specs.options import Option
from simulator.inputs.specs.rules import RuleBook, Rules
from simulator.kit import display, mistakes, players, turns
from simulator.kit.declaring import Setting, Sight
from simulator.kit.shape import Shape
from simulator.kit.sheet import COPIES, Sheet

_SHEETS = (".csv", ".xlsx", ".tsv", ".json")
_TOLERANCES = {False: 2.0, True: 4.0}  # By whether the deck is shared.
_DECISIONS_A_SECOND = 12_000_000  # In random play, on a typical core.
_SEARCH = 60


class _Fact(Features):
    SEEN = players.SLOTS, players.MARKS


def make_game(
    scope: Mapping[str, Any], *, deck_size: int = 20, copies: int = 2, hand: int = 0
) -> Game:
    """`scope` is the module's `globals()`. The numbers are the defaults of three rule options."""
    path = Path(scope["__file__"])
    tree = ast.parse(path.read_bytes())
    if problems := [
        *mistakes.missing_functions(scope, path),
        *mistakes.uncompilable(scope, path, tree),
    ]:
        raise InputError(*dict.fromkeys(problems))
    shape = Shape(scope, hand)
    name = path.stem if scope.get("__spec__") else path.name
    sheet = Sheet(shape.card.declared_fields, shape.is_shared)
    title, _, summary = (scope.get("__doc__") or path.stem).strip().splitlines()[0].partition(": ")
    piles = [part for part in shape.parts if part.sight is not None]
    columns = (*shape.card.declared_fields, "counter")
    seen = {part.name: columns for part in piles if part.sight != Sight.NOBODY}
    zones = tuple(dict.fromkeys(part.name for part in piles))
    told = {"parts": shape.parts, "path": path, "name_move": scope["name_move"]}
    attributes = {
        "name": name,
        "title": title.rstrip("."),
        "summary": summary.rstrip("."),
        "folder": path.parent,
        "schema": sheet.schema,
        "default_cards": path.stem,
        "rule_book": _rule_book(shape, deck_size, copies, hand),
        "kernels": _kernels(name, shape, scope),
        "rules_version": int(hashlib.sha256(ast.unparse(tree).encode()).hexdigest()[:12], 16),
        "narrator": type("Narrator", (display.Teller,), told),
        "viewer": type("Viewer", (display.Viewer,), told | {"zones": zones, "shown": seen}),
        "shared_deck": shape.is_shared,
        "script_keys": ("deck",) if shape.is_shared else SEATS,
    }
    made: Game = type("Game", (KitGame,), attributes)(path, shape, sheet)
    return made


def _rule_book(shape: Shape, deck_size: int, copies: int, hand: int) -> RuleBook:
    most = turns.MAX_OWN_DECK
    settings = {
        "deck_size": Setting(deck_size, "Cards in a deck", 1, most),
        "copies": Setting(copies, "Copies of a card in a deck, at most", 1, most),
    }
    settings = {} if shape.is_shared else settings
    if shape.hands[0] != turns.NOWHERE:
        settings["hand"] = Setting(hand, "Cards in the opening hand", shape.is_shared, most)
    for name, (default, _, low, high) in settings.items():
        if type(default) is not int or not low <= default <= high or name in shape.settings:
            raise InputError(f"{name} is from {low:d} to {high}, and is given to make_game alone")
    options = (
        Option(name.replace("_", "-"), default, text, low=int(low), high=high)
        for name, (default, text, low, high) in (settings | shape.settings).items()
    )
    return RuleBook(tuple(options), Path(__file__).with_name("rules"), "standard")


def _kernels(name: str, shape: Shape, scope: Mapping[str, Any]) -> protocol.Kernels:
    own = {f"own_{each}": scope[each] for each in mistakes.FUNCTIONS if each != "name_move"}
    modules = (turns, players, one_deck) if shape.is_shared else (turns, players)
    found = protocol.answers_in(modules)
    found |= own | {"random_move": protocol.any_listed_move}
    if shape.is_shared:
        del found["allows"]
    return turns.Kernels(name, shape.state, shape.setup, is_authored=True, **found)


class KitGame(Game):
    weights = ()
    facts = _Fact
    playouts = Method.RANDOM
    horizon = 60
    study_iterations = _SEARCH
    default_games = 20_000

    def __init__(self, path: Path, shape: Shape, sheet: Sheet) -> None:
        self._path, self._shape, self._sheet = path, shape, sheet
        self._profiles: dict[tuple[object, ...], mistakes.Profile] = {}

    def shelf(self, name: str) -> dict[str, Path]:
        if name != "sets":
            return super().shelf(name)
        sheets = (self._path.with_suffix(suffix) for suffix in _SHEETS)
        if sheet := next((each for each in sheets if each.exists()), None):
            return {sheet.stem: sheet}
        raise InputError(
            f"{self._path.name} needs its cards beside it, as {self._path.stem}.csv or .xlsx, with "
            f"the columns {', '.join(self.schema.by_name)}."
        )

    @property
    def network_folder(self) -> Path:
        return self.folder / f"{self._path.stem}-player"

    def check_pool(self, pool: Pool) -> Iterator[str]:
        if len(pool) > MAX_KINDS:
            yield f"There are {len(pool):,} cards, and a game from the kit takes {MAX_KINDS}."
        yield from self._sheet.problems(pool)

    def sheet_deck(self, pool: Pool) -> tuple[int, ...]:
        return tuple(n for n, card in enumerate(pool) for _ in range(card[COPIES.name]))

    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        rules, size = conditions.rules, len(deck.cards) + len(deck.unknown)
        if self.shared_deck:
            if problem := _shared_size(size, rules):
                yield Violation("size", None, problem)
            return
        if size != rules["deck-size"]:
            message = f"The deck has {size} cards, and needs {rules['deck-size']}."
            yield Violation("size", None, message)
        for name, count in Counter(conditions.pool[card].name for card in deck.cards).items():
            if count > rules["copies"]:
                message = f"{name} has {count} copies, and the limit is {rules['copies']}."
                yield Violation("copies", name, message)

    def peers(self, pool: Pool) -> list[Peers]:
        return [Peers(None, None, _TOLERANCES[self.shared_deck])] * len(pool)

    def knobs(self, card: Card) -> Sequence[Knob]:
        return self._sheet.knobs

    def _profile(self, rules: Rules) -> mistakes.Profile:
        """With its own cards, so that budgets follow from the game and the rules alone."""
        if (key := tuple(rules.options.values())) not in self._profiles:
            with hushed():
                pool = read_pool(list(self.shelf("sets").values()), self.schema)
            if problems := list(self.check_pool(pool)):
                raise InputError(*problems)
            setup = self._setup(Conditions(pool, rules))
            self._profiles[key] = mistakes.rehearse(self, pool, setup, self._path)
        return self._profiles[key]

    def paces(self, rules: Rules) -> Paces:
        decisions, choices = self._profile(rules)
        random, moves = _DECISIONS_A_SECOND / decisions, decisions * choices
        playout = min(decisions / 2, players.DEPTH) + 4  # Copying a state takes some time too.
        scripted = _DECISIONS_A_SECOND / (moves * players.PLAYOUTS * playout)
        iterations = _DECISIONS_A_SECOND / (decisions * (min(decisions / 2, self.horizon) + 12))
        learned = _DECISIONS_A_SECOND / (moves * 12)
        return Paces(random, scripted, iterations, learned, learned / 4)

    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        self._profile(conditions.rules)  # The rehearsal comes before any compiling.
        return self._setup(conditions), (None, None) if self.shared_deck else conditions.decks

    def _setup(self, conditions: Conditions) -> Setup:
        pool, rules, setup = conditions.pool, conditions.rules, self._shape.setup()
        for name in self._shape.settings:
            setattr(setup.rules, name, rules[name.replace("_", "-")])
        for card, own, traits in zip(pool, setup.cards, setup.traits, strict=False):
            numbers = self._sheet.write(card, own)[: players.MAX_TRAITS]
            fill(traits.of, numbers)
            setup.trait_count = len(numbers)
        supply = [card for card in range(len(pool)) if card not in conditions.banned]
        setup.pool_size, setup.supply_size = len(pool), len(supply)
        setup.opening, setup.is_shared = rules.options.get("hand", 0), self.shared_deck
        fill(setup.supply, supply)
        self._shape.lay_out(setup.layout, conditions.known_decks)
        if self.shared_deck:
            deck = conditions.decks[0] or self.sheet_deck(pool)
            if problem := _shared_size(len(deck), rules):
                raise InputError(problem)
            setup.deck_size = len(deck)
            fill(setup.deck, deck)
            return setup
        setup.deck_size, setup.copies = rules["deck-size"], rules["copies"]
        if len(supply) * setup.copies < setup.deck_size:
            raise InputError(
                f"{len(supply)} cards, with {setup.copies} copies of each, cannot make a deck of "
                f"{setup.deck_size}. Add cards, or set deck-size or copies in --rules."
            )
        for own in conditions.decks:
            self.playable(conditions, own or ())
        return setup

    def playable(self, conditions: Conditions, deck: Sequence[int]) -> Sequence[int]:
        if len(deck) > turns.MAX_OWN_DECK:
            raise InputError(f"A deck of {self.title} has at most {turns.MAX_OWN_DECK} cards.")
        return deck

    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        decks = [card_list(script, key, pool) for key in self.script_keys]
        for key in (key for key, deck in zip(self.script_keys, decks, strict=True) if not deck):
            raise InputError(f'"{key}" must list a deck, top card first.')
        setup, _ = self.prepare(Conditions(pool, rules, decks=tuple(decks)))
        setup.from_script, state = True, self.kernels.state()
        protocol.start(state, setup, deal_of(decks), 0)
        return setup, state

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        if UNSEEN in text_list(script, "deck"):
            raise InputError(f'A script of {self.title} names its whole deck, with no "{UNSEEN}".')
        return super().with_stand_ins(pool, rules, script, stand_in)


def _shared_size(size: int, rules: Rules) -> str | None:
    fewest = 2 * rules["hand"] + 1
    if fewest <= size <= MAX_PILE:
        return None
    return f"The deck has {size} cards, and needs from {fewest} to {MAX_PILE}."
