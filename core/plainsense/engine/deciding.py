"""Draft the record of a decision. `Project.record` signs and stores it."""

from collections.abc import Sequence
from typing import Any

from plainsense.attachments.contests import Contest
from plainsense.attachments.flags import construction
from plainsense.examples.records import Answer, Origin, Record, Verdict, new_record
from plainsense.lexicon.dictionary import Sense
from plainsense.senses.words import Word
from plainsense.syntax.sentences import Sentence


def attachment_draft(
    document: str | None, contest: Contest, answer: int | Verdict, suggested: int | None, origin: Origin
) -> Record:
    """`answer` is the head of one of the contest's options, or "clear" or "ambiguous"."""
    site, sentence = contest.site, contest.parse.sentence
    return _draft(
        document,
        sentence,
        site.anchor,
        [(site.first, site.last)],
        _reading(contest, answer) if isinstance(answer, int) else Answer(answer),
        origin=origin,
        suggested=None if suggested is None else _reading(contest, suggested),
        construction=construction(contest, answer if isinstance(answer, int) else None),
    )


def sense_draft(
    document: str | None, sentence: Sentence, word: Word, answer: Sense | None, suggested: Sense | None, origin: Origin
) -> Record:
    """An `answer` of None says that no sense fits."""
    return _draft(
        document,
        sentence,
        word.tokens[0],
        [(token, token) for token in word.tokens],
        _sense(answer) if answer else Answer("no-sense"),
        origin=origin,
        suggested=_sense(suggested) if suggested else None,
        word=word.key,
    )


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
