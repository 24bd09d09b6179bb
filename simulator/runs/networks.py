"""A saved network: a NumPy archive of integers, which holds no code."""

import io
import zipfile
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.engine.language.records import as_numbers
from simulator.engine.players.network import MAX_WEIGHT, NARROW, UNIT, WIDTH, Network
from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.files import as_path, read_bytes
from simulator.inputs.problems import quote

BUNDLED = "learned"  # In place of a folder's name.
FILE = "network.npz"
FORMAT_VERSION = 1

Arrays = Mapping[str, NDArray[Any]]  # `rows`, and the layers.

_LAYERS = {"first": (WIDTH,), "weights": (WIDTH, NARROW), "second": (NARROW,), "last": (NARROW,)}
LIMITS = {
    "rows": (1 << 15) - 1,
    "first": (1 << 15) - 1,
    "weights": MAX_WEIGHT * UNIT,
    "second": 64 * UNIT * UNIT,
    "last": 64 * UNIT,
}
_MOST_BYTES = 1 << 22  # Unpacked. No network comes near it.


def has_network(game: Game) -> bool:
    return (game.network_folder / FILE).exists()


def strong_player(game: Game) -> str:
    """The one that gives a second opinion."""
    return BUNDLED if has_network(game) else f"search:{game.study_iterations}"


def how_to_train(game: Game) -> str:
    command = f"evenhand train {game.name} --out {game.network_folder.name}"
    return f"{game.title} has no learned player yet. To make one, run this beside it: {command}"


def read_network(source: str, game: Game) -> bytes:
    """The file's bytes, once they are known to be sound. `source` is a folder, or its file."""
    if source == BUNDLED and not has_network(game):
        raise InputError(how_to_train(game))
    path = game.network_folder / FILE if source == BUNDLED else as_path(source)
    if path.is_dir() and not (path / FILE).exists():
        raise InputError(f"{path} has no {FILE}. Name the --out folder of a finished train.")
    path = path / FILE if path.is_dir() else path
    saved = read_bytes(path)
    unpack(saved, game, path)
    return saved


def pack(arrays: Arrays, game: Game, compressed: bool = True) -> bytes:
    """Rows are stored by the names of their features, so that a mismatch can be told."""
    rows = {f"rows.{each.name}": arrays["rows"][each : each + each.size] for each in game.facts}
    parts: dict[str, Any] = {name: arrays[name] for name in _LAYERS} | rows
    output = io.BytesIO()
    save = np.savez_compressed if compressed else np.savez
    save(output, format_version=FORMAT_VERSION, game=game.name, **parts)
    return output.getvalue()


def unpack(saved: bytes, game: Game, origin: Path | str = "The run's network") -> Arrays:
    stored = dict(_arrays_in(saved, origin))
    version, trained_for = (stored.pop(key, np.array(None)) for key in ("format_version", "game"))
    if version.shape or version.dtype.kind != "i" or trained_for.dtype.kind != "U":
        raise InputError(f"{origin} is not a network from evenhand train.")
    if version != FORMAT_VERSION:
        raise InputError(
            f"{origin} has format version {version}, and this Evenhand reads version "
            f"{FORMAT_VERSION}. Upgrade Evenhand to use it."
        )
    if str(trained_for) != game.name:
        raise InputError(f"{origin} was trained for {quote(str(trained_for))}, not {game.name}.")
    shapes = _LAYERS | {f"rows.{each.name}": (each.size, WIDTH) for each in game.facts}
    if {name: each.shape for name, each in stored.items()} != shapes:
        raise InputError(
            f"{origin} was trained on other features than this Evenhand has for {game.name}. "
            "Train it again, with --start nothing."
        )
    for name, array in stored.items():
        limit = LIMITS[name.partition(".")[0]]
        if array.dtype.kind != "i" or array.min() < -limit or array.max() > limit:
            raise InputError(f"{origin} is damaged: {name} is not integers within {limit:,}.")
    rows = np.concatenate([stored[f"rows.{each.name}"] for each in game.facts])
    return {"rows": rows, **{name: stored[name] for name in _LAYERS}}


@lru_cache(maxsize=2)
def _arrays_in(saved: bytes, origin: Path | str) -> Arrays:
    try:
        with zipfile.ZipFile(io.BytesIO(saved)) as archive:
            is_small = sum(each.file_size for each in archive.infolist()) <= _MOST_BYTES
        if is_small:
            with np.load(io.BytesIO(saved), allow_pickle=False) as stored:
                return {name: np.asarray(each) for name, each in stored.items()}
    except Exception:  # A flipped bit can make zipfile raise nearly anything.
        raise InputError(f"{origin} is damaged, or is not a network from evenhand train.") from None
    raise InputError(f"{origin} is too large to be a network from evenhand train.")


def as_record(arrays: Arrays) -> Network:
    network = Network()
    as_numbers(network.rows)[: len(arrays["rows"])] = arrays["rows"]
    in_pairs = arrays["weights"].reshape(WIDTH // 2, 2, NARROW).transpose(0, 2, 1)
    as_numbers(network.weights)[:] = in_pairs.reshape(WIDTH // 2, -1)
    as_numbers(network.first.values)[:] = arrays["first"]
    as_numbers(network.second)[:], as_numbers(network.last)[:] = arrays["second"], arrays["last"]
    return network


@lru_cache(maxsize=4)
def record_of(saved: bytes, game: Game) -> Network:
    return as_record(unpack(saved, game))
