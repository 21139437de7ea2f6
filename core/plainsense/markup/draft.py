"""The draft that a reader writes its prose into, piece by piece, and that keeps the map to the source."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from plainsense.markup.english import FUNCTION_WORDS, is_english
from plainsense.markup.formats import Format
from plainsense.markup.prose import Block, Content, Inline, Kind, Refusal, Run, Span, Switch

MAX_DEPTH = 40
SWITCH = re.compile(r"plainsense-ignore-(next-line|next-paragraph|line|start|end|file)(?![\w])")

_INVISIBLE = r"\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_HIDDEN = re.compile(rf"[^\s\x08]\x08|[{_INVISIBLE}]")  # A backspace overstrikes, as in a formatted man page.
_VISIBLE = re.compile(rf"[^\s{_INVISIBLE}]")
_WIDE_SPACE = re.compile(r"(\s\s+)")
_ADDRESS = re.compile(r"\b(?:https?|ftp|file)://[^\s<>\"]*[^\s<>\".,;:!?)\]'’”]")


class _Open:
    """The block being written."""

    __slots__ = ("atom_depth", "atom_start", "atoms", "floor", "gap", "inlines", "length", "pieces", "runs")

    def __init__(self, floor: int = 0) -> None:
        self.floor = floor
        """Where the block before it ended."""
        self.pieces: list[str] = []
        self.runs: list[Run] = []
        self.atoms: list[Span] = []
        self.inlines: list[Inline] = []
        self.gap: Span | None = None
        self.length = self.atom_start = self.atom_depth = 0


class Draft:
    """Collects blocks. `source` has the length of the real one, but only plain line feeds and no byte order mark."""

    def __init__(self, source: str, format: Format) -> None:
        source = source.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ")
        self.source = "\n" + source[1:] if source.startswith("\ufeff") else source
        self.format = format
        self.blocks: list[Block] = []
        self.refused: list[Refusal] = []
        self.switches: list[Switch] = []
        self.searched_to_end = False
        self.depth = 0
        self._absent: dict[str, int] = {}
        self._open = _Open()
        self._suspended: list[_Open] = []

    def text(self, start: int, end: int) -> None:
        """Add source characters as they stand."""
        piece = self.source[start:end]
        if "  " not in piece and piece.isprintable():
            self._add(piece, start, end)
            return
        for hidden in _HIDDEN.finditer(self.source, start, end):
            self._add_spaced(start, hidden.start())
            start = hidden.end()
        self._add_spaced(start, end)

    def put(self, text: str, start: int, end: int) -> None:
        """Add the text that an entity, an escape or a macro stands for."""
        if text.isspace():
            self.space(start, end)
        else:
            self._add(" ".join(_HIDDEN.sub("", text).split()), start, end)

    def space(self, start: int, end: int) -> None:
        block = self._open
        if block.gap is None:
            block.gap = start, end
        elif block.gap[1] == start:
            block.gap = block.gap[0], end

    def inline(self, outer_start: int, inner_start: int, inner_end: int, outer_end: int) -> None:
        if outer_start < self._open.floor:  # It holds several blocks, and this one has only its closing mark.
            outer_start, inner_start, inner_end = inner_end, outer_end, outer_end
        self._open.inlines.append((outer_start, inner_start, inner_end, outer_end))

    def hide(self, start: int, end: int) -> None:
        """Note inline markup that shows no prose, such as an anchor or a footnote's mark."""
        block = self._open
        if block.gap and block.gap[1] == start and self.source.startswith((".", ",", ";", ":", ")"), end):
            start, block.gap = block.gap[0], None
        self.inline(start, end, end, end)

    def citation(self, start: int, end: int) -> None:
        """A citation is a noun where the sentence needs one ("as shown in [3]"), and otherwise only a mark."""
        word = "".join(self._open.pieces[-1:]).rpartition(" ")[2].lower()
        if word in FUNCTION_WORDS or word in ("", "see") or word.endswith("."):
            self.named_atom("reference", start, end)
        else:
            self.hide(start, end)

    def atom(self, outer_start: int, inner_start: int, inner_end: int, outer_end: int) -> None:
        """Add a placeholder noun that shows its inner range."""
        self.begin_atom()
        if _VISIBLE.search(self.source, inner_start, inner_end):
            self.text(inner_start, inner_end)
        else:
            self.put("X", outer_start, outer_end)
            inner_start, inner_end = outer_start, outer_end
        self.end_atom()
        self.inline(outer_start, inner_start, inner_end, outer_end)

    def named_atom(self, name: str, start: int, end: int) -> None:
        """Add a placeholder noun for markup whose text is made elsewhere, such as a cross-reference."""
        self.begin_atom()
        self.put(name, start, end)
        self.end_atom()
        self.inline(start, start, end, end)

    def begin_atom(self) -> None:
        block = self._open
        if not block.atom_depth:
            block.atom_start = len(block.pieces)
        block.atom_depth += 1

    def end_atom(self) -> None:
        block = self._open
        if block.atom_depth == 1 and block.atom_start < len(block.pieces):
            first = block.runs[block.atom_start][0] + (block.pieces[block.atom_start] == " ")
            block.atoms.append((first, block.length))
        block.atom_depth = max(block.atom_depth - 1, 0)

    def comment(self, start: int, end: int) -> None:
        """Note a comment within the open block."""
        self.switch(start, end)
        self.hide(start, end)

    def switch(self, start: int, end: int) -> None:
        """Note a comment if it is an ignore comment."""
        found = SWITCH.search(self.source, start, end)
        if found and not any(map(str.isalnum, self.source[start : found.start()])):
            self.switches.append(Switch(start, start + len(self.source[start:end].rstrip()), found[1]))

    def finish(self, kind: Kind = "paragraph", *, fixed_width: bool = False) -> None:
        """End the open block, and keep it if it holds English."""
        block = self._open
        if not block.pieces:
            block.inlines.clear()
            block.atom_depth = 0
            return
        block.atom_depth = min(block.atom_depth, 1)
        self.end_atom()
        self._open = _Open(block.runs[-1][3])
        text = "".join(block.pieces)
        atoms = _with_addresses(text, block.atoms) if "://" in text else block.atoms
        if not is_english(_outside(text, atoms) if atoms else text):
            return
        start, end = block.runs[0][2], block.runs[-1][3]
        inlines = [inline for inline in block.inlines if inline[3] > start and inline[0] < end]
        if inlines:
            start, end = min(start, min(inlines)[0]), max(end, *(inline[3] for inline in inlines))
            within = (inline for inline in block.inlines if start <= inline[0] < inline[3] <= end)
            inlines = sorted((a - start, b - start, c - start, d - start) for a, b, c, d in within)
        runs = tuple([(a, b, c - start, d - start) for a, b, c, d in block.runs])
        content = Content(text, kind, tuple(atoms), runs, tuple(inlines), end - start, fixed_width)
        self.blocks.append(Block(start, content))

    def suspend(self) -> None:
        """Set the open block aside for a footnote, so that its sentence can go on afterwards."""
        self._suspended.append(self._open)
        self._open = _Open()

    def resume(self) -> None:
        self.finish()
        self._open = self._suspended.pop()

    @contextmanager
    def aside(self, start: int, end: int) -> Iterator[None]:
        self.suspend()
        yield
        self.resume()
        self.hide(start, end)

    def too_deep(self, start: int, end: int, depth: int = 0) -> bool:
        """Whether this range is nested past the limit, in which case it is noted as refused."""
        if self.depth + depth <= MAX_DEPTH:
            return False
        self.refused.append(Refusal(start, end, f"The markup is nested more than {MAX_DEPTH} levels deep."))
        return True

    @contextmanager
    def excerpt(self, text: str, start: int) -> Iterator["Draft"]:
        """A draft for a copy of the source from `start` on, with some of it blanked out. Its blocks end up here."""
        inner = Draft(text, self.format)
        inner.depth = self.depth + 1
        yield inner
        self.blocks += [Block(block.start + start, block.content) for block in inner.blocks]
        self.refused += [Refusal(a + start, b + start, reason) for a, b, reason in inner.refused]
        self.switches += [Switch(a + start, b + start, scope) for a, b, scope in inner.switches]

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        """Search the rest of the source for a closing mark. A mark that is missing is searched for only once."""
        found = None
        if start < self._absent.get(pattern, len(self.source)):
            found = re.compile(pattern, re.MULTILINE).search(self.source, start)
            if not found:
                self._absent[pattern] = start
        self.searched_to_end |= not found
        return found

    def match_end(self, pattern: re.Pattern[str], start: int) -> int:
        return match_end(pattern, self.source, start)

    def line_end(self, offset: int) -> int:
        end = self.source.find("\n", offset)
        return end if end >= 0 else len(self.source)

    def _add_spaced(self, start: int, end: int) -> None:
        for piece in _WIDE_SPACE.split(self.source[start:end]):
            end = start + len(piece)
            if piece.isspace():
                self.space(start, end)
            else:
                self._add(piece if piece.isprintable() else re.sub(r"\s", " ", piece), start, end)
            start = end

    def _add(self, piece: str, start: int, end: int) -> None:
        """Add text whose only white space is single spaces."""
        if piece[:1] == " ":
            self.space(start, start + 1)
            piece, start = piece[1:], start + 1
        if not piece:
            return
        block = self._open
        length = block.length
        if block.gap and length:
            block.pieces.append(" ")
            block.runs.append((length, length + 1, *block.gap))
            length += 1
        block.gap = None
        if piece[-1] == " ":
            block.gap = end - 1, end
            piece, end = piece[:-1], end - 1
        block.length = length + len(piece)
        block.pieces.append(piece)
        block.runs.append((length, block.length, start, end))


def match_end(pattern: re.Pattern[str], source: str, start: int, end: int = sys.maxsize) -> int:
    """Where a match at `start` ends, or `start` if there is none."""
    found = pattern.match(source, start, end)
    return found.end() if found else start


def blank(text: str) -> str:
    """As many spaces, with the line ends kept."""
    return "\n".join([" " * len(line) for line in text.split("\n")])


def _outside(text: str, atoms: list[Span]) -> str:
    edges = [0, *(edge for atom in atoms for edge in atom), len(text)]
    return " ".join([text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)])


def _with_addresses(text: str, atoms: list[Span]) -> list[Span]:
    """A bare web address is an atom in every format."""
    return merged([*atoms, *(address.span() for address in _ADDRESS.finditer(text))])


def merged(spans: list[Span]) -> list[Span]:
    """In order, with those that overlap joined."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result
