"""What a rule file's format comes to for the cards at hand."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.api.sources.shelves import card_paths
from simulator.games.game import Game
from simulator.inputs.cards.pool import Card, Pool, check_card
from simulator.inputs.cards.where import select, verdicts
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import Problems, quote
from simulator.inputs.specs.formats import Change, Condition, Flag, Format, Sheets, flagged
from simulator.inputs.specs.rules import Rules


def sources_of(game: Game, sheets: Sheets) -> tuple[Source, ...]:
    """A rule file's `cards`, as `--cards` would give them."""
    sets, folder, problems = game.shelf("sets"), sheets.file.parent, Problems()
    sources = tuple(text if text in sets else folder / as_path(text) for text in sheets.sources)
    with problems.gather(f"{sheets.file}: cards: "):
        card_paths(game, sources)
    problems.raise_any()
    return sources


def pool_of(game: Game, rules: Rules) -> tuple[Source, ...]:
    """The cards that a rule set is played with, unless the user names others."""
    pools = rules.format.pools
    return sources_of(game, pools[-1]) if pools else (game.default_cards,)


def outside_of(game: Game, pool: Pool, format: Format) -> frozenset[str]:
    """The cards that fail a condition in every print."""
    outside: set[str] = set()
    for origin, text in format.conditions:
        taken = set(map(game.printed_name, select(_labelled(pool), text, origin)))
        outside.update(card.name for card in pool if game.printed_name(card) not in taken)
    return frozenset(outside)


def flags_of(game: Game, pool: Pool, format: Format) -> frozenset[Flag]:
    """Those that differ from the printed ones. A later change overrules an earlier one."""
    last = {
        (card, change.flag): change
        for change in format.changes
        for card in _changed(game, pool, change)
    }
    origins = {
        Flag(card.name, flag, change.is_on): change.origin
        for (card, flag), change in last.items()
        if bool(card[flag]) != change.is_on
    }
    flags, problems = frozenset(origins), Problems()
    after = flagged(pool, flags)
    for flag, origin in origins.items():
        card = replace(after[after.index(flag.card)], origin=f"{origin}: {quote(flag.card)}")
        problems.add(*check_card(card, pool.schema))
    problems.raise_any()
    return flags


def _changed(game: Game, pool: Pool, change: Change) -> Iterator[Card]:
    if isinstance(change.cards, Condition):
        matches = verdicts(_labelled(pool), change.cards.text, change.cards.origin)
        return (card for card, is_match in zip(pool, matches, strict=True) if is_match)
    return (pool[index] for name in change.cards for index in game.cards_named(pool, name))


def _labelled(pool: Pool) -> Pool:
    """A label that the sheets lack is empty, so that a rule file serves for any of them."""
    blank = dict.fromkeys(name for name in pool.schema.labels if name not in pool.columns)
    if not blank:
        return pool
    return Pool((replace(card, values={**card.values, **blank}) for card in pool), pool.schema)
