"""Reporting what is wrong with an input: every problem at once, without a flood."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from simulator.errors import InputError

MAX_PROBLEMS = 30
MAX_QUOTED = 80


class Problems:
    """Gathers problems, so that one error can list them all."""

    def __init__(self) -> None:
        self._found: dict[str, None] = {}

    def add(self, *problems: str) -> None:
        self._found.update(dict.fromkeys(problems))

    @contextmanager
    def gather(self, prefix: str = "") -> Iterator[None]:
        """Notes an `InputError` from the block instead of letting it out."""
        try:
            yield
        except InputError as error:
            self.add(*(prefix + problem for problem in error.problems))

    def raise_any(self) -> None:
        found = list(self._found)
        # One over the cap is let through, so that a capped list survives being gathered again.
        if len(found) > MAX_PROBLEMS + 1:
            found[MAX_PROBLEMS:] = [f"... and at least {len(found) - MAX_PROBLEMS:,} more."]
        if found:
            raise InputError(*found)


def notice(message: str) -> None:
    """Tells the user of something that was assumed, replaced or left out."""
    logging.getLogger("simulator").warning("%s", message)


@contextmanager
def hushed() -> Iterator[None]:
    """For reading something a second time, whose notices have been given."""
    logger = logging.getLogger("simulator")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


@contextmanager
def said_once() -> Iterator[None]:
    """For reading something several times, when each reading may add notices of its own."""
    logger, said = logging.getLogger("simulator"), set[str]()

    def is_new(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        is_repeat = message in said
        said.add(message)
        return not is_repeat

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


def quote(value: object) -> str:
    return f'"{excerpt(value)}"'


def excerpt(value: object) -> str:
    """A user's text for a message: short, and without control characters."""
    text = str(value)
    if len(text) > MAX_QUOTED:
        text = text[:MAX_QUOTED] + "..."
    return "".join(char if char.isprintable() else " " for char in text)


def listing(items: Iterable[str], most: int = 12) -> str:
    """The first few items, separated by commas."""
    every = list(items)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(every[:most]) + rest
