"""A project's own terms. They outrank every dictionary sense."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.lemmas import WORDNET_POS, base_forms, lemma_at
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Tree


class Entry(NamedTuple):
    term: str
    definition: str
    pos: str | None  # n, v, a or r
    examples: tuple[str, ...]
    path: Path
    line: int


class Glossary:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: dict[str, Entry] = {}  # by sense id
        self._senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
        self._by_first_word: dict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
        for entry in entries:
            words = tuple(word.lower() for word in Sentence.of(entry.term).words)
            lemma, pos = "_".join(words), entry.pos or _implied_pos(words, entry.definition)
            senses = self._senses[lemma, pos]
            id = f"glossary:{lemma}.{pos}.{len(senses) + 1}"
            senses.append(Sense(id, lemma, pos, entry.definition, entry.examples, "glossary"))
            self.entries[id] = entry
            self._by_first_word[words[0]][words] = None

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        return self._senses.get((lemma, pos), [])

    def terms_in(self, tree: Tree) -> list[tuple[tuple[int, ...], str, str]]:
        """The tokens, lemma and part of speech of each use of a term, longest first."""
        if not self.entries:
            return []
        forms = [_forms(tree, token) for token in range(len(tree.heads))]
        found = [
            (tokens, "_".join(words), pos)
            for first, own in enumerate(forms)
            for form in own
            for words in self._by_first_word.get(form, ())
            for tokens in _matches(tree, forms, first, words)
            if (pos := self._pos(tree, tokens, "_".join(words)))
        ]
        return sorted(found, key=lambda term: -len(term[0]))

    def _pos(self, tree: Tree, tokens: tuple[int, ...], lemma: str) -> str | None:
        defined = [pos for pos in dictionary.POS_NAMES if self.senses(lemma, pos)]
        top = next(token for token in tokens if tree.heads[token] not in tokens)
        used = WORDNET_POS.get(tree.pos[top], "")
        if used in defined:
            return used
        # "Build" as a verb is not the glossary's noun; but the tagger may be wrong on a word that it never saw.
        is_other_word = used in dictionary.parts_of_speech(lemma) or (
            not used and tree.pos[top] not in ("X", "SYM", "NUM")
        )
        return None if is_other_word and len(tokens) == 1 else defined[0]


def _implied_pos(words: tuple[str, ...], definition: str) -> str:
    known = dictionary.parts_of_speech("_".join(words))
    if definition.lower().startswith("to "):
        return "v"
    return next((pos for pos in dictionary.POS_NAMES if pos in known), "n")


def _forms(tree: Tree, token: int) -> list[str]:
    word = tree.lower[token]
    inflected = base_forms(word, "v" if tree.pos[token] == "VERB" else "n")
    lemma = lemma_at(tree, token).lower()
    return [*dict.fromkeys((word, lemma, *(() if dictionary.parts_of_speech(lemma) else inflected)))]


def _matches(tree: Tree, forms: list[list[str]], first: int, words: tuple[str, ...]) -> Iterator[tuple[int, ...]]:
    tokens = tuple(range(first, first + len(words)))
    if tokens[-1] < len(forms) and all(word in forms[token] for token, word in zip(tokens, words, strict=True)):
        yield tokens
    elif len(words) == 2 and (particle := tree.child(first, "compound:prt")) and words[1] in forms[particle]:
        yield first, particle
