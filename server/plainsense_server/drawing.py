"""Draw a finding's sentence as SVG, with an arc from the phrase to the head of each reading."""

import html
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from plainsense.engine.results import Finding
from plainsense_server.wording import percent

_SIZE, _LINE, _STOREY, _MARGIN = 16, 26, 24, 4
_LONGEST_WORD = 40
_EMS = {
    character: width
    for characters, width in {
        "ijl'‘’|": 0.23,
        " .,:;!/\\[]Ift": 0.28,
        '()-r{}"“”*`': 0.34,
        "cksvxyzJ": 0.5,
        "FLTZ": 0.6,
        "ABEKPSVXY&": 0.67,
        "CDGHNOQRUw": 0.74,
        "mM%": 0.84,
        "W@…—": 0.98,
    }.items()
    for character in characters
}
"""About Helvetica's. Each run of text is fitted to the sum, so that the arcs meet their words in any font."""
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class _Glyph(NamedTuple):
    character: str
    offset: int  # in the sentence


_Run = list[_Glyph]
_Range = tuple[int, int]


def draw(finding: Finding, width: int = 720) -> str:
    """An `<svg>` element that wraps at `width` pixels and shrinks to fit its container.

    It has no style sheet, script or id, and is all in `currentColor`. To colour it, set `color` on the classes
    `phrase`, `reading-1` (the likeliest) and `reading-2`.
    """
    heads = (reading.head_in_sentence for reading in finding.readings)
    anchors = [_first_word(finding.sentence, *finding.modifier), *heads]
    lines, arched = _lines(finding.sentence, anchors, width - 2 * _MARGIN)
    parts, baseline = list[str](), _SIZE + _MARGIN - _LINE
    for line in lines:
        baseline += _LINE
        if line is arched:
            baseline += _STOREY * len(finding.readings) + _SIZE // 2
            parts += _arcs(finding, [_middle(line, anchor) for anchor in anchors], baseline - _SIZE)
        parts += _text(finding, line, baseline)
    right, bottom = math.ceil(max(map(_width, lines))) + 2 * _MARGIN, baseline + 2 * _MARGIN + 2
    label = _escaped(f"{finding.sentence} {finding.message}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="plainsense-drawing" role="img"'
        f' aria-label="{label}" viewBox="0 0 {right} {bottom}"'
        f' width="{right}" style="max-width:100%;height:auto" fill="currentColor" font-size="{_SIZE}"'
        f' font-family="Helvetica,Arial,sans-serif">{"".join(parts)}</svg>'
    )


def _first_word(sentence: str, start: int, end: int) -> _Range:
    return start, start + len(sentence[start:end].partition(" ")[0])


def _lines(sentence: str, anchors: Sequence[_Range], width: float) -> tuple[list[_Run], _Run]:
    """The lines, and which of them has the arcs. No line ends under an arc."""
    words = [_word(found, anchors) for found in re.finditer(r"\S+\s*", sentence)]
    held = [at for at, word in enumerate(words) if any(glyph.offset == start for glyph in word for start, _ in anchors)]
    arched = _abridged(words[: held[-1] + 1], held, width)
    lines: list[_Run] = [[]]
    for unit in (*words[: held[0]], arched, *words[held[-1] + 1 :]):
        if lines[-1] and _width(lines[-1] + unit) > width:
            lines.append([])
        lines[-1] += unit
    return lines, next(line for line in lines if arched[0] in line)


def _word(found: re.Match[str], anchors: Sequence[_Range]) -> _Run:
    """A very long one, such as an address, is cut short."""
    glyphs = [_Glyph(character, offset) for offset, character in enumerate(found[0], found.start())]
    starts = [found.start(), *(start for start, _ in anchors)]
    runs = groupby(glyphs, lambda glyph: any(0 <= glyph.offset - start < _LONGEST_WORD for start in starts))
    return [glyph for is_kept, run in runs for glyph in (run if is_kept else _gap(next(run).offset))]


