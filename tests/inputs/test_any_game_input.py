"""Under each game's own columns, options and keys, any input gives a result or a clear error."""

import csv
import io
import json
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simulator
from simulator.api.options import ScriptOptions, defaults_of
from simulator.api.playing.scripts import Reader, Script
from simulator.api.sources.loading import Cards
from simulator.api.subjects import STUDY_KEYS, find_subject
from simulator.engine.players.tree import MAX_ITERATIONS
from simulator.errors import EvenhandError
from simulator.games import find_game
from simulator.inputs.cards.patches import apply_patches
from simulator.inputs.cards.reading import select
from simulator.inputs.schema import Kind
from simulator.inputs.specs.rules import read_rules, restore_rules
from simulator.runs.players import MAX_WEIGHT, read_player
from tests.conformance.cases import every_game
from tests.inputs.samples import write

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

ODD = st.sampled_from(
    [
        *("", "0", "1", "-1", "7.0", "1.5", "6E+00", "1e999", "9" * 30, "²", "٣", "nan", "inf"),
        *("none", "true", "A", "50%", "#REF!", "a; b", "then", "'", '"', "~x", "\x00", "a.toml"),
    ]
) | st.text(max_size=4)


@cache
def loaded(game):
    return Cards.load(game, {})


def phrases(words, separators):
    piece = st.tuples(st.sampled_from(words) | ODD, st.sampled_from(separators)).map("".join)
    return st.lists(piece, max_size=4).map("".join)


def values(texts):
    scalars = (
        texts | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
    )
    return scalars | st.lists(scalars, max_size=3) | st.lists(texts, max_size=3)


def in_range(card, schema):
    numbers = [column for column in schema.columns if column.kind is Kind.INTEGER]
    return all(card[col.name] is None or col.low <= card[col.name] <= col.high for col in numbers)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


@every_game
@seeded
@given(st.data())
def test_a_sheet_with_any_cells(folder, game, data):
    rules = find_game(game)
    text = rules.shelf("sets")[rules.default_cards].read_text("utf-8")
    header, *cards = csv.reader(io.StringIO(text))
    rows = [header, *(cards if rules.shared_deck else cards[:: len(cards) // 8])]
    cells = ODD | st.sampled_from([cell for row in rows for cell in row])
    places = st.tuples(st.integers(0, len(rows) - 1), st.integers(0, len(header) - 1))
    for row, column in data.draw(st.lists(places, min_size=1, max_size=2)):
        rows[row][column] = data.draw(cells)
    sheet = io.StringIO()
    csv.writer(sheet).writerows(rows)
    with suppress(EvenhandError):
        pool = Cards.load(rules.name, {"cards": write(folder, sheet.getvalue())}).pool
        assert all(in_range(card, rules.schema) for card in pool)


@every_game
@seeded
@given(st.data())
def test_any_patch(game, data):
    pool = loaded(game).pool
    column = data.draw(st.sampled_from(list(pool.schema.by_name)) | ODD)
    with suppress(EvenhandError):
        first, *rest = apply_patches(pool, [f"{pool[0].name}:{column}={data.draw(ODD)}"])
        assert in_range(first, pool.schema)
        assert rest == list(pool)[1:]


@every_game
@seeded
@given(st.data())
def test_any_where(game, data):
    pool = loaded(game).pool
    words = [*pool.schema.by_name, "NULL", "'a'", "(1, 2)", "sum(1)", "*"]
    start = data.draw(phrases(words, [" = ", " < ", " / ", " AND ", " IS ", " IN ", " LIKE "]))
    with suppress(EvenhandError):
        kept = select(pool, start + data.draw(st.sampled_from(words)))
        assert set() < {card.name for card in kept} <= {card.name for card in pool}


@every_game
@settings(seeded, max_examples=6)
@given(st.data())
def test_any_deck_list_is_judged(folder, game, data):
    names = [card.name for card in loaded(game).pool]
    text = data.draw(phrases(names, ["\n", " x2\n", "\n0 ", "\n999 ", ", ", " (DOP)\n"]))
    with suppress(EvenhandError):
        assert len(simulator.check(game, write(folder, text, "deck.txt")).tables["decks"])


@every_game
@seeded
@given(st.data())
def test_any_rules_survive_being_saved(game, data):
    book = find_game(game).rule_book
    names = st.sampled_from([option.name for option in book.options])
    item = names | names.map("no-{}".format) | st.tuples(names, ODD).map("=".join) | ODD
    with suppress(EvenhandError):
        rules = read_rules(",".join(data.draw(st.lists(item, max_size=2))), book)
        saved = json.loads(json.dumps(rules.options))
        assert restore_rules(rules.label, saved, rules.banned, book) == rules


@every_game
@seeded
@given(st.data())
def test_any_player(game, data):
    rules = find_game(game)
    method = data.draw(st.sampled_from(["scripted:", "search:", "random", "perfect:", "a.py:", ""]))
    keys = st.sampled_from(["", "playouts=", *(f"{weight.name}=" for weight in rules.weights)])
    parameters = data.draw(st.lists(st.tuples(keys, ODD).map("".join), max_size=2))
    with suppress(EvenhandError):
        strategy = read_player(method + ",".join(parameters), rules)
        assert 0 < strategy.iterations <= MAX_ITERATIONS
        assert max(map(abs, strategy.weights.of)) <= 100 * MAX_WEIGHT


@settings(seeded, max_examples=80)
@given(st.dictionaries(st.sampled_from(list(STUDY_KEYS)), values(ODD), max_size=2))
def test_any_study_file(folder, study):
    lines = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in ({"game": "triad"} | study).items()
    )
    with suppress(EvenhandError):
        subject = find_subject(write(folder, "\n".join(lines), "study.toml"))
        assert (subject.game.name, len(subject.options)) == ("triad", len(study))


@cache
def sound_script(game):
    cards = loaded(game)
    if cards.game.shared_deck:
        return {"deck": [card.name for card in cards.pool if card.name != "kick-off"]}
    (deck,) = cards.decks(next(iter(cards.game.shelf("decks"))))
    names = [cards.pool[card].name for card in deck.cards]
    return {"first": names, "second": names}


@cache
def reader(game):
    return Reader(game, None, defaults_of(ScriptOptions))


@every_game
def test_the_scripts_to_be_spoilt_are_sound(folder, game):
    path = write(folder, json.dumps(sound_script(game)), "script.json")
    assert len(reader(game).each(path, Script.story)) == 1


@every_game
@settings(seeded, max_examples=15)
@given(st.data())
def test_any_script(folder, game, data):
    cards, script = loaded(game), sound_script(game)
    names = st.sampled_from([card.name for card in cards.pool])
    texts = names | ODD | st.tuples(names, ODD).map(" ".join)
    decks = st.tuples(st.lists(names, max_size=3), st.sampled_from([1, 5, 400]))
    value = st.one_of(
        values(texts),
        decks.map(lambda pair: pair[0] * pair[1]),
        st.dictionaries(ODD, values(texts) | st.tuples(names, st.just("first")), max_size=2),
    )
    key = data.draw(st.sampled_from(["moves", "rules", *cards.game.script_keys]))
    path = write(folder, json.dumps(script | {key: data.draw(value)}), "script.json")
    with suppress(EvenhandError):
        assert len(reader(game).each(path, Script.story)) == 1
