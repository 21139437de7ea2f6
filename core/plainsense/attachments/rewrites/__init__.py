"""Reword a sentence so that it says only one reading of a contest. `engine.rewriting` checks what is proposed here."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import joined, scope, to_noun, to_verb
from plainsense.attachments.rewrites.candidate import Candidate
from plainsense.attachments.rewrites.credence import competes, is_credible, is_one_of_a_series
from plainsense.attachments.rewrites.grammar import is_clause, is_noun

_ONLY_OF_CLAUSES = frozenset("after as because before by during if once unless until when whenever while".split())


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    """For the option with this head, the best worded first. A weak reading gets some only if its rival has none."""
    rival = next(option.head for option in contest.options if option.head != head)
    if is_credible(contest, head) or (competes(contest, head) and not any(_proposed(contest, rival, head))):
        return _proposed(contest, head, rival)
    return iter(())


def _proposed(contest: Contest, head: int, rival: int) -> Iterator[Candidate]:
    if "respectively" in contest.parse.lower:
        return iter(())
    if contest.form == "joined":
        return joined.candidates(contest, head, rival)
    if contest.form != "phrase":
        return scope.candidates(contest, head)
    if max(head, rival) > contest.site.first or is_one_of_a_series(contest):
        return iter(())
    # In "is a host name when it starts", the noun stands for its whole clause.
    is_predicate = is_clause(contest.parse, head) and contest.site.link.removesuffix("+") in _ONLY_OF_CLAUSES
    is_predicate &= contest.parse.tags[contest.site.first + 1] != "VBN" or contest.site.link != "as+"
    is_thing = is_noun(contest.parse, head) and not is_predicate
    return (to_noun.candidates if is_thing else to_verb.candidates)(contest, head, rival)
