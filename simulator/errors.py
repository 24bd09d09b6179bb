"""The errors that users can meet. Each carries the exit code that the command line gives it."""

from typing import Any


class EvenhandError(Exception):
    """A failure whose message is written for the user."""

    exit_code = 3


class InputError(EvenhandError):
    """Bad options, cards, decks or scripts. `problems` lists all that were found."""

    exit_code = 2

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class IllegalDeckError(InputError):
    """A deck that was to be played breaks the game's deck rules."""

    exit_code = 1


class RunError(EvenhandError):
    """The input was sound, but the games could not be played or saved."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is the `Result` so far, and `folder` where it can resume."""

    def __init__(self, result: Any, folder: str | None) -> None:
        super().__init__()
        self.result, self.folder = result, folder
