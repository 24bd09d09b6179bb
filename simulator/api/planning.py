"""From a command's options to a validated job."""

import os
import secrets
from collections.abc import Sequence
from typing import TypeVar

from simulator.api.options import DeckOptions
from simulator.api.sources.legality import (
    named_apart,
    say_cuts,
    sheet_deck,
    violations,
    warn,
    why_unknown,
)
from simulator.api.sources.loading import Cards, listed
from simulator.api.sources.opponents import opponent_deck
from simulator.engine.batch import MAX_FIELD
from simulator.errors import IllegalDeckError, InputError
from simulator.games.game import Conditions, Game, outside_cards
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.files import Source, as_path
from simulator.inputs.numbers import parse_count
from simulator.inputs.problems import Problems, notice
from simulator.inputs.specs.rules import Rules
from simulator.runs.folder.record import RECORD, is_unfinished
from simulator.runs.folder.saved import SavedRun
from simulator.runs.job import Job
from simulator.runs.players import DEFAULT_PLAYER, kind_of, read_player
from simulator.runs.trials import WHOLE, FixedDeck, Share
from simulator.studies.commands.compare import BASELINE

T = TypeVar("T")

_SEARCH_COST = 100  # How many times fewer games a run with a search player has by default.


def plan_job(loaded: Cards, rule_sets: Sequence[Rules], options: DeckOptions) -> Job:
    sides, seed = _both_players(listed(options["players"])), options["seed"]
    decks = _both_decks(loaded, rule_sets, listed(options["decks"]), options["allow_illegal"])
    if (opponent := options["opponent"]) is not None:
        if decks[1] or options["field"] is not None:
            raise InputError("--opponent is side B. Give no --field, and at most side A's --deck.")
        decks = decks[0], opponent_deck(loaded, opponent)
    return Job(
        game=loaded.game,
        pool=loaded.pool,
        rule_sets=tuple(rule_sets),
        decks=decks,
        known_decks=options["known_decks"],
        players=sides,
        seed=secrets.randbelow(10**9) if seed is None else seed,
        deals=(_count_games(loaded.game, options["games"], sides) + 1) // 2,
        field=_field(loaded, rule_sets, options),
    ).with_networks(*sides)


def _field(loaded: Cards, rule_sets: Sequence[Rules], options: DeckOptions) -> tuple[Share, ...]:
    """A deck that these rules or cards do not allow is left out, with a notice."""
    if (source := options["field"]) is None:
        return ()
    if loaded.game.shared_deck:
        raise InputError(f"In {loaded.game.title} both sides draw from one deck: drop --field.")
    if len(listed(options["decks"])) > 1:
        raise InputError("With a --deck for each side, --field has no part. Drop one of them.")
    field, problems = [], []
    lists = _field_lists(loaded, source)
    for deck, share in lists:
        try:
            deck = _readable(loaded, rule_sets, deck, deck.origin)
            fixed = _fixed_deck(loaded, rule_sets, deck, options["allow_illegal"])
            field.append(Share(fixed, max(round(WHOLE * share), 1)))
        except InputError as error:
            if deck.error is not None:
                raise
            problems.append(error.problems[0])
    if not field:
        raise InputError(
            f"--field {source} has no deck that can be played with these cards and rules. To let "
            "decks adapt to a change, give it to meta.",
            *problems[:3],
        )
    if drawn := [deck.name for deck, _ in field if deck.fixed is not None]:
        raise InputError(f'A field takes whole hands, and "{drawn[0]}" has drawn cards.')
    for problem in problems:
        notice(f"Left out of the field: {problem}")
    for rules in filter(loaded.game.setup_holds_decks, rule_sets):
        conditions = Conditions(loaded.pool, rules)
        if any(len(loaded.game.playable(conditions, d.cards)) < len(d.cards) for d, _ in field):
            raise InputError(f'Under "{rules.label}" a field takes hands, and no longer lists.')
    return tuple(field)


def _field_lists(loaded: Cards, source: Source) -> list[tuple[DeckList, float]]:
    """The baseline of a saved `meta` run at its shares, or else a folder's decks at equal ones."""
    folder = as_path(source)
    if not (os.path.isfile(folder / RECORD) or is_unfinished(folder)):  # noqa: PTH113
        lists = _within_limit(named_apart(loaded.decks(source)))
        return [(deck, 1 / len(lists)) for deck in lists]
    saved = SavedRun.open(folder)
    if (saved.command, saved.game) != ("meta", loaded.game.name):
        raise InputError(
            f"--field {source} is a run of {saved.command} {saved.game}. Name a run of meta "
            f"{loaded.game.name}, or a folder of decks."
        )
    rows = saved.result([])["archetypes"].filter(variant=BASELINE).select("deck", "share").rows()
    files = {f"decks/{name}.txt": share for name, share in rows if share}
    return [
        (deck, share)
        for name, share in files.items()
        if name in saved.files
        for deck in loaded.decks(folder / name)
    ]


