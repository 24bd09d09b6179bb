"""The texts of creatures and their gear, and the values that a refresh starts from.

A refresh starts from what is printed plus the plain parts of the texts in play. Few creatures ever
differ from that, so it sets back only those.
"""

from simulator.engine.language.kernels import add_into, bits, copy_into, either, inline, kernel
from simulator.games.chaotic.state.enums import Scans, Value
from simulator.games.chaotic.state.game import Looks, State, gear_of
from simulator.games.chaotic.state.setup import NO_PLAIN, STATS, Setup, Text, Values

ELSEWHERE = 2  # The text for the discards, or for a Mirage on the board.


@inline
def text_of(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[state.creatures[creature].card].texts[state.brainwashed >> creature & 1]


@inline
def gear_text(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[gear_of(state, creature)].texts[0]


@inline
def note_text(state: State, looks: Looks, text: Text, creature: int) -> None:
    """Call for each text that a creature or its gear has, before it can come into force."""
    state.notable |= text.is_notable << creature
    looks.minding_order |= text.minds_order << creature
    looks.retyping |= text.retypes << creature
    looks.muting |= text.mutes << creature
    for hive in range(2):
        looks.wordy[hive] |= text.is_wordy[hive] << creature


@inline
def restore(state: State, setup: Setup, creatures: int) -> None:
    """Set values back to what is printed and summed."""
    for creature in bits(creatures & state.alive):
        own, values = state.creatures[creature], state.values[creature]
        copy_into(values, setup.cards[own.card].printed)
        if setup.options.scans != Scans.MID:
            for stat in range(STATS):
                values[stat] = own.scan[stat]
        gear = setup.cards[state.gear_cards[max(own.gear, 0)]]
        _add_summed(setup, state.own_texts, text_of(state, setup, creature), creature, values)
        _add_summed(setup, state.gear_texts, gear.texts[0], creature, values)
        state.hurt |= (own.scan[Value.ENERGY] <= own.damage) << creature


@inline
def _add_summed(setup: Setup, looks: Looks, text: Text, creature: int, values: Values) -> None:
    add_into(values, setup.plains[either(looks.summed >> creature & 1, text.plain, NO_PLAIN)])


@inline
def is_order_minded(state: State) -> bool:
    minding = state.own_texts.minding_order & state.alive
    return minding | state.gear_texts.minding_order & state.face_up != 0


@kernel
def restore_printed(state: State, setup: Setup) -> None:
    """For a step that changes types or mutes. It comes before all texts, so it reads the cards."""
    sum_ahead(state, setup, 0, 0)
    restore(state, setup, state.altered)
    state.altered = 0


@inline
def sum_ahead(state: State, setup: Setup, texts: int, gear: int) -> None:
    changed = state.own_texts.summed ^ texts | state.gear_texts.summed ^ gear
    state.own_texts.summed, state.gear_texts.summed = texts, gear
    restore(state, setup, changed)
