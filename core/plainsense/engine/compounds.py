"""Which tokens make one word, where people have decided it."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from plainsense.examples.records import Record
from plainsense.lexicon.dictionary import POS_NAMES, Sense
from plainsense.lexicon.lemmas import WORDNET_POS, lemma_at
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence
from plainsense.syntax.tree import Tree

Inventory = Callable[[Word], Sequence[Sense]]


def corrected(words: list[Word], tree: Tree, records: Sequence[Record], inventory: Inventory) -> list[Word]:
    """Later records go first, and then the engine's `words`. What is left of a broken compound is single words."""
    if not records:
        return words
    latest = sorted(records, key=attrgetter("time"), reverse=True)
    decided = (word for record in latest for word in _decided(tree, record, inventory))
    loose = (word_of(tree, (token,), inventory) for word in words if word.tokens[1:] for token in word.tokens)
    taken, kept = set[int](), []
    for word in filter(None, (*decided, *words, *loose)):
        if taken.isdisjoint(word.tokens):
            taken.update(word.tokens)
            kept += [word] if word.lemma else []
    return sorted(kept)


def word_of(tree: Tree, tokens: tuple[int, ...], inventory: Inventory) -> Word | None:
    """A compound that no dictionary has takes the senses of its head. None if that has none either."""
    top = next(token for token in reversed(tokens) if tree.heads[token] not in tokens)
    used = [pos] if (pos := WORDNET_POS.get(tree.pos[top])) else []
    spellings = [
        [lemma_at(tree, at) if at == inflected else tree.lower[at] for at in tokens] for inflected in (top, -1)
    ]
    whole = (
        Word(tokens, joint.join(parts), pos)
        for pos in (*used, *POS_NAMES)
        for parts in spellings
        for joint in ("_", "-")
        if tokens[1:]
    )
    by_head = (Word(tokens, lemma_at(tree, top), pos) for pos in used)
    return next((word for word in (*whole, *by_head) if inventory(word)), None)


def recorded_word(sentence: Sentence, record: Record) -> Word | None:
    lemma, _, pos = (record.word or "").rpartition(".")
    tokens = record.tokens_in(sentence)
    return Word(tokens, lemma, pos) if tokens and lemma and pos in POS_NAMES else None


def _decided(tree: Tree, record: Record, inventory: Inventory) -> Iterator[Word | None]:
    tokens = record.tokens_in(tree.sentence)
    if record.verdict == "separate":
        yield from (word_of(tree, (token,), inventory) or Word((token,), "", "") for token in tokens)
    elif record.verdict == "compound" and tokens:
        yield word_of(tree, tokens, inventory)
    elif record.topic == "sense" and (word := recorded_word(tree.sentence, record)) and inventory(word):
        yield word
