"""The disk cache. It holds only what can be computed again, so any fault in it counts as a miss."""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import diskcache
import platformdirs

MOST_BYTES = 2**30
_FAULTS = (OSError, sqlite3.Error, diskcache.Timeout)


def cache_folder() -> Path:
    return Path(os.environ.get("PLAINSENSE_CACHE_DIR") or platformdirs.user_cache_dir("plainsense"))


def digest(*parts: object) -> str:
    """A key that does not give away the user's text."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """diskcache's own disks unpickle any row that is marked as a pickle."""

    def put(self, key: str) -> tuple[str, bool]:
        return key, True

    def get(self, key: str, raw: bool) -> str:
        return key

    def store(self, value: bytes, read: bool, key: Any = None) -> tuple[int, int, None, bytes]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> bytes | None:
        return value if isinstance(value, bytes) else None


class Cache:
    def __init__(self, folder: Path) -> None:
        self._store = None
        with contextlib.suppress(*_FAULTS):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._store = _open(folder)

    @property
    def is_working(self) -> bool:
        return self._store is not None

    def get(self, key: str) -> bytes | None:
        try:
            return None if self._store is None else self._store.get(key)
        except _FAULTS:
            return None

    def update(self, entries: Mapping[str, bytes]) -> None:
        if self._store is not None and entries:
            # The public `transact` would wait for a busy cache without end.
            with contextlib.suppress(*_FAULTS), self._store._transact():
                for key, value in entries.items():
                    self._store.set(key, value)


def _open(folder: Path) -> Any:
    database = folder / diskcache.core.DBNAME
    try:
        # diskcache would wait a minute for a lock that another process holds.
        with contextlib.closing(sqlite3.connect(database, timeout=0.5)) as probe:
            probe.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        database.unlink()
    return diskcache.Cache(folder, timeout=0.05, disk=_BytesOnly, size_limit=MOST_BYTES, sqlite_mmap_size=0)
