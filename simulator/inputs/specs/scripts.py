"""Files of written-out games. What a script's keys mean is up to its game."""

from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.inputs.formats.sheets import is_json
from simulator.inputs.formats.text import parse_json_documents, read_text, read_toml
from simulator.inputs.problems import Problems, quote


def read_scripts(path: Source) -> list[tuple[str, dict[str, Any]]]:
    """Each script with its origin, from TOML, JSON (an object or a list) or JSON Lines."""
    text = read_text(path)
    documents: list[tuple[str, Any]] = []
    if text.strip() and is_json(text, Path(path)):
        documents = parse_json_documents(text, str(path))
    elif data := read_toml(path):
        documents = [(str(path), data)]
    if len(documents) == 1 and isinstance(documents[0][1], list):
        documents = [(f"{path}, item {n}", item) for n, item in enumerate(documents[0][1], 1)]
    if not documents:
        raise InputError(f"{path}: holds no script.")
    problems = Problems()
    for origin, script in documents:
        if not isinstance(script, dict):
            problems.add(f'{origin}: {quote(script)} is not a script, such as {{"moves": [...]}}.')
    problems.raise_any()
    return documents
