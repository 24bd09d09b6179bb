"""A new game for the terminal, as a script with no moves yet."""

from collections.abc import Sequence
from dataclasses import replace

from simulator.api.options import DeckOptions, defaults_of
from simulator.api.planning import plan_job
from simulator.api.playing.scripts import Reader, Script
from simulator.engine.program import load_program
from simulator.engine.protocol import Deck, held_cards
from simulator.engine.stepper import Stepper
from simulator.games.openings import script_for
from simulator.inputs.files import Source


def new_script(reader: Reader, decks: Sequence[Source], side: int, seed: int) -> Script:
    """`side` is the person's. The first of the decks is theirs, and an opponent's is the other."""
    loaded, rules, game = reader.loaded, reader.rules, reader.loaded.game
    options = DeckOptions(**defaults_of(DeckOptions))  # type: ignore[typeddict-item]
    options |= {"decks": decks, "seed": seed, "opponent": reader.opponent}
    job = plan_job(loaded, [rules], options)
    job = replace(job, decks=job.decks[::-1] if side else job.decks)
    stepper = Stepper(load_program(game.kernels), *job.seat(rules))
    state, lists = stepper.start(0), []
    for owner, dealt in enumerate(stepper.scratch.deal.decks):
        if game.schema.draws_hands:
            held_cards(state, stepper.setup, owner, dealt := Deck())
        lists.append([dealt.cards[place] for place in range(dealt.size)])
    return reader.script("", script_for(game, loaded.pool, lists, seed))
