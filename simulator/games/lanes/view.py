"""What a side sees of a game of Lanes."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar

from simulator.engine.language.kernels import bits
from simulator.games.lanes.language.abilities import tokens_of
from simulator.games.lanes.language.vocabulary import ROW_NAMES, TOKEN, spot_of
from simulator.games.lanes.rules.continuous import add_up
from simulator.games.lanes.state import RECALLED, SLOTS, Phase, Setup, State, Totals
from simulator.games.view import CardView, View, Viewer


class LanesViewer(Viewer):
    state: State
    setup: Setup

    zones = ("board", "items", "hand", "aside", "deck", "discards", "shop")
    shown: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "board": ("row", "lane", "attack", "gold", "effect"),
        "items": ("row", "attack", "gold", "effect"),
        "shop": ("price", "attack", "gold", "effect"),
        "hand": ("type", "attack", "gold", "effect"),
    }
    phrases: ClassVar[Mapping[str, str]] = {
        "phase": "{} phase",
        "starts": "you go first",
        "gold": "you have {} gold",
        "opponent_gold": "the opponent has {} gold",
    }

    @classmethod
    def idle_zones(cls, view: View) -> tuple[str, ...]:
        return () if view.facts["phase"] == "shop" else ("shop",)

    def cards(self) -> Iterator[CardView]:
        yield from self._in_play()
        for owner in self.sides:
            player = self.state.players[owner]
            for zone in ("hand", "aside", "deck", "discards"):
                pile, is_known = getattr(player, zone), owner == self.side or zone == "discards"
                cards = (
                    player.cards[piece] if is_known or player.marks[piece] & RECALLED else None
                    for piece in pile.pieces[: pile.size]
                )
                yield from self.heap(cards, zone, owner)
            unsold = list(bits(player.unsold))
            yield from self.heap((player.shop[entry] for entry in unsold), "shop", owner)

    def card(
        self, card: int | None, zone: str, owner: int | None, place: int | None, **current: Any
    ) -> CardView:
        if card is None or card < len(self.pool):
            return super().card(card, zone, owner, place, **current)
        token = tokens_of(self.pool)[card - len(self.pool)]
        tags = (token.tag, TOKEN) if token.tag else (TOKEN,)
        values = dict.fromkeys(self.pool[0].values) | {"type": "creature", "tags": tags} | current
        return CardView(token.name, zone, owner == self.side, place, MappingProxyType(values))

    def facts(self) -> dict[str, Any]:
        board = self.state.board
        return {
            "round": board.round,
            "phase": Phase(self.state.phase).name.lower(),
            "starts": board.starter == self.side,
            "gold": board.purse[self.side],
            "opponent_gold": board.purse[1 - self.side],
        }

    def _in_play(self) -> Iterator[CardView]:
        board, totals = self.state.board, Totals()
        add_up(board, self.setup, totals)
        for source in bits(board.present):
            card, (owner, row, lane) = board.cards[source], spot_of(source)
            if source >= SLOTS:
                yield self.card(card, "items", owner, row + 1, row=ROW_NAMES[row])
                continue
            yield self.card(
                card,
                "board",
                owner,
                len(ROW_NAMES) * row + lane + 1,
                row=ROW_NAMES[row],
                lane=lane + 1,
                attack=max(0, totals.attack[source]),
                gold=max(0, totals.gold[source]),
            )
