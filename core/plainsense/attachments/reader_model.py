"""A model of the reader: which phrases of a sentence could really be misread. It depends on the sentence alone."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from plainsense.attachments.contests import Contest, phrase_contest, pointers, rival_heads
from plainsense.attachments.coordination import coordination_contest, reach_contest
from plainsense.attachments.sites import NOMINAL, Site, site_at
from plainsense.examples.base import SHIPPED, shipped_base
from plainsense.examples.dependencies import link_of, word_at
from plainsense.examples.ranker import Evidence, shipped_ranker
from plainsense.syntax.tree import Parse

FLOOR = -3.0
"""Below this logit of the encoder's, a phrase is not looked at, whatever the sensitivity."""
_SHORT_STEP = 13  # tokens


class Suspect(NamedTuple):
    contest: Contest
    score: float  # the probability that an editor would mark it
    grave: float  # the probability that the editor would then insist on a rewrite


def suspects(parse: Parse) -> list[Suspect]:
    """Likeliest first, one for each ambiguity."""
    ranker, kept = shipped_ranker("flags"), list[Suspect]()
    found = (
        Suspect(contest, _logistic(ranker.score([*features(contest, at)])), _logistic(parse.encoding["flags"][at, 1]))
        for at, contest in contests(parse)
    )
    for suspect in sorted(found, key=lambda suspect: -suspect.score):
        if not any(_is_same_doubt(suspect.contest, other.contest) for other in kept):
            kept.append(suspect)
    return kept


def contests(parse: Parse) -> Iterator[tuple[int, Contest]]:
    """Each token at which the encoder sees an ambiguity open, with the contest there."""
    for at in np.flatnonzero(parse.encoding["flags"][:, 0] > FLOOR).tolist():
        if contest := contest_at(parse, at):
            yield at, contest


def contest_at(parse: Parse, token: int) -> Contest | None:
    if parse.relations[token] == "cc":
        return coordination_contest(parse, token)
    site = _site_opened_by(parse, token)
    if site is None or (heads := rival_heads(parse, site)) is None:
        return None
    return reach_contest(parse, site, heads) or phrase_contest(parse, site, heads)


def _site_opened_by(parse: Parse, token: int) -> Site | None:
    around = filter(None, (site_at(parse, at) for at in (token, *parse.ancestors(token))))
    return next((site for site in around if site.first - 1 <= token <= max(site.anchor, site.first + 1)), None)


def _is_same_doubt(one: Contest, other: Contest) -> bool:
    overlap = one.site.first <= other.site.last and other.site.first <= one.site.last
    shared = {option.head for option in one.options} & {option.head for option in other.options}
    return one.site.anchor == other.site.anchor or one.moved == other.moved or (overlap and bool(shared))


def attestations(contest: Contest) -> list[float]:
    """How often the shipped bases have seen each option's head together with the phrase."""
    parse, site = contest.parse, contest.site
    link = {"before": "modifier", "shared": "modifier", "after": link_of(parse, site.dependent) or ""}.get(
        contest.form, site.link
    )
    modifier, counts = word_at(parse, site.modifier), []
    for option in contest.options:
        head = word_at(parse, option.head)
        key = (modifier, link, head) if contest.form == "shared" else (head, link, modifier)
        counts.append(sum(found.weight for name in SHIPPED if (found := shipped_base(name).find(*key))))
    return counts


def features(contest: Contest, at: int) -> Iterator[Evidence]:
    parse, site = contest.parse, contest.site
    logit, grave = parse.encoding["flags"][at, :2].tolist()
    logits, is_short = parse.encoding["flags"][:, 0].tolist(), len(parse.heads) <= _SHORT_STEP
    one, two = (option.head for option in contest.options)
    rows, arcs = pointers(parse, at), parse.head_probabilities(site.dependent)
    shape = site.kind if contest.form == "phrase" else contest.form
    seen = attestations(contest)
    measures = {
        "bias": 1,
        "encoder": logit,
        "encoder:high": max(logit, 0),
        "encoder:grave": grave,
        "encoder:rest of the phrase": sum(map(_logistic, logits[site.first : site.last + 1])) - _logistic(logit),
        "structure:short step": is_short,
        "encoder:heads": math.log(rows[0][one] * rows[1][two] + 0.01),
        f"structure:{shape}": 1,
        "structure:using": site.link == "using+",
        "structure:comma": parse.words[site.first - 1] in (",", "("),
        "structure:verb and noun": (parse.pos[one] in NOMINAL) != (parse.pos[two] in NOMINAL),
        "structure:phrase length": math.log(site.last - site.first + 1),
        "structure:sentence length": math.log(len(parse.heads) / 20),
        "structure:distance": math.log(abs(site.anchor - one) + 1),
        "examples:both attested": math.log1p(min(seen)),
        "examples:one attested": math.log1p(max(seen)) - math.log1p(min(seen)),
    }
    if contest.form in ("phrase", "joined"):
        measures["structure:weaker head"] = math.log(min(arcs[one], arcs[two]) + 1e-3) + 3
    if site.kind == "coordination":
        pair = shipped_base("manuals").find(word_at(parse, one), "and", word_at(parse, two))
        measures["examples:fixed pair"] = math.log1p(pair.weight) if pair else 0
    return (Evidence(name, float(value)) for name, value in measures.items())


def _logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
