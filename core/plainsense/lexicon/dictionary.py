"""Look words up in WordNet and the technical lexicon. Lemmas are lower case, with `_` between words."""

import sqlite3
import threading
import zlib
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Literal

from plainsense.data import LEXICON

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class Synset:
    id: int
    category: str  # WordNet's class, such as "noun.artifact"
    words: tuple[str, ...]
    gloss: str
    examples: tuple[str, ...]
    hypernyms: tuple[int, ...]
    relatives: tuple[int, ...]  # similar, derived, part-of and topic links
    frames: tuple[int, ...]  # WordNet's numbered verb frames


@dataclass(frozen=True, slots=True)
class Sense:
    id: str
    lemma: str
    pos: str
    gloss: str
    examples: tuple[str, ...] = ()
    inventory: Literal["wordnet", "technical", "glossary"] = "wordnet"
    wordnet: str | None = None  # the WordNet 3.0 key that means the same
    synset: int | None = None
    field: str | None = None
    rank: int = 0  # 1 for WordNet's first sense, 0 outside WordNet
    count: int = 0  # WordNet's tag count
    is_name: bool = False  # WordNet writes the word with a capital in this sense

    @property
    def label(self) -> str:
        """What tables of examples call it. It stays the same when a WordNet sense gets a technical gloss."""
        return self.wordnet or self.id

    @property
    def concept(self) -> int:
        """What the encoder has a vector for. Synonyms share one."""
        return self.synset or -zlib.crc32(self.id.encode())


@cache
def _database() -> sqlite3.Connection:
    return sqlite3.connect(f"{LEXICON.as_uri()}?immutable=1", uri=True, check_same_thread=False)


def _rows(query: str, *values: str | int) -> list[Any]:
    try:
        with _lock:
            return _database().execute(query, values).fetchall()
    except UnicodeEncodeError:  # An editor may send half of a surrogate pair, which is in no entry.
        return []


def _texts(column: str) -> tuple[str, ...]:
    return tuple(column.split("\t")) if column else ()


@lru_cache(maxsize=20_000)
def synset(id: int) -> Synset:
    query = "SELECT category, words, gloss, examples, hypernyms, relatives, frames FROM synsets WHERE id = ?"
    [(category, words, gloss, examples, *links)] = _rows(query, id)
    numbers = (tuple(map(int, column.split())) for column in links)
    return Synset(id, category, tuple(words.split()), gloss, _texts(examples), *numbers)


@lru_cache(maxsize=10_000)
def senses(lemma: str, pos: str) -> tuple[Sense, ...]:
    """WordNet's senses in its order, then the technical ones. A technical sense takes the place of its equal."""
    found = {}
    for rank, tail, id, count, gloss, examples, words in _rows(
        "SELECT rank, key, synset, count, gloss, examples, words FROM senses JOIN synsets ON synset = id"
        " WHERE lemma = ? AND pos = ? ORDER BY rank",
        lemma,
        pos,
    ):
        key = f"{lemma}%{tail}"
        is_name = lemma not in words.split()
        found[key] = Sense(key, lemma, pos, gloss, _texts(examples), "wordnet", key, id, None, rank, count, is_name)
    for id, field, key, gloss, examples in _rows(
        "SELECT id, field, wordnet, gloss, examples FROM technical WHERE lemma = ? AND pos = ? ORDER BY id", lemma, pos
    ):
        equal = found.get(key) or Sense(id, lemma, pos, gloss)
        found[key or id] = replace(
            equal, id=id, gloss=gloss, examples=_texts(examples), inventory="technical", field=field, is_name=False
        )
    return tuple(found.values())


def sense(id: str) -> Sense | None:
    """Find a sense by its id or by its WordNet key, which stays an alias when the sense gets a technical gloss."""
    lemma = id.partition("%")[0] if "%" in id else id.rsplit(".", 2)[0]
    return next((found for pos in POS_NAMES for found in senses(lemma, pos) if id in (found.id, found.wordnet)), None)


@lru_cache(maxsize=50_000)
def parts_of_speech(lemma: str) -> frozenset[str]:
    query = "SELECT pos FROM senses WHERE lemma = ?1 UNION SELECT pos FROM technical WHERE lemma = ?1"
    return frozenset(pos for (pos,) in _rows(query, lemma))


@lru_cache(maxsize=50_000)
def opens_compound(words: str) -> bool:
    """Whether some lemma goes on after these words."""
    within = "WHERE lemma > ?1 || '_' AND lemma < ?1 || '`'"
    return bool(_rows(f"SELECT 1 FROM senses {within} UNION ALL SELECT 1 FROM technical {within} LIMIT 1", words))


def irregular_lemmas(form: str, pos: str) -> list[str]:
    rows = _rows("SELECT lemmas FROM irregular WHERE form = ? AND pos = ?", form, pos)
    return [lemma for (lemmas,) in rows for lemma in lemmas.split()]


@cache
def alike() -> dict[str, str]:
    """For a sense that a reader could not tell from another, the id of the one that speaks for both."""
    return dict(_rows("SELECT id, leader FROM alike"))


def leader(id: str) -> str:
    """The same for all the senses that a reader could not tell apart."""
    return alike().get(id, id)


@cache
def false_compounds() -> frozenset[str]:
    """WordNet's compounds (`long_run.n`) whose words, in a manual, usually just happen to stand together."""
    return frozenset(entry for (entry,) in _rows("SELECT entry FROM false_compounds"))


def entries() -> list[tuple[str, str]]:
    """Every lemma, with its part of speech."""
    return _rows("SELECT lemma, pos FROM senses UNION SELECT lemma, pos FROM technical")
