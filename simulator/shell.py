"""Suggested commands, quoted so that they can be pasted into the user's shell."""

import re
import shlex
import sys


def for_shell(*words: object) -> str:
    """A command, or part of one, that the shell will split into these words again."""
    quote = for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def for_windows(word: str) -> str:
    """In double quotes, which cmd.exe and PowerShell both take, unless neither needs any.

    No spelling suits both where a word holds a variable: cmd.exe still expands `%NAME%`, and
    PowerShell `$name` and backticks.
    """
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    # Backslashes escape only before a quote. cmd.exe would take \" for the closing quote.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
