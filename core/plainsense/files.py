"""Read and write users' files."""

import os
import shutil
import stat
import uuid
from pathlib import Path

from plainsense.errors import PlainsenseError

MOST_BYTES = 20_000_000
Stamp = tuple[int, int, int] | None
# The prose is English, so the legacy encoding that people really use is Windows-1252.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """With line ends as they are, and without a byte order mark."""
    return decode(read_bytes(path, most_bytes), str(path), most_bytes)


def read_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """One byte more than the limit, at most. A pipe or a device is refused, because reading it may never end."""
    try:
        if not stat.S_ISREG(mode := path.stat().st_mode):
            raise PlainsenseError(f"{path}: is {'a folder' if stat.S_ISDIR(mode) else 'not a regular file'}")
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise PlainsenseError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise PlainsenseError(f"{path}: is not a possible file name") from error


def decode(content: bytes, name: str, most_bytes: int = MOST_BYTES) -> str:
    return decode_with_encoding(content, name, most_bytes)[0]


def decode_with_encoding(content: bytes, name: str, most_bytes: int = MOST_BYTES) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    if len(content) > most_bytes:
        raise PlainsenseError(f"{name}: is larger than the limit of {most_bytes // 10**6} MB")
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    for encoding in _ENCODINGS:
        for match in (match for match in matches if encoding in match.could_be_from_charset):
            text = str(match)
            # Almost any bytes are valid UTF-16, but without a byte order mark only prose is taken for it.
            if "\0" not in text and (match.bom or b"\0" not in content or " " in text):
                return text.removeprefix("\ufeff"), encoding
    raise PlainsenseError(f"{name}: is not text in UTF-8, UTF-16 or Windows-1252")


def stamp(path: Path) -> Stamp:
    """Changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def is_inside(path: Path, root: Path) -> bool:
    """Once links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(root.resolve())


def require_inside(path: Path, root: Path) -> None:
    """A workspace may come from anyone, so neither its links nor its settings may lead a write out of it."""
    if not is_inside(path, root):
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


def absolute(path: Path) -> Path:
    """Without following links: a link to a file belongs where it stands."""
    return Path(os.path.abspath(path))  # noqa: PTH100
