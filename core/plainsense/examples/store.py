"""The file of a project's decisions. No line that a person wrote is lost here, even one that cannot be read."""

import codecs
import contextlib
import os
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import msgspec

from plainsense.errors import PlainsenseError, Problem
from plainsense.examples.records import VERSION, Record, new_record
from plainsense.files import Stamp, replace_file, require_inside, stamp

FOLDER = ".plainsense"
_COMPANIONS = {".gitattributes": "examples.jsonl merge=union\n", ".gitignore": "/lock\n/.*.tmp\n"}
_CONFLICT_MARKS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_decode = msgspec.json.Decoder(Record).decode


class _Versioned(msgspec.Struct):
    version: int


class _Identified(msgspec.Struct):
    id: str


_decode_id = msgspec.json.Decoder(_Identified).decode


class RecordFile:
    """Records as they were at the last `refresh` or write, without those that have been retracted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.stamp: Stamp = None
        self._told: dict[str, Record | None] = {}  # for each id that has changed, its record as `refresh` last gave it
        self._start_afresh()

    def refresh(self) -> tuple[list[Record], list[Record]]:
        """The records that have come and gone since the last call."""
        if (now := stamp(self.path)) != self.stamp:
            self._read(now)
        told, self._told, records = self._told, {}, self.records
        return (
            [record for id, old in told.items() if (record := records.get(id)) and (old is None or old != record)],
            [old for id, old in told.items() if old and old != records.get(id)],
        )

    def _read(self, now: Stamp) -> None:
        try:
            if now and not self.path.is_file():  # Reading a pipe or a device may never end.
                raise OSError("it is not a regular file")
            content = _as_utf8(self.path.read_bytes()) if now else b""
        except (OSError, UnicodeError) as error:
            self.problems = [Problem(self.path, None, f"cannot be read: {error}")]
            return
        self.stamp = now
        if not self._is_start_of(content):
            self._told = self.records | self._told
            self._start_afresh()
        self._read_on(content[sum(map(len, self._chunks)) :])

    def _is_start_of(self, content: bytes) -> bool:
        starts = accumulate(map(len, self._chunks), initial=0)
        return self._ends_a_line and all(map(content.startswith, self._chunks, starts))

    @property
    def _ends_a_line(self) -> bool:
        return bool(self._chunks) and self._chunks[-1].endswith(b"\n")

    def _start_afresh(self) -> None:
        self.records: dict[str, Record] = {}
        self.problems = []
        self.retracted: set[str] = set()
        self._chunks: list[bytes] = []  # what has been read of the file
        self._lines = 0

    def _read_on(self, chunk: bytes) -> None:
        lines = chunk.split(b"\n")
        for number, line in enumerate(lines, self._lines + 1):
            record = _record(line)
            if isinstance(record, str):
                if line.strip():
                    self.problems.append(Problem(self.path, number, f"{record}; the line is kept, but not used"))
            elif record.retracts:
                self.retracted.add(record.retracts)
                self._told.setdefault(record.retracts, self.records.pop(record.retracts, None))
            elif record.id not in self.retracted and record.id not in self.records:
                self.records[record.id] = record
                self._told.setdefault(record.id)
        self._chunks += [chunk] if chunk else []
        self._lines += len(lines) - 1


class Store(RecordFile):
    """The project's own file, which any number of processes may write at once."""

    def __init__(self, root: Path) -> None:
        super().__init__(root / FOLDER / "examples.jsonl")
        self._root = root

    def add(self, records: Sequence[Record]) -> None:
        """They are on the disk when this returns."""
        lines = b"".join(_line(record) for record in records)
        with writing(self._root, self.path), self.path.open("ab+", buffering=0) as file:
            size, is_in_step = file.seek(0, os.SEEK_END), self._is_in_step
            file.seek(0)
            if _is_utf16(file.read(2)):
                replace_file(self.path, _ended(_as_utf8(self.path.read_bytes())) + lines)
                return
            file.seek(max(size - 1, 0))
            rest = lines if file.read(1) in (b"", b"\n") else b"\n" + lines  # A killed writer may leave half a line.
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(size)
                raise
            if is_in_step and (now := stamp(self.path)) and now[2] == size + len(lines):
                self.stamp = now
                self._read_on(lines)

    def forget(self, ids: Collection[str], annotator: str) -> None:
        """Remove the records' text, and leave retractions so that a merge cannot bring them back."""
        retractions = [
            new_record(annotator=annotator, kind="retraction", origin="quick-fix", retracts=id) for id in ids
        ]
        gone = self.retracted | set(ids)
        with writing(self._root, self.path):
            is_in_step = self._is_in_step and not self.problems  # Problems have line numbers, which would move.
            lines = _ended(_as_utf8(self.path.read_bytes())).split(b"\n")
            kept = b"\n".join(line for line in lines if not _has_id(line, gone))
            added = b"".join(map(_line, retractions))
            replace_file(self.path, kept + added)
            if is_in_step:
                self.stamp, self._chunks, self._lines = stamp(self.path), [kept], kept.count(b"\n")
                self._read_on(added)

    @property
    def _is_in_step(self) -> bool:
        """Whether the whole file has been read, so that our own write need not be read back."""
        return self._ends_a_line and stamp(self.path) == self.stamp


@contextlib.contextmanager
def writing(root: Path, path: Path) -> Iterator[None]:
    """Hold the lock on the project's `.plainsense` folder, in order to write `path` in it."""
    from filelock import FileLock

    folder = root / FOLDER
    for written in (path, folder / "lock"):
        require_inside(written, root)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=20):
            for name, content in _COMPANIONS.items():
                if not os.path.lexists(folder / name):
                    replace_file(folder / name, content.encode())
            yield
    except (OSError, UnicodeError) as error:
        raise PlainsenseError(f"Could not write {path}: {getattr(error, 'strerror', None) or error}") from error


def _record(line: bytes) -> Record | str:
    """The record, or what is wrong with the line."""
    try:
        record = _decode(line)
        if record.version == VERSION:
            return record
        fault = f"unknown format version {record.version}"
    except ValueError as error:
        fault = "a merge-conflict marker" if line.startswith(_CONFLICT_MARKS) else f"a damaged record ({error})"
    with contextlib.suppress(ValueError):
        if (version := msgspec.json.decode(line, type=_Versioned).version) > VERSION:
            return f"a record of format version {version}, from a newer Plainsense"
    return fault


def _has_id(line: bytes, ids: Collection[str]) -> bool:
    try:
        return _decode_id(line).id in ids and isinstance(_record(line), Record)
    except ValueError:
        return False


def _line(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def _ended(content: bytes) -> bytes:
    return content if content[-1:] in (b"", b"\n") else content + b"\n"


def _is_utf16(content: bytes) -> bool:
    return content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _as_utf8(content: bytes) -> bytes:
    """Bytes, not text, so that one damaged line leaves the others readable."""
    return content.decode("utf-16").encode() if _is_utf16(content) else content.removeprefix(codecs.BOM_UTF8)
