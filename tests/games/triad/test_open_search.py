"""With nothing hidden, the search counts moves instead of listing them."""

import pytest

from simulator.engine import protocol
from simulator.engine.language.kernels import clone
from simulator.engine.stepper import legal_moves
from tests.conformance.test_conformance import positions
from tests.jobs import make_job, make_stepper


@pytest.mark.parametrize("rules", ["ff8,open", "ff8,open,order,same,plus", "ff8,open,swap"])
def test_it_makes_the_moves_that_it_would_if_it_listed_them(rules):
    job = make_job("triad", rules=rules, where="level = 1", players="search:400,playouts=random")
    counting, listing = make_stepper(job), make_stepper(job)
    listing.setup.options.shown = 0  # The positions themselves still say that every card is seen.
    for state in positions(counting, 180):
        assert protocol.fixed_choices(state, counting.setup) == len(
            legal_moves(state, listing.setup)
        )
        assert protocol.fixed_choices(state, listing.setup) == 0
        luck = listing.scratch.choices = clone(counting.scratch.choices)
        assert listing.choose(state) == counting.choose(state)
        assert bytes(listing.scratch.choices) == bytes(counting.scratch.choices)
        counting.scratch.choices = luck


@pytest.mark.parametrize("rules", ["ff8,three-open", "ff8,open,chaos", "ff8,open,deathmatch"])
def test_moves_are_not_fixed_while_a_card_is_hidden_or_chance_is_ahead(rules):
    stepper = make_stepper(make_job("triad", rules=rules))
    assert protocol.fixed_choices(stepper.start(0), stepper.setup) == 0
