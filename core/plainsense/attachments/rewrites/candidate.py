"""A candidate is a few changes to a sentence, made of its own tokens and of new words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from plainsense.attachments.contests import Contest


class Respelt(NamedTuple):
    """An old token in another form, or a word that takes its place in the tree."""

    token: int
    text: str


Piece = str | range | Respelt
"""New words with spaces between them, a run of old tokens, or one old token changed."""


class Change(NamedTuple):
    """The tokens from `start` up to `stop` give way to the pieces."""

    start: int
    stop: int
    pieces: tuple[Piece, ...]


class Bond(NamedTuple):
    """In the new tree, a copy of one old token must hang under a copy of another, with no rival head between."""

    dependent: int
    head: int


class Candidate(NamedTuple):
    changes: list[Change]
    bonds: list[Bond]


Move = Callable[[Contest, int, int], Iterator[list[Change]]]
"""One way to reword. Given the head that is meant and its rival, it yields nothing where it does not apply."""


def run(first: int, last: int) -> range:
    return range(first, last + 1)


def insert(before: int, *pieces: Piece) -> Change:
    return Change(before, before, pieces)


def swap(first: int, last: int, *pieces: Piece) -> Change:
    return Change(first, last + 1, pieces)
