"""Tells a game of Chaotic, with every number that a player needs to check it."""

from collections.abc import Iterator, Sequence

from simulator.engine.language.kernels import Event, bits
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.display.notation import Words
from simulator.games.chaotic.state.enums import Gauge, Happening, Value, Verb, Whose
from simulator.games.chaotic.state.game import State, active_location, army_of, elements_of, side_of
from simulator.games.chaotic.state.setup import NONE, Setup, Step, Test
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
_SENTENCES: dict[int, str] = {
    Verb.GET: "{things}: {amount:+} {values}",
    Verb.LOSE: "{things}: no {values}",
    Verb.LOSE_ABILITIES: "{things}: no abilities",
    Verb.GRANT: "{things}: a new ability",
    Verb.DEALS: "{things}: {amount:+} damage dealt",
    Verb.TAKES: "{things}: {amount:+} damage taken",
    Verb.HARMLESS: "{things}: no damage dealt",
    Verb.PAYS: "{things}: {amount:+} to mugic costs",
    Verb.FORBID: "A ban on playing is in force",
    Verb.DEFEND: "{things}: Defender",
    Verb.COUNTERS: "{things}: {amount:+} counters",
    Verb.HIVE: "Hive is active",
    Verb.DESTROY: "{things}: destroyed",
    Verb.NEGATE: "{things}: negated",
    Verb.SET_DAMAGE: "{things}: will deal {amount}",
    Verb.RECALL: "{things}: back in hand",
    Verb.DISCARD: "{things}: discarded",
    Verb.SCRY: "Looks at the top {amount} of the {things}",
    Verb.ARRANGE: "Looks at the top {amount} of the {things}",
    Verb.SHUFFLE: "{things}: shuffled",
    Verb.RECYCLE: "{things}: shuffled with the discards",
    Verb.INFECT: "{things}: infected",
    Verb.UNINFECT: "{things}: no longer infected",
}
_SUM = ("base", "elements", "text", "keywords", "other effects")


def _profile(stats: Sequence[int], elements: int) -> str:
    names = "".join(f", {ELEMENTS[element]}" for element in bits(elements))
    return f"{'/'.join(map(str, stats[:4]))}, energy {stats[4]}{names}"


class ChaoticNarrator(Narrator):
    state: State
    setup: Setup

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
                gear = f"; {name(own.gear)}" if state.gear >> creature & 1 else ""
                who = self._words.creature(creature)
                yield f"  {own.space:>2} {who}: {printed}, counters {own.counters}{gear}"
            mugic = [name(state.mugic_cards[n]) for n in bits(state.held_mugic & army_of(side))]
            deck = state.decks[2 * side]
            attacks = [name(deck.cards[piece]) for piece in bits(deck.hand)]
            yield f"  In hand: {', '.join(mugic + attacks) or 'nothing'}."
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
                gear = self.pool[self.state.creatures[creature].gear]
                return (
                    f"{words.creature(creature)} reveals {gear.name}: {gear['effect'] or 'none'}."
                )
            case Happening.FIGHTER, (creature, *stats, damage, elements):
                hurt = f", damage {damage}" if damage else ""
                return f"{self._who(creature)}: {_profile(stats, elements)}{hurt}."
            case Happening.INITIATIVE, (creature,):
                return f"Initiative: {self._who(creature)}."
            case Happening.DREW, (side, card):
                return f"The {self.seat(side)} player draws {words.card(card)}."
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
                checks = (self.setup.tests[n] for n in range(gate.first_test, gate.stop_test))
                return f"  {', '.join(map(_check_name, checks))}: {'met' if passed else 'not met'}."
            case Happening.STEP, (step, _, things, amount):
                return self._step(self.setup.steps[step], things, amount)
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

    def _step(self, step: Step, things: int, amount: int) -> str | None:
        if step.verb not in _SENTENCES:
            return None
        kind = self.setup.selectors[step.selector].kind if step.selector != NONE else 0
        members = bits(things if kind else 0)
        names = ", ".join(self._words.thing(kind, thing, self._owners) for thing in members)
        changes = step.verb in (Verb.GET, Verb.LOSE)
        values = ", ".join(VALUE_NAMES[value] for value in bits(step.mask) if changes)
        return f"  {_SENTENCES[step.verb].format(things=names, amount=amount, values=values)}."


def _check_name(test: Test) -> str:
    if test.left.gauge == Gauge.HIVE:
        return "Hive"
    name = VALUE_NAMES[test.left.number]
    if test.right.gauge == Gauge.VALUE:
        return f"Challenge {name} {test.margin}"
    if test.left.number > Value.ENERGY:
        return name.capitalize()
    return f"Stat {'Fail' if test.left.whose == Whose.FOE else 'Check'} {name} {test.right.number}"
