"""Lines as editors count them: ended by LF, CRLF or CR, and by nothing else."""

import re
from bisect import bisect_right

_END = re.compile(r"\r\n?|\n")
_FEED = re.compile("\n")


class Lines:
    """Lines and columns count from 0, and columns are code points."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(end.end() for end in (_END if "\r" in text else _FEED).finditer(text))]

    def locate(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def line(self, number: int) -> str:
        """Without its end."""
        end = self.starts[number + 1] if number + 1 < len(self.starts) else len(self.text)
        return self.text[self.starts[number] : end].rstrip("\r\n")
