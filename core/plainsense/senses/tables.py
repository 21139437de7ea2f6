"""The shipped patterns, word experts and word statistics. `training/sense_tables.py` builds them."""

import sqlite3
import threading
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from plainsense.data import DATA
from plainsense.senses.experts import Expert
from plainsense.senses.patterns import UNSEEN, WIDTH, PatternTable

PATH = DATA / "sense-tables.sqlite"
SCHEMA = """
CREATE TABLE components (code INTEGER PRIMARY KEY, text UNIQUE);
CREATE TABLE patterns (word, domain, senses, columns, PRIMARY KEY (word, domain));
CREATE TABLE experts (word, domain, expert, PRIMARY KEY (word, domain));
CREATE TABLE stems (statistics);
"""
Domain = Literal["manuals", "general"]
DOMAINS: tuple[Domain, ...] = ("manuals", "general")
FIELDS = ("software", "networking", "electronics", "mechanics", "laboratory")
STEM = np.dtype(
    [
        ("hash", np.uint32),
        ("rarity", np.float16),  # minus the log of its share of all words
        ("manuals", np.float16),  # the log of how much commoner it is in manuals than in general English
        ("fields", np.float16, len(FIELDS)),  # the same for each field, against all five
    ]
)
_UNKNOWN_STEM = np.array((0, 13, 0, 0), STEM)
_EXPERTS = msgspec.msgpack.Decoder(Expert)
_lock = threading.Lock()


@cache
def _database() -> sqlite3.Connection:
    return sqlite3.connect(f"{PATH.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _row(query: str, *values: str | int) -> Any:
    with _lock:
        return _database().execute(query, values).fetchone()


@lru_cache(maxsize=2_000)
def shipped_patterns(word: str, domain: Domain) -> PatternTable | None:
    row = _row("SELECT senses, columns FROM patterns WHERE word = ? AND domain = ?", word, domain)
    return row and PatternTable(row[0].split(), np.frombuffer(row[1], np.uint16).reshape(WIDTH + 1, -1).T, _code)


@lru_cache(maxsize=300)
def shipped_expert(word: str, domain: Domain) -> Expert | None:
    row = _row("SELECT expert FROM experts WHERE word = ? AND domain = ?", word, domain)
    return row and _EXPERTS.decode(row[0])


@lru_cache(maxsize=20_000)
def _code(component: str) -> int:
    row = _row("SELECT code FROM components WHERE text = ?", component.encode(errors="replace").decode())
    return int(row[0]) if row else UNSEEN


def component(code: int) -> str:
    row = _row("SELECT text FROM components WHERE code = ?", code)
    return str(row[0]) if row else ""


def stem_hash(stem: str) -> int:
    return zlib.crc32(stem.encode(errors="replace"))


@cache
def _stems() -> tuple[NDArray[np.uint32], NDArray[np.void]]:
    table = np.frombuffer(_row("SELECT statistics FROM stems")[0], STEM)
    return np.ascontiguousarray(table["hash"]), table


def stem_statistics(stems: Sequence[str]) -> NDArray[np.void]:
    hashes, table = _stems()
    wanted = np.array([*map(stem_hash, stems)], np.uint32)
    rows: NDArray[np.void] = table[np.searchsorted(hashes, wanted).clip(max=len(table) - 1)]
    rows[rows["hash"] != wanted] = _UNKNOWN_STEM
    return rows
