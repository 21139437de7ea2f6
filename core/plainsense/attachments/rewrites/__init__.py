"""Reword a sentence so that it says only one reading of a contest. `engine.rewriting` checks what is proposed here."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import joined, scope, to_noun, to_verb
from plainsense.attachments.rewrites.candidate import Candidate
from plainsense.attachments.rewrites.credence import competes, is_credible, is_favourite, is_one_of_a_series
from plainsense.attachments.rewrites.grammar import ENDS, is_clause, is_noun, lower_at
from plainsense.attachments.rewrites.relative import PREPOSITIONAL

_ONLY_OF_CLAUSES = frozenset("after as because before by during if once unless until when whenever while".split())


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    """For the option with this head, the best worded first. A weak reading gets some only if its rival has none."""
    rival = next(option.head for option in contest.options if option.head != head)
    if not is_credible(contest, head):
        is_possible = competes(contest, head) or is_favourite(contest, head)
        if not is_possible or (is_credible(contest, rival) and any(_proposed(contest, rival, head))):
            return iter(())
    return _proposed(contest, head, rival)


def _proposed(contest: Contest, head: int, rival: int) -> Iterator[Candidate]:
    if "respectively" in contest.parse.lower or contest.parse.lower[contest.site.last] in PREPOSITIONAL:
        return iter(())
    if contest.form == "joined":
        return joined.candidates(contest, head, rival)
    if contest.form != "phrase":
        return scope.candidates(contest, head)
    if max(head, rival) > contest.site.first or is_one_of_a_series(contest) or _is_misread(contest):
        return iter(())
    # In "is a host name when it starts", the noun stands for its whole clause.
    is_predicate = is_clause(contest.parse, head) and _is_only_of_clauses(contest, head)
    is_thing = is_noun(contest.parse, head) and not is_predicate
    return (to_noun.candidates if is_thing else to_verb.candidates)(contest, head, rival)


def _is_misread(contest: Contest) -> bool:
    """Whether the words are part of a title or an idiom, or cut short as in "[before issuing] the command"."""
    parse, site = contest.parse, contest.site
    first, last = site.first, site.last
    is_title = parse.words[first][0].isupper() and parse.pos[first] in ("ADP", "VERB") and not parse.words[1].isupper()
    is_idiom = site.kind == "preposition" and parse.pos[site.dependent] in ("ADJ", "ADV") and last == first + 1
    if is_title or is_idiom or parse.lower[first - 1] == "from":
        return True
    if parse.lower[first + 1 : first + 3] == ["on", "which"]:
        return True
    if lower_at(parse, last + 1) in ENDS or parse.pos[last] == "PUNCT":
        return False
    lacks_object = parse.pos[last] in ("VERB", "ADP") and parse.pos[last + 1] == "DET"
    return lacks_object or parse.pos[last + 1] in ("NOUN", "PROPN", "NUM", "SYM", "X")


def _is_only_of_clauses(contest: Contest, head: int) -> bool:
    parse, site = contest.parse, contest.site
    if site.kind == "infinitive":
        return "must" in (parse.lower[child] for child in parse.children[head])
    is_participle = site.link == "as+" and parse.tags[site.first + 1] == "VBN"
    return site.link.removesuffix("+") in _ONLY_OF_CLAUSES and not is_participle
