"""What speaks for each head of a phrase: the encoder, and SENA's four kinds of knowledge (section 2.2)."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from plainsense.attachments.agreement import is_ruled_out_by_number
from plainsense.attachments.sites import NOMINAL, Site, possible_heads
from plainsense.examples.base import Base, Dependency
from plainsense.examples.dependencies import is_content_word, role_of, word_at
from plainsense.examples.knowledge import Knowledge
from plainsense.examples.ranker import Evidence
from plainsense.lexicon.thesaurus import category, usual_synsets
from plainsense.syntax.tree import Parse

_INFINITIVE_FRAMES = frozenset({24, 25, 28})
_PREPOSITION_FRAMES = {"to": {12, 15, 27}, "from": {16}, "with": {17, 31}, "of": {18}, "on": {13, 19}}
_USUAL_SHARE = 0.02  # of a word's uses that have any one link, before there are counts


@dataclass(frozen=True, slots=True)
class Question:
    """Which of `heads` does the site hang from?"""

    parse: Parse
    site: Site
    heads: Sequence[int]
    words: Sequence[str]  # the heads' base forms
    modifier: str
    knowledge: Knowledge

    @classmethod
    def of(cls, parse: Parse, site: Site, heads: Sequence[int], knowledge: Knowledge) -> "Question":
        return cls(
            parse, site, heads, [word_at(parse, head) for head in heads], word_at(parse, site.modifier), knowledge
        )

    @property
    def has_checked_examples(self) -> bool:
        knowledge, link = self.knowledge, self.site.link
        return any(knowledge.readings(word, link) for word in self.words) or bool(
            knowledge.phrases(link, self.modifier)
        )


Found = Iterator[tuple[int, Evidence]]
"""Evidence, each with the place in `Question.heads` of the head that it is about."""


def encoder(question: Question) -> Found:
    probabilities = question.parse.head_probabilities(question.site.dependent)
    for place, head in enumerate(question.heads):
        yield place, Evidence("encoder", math.log(probabilities[head] + 1e-4))


def checked_examples(question: Question) -> Found:
    """A person's choice speaks for its head and against its rivals, the more so the more alike the two phrases are."""
    knowledge, link = question.knowledge, question.site.link
    for place, word in enumerate(question.words):
        votes: dict[str, float] = {}
        nearest = 0.0, ""
        for record in knowledge.readings(word, link):
            assert record.construction
            chosen, rivals = record.construction.head, record.construction.rivals
            alike = knowledge.similarity(question.modifier, record.construction.modifier)
            faces_same = chosen in question.words and any(rival in question.words for rival in rivals)
            shares = {"head": 1.0, "similar": alike * (alike < 1), "exact": alike == 1, "contest": faces_same}
            shares["repeat"] = faces_same and alike == 1
            for name, share in shares.items():
                name = f"{name} {'for' if word == chosen else 'against'}"
                votes[name] = votes.get(name, 0) + share
            if word == chosen:
                nearest = max(nearest, (alike + faces_same + 0.1, record.sentence))
        for name, count in votes.items():
            if count:
                example = f"“{nearest[1]}”" if nearest[1] else ""
                yield place, Evidence(f"project examples:{name}", math.log1p(count), example)


def checked_phrases(question: Question) -> Found:
    """A phrase that people gave to a verb elsewhere, such as "in design view", is likely to go with a verb here."""
    if is_content_word(question.modifier):
        records = question.knowledge.phrases(question.site.link, question.modifier)
        for place, word in enumerate(question.words):
            alike = [each for each in records if each.construction and (each.construction.head or "")[-2:] == word[-2:]]
            if alike:
                yield place, Evidence("project examples:phrase", math.log1p(len(alike)), f"“{alike[-1].sentence}”")


def shipped_examples(question: Question) -> Found:
    for base in question.knowledge.shipped:
        yield from _matches(question, base)


def learned_examples(question: Question) -> Found:
    base = question.knowledge.learned
    if not base.is_empty and not _checked_match(question):
        yield from _matches(question, base)
        yield from _association(question, base, "learned examples:association")


def _checked_match(question: Question) -> bool:
    """Learned examples never outweigh a checked one: they are silent where one matches."""
    records = (record for word in question.words for record in question.knowledge.readings(word, question.site.link))
    modifiers = {record.construction.modifier for record in records if record.construction}
    return any(question.knowledge.similarity(question.modifier, modifier) for modifier in modifiers)


