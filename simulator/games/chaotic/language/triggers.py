"""Compiles what sets an ability off."""

from simulator.effects.syntax import Cards, EffectError, Phrase
from simulator.games.chaotic.language.selectors import Selectors, event_named, one_bit
from simulator.games.chaotic.rules.effects.selection import DECKS, ON_THE_BURST
from simulator.games.chaotic.state.enums import Harm, Kind, Manner, Timing
from simulator.games.chaotic.state.setup import Ability

TRIGGERS = (*Timing, *Manner)

_OF_GEAR = {Timing.DESTROYED: Timing.GEAR_DESTROYED, Timing.DISCARDED: Timing.GEAR_DISCARDED}
_OF_DECKS: dict[int, int] = {
    Timing.SHUFFLED: DECKS,
    Timing.GIVES_LOCATION: Kind.LOCATION_DECK,
    Timing.GIVES_ATTACK: Kind.ATTACK_DECK,
}
_REPLACEABLE = (
    *range(Timing.DEALS_DAMAGE, Timing.LOSES_COUNTER),
    *(Timing.DISCARDED, Timing.GEAR_DISCARDED, Timing.REVIVED, Timing.INFECTED),
    *(Timing.GIVES_LOCATION, Timing.GIVES_ATTACK, Timing.HIVE_ON, Timing.GEAR_DOWN),
)


def has_subject(ability: Ability) -> bool:
    """Whether its event happens to a creature or to gear."""
    return ability.timing >= Timing.GEAR_UP


def replaces_damage(ability: Ability) -> bool:
    is_blow = ability.timing in (Timing.DEALS_DAMAGE, Timing.TAKES_DAMAGE)
    return is_blow and ability.manner == Manner.INSTEAD


def read_trigger(ability: Ability, head: Phrase, selectors: Selectors) -> None:
    if isinstance(head.meaning, Timing):
        ability.timing = head.meaning
        ability.manner = head.meaning is Timing.ANY_MOMENT
        return
    event = head.parts[0]
    ability.timing, ability.manner = event_named(event), head.meaning
    selectors.last = None
    if event.parts:
        _read_subject(ability, event, selectors)
    for part in event.parts[1:]:
        if isinstance(part, Cards):
            ability.cause = selectors.counted(part)
            if not selectors.items[ability.cause].kind & ON_THE_BURST:
                raise EffectError(part.position, "name a mugic, an ability or an attack here.")
        elif event.meaning != Timing.WINS_CHALLENGE:
            ability.harm = Harm.MATCHED << one_bit(part.parts[0]) if part.parts else part.meaning
    if ability.manner == Manner.INSTEAD and ability.timing not in _REPLACEABLE:
        raise EffectError(head.position, 'this cannot be replaced. Try "as".')


def _read_subject(ability: Ability, event: Phrase, selectors: Selectors) -> None:
    ability.subject = selectors.counted(event.parts[0])
    kind = selectors.items[ability.subject].kind
    if kind == Kind.GEAR:
        ability.timing = _OF_GEAR.get(event.meaning, ability.timing)
    usual = Kind.GEAR if ability.timing < Timing.DEALS_DAMAGE else Kind.CREATURE
    if kind & ~_OF_DECKS.get(ability.timing, usual):
        raise EffectError(event.position, "this does not happen to such a card.")
