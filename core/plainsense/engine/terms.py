"""One word, one meaning: where a sense is used, and which terms are used in two senses."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from plainsense.engine.document import Document, Place
from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import POS_NAMES, Sense
from plainsense.lexicon.glossary import spelling
from plainsense.lexicon.lemmas import WORDNET_POS, base_forms, lemma_at
from plainsense.senses.ranking import Choice
from plainsense.senses.vectors import Vector, sense_matrix, unit, word_vector
from plainsense.senses.words import Word
from plainsense.syntax.encoder import SENSE_SIZE
from plainsense.syntax.tree import Parse, Tree

_LEAST_CONFIDENCE, _LEAST_DOUBT, _MOST_MISTAKES = 0.75, 0.03, 0.5
_ALIKE_SENSES, _ALIKE_USES = 0.5, 0.6  # cosines


@dataclass(frozen=True, slots=True)
class Use:
    """A word in a document. `line` and `column` count from 1."""

    path: str
    start: int
    end: int
    line: int
    column: int
    sentence: str


@dataclass(frozen=True, slots=True)
class Meaning:
    id: str
    gloss: str
    uses: int
    example: Use  # the clearest


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    pos: str
    meanings: list[Meaning]  # commonest first


class _Sighting(NamedTuple):
    sense: Sense
    doubt: float
    use: Use
    vector: Vector


def term_at(tree: Tree, tokens: Sequence[int]) -> tuple[str, str]:
    """These words as a glossary would list them, and their part of speech if it is one that has a name."""
    top = next(token for token in reversed(tokens) if tree.heads[token] not in tokens)
    term, spans = "", tree.sentence.spans
    for token in tokens:
        word, is_name = tree.words[token], tree.pos[token] == "PROPN" or spans[token].code
        if word[1:] != word[1:].lower():
            word = word.removesuffix("s") if word[:-1].isupper() else word
        elif not is_name:
            word = lemma_at(tree, token) if token == top else word.lower()
        is_joined = token - 1 in tokens and spans[token - 1].end == spans[token].start
        term += word if is_joined else f" {word}"
    return term.strip(), POS_NAMES.get(WORDNET_POS.get(tree.pos[top], ""), "")


def uses_of(document: Document, word: Word, sense: Sense | None) -> Iterator[tuple[int, int]]:
    """Where the word has this sense, as source ranges. Only sentences that could hold the word are parsed."""
    opening = _stem(word.lemma)
    places = [place for place in document.places if any(opening in _stems(each) for each in place.sentence.words)]
    for place, parse in zip(places, document.project.parser.parse_all(each.sentence for each in places), strict=True):
        for found in document.words(parse):
            if found.key == word.key and _family(chosen(document.sense(place, parse, found))) == _family(sense):
                yield place.span(found.tokens[0], found.tokens[-1])


def chosen(choice: Choice) -> Sense | None:
    return choice.senses[0][0] if choice.senses else None


def terms_in_two_senses(documents: Iterable[tuple[str, Document]]) -> list[Term]:
    """Given each document with its path. Only confident uses count, and only senses that are far apart."""
    sightings: dict[str, dict[str | None, list[_Sighting]]] = defaultdict(lambda: defaultdict(list))
    for path, document in documents:
        for place, parse, choice in _confident_choices(document):
            sense, confidence = choice.senses[0]
            start, end = place.span(choice.word.tokens[0], choice.word.tokens[-1])
            line, column = document.lines.locate(start)
            use = Use(path, start, end, line + 1, column + 1, place.sentence.text)
            vector = unit(word_vector(parse, choice.word.head))
            sightings[choice.word.key][_family(sense)].append(_Sighting(sense, 1 - confidence, use, vector))
    found = (_term(list(by_sense.values())) for _, by_sense in sorted(sightings.items()))
    return [term for term in found if len(term.meanings) > 1]


def _term(by_sense: list[list[_Sighting]]) -> Term:
    total, meanings, kept = sum(map(len, by_sense)), list[Meaning](), dict[Sense, Vector]()
    for own in sorted(by_sense, key=len, reverse=True):
        sense, _, example, _ = min(own, key=lambda each: each.doubt)
        usage = unit(np.sum([each.vector for each in own], axis=0))
        # Among a common word's many uses, a few confident mistakes are to be expected.
        is_real = total * math.prod(max(each.doubt, _LEAST_DOUBT) for each in own) <= _MOST_MISTAKES
        # Two senses that these documents use in the same way are shades of one, whatever the dictionary says.
        is_apart = sense.inventory == "glossary" or all(usage @ other < _ALIKE_USES for other in kept.values())
        if is_real and is_apart and all(_differ(sense, other) for other in kept):
            kept[sense] = usage
            meanings.append(Meaning(sense.id, sense.gloss, len(own), example))
    return Term(sense.lemma.replace("_", " "), POS_NAMES[sense.pos], meanings)


def _confident_choices(document: Document) -> Iterator[tuple[Place, Parse, Choice]]:
    """Headings are left out: they give too little to go by."""
    project, places = document.project, [place for place in document.places if place.block.kind != "heading"]
    for place, parse in zip(places, project.parser.parse_all(place.sentence for place in places), strict=True):
        for word in document.words(parse):
            if project.glossary.senses(word.lemma, word.pos) or _can_differ(word.lemma, word.pos):
                choice = document.sense(place, parse, word)
                if choice.senses and choice.senses[0][1] >= _LEAST_CONFIDENCE:
                    yield place, parse, choice


@lru_cache(maxsize=10_000)
def _can_differ(lemma: str, pos: str) -> bool:
    """The senses of verbs and adjectives shade into one another too much to be listed."""
    return pos == "n" and any(_differ(*pair) for pair in combinations(dictionary.senses(lemma, pos), 2))


def _differ(one: Sense, other: Sense) -> bool:
    """Whether a writer would agree. Everyday words such as "time" have many senses, and that is no fault."""
    if "glossary" in (one.inventory, other.inventory):
        return True
    if {one.field, other.field} <= {None, "general"} or _family(one) == _family(other):
        return False
    ids = [sense.id for sense in dictionary.senses(one.lemma, one.pos)]
    first, second = unit(sense_matrix(one.lemma, one.pos)[[ids.index(one.id), ids.index(other.id)], :SENSE_SIZE])
    return float(first @ second) < _ALIKE_SENSES


def _family(sense: Sense | None) -> str | None:
    return dictionary.leader(sense.id) if sense else None


def _stem(word: str) -> str:
    return spelling(word.lower().replace("_", " ")).partition(" ")[0][:3]


@lru_cache(maxsize=50_000)
def _stems(word: str) -> frozenset[str]:
    forms = (form for pos in POS_NAMES for form in base_forms(word.lower(), pos))
    return frozenset(_stem(form) for form in (word, word.replace("-", ""), *forms))
