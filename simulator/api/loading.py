"""From what users type to pools, rules and decks. A bundled name or a path serves for each."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import overload

from simulator.api.options import PoolOptions, Sources, Texts
from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.game import Game
from simulator.inputs.cards.faults import Fault, standing_problems
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import read_pool, select
from simulator.inputs.decks.lists import DeckList, read_decks, read_names
from simulator.inputs.files import Source, as_path
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, notice, quote
from simulator.inputs.specs.rules import Rules, read_rules


@overload
def listed(given: Texts) -> list[str]: ...
@overload
def listed(given: Sources) -> Sequence[Source]: ...
def listed(given: Sources) -> Sequence[Source]:
    """Wherever the API takes several names or paths, it takes a single one too."""
    if isinstance(given, Sequence) and not isinstance(given, str):
        return list(given)
    return [given]


def bundled(game: Game, shelf: str) -> dict[str, Path]:
    """A game's `sets` or `decks`, by name."""
    return {path.stem: path for path in sorted((game.folder / shelf).glob("[!.]*"))}


def _locate(game: Game, shelf: str, source: Source) -> Path:
    """A bundled name wins over a path, which `./` selects."""
    named = bundled(game, shelf).get(source) if isinstance(source, str) else None
    return named or as_path(source)


def _missing(game: Game, shelf: str, source: Source) -> str:
    names = list(bundled(game, shelf))
    return (
        f'"{os.fspath(source)}" is not a file, a folder or one of the bundled {game.name} {shelf} '
        f"({', '.join(names)}).{suggest(os.fspath(source), names)}"
    )


def _existing(game: Game, shelf: str, source: Source) -> Path:
    path = _locate(game, shelf, source)
    if not os.path.exists(path):  # noqa: PTH110  (never raises)
        raise InputError(_missing(game, shelf, source))
    return path


def _checked(game: Game, pool: Pool, where: str | None) -> Pool:
    """The pool after the game's own check, less the faulty cards that --where leaves out."""
    found = list(game.check_pool(pool))
    if found and where is not None:
        checked = [
            Fault(card, [each for each in found if each.startswith(_places(card.origin))])
            for card in pool
        ]
        sound = [each.card for each in checked if not each.problems]
        faults = [each for each in checked if each.problems]
        if not standing_problems(faults, sound, game.schema, where):
            pool = Pool(sound, game.schema)
            found = list(game.check_pool(pool))
    problems = Problems()
    problems.add(*found)
    problems.raise_any()
    return pool


def _places(origin: str) -> tuple[str, str]:
    return f"{origin},", f"{origin}:"


@dataclass(frozen=True)
class Cards:
    """The pool in play, and the whole of it before `--where`."""

    game: Game
    name: str
    pool: Pool
    whole: Pool
    paths: Sequence[Path]
    is_bundled: bool = False  # Whether it holds bundled sets alone.

    @classmethod
    def load(cls, name: str, options: PoolOptions) -> "Cards":
        game, columns, where = find_game(name), options.get("columns"), options.get("where")
        given = listed(options.get("cards", ())) or [game.default_cards]
        patch = options.get("patch", ())
        paths = [_existing(game, "sets", source) for source in given]
        whole = read_pool(paths, game.schema, columns=columns, patches=listed(patch), where=where)
        whole = _checked(game, whole, where)
        name = " + ".join(Path(source).name or os.fspath(source) for source in given)
        name += (" (patched)" if patch else "") + (f" where {where}" if where else "")
        pool = whole if where is None else select(whole, where)
        return cls(
            game, name, pool, whole, paths, set(paths) <= set(bundled(game, "sets").values())
        )

    def rule_sets(self, specs: Texts, ban: Source | None) -> list[Rules]:
        """Each with its own banned names, and those of the ban list."""
        extra = () if ban is None else tuple(read_names(as_path(ban), self.whole))
        self._check_banned(extra, f"--ban {ban}")
        rule_sets: dict[str, Rules] = {}
        for spec in listed(specs) or [self.game.rule_book.default]:
            rules = read_rules(spec, self.game.rule_book)
            if rules.label in rule_sets:
                raise InputError(f'--rules "{rules.label}" is given twice.')
            self._check_banned(rules.banned, f'--rules "{rules.label}", banned')
            rule_sets[rules.label] = replace(rules, banned=rules.banned + extra)
        self.warn_of_idle(rule_sets.values())
        return list(rule_sets.values())

    def warn_of_idle(self, rule_sets: Iterable[Rules]) -> None:
        for rules in {rules.label: rules for rules in rule_sets}.values():
            for warning in self.game.idle_rules(self.pool, rules):
                notice(f'Under "{rules.label}": {warning}')

    def _check_banned(self, names: Sequence[str], origin: str) -> None:
        unknown = [name for name in names if not self.game.cards_named(self.whole, name)]
        if unknown:
            raise InputError(*(f"{origin}: {self._not_in(self.whole, name)}" for name in unknown))

    def unsupported(self, rule_sets: Iterable[Rules]) -> set[int]:
        return {card for rules in rule_sets for card in self.game.unsupported(self.pool, rules)}

    def refuse_unsupported(self, rule_sets: Iterable[Rules], cards: Iterable[int]) -> None:
        names = self.names(self.unsupported(rule_sets).intersection(cards))
        if names:
            raise InputError(
                f"These cards have rules text but no effect, so they cannot be played: {names}. "
                "Write each one's effect column."
            )

    def names(self, cards: Iterable[int]) -> str:
        return listing(quote(self.pool[card].name) for card in sorted(cards))

    def decks(self, source: Source) -> list[DeckList]:
        return read_decks(_existing(self.game, "decks", source), self.pool, self.whole)

    def unknown(self, name: str) -> str:
        if self.whole.find(name) is not None:
            return f'"{name}" is left out of the pool by --where.'
        return self._not_in(self.pool, name)

    def _not_in(self, pool: Pool, name: str) -> str:
        hint = self.game.beyond_bundled if self.is_bundled and not pool.matches(name) else ""
        return f"{pool.unknown(name)} {hint}".rstrip()
