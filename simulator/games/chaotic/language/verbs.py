"""The table of verbs: what each acts on, and how the narrator tells it."""

from typing import NamedTuple

from simulator.games.chaotic.state.enums import Kind
from simulator.games.chaotic.state.verbs import Verb


class Usage(NamedTuple):
    kinds: int  # 0 for a verb that acts on nothing.
    sentence: str = ""  # Empty where what it causes is told instead.
    single: bool = False  # It takes one thing at a time.
    counts: bool = False  # "per" may multiply its number.


_WITH_ABILITIES = Kind.CREATURE | Kind.GEAR | Kind.LOCATION
_ATTACK_CARDS = Kind.HELD_ATTACK | Kind.SPENT_ATTACK
_DECKS = Kind.ATTACK_DECK | Kind.LOCATION_DECK
_ENTRIES = Kind.MUGIC | Kind.ABILITY | Kind.ATTACK
_ANYTHING = sum(Kind)

VERBS = {
    Verb.GET: Usage(
        Kind.CREATURE | Kind.MUGIC | Kind.GEAR | Kind.ATTACK,
        "{things}: {amount:+} {values}",
        counts=True,
    ),
    Verb.LOSE: Usage(_WITH_ABILITIES, "{things}: no {values}"),
    Verb.LOSE_ABILITIES: Usage(_WITH_ABILITIES, "{things}: no abilities"),
    Verb.GRANT: Usage(Kind.CREATURE, "{things}: a new ability"),
    Verb.WATCH: Usage(Kind.CREATURE, "{things}: watched"),
    Verb.RETYPE: Usage(Kind.CREATURE, "{things}: another type"),
    Verb.UNTRIBE: Usage(Kind.CREATURE, "{things}: no tribe"),
    Verb.WASH: Usage(Kind.CREATURE, "{things}: Brainwashing is overruled"),
    Verb.MUSTER: Usage(0, "More are counted", counts=True),
    Verb.FLAG: Usage(Kind.CREATURE, "{things}: {flag}"),
    Verb.BAR: Usage(Kind.CREATURE, '{things}: barred from "{event}"'),
    Verb.DEALS: Usage(Kind.CREATURE, "{things}: {amount:+} damage dealt", counts=True),
    Verb.TAKES: Usage(Kind.CREATURE, "{things}: {amount:+} damage taken", counts=True),
    Verb.DEALS_EXACTLY: Usage(Kind.CREATURE, "{things}: {amount} damage dealt"),
    Verb.TAKES_EXACTLY: Usage(Kind.CREATURE, "{things}: {amount} damage taken"),
    Verb.PAYS: Usage(Kind.CREATURE, "{things}: {amount:+} to costs"),
    Verb.FORBID: Usage(Kind.CREATURE, "A ban on playing is in force"),
    Verb.WARD: Usage(Kind.CREATURE, "{things}: harder to target"),
    Verb.SHROUD: Usage(0),
    Verb.RIDER: Usage(Kind.CREATURE),
    Verb.TINT: Usage(Kind.CREATURE, "{things}: attacks have one more element"),
    Verb.DEFEND: Usage(Kind.CREATURE, "{things}: Defender"),
    Verb.ONCE: Usage(Kind.CREATURE),
    Verb.GATE: Usage(0),
    Verb.REPEAT: Usage(0, counts=True),
    Verb.AGAIN: Usage(0),
    Verb.JUMP: Usage(0),
    Verb.STOP: Usage(0),
    Verb.NOTHING: Usage(0),
    Verb.DISCOUNT: Usage(0),
    Verb.HOLD: Usage(_ANYTHING, single=True),
    Verb.MARK: Usage(_ANYTHING),
    Verb.NOTE: Usage(0, counts=True),
    Verb.PICK: Usage(Kind.CREATURE | Kind.FALLEN | Kind.ATTACK | _ATTACK_CARDS),
    Verb.COIN: Usage(0),
    Verb.QUEUE: Usage(0),
    Verb.ATTACK_DAMAGE: Usage(0, counts=True),
    Verb.DAMAGE: Usage(Kind.CREATURE, counts=True),
    Verb.PROCEED: Usage(0),
    Verb.HEAL: Usage(Kind.CREATURE, counts=True),
    Verb.SET: Usage(Kind.CREATURE, "{things}: {values} set"),
    Verb.ANY_ELEMENT: Usage(Kind.CREATURE),
    Verb.COUNTERS: Usage(Kind.CREATURE, "{things}: {amount:+} counters", counts=True),
    Verb.SPEND: Usage(Kind.CREATURE, "{things}: {amount:+} counters"),
    Verb.SPEND_ANY: Usage(Kind.CREATURE),
    Verb.TOKENS: Usage(Kind.CREATURE | Kind.LOCATION, "{things}: {amount:+} tokens", counts=True),
    Verb.INFECT: Usage(Kind.CREATURE, "{things}: infected"),
    Verb.UNINFECT: Usage(Kind.CREATURE, "{things}: no longer infected"),
    Verb.HIVE: Usage(0, "Hive is active"),
    Verb.END_HIVE: Usage(0, "Hive is not active"),
    Verb.DESTROY: Usage(Kind.CREATURE | Kind.GEAR, "{things}: destroyed"),
    Verb.SACRIFICE: Usage(Kind.CREATURE | Kind.GEAR, "{things}: sacrificed"),
    Verb.REVIVE: Usage(Kind.FALLEN, single=True),
    Verb.RELOCATE: Usage(Kind.CREATURE | Kind.MIRAGE, single=True),
    Verb.SWAP: Usage(Kind.CREATURE, "{things}: swaps spaces", single=True),
    Verb.SEND: Usage(Kind.CREATURE, single=True),
    Verb.READY: Usage(Kind.CREATURE, "{things}: may move and fight again"),
    Verb.REVEAL: Usage(Kind.GEAR),
    Verb.CONCEAL: Usage(Kind.GEAR),
    Verb.EQUIP: Usage(Kind.CREATURE, "{things}: equipped", single=True),
    Verb.TRADE: Usage(Kind.CREATURE, "{things}: swaps gear", single=True),
    Verb.NEGATE: Usage(_ENTRIES, "{things}: negated"),
    Verb.REDIRECT: Usage(Kind.MUGIC | Kind.ABILITY, single=True),
    Verb.COPY: Usage(Kind.MUGIC, "{things}: copied", single=True),
    Verb.SET_DAMAGE: Usage(Kind.ATTACK | Kind.MUGIC, "{things}: will deal {amount}"),
    Verb.BOOST: Usage(Kind.ATTACK, "{things}: will deal {amount:+}", counts=True),
    Verb.DOUBLE: Usage(Kind.ATTACK, "{things}: will deal double"),
    Verb.CAP: Usage(Kind.ATTACK, "{things}: will deal {amount} at most"),
    Verb.COLOUR: Usage(Kind.ATTACK, "{things}: one more element"),
    Verb.FIRST: Usage(Kind.ATTACK, "{things}: changes its place in the order of attacks"),
    Verb.SILENCE: Usage(Kind.ATTACK, "{things}: no abilities"),
    Verb.STEADY: Usage(Kind.MUGIC | Kind.ABILITY, "{things}: changes no disciplines"),
    Verb.RECALL: Usage(Kind.SPENT_MUGIC | Kind.SPENT_ATTACK | Kind.MUGIC, "{things}: back in hand"),
    Verb.DISCARD: Usage(
        Kind.HELD_MUGIC | Kind.HELD_ATTACK | Kind.STACKED_ATTACK | Kind.GEAR, "{things}: discarded"
    ),
    Verb.BANISH: Usage(
        Kind.FALLEN | Kind.SPENT_GEAR | Kind.SPENT_MUGIC, "{things}: removed from the game"
    ),
    Verb.BURY: Usage(Kind.HELD_ATTACK | Kind.ATTACK, "{things}: to the bottom of the deck"),
    Verb.EXPOSE: Usage(Kind.HELD_MUGIC | Kind.HELD_ATTACK | Kind.GEAR, "{things}: shown"),
    Verb.PLAY: Usage(
        Kind.HELD_MUGIC | Kind.SPENT_MUGIC, "{things}: played for nothing", single=True
    ),
    Verb.DRAW: Usage(0),
    Verb.SCRY: Usage(_DECKS, "Looks at the top {amount} of the {things}", single=True),
    Verb.ARRANGE: Usage(_DECKS, "Looks at the top {amount} of the {things}", single=True),
    Verb.SINK: Usage(_DECKS, "{things}: the top {amount} to the bottom"),
    Verb.SHUFFLE: Usage(_DECKS, "{things}: shuffled"),
    Verb.RECYCLE: Usage(Kind.ATTACK_DECK, "{things}: shuffled with the discards"),
    Verb.EXCHANGE: Usage(Kind.ATTACK_DECK, "{things}: swapped with the discards"),
    Verb.NEW_LOCATION: Usage(0),
    Verb.DISMISS: Usage(Kind.LOCATION | Kind.MIRAGE, "{things}: shuffled into its deck"),
}
