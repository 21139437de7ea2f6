import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drafts import reading
from plainsense.errors import PlainsenseError
from plainsense.examples.store import Store


def opened(root):
    store = Store(root)
    store.refresh()
    return store


def test_a_decision_is_one_more_line(tmp_path):
    store = Store(tmp_path)
    store.add([reading() for _ in range(20)])
    before, record = store.path.read_bytes(), reading()
    store.add([record])
    assert store.path.read_bytes() == before + msgspec.json.encode(record) + b"\n"


def test_the_documented_record_opens(tmp_path):
    page = (Path(__file__).parents[2] / "docs/stored-formats.md").read_text(encoding="utf-8")
    store = Store(tmp_path)
    store.path.parent.mkdir()
    store.path.write_text(next(line for line in page.splitlines() if line.startswith('{"version":1')), encoding="utf-8")
    [record], _ = store.refresh()
    assert record.sentence[slice(*record.answer.head)] == "cover"
    assert record.clears_flag


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b'{"version":1,"id":', "damaged"),
        (b"\xff\xfe\xfa not text", "damaged"),
        (b"[" * 5000, "damaged"),
        (b'{"version":7,"shape":"unknown"}', "newer"),
        (b"<<<<<<< HEAD", "merge-conflict"),
        (msgspec.json.encode(reading()).replace(b"[17,36]", b"[17,99]"), "outside the sentence"),
    ],
    ids=["cut", "binary", "nested", "newer", "conflict", "span"],
)
def test_a_bad_line_is_reported_and_kept(tmp_path, line, said):
    store, (first, second, third) = Store(tmp_path), [reading() for _ in range(3)]
    store.add([first])
    with store.path.open("ab") as file:
        file.write(line)
    store.add([second, third])
    store.refresh()
    assert [*store.records.values()] == [first, second, third]
    assert [(problem.line, said in problem.message) for problem in store.problems] == [(2, True)]
    store.forget([first.id], "a")
    assert line in store.path.read_bytes().split(b"\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_store_saved_by_another_editor_still_works(tmp_path, encoding):
    store, first, second = Store(tmp_path), reading(note="café"), reading()
    store.add([first])
    store.path.write_text(store.path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert [*opened(tmp_path).records.values()] == [first]
    store.add([second])
    assert [*opened(tmp_path).records.values()] == [first, second]


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    store, record = Store(tmp_path), reading()
    store.add([record])
    before = store.path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for change in (lambda: store.add([reading()]), lambda: store.forget([record.id], "a")):
        with pytest.raises(PlainsenseError, match="No space"):
            change()
        assert store.path.read_bytes() == before


@pytest.mark.parametrize("link", [".plainsense", ".plainsense/examples.jsonl", ".plainsense/lock"])
def test_a_link_never_leads_a_write_outside(tmp_path, link):
    root, outside = tmp_path / "project", tmp_path / "outside"
    outside.mkdir()
    (root / link).parent.mkdir(parents=True)
    (root / link).symlink_to(outside if link == ".plainsense" else outside / "file")
    with pytest.raises(PlainsenseError, match="outside the project"):
        Store(root).add([reading()])
    assert not list(outside.iterdir())


WRITER = """
import sys
from pathlib import Path
from drafts import reading
from plainsense.examples.store import Store
store = Store(Path(sys.argv[1]))
for count in range(int(sys.argv[2])):
    kept, dropped = reading(), reading()
    store.add([kept, dropped])
    print(kept.id, flush=True)
    store.forget([dropped.id], "a")
"""


def test_four_writers_and_a_kill_lose_no_acknowledged_record(tmp_path):
    tests = Path(__file__).parents[1]
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, count], cwd=tests, stdout=subprocess.PIPE, text=True)
        for count in ("100000", "15", "15", "15")
    ]
    acknowledged = [writers[0].stdout.readline().strip() for _ in range(5)]
    writers[0].kill()
    acknowledged += [id for writer in writers for id in writer.communicate()[0].split()]
    assert len(acknowledged) >= 50
    assert set(acknowledged) <= opened(tmp_path).records.keys()


def test_two_branches_merge_and_what_is_forgotten_stays_so(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True)

    def commit():
        git("add", "-A")
        git("commit", "-m", "decide")

    old, ours, theirs = reading(note="secret"), reading(), reading()
    git("init", "-b", "one")
    Store(tmp_path).add([old])
    commit()
    git("checkout", "-b", "two")
    Store(tmp_path).add([theirs])
    commit()
    git("checkout", "one")
    Store(tmp_path).forget([old.id], "a")
    assert b"secret" not in Store(tmp_path).path.read_bytes()
    Store(tmp_path).add([ours])
    commit()
    git("merge", "two", "-m", "merge")
    store = opened(tmp_path)
    assert (store.records.keys(), store.problems) == ({ours.id, theirs.id}, [])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["add", "add", "forget", "tear", "look"]), st.text(max_size=8)), max_size=12))
def test_a_reader_that_follows_the_file_sees_what_was_done(steps):
    with tempfile.TemporaryDirectory() as folder:
        writer, follower, expected, seen = Store(Path(folder)), Store(Path(folder)), {}, {}
        for step, note in [("add", ""), *steps, ("look", "")]:
            if step == "add":
                writer.add([record := reading(note=note)])
                expected[record.id] = record
            elif step == "forget" and expected:
                writer.forget([expected.pop(next(iter(expected))).id], "a")
            elif step == "tear":
                with writer.path.open("ab") as file:
                    file.write(b'\n{"version":1,"i')
            elif step == "look":
                added, removed = follower.refresh()
                seen = {id: each for id, each in seen.items() if each not in removed} | {
                    each.id: each for each in added
                }
                assert seen == expected == opened(Path(folder)).records


@given(st.lists(st.tuples(st.sampled_from(["add", "forget", "refresh"]), st.integers(0, 1)), max_size=12))
def test_what_refresh_reports_adds_up_to_the_file_whoever_wrote_it(tmp_path_factory, steps):
    root = tmp_path_factory.mktemp("store")
    stores, seen = [Store(root), Store(root)], [set(), set()]
    for step, who in [*steps, ("refresh", 0), ("refresh", 1)]:
        if step == "add":
            stores[who].add([reading()])
        elif step == "forget" and seen[who]:
            stores[who].forget([min(seen[who])], "a")
        elif step == "refresh":
            added, removed = stores[who].refresh()
            seen[who] = seen[who] - {record.id for record in removed} | {record.id for record in added}
    assert seen[0] == seen[1] == {record.id for record in Store(root).refresh()[0]}
