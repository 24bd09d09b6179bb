"""A pool from card files: merged, named, patched and checked."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from simulator.errors import InputError
from simulator.inputs.cards.column_spec import ColumnSpec, parse_column_spec
from simulator.inputs.cards.faults import Fault, standing_problems
from simulator.inputs.cards.patches import apply_patches
from simulator.inputs.cards.pool import Card, Pool, check_card, check_pool_size
from simulator.inputs.cards.rows import CardFile, read_card_file
from simulator.inputs.cards.where import select
from simulator.inputs.files import files_in
from simulator.inputs.formats.sheets import JSON_SUFFIXES, Sheet, read_sheets
from simulator.inputs.names import fold, identity
from simulator.inputs.problems import Problems, listing, notice, quote
from simulator.inputs.schema import Kind, Schema, Value

__all__ = ["read_pool", "select"]

CARD_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", *JSON_SUFFIXES)

_Key = tuple[tuple[str, str], str]  # A card's name and its variant.


def read_pool(
    paths: Sequence[Path],
    schema: Schema,
    *,
    columns: str | None = None,
    patches: Sequence[str] = (),
    where: str | None = None,
) -> Pool:
    """Reads files and folders in order; a later file's card replaces an earlier one's.

    `where` only excuses the faulty rows that it leaves out. `select` applies it to the rest.
    """
    problems = Problems()
    merged: dict[_Key, Card] = {}
    files = read_files(paths, schema, parse_column_spec(columns, schema), problems)
    for file in files:
        _merge(merged, _distinct(file.cards, schema, problems), file.path)
    check_pool_size(len(merged), "--cards")
    cards = _name_variants(_unify_words(_align(list(merged.values())), schema), schema)
    faults = [fault for file in files for fault in file.faults]
    problems.add(*standing_problems(faults, cards, schema, where))
    if patches:
        problems.raise_any()  # A card that failed to load would pass for a mistake in the patch.
        cards = _unify_words(apply_patches(Pool(cards, schema), patches), schema)
    checked = [Fault(card, check_card(card, schema)) for card in cards]
    cards = [each.card for each in checked if not each.problems]
    failed = [each for each in checked if each.problems]
    problems.add(*standing_problems(failed, cards, schema, where))
    problems.raise_any()
    if not cards and (faults or failed):
        raise InputError(f"--where {quote(where)}: keeps none of the cards.")
    if not cards:
        raise InputError("There are no cards. Name a card file with --cards.")
    return Pool(cards, schema)


def read_files(
    paths: Sequence[Path], schema: Schema, spec: ColumnSpec, problems: Problems
) -> list[CardFile]:
    loaded: list[tuple[Path, list[Sheet]]] = []
    for source in paths:
        with problems.gather():
            for path in files_in(source, CARD_SUFFIXES):
                with problems.gather():
                    loaded.append((path, read_sheets(path)))
    all_standard = all(_is_standard(sheets, schema) for _, sheets in loaded)
    files = []
    for path, sheets in loaded:
        # --columns is meant for the odd file out, not for a bundled set merged with it.
        applies = all_standard or not _is_standard(sheets, schema)
        with problems.gather():
            own_spec = spec if applies else ColumnSpec()
            files.append(read_card_file(path, sheets, schema, own_spec, problems))
    if unfinished := [quote(name) for file in files for name in file.unfinished]:
        notice(
            f"Skipped the rows without stats or marked unused ({len(unfinished):,}): "
            f"{listing(unfinished, 5)}."
        )
    if files and len(files) == len(loaded):
        _report_unused(spec, files, all_standard, problems)
    return files


def _is_standard(sheets: list[Sheet], schema: Schema) -> bool:
    """Whether the header has only the game's own column names, as a bundled file's does."""
    headers = (next((row for row in sheet.rows if not row.is_comment), None) for sheet in sheets)
    return all(header and set(header.texts) <= schema.known for header in headers)


def _report_unused(
    spec: ColumnSpec, files: list[CardFile], all_standard: bool, problems: Problems
) -> None:
    used = {entry for file in files for entry in file.used}
    if spec.by_position and not used:
        notice(
            "--columns was not applied, as every file has a full header. To overrule a header, "
            "write COLUMN=HEADER."
        )
    if unused := [quote(entry.header) for entry in spec.by_header if entry not in used]:
        report = notice if all_standard else problems.add
        report(f"--columns: no file has the header {listing(unused)}. Check its spelling.")


def card_key(card: Card, schema: Schema) -> _Key:
    variant = card[schema.variant] if schema.variant else None
    return identity(card.base_name), "" if variant is None else fold(str(variant))


def _distinct(cards: list[Card], schema: Schema, problems: Problems) -> dict[_Key, Card]:
    """One file's cards. A repeated card must agree with itself in every column of the game's."""
    found: dict[_Key, Card] = {}
    for card in _unify_words(cards, schema):
        first = found.setdefault(card_key(card, schema), card)
        if differing := [col.name for col in schema.columns if first[col.name] != card[col.name]]:
            other_fix = f", or give each its own {schema.variant}" if schema.variant else ""
            problems.add(
                f"{card.origin}: {quote(card.name)} is also in {first.origin}, with a different "
                f"{listing(differing)}. Remove or rename one{other_fix}."
            )
        elif first is not card:
            notice(f"{card.origin}: {quote(card.name)} repeats {first.origin}, and counts once.")
    return found


def _merge(merged: dict[_Key, Card], later: dict[_Key, Card], path: Path) -> None:
    namesakes = defaultdict(list)
    for key in merged:
        namesakes[key[0]].append(key)
    replaced = []
    for key, card in later.items():
        name, variant = key
        # A card that states no variant stands for the one earlier card of its name.
        if not variant and len(namesakes[name]) == 1 and namesakes[name][0] not in later:
            earlier = merged.pop(namesakes[name][0])
        else:
            earlier = merged.get(key, card)
        if earlier != card:
            replaced.append(quote(earlier.name))
        merged[key] = card
    if replaced:
        notice(f"{path}: replaces {listing(replaced)} from an earlier file.")


def _align(cards: list[Card]) -> list[Card]:
    """Gives every card the columns that only some of the files have."""
    blank: dict[str, Value] = dict.fromkeys(key for card in cards for key in card.values)
    return [replace(card, values=blank | dict(card.values)) for card in cards]


def _unify_words(cards: list[Card], schema: Schema) -> list[Card]:
    """Makes "Fire" and "fire" one value: the commoner spelling."""
    for name in (column.name for column in schema.columns if column.kind is Kind.WORD):
        counts = Counter(card[name] for card in cards if card[name] is not None)
        usual = {fold(word): word for word in sorted(counts, key=lambda word: (counts[word], word))}
        cards = [
            card
            if card[name] is None
            else replace(card, values={**card.values, name: usual[fold(card[name])]})
            for card in cards
        ]
    return cards


def _originals(cards: list[Card], variant: str) -> dict[tuple[str, str], Card]:
    """The print that keeps each bare name: one that states no variant, or else the first read."""
    originals: dict[tuple[str, str], Card] = {}
    for card in sorted(cards, key=lambda card: card[variant] is not None):
        if card.name == card.base_name:
            originals.setdefault(identity(card.name), card)
    return originals


def _name_variants(cards: list[Card], schema: Schema) -> list[Card]:
    if schema.variant is None:
        return cards
    namesakes = Counter(identity(card.base_name) for card in cards)
    originals = _originals(cards, schema.variant) if schema.reprints else {}
    named: dict[str, Card] = {}
    for card in cards:
        is_shared = namesakes[identity(card.base_name)] > 1 or card.name != card.base_name
        is_original = originals.get(identity(card.base_name)) is card
        if is_shared and not is_original and card[schema.variant] is not None:
            card = replace(card, name=f"{card.base_name} ({card[schema.variant]})")
        if (first := named.setdefault(card.name, card)) is not card:
            raise InputError(
                f"{card.origin}: {quote(card.name)} is also the name of {first.origin}. Rename one."
            )
    return list(named.values())
