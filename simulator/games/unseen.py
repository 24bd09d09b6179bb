"""Following a script that writes "?" for unseen cards.

Each "?" gets a stand-in. When a move shows a card, the first "?" that could have been it takes its
name. The rest are dealt again before they could matter.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import NamedTuple

from simulator.engine.program import Program
from simulator.engine.protocol import NOBODY, Moves, Setup, State, decider, list_moves, play
from simulator.errors import InputError
from simulator.games.game import SEATS, UNSEEN, Game, Narrator, Row
from simulator.games.openings import open_script
from simulator.games.script_values import text_list
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import fold
from simulator.inputs.specs.rules import Rules

_OWN_GUESSES = 8


class Position(NamedTuple):
    """`script` has a name for each "?"."""

    setup: Setup
    state: State
    script: Row


class _IllegalMoveError(InputError):
    def __init__(self, turn: int, text: str, cause: object) -> None:
        super().__init__(f'move {turn + 1}, "{text}", is illegal. {cause}')
        self.turn = turn


class Follower:
    def __init__(self, game: Game, program: Program, pool: Pool, rules: Rules, script: Row) -> None:
        self.game, self.program, self.pool, self.rules = game, program, pool, rules
        self.moves = text_list(script, "moves")
        self._written = fold(
            str([value for value in script.values() if isinstance(value, list | dict)])
        )
        self._choices: dict[tuple[str, str], Sequence[int]] = {}  # By key and stand-in.
        self.script = game.with_stand_ins(pool, rules, script, self._stand_in)
        if self._choices and "seed" in script:
            raise InputError(f'A script with a "seed" must name every card, and has no "{UNSEEN}".')

    def _stand_in(self, key: str, cards: Sequence[int]) -> str:
        """One that the script does not name, so that it can be told from the cards it does."""
        names = (self.pool[card].name for card in (*cards, *cards[:1]))
        name = next((each for each in names if fold(each) not in self._written), None)
        name = name or self.pool[cards[0]].name
        self._choices[key, name] = cards
        return name

    def _blanks(self) -> Iterator[tuple[str, int]]:
        for key in dict.fromkeys(key for key, _ in self._choices):
            names = enumerate(self.script[key])
            yield from ((key, place) for place, name in names if (key, name) in self._choices)

    def positions(self) -> list[Position]:
        """Where the script ends: once, or for each of some guesses at the seat's own deck."""
        position = self._named_as_shown()
        side = decider(position.state)
        if side == NOBODY or not self._choices:
            return [position]
        self._refuse_seen(position, side)
        own = [(key, place) for key, place in self._blanks() if key == SEATS[side]]
        return [self._guessed(own, Random(n)) for n in range(_OWN_GUESSES)] if own else [position]

    def _guessed(self, blanks: Sequence[tuple[str, int]], random: Random) -> Position:
        script = self.script
        for key, place in blanks:
            card = random.choice(self._choices[key, self.script[key][place]])
            script = _with_name(script, key, place, self.pool[card].name)
        try:
            return self._follow(script, len(self.moves))
        except _IllegalMoveError:  # A guess may act from inside its deck.
            return self._follow(self.script, len(self.moves))

    def _named_as_shown(self) -> Position:
        while True:
            try:
                return self._follow(self.script, len(self.moves))
            except _IllegalMoveError as error:
                mended = next(self._mended(error.turn), None)
                if mended is None:
                    raise
                self.script = mended

    def _mended(self, turn: int) -> Iterator[Row]:
        """The script with the move's card named, or its two, in each way that makes it legal."""
        text, section = fold(self.moves[turn]), self.game.deck_section
        shown = [card for card in self.pool if fold(card.base_name) in text]
        shown.sort(key=lambda card: -len(card.name))
        for cards in (*combinations(shown, 1), *combinations(shown, 2)):
            blanks = [
                (key, place)
                for key, place in self._blanks()
                if (blank := self.pool[self.pool.index(self.script[key][place])]) not in cards
                and all(section(blank) == section(card) for card in cards)
            ]
            for first in range(len(blanks) - len(cards) + 1):
                script = self.script
                for (key, place), card in zip(blanks[first:], cards, strict=False):
                    script = _with_name(script, key, place, card.name)
                if self._reaches(script, turn + 1):
                    yield script

    def _reaches(self, script: Row, turns: int) -> bool:
        try:
            self._follow(script, turns)
        except _IllegalMoveError:
            return False
        return True

    def _follow(self, script: Row, turns: int) -> Position:
        setup, state = open_script(self.game, self.pool, self.rules, script)
        narrator, moves = self.game.narrator(self.pool, setup, state, 0), Moves()
        for turn, text in enumerate(self.moves[:turns]):
            if decider(state) == NOBODY:
                raise _IllegalMoveError(turn, text, "The game is already over.")
            self.program[list_moves](state, setup, moves)
            legal = [moves.items[place] for place in range(moves.size)]
            spellings = [text.replace(UNSEEN, name) for _, name in self._choices if UNSEEN in text]
            try:
                move = _first_legal(narrator, [*dict.fromkeys(spellings), text], legal)
            except InputError as error:
                if self._choices and fold(text) == self.game.idle_move:
                    continue
                raise _IllegalMoveError(turn, text, self._unnamed(str(error))) from None
            self.program[play](state, setup, move)
        return Position(setup, state, script)

    def _unnamed(self, message: str) -> str:
        for _, name in self._choices:
            message = message.replace(name, UNSEEN)
        return message

    def _refuse_seen(self, position: Position, side: int) -> None:
        viewer = self.game.viewer(self.pool, position.setup, position.state, side)
        names = {name for _, name in self._choices if fold(name) not in self._written}
        seen = Counter(c.zone for c in viewer.cards() if c.name in names and c.zone != "deck")
        if seen:
            raise InputError(
                f'A "{UNSEEN}" stands for a card that the {SEATS[side]} player can see, in the '
                f'zone "{next(iter(seen))}". Name it.'
            )


def _first_legal(narrator: Narrator, texts: Sequence[str], legal: Sequence[int]) -> int:
    for text in texts[:-1]:
        with suppress(InputError):
            return narrator.read_move(text, legal)
    return narrator.read_move(texts[-1], legal)


def _with_name(script: Row, key: str, place: int, name: str) -> Row:
    return script | {key: [*script[key][:place], name, *script[key][place + 1 :]]}
