"""Read and write users' files."""

import os
import shutil
import stat
import uuid
from pathlib import Path

from plainsense.errors import PlainsenseError

MOST_BYTES = 20_000_000
Stamp = tuple[int, int, int] | None


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """With line ends as they are, and without a byte order mark."""
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise PlainsenseError(f"{path}: is a folder")
        with path.open("rb") as file:
            return decode(file.read(most_bytes + 1), str(path), most_bytes)
    except OSError as error:
        raise PlainsenseError(f"{path}: {error.strerror}") from error


def decode(content: bytes, name: str, most_bytes: int = MOST_BYTES) -> str:
    from charset_normalizer import from_bytes

    if len(content) > most_bytes:
        raise PlainsenseError(f"{name}: is larger than the limit of {most_bytes // 10**6} MB")
    # The prose is English, so the legacy encoding that people really use is Windows-1252.
    encodings = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    matches = from_bytes(content, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False)
    texts = (str(match) for name in encodings for match in matches if name in match.could_be_from_charset)
    text = next((text for text in texts if "\0" not in text and (b"\0" not in content or " " in text)), None)
    if text is None:
        raise PlainsenseError(f"{name}: is not text in UTF-8, UTF-16 or Windows-1252")
    return text.removeprefix("\ufeff")


def stamp(path: Path) -> Stamp:
    """Changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def require_inside(path: Path, root: Path) -> None:
    """A workspace may come from anyone, so neither its links nor its settings may lead a write out of it."""
    if not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        raise PlainsenseError(f"{path} leads outside the project {root}, so nothing was written there")


def replace_file(path: Path, content: bytes) -> None:
    """All or nothing, whenever the process or the disk gives out."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
