"""Standard output: a result in the format asked for."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Sequence

import click

from simulator.cli.failures import tell
from simulator.errors import InputError
from simulator.render.text import printable
from simulator.result import Result


def require_table(name: str, names: Sequence[str]) -> None:
    if name not in names:
        raise InputError(f"--table: there is no table '{name}'. Choose from: {', '.join(names)}.")


def show(result: Result, form: str, table: str | None, view: Callable[[Result], str]) -> None:
    """Print `result`. `view` is the command's own layout, for when no format or table is named."""
    from simulator.render import export
    from simulator.render.screens import terminal

    if table is not None:
        require_table(table, list(result))
        result = Result(result.run, {table: result[table]})
    if form == "json":
        _write_data(export.to_json(result))
    elif form == "table" and table is None:
        _write(view(result))
    else:
        if form == "csv":
            _write_data(export.to_csv(next(iter(result.values()))))
        elif form == "markdown":
            _write_data(export.to_markdown(result))
        else:
            _write(terminal.tables(result))
        _tell_run(result)


def _tell_run(result: Result) -> None:
    """Bare tables have no place for the seed or the caveats, and neither may be lost."""
    if result.run.get("seed") is not None:
        tell(f"Seed: {result.run['seed']}")
    for note in result.run.get("notes", ()):
        tell(f"Note: {note}")


def _write_data(text: str) -> None:
    """Files and pipes get UTF-8 whatever the console's encoding, so that every name survives."""
    if sys.stdout.isatty():
        _write("\n".join(printable(line) for line in text.split("\n")))
    else:
        _write(text.encode(errors="backslashreplace"))


def _write(text: str | bytes) -> None:
    try:
        click.echo(text, nl=False)
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # The reader has seen enough (`| head`), and the command keeps its own exit code.
        # Python flushes once more on leaving, which must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as EINVAL, which from a file is a real failure."""
    if error.errno == errno.EINVAL:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)
