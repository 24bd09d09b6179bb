"""Standard error: notices while a command runs, and a message and exit code when it fails."""

import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TextIO

import click

from simulator.errors import EvenhandError
from simulator.render.text import printable
from simulator.runs.signals import endings_as_ctrl_c

INTERRUPTED = 130


class GuardedGroup(click.Group):
    """A group whose commands never end in a traceback, unless EVENHAND_DEBUG=1 asks for one."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with endings_as_ctrl_c(), _notices():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except EvenhandError as error:
            _fail(f"Error: {error}", error.exit_code)
        except (KeyboardInterrupt, click.Abort):
            _fail("Interrupted.", INTERRUPTED)
        except SystemExit:
            raise
        except BaseException as error:  # A panic inside Polars is no Exception.
            if os.environ.get("EVENHAND_DEBUG") == "1":
                import traceback

                traceback.print_exc()
            cause = str(error).strip().partition("\n")[0]
            _fail(
                f"Error: unexpected {type(error).__name__}: {cause} "
                "(set EVENHAND_DEBUG=1 for the traceback)",
                EvenhandError.exit_code,
            )


@contextmanager
def if_writable(stream: TextIO) -> Iterator[None]:
    """For printing whose failure, as on a closed terminal, must not change how a command ends."""
    try:
        yield
    except OSError:
        # Python flushes once more on leaving, which must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def tell(message: str) -> None:
    """Print on standard error."""
    with if_writable(sys.stderr):
        click.echo("\n".join(printable(line) for line in message.split("\n")), err=True)


def _fail(message: str, exit_code: int) -> NoReturn:
    tell(message)
    raise click.exceptions.Exit(exit_code)


class _NoticeHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        tell(prefix + record.getMessage())


@contextmanager
def _notices() -> Iterator[None]:
    logger = logging.getLogger("simulator")
    handler, level = _NoticeHandler(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
