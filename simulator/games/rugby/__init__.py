"""Rugby: chains of actions from one shared deck."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.engine.protocol import Kernels
from simulator.games import one_deck
from simulator.games.game import (
    UNSEEN,
    Conditions,
    Game,
    Knob,
    Measured,
    Paces,
    Peers,
    Row,
    StandIn,
    Violation,
    bundled_folder,
)
from simulator.games.rugby import legality, links, prepare, scripts
from simulator.games.rugby.narrator import RugbyNarrator
from simulator.games.rugby.players import features, redeal, scripted
from simulator.games.rugby.rules import moves, turns, usage
from simulator.games.rugby.schema import KICK_OFF, RULE_BOOK, SCHEMA
from simulator.games.rugby.state import MAX_DEALT, MAX_POINTS, Setup, State
from simulator.games.rugby.view import RugbyViewer
from simulator.games.script_values import text_list
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.specs.rules import Rules

_TOLERANCE = 4.0


class Rugby(Game):
    name = "rugby"
    title = "Rugby"
    summary = "Chain actions from a shared deck to score; answer to take over"
    folder = bundled_folder(name)
    schema = SCHEMA
    default_cards = "standard"
    rule_book = RULE_BOOK
    narrator = RugbyNarrator
    viewer = RugbyViewer
    shared_deck = True
    idle_move = "stop"
    kernels = Kernels.of(
        name, State, Setup, one_deck, turns, moves, scripted, features, redeal, usage
    )

    default_games = 50_000
    weights = scripted.WEIGHTS
    facts = features.Fact
    horizon = 30
    study_iterations = 30

    script_keys = scripts.KEYS
    own_tables = usage.TABLES

    def check_pool(self, pool: Pool) -> Iterator[str]:
        return links.pool_problems(pool)

    def sheet_deck(self, pool: Pool) -> tuple[int, ...]:
        return tuple(index for index, card in enumerate(pool) for _ in range(card["copies"]))

    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        return legality.violations(conditions.pool, conditions.rules, deck)

    def warnings(self, conditions: Conditions, deck: DeckList) -> Iterator[str]:
        return legality.warnings(conditions.pool, conditions.rules, deck)

    def peers(self, pool: Pool) -> list[Peers]:
        return [Peers(None, None, _TOLERANCE)] * len(pool)

    def paces(self, rules: Rules) -> Paces:
        return Paces(290_000, 36_000, 1_500, 8_000, 1_500)

    def knobs(self, card: Card) -> Sequence[Knob]:
        points = [Knob("points", 1, MAX_POINTS)] if card["points"] else []
        return [*points, Knob("copies", 1, MAX_DEALT, sign=0)]

    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        """The deck is in the setup, from where `draw_deck` shuffles it once for each deal."""
        deck = self._deck(conditions)
        return prepare.make_setup(conditions.pool, conditions.rules, deck), (None, None)

    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        return scripts.open_script(pool, rules, script)

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        dealt = legality.dealt_cards(pool, self.sheet_deck(pool))
        for key in (key for key in scripts.KEYS if UNSEEN in text_list(script, key)):
            stand_in(key, [pool.index(KICK_OFF)])
        return scripts.with_blanks(script, dealt)

    def expecting(self, setup: Setup, state: State, conditions: Conditions) -> Setup:
        """Hidden cards come from the sheet's deck, unless the script lists more cards."""
        usual = self.prepare(Conditions(conditions.pool, conditions.rules))[0]
        return usual if usual.deck_size >= setup.deck_size else setup

    def count_figures(self, rules: Rules) -> int:
        return len(usage.Figure)

    def own_rows(self, conditions: Conditions, measured: Measured) -> Mapping[str, list[Row]]:
        dealt = legality.dealt_cards(conditions.pool, self._deck(conditions))
        return usage.rows(conditions.pool, dealt, measured)

    def _deck(self, conditions: Conditions) -> Sequence[int]:
        given = conditions.decks[0]
        return self.sheet_deck(conditions.pool) if given is None else given


GAME = Rugby()
