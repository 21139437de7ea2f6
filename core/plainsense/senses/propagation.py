"""Find a word's nearest other uses in its document (Mihalcea and Moldovan, section 3), parsing only those."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice

from plainsense.lexicon.glossary import Glossary
from plainsense.lexicon.lemmas import UNIVERSAL_POS, base_forms, lemma_at
from plainsense.senses.words import Word, content_words
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Parse

MOST_NEIGHBOURS = 2
_REACH = 20_000  # characters
_LONGEST = 50  # Tokens. A longer sentence takes too long to parse for a hover.
_LETTERS = re.compile(r"(?<![\w-])[\w-]+")
_NO_GLOSSARY = Glossary()


class Concordance:
    def __init__(self, sentences: Sequence[Sentence], parse: Callable[[Sentence], Parse]) -> None:
        self._sentences, self._parse = sentences, parse

    def neighbours(self, parse: Parse, word: Word, index: int) -> list[tuple[Parse, Word]]:
        """Nearest first: in its own sentence, then before it, as a reader meets them; failing those, the next one."""
        others = (each for each in _uses(parse, word) if each[1].head != word.head)
        found = sorted(others, key=lambda each: abs(each[1].head - word.head))[:MOST_NEIGHBOURS]
        if not 0 <= index < len(self._sentences):
            return found
        earlier = [*islice(self._mentions(word, index, -1), MOST_NEIGHBOURS - len(found))]
        sentences = earlier if earlier or found else islice(self._mentions(word, index, 1), 1)
        return [*found, *chain.from_iterable(_uses(self._parse(sentence), word)[:1] for sentence in sentences)]

    @cached_property
    def _text(self) -> tuple[str, list[int]]:
        lines = [f"{sentence.text.lower()}\n" for sentence in self._sentences]
        return "".join(lines), [0, *accumulate(map(len, lines))]

    def _mentions(self, word: Word, index: int, step: int) -> Iterator[Sentence]:
        """The sentences on one side that hold a regular form of the word."""
        text, starts = self._text
        lemma = word.lemma.split("_")[-1 if word.pos == "n" else 0]
        stem = lemma.removesuffix("e").removesuffix("y") or lemma
        start, end = (max(starts[index] - _REACH, 0), starts[index])
        if step > 0:
            start, end = starts[index + 1], starts[index + 1] + _REACH
        while (at := (text.find if step > 0 else text.rfind)(stem, start, end)) >= 0:
            passed = at, at + 1
            if (form := _LETTERS.match(text, at)) and _is_form(form[0], lemma, word.pos):
                number = bisect_right(starts, at) - 1
                passed = starts[number], starts[number + 1]
                sentence = self._sentences[number]
                if len(sentence.spans) <= _LONGEST and sentence != self._sentences[index]:
                    yield sentence
            start, end = (passed[1], end) if step > 0 else (start, passed[0])


@lru_cache(maxsize=10_000)
def _is_form(form: str, lemma: str, pos: str) -> bool:
    return form == lemma or lemma in base_forms(form, pos)


def _uses(parse: Parse, word: Word) -> list[tuple[Parse, Word]]:
    if len(word.tokens) > 1:
        return [(parse, other) for other in content_words(parse, _NO_GLOSSARY) if other.key == word.key]
    return [
        (parse, word._replace(tokens=(token,)))
        for token, (pos, form) in enumerate(zip(parse.pos, parse.lower, strict=True))
        if pos == UNIVERSAL_POS[word.pos] and form[0] == word.lemma[0] and lemma_at(parse, token) == word.lemma
        if not parse.sentence.spans[token].code and parse.child(token, "compound:prt") is None
    ]
