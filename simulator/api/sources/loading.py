"""From what users type to pools, rules and decks. A bundled name or a path serves for each."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import overload

from simulator.api.options import PoolOptions, Sources, Texts
from simulator.api.sources.formats import flags_of, outside_of, pool_of, sources_of
from simulator.api.sources.shelves import card_paths, existing
from simulator.effects.columns import in_row_order
from simulator.effects.misprints import misprints
from simulator.errors import InputError
from simulator.games import open_game
from simulator.games.game import Game
from simulator.inputs.cards.faults import Fault, standing_problems
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import read_pool, select
from simulator.inputs.decks.lists import DeckList, read_decks, read_names
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import MAX_PROBLEMS, Problems, hushed, listing, notice, quote
from simulator.inputs.rewriting.sheets import PATCHED
from simulator.inputs.specs.formats import Condition, Sheets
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


@lru_cache(maxsize=8)
def _bundled_pool(game: Game, paths: tuple[Path, ...]) -> Pool:
    """A program that checks many decks reads these once."""
    return _checked(game, read_pool(paths, game.schema), None)


def _warn_of_effects(game: Game, whole: Pool, pool: Pool) -> None:
    """For the user's own cards, and those that a patch has changed."""
    shelf = tuple(f"{path}," for path in game.shelf("sets").values())
    own = (c for c in pool if not c.origin.startswith(shelf) or c.origin.endswith("patched"))
    warnings: list[str] = []
    for card in in_row_order(own):
        warnings += (f"{card.origin}, column effect, {d}" for d in game.effect_doubts(whole, card))
        warnings += (f"{card.origin}: {misprint}" for misprint in misprints(card))
    for warning in warnings[:MAX_PROBLEMS]:
        notice(warning)
    if len(warnings) > MAX_PROBLEMS:
        notice(f"... and {len(warnings) - MAX_PROBLEMS:,} more warnings about effects.")


def _places(origin: str) -> tuple[str, str]:
    return f"{origin},", f"{origin}:"


def _read_rule_sets(game: Game, specs: Texts) -> list[Rules]:
    rule_sets: dict[str, Rules] = {}
    for spec in listed(specs) or [game.rule_book.default]:
        rules = read_rules(spec, game.rule_book)
        if rules.label in rule_sets:
            raise InputError(f'--rules "{rules.label}" is given twice.')
        rule_sets[rules.label] = rules
    return list(rule_sets.values())


def _sources(game: Game, options: PoolOptions, rule_sets: Iterable[Rules]) -> list[Source]:
    """--cards, or else the pools of all the rule sets, less a set that another one holds."""
    if given := listed(options.get("cards", ())):
        return list(given)
    named = (source for rules in rule_sets for source in pool_of(game, rules))
    paths = {source: set(card_paths(game, [source])) for source in named}
    return [source for source, own in paths.items() if not any(own < p for p in paths.values())]


