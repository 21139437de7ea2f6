"""Decide what each phrase of a sentence hangs from."""

from collections.abc import Sequence
from dataclasses import dataclass

from plainsense.attachments.evidence import Question, gather
from plainsense.attachments.sites import Site, candidates, sites
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence, shipped_ranker
from plainsense.examples.records import Record
from plainsense.syntax.tree import Parse

_BEYOND_DOUBT = 0.998  # No shipped or learned example overturns the encoder here, so they are not looked up.
_DISSENT = 0.12
"""People often name another head than one that the ranker is sure of. Chosen on the development how-to guides."""


@dataclass(frozen=True, slots=True)
class Attachment:
    site: Site
    heads: dict[int, float]  # each candidate's probability, likeliest first
    reason: Evidence
    record: Record | None = None  # a person's decision on this very phrase

    @property
    def head(self) -> int:
        return next(iter(self.heads))

    def confidence(self, head: int) -> float:
        """The probability that a person would name this head. Only a person's own decision is certain."""
        noise = 0 if self.reason.source == "decision" else _DISSENT
        return (1 - noise) * self.heads[head] + noise / len(self.heads)


def attach(parse: Parse, knowledge: Knowledge, document: str | None = None) -> tuple[Parse, list[Attachment]]:
    """The tree after all evidence is applied, and what was decided at each site."""
    tree, attachments = parse, []
    for site in sites(parse):
        record = knowledge.own.prevailing(records_on(parse, site.anchor, knowledge), document)
        attachment = rank(parse, site, candidates(parse, site), knowledge, record)
        tree = tree.reattached(site.dependent, attachment.head)
        if (head := tree.heads[site.dependent]) != attachment.head:  # An earlier choice has ruled this one out.
            attachment = Attachment(site, {head: 0.0} | attachment.heads, Evidence("constraints", 0), record)
        attachments.append(attachment)
    return tree, attachments


def rank(
    parse: Parse, site: Site, heads: Sequence[int], knowledge: Knowledge, record: Record | None = None
) -> Attachment:
    if (chosen := decided_head(parse, record)) is not None:
        return Attachment(site, {chosen: 1.0} | {h: 0.0 for h in heads if h != chosen}, Evidence("decision", 1), record)
    if len(heads) == 1:
        return Attachment(site, {heads[0]: 1.0}, Evidence("constraints", 1, "the only possible word"), record)
    question, own = Question.of(parse, site, heads, knowledge), parse.head_probabilities(site.dependent)
    if own[heads[0]] > _BEYOND_DOUBT and not question.has_checked_examples:
        chances = {head: own[head] for head in sorted(heads, key=lambda head: -own[head])}
        return Attachment(site, chances, Evidence("encoder", 1), record)
    ranker, evidence = shipped_ranker("attachments"), gather(question)
    probabilities = ranker.probabilities(evidence)
    order = sorted(range(len(heads)), key=lambda place: -probabilities[place])
    reason = ranker.decider(evidence[order[0]], evidence[order[1]])
    return Attachment(site, {heads[place]: probabilities[place] for place in order}, reason, record)


def records_on(parse: Parse, anchor: int, knowledge: Knowledge) -> list[Record]:
    return knowledge.own.at(parse.sentence.text, "attachment", parse.sentence.spans[anchor].start)


def decided_head(parse: Parse, record: Record | None) -> int | None:
    tokens = parse.sentence.covering(*record.answer.head) if record and record.answer and record.answer.head else []
    return tokens[-1] if tokens else None
