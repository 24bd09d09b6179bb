"""An extreme input is refused, or plays to the end in the build that checks bounds and ranges."""

import json
from functools import cache

import pytest

from simulator.api.options import DeckOptions, defaults_of
from simulator.api.planning import plan_job
from simulator.api.sources.loading import Cards
from simulator.engine.program import compiled_program
from simulator.engine.protocol import MAX_DECK, NOBODY, play
from simulator.errors import EvenhandError
from simulator.games import find_game
from simulator.inputs.schema import Kind
from simulator.runs.players import MAX_WEIGHT
from tests.conformance.cases import every_game
from tests.inputs.samples import write
from tests.jobs import make_stepper

MAX_MOVES = 1_000_000
PLAYERS = ("scripted", "random")


@cache
def bundled_cards(game):
    return Cards.load(game, {})


def plays(game, players=PLAYERS, cards=None, rules=(), **options):
    """Whether the options are accepted. If so, both games of a deal must end."""
    program = compiled_program(find_game(game).kernels, True)
    try:
        loaded = Cards.load(game, {"cards": cards}) if cards else bundled_cards(game)
        options = defaults_of(DeckOptions) | options | {"players": players, "seed": 1}
        job = plan_job(loaded, loaded.rule_sets(rules, None), options)
        stepper = make_stepper(job, program)
    except EvenhandError:
        return False
    for number in range(2):
        state = stepper.start(number)
        for _ in range(MAX_MOVES):
            if state.to_move == NOBODY:
                break
            program[play](state, stepper.setup, stepper.choose(state))
        assert state.to_move == NOBODY, (rules, options)
    return True


def rows_of(game):
    """Reading Chaotic's effects is slow, so only every sixth of its cards keeps one."""
    rows, step = bundled_cards(game).pool.rows(), 6 if game == "chaotic" else 1
    return [row | {"effect": None} if place % step else row for place, row in enumerate(rows)]


def sheet(folder, rows):
    return write(folder, json.dumps(rows), "cards.json")


@every_game
@pytest.mark.parametrize("end", ["low", "high"])
def test_each_rule_option_at_its_limit(game, end):
    options = find_game(game).rule_book.options
    numbers = [option for option in options if option.value_type in (int, float)]
    switches = [option for option in options if option.value_type is bool]
    specs = [f"{option.name}={getattr(option, end)}" for option in numbers]
    together = [",".join(specs), ",".join(f"{each.name}={end == 'high'}" for each in switches)]
    accepted = [plays(game, rules=spec, allow_illegal=True) for spec in specs + together]
    assert any(accepted)


@every_game
@pytest.mark.parametrize("end", ["low", "high"])
def test_each_number_of_every_card_at_its_limit(tmp_path, game, end):
    columns = [column for column in find_game(game).schema.columns if column.kind is Kind.INTEGER]
    limits = {column.name: getattr(column, end) for column in columns}
    rows, accepted = rows_of(game), []
    together = {name: limit for name, limit in limits.items() if name not in ("bp", "copies")}
    for changed in (*({name: limit} for name, limit in limits.items()), together):
        edited = [row | {key: changed[key] for key in changed if row[key]} for row in rows]
        accepted.append(plays(game, cards=sheet(tmp_path, edited), allow_illegal=True))
    assert any(accepted)


@every_game
def test_small_pools(tmp_path, game):
    rows = rows_of(game)
    pools = [rows[:1], rows[:4], *(rows[:: len(rows) // size] for size in (2, 5, 12, 25)), rows]
    accepted = [plays(game, cards=sheet(tmp_path, pool), allow_illegal=True) for pool in pools]
    assert accepted[-1]


@every_game
def test_tiny_and_huge_decks(tmp_path, game):
    loaded = bundled_cards(game)
    names = [card.name for card in loaded.pool if card.name != "kick-off"]
    decks = [[names[-1]] * size for size in (1, 5, 64, 256)]
    decks += [(names * MAX_DECK)[:size] for size in (1, 4, 17, 128, 500, MAX_DECK, 5000)]
    for source in list(loaded.game.shelf("decks").values())[:1]:
        legal = [names[card] for card in loaded.decks(source)[0].cards]
        decks += [legal, legal[1:], legal[:-1], legal[::6], legal * 2, legal * 3, legal * 7]
    paths = (write(tmp_path, json.dumps(deck), "deck.json") for deck in decks)
    accepted = [plays(game, decks=path, allow_illegal=True) for path in paths]
    assert any(accepted)
    assert not all(accepted)


@every_game
@pytest.mark.parametrize("weight", [-MAX_WEIGHT, 0, MAX_WEIGHT])
def test_every_weight_at_its_limit(game, weight):
    weights = ",".join(f"{each.name}={weight}" for each in find_game(game).weights)
    assert plays(game, players=[f"scripted:{weights}", f"search:1,{weights}"])
