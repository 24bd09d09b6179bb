"""A game at the terminal, between a person and a player."""

import json
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path

from simulator.api.playing.scripts import Script
from simulator.engine.language.streams import open_stream
from simulator.engine.program import load_program
from simulator.engine.protocol import NOBODY, decider
from simulator.engine.stepper import Stepper, legal_moves, play_aloud
from simulator.errors import InputError, RunError
from simulator.games.game import Row
from simulator.games.openings import conditions_of
from simulator.games.script_values import text_list
from simulator.render.screens.moves import add_advice, add_menu, add_position
from simulator.render.screens.page import Page
from simulator.runs.agents import Host, Lineup, view_of
from simulator.runs.players import read_networks
from simulator.runs.trials import Trial
from simulator.studies.advice import EFFORTS, Adviser

_HINTS = 3
_HELP = "Give a move or its number, or hint, undo or quit."


class Table:
    """The script is saved after every move. `side` is the person's."""

    def __init__(self, script: Script, side: int, player: str, seed: int, path: Path) -> None:
        self.script, self.seed, self.path = script, seed, path
        self.game, self.pool = script.loaded.game, script.loaded.pool
        self.side = side
        self.moves = list(text_list(script.keys, "moves"))
        self._asked: list[int] = []  # How many moves were made before each of the person's.
        self._rewind()
        conditions = conditions_of(self.game, self.pool, script.rules, script.keys)
        self._guessing = self.game.expecting(self.setup, self.state, conditions)
        self._trial = Trial(
            conditions, (player, player), networks=read_networks([player], self.game)
        )
        self._stepper = Stepper(
            load_program(self.game.kernels),
            self._guessing,
            self._trial.match(self.game, seed),
            networks=self._trial.network_records(self.game),
        )
        self._lineup = Lineup.of(self._trial)

    @property
    def played(self) -> Script:
        return self.script._replace(keys=self.script.keys | {"moves": self.moves})

    def _rewind(self) -> None:
        story = self.played.story()
        if why := story.missing_cards:
            raise InputError(why)
        self.setup, self.state, self.narrator = story.setup, story.state, story.narrator
        self.narrator.watcher = self.side

    def play(self) -> None:
        """Until the game ends, the person quits, or their input or output closes."""
        self._save()
        with suppress(BrokenPipeError):
            self._take_turns()

    def _take_turns(self) -> None:
        seat = self.narrator.seat(self.side)
        _say([f"{self.game.title}, rules {self.script.rules.label}. You are the {seat} player."])
        _say([_HELP, *self.narrator.opening()])
        while decider(self.state) != NOBODY:
            legal = {
                self.narrator.write_move(m): m
                for m in reversed(legal_moves(self.state, self.setup))
            }
            if decider(self.state) != self.side:
                self._make(self._reply())
            elif len(legal) == 1:
                self._make(*legal.values())
            elif not self._ask(dict(reversed(legal.items()))):
                return

    def _reply(self) -> int:
        """Its luck goes by the number of the move, so undoing one does not change it."""
        stepper, lineup = self._stepper, self._lineup
        open_stream(stepper.scratch.choices[1 - self.side], self.seed, len(self.moves))
        records = self.state, self._guessing, stepper.scratch
        host = lineup and Host(self.game, stepper.program, lineup, *records)
        with host.serving(stepper.match) if host else nullcontext():
            return stepper.choose(self.state)

    def _make(self, move: int) -> None:
        side, text = decider(self.state), self.narrator.write_move(move)
        who = "You" if side == self.side else "Opponent"
        events = play_aloud(self.state, self.setup, move)
        told = (f"   {line}" for line in self.narrator.tell(events))
        self.moves.append(text)
        self._save()
        _say([f"{who}: {self.narrator.as_watched(side, text)}", *told])

    def _ask(self, legal: dict[str, int]) -> bool:
        """Make a move or undo one. False to quit."""
        page = Page()
        page.line()
        view = view_of(self.game, self.script.rules, self.narrator, 0)
        add_position(page, view, self.game.viewer, in_full=not self._asked)
        add_menu(page, list(legal))
        print(page, end="")
        while (answer := _read()).lower() != "quit":
            try:
                if self._obey(answer, legal):
                    return True
            except InputError as error:
                _say([str(error)])
        return False

    def _obey(self, answer: str, legal: dict[str, int]) -> bool:
        """Whether the position has changed."""
        if answer.lower() == "hint":
            self._hint()
            return False
        if answer.lower() == "undo":
            if not self._asked:
                raise InputError("You have no move to take back.")
            del self.moves[self._asked.pop() :]
            self._rewind()
            self._save()
            _say(["Your last move is taken back.", *self.narrator.position()])
            return True
        if answer.lower() in ("", "help", "?"):
            raise InputError(_HELP)
        numbered = {str(number): move for number, move in enumerate(legal.values(), 1)}
        if answer.isdigit() and answer not in numbered:
            raise InputError(f"The moves are numbered from 1 to {len(legal)}.")
        move = (
            numbered[answer]
            if answer.isdigit()
            else self.narrator.read_move(answer, list(legal.values()))
        )
        self._asked.append(len(self.moves))
        self._make(move)
        return True

    def _hint(self) -> None:
        page, conditions = Page(), self.script.conditions(self.state)
        rows = Adviser(self.game, conditions, EFFORTS["standard"]).rows([(self.setup, self.state)])
        add_advice(page, rows[:_HINTS])
        print(page, end="")

    def _save(self) -> None:
        try:
            self.path.write_text(_written(self.played.keys, self.path), "utf-8")
        except OSError as error:
            raise RunError(
                f"Could not save {self.path}: {error.strerror}. Give --save FILE."
            ) from None


def _read() -> str:
    try:
        return input("Your move: ").strip()
    except EOFError:
        print()
        return "quit"


def _say(lines: Iterable[str]) -> None:
    page = Page()
    for line in lines:
        page.line(line)
    print(page, end="")


def _written(script: Row, path: Path) -> str:
    """As TOML, whose texts, numbers and lists are written as JSON's are."""
    if path.suffix.lower() in (".json", ".jsonl"):
        return json.dumps(script, ensure_ascii=False) + "\n"

    def value(item: object) -> str:
        if isinstance(item, dict):
            return (
                "{ " + ", ".join(f"{value(key)} = {value(own)}" for key, own in item.items()) + " }"
            )
        return json.dumps(item, ensure_ascii=False)

    return "".join(f"{key} = {value(item)}\n" for key, item in script.items())