def _matches(question: Question, base: Base) -> Found:
    for place, word in enumerate(question.words):
        exact, similar, nearest = question.knowledge.match(base, word, question.site.link, question.modifier)
        if exact:
            yield place, Evidence(f"{base.name} examples:exact", math.log1p(exact.weight), _shown(exact))
        if nearest:
            yield place, Evidence(f"{base.name} examples:similar", math.log1p(similar), _shown(nearest))


def _shown(dependency: Dependency) -> str:
    return f"“{dependency}”" + (f" ({dependency.role})" if dependency.role else "")


def statistics(question: Question) -> Found:
    for base in question.knowledge.shipped:
        yield from _association(question, base, f"statistics:{base.name}")


def preference(base: Base, head: str, link: str) -> float:
    """Hindle and Rooth's: how often the head takes this preposition at all, as a log ratio to the usual share."""
    return math.log((base.count(head, link) + 10 * _USUAL_SHARE) / (base.count(head) + 10) / _USUAL_SHARE)


def _association(question: Question, base: Base, source: str) -> Found:
    link = question.site.link
    for place, word in enumerate(question.words):
        linked, seen = base.count(word, link), base.count(word)
        example = f"“{Dependency(word, link, '')}” in {linked:.0f} of {seen:.0f} uses" if linked >= 1 else ""
        yield place, Evidence(source, preference(base, word, link), example)


def constraints(question: Question) -> Found:
    parse, site = question.parse, question.site
    reachable = possible_heads(parse, site)
    role = role_of(site.link, question.modifier)
    for place, (head, word) in enumerate(zip(question.heads, question.words, strict=True)):
        is_noun = parse.pos[head] in NOMINAL
        holds = {
            "crossing": head < site.first and head not in reachable,
            "agreement": is_ruled_out_by_number(parse, site, head),
            "clause on a pronoun": parse.tags[head] == "PRP" and head != parse.heads[site.dependent],
            "time of a thing": role == "time" and is_noun and category(word) in ("noun.artifact", "noun.object"),
            "subcategorization": not is_noun and _takes(word, site.link),
        }
        yield from ((place, Evidence(f"constraints:{name}", 1.0)) for name, is_so in holds.items() if is_so)
        if is_noun and (selected := _selection(question, word)):
            yield place, Evidence("constraints:selection", math.log1p(selected.weight), _shown(selected))


def _takes(verb: str, link: str) -> bool:
    frames = _INFINITIVE_FRAMES if link == "to+" else _PREPOSITION_FRAMES.get(link, set())
    return bool(frames) and any(not frames.isdisjoint(synset.frames) for synset in usual_synsets(verb))


def _selection(question: Question, noun: str) -> Dependency | None:
    """An example of the clause's verb with this noun as its agent or theme."""
    if question.site.link not in ("that+", "-ing+", "-ed+", "to+"):
        return None
    links = {"-ing+": ["agent"], "-ed+": ["theme"]}.get(question.site.link, ["agent", "theme"])
    found = (base.find(question.modifier, link, noun) for base in question.knowledge.shipped for link in links)
    return max(filter(None, found), key=lambda dependency: dependency.weight, default=None)


def heuristics(question: Question) -> Found:
    parse, site = question.parse, question.site
    nearest = min(question.heads, key=lambda head: (head > site.first, abs(site.first - head)))
    is_time = role_of(site.link, question.modifier) == "time"
    for place, head in enumerate(question.heads):
        if head == nearest:
            yield place, Evidence("heuristics:innermost", 1.0, "the nearest possible word")
        if parse.pos[head] == "VERB":
            yield place, Evidence(f"heuristics:{site.kind} on a verb", 1.0)
            if is_time:
                yield place, Evidence("heuristics:time on a verb", 1.0, "times usually go with verbs")


SOURCES: tuple[Callable[[Question], Found], ...] = (
    encoder,
    checked_examples,
    checked_phrases,
    shipped_examples,
    learned_examples,
    constraints,
    statistics,
    heuristics,
)


def gather(question: Question) -> list[list[Evidence]]:
    """For each head, what every source says."""
    evidence: list[list[Evidence]] = [[] for _ in question.heads]
    for source in SOURCES:
        for place, item in source(question):
            evidence[place].append(item)
    return evidence
