"""`new-game`: a small working game to edit."""

import re
from importlib.resources import files

from simulator.api.results import Call
from simulator.api.starters import File, write_all
from simulator.errors import InputError
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import quote
from simulator.result import Result


def new_game(name: str, folder: Source) -> Result:
    """Write a mana-curve duel, as `NAME.py` and `NAME.csv` in `folder`. Overwrites nothing.

    The table is `files`.
    """
    if not re.fullmatch(r"[^\W\d_][\w-]{0,39}", name):
        raise InputError(f"A game's name is one word, as in sky-duel, and not {quote(name)}.")
    scaffold, path = files("simulator") / "kit" / "scaffold", as_path(folder) / f"{name}.py"
    title = re.sub("[-_]", " ", name).title()
    code = (scaffold / "duel.py").read_bytes().replace(b"Duel", title.encode(), 1)
    cards = File(path.with_suffix(".csv"), "cards", (scaffold / "duel.csv").read_bytes())
    tables = write_all("new-game", [File(path, "game", code), cards])
    return Call(name=name, folder=folder).result(None, tables, file=str(path))
