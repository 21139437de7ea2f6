"""Carry the teacher's parses over to our tokens and to Universal Dependencies, where the schemes surely agree."""

from typing import NamedTuple

from plainsense.syntax.labels import POS, TAGS
from training.items import Item

_SAME_HEAD = frozenset(
    """acl advcl advmod amod appos aux auxpass ccomp compound det dobj mark nsubj nsubjpass nummod poss prt relcl
    xcomp""".split()
)
_PREPOSITIONS = ("prep", "agent", "dative")
_FORMS_OF_BE = frozenset("am is are was were be been being 's 're ’s ’re".split())


class Token(NamedTuple):
    start: int
    end: int
    pos: str
    tag: str
    head: int
    relation: str


class _Parse:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens

    def child(self, index: int, *relations: str) -> int | None:
        own = (i for i, token in enumerate(self.tokens) if token.head == index != i and token.relation in relations)
        return next(own, None)

    def content(self, index: int) -> int:
        """spaCy hangs a phrase from its preposition and a predicate from "be"; we use the content word."""
        token, below = self.tokens[index], None
        if token.pos in ("ADP", "SCONJ") or (token.relation in _PREPOSITIONS and token.tag == "IN"):
            below = self.child(index, "pobj", "pcomp", "prep")
        elif self.text[token.start : token.end].lower() in _FORMS_OF_BE and self.child(index, "expl") is None:
            below = self.child(index, "attr", "acomp") or self.child(index, "prep")
        return index if below is None else self.content(below)

    def arc(self, index: int) -> tuple[int, int] | None:
        token, dependent = self.tokens[index], self.content(index)
        if token.relation == "ROOT":
            return dependent, -1
        head = token.head
        if token.relation == "conj":
            while self.tokens[head].relation == "conj":
                head = self.tokens[head].head
        elif token.relation in _PREPOSITIONS:
            # "Using X", "such as X" and "according to X" have other shapes in our scheme.
            if dependent == index or self.tokens[head].relation in _PREPOSITIONS:
                return None
        elif token.relation not in _SAME_HEAD:
            return None
        return dependent, self.content(head)


def add_teacher_labels(item: Item, parse: list[list[int | str]], weight: float) -> None:
    """Labels that `item` already has are kept."""
    sentence = item.sentence
    teacher = _Parse(sentence.text, [Token._make(token) for token in parse])
    ours = [next(iter(sentence.covering(token.start, token.end)), -1) for token in teacher.tokens]
    if sum(token.relation == "ROOT" for token in teacher.tokens) > 1 or -1 in ours:
        return
    for index, token in enumerate(teacher.tokens):
        own = ours[index]
        if sentence.spans[own].code:
            item.pos[own], item.tags[own] = "PROPN", "NNP"
        elif sentence.spans[own][:2] == token[:2] and token.pos in POS and token.tag in TAGS:
            item.pos[own], item.tags[own] = token.pos, token.tag
        if arc := teacher.arc(index):
            dependent, head = ours[arc[0]], ours[arc[1]] if arc[1] >= 0 else -1
            if dependent != head and dependent not in item.heads:
                item.heads[dependent], item.head_weights[dependent] = head, weight
