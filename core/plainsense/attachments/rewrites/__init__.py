"""Reword a sentence so that it says only one reading of a contest. `engine.rewriting` checks what is proposed here."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import joined, scope, to_noun, to_verb
from plainsense.attachments.rewrites.candidate import Candidate
from plainsense.attachments.rewrites.grammar import is_noun


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    """For the option with this head, the best worded first."""
    rival = next(option.head for option in contest.options if option.head != head)
    if contest.form == "joined":
        return joined.candidates(contest, head, rival)
    if contest.form != "phrase":
        return scope.candidates(contest, head)
    if max(head, rival) > contest.site.first:
        return iter(())
    return (to_noun if is_noun(contest.parse, head) else to_verb).candidates(contest, head, rival)
