"""Following written-out games."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from simulator.api.options import ScriptOptions, Sources
from simulator.api.sources.loading import Cards, listed
from simulator.api.sources.opponents import against, opponent_deck
from simulator.engine.protocol import State, decider
from simulator.errors import InputError
from simulator.games.game import Conditions, Game, Row
from simulator.games.openings import conditions_of, open_script
from simulator.games.script_values import text_list
from simulator.games.story import Story
from simulator.inputs.files import as_path
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing
from simulator.inputs.specs.rules import Rules, read_rules
from simulator.inputs.specs.scripts import read_scripts

T = TypeVar("T")

HUMAN = "human"  # The player, and the key that gives their seat.


class Script(NamedTuple):
    """As written, with the cards and the rules that it is played with."""

    origin: str
    loaded: Cards
    rules: Rules
    keys: Row
    opponent: str | None

    def story(self) -> Story:
        game, pool = self.loaded.game, self.loaded.pool
        story = Story(game, pool, *open_script(game, pool, self.rules, self.keys), 0)
        for turn, text in enumerate(text_list(self.keys, "moves"), 1):
            try:
                story.play_written(text)
            except InputError as error:
                raise InputError(f'move {turn}, "{text}", is illegal. {error}') from None
        return story

    def conditions(self, state: State) -> Conditions:
        """As the seat to move knows them. The opponent, if there is one, has the other seat."""
        known = conditions_of(self.loaded.game, self.loaded.pool, self.rules, self.keys)
        if self.opponent is None:
            return known
        deck, side = opponent_deck(self.loaded, self.opponent), decider(state)
        decks, fixed = [known.decks[side]] * 2, list[int | None]((None, None))
        decks[1 - side], fixed[1 - side] = deck.cards, deck.fixed
        return replace(known, decks=tuple(decks), fixed=tuple(fixed))


class Reader:
    """`rules` and the options' `opponent` serve the scripts that name none."""

    def __init__(self, game: str, rules: str | None, options: ScriptOptions) -> None:
        self._options, self._spec = options, rules
        self._settled: dict[tuple[object, ...], tuple[Cards, Rules]] = {}
        self.opponent = options.get("opponent")
        self.loaded, self.rules = self._settle(game, None, self.opponent)

    def _settle(
        self, game: str | Game, spec: str | None, opponent: str | None
    ) -> tuple[Cards, Rules]:
        if (key := (spec, opponent)) not in self._settled:
            options, own, spec = self._options.copy(), spec, spec or self._spec
            if opponent is not None:
                options["cards"], (added,) = against(game, opponent, options["cards"], spec or ())
                spec = own or added
            same = (each for (_, other), (each, _) in self._settled.items() if other == opponent)
            loaded = next(same, None) or Cards.load(game, options, spec or ())
            rules = read_rules(spec, loaded.game.rule_book)
            loaded = loaded.under(rules.label)
            self._settled[key] = loaded, loaded.with_format(rules)
        return self._settled[key]

    def script(self, origin: str, keys: Row) -> Script:
        game = self.loaded.game
        known = ["rules", *game.script_keys, "moves", "seed", "opponent", HUMAN]
        for key in (key for key in keys if key not in known):
            raise InputError(
                f'A script has no key "{key}".{suggest(key, known)} The keys are {listing(known)}.'
            )
        spec, opponent = keys.get("rules"), keys.get("opponent", self.opponent)
        if not isinstance(spec, str | None):
            raise InputError(f'"rules" must be one text, as --rules takes it, not {spec!r}.')
        if not isinstance(opponent, str | None):
            raise InputError(f'"opponent" must be a name in quotes, not {opponent!r}.')
        return Script(origin, *self._settle(game, spec, opponent), keys, opponent)

    def each(self, paths: Sources, follow: Callable[[Script], T]) -> list[tuple[Script, T]]:
        """The problems of all the scripts are raised together."""
        problems, found = Problems(), []
        for origin, keys in [
            each for path in listed(paths) for each in read_scripts(as_path(path))
        ]:
            with problems.gather(f"{origin}: "):
                script = self.script(origin, keys)
                found.append((script, follow(script)))
        problems.raise_any()
        for script in {each.rules.label: each for each, _ in found}.values():
            script.loaded.warn_of_idle([script.rules])
        return found
