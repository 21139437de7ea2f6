"""Turn suspects into flags, in the light of a project's decisions and settings."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from plainsense.attachments.contests import Contest
from plainsense.attachments.ranking import decided_head, rank, records_on
from plainsense.attachments.reader_model import Suspect, attestations
from plainsense.examples.dependencies import word_at
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence
from plainsense.examples.records import Construction, Record

Sensitivity = Literal["low", "normal", "high"]
THRESHOLDS: dict[Sensitivity, float] = {"low": 0.37, "normal": 0.37, "high": 0.27}
GRAVE = 0.12
"""From this probability on, a flag has grade 2. The low sensitivity keeps only those."""
_MOST_DOUBT = 0.7  # What is left lets the examples, and a writer's decisions elsewhere, show.


class Reading(NamedTuple):
    head: int
    meaning: str
    probability: float


@dataclass(frozen=True, slots=True)
class Flag:
    contest: Contest
    readings: tuple[Reading, ...]  # likeliest first
    reason: Evidence  # why the first reading is first
    score: float
    grade: int
    record: Record | None  # what a person decided about this very phrase
    is_cleared: bool  # A cleared flag is no finding, but keeps its hover and its rewrites.

    @property
    def message(self) -> str:
        return "Two readings: " + ", or ".join(reading.meaning for reading in self.readings) + "."


def is_raised(suspect: Suspect, sensitivity: Sensitivity) -> bool:
    return suspect.score >= THRESHOLDS[sensitivity] and (sensitivity != "low" or suspect.grave >= GRAVE)


def flag_of(suspect: Suspect, knowledge: Knowledge, document: str | None = None) -> Flag:
    contest = suspect.contest
    records = records_on(contest.parse, contest.site.anchor, knowledge)
    record = knowledge.own.prevailing(records, document)
    probabilities, reason = _probabilities(contest, knowledge, record)
    # Where the phrase really is ambiguous, nothing in the sentence can tell which reading the writer meant.
    doubt, even = 0 if reason.source == "decision" else min(suspect.score, _MOST_DOUBT), 1 / len(contest.options)
    readings = [
        Reading(head, meaning, (1 - doubt) * probabilities[head] + doubt * even) for head, meaning in contest.options
    ]
    readings.sort(key=lambda reading: -reading.probability)
    phrase = construction(contest, None)
    is_cleared = any(each.clears_flag for each in records) or knowledge.is_quieted(
        phrase.link, phrase.modifier, phrase.rivals
    )
    return Flag(contest, tuple(readings), reason, suspect.score, 1 + (suspect.grave >= GRAVE), record, is_cleared)


def construction(contest: Contest, chosen: int | None) -> Construction:
    parse = contest.parse
    rivals = tuple(word_at(parse, option.head) for option in contest.options if option.head != chosen)
    head = None if chosen is None else word_at(parse, chosen)
    return Construction(contest.site.link, word_at(parse, contest.site.modifier), head, rivals)


def _probabilities(contest: Contest, knowledge: Knowledge, record: Record | None) -> tuple[dict[int, float], Evidence]:
    heads = [option.head for option in contest.options]
    if contest.form in ("phrase", "joined") or decided_head(contest.parse, record) is not None:
        attachment = rank(contest.parse, contest.site, heads, knowledge, record)
        weights, reason = {head: attachment.heads[head] for head in heads}, attachment.reason
    else:
        # A tree does not show how far a modifier reaches, so this goes by how often it is seen with each conjunct.
        seen = attestations(contest)
        far = 1 if contest.form == "before" else 0
        wide = 0.8 * ((seen[far] + 2) / (sum(seen) + 4)) ** 0.5
        weights = {heads[far]: wide, heads[1 - far]: 1 - wide}
        reason = Evidence("statistics", 0)
    total = sum(weights.values())
    return {head: weight / total if total else 1 / len(heads) for head, weight in weights.items()}, reason
