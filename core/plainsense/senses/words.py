"""Find what has a sense in a sentence: glossary terms, compounds, phrasal verbs and single content words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.glossary import Glossary
from plainsense.lexicon.lemmas import WORDNET_POS, lemma_at, lemma_of
from plainsense.syntax.tree import Tree

_NAMED = ("noun.person", "noun.location")
_LINK = re.compile(
    r"\b(?:according to|as (?:well|long|soon|far) as|in (?:addition|order) (?:to|that)|in terms of|rather than"
    r"|regarding|such as|with (?:regard|respect) to)\b",
    re.IGNORECASE,
)
"""Prepositions and conjunctions whose words have lost their own senses."""


class Word(NamedTuple):
    tokens: tuple[int, ...]
    lemma: str
    pos: str

    @property
    def key(self) -> str:
        return f"{self.lemma}.{self.pos}"

    @property
    def head(self) -> int:
        """Where its vector is read: a compound at its noun, a phrasal verb at its verb."""
        return self.tokens[-1 if self.pos == "n" else 0]


def content_words(tree: Tree, glossary: Glossary) -> list[Word]:
    """In sentence order, with no token twice. Code, names and unknown words are left out."""
    links = {at for link in _LINK.finditer(tree.sentence.text) for at in tree.sentence.covering(*link.span())}
    starts = [at for at, span in enumerate(tree.sentence.spans) if not (span.code or at in links)]
    terms = (Word(*term) for term in glossary.terms_in(tree))
    compounds = sorted((word for at in starts for word in _compounds(tree, at)), key=lambda word: -len(word.tokens))
    taken: set[int] = set()
    words = []
    for word in (*terms, *compounds, *filter(None, (_single(tree, at) for at in starts))):
        if taken.isdisjoint(word.tokens):
            taken.update(word.tokens)
            words.append(word)
    return sorted(words)


def is_lower_case(tree: Tree, word: Word) -> bool:
    return all(tree.words[token] == tree.lower[token] for token in word.tokens)


def acronym_of(tree: Tree, word: Word) -> str | None:
    """A short noun in capitals, in a sentence that is not. A longer one may as well be a word that is stressed."""
    text = tree.words[word.head].removesuffix("s")
    is_short_noun = word.pos == "n" and len(word.tokens) == 1 and len(text) <= 3
    return text if is_short_noun and text.isupper() and not tree.sentence.text.isupper() else None


def fits_acronym(sense: Sense, acronym: str) -> bool:
    """The "CAN" of a bus is not WordNet's "can", and a manual's "TX" is not Texas."""
    if sense.inventory == "technical" or sense.synset is None:
        return True
    synset = dictionary.synset(sense.synset)
    return acronym in synset.words and synset.category not in ("noun.location", "noun.group")


def _single(tree: Tree, token: int) -> Word | None:
    pos = WORDNET_POS.get(tree.pos[token])
    if pos is None or tree.pos[token] == "AUX" or len(tree.words[token]) < 2:
        return None
    lemma = lemma_at(tree, token)
    for form in dict.fromkeys((lemma, lemma.replace("-", "_"), lemma.replace("-", ""))):
        if pos in dictionary.parts_of_speech(form):
            word = Word((token,), form, pos)
            return None if _is_name(tree, word) else word
    # Before a noun, "long-range" or "knurled" is an adjective, whatever its tag.
    is_modifier = tree.relations[token] in ("amod", "compound") and tree.pos[token] != "PROPN"
    if is_modifier and "a" in dictionary.parts_of_speech(tree.lower[token]):
        return Word((token,), tree.lower[token], "a")
    # Any verb makes a noun such as "troubleshooting", and the dictionary lists few of them.
    if tree.pos[token] == "NOUN" and lemma.endswith("ing"):
        verb = lemma_of(lemma, "VERB", "VBG")
        return Word((token,), verb, "v") if "v" in dictionary.parts_of_speech(verb) else None
    return None


def _is_name(tree: Tree, word: Word) -> bool:
    """An acronym or a compound that the technical lexicon explains is a term, however it is tagged."""
    acronym = acronym_of(tree, word)
    if acronym and not any(fits_acronym(sense, acronym) for sense in dictionary.senses(word.lemma, word.pos)):
        return True
    if tree.pos[word.head] != "PROPN":
        return word.pos == "n" and is_lower_case(tree, word) and _names_only_people_and_places(word.lemma)
    is_term = len(word.tokens) > 1 or tree.words[word.head].removesuffix("s").isupper()
    return not (is_term and any(sense.inventory == "technical" for sense in dictionary.senses(word.lemma, word.pos)))


@lru_cache(maxsize=20_000)
def _names_only_people_and_places(noun: str) -> bool:
    """A manual's "travis" or "geneva" is a tool or a font, and not someone or somewhere that WordNet knows."""
    synsets = (sense.synset if sense.is_name else None for sense in dictionary.senses(noun, "n"))
    return all(id and dictionary.synset(id).category in _NAMED for id in synsets)


def _compounds(tree: Tree, first: int) -> Iterator[Word]:
    is_verb = tree.pos[first] == "VERB"
    if is_verb and (particle := tree.child(first, "compound:prt")) is not None and particle > first:
        lemma = f"{lemma_at(tree, first)}_{tree.lower[particle]}"
        if "v" in dictionary.parts_of_speech(lemma):
            yield Word((first, particle), lemma, "v")
    for opening in dict.fromkeys((tree.lower[first], lemma_at(tree, first) if is_verb else tree.lower[first])):
        last = first + 1
        while last < len(tree.heads) and not tree.sentence.spans[last].code and dictionary.opens_compound(opening):
            for lemma in dict.fromkeys((f"{opening}_{lemma_at(tree, last)}", f"{opening}_{tree.lower[last]}")):
                for pos in sorted(dictionary.parts_of_speech(lemma)):
                    word = Word(tuple(range(first, last + 1)), lemma, pos)
                    if (
                        _is_unit(tree, word)
                        and word.key not in dictionary.false_compounds()
                        and not _is_name(tree, word)
                    ):
                        yield word
            opening, last = f"{opening}_{tree.lower[last]}", last + 1


def _is_unit(tree: Tree, word: Word) -> bool:
    """Whether the tree agrees that these words belong together, in this part of speech."""
    tops = [token for token in word.tokens if tree.heads[token] not in word.tokens]
    if len(tops) != 1:
        return False
    if word.pos in "nv":
        # "The city" and "make it" are entries of WordNet's, and hardly ever meant.
        if tree.pos[word.tokens[0]] in ("DET", "ADP") or tree.pos[word.tokens[-1]] == "PRON":
            return False
        return WORDNET_POS.get(tree.pos[tops[0]]) == word.pos and (word.pos == "n" or tops[0] == word.tokens[0])
    is_closed = all(tree.pos[token] == "PUNCT" or token in word.tokens for token in tree.subtree(tops[0]))
    return is_closed and any(sense.count for sense in dictionary.senses(word.lemma, word.pos))
