"""Reads the documented commands out of the pages."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^ *```([\w-]*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def commands(script):
    """The arguments of each `evenhand` line, as a shell would pass them."""
    lines = re.findall(r"^\s*evenhand\b(.*)", script.replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def fenced_commands(markdown):
    return [words for _, block in FENCE.findall(markdown) for words in commands(block)]


def make_commands(target):
    recipe = re.search(rf"^{target}:.*\n((?:\t.*\n)+)", read("Makefile"), re.MULTILINE)[1]
    return commands(recipe.replace("$(BIN)/", ""))