def _within_limit(lists: list[DeckList]) -> list[DeckList]:
    if len(lists) > MAX_FIELD:
        raise InputError(f"{len(lists):,} decks are over the limit of {MAX_FIELD}.")
    return lists


def _at_most_two(given: Sequence[T], option: str) -> Sequence[T]:
    if len(given) > 2:
        raise InputError(f"{option} is given {len(given)} times, but there are two sides.")
    return given


def _both_players(specs: Sequence[str]) -> tuple[str, str]:
    specs = _at_most_two(specs, "--player") or [DEFAULT_PLAYER]
    return specs[0].strip(), specs[-1].strip()


def _count_games(game: Game, games: int | str | None, players: Sequence[str]) -> int:
    if games is not None:
        return parse_count(games, "--games")
    searches = any(kind_of(read_player(spec, game)).is_slow for spec in players)
    return game.default_games // (_SEARCH_COST if searches else 1)


def _both_decks(
    loaded: Cards, rule_sets: Sequence[Rules], sources: Sequence[Source], allow_illegal: bool
) -> tuple[FixedDeck | None, ...]:
    if loaded.game.shared_deck:
        deck = _shared_deck(loaded, rule_sets, sources)
        shared = _fixed_deck(loaded, rule_sets, deck, allow_illegal)
        return shared, shared
    distinct = list(dict.fromkeys(_at_most_two(sources, "--deck")))
    lists = named_apart([_one_deck(loaded, rule_sets, source) for source in distinct])
    read = {
        source: _fixed_deck(loaded, rule_sets, deck, allow_illegal)
        for source, deck in zip(distinct, lists, strict=True)
    }
    decks = [read[source] for source in sources]
    left_out = {
        card
        for rules in rule_sets
        for card in loaded.unsupported([rules]) - outside_cards(loaded.pool, rules)
    }
    if len(decks) < 2 and left_out:
        notice(
            f"Left out of random decks, as they have rules text but no effect ({len(left_out):,} "
            f"of {len(loaded.pool):,} cards): {loaded.names(left_out)}."
        )
    return (*decks, None, None)[:2]


def _shared_deck(loaded: Cards, rule_sets: Sequence[Rules], sources: Sequence[Source]) -> DeckList:
    if len(sources) > 1:
        raise InputError(
            f"--deck is given {len(sources)} times, but in {loaded.game.title} both sides draw "
            "from one deck. Give it once."
        )
    return _one_deck(loaded, rule_sets, sources[0]) if sources else sheet_deck(loaded, rule_sets)


def _one_deck(loaded: Cards, rule_sets: Sequence[Rules], source: Source) -> DeckList:
    found = loaded.decks(source)
    if len(found) != 1:
        raise InputError(f"--deck {source} holds {len(found)} decks, but a side plays one.")
    return _readable(loaded, rule_sets, found[0], f"--deck {source}")


def _readable(loaded: Cards, rule_sets: Sequence[Rules], deck: DeckList, origin: str) -> DeckList:
    if deck.error is not None:
        raise InputError(deck.error)
    if deck.unknown:
        raise InputError(*(f"{origin}: {why}" for why in why_unknown(loaded, rule_sets, deck)))
    return deck


def deck_field(
    loaded: Cards, rules: Rules, sources: Sequence[Source], allow_illegal: bool
) -> list[FixedDeck]:
    """Every deck of some files and folders, each under a name of its own."""
    lists = named_apart(
        [deck for source in dict.fromkeys(sources) for deck in loaded.decks(source)]
    )
    problems = Problems()
    for deck in _within_limit(lists):
        with problems.gather():
            _readable(loaded, [rules], deck, deck.origin)
    problems.raise_any()
    return [_fixed_deck(loaded, [rules], deck, allow_illegal) for deck in lists]


def _fixed_deck(
    loaded: Cards, rule_sets: Sequence[Rules], deck: DeckList, allow_illegal: bool
) -> FixedDeck:
    loaded.refuse_unsupported(rule_sets, deck.cards)
    problems = [
        f'The deck "{deck.name}" is illegal under "{rules.label}" ({broken.code}): {broken.message}'
        for rules in rule_sets
        for broken in violations(loaded, rules, deck)
    ]
    if problems and not allow_illegal:
        raise IllegalDeckError(*problems, "To play it all the same, add --allow-illegal.")
    for rules in rule_sets:
        warn(loaded, rules, deck)
    say_cuts(loaded, rule_sets, deck)
    return FixedDeck(deck.name, deck.cards, deck.fixed)
