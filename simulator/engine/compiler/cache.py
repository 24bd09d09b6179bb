"""Keeps compiled code in the user's cache folder, under a hash of all that went into it."""

import hashlib
import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path

import platformdirs

from simulator.engine.compiler.machine import describe_processor

_KEPT_BUILDS = 8  # In each folder: several installations may share the folder.
_DIGEST_SIZE = hashlib.sha256().digest_size

log = logging.getLogger("simulator")


def cache_folder() -> Path:
    return Path(os.environ.get("EVENHAND_CACHE") or platformdirs.user_cache_dir("evenhand", False))


def fingerprint(sources: str, checked: bool) -> str:
    tools = (version("numba"), version("llvmlite"), sys.version_info[:2])
    facts = (checked, tools, describe_processor(), sources)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]


def cached_code(game: str, sources: str, checked: bool, build: Callable[[], bytes]) -> bytes:
    def announced() -> bytes:
        log.info("Compiling the %s engine for this machine. This happens once.", game)
        return build()

    lock = "checked.lock" if checked else "lock"
    return cached(game, fingerprint(sources, checked), announced, lock)


def cached(folder: str, key: str, build: Callable[[], bytes], lock: str = "lock") -> bytes:
    """The stored bytes, or else `build`'s. A damaged or read-only cache only costs a build."""
    path = cache_folder() / folder / f"{key}.bin"
    code = _read(path)
    if code is not None:
        return code

    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.parent / lock))
        code = _read(path)  # Another process may have compiled it while this one waited.
        if code is None:
            code = build()
            _write(path, code)
    return code


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    digest, code = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    return code if hashlib.sha256(code).digest() == digest else None


def _write(path: Path, code: bytes) -> None:
    """A write that is cut short fails its digest, so it needs no other protection."""
    try:
        path.write_bytes(hashlib.sha256(code).digest() + code)
        builds = sorted(path.parent.glob("*.bin"), key=lambda build: build.stat().st_mtime)
        for stale in builds[:-_KEPT_BUILDS]:
            stale.unlink()
    except OSError as error:
        log.warning(
            "Could not keep compiled code in %s (%s), so the next run compiles it again. "
            "Set EVENHAND_CACHE to a folder that you can write to.",
            path.parent,
            error.strerror,
        )
