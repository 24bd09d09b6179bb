"""The plain model's one-off effects. Each generator yields (side, legal moves)."""

from tests.games.lanes.model_board import Board, Card, Placed


def in_slot_order(cards):
    return sorted(cards, key=lambda placed: placed.spot)


class Effects(Board):
    def __init__(self, players, met):
        super().__init__(players, met)
        self.sides, self.waiting, self.unheard = [0, 1], [], []

    def discard(self, cards):
        """Cards that leave the board between two decisions are discarded in slot order."""
        for placed in in_slot_order(cards):
            self.players[placed.side].discards += [] if placed.card.is_token else [placed.card]
        cards.clear()

    def ask(self, side, moves):
        self.discard(self.fallen)
        return (yield side, moves)

    def one_of(self, side, word, spots):
        """Nobody is asked where there is just one."""
        if len(spots) == 1:
            return spots[0]
        return (yield from self.ask(side, [(word, spot) for spot in spots]))[1]

    def in_order(self):
        """Whatever is still in play when its turn comes."""
        for side in self.sides:
            yield from (item for _, item in sorted(self.players[side].items.items()))
            yield from (p for p in list(self.board) if p.side == side and p in self.board)

    def trigger(self, source, head):
        yield from self.run_queue(source, head, None)
        while self.unheard:
            fallen = in_slot_order(self.unheard)[0]
            self.unheard.remove(fallen)
            for witness in self.in_order():
                yield from self.run_queue(witness, "when", fallen)

    def run_queue(self, source, head, fallen):
        self.waiting = [(source, head, fallen)] if source.abilities(head) else []
        while self.waiting:
            source, head, fallen = self.waiting.pop(0)
            for steps, awaited in source.card.abilities[head]:
                if not awaited or fallen.passes(awaited, source):
                    self.met[f"item {head}" if source.lane is None else head] += 1
                    self.met["hears of itself"] += bool(awaited) and fallen is source
                    self.last = [fallen]
                    yield from self.run(steps, source)

    def run(self, steps, source):
        for step in steps:
            if step.cards is not None:
                yield from self.on_cards(step, source)
                continue
            times = self.times(step, source, self.total)
            if not (self.can(step, source) and (yield from self.agrees(step, source))):
                self.last, self.so = [], False
                continue
            self.met[f"{step.verb} effect"] += 1
            if step.options:
                moves = [("choose", number) for number in range(len(step.options))]
                move = (
                    moves[0] if step.verb == "group" else (yield from self.ask(source.side, moves))
                )
                yield from self.run(step.options[move[1]], source)
                self.so = True
            else:
                self.last = []
                self.so = yield from self.on_player(step, source, times * step.count)

    def can(self, step, source):
        if step.verb == "group" and step.may and not self.can_begin(step.options[0][0], source):
            return False
        return self.can_begin(step, source)

    def can_begin(self, step, source):
        if step.cards is not None:
            return bool(self.candidates(step, source))
        return self.holds(step, source, None, self.total) and self.supply(step, source) != []

    def agrees(self, step, source):
        moves = [("use",), ("skip",)]
        return not step.may or (yield from self.ask(source.side, moves)) == ("use",)

    def supply(self, step, source):
        """The cards or spots that it takes one by one. None for the verbs that take neither."""
        if step.verb == "summon":
            spots = self.free(source.side)
            return [s for s in spots if Placed(source.card, *s).passes(step.second, source)]
        if step.verb == "recall":
            return [card for card in self.discards(source.side) if card.passes(step.second)]
        if step.verb.startswith(("discard", "opponent")):
            return self.players[source.side ^ (step.verb != "discard")].hand
        return None

    def on_player(self, step, source, count):
        """Returns whether it was done in full."""
        side = source.side ^ (step.verb == "opponent discards")
        player = self.players[side]
        if key := {"draw": "owed", "gain": "purse", "steal": "theft"}.get(step.verb):
            setattr(player, key, getattr(player, key) + count)
            return True
        for _ in range(count):
            if not (supply := self.supply(step, source)):
                return False
            if step.verb == "summon":
                self.summon(step, (yield from self.one_of(side, "summon", supply)))
            elif step.verb == "recall":
                _, card = yield from self.ask(side, [("recall", card) for card in supply])
                del player.discards[-1 - player.discards[::-1].index(card)]
                player.hand.append(card)
            else:
                _, card = yield from self.ask(side, [("discard", card) for card in supply])
                player.hand.remove(card)
                player.discards.append(card)
        return count > 0

    def summon(self, step, spot):
        row = {"name": f"{step.tag} token".strip(), "type": "creature", "tags": f"{step.tag} token"}
        row |= {"faction": "", "effect": "", "price": 0, "gold": 0} | step.stats
        self.board.append(Placed(Card(row, is_token=True), *spot))
        self.last.append(self.board[-1])

    def partners(self, step, source, placed):
        others = self.select(step.second, source)
        return [other for other in others if other.side == placed.side and other is not placed]

    def is_safe(self, placed):
        is_safe = placed.protected or any(self.lasting("protect", placed))
        self.met["survives"] += is_safe
        return is_safe

    def candidates(self, step, source):
        cards = self.select(step.cards, source)
        cards = [placed for placed in cards if "it" not in step.pointers or placed in self.last]
        for word, best in (("strongest", max), ("weakest", min)):
            if word in step.pointers and cards:
                attack = best(self.total(placed, "attack") for placed in cards)
                cards = [placed for placed in cards if self.total(placed, "attack") == attack]
        return [
            placed
            for placed in cards
            if self.holds(step, source, placed, self.total)
            and (step.verb != "move" or self.free(placed.side))
            and (step.verb != "destroy" or not self.is_safe(placed))
            and (step.verb != "sacrifice" or placed.side == source.side)
            and (step.verb != "swap" or self.partners(step, source, placed))
        ]

    def on_cards(self, step, source):
        times, cards = self.times(step, source, self.total), self.candidates(step, source)
        if step.pointers - {"it"} and cards and (step.may or len(cards) > 1):
            targets = [("target", placed.spot) for placed in cards]
            move = yield from self.ask(source.side, targets + [("skip",)] * step.may)
            cards = [placed for placed in cards if move == ("target", placed.spot)]
        elif cards and not (yield from self.agrees(step, source)):
            cards = []
        self.last, self.so = cards, bool(cards)
        changes = {stat: change * times for stat, change in step.stats.items()}
        gaps = {p: times - self.with_auras(p, "attack") for p in cards if step.verb == "set"}
        for placed in in_slot_order(cards):
            self.met.update([step.verb, *step.pointers])
            for stat, change in ({"attack": gaps[placed]} if gaps else changes).items():
                placed.stats[stat] += change
            yield from self.act(step, source, placed)

    def act(self, step, source, placed):
        placed.silenced |= step.verb == "silence"
        placed.protected |= step.verb == "protect"
        if step.verb == "move":
            moves = [("move_to", spot) for spot in self.free(placed.side)]
            _, (_, placed.row, placed.lane) = yield from self.ask(source.side, moves)
        elif step.verb == "swap":
            others = {other.spot: other for other in self.partners(step, source, placed)}
            spot = yield from self.one_of(source.side, "swap_with", list(others))
            _, others[spot].row, others[spot].lane = placed.spot
            _, placed.row, placed.lane = spot
            self.last = [placed, others[spot]]
        elif step.verb in ("destroy", "sacrifice"):
            self.board.remove(placed)
            self.closed.append(placed.spot)
            self.fallen.append(placed)
            self.unheard.append(placed)
            if placed.abilities("on destroyed"):
                self.waiting.append((placed, "on destroyed", placed))
