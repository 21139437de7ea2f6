"""Spell a candidate out, with its spaces, commas, capitals and articles put right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from plainsense.attachments.rewrites.candidate import Change, Piece, Respelt
from plainsense.syntax.tree import Tree

_PAIRS = {"(": ")", "[": "]", "{": "}", "“": "”", "‘": "’", '"': '"', "'": "'"}
_STOPS = frozenset(".;:!?")
_CLOSING = _STOPS | {",", ")"}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?!n|mp|d)|us[eaui]|uti|ub|ur[ai]|eu|one\b|once)[aeiou]|x[^aeiou]|hour|honest|8|1[18](?!\d)"
)
_SPOKEN_AS_A_WORD = re.compile(r"[^AEIOU][AEIOU][A-Z]|[^AEIOU]{2}[AEIOU][A-Z]")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    token: int | None  # the old token that it stands for
    is_spaced: bool = True  # from the word before


def spell(tree: Tree, changes: Sequence[Change]) -> list[Word] | None:
    """None if the changes would cut through a word, a quotation or brackets, or set two asides side by side."""
    changes = sorted(changes, key=lambda change: change[:2])
    if any(one.stop > other.start for one, other in pairwise(changes)) or not _cuts_cleanly(tree, changes):
        return None
    pieces: list[Piece] = []
    position = 0
    for start, stop, new in changes:
        pieces += [range(position, start), *new]
        position = stop
    words = [word for piece in (*pieces, range(position, len(tree.words))) for word in _words(tree, piece)]
    words = _with_commas(words)
    if any((one.text, other.text) == (")", "(") and not follows(one, other) for one, other in pairwise(words)):
        return None
    return _with_articles(tree, _with_capitals(tree, _with_spaces(tree, words)))


def text_of(words: Sequence[Word]) -> tuple[str, list[tuple[int, int]]]:
    """The text, and where each word stands in it."""
    text, places = "", []
    for word in words:
        text += " " * word.is_spaced + word.text
        places.append((len(text) - len(word.text), len(text)))
    return text, places


def follows(before: Word, word: Word) -> bool:
    """Whether the two stood side by side in the old sentence too."""
    return before.token is not None and word.token == before.token + 1


def article_for(word: str) -> str:
    opening = re.split(r"[\W_]", word.lstrip("-_./$"))[0]
    letters = re.match(r"[A-Z]{2,}|[A-Za-z](?![a-z])|[b-df-hj-np-tv-xz]+$", opening)
    if letters and (letters[0] == "LED" or not _SPOKEN_AS_A_WORD.match(letters[0])):
        return "an" if opening[0].upper() in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(opening.lower()) else "a"


def _words(tree: Tree, piece: Piece) -> Iterator[Word]:
    if isinstance(piece, str):
        yield from (Word(text, None) for text in piece.split())
    elif isinstance(piece, Respelt):
        yield Word(piece.text, piece.token)
    else:
        yield from (Word(tree.words[token], token) for token in piece)


def _is_glued(tree: Tree, token: int) -> bool:
    spans = tree.sentence.spans
    return 0 < token < len(spans) and spans[token - 1].end == spans[token].start


def _enclosures(tree: Tree) -> list[tuple[int, ...]]:
    """For the place before each token, and for the end, the brackets and quotation marks that are open there."""
    found: list[tuple[int, ...]] = [()]
    for at, word in enumerate(tree.words):
        opened = found[-1]
        if opened and word == _PAIRS[tree.words[opened[-1]]]:
            opened = opened[:-1]
        elif word in _PAIRS and not (word in "'\"" and _is_glued(tree, at) and tree.words[at - 1] not in _PAIRS):
            opened = (*opened, at)
        found.append(opened)
    return found


def _cuts_cleanly(tree: Tree, changes: Sequence[Change]) -> bool:
    enclosures = _enclosures(tree)
    cuts = [edge for change in changes for edge in change[:2]]
    runs = [piece for change in changes for piece in change.pieces if isinstance(piece, range) and piece]
    edges = [*cuts, *(edge for piece in runs for edge in (piece.start, piece.stop))]
    return (
        len({enclosures[cut] for cut in cuts}) == 1
        and all(enclosures[piece.start] == enclosures[piece.stop] for piece in runs)
        and all(not _is_glued(tree, at) or tree.words[at] in _CLOSING or tree.words[at - 1] == "(" for at in edges)
    )


def _with_commas(words: Sequence[Word]) -> list[Word]:
    """Drop each comma that a change has left beside another mark, or at an end."""
    kept: list[Word] = []
    for word in words:
        before = kept[-1] if kept else None
        if before and not follows(before, word):
            if word.text == "," and before.text in (",", "(", ";", ":"):
                continue
            if before.text == "," and word.text in (*_CLOSING, "("):
                kept.pop()
        kept.append(word)
    return kept[:-1] if kept[-1] == Word(",", None) else kept


def _with_spaces(tree: Tree, words: Sequence[Word]) -> list[Word]:
    def is_spaced(before: Word, word: Word) -> bool:
        if word.token is not None and follows(before, word):
            return not _is_glued(tree, word.token)
        return word.text not in _CLOSING and before.text != "("

    spaced = (replace(word, is_spaced=is_spaced(before, word)) for before, word in pairwise(words))
    return [replace(words[0], is_spaced=False), *spaced]


def _with_capitals(tree: Tree, words: list[Word]) -> list[Word]:
    """A capital that only marked a beginning stays at that beginning."""
    openings = [0, *(at + 1 for at, word in enumerate(tree.words[:-1]) if word in _STOPS or word == "(")]
    if ")" in tree.words[1:3] and len(tree.words[(closer := tree.words.index(")")) - 1]) <= 3:
        openings += range(len(tree.words))[closer + 1 : closer + 2]  # after a label such as "(b)"
    marked = {at for at in openings if _has_opening_capital(tree, at)}
    is_capitalized = tree.words[0][0].isupper() or tree.words[-1] == "."
    result = []
    for before, word in zip([None, *words], words, strict=False):
        if before is None:
            opens = is_capitalized and (word.token != 0 or 0 in marked)
        else:
            opens = (
                before.text == "."
                if before.token is None
                else before.token + 1 in marked and before.text in (*_STOPS, "(", ")")
            )
        text = word.text
        if opens and text.islower() and not (word.token is not None and _is_name(tree, word.token)):
            text = text[0].upper() + text[1:]
        elif not opens and word.token in marked:
            text = text[0].lower() + text[1:]
        result.append(replace(word, text=text))
    return result


def _is_name(tree: Tree, token: int) -> bool:
    return tree.sentence.spans[token].code or tree.pos[token] in ("PROPN", "X", "SYM") or tree.words[token] == "I"


def _has_opening_capital(tree: Tree, token: int) -> bool:
    word, following = tree.words[token], tree.words[token + 1 : token + 2]
    if _is_name(tree, token) or not word[0].isupper() or word[1:] != word[1:].lower():
        return False
    return not (tree.pos[token] in ("NOUN", "ADJ") and following and following[0].istitle())


def _with_articles(tree: Tree, words: list[Word]) -> list[Word]:
    for at, (word, following) in enumerate(pairwise(words)):
        is_article = word.text.lower() in ("a", "an") and (word.token is None or tree.pos[word.token] == "DET")
        if is_article and not follows(word, following):
            noun = next((later.text for later in words[at + 1 :] if later.text not in _PAIRS), "")
            words[at] = replace(word, text=word.text[0] + article_for(noun)[1:])
    return words
