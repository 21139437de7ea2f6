"""Draft the record of a decision. `Project.record` signs and stores it."""

from collections.abc import Sequence
from typing import Any

from plainsense.attachments.contests import Contest
from plainsense.attachments.flags import construction
from plainsense.examples.records import Answer, Origin, Record, Verdict, new_record
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence

_MEANINGS = {"no-head": "goes with no word here", "compound": "one compound", "separate": "separate words"}


def attachment_draft(
    document: str | None, contest: Contest, answer: int | Verdict, suggested: int | None, origin: Origin
) -> Record:
    """`answer` is the head of one of the contest's options, or "clear", "ambiguous" or "no-head"."""
    site, sentence = contest.site, contest.parse.sentence
    return _draft(
        document,
        sentence,
        site.anchor,
        [(site.first, site.last)],
        _reading(contest, answer) if isinstance(answer, int) else _plain(answer),
        origin=origin,
        suggested=None if suggested is None else _reading(contest, suggested),
        construction=construction(contest, answer if isinstance(answer, int) else None),
    )


def sense_draft(
    document: str | None,
    sentence: Sentence,
    word: Word,
    answer: Sense | Verdict | None,
    suggested: Sense | None,
    origin: Origin,
) -> Record:
    """An `answer` of None says that no sense fits."""
    return _draft(
        document,
        sentence,
        word.tokens[0],
        [(token, token) for token in word.tokens],
        _sense(answer) if isinstance(answer, Sense) else _plain(answer or "no-sense"),
        origin=origin,
        suggested=_sense(suggested) if suggested else None,
        word=word.key,
    )


def token_draft(
    document: str | None, sentence: Sentence, tokens: Sequence[int], verdict: Verdict, origin: Origin, **fields: Any
) -> Record:
    """On these tokens: that they are a "compound" or "separate" words, a "note", or that they are the "tokens"."""
    runs = [(token, token) for token in tokens]
    return _draft(document, sentence, tokens[0], runs, _plain(verdict), origin=origin, **fields)


def _plain(verdict: Verdict) -> Answer:
    return Answer(verdict, meaning=_MEANINGS.get(verdict, ""))


def _reading(contest: Contest, head: int) -> Answer:
    return Answer("reading", head=contest.parse.sentence.extent(head, head), meaning=dict(contest.options)[head])


def _sense(sense: Sense) -> Answer:
    return Answer("sense", sense=sense.id, meaning=sense.gloss)


def _draft(
    document: str | None,
    sentence: Sentence,
    anchor: int,
    runs: Sequence[tuple[int, int]],
    answer: Answer,
    **fields: Any,
) -> Record:
    return new_record(
        annotator="",
        kind=answer.verdict,
        document=document,
        sentence=sentence.text,
        code=sentence.atoms,
        anchor=sentence.extent(anchor, anchor),
        spans=tuple(sentence.extent(*run) for run in runs),
        answer=answer,
        **fields,
    )
