"""A position's prospects, and the features that describe them.

The estimate comes first. Most other features are scaled by how far the thing that they describe
would move it, so that one weight corrects it in any position.
"""

from simulator.engine.features import (
    ONE,
    Description,
    Features,
    level,
    note,
    note_part,
    note_ratio,
    note_scale,
)
from simulator.engine.language.kernels import bit_length, count_bits, inline, kernel
from simulator.engine.language.records import I32, I64, record
from simulator.engine.protocol import NOBODY, win_for
from simulator.games.chaotic.players.learned.armies import STOCK, Army, count_up
from simulator.games.chaotic.players.learned.duels import Arms, Duel, size_up
from simulator.games.chaotic.players.position import WON, Outlook, share_of, trifles_of
from simulator.games.chaotic.state.enums import Act
from simulator.games.chaotic.state.game import State, army_of
from simulator.games.chaotic.state.setup import Setup

DOUBLING = 1 << 10  # Of a number, in `doublings`.
_MARKS = 17  # On a scale of odds, a doubling apart.
_ARMIES, _BLOWS, _GOODS, _ARMS = 7, 6, 6, 14

_TRIFLE = 8  # In `WON`ths.
_MOST_HELP = 30  # The energy that a side would buy in one fight.
_HELP = 0.52  # How much of a reserve's promise is kept, since it may be spent in vain.


class Fact(Features):
    ASKED = len(Act), 2  # And whose turn it is.
    ACT = len(Act), 3  # Out of a fight, as it opens, or later in it.
    PLAY = 3, 5  # An attack, a mugic or an ability, and its cost.
    TIMING = 3, 4  # A swing, help in a fight or another play, and what is on top of the burst.
    OVER = 2
    ARMIES = _ARMIES, _ARMIES, 2  # Each side's creatures, and whether two are fighting.
    ESTIMATE = 1
    LEANING = 1  # What a move is given beyond its position's estimate.
    CURVE = _MARKS
    FIGHT = _MARKS  # The chance to win the fight.
    BLOWS = _BLOWS, _BLOWS, 2  # Those that each fighter needs, and who strikes next.
    ARMS = _ARMS
    GOODS = 2, _GOODS  # What each side has.
    TRIFLES = 2
    # In its old space and its new: the loss or gain in the worst fight that it could be made to
    # have, the gain in the best that it could pick, and the enemies that could reach it.
    MARCH = 2, 4
    MOVER = 4, 3  # Its counters, and whether it goes back, goes forward or attacks.


@record
class Sight:
    """What the trials of one decision share."""

    outlook: Outlook
    arms: Arms


@record
class Prospects:
    """The chances are the decider's, in `WON`ths."""

    worth: I64  # The estimate, with the trifles.
    estimate: I32
    if_won: I32
    if_lost: I32
    trifles: I32
    enemy_mugic: I32
    is_over: bool
    is_fight: bool
    own: Army
    enemy: Army
    duel: Duel


@inline
def doublings(number: int) -> int:
    """The logarithm to base 2, in `DOUBLING`ths, and within a hundredth."""
    whole = bit_length(number) - 1
    part = (number << 10 >> whole) - DOUBLING
    return DOUBLING * whole + part + (part * (DOUBLING - part) * 355 >> 20)


