"""Offsets to and from the protocol's positions. No other module knows the position encoding."""

from dataclasses import dataclass

from lsprotocol import types

from plainsense.engine.lines import Lines

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, slots=True)
class Positions:
    lines: Lines
    encoding: str

    def position(self, offset: int) -> types.Position:
        line, column = self.lines.locate(offset)
        codec, unit = _CODECS[self.encoding]
        return types.Position(line=line, character=len(self.lines.text[offset - column : offset].encode(codec)) // unit)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(start=self.position(start), end=self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of a line, or of the text, stands for that end."""
        if position.line >= len(self.lines.starts):
            return len(self.lines.text)
        codec, unit = _CODECS[self.encoding]
        before = self.lines.line(position.line).encode(codec)[: position.character * unit]
        return self.lines.starts[position.line] + len(before.decode(codec, "ignore"))

    def offsets(self, range: types.Range) -> tuple[int, int]:
        return self.offset(range.start), self.offset(range.end)
