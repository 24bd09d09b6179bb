"""Tells a game of Chaotic, with every number that a player needs to check it."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from simulator.engine.language.kernels import Event, bits
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.display.notation import Words
from simulator.games.chaotic.language.verbs import VERBS
from simulator.games.chaotic.rules.effects.selection import owner_of
from simulator.games.chaotic.state.enums import Check, Flag, Gauge, Happening, Timing, Value, Whose
from simulator.games.chaotic.state.game import (
    State,
    active_location,
    army_of,
    elements_of,
    gear_of,
    side_of,
)
from simulator.games.chaotic.state.setup import NONE, Setup, Step, Test
from simulator.games.chaotic.state.verbs import Verb
from simulator.games.game import Narrator
from simulator.games.script_values import match_move

_STATS = (*DISCIPLINES, "energy")
_FAMILIES: dict[int, Sequence[str]] = {
    Value.COURAGE: _STATS,
    Value.ELEMENT: ELEMENTS,
    Value.INTIMIDATE: [f"intimidate {stat}" for stat in _STATS],
    Value.SUPPORT: [f"support {stat}" for stat in _STATS],
    Value.ELEMENT_BONUS: [f"{element} damage" for element in ELEMENTS],
    Value.PROOF: [f"{element}proof" for element in ELEMENTS],
    Value.OUTPERFORM: [f"outperform {stat}" for stat in DISCIPLINES],
    Value.EXHAUST: [f"exhaust {stat}" for stat in DISCIPLINES],
}
VALUE_NAMES = {
    **{int(v): v.name.lower().replace("unseen", "invisibility").replace("_", " ") for v in Value},
    **{first + n: name for first, names in _FAMILIES.items() for n, name in enumerate(names)},
}
_SUM = ("base", "elements", "text", "keywords", "other effects")


def _profile(stats: Sequence[int], elements: int) -> str:
    names = "".join(f", {ELEMENTS[element]}" for element in bits(elements))
    return f"{'/'.join(map(str, stats[:4]))}, energy {stats[4]}{names}"


class ChaoticNarrator(Narrator):
    state: State
    setup: Setup

    secret_moves = ("top", "bottom")

    @property
    def _words(self) -> Words:
        return Words(self.pool, self.setup, self.state)

    @property
    def _owners(self) -> tuple[str, str]:
        return f"{self.seat(0)}'s", f"{self.seat(1)}'s"

    def opening(self) -> Iterator[str]:
        state, name = self.state, self._words.card
        yield "Disciplines read courage/power/wisdom/speed. Spaces count from 0, at side A's tip."
        for side in (self.first, 1 - self.first):
            yield f"The {self.seat(side)} player's army:"
            for creature in bits(state.army & army_of(side)):
                own = state.creatures[creature]
                printed = _profile(list(own.scan), elements_of(self.setup.cards[own.card].printed))
                gear = f"; {name(gear_of(state, creature))}" if state.gear >> creature & 1 else ""
                if gear and self.hides(side) and not state.shown_gear >> own.gear & 1:
                    gear = "; face-down gear"
                who = self._words.creature(creature)
                yield f"  {own.space:>2} {who}: {printed}, counters {own.counters}{gear}"
            mugic = [name(state.mugic_cards[n]) for n in bits(state.held_mugic & army_of(side))]
            deck = state.decks[2 * side]
            attacks = [name(deck.cards[piece]) for piece in bits(deck.hand)]
            yield f"  In hand: {self.hidden_cards(side, mugic + attacks)}."
        yield f"Turn {state.turns}: the {self.seat(state.active)} player."
        if state.location != NONE:
            yield self._location(active_location(state))

    def write_move(self, move: int) -> str:
        return self._words.move(move)

    def read_move(self, text: str, legal: Sequence[int]) -> int:
        moves = {self.write_move(move): move for move in legal}
        return match_move(text, moves, self.seat(self.state.to_move))

    def is_slight(self, text: str) -> bool:
        return text == "pass"

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        return filter(None, (self._line(kind, *details) for kind, details in events))

    def points(self, side: int) -> int:
        return (self.state.alive & army_of(side)).bit_count()

    def _who(self, creature: int) -> str:
        return f"{self._owners[side_of(creature)]} {self._words.creature(creature)}"

    def _location(self, card: int) -> str:
        location = self.pool[card]
        effect = f": {location['effect']}" if location["effect"] else ""
        return f"Location {location.name} (initiative {location['initiative'] or 'none'}){effect}."

    def _line(self, kind: int, *details: int) -> str | None:
        words = self._words
        match kind, details:
            case Happening.TURN, (turn, side):
                return f"Turn {turn}: the {self.seat(side)} player."
            case Happening.LOCATION, (card,):
                return self._location(card)
            case Happening.SHOWDOWN, ():
                return "Three turns without combat: a showdown."
            case Happening.COMBAT, (attacker, defender, space):
                return (
                    f"Combat in space {space}: {self._who(attacker)} attacks {self._who(defender)}."
                )
            case Happening.GEAR_REVEALED, (creature,):
                gear = self.pool[gear_of(self.state, creature)]
                return (
                    f"{words.creature(creature)} reveals {gear.name}: {gear['effect'] or 'none'}."
                )
            case Happening.FIGHTER, (creature, *stats, damage, elements):
                hurt = f", damage {damage}" if damage else ""
                return f"{self._who(creature)}: {_profile(stats, elements)}{hurt}."
            case Happening.INITIATIVE, (creature,):
                return f"Initiative: {self._who(creature)}."
            case Happening.DREW, (side, card):
                drawn = self.hidden_cards(side, [words.card(card)])
                return f"The {self.seat(side)} player draws {drawn}."
            case Happening.RESHUFFLED, (side,):
                return f"The {self.seat(side)} player's attack discards become their deck."
            case Happening.TRIGGERED, (ability, source, _):
                return f"{words.ability(ability, source)} triggers."
            case Happening.RESOLVES, (ability, source, _):
                return f"{words.ability(ability, source)} resolves."
            case Happening.FIZZLES, (ability, source):
                return f"{words.ability(ability, source)} is negated, or has lost its target."
            case Happening.CHECK, (step, passed):
                gate = self.setup.steps[step]
                tests = (self.setup.tests[n] for n in range(gate.first_test, gate.stop_test))
                checks = ", ".join(_check_name(test) for test in tests if test.check)
                return f"  {checks}: {'met' if passed else 'not met'}." if checks else None
            case Happening.STEP, (step, side, things, amount, values):
                return self._step(self.setup.steps[step], side, things, amount, values)
            case Happening.COIN, (heads,):
                return f"  The coin falls {'heads' if heads else 'tails'}."
            case Happening.PLACED, (creature, space):
                return (
                    f"  {'The Mirage' if creature == NONE else self._who(creature)}: space {space}."
                )
            case Happening.GEAR_HIDDEN, (creature,):
                return f"  {self._who(creature)} turns its gear face down."
            case Happening.PREVENTED, (event,):
                return f'  "{_spoken(Timing(event))}" is prevented or replaced.'
            case Happening.FORCED, (side, card):
                return f"The {self.seat(side)} player has to strike with {words.card(card)}."
            case Happening.DAMAGE_SUM, parts:
                terms = (
                    f"{name} {n}"
                    for name, n in zip(_SUM, parts, strict=True)
                    if n or name == "base"
                )
                return f"  Damage {sum(parts)}: {', '.join(terms)}."
            case ((Happening.DAMAGED | Happening.HEALED), (creature, amount, damage, energy)):
                verb = "takes" if kind == Happening.DAMAGED else "heals"
                return f"  {self._who(creature)} {verb} {amount}: damage {damage} of {energy}."
            case Happening.DEFEATED, (creature,):
                return f"{self._who(creature)} is defeated."
            case Happening.STALEMATE, ():
                return "Twenty harmless attacks from each side."
            case Happening.DISCIPLINE, (discipline,):
                return f"The Discipline card is {DISCIPLINES[discipline]}."
            case Happening.POWER_CARD, (side, power, left):
                return f"The {self.seat(side)} player draws Power {power}, which leaves {left}."
        return None

    def _step(self, step: Step, side: int, things: int, amount: int, values: int) -> str | None:
        sentence = VERBS[Verb(step.verb)].sentence
        if not sentence or (step.verb == Verb.SPEND and amount == 0):
            return None
        names = "All"
        if step.selector != NONE:
            selector = self.setup.selectors[step.selector]
            owner, words = owner_of(selector, side), self._words
            names = ", ".join(
                words.thing(selector.kind, owner, n, self._owners) for n in bits(things)
            )
        changes = step.verb in (Verb.GET, Verb.LOSE, Verb.SET)
        told = sentence.format(
            things=names,
            amount=amount,
            values=", ".join(VALUE_NAMES[value] for value in bits(values) if changes),
            flag=_spoken(Flag(min(amount, Flag.CASTS_FOR))) if step.verb == Verb.FLAG else "",
            event=_spoken(Timing(amount)) if step.verb == Verb.BAR else "",
        )
        return f"  {told}."


def _spoken(member: IntEnum) -> str:
    return member.name.lower().replace("_", " ")


def _check_name(test: Test) -> str:
    if test.left.gauge == Gauge.HIVE:
        return "Hive"
    name = VALUE_NAMES[test.left.number] if test.left.gauge == Gauge.VALUE else "counters"
    if test.check == Check.CHALLENGE:
        is_mixed = test.right.number != test.left.number
        against = f" against {VALUE_NAMES[test.right.number]}" if is_mixed else ""
        return f"Challenge {name}{against} {test.margin}"
    if test.left.number > Value.ENERGY:
        return name.capitalize()
    return f"Stat {'Fail' if test.left.whose == Whose.FOE else 'Check'} {name} {test.right.number}"