@inline
def _log_odds(chance: int) -> int:
    return doublings(chance + WON // 512) - doublings(WON - chance + WON // 512)


@kernel
def assess(state: State, setup: Setup, sight: Sight, prospects: Prospects) -> None:
    outlook, own, enemy, duel = sight.outlook, prospects.own, prospects.enemy, prospects.duel
    side, prospects.is_over = outlook.side, state.to_move == NOBODY
    prospects.is_fight = count_bits(state.engaged) == 2 and not prospects.is_over
    if prospects.is_over:
        prospects.worth = prospects.estimate = WON * (state.outcome == win_for(side))
        return
    count_up(state, setup, outlook, side, own)
    count_up(state, setup, outlook, 1 - side, enemy)
    estimate = share_of(own.strength + 1e-6, enemy.strength + 1e-6)
    if prospects.is_fight:
        reserve = min(own.reserve, _MOST_HELP)
        size_up(state, setup, side, reserve, sight.arms, duel)
        won, lost = share_of(own.strength, enemy.rest), share_of(own.rest, enemy.strength)
        bought = share_of(own.strength - STOCK * outlook.unit * reserve, enemy.rest)
        estimate = lost + (won - lost) * duel.chance / WON
        estimate += _HELP * max(bought - lost, 0.0) * (duel.with_help - duel.chance) / WON
        prospects.if_won, prospects.if_lost = int(WON * won), int(WON * lost)
    prospects.estimate = min(max(int(WON * estimate), 0), WON)
    prospects.trifles = trifles_of(state, setup, side)
    prospects.worth = prospects.estimate + _TRIFLE * prospects.trifles
    prospects.enemy_mugic = count_bits(state.held_mugic & army_of(1 - side))


@inline
def spread_of(chance: int) -> float:
    """The change in a chance, in `WON`ths, that moves its log-odds by 1."""
    return chance * (1 - chance / WON) + WON / 100


@inline
def note_real(description: Description, feature: int, amount: float) -> None:
    note_part(description, feature, int(ONE * min(max(amount, -1.99), 1.99)))


@kernel
def describe(prospects: Prospects, unit: int, description: Description) -> None:
    odds, own, enemy = _log_odds(prospects.estimate), prospects.own, prospects.enemy
    note_ratio(description, Fact.ESTIMATE, odds, 4 * DOUBLING)
    if prospects.is_over:
        note(description, Fact.OVER + (odds > 0))
        return
    note_scale(description, Fact.CURVE, _MARKS, odds + 8 * DOUBLING, DOUBLING)
    armies = _ARMIES * level(own.creatures, _ARMIES) + level(enemy.creatures, _ARMIES)
    note(description, Fact.ARMIES + 2 * armies + prospects.is_fight)
    note_ratio(description, Fact.TRIFLES + prospects.is_fight, prospects.trifles, 4000)
    loses = 1 - prospects.duel.chance / WON if prospects.is_fight else 0.0
    _note_goods(description, Fact.GOODS, own, own.mugic, unit, loses)
    _note_goods(description, Fact.GOODS + _GOODS, enemy, prospects.enemy_mugic, unit, 1 - loses)
    if prospects.is_fight:
        _note_fight(prospects, description)


@kernel
def _note_goods(
    description: Description, first: int, army: Army, mugic: int, unit: int, loses: float
) -> None:
    scale = unit / (max(army.strength - loses * (army.strength - army.rest), 0.0) + unit + 1)
    note_real(description, first, scale * army.counters / 2)
    note_real(description, first + 1, scale * mugic / 2)
    note_real(description, first + 2, scale * min(mugic, army.counters) / 2)
    note_real(description, first + 3, scale * (army.stock - loses * army.risked) / 20)
    note_real(description, first + 4, scale * army.hand / 160)
    note_real(description, first + 5, scale * (army.creatures - loses) / 2)


@kernel
def _note_fight(prospects: Prospects, description: Description) -> None:
    """`stake` is what the fight's chance counts for in the game's log-odds."""
    duel = prospects.duel
    stake = (prospects.if_won - prospects.if_lost) / spread_of(prospects.estimate)
    mark = min(max(_log_odds(duel.chance) + 8 * DOUBLING, 0), 16 * DOUBLING - 1)
    above = stake / 4 * (mark % DOUBLING) / DOUBLING
    note_real(description, Fact.FIGHT + mark // DOUBLING, stake / 4 - above)
    note_real(description, Fact.FIGHT + mark // DOUBLING + 1, above)

    left, needed = max(duel.energies[0], 1), max(duel.energies[1], 1)
    dealt, taken = max(duel.means[0], 1), max(duel.means[1], 1)
    blows = _BLOWS * level((100 * max(needed - duel.best, 0) + dealt - 1) // dealt, _BLOWS)
    blows += level((100 * left - 1) // taken, _BLOWS)
    note_real(description, Fact.BLOWS + 2 * blows + duel.is_next, stake / 4)
    _note_arms(prospects, stake, description)


@inline
def _note_arms(prospects: Prospects, stake: float, description: Description) -> None:
    """`sway` is what the fight's log-odds count for in the game's."""
    duel, own, enemy = prospects.duel, prospects.own, prospects.enemy
    left, needed = max(duel.energies[0], 1), max(duel.energies[1], 1)
    dealt, taken = max(duel.means[0], 1), max(duel.means[1], 1)
    sway, first = stake * spread_of(duel.chance) / WON, Fact.ARMS
    span, counters = needed + dealt / 200, min(enemy.counters, 6)
    # Each fighter's energy and damage, against the usual.
    note_real(description, first, sway * (doublings(left + 5) - doublings(35)) / DOUBLING)
    note_real(description, first + 1, sway * (doublings(needed + 5) - doublings(35)) / DOUBLING)
    note_real(description, first + 2, sway * (doublings(dealt) - doublings(1200)) / DOUBLING)
    note_real(description, first + 3, sway * (doublings(taken) - doublings(1200)) / DOUBLING)
    # The two best attacks in hand, and the next blow.
    note_real(description, first + 4, sway * (min(duel.best, needed) - dealt / 100) / span)
    note_real(description, first + 5, sway * (min(duel.second, needed) - dealt / 100) / span)
    note_real(description, first + 6, sway * duel.is_next)
    # The help that each side could give, and whose last creature is at stake.
    note_real(description, first + 7, sway * min(own.counters, own.mugic) / 3)
    note_real(description, first + 8, sway * min(own.reserve, 60) / 30)
    note_real(description, first + 9, sway * min(counters, prospects.enemy_mugic) / 3)
    note_real(description, first + 10, sway * min(enemy.stock, 60) / 30)
    note_real(description, first + 11, sway * counters / 4)
    note_real(description, first + 12, sway * ((enemy.creatures == 1) - (own.creatures == 1)))
    note_real(description, first + 13, stake * (duel.with_help - duel.chance) / WON)
