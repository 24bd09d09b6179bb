"""Tells a game of Lanes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from simulator.engine.language.kernels import Event
from simulator.games.game import Narrator
from simulator.games.lanes.language.abilities import tokens_of
from simulator.games.lanes.language.vocabulary import ROW_NAMES, spot_of
from simulator.games.lanes.rules.piles import card_in_hand
from simulator.games.lanes.state import (
    AREA,
    LANES,
    NOWHERE,
    SLOTS,
    Act,
    Happening,
    Setup,
    State,
    Timing,
    parts_of,
    side_of,
)
from simulator.games.script_values import match_move

_TIMINGS: dict[int, str] = {
    Timing.PLAY: "on play",
    Timing.DESTROYED: "on destroyed",
    Timing.COMBAT: "in combat",
    Timing.WITNESS: "as a card is destroyed",
    Timing.ROUND_END: "at the end of the round",
}
_ON_SLOTS: dict[int, str] = {
    Act.TARGET: "target",
    Act.MOVE_TO: "move to",
    Act.SWAP_WITH: "swap with",
    Act.SUMMON: "summon to",
}


def _slot_name(source: int) -> str:
    _, row, lane = spot_of(source)
    return f"{ROW_NAMES[row]} {lane + 1 if source < SLOTS else 'row'}"


class LanesNarrator(Narrator):
    state: State
    setup: Setup

    secret_moves = ("set aside",)

    def opening(self) -> Iterator[str]:
        yield "A slot is its row (front, middle, back) and its lane (1 to 3)."
        for side in (self.first, 1 - self.first):
            player = self.state.players[side]
            hand = [self._name(card_in_hand(player, place)) for place in range(player.hand.size)]
            yield f"The {self.seat(side)} player holds {self.hidden_cards(side, hand)}."
            shop = (self.pool[player.shop[entry]] for entry in range(player.shop_size))
            if offers := ", ".join(f"{item.name} ({item['price']})" for item in shop):
                yield f"  Shop: {offers}."

    def write_move(self, move: int) -> str:
        act, card, spot = parts_of(move)
        match act:
            case Act.SET_ASIDE:
                return f"set aside {self._name(card)}"
            case Act.PLACE:
                return f"{self._name(card)} {_slot_name(spot)}"
            case Act.DISCARD | Act.RECALL:
                return f"{Act(act).name.lower()} {self._name(card)}"
            case Act.CHOOSE:
                return f"choose {spot + 1}"
            case _ if act in _ON_SLOTS:
                whose = "own" if side_of(spot) == self.state.to_move else "enemy"
                return f"{_ON_SLOTS[act]} {whose} {_slot_name(spot)}"
            case Act.BUY:
                return f"buy {self._name(card)} for {ROW_NAMES[spot]}"
        return Act(act).name.lower()

    def read_move(self, text: str, legal: Sequence[int]) -> int:
        moves = {self.write_move(move): move for move in legal}
        return match_move(text, moves, self.seat(self.state.to_move))

    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        fighters = [details for kind, details in events if kind == Happening.FIGHTER]
        for kind, run in groupby(events, lambda event: event.kind):
            if kind == Happening.DREW:
                for side, draws in groupby(run, lambda event: event.details[0]):
                    names = self.hidden_cards(side, [self._name(each.details[1]) for each in draws])
                    yield f"The {self.seat(side)} player draws {names}."
            elif kind == Happening.LANE:
                for event in run:
                    yield from self._lane(fighters, *event.details)
            else:
                yield from filter(None, (self._line(kind, *event.details) for event in run))
        if self.state.to_move == NOWHERE and self.points(0) == self.points(1):
            yield self._tie_break()

    def points(self, side: int) -> int:
        return self.state.board.crystals[side]

    def _name(self, card: int) -> str:
        token = card - len(self.pool)
        return self.pool[card].name if token < 0 else tokens_of(self.pool)[token].name

    def _at(self, card: int, source: int) -> str:
        return f"{self._name(card)} ({self.seat(side_of(source))}, {_slot_name(source)})"

    def _line(self, kind: int, *details: int) -> str | None:
        match kind, details:
            case Happening.RESHUFFLED, (side,):
                return f"The {self.seat(side)} player's discards become their deck."
            case Happening.BLOCKED, (card, blocker):
                return f"{self._name(blocker)} blocks {self._name(card)}, which is discarded."
            case Happening.TRIGGERED, (card, source, timing):
                return f"{self._at(card, source)} triggers {_TIMINGS[timing]}."
            case Happening.CHANGED, (card, slot, attack, gold):
                changes = [f"{n:+} {stat}" for n, stat in ((attack, "attack"), (gold, "gold")) if n]
                return f"{self._at(card, slot)} gets {' and '.join(changes) or 'nothing'}."
            case Happening.DESTROYED, (card, slot):
                return f"{self._at(card, slot)} is destroyed."
            case Happening.SILENCED, (card, slot):
                return f"{self._at(card, slot)} is silenced."
            case Happening.MOVED, (card, slot, to):
                return f"{self._at(card, slot)} moves to {_slot_name(to)}."
            case Happening.SWAPPED, (card, slot, other, to):
                return f"{self._at(card, slot)} swaps with {self._at(other, to)}."
            case Happening.SUMMONED, (card, slot):
                return f"{self._at(card, slot)} is summoned."
            case Happening.PROTECTED, (card, slot):
                return f"{self._at(card, slot)} cannot be destroyed this round."
            case Happening.STOLE, (side, gold):
                return f"The {self.seat(side)} player will steal up to {gold} gold."
            case Happening.GAINED, (side, gold):
                return f"The {self.seat(side)} player gains {gold} gold."
            case Happening.SHOPPING, (side, gold) if self.setup.options.items:
                return f"The {self.seat(side)} player has {gold} gold to spend."
            case Happening.NEW_ROUND, (number, starter, *crystals):
                score = f"{crystals[self.first]} to {crystals[1 - self.first]}"
                return f"Round {number}, at {score}. The {self.seat(starter)} player starts."
        return None

    def _lane(self, fighters: list[tuple[int, ...]], lane: int, *attacks: int) -> Iterator[str]:
        winner = self.seat(attacks[1] > attacks[0])
        result = "a tie" if attacks[0] == attacks[1] else f"the {winner} player's crystal"
        yield f"Lane {lane + 1}: {attacks[self.first]} to {attacks[1 - self.first]}, {result}."
        for side in (self.first, 1 - self.first):
            cards = (
                f"{self._name(card)} {max(0, attack)}"
                for card, slot, attack, _ in fighters
                if divmod(slot, AREA)[0] == side and slot % LANES == lane
            )
            yield f"  {self.seat(side)}: {', '.join(cards) or 'empty'}"

    def _tie_break(self) -> str:
        players = (self.state.players[side] for side in (self.first, 1 - self.first))
        dearest = self.setup.options.dearest
        first, second = (player.dearest if dearest else player.spent for player in players)
        return f"{'Dearest item' if dearest else 'Gold spent on items'}: {first} to {second}."
