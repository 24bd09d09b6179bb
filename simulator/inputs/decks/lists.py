"""Deck lists and ban lists, from files of any format."""

import re
from dataclasses import dataclass
from pathlib import Path

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.drafts import MAX_DECK_CARDS, Draft
from simulator.inputs.decks.reading import read_drafts
from simulator.inputs.files import Source, files_in
from simulator.inputs.formats.sheets import JSON_SUFFIXES
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, notice, quote

MAX_FILE_CARDS = 1_000_000
DECK_SUFFIXES = (
    ".txt",
    ".deck",
    ".dek",
    ".dec",
    ".dck",
    ".cod",
    ".o8d",
    ".csv",
    ".tsv",
    ".xlsx",
    *JSON_SUFFIXES,
)

_MARKUP = re.compile(r'<\w.*>|</|[{}]|\w ?= ?\S|://|": ')
_SAMPLE = 10  # How many names are searched for a near miss, which is slow.


@dataclass(frozen=True)
class DeckList:
    name: str
    cards: tuple[int, ...]  # Pool indexes, one per copy, in list order.
    unknown: tuple[str, ...]  # Names that the pool lacks or finds ambiguous, one per copy.
    error: str | None  # Why the list could not be read.
    origin: str
    is_bundled: bool = False
    fixed: int | None = None  # With drawn cards: how many at the start are always in the hand.


def read_decks(path: Path, pool: Pool, whole: Pool | None = None) -> list[DeckList]:
    """Every deck in a file or folder. A broken file gives a `DeckList` with its `error`.

    `whole` is the pool before `--where`, whose names also show that a file is a deck.
    """
    try:
        files = files_in(path, DECK_SUFFIXES)
    except InputError as error:
        return [DeckList(path.name, (), (), str(error), str(path))]
    return [deck for file in files for deck in _read_file(file, pool, whole or pool)]


def read_names(path: Source, pool: Pool | None = None) -> list[str]:
    """The names in a ban list, as typed. It may be empty. A name in the pool is never odd."""
    drafts = read_drafts(Path(path), None)
    problems = Problems()
    for draft in drafts:
        with problems.gather():
            draft.problems.raise_any()
            _refuse_markup(draft, str(path), pool)
    try:
        problems.raise_any()
    except InputError as error:
        raise InputError(
            f"{path}: is no list of names. Write one name a line, a table with a name column, "
            'or a JSON list such as ["Name", "Other name"].',
            *error.problems,
        ) from None
    if len(drafts) > 1:
        lists = listing(quote(draft.name or number) for number, draft in enumerate(drafts, 1))
        notice(f"{path}: the names in all of its lists are banned: {lists}.")
    for draft in drafts:
        _say_left_out(draft, str(path))
    return list(dict.fromkeys(name for draft in drafts for name, _ in draft.lines))


def _read_file(path: Path, pool: Pool, whole: Pool) -> list[DeckList]:
    try:
        drafts = read_drafts(path, pool) or [Draft()]
        if sum(min(n, MAX_DECK_CARDS) for each in drafts for _, n in each.lines) > MAX_FILE_CARDS:
            raise InputError(f"{path}: lists over the limit of {MAX_FILE_CARDS:,} cards a file.")
        _refuse_other_files(drafts, str(path), whole)
    except InputError as error:
        return [DeckList(path.stem, (), (), str(error), str(path))]
    if len(drafts) == 1:
        return [_finish(drafts[0], path.stem, str(path), pool, whole)]
    return [
        _finish(draft, f"{path.stem} {number}", f"{path}, deck {number}", pool, whole)
        for number, draft in enumerate(drafts, 1)
    ]


def _finish(draft: Draft, default_name: str, origin: str, pool: Pool, whole: Pool) -> DeckList:
    name = draft.name or default_name
    _say_left_out(draft, origin)
    size = sum(count for _, count in draft.lines)
    try:
        draft.problems.raise_any()
        if size > MAX_DECK_CARDS:
            raise InputError(f"{origin}: {size:,} cards are over the limit of {MAX_DECK_CARDS:,}.")
        _refuse_markup(draft, origin, whole)
        if not size:
            raise InputError(f'{origin}: lists no cards. Write one a line, as in "2 Name".')
    except InputError as error:
        return DeckList(name, (), (), str(error), origin)
    cards: list[int] = []
    unknown: list[str] = []
    for card, count in draft.lines:
        if (index := pool.find(card)) is None:
            unknown += [card] * count
        else:
            cards += [index] * count
    fixed = None if draft.fixed is None else sum(n for _, n in draft.lines[: draft.fixed])
    return DeckList(name, tuple(cards), tuple(unknown), None, origin, fixed=fixed)


def _say_left_out(draft: Draft, origin: str) -> None:
    if draft.left_out:
        cards = listing(f"{count} {quote(name)}" for name, count in draft.left_out)
        notice(f"{origin}: sideboards and tokens are left out: {cards}.")


def _refuse_markup(draft: Draft, origin: str, pool: Pool | None) -> None:
    for name, _ in draft.lines:
        if _MARKUP.search(name) and not (pool and pool.matches(name)):
            raise InputError(f"{origin}: {quote(name)} is not understood as a card's name.")


def _refuse_other_files(drafts: list[Draft], origin: str, pool: Pool) -> None:
    """Any text reads as a list of names, so a deck must show its form or a card of the pool."""
    names = list(dict.fromkeys(name for draft in drafts for name, _ in draft.lines))
    if not names or any(draft.is_evident for draft in drafts) or any(map(pool.matches, names)):
        return
    sample, known = names[:_SAMPLE], [card.name for card in pool]
    if 2 * sum(bool(suggest(name, known)) for name in sample) <= len(sample):
        raise InputError(
            f"{origin}: is not understood as a deck, as it names no card of the pool. "
            'Check the game and --cards, or write one card a line, as in "2 Name".'
        )
