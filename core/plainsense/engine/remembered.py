"""The findings of whole files, so that checking an unchanged manual again does not even read its markup."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

import plainsense
from plainsense.engine.cache import digest
from plainsense.engine.project import Project
from plainsense.engine.results import Finding
from plainsense.files import stamp
from plainsense.markup import Format


class Remembered:
    """Findings quote the text, so they are stored masked with a stream that only the same text can make again."""

    def __init__(self, project: Project, text: str, format: Format, name: str | None) -> None:
        self._cache = project.parser.cache
        everything = repr((_program(), project.parser.version, project.state, format, name)).encode() + text.encode()
        self._stream = hashlib.shake_256(everything)
        self._key = digest(hashlib.sha256(everything).digest())

    def recall(self) -> list[Finding] | None:
        blob = self._cache.get(self._key) if self._cache else None
        try:
            return msgspec.json.decode(self._masked(blob), type=list[Finding]) if blob else None
        except ValueError:
            return None

    def keep(self, findings: list[Finding]) -> None:
        if self._cache:
            self._cache.update({self._key: self._masked(msgspec.json.encode(findings))})

    def _masked(self, content: bytes) -> bytes:
        return (int.from_bytes(content) ^ int.from_bytes(self._stream.digest(len(content)))).to_bytes(len(content))


@cache
def _program() -> str:
    """Changes with any file of the engine, since an install from git keeps its version number."""
    files = (path for path in Path(plainsense.__file__).parent.rglob("*.*") if path.suffix != ".pyc")
    return digest(sorted(map(stamp, files), key=str))
