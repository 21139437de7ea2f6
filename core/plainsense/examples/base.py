"""A base of head-link-modifier dependencies (Uramoto's SENA, section 2.1).

Words are base forms with a part of speech, as `disk.n`. A link is a preposition, `agent`, `theme`, `modifier`,
`and`, or a kind of clause. A row with no modifier counts the head with that link, and one with no link the head.
"""

import sqlite3
import threading
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from plainsense.data import DATA

SHIPPED = ("manuals", "general")
_SCHEMA = """
CREATE TABLE dependencies (
    head, link, modifier, weight, role, head_sense, modifier_sense, PRIMARY KEY (head, link, modifier)
) WITHOUT ROWID;
CREATE INDEX modifiers ON dependencies (modifier, link) WHERE modifier != '';
"""


class Dependency(NamedTuple):
    head: str
    link: str
    modifier: str
    weight: float = 1.0  # a frequency, or a sum of preference values
    role: str = ""  # such as goal, source, place, time or means
    head_sense: str = ""
    modifier_sense: str = ""

    def __str__(self) -> str:
        head, modifier = plain(self.head), plain(self.modifier)
        forms = {"agent": f"{modifier} {head}", "theme": f"{head} {modifier}", "modifier": f"{modifier} {head}"}
        return forms.get(self.link) or " ".join(filter(None, (head, self.link.strip("+").replace("_", " "), modifier)))


def plain(word: str) -> str:
    return (word.rpartition(".")[0] or word).replace("_", " ")


class Base:
    def __init__(self, name: str, database: sqlite3.Connection) -> None:
        self.name = name
        self._database, self._lock = database, threading.Lock()
        self.under = lru_cache(maxsize=8_000)(self._under)
        self.count = lru_cache(maxsize=20_000)(self._count)
        self.is_empty = not self._rows("SELECT 1 FROM dependencies LIMIT 1")

    @classmethod
    def of(cls, name: str, dependencies: Iterable[Dependency], path: Path | None = None) -> "Base":
        """In memory, unless a new file is named. Each dependency may come once."""
        database = sqlite3.connect(path or ":memory:", check_same_thread=False)
        database.executescript(_SCHEMA)
        with database:
            database.executemany("INSERT OR REPLACE INTO dependencies VALUES (?,?,?,?,?,?,?)", sorted(dependencies))
        database.execute("VACUUM")
        return cls(name, database)

    def _under(self, head: str, link: str) -> dict[str, Dependency]:
        """By modifier, commonest first."""
        found = self._select("head = ? AND link = ? AND modifier != '' ORDER BY weight DESC, modifier", head, link)
        return {dependency.modifier: dependency for dependency in found}

    def _count(self, head: str, link: str = "") -> float:
        rows = self._rows("SELECT weight FROM dependencies WHERE head = ? AND link = ? AND modifier = ''", head, link)
        return rows[0][0] if rows else 0.0

    def find(self, head: str, link: str, modifier: str) -> Dependency | None:
        return next(iter(self._select("head = ? AND link = ? AND modifier = ?", head, link, modifier)), None)

    def above(self, link: str, modifier: str) -> list[Dependency]:
        return self._select("modifier = ? AND modifier != '' AND link = ?", modifier, link)

    def involving(self, word: str) -> list[Dependency]:
        as_head = self._select("head = ? AND modifier != ''", word)
        return as_head + self._select("modifier = ? AND modifier != ''", word)

    def _select(self, condition: str, *values: str) -> list[Dependency]:
        return list(map(Dependency._make, self._rows(f"SELECT * FROM dependencies WHERE {condition}", *values)))

    def _rows(self, query: str, *values: str) -> list[Any]:
        with self._lock:
            return self._database.execute(query, values).fetchall()


def shipped_path(name: str) -> Path:
    return DATA / f"examples-{name}.sqlite"


@cache
def shipped_base(name: str) -> Base:
    address = f"{shipped_path(name).as_uri()}?immutable=1"
    return Base(name, sqlite3.connect(address, uri=True, check_same_thread=False))
