import pickle
import sqlite3
import stat
from contextlib import closing

from plainsense.engine import parsing
from plainsense.engine.cache import Cache
from plainsense.engine.parsing import Parser
from plainsense.syntax.sentences import Sentence

SENTENCE = Sentence.of("Close the zirconium valve on the left.")


def tamper(folder, statement, *values):
    with closing(sqlite3.connect(folder / "cache.db")) as database, database:
        database.execute(statement, values)


def test_a_warm_cache_gives_the_same_without_the_encoder(tmp_path, monkeypatch):
    cold = Parser(Cache(tmp_path)).parse(SENTENCE)
    monkeypatch.setattr(parsing, "encoder", None)
    [warm] = Parser(Cache(tmp_path)).parse_all([SENTENCE])
    assert warm.encoding.tobytes() == cold.encoding.tobytes()


def test_the_cache_is_private_and_holds_no_text(tmp_path):
    Parser(Cache(tmp_path / "cache")).parse(SENTENCE)
    assert stat.S_IMODE((tmp_path / "cache").stat().st_mode) == 0o700
    assert not any(b"zirconium" in file.read_bytes() for file in (tmp_path / "cache").iterdir())


def test_a_pickle_is_never_loaded(tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    expected = Parser(Cache(tmp_path)).parse(SENTENCE).heads
    tamper(tmp_path, "UPDATE Cache SET mode = 4, value = ?", pickle.dumps(Trap()))
    assert Parser(Cache(tmp_path)).parse(SENTENCE).heads == expected
    assert not (tmp_path / "sprung").exists()


def test_a_corrupt_cache_is_made_again(tmp_path):
    (tmp_path / "cache.db").write_bytes(b"not a database" * 100)
    cache = Cache(tmp_path)
    cache.update({"key": b"value"})
    assert cache.get("key") == b"value"


def test_a_locked_cache_is_done_without(tmp_path):
    earlier = Cache(tmp_path)
    with closing(sqlite3.connect(tmp_path / "cache.db")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        for cache in (earlier, Cache(tmp_path)):
            assert Parser(cache).parse(SENTENCE).pos[0] == "VERB"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert Parser(Cache(tmp_path / "file" / "cache")).parse(SENTENCE).pos[0] == "VERB"