@dataclass(frozen=True)
class Cards:
    """The pool in play, and the whole of it before `--where`."""

    game: Game
    name: str
    pool: Pool
    whole: Pool
    paths: Sequence[Path]
    is_bundled: bool  # Whether it holds bundled sets alone.
    options: PoolOptions
    _others: dict[tuple[Source, ...], Pool] = field(default_factory=dict, compare=False)

    @classmethod
    def load(cls, name: str | Game, options: PoolOptions, specs: Texts = ()) -> "Cards":
        """`specs` are the rules that will be played, whose files may name the cards."""
        game = open_game(name)
        with hushed():
            rule_sets = _read_rule_sets(game, specs)
        return cls._read(game, options, _sources(game, options, rule_sets))

    @classmethod
    def _read(cls, game: Game, options: PoolOptions, given: Sequence[Source]) -> "Cards":
        columns, where = options.get("columns"), options.get("where")
        patch, paths = options.get("patch", ()), card_paths(game, given)
        is_bundled = set(paths) <= set(game.shelf("sets").values())
        if is_bundled and not (columns or patch or game.kernels.is_authored):
            whole = _bundled_pool(game, tuple(paths))
        else:
            read = read_pool(
                paths, game.schema, columns=columns, patches=listed(patch), where=where
            )
            whole = _checked(game, read, where)
        name = " + ".join(Path(source).name or os.fspath(source) for source in given)
        name += (" (patched)" if patch else "") + (f" where {where}" if where else "")
        pool = whole if where is None else select(whole, where)
        _warn_of_effects(game, whole, pool)
        return cls(game, name, pool, whole, paths, is_bundled, options)

    def under(self, specs: Texts) -> "Cards":
        """The cards that the same options give under other rules."""
        with hushed():
            sources = _sources(self.game, self.options, _read_rule_sets(self.game, specs))
        if card_paths(self.game, sources) == self.paths:
            return self
        return self._read(self.game, self.options, sources)

    def rule_sets(self, specs: Texts, ban: Source | None) -> list[Rules]:
        """Each with its format applied, its own banned names, and those of the ban list."""
        extra = () if ban is None else tuple(read_names(as_path(ban), self.whole))
        self._check_names(extra, f"--ban {ban}")
        rule_sets = []
        for rules in _read_rule_sets(self.game, specs):
            origin = f'--rules "{rules.label}", banned'
            self._check_names(rules.banned, origin, rules.format.pools)
            rule_sets.append(replace(self.with_format(rules), banned=rules.banned + extra))
        self.warn_of_idle(rule_sets)
        return rule_sets

    def with_format(self, rules: Rules) -> Rules:
        for change in rules.format.changes:
            if not isinstance(change.cards, Condition):
                self._check_names(change.cards, change.origin, rules.format.pools)
        outside = outside_of(self.game, self.whole, rules.format) | self._of_other_pools(rules)
        if all(card.name in outside for card in self.pool):
            raise InputError(f'The format "{rules.label}" takes none of the cards of {self.name}.')
        return replace(rules, outside=outside, flags=flags_of(self.game, self.whole, rules.format))

    def _of_other_pools(self, rules: Rules) -> set[str]:
        """The cards that are here only for the sake of another rule set."""
        sources = tuple(_sources(self.game, self.options, [rules]))
        if card_paths(self.game, sources) == self.paths:
            return set()
        together = self._other(tuple(self.paths))
        by_origin = {card.origin: card.name for card in together}
        own = self._other(sources)
        if lost := [quote(card.name) for card in own if card.origin not in by_origin]:
            raise InputError(
                f'The cards of "{rules.label}" clash with another rule set\'s: {listing(lost, 5)}. '
                "Run each by itself, or name one pool for all with --cards."
            )
        return set(by_origin.values()) - {by_origin[card.origin] for card in own}

    def _other(self, sources: tuple[Source, ...]) -> Pool:
        """A pool that is only looked into, and so is not patched."""
        if sources not in self._others:
            paths = card_paths(self.game, sources)
            if paths == self.paths and not (self.options.get("patch") or self.options.get("where")):
                return self.whole
            is_own = set(paths) <= set(self.paths)
            columns = self.options.get("columns") if is_own else None
            where = self.options.get("where") if is_own else None
            with hushed():
                pool = read_pool(paths, self.game.schema, columns=columns, where=where)
            self._others[sources] = pool
        return self._others[sources]

    def named_in(self, source: Source, option: str) -> list[str]:
        """Those of the cards that a set, a card sheet or a list of names holds."""
        paths = card_paths(self.game, [source])
        if paths[0].suffix.lower() == ".txt" and paths[0] not in self.paths:
            names = read_names(paths[0], self.whole)
            self._check_names(names, f"{option} {source}")
            found = self.game.banned_cards(self.whole, names)
        else:
            # A card that two files name may have another name among them all.
            origins = {card.origin.removesuffix(PATCHED): at for at, card in enumerate(self.whole)}
            own = self._other((source,))
            places = (origins.get(card.origin, self.whole.find(card.name)) for card in own)
            found = frozenset(place for place in places if place is not None)
        if not found:
            raise InputError(f"{option} {source}: none of its cards is among those of --cards.")
        return [self.whole[card].name for card in sorted(found)]

    def focus(self, sources: Sources) -> list[str] | None:
        """The cards in play that --focus names, if it is given."""
        names = [name for each in listed(sources) for name in self.named_in(each, "--focus")]
        kept = [name for name in dict.fromkeys(names) if self.pool.find(name) is not None]
        if names and not kept:
            raise InputError("--where leaves out all of the cards of --focus.")
        return kept or None

    def is_beyond_pool(self, name: str, rules: Rules) -> bool:
        """Whether this is a bundled card that the rule file's own choice of cards leaves out."""
        if not rules.format.pools or listed(self.options.get("cards", ())):
            return False
        sets = self.game.shelf("sets")
        return not self.whole.matches(name) and any(self._other((s,)).matches(name) for s in sets)

    def warn_of_idle(self, rule_sets: Iterable[Rules]) -> None:
        for rules in {rules.label: rules for rules in rule_sets}.values():
            for warning in self.game.idle_rules(self.pool, rules):
                notice(f'Under "{rules.label}": {warning}')

    def _check_names(self, names: Sequence[str], origin: str, pools: Sequence[Sheets] = ()) -> None:
        """A rule file may name any card of its own pools, whichever cards are in use."""
        unknown = [name for name in names if not self.game.cards_named(self.whole, name)]
        for sheets in pools:
            if unknown:
                own = self._other(sources_of(self.game, sheets))
                unknown = [name for name in unknown if not self.game.cards_named(own, name)]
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
        path = existing(self.game, "decks", source)
        is_bundled = path in self.game.shelf("decks").values()
        decks = read_decks(path, self.pool, self.whole)
        return [replace(deck, is_bundled=is_bundled) for deck in decks]

    def unknown(self, name: str) -> str:
        if self.whole.find(name) is not None:
            return f'"{name}" is left out of the pool by --where.'
        return self._not_in(self.pool, name)

    def _not_in(self, pool: Pool, name: str) -> str:
        hint = self.game.beyond_bundled if self.is_bundled and not pool.matches(name) else ""
        return f"{pool.unknown(name)} {hint}".rstrip()
