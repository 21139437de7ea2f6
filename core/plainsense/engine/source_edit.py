"""Carry a reworded sentence over into the source, with its inline markup and its line breaks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from plainsense.attachments.rewrites.wording import Word, follows, text_of
from plainsense.engine.document import Place
from plainsense.markup import Inline, Prose, reread
from plainsense.syntax.sentences import Sentence, split_sentences

_WRAP = re.compile(r"[ \t]?(?:\r\n?|\n)[\s>#*/;%!|-]*")
"""A line break that only wraps the text, with the indentation and marks that open the next line."""


class SourceEdit(NamedTuple):
    start: int
    end: int
    text: str
    sentences: list[tuple[int, Sentence]]  # as the reader finds them afterwards, with their offsets in the new wording


def source_edit(prose: Prose, place: Place, words: Sequence[Word]) -> SourceEdit | None:
    """None unless the edited source reads as these words, and the rest of the block as it did."""
    layout = _Layout(prose.source, place)
    text = layout.written(words)
    if text is None:
        return None
    start, end, text = _narrowed(prose.source, layout.start, layout.end, text)
    if place.block.has_fixed_width and len(text) != end - start:
        return None
    # With no old blocks to shift, this costs the same in a long document as in a short one.
    edited = reread(replace(prose, blocks=(), switches=()), prose.source[:start] + text + prose.source[end:])
    block, wording = place.block, text_of(words)[0]
    expected = block.text[: place.offset] + wording + block.text[place.offset + len(place.sentence.text) :]
    for new in edited.blocks:
        if new.start <= start <= new.end and (new.text, new.kind) == (expected, block.kind):
            if len(new.inlines) < len(block.inlines):
                return None
            found = ((offset - place.offset, sentence) for offset, sentence in split_sentences(new.text, new.atoms))
            own = [(offset, sentence) for offset, sentence in found if 0 <= offset < len(wording)]
            # A word that has moved must not end a sentence, or join one to its neighbour.
            count = 1 + sum(word.token is None and word.text == "." for word in words)
            is_intact = len(own) == count and " ".join(each.text for _, each in own) == wording
            return SourceEdit(start, end, text, own) if is_intact else None
    return None


class _Layout:
    """A sentence's source as tokens, each with the markup that opens or closes at it, and the gaps between them."""

    def __init__(self, source: str, place: Place) -> None:
        self.source, self.words = source, place.sentence.words
        self.bare = [place.span(at, at) for at in range(len(self.words))]
        self.spans = list(self.bare)
        self.inlines: list[tuple[Inline, list[int]]] = []
        for inline in sorted(place.block.inlines, key=lambda inline: inline[3] - inline[0]):
            self._take(inline)
        self.start, self.end = self.spans[0][0], self.spans[-1][1]

    def _take(self, inline: Inline) -> None:
        outer_start, _, _, outer_end = inline
        inside = [at for at, (start, end) in enumerate(self.bare) if start < outer_end and outer_start < end]
        if not inside:  # A footnote's mark or an anchor goes with the word that it follows.
            for at, (start, end) in enumerate(self.spans):
                if end == outer_start:
                    self.spans[at] = start, outer_end
        elif len(inside) < len(self.bare):
            self.inlines.append((inline, inside))
            first, last = inside[0], inside[-1]
            self.spans[first] = min(self.spans[first][0], outer_start), self.spans[first][1]
            self.spans[last] = self.spans[last][0], max(self.spans[last][1], outer_end)

    def written(self, words: Sequence[Word]) -> str | None:
        gaps = ["", *(self.source[end:start] for (_, end), (start, _) in pairwise(self.spans))]
        joined = {word.token for before, word in pairwise(words) if follows(before, word)}
        if any(at not in joined and gap.strip(" \t\xa0") and not _WRAP.fullmatch(gap) for at, gap in enumerate(gaps)):
            return None
        texts = self._texts(words)
        if texts is None:
            return None
        spaces = [""]
        for before, word in pairwise(words):
            gap = gaps[word.token] if word.token is not None and follows(before, word) else " " * word.is_spaced
            spaces.append(" " if _WRAP.fullmatch(gap) else gap)
        self._wrap(words, gaps, spaces, texts)
        return "".join(space + text for space, text in zip(spaces, texts, strict=True))

    def _texts(self, words: Sequence[Word]) -> list[str] | None:
        """Each piece of markup must stay whole. A second mention of a part of it goes without."""
        tokens = [word.token for word in words]
        plain: set[int] = set()
        for _, inside in self.inlines:
            starts = [at for at in range(len(tokens)) if tokens[at : at + len(inside)] == inside]
            if not starts:
                return None
            whole = {at + step for at in starts for step in range(len(inside))}
            plain |= {at for at, token in enumerate(tokens) if token in inside and at not in whole}
        texts = []
        for at, word in enumerate(words):
            if word.token is None:
                texts.append(word.text)
                continue
            (start, end), (outer_start, outer_end) = self.bare[word.token], self.spans[word.token]
            own = self.source[start:end] if word.text == self.words[word.token] else word.text
            is_marked = [word.token] in (inside for _, inside in self.inlines)
            if at in plain or (word.token in tokens[:at] and not self._is_inline(word.token)):
                if is_marked:
                    return None
                texts.append(own)
            else:
                texts.append(self.source[outer_start:start] + own + self.source[end:outer_end])
        return texts

    def _is_inline(self, token: int) -> bool:
        return any(token in inside for _, inside in self.inlines)

    def _wrap(self, words: Sequence[Word], gaps: Sequence[str], spaces: list[str], texts: Sequence[str]) -> None:
        """Break the lines as often as before: at the same words outside the change, and evenly within it."""
        old = [Word(text, at) for at, text in enumerate(self.words)]
        same_start = _common_length([*map(_key, old)], [*map(_key, words)])
        same_end = _common_length([*map(_key, old[same_start:])][::-1], [*map(_key, words[same_start:])][::-1])
        growth = len(words) - len(old)
        old_widths = _running([" " + self.source[start:end] for start, end in self.spans[same_start:]])
        new_widths = _running([" " + text for text in texts[same_start:]])
        scale = new_widths[len(words) - same_end - same_start] / max(old_widths[len(old) - same_end - same_start], 1)
        earliest = 1
        for at, gap in enumerate(gaps):
            if not _WRAP.fullmatch(gap):
                continue
            free = [
                each for each in range(earliest, len(words)) if spaces[each] == " " and texts[each][0] not in "-+#>=|"
            ]
            if at < same_start or at > len(old) - same_end:
                chosen = at if at < same_start else at + growth
            elif inside := [each for each in free if same_start <= each <= len(words) - same_end]:
                chosen = min(
                    inside, key=lambda each: abs(new_widths[each - same_start] - old_widths[at - same_start] * scale)
                )
            else:
                continue
            spaces[chosen], earliest = gap, chosen + 1


def _key(word: Word) -> tuple[str, int | None]:
    return word.text, word.token


def _running(texts: Sequence[str]) -> list[int]:
    return [*accumulate(map(len, texts), initial=0)]


def _common_length(one: Sequence[object], other: Sequence[object]) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _narrowed(source: str, start: int, end: int, text: str) -> tuple[int, int, str]:
    """Leave out the words at each end that stay the same."""
    old, new = (re.findall(r"\s+|\w+|.", each) for each in (source[start:end], text))
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    return (
        start + len("".join(old[:head])),
        start + len("".join(old[: len(old) - tail])),
        "".join(new[head : len(new) - tail]),
    )
