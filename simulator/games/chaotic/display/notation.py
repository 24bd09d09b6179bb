"""Names for the things of one game, and for its moves."""

from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS, TRIBES
from simulator.games.chaotic.language.vocabulary import KEYWORD_EFFECTS
from simulator.games.chaotic.rules.choices import kind_asked
from simulator.games.chaotic.rules.effects.selection import (
    DECKS,
    LOCATIONS,
    LOOSE_CARDS,
    ON_THE_BURST,
    card_of,
)
from simulator.games.chaotic.state.enums import Act, Keyword, Kind, Timing
from simulator.games.chaotic.state.game import RUNNING, State, parts_of, side_of
from simulator.games.chaotic.state.setup import CREATURES, NONE, Setup
from simulator.inputs.cards.pool import Pool


class Words:
    def __init__(self, pool: Pool, setup: Setup, state: State) -> None:
        self._pool, self._setup, self._state = pool, setup, state

    def card(self, card: int) -> str:
        return self._pool[card].name

    def creature(self, creature: int) -> str:
        """A side's second copy is "Name #2"."""
        state, card = self._state, self._state.creatures[creature].card
        copy = sum(
            state.army >> other & 1 and state.creatures[other].card == card
            for other in range(CREATURES)
            if other <= creature and side_of(other) == side_of(creature)
        )
        return self.card(card) + (f" #{copy}" if copy > 1 else "")

    def ability(self, number: int, source: int) -> str:
        """Its card, which of the card's it is, and the creature that has it."""
        abilities = self._setup.abilities
        card = abilities[number].card
        if number == Keyword.MIRAGE:
            return KEYWORD_EFFECTS[number][0]
        if card == NONE:
            return f"{KEYWORD_EFFECTS[number][0]} of {self.creature(source)}"
        if source == NONE or abilities[number].timing <= Timing.ATTACK:
            return self.card(card)
        earlier, nth = number, 0
        while abilities[earlier].card == card:
            nth += abilities[earlier].timing == Timing.ACTIVATED
            earlier -= 1
        which = (
            f" (ability {nth})" if nth > 1 and abilities[number].timing == Timing.ACTIVATED else ""
        )
        if card == self._state.creatures[source].card:
            return self.creature(source) + which
        return f"{self.card(card)}{which} of {self.creature(source)}"

    def thing(self, kind: int, owner: int, thing: int, owners: tuple[str, str]) -> str:
        """`owners` has the words for side A's and side B's."""
        if kind & ON_THE_BURST:
            return "itself" if thing == RUNNING else f"burst {thing + 1}"
        if kind & DECKS:
            return f"{owners[thing // 2]} {'location' if thing % 2 else 'attack'} deck"
        if kind & LOOSE_CARDS:
            return self.card(card_of(self._state, self._setup, kind, owner, thing))
        if kind & LOCATIONS:
            return "the location" if kind == Kind.LOCATION else "the Mirage"
        name = f"{owners[side_of(thing)]} {self.creature(thing)}"
        return f"gear of {name}" if kind == Kind.GEAR else name

    def move(self, move: int) -> str:
        choice, what, creature = parts_of(move)
        verb = Act(choice).name.lower()
        owners = ("enemy", "own") if self._state.to_move else ("own", "enemy")
        match choice:
            case Act.MOVE:
                return f"move {self.creature(creature)} to {what}"
            case Act.CAST:
                return f"cast {self.card(what)} with {self.creature(creature)}"
            case Act.USE:
                return f"use {self.ability(what, creature)}"
            case Act.STRIKE | Act.TOP | Act.BOTTOM:
                return f"{verb} {self.card(what)}"
            case Act.TARGET | Act.CHOOSE | Act.RETARGET:
                kind = kind_asked(self._state, self._setup, choice)
                named = self.card(what) if kind & LOOSE_CARDS else self.thing(kind, 0, what, owners)
                return f"{verb} {named}"
            case Act.INTERCEPT | Act.SHOWDOWN:
                return f"{verb} {self.creature(what)}"
            case Act.SPACE | Act.SPEND:
                return f"{verb} {what}"
            case Act.DISCIPLINE:
                return f"discipline {DISCIPLINES[what]}"
            case Act.TRIBE:
                return f"tribe {TRIBES[what - 1]}"
            case Act.NEXT:
                return f"next burst {what + 1}"
            case Act.ELEMENT:
                return f"element {ELEMENTS[what]}"
        return verb
