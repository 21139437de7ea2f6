"""Turn a sentence into the encoder's input. Training and the product share this."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tokenizers import BertWordPieceTokenizer

from plainsense.syntax.sentences import Sentence

SHAPES = ("lower", "Title", "UPPER", "miXed", "other", "code", "inside a word")
MOST_PIECES_A_WORD = 4
MOST_PIECES = 512  # Past this, each word keeps only its first piece.
_PLAIN_MARKS = str.maketrans("‘’“”‐‑−", "''\"\"---") | {
    ligature: unicodedata.normalize("NFKC", chr(ligature))
    for ligature in range(0xFB00, 0xFB07)  # Text that is copied from a PDF file has "ﬁ" as one character.
}


class Pieces(NamedTuple):
    ids: list[int]
    shapes: list[int]
    firsts: list[int]  # where the root, and then each word, starts among the pieces


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = BertWordPieceTokenizer(str(path), lowercase=True)
        self._root, self._end, self._mask, self._unknown = (
            self._tokenizer.token_to_id(name) for name in ("[CLS]", "[SEP]", "[MASK]", "[UNK]")
        )
        self._word = lru_cache(maxsize=30_000)(self._cut_word)

    def pieces(self, sentence: Sentence) -> Pieces:
        ids, shapes, firsts = [self._root], [SHAPES.index("other")], [0]
        code = [self._mask], [SHAPES.index("code")]
        for span in sentence.spans:
            word_ids, word_shapes = code if span.code else self._word(sentence.text[span.start : span.end])
            firsts.append(len(ids))
            ids += word_ids
            shapes += word_shapes
        if len(ids) >= MOST_PIECES:
            ids, shapes, firsts = [ids[at] for at in firsts], [shapes[at] for at in firsts], [*range(len(firsts))]
        return Pieces([*ids, self._end], [*shapes, SHAPES.index("other")], firsts)

    def _cut_word(self, word: str) -> tuple[list[int], list[int]]:
        readable = word.translate(_PLAIN_MARKS).encode(errors="replace").decode()
        ids = self._tokenizer.encode(readable, add_special_tokens=False).ids or [self._unknown]
        if len(ids) > MOST_PIECES_A_WORD:
            ids = [*ids[: MOST_PIECES_A_WORD - 1], ids[-1]]
        return ids, [SHAPES.index(_shape(word))] + [SHAPES.index("inside a word")] * (len(ids) - 1)


def _shape(word: str) -> str:
    if word.islower():
        return "lower"
    if word.istitle() or word[1:].islower():
        return "Title"
    if word.isupper():
        return "UPPER"
    return "miXed" if word.lower() != word else "other"
