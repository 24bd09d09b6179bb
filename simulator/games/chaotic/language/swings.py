"""What the players can tell of a mugic or an ability without trying it."""

from collections.abc import Sequence

from simulator.games.chaotic.state.enums import Kind, Relation, Value
from simulator.games.chaotic.state.setup import NONE, Ability, Selector, Step
from simulator.games.chaotic.state.verbs import Verb

_MOVING_VALUES = 0xF << Value.IMMOBILE
_MOST_SWING = 40
_MOST_IF_HURT = 5  # For an ability whose cost is damage.
_SACRIFICE = 3  # One that costs a creature counts for so many times less.


def note_uses(ability: Ability, steps: Sequence[Step], selectors: Sequence[Selector]) -> None:
    costs, effects = steps[ability.first : ability.effects], steps[ability.effects : ability.stop]
    ability.for_fights = all(map(_is_for_fights, effects))
    own = others = 0
    for step in effects:
        if step.selector == NONE or not selectors[step.selector].relations & Relation.SELF:
            others += _energy_of(step)
        elif step.verb != Verb.DAMAGE:
            own += _energy_of(step)
    ability.is_selfish = own > 0 and not others
    ability.sacrifices_creature = any(
        step.verb == Verb.SACRIFICE and selectors[step.selector].kind == Kind.CREATURE
        for step in costs
    )
    most = _MOST_IF_HURT if any(step.verb == Verb.DAMAGE for step in costs) else _MOST_SWING
    swing = min(others or own, most)
    ability.swing = -(-swing // _SACRIFICE) if ability.sacrifices_creature else swing


def _energy_of(step: Step) -> int:
    is_energy = step.verb == Verb.GET and step.mask >> Value.ENERGY & 1
    return abs(step.amount) if is_energy or step.verb in (Verb.DAMAGE, Verb.HEAL) else 0


def _is_for_fights(step: Step) -> bool:
    """Damage is not, as it may defeat a creature."""
    if step.verb == Verb.GET or step.verb == Verb.LOSE:
        return not step.mask & _MOVING_VALUES and (
            step.amount > 0 or not step.mask >> Value.ENERGY & 1
        )
    return step.verb in (Verb.HEAL, Verb.DEALS, Verb.TAKES, Verb.ANY_ELEMENT)