def _abridged(words: Sequence[_Run], held: Sequence[int], width: float) -> _Run:
    """The words from the first held one on. Those farthest from a held one give way until the rest fit."""
    distances = {at: min(abs(at - other) for other in held) for at in range(held[0], len(words))}
    for reach in range(max(distances.values()), -1, -1):
        line: _Run = []
        for is_kept, group in groupby(distances, {at: far <= reach for at, far in distances.items()}.get):
            glyphs = [glyph for at in group for glyph in words[at]]
            line += glyphs if is_kept else _gap(glyphs[0].offset)
        if _width(line) <= width:
            break
    return line


def _gap(offset: int) -> _Run:
    return [_Glyph("…", offset), _Glyph(" ", offset)]


def _text(finding: Finding, line: _Run, baseline: int) -> Iterator[str]:
    def role(glyph: _Glyph) -> tuple[str, bool]:
        heads = (reading.head_in_sentence for reading in finding.readings)
        names = (f"reading-{rank}" for rank, (start, end) in enumerate(heads, 1) if start <= glyph.offset < end)
        is_phrase = finding.phrase[0] <= glyph.offset < finding.phrase[1]
        return next(names, "phrase" if is_phrase else "words"), is_phrase

    edges, at = _edges(line), 0
    for (name, _), group in groupby(line, role):
        text = "".join(glyph.character for glyph in group)
        first, last, at = at + len(text) - len(text.lstrip()), at + len(text.rstrip()), at + len(text)
        if first < last:
            yield (
                f'<text class="{name}" x="{edges[first]:.1f}" y="{baseline}" lengthAdjust="spacingAndGlyphs"'
                f' textLength="{edges[last] - edges[first]:.1f}">{_escaped(text.strip())}</text>'
            )
    if under := [at for at, glyph in enumerate(line) if role(glyph)[1] and glyph.character != " "]:
        left, right = edges[under[0]], edges[under[-1] + 1]
        yield f'<rect class="phrase" x="{left:.1f}" y="{baseline + 5}" width="{right - left:.1f}" height="2"/>'


def _arcs(finding: Finding, points: Sequence[float], ground: int) -> Iterator[str]:
    """The longer arc is the higher. Only the likeliest reading's is solid, so that colour is not needed."""
    origin, *heads = points
    by_length = sorted(range(len(heads)), key=lambda at: abs(heads[at] - origin))
    for at, (reading, head) in enumerate(zip(finding.readings, heads, strict=True)):
        storey = by_length.index(at)
        start = origin + math.copysign(3, origin - head) * (2 * storey - 1)
        rise = _STOREY * (storey + 1) - 6
        # A flat top leaves room for the label of a short arc under a long one.
        top, bend = ground - rise, math.copysign(min(abs(head - start) / 2, 14), head - start)
        curve = f"V{top + 14}q0 -14 {bend:.1f} -14H{head - bend:.1f}q{bend:.1f} 0 {bend:.1f} 14V{ground - 4}"
        dashes = ' stroke-dasharray="5 3"' * bool(at)
        yield (
            f'<g class="reading-{at + 1}"><title>{_escaped(reading.meaning)}</title>'
            f'<path d="M{start:.1f} {ground}{curve}" fill="none" stroke="currentColor" stroke-width="1.6"{dashes}/>'
            f'<path d="M{head:.1f} {ground + 2}l-4 -8h8z"/>'
            f'<text x="{max((start + head) / 2, _SIZE):.1f}" y="{top - 4}" font-size="12"'
            f' text-anchor="middle">{percent(reading.probability)}</text></g>'
        )


def _middle(line: _Run, anchor: _Range) -> float:
    inside = [at for at, glyph in enumerate(line) if anchor[0] <= glyph.offset < anchor[1]]
    edges = _edges(line)
    return (edges[inside[0]] + edges[inside[-1] + 1]) / 2


def _edges(line: _Run) -> list[float]:
    return list(accumulate((_SIZE * _ems(glyph.character) for glyph in line), initial=float(_MARGIN)))


def _width(line: _Run) -> float:
    return _edges(line)[-1] - _MARGIN


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    return _EMS.get(character, 1.0 if unicodedata.east_asian_width(character) in "WF" else 0.56)


def _escaped(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))
