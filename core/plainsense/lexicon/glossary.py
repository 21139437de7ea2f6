"""A project's own terms. They outrank every dictionary sense."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from plainsense.lexicon import dictionary
from plainsense.lexicon.dictionary import Sense
from plainsense.lexicon.lemmas import WORDNET_POS, base_forms, lemma_at
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Tree

_PREFIX = "glossary:"
_HYPHEN = re.compile(r"(?<=\w)[-‐‑](?=\w)")
_ACRONYM = re.compile(r"[A-Z][A-Z\d]{0,4}")
_LEAST_SHARED_WORDING = 0.2
_FILLERS = frozenset("a an and are as at be by for from in into is it its of on or that the to used which with".split())


class Entry(NamedTuple):
    term: str
    definition: str  # Without one, the entry is not used.
    pos: str | None  # n, v, a or r
    examples: tuple[str, ...]
    path: Path
    line: int
    id: str = ""  # the glossary's own name for this sense, if it gives one


class Glossary:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: dict[str, Entry] = {}  # by sense id
        self.undefined: dict[str, Entry] = {}  # by `spelling`
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._lemmas: dict[str, str] = {}  # by `spelling`
        self._openings: set[str] = set()  # the first words of each spelling that goes on
        for entry in entries:
            if entry.definition:
                self._add(entry)
            else:
                self.undefined.setdefault(spelling(entry.term), entry)

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        return [sense for sense in self._senses.get(lemma, ()) if sense.pos == pos]

    def successor(self, id: str, definition: str) -> Sense | None:
        """What has become of a sense that once had this id and definition. None if that cannot be told."""
        if not id.startswith(_PREFIX):
            return None
        lemma, pos, *_ = *id.removeprefix(_PREFIX).rsplit(".", 2), ""
        senses = self.senses(lemma, pos) or self._senses.get(lemma, [])
        if same := [sense for sense in senses if sense.id == id or len(senses) == 1]:
            return same[0]
        shares = [_shared_wording(definition, sense.gloss) for sense in senses]
        best = max(shares, default=0)
        return senses[shares.index(best)] if best >= _LEAST_SHARED_WORDING and shares.count(best) == 1 else None

    def terms_in(self, tree: Tree) -> list[tuple[tuple[int, ...], str, str]]:
        """The tokens, lemma and part of speech of each use of a term, longest first."""
        if not self.entries:
            return []
        forms = [_forms(tree, token) for token in range(len(tree.heads))]
        found = [
            (tokens, lemma, pos)
            for first in range(len(forms))
            for tokens, spelled in self._spellings_from(tree, forms, first)
            if (lemma := self._lemmas.get(spelled)) and (pos := self._pos(tree, tokens, lemma))
        ]
        return sorted(found, key=lambda term: -len(term[0]))

    def _add(self, entry: Entry) -> None:
        spelled = spelling(entry.term)
        usual = spelled if spelled.isupper() else "_".join(entry.term.lower().split())
        lemma = self._lemmas.setdefault(spelled, usual)
        pos = entry.pos or _implied_pos(lemma.lower(), entry.definition)
        # Not its place in the file, so that entries can be sorted.
        id = f"{_PREFIX}{lemma}.{pos}.{zlib.crc32((entry.id or entry.definition).encode()):08x}"
        if id not in self.entries:
            self.entries[id] = entry
            self._senses[lemma].append(Sense(id, lemma, pos, entry.definition, entry.examples, "glossary"))
            self._openings.update(spelled[: space.start()] for space in re.finditer(" ", spelled))

    def _spellings_from(self, tree: Tree, forms: list[list[str]], first: int) -> Iterator[tuple[tuple[int, ...], str]]:
        spellings, last = forms[first], first
        while spellings:
            yield from ((tuple(range(first, last + 1)), spelled) for spelled in spellings)
            last += 1
            following = forms[last] if last < len(forms) else []
            spellings = [f"{each} {form}" for each in spellings if each in self._openings for form in following]
        if (particle := tree.child(first, "compound:prt")) is not None and particle > first + 1:
            yield from (((first, particle), f"{form} {tree.lower[particle]}") for form in forms[first])

    def _pos(self, tree: Tree, tokens: tuple[int, ...], lemma: str) -> str | None:
        """None where the sentence has another word that is spelled the same."""
        defined = [sense.pos for sense in self._senses[lemma]]
        top = next(token for token in tokens if tree.heads[token] not in tokens)
        used = WORDNET_POS.get(tree.pos[top], "")
        if len(tokens) == 1 and tree.sentence.spans[top].code:
            is_other_word = not lemma.isupper() and lemma.isalpha() and bool(dictionary.parts_of_speech(lemma))
        elif used in defined or lemma.isupper():
            is_other_word = False
        elif len(tokens) > 1:
            is_other_word = tree.child(top, "obj") in tokens  # "Check valve 3" is not about a check valve.
        elif used:
            # "Build" as a verb is not the glossary's noun; but the tagger may be wrong on a word that it never saw.
            is_other_word = used in dictionary.parts_of_speech(lemma_at(tree, top))
        else:
            is_other_word = tree.pos[top] not in ("X", "SYM", "NUM", "INTJ")
        return None if is_other_word else used if used in defined else defined[0]


def spelling(term: str) -> str:
    """The same for all ways to write a term. Only an acronym keeps its capitals, so that "CAN" is not "can"."""
    if _ACRONYM.fullmatch(term):
        return term
    return _folded(" ".join(Sentence.of(term).words))


def _folded(text: str) -> str:
    return _HYPHEN.sub(" ", unicodedata.normalize("NFKC", text).lower().replace("’", "'"))


def _forms(tree: Tree, token: int) -> list[str]:
    """The spellings of the terms that this token could be."""
    word, lower = tree.words[token], tree.lower[token]
    acronyms = [word.removesuffix("s")] if _ACRONYM.fullmatch(word.removesuffix("s")) else []
    if tree.sentence.spans[token].code:
        return [*acronyms, spelling(lower)]
    lemma = lemma_at(tree, token)
    guesses = [] if dictionary.parts_of_speech(lemma) else [*base_forms(lower, "n"), *base_forms(lower, "v")]
    if tree.tags[token] in ("NNS", "NNPS"):
        guesses += base_forms(lower, "n")
    return [*dict.fromkeys((*acronyms, *map(_folded, (lower, lemma, *guesses))))]


def _implied_pos(lemma: str, definition: str) -> str:
    known, opening = dictionary.parts_of_speech(lemma), definition.lower().partition(" ")[0]
    if opening == "to" or ("v" in known and _uses(opening, "v") > 3 * _uses(opening, "nar")):
        return "v"
    return "n" if opening in ("a", "an", "the") else next((pos for pos in dictionary.POS_NAMES if pos in known), "n")


def _uses(word: str, parts_of_speech: str) -> int:
    return sum(sense.count + 1 for pos in parts_of_speech for sense in dictionary.senses(word, pos))


def _shared_wording(one: str, other: str) -> float:
    first, second = ({word[:5] for word in {*re.findall(r"\w+", text.lower())} - _FILLERS} for text in (one, other))
    return 2 * len(first & second) / max(len(first) + len(second), 1)
