"""Cut a block of prose into sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from plainsense.syntax.tokens import Span, tokenize

_STOPS = frozenset({".", "!", "?", "...", "…", "。"})
_CLOSERS = frozenset(")]\"'”’")
_MAY_END_A_SENTENCE = frozenset({"etc.", "inc.", "ltd.", "a.m.", "p.m."})
_SHORT_WORDS = frozenset({"it", "on", "off", "up", "out", "all", "one", "two", "use", "run", "set", "key", "way"})
"""They often end a sentence, and are not abbreviations."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence on its own: the offsets of its tokens are into `text`."""

    text: str
    spans: tuple[Span, ...]

    def __hash__(self) -> int:
        return hash(self.text)

    @classmethod
    def of(cls, text: str, atoms: Iterable[tuple[int, int]] = ()) -> "Sentence":
        """Take `text` as one sentence."""
        return cls(text, tuple(tokenize(text, atoms)))

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "Sentence":
        """Keep the tokens of text that comes already cut."""
        spans, position = [], 0
        for word in words:
            cut = tokenize(word)
            spans.append(Span(position, position + len(word), len(cut) == 1 and cut[0].code))
            position += len(word) + 1
        return cls(" ".join(words), tuple(spans))

    @property
    def words(self) -> list[str]:
        return [self.text[span.start : span.end] for span in self.spans]

    @property
    def atoms(self) -> tuple[tuple[int, int], ...]:
        return tuple((span.start, span.end) for span in self.spans if span.code)

    def extent(self, first: int, last: int) -> tuple[int, int]:
        """The characters from one token to another, both included."""
        return self.spans[first].start, self.spans[last].end

    def covering(self, start: int, end: int) -> list[int]:
        """The tokens that overlap these characters."""
        return [index for index, span in enumerate(self.spans) if span.start < end and start < span.end]


def split_sentences(text: str, atoms: Iterable[tuple[int, int]] = ()) -> list[tuple[int, Sentence]]:
    """Each sentence of a block, with its offset in `text`."""
    spans = tokenize(text, atoms)
    sentences = []
    first = 0
    for last in range(len(spans)):
        if last == len(spans) - 1 or _ends_sentence(text, spans, first, last):
            offset = spans[first].start
            own = tuple(Span(start - offset, end - offset, code) for start, end, code in spans[first : last + 1])
            sentences.append((offset, Sentence(text[offset : spans[last].end], own)))
            first = last + 1
    return sentences


def _ends_sentence(text: str, spans: Sequence[Span], first: int, last: int) -> bool:
    following = spans[last + 1]
    if following.start == spans[last].end:
        return False
    stop = last
    while stop > first and text[spans[stop].start : spans[stop].end] in _CLOSERS:
        stop -= 1
    mark = text[spans[stop].start : spans[stop].end]
    if spans[stop].code or stop == first:
        return False
    opening = text[following.start]
    if mark not in _STOPS:
        return mark.lower() in _MAY_END_A_SENTENCE and opening.isupper()
    if mark == "." and stop == last:
        # A name in lower case may open a sentence, so a bare full stop ends one unless it follows an initial or label.
        before = text[spans[stop - 1].start : spans[stop - 1].end]
        if spans[stop - 1].code:
            return True
        is_label = stop - 1 == first and (len(before) == 1 or before[0].isdigit())
        may_be_short_form = len(before) <= 3 and before.isalpha() and before not in _SHORT_WORDS
        is_short_form = may_be_short_form and text[following.start : following.end].islower() and not following.code
        return not (is_label or is_short_form or opening in ",;)")
    return not opening.islower() or following.code
