"""What the library returns and the command line prints. Offsets are code points into the source."""

from collections.abc import Iterator
from dataclasses import dataclass

from plainsense.attachments import flags, ranking
from plainsense.attachments.contests import phrase_contest
from plainsense.engine.document import Document, Place
from plainsense.engine.rewriting import Rewrite, rewrites
from plainsense.engine.settings import Severity
from plainsense.lexicon.lemmas import lemma_at
from plainsense.senses.ranking import Choice
from plainsense.syntax.tree import Parse

_SHOWN_CANDIDATE = 0.01


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `text` in place of the source from `start` to `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    meaning: str
    probability: float
    rewrite: str | None  # the sentence, reworded to say only this
    head: tuple[int, int]  # the word that the phrase goes with
    edit: Edit | None  # makes the rewrite, and keeps the markup
    head_in_sentence: tuple[int, int]  # `head`, as a range in the finding's `sentence`


@dataclass(frozen=True, slots=True)
class Finding:
    """An ambiguous phrase. `line` and `column` count from 1."""

    start: int
    end: int
    line: int
    column: int
    code: str
    message: str
    readings: tuple[Reading, ...]  # likeliest first
    severity: Severity
    grade: int  # 2: an editor would insist on a rewrite; 1: a fair point
    score: float  # the probability that an editor would mark it
    sentence: str
    phrase: tuple[int, int]  # its range in `sentence`
    modifier: tuple[int, int]  # the range in `sentence` that the readings place differently: the phrase, or a part


@dataclass(frozen=True, slots=True)
class WordSense:
    id: str
    wordnet: str | None
    gloss: str
    confidence: float
    source: str  # the kind of knowledge that decided
    example: str  # what supports it, if that can be shown
    is_sure: bool


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    text: str
    lemma: str
    pos: str
    head: int | None  # an index into the sentence's tokens
    relation: str
    sense: WordSense | None
    tag: str  # Penn Treebank


@dataclass(frozen=True, slots=True)
class Candidate:
    head: int
    meaning: str
    probability: float


@dataclass(frozen=True, slots=True)
class Attachment:
    """A phrase and what it modifies. `dependent` and `head` are indexes into the sentence's tokens."""

    start: int
    end: int
    kind: str
    dependent: int
    head: int
    probability: float
    source: str
    example: str
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class AnalyzedSentence:
    start: int
    end: int
    text: str
    tokens: tuple[Token, ...]
    attachments: tuple[Attachment, ...]


def findings(document: Document) -> Iterator[Finding]:
    """Checking a rewrite takes the encoder, so flags are worked on side by side."""
    return document.project.parser.threads.map(lambda flagged: finding(document, *flagged), list(document.flags()))


def finding(document: Document, place: Place, flag: flags.Flag) -> Finding:
    site = flag.contest.site
    start, end = place.span(site.first, site.last)
    line, column = document.lines.locate(start)
    readings = (_reading(place, *each) for each in zip(flag.readings, rewrites(document, place, flag), strict=True))
    return Finding(
        start,
        end,
        line + 1,
        column + 1,
        f"ambiguous-{site.kind}",
        flag.message,
        tuple(readings),
        document.project.settings.severity_of(site.kind) or "information",
        flag.grade,
        round(flag.score, 3),
        place.sentence.text,
        place.sentence.extent(site.first, site.last),
        place.sentence.extent(*flag.contest.moved),
    )


def _reading(place: Place, reading: flags.Reading, rewrite: Rewrite | None) -> Reading:
    return Reading(
        reading.meaning,
        round(reading.probability, 3),
        rewrite.sentence if rewrite else None,
        place.span(reading.head, reading.head),
        Edit(rewrite.start, rewrite.end, rewrite.text) if rewrite else None,
        place.sentence.extent(reading.head, reading.head),
    )


def sentences(document: Document) -> Iterator[AnalyzedSentence]:
    parses = document.project.parser.parse_all(place.sentence for place in document.places)
    return (analyzed(document, place, parse) for place, parse in zip(document.places, parses, strict=True))


def analyzed(document: Document, place: Place, parse: Parse) -> AnalyzedSentence:
    tree, attachments = document.attachments(parse)
    senses: dict[int, WordSense | None] = {}
    for word in document.words(parse):
        senses |= dict.fromkeys(word.tokens, _sense(document.sense(place, parse, word)))
    tokens = (
        Token(
            *place.span(at, at),
            tree.words[at],
            lemma_at(tree, at),
            tree.pos[at],
            head if head >= 0 else None,
            tree.relations[at],
            senses.get(at),
            tree.tags[at],
        )
        for at, head in enumerate(tree.heads)
    )
    phrases = (_attachment(place, parse, attachment) for attachment in attachments)
    return AnalyzedSentence(*place.span(), place.sentence.text, tuple(tokens), tuple(phrases))


def _sense(choice: Choice) -> WordSense | None:
    if not choice.senses:
        return None
    sense, confidence = choice.senses[0]
    source, _, example = choice.reason
    return WordSense(sense.id, sense.wordnet, sense.gloss, round(confidence, 3), source, example, choice.is_sure)


def _attachment(place: Place, parse: Parse, attachment: ranking.Attachment) -> Attachment:
    site, head = attachment.site, attachment.head
    shown = {
        at: round(attachment.confidence(at), 3)
        for at, chance in attachment.heads.items()
        if chance >= _SHOWN_CANDIDATE or at == head
    }
    meanings = dict(phrase_contest(parse, site, [*shown]).options)
    return Attachment(
        *place.span(site.first, site.last),
        site.kind,
        site.dependent,
        head,
        shown[head],
        attachment.reason.source,
        attachment.reason.example,
        tuple(Candidate(at, meanings[at], chance) for at, chance in shown.items()),
    )
