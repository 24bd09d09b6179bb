"""The rules of Rugby with lists and names, to compare the kernels against. It imports nothing."""


class Model:
    """Seats are 0 and 1, and seat 0 starts. `sheet` maps a name to its row."""

    def __init__(self, sheet, options, hands, deck):
        self.sheet, self.options = sheet, options
        self.hands, self.deck = [list(hand) for hand in hands], list(deck)
        self.rejects, self.reused = [], False
        self.points = [0, 0]
        self.laid, self.rejected, self.credited = [], [], []
        self.over = self.attacking = False
        self.kick_off(0, ninth=True)

    def moves(self):
        if self.over:
            return set()
        lays = {"lay " + " then ".join(cards) for cards in self.layable()}
        if self.attacking:
            return lays | {"stop"}
        if lays and not self.options["may-pass"]:
            return lays
        return lays | {f"reject {card}" for card in self.hands[self.turn]}

    def layable(self):
        owner, top = self.table[-1] if self.table else (self.kicker, "kick-off")
        is_open = not self.table and self.options["open-kick-off"]
        column = "attack" if is_open or owner == self.turn else "defence"
        hand = self.hands[self.turn]
        wanted = (entry.split(" then ") for entry in self.sheet[top][column])
        return [cards for cards in wanted if all(hand.count(c) >= cards.count(c) for c in cards)]

    def play(self, move):
        verb, _, rest = move.partition(" ")
        if verb == "lay":
            self.lay(rest.split(" then "))
        elif verb == "reject":
            self.reject(rest)
        else:
            self.refill()
            self.pass_turn()

    def lay(self, cards):
        for card in cards:
            self.hands[self.turn].remove(card)
            self.table.append((self.turn, card))
            self.laid.append(card)
        row = self.sheet[cards[-1]]
        if not self.deck:
            self.over = True
        elif row["points"]:
            self.refill()
            self.threaten(row)
        elif self.layable():
            self.attacking = True
        else:
            self.refill()
            self.pass_turn()

    def threaten(self, row):
        answerable = row["scores"] == "attempt" and self.options["answer-attempts"]
        if answerable and (self.deck or self.options["last-answer"]):
            self.turn = 1 - self.turn
            if self.layable() or self.options["attempt-reject"]:
                return
        self.score()

    def reject(self, card):
        self.hands[self.turn].remove(card)
        self.rejected.append(card)
        if not self.reused:
            self.rejects.append(card)
        self.refill()
        if self.table and self.sheet[self.table[-1][1]]["points"]:
            self.score()
        elif self.table and not self.options["carry-on"]:
            self.kick_off(1 - self.turn, ninth=False)
        else:
            self.pass_turn()

    def score(self):
        scorer, card = self.table[-1]
        points = self.sheet[card]["points"]
        self.points[scorer] += points
        while self.table and self.table[-1][0] == scorer:
            self.credited.append((self.table.pop()[1], points))
        kicker = 1 - scorer if self.options["conceder-restarts"] else scorer
        self.kick_off(kicker, ninth=self.options["restart-draw"])

    def kick_off(self, seat, ninth):
        self.table, self.turn, self.kicker = [], seat, seat
        if ninth and self.deck:
            self.draw()
        self.over = not self.deck

    def pass_turn(self):
        self.turn, self.over = 1 - self.turn, not self.deck

    def refill(self):
        self.attacking = False
        while len(self.hands[self.turn]) < 8 and self.deck:
            self.draw()

    def draw(self):
        self.hands[self.turn].append(self.deck.pop(0))
        if not self.deck and not self.reused:
            self.reused = True
            self.deck = self.rejects[:: 1 if self.options["first-reject-on-top"] else -1]
