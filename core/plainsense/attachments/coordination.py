"""The ways in which an "and" or an "or" can be misread."""

import math
from collections.abc import Iterator

from plainsense.attachments.contests import (
    Contest,
    Form,
    Option,
    label_extent,
    phrase_contest,
    pointers,
    quoted,
    rival_heads,
)
from plainsense.attachments.sites import NOMINAL, Site, balanced, extent
from plainsense.syntax.tree import Parse

_PREMODIFIERS = frozenset({"amod", "compound", "nummod", "nmod:poss"})
_POSTMODIFIERS = frozenset({"nmod", "obl", "obl:agent", "acl", "acl:relcl", "advcl", "obj", "xcomp", "advmod"})


def coordination_contest(parse: Parse, conjunction: int) -> Contest | None:
    """Of the contests that the tree allows at this conjunction, the one that the encoder points at."""
    rows = pointers(parse, conjunction)

    def fit(contest: Contest) -> float:
        site, (one, two) = contest.site, contest.options
        # An edge may be off by an article.
        first, last = sum(rows[2][max(site.first - 1, 0) : site.first + 2]), rows[3][site.last]
        return math.prod(chance + 0.02 for chance in (rows[0][one.head], rows[1][two.head], first, last))

    return max(coordination_contests(parse, conjunction), key=fit, default=None)


def coordination_contests(parse: Parse, conjunction: int) -> Iterator[Contest]:
    right = parse.heads[conjunction]
    if parse.relations[conjunction] != "cc" or right < conjunction or parse.relations[right] != "conj":
        return
    opening = parse.heads[right]
    if opening > conjunction:
        return
    yield from _joined(parse, conjunction, right)
    yield from _before(parse, conjunction, opening, right)
    yield from _after(parse, conjunction, opening, right)
    yield from _shared(parse, conjunction, opening, right)


def _joined(parse: Parse, conjunction: int, right: int) -> Iterator[Contest]:
    """In "declare a variable to call the timer and assign it a type", which verb does "assign" go with?"""
    site = Site("coordination", right, conjunction, conjunction, extent(parse, right)[1], "and", right)
    is_noun = parse.pos[right] in NOMINAL and parse.child(right, "cop") is None
    alike = [
        at
        for at in range(conjunction)
        if at == parse.heads[right]
        or (
            parse.relations[at] not in _PREMODIFIERS
            and (parse.pos[at] in NOMINAL if is_noun else parse.pos[at] == "VERB" or parse.child(at, "cop") is not None)
        )
    ]
    if heads := rival_heads(parse, site, alike):
        yield phrase_contest(parse, site, heads, "joined")


def _before(parse: Parse, conjunction: int, left: int, right: int) -> Iterator[Contest]:
    """Are the pulleys worn in "worn belts and pulleys"?"""
    is_noun = parse.pos[left] in NOMINAL
    if parse.child(right, "det", "case", "nsubj", "nsubj:pass", "aux", "mark") is not None:
        return
    for modifier in parse.children[left]:
        if modifier < left and parse.relations[modifier] in (_PREMODIFIERS if is_noun else ("advmod",)):
            moved = extent(parse, modifier)
            words = parse.text(*moved)
            near = parse.text(moved[1] + 1, left) if is_noun and moved[1] < left else parse.words[left]
            far = parse.text(*label_extent(parse, right))
            options = Option(left, f"“{words}” goes only with “{near}”"), Option(right, f"“{words}” goes with “{far}” too")
            last = label_extent(parse, right)[1] if is_noun else extent(parse, right)[1]
            yield _scope(parse, "before", conjunction, (moved[0], last), moved, modifier, options)


def _after(parse: Parse, conjunction: int, left: int, right: int) -> Iterator[Contest]:
    """Does the clause cover strings in "a string or blob that cannot be converted"?"""
    for modifier in (*parse.children[right], *parse.children[left]):
        if modifier > right and parse.relations[modifier] in _POSTMODIFIERS:
            moved = extent(parse, modifier)
            if moved[0] <= right or (parse.relations[modifier] == "obj" and parse.child(left, "obj") not in (None, modifier)):
                continue
            words, far, near = quoted(parse, *moved), label_extent(parse, left), label_extent(parse, right)
            options = (
                Option(left, f"“{words}” goes with “{parse.text(*far)}” too"),
                Option(right, f"“{words}” goes only with “{parse.text(*near)}”"),
            )
            yield _scope(parse, "after", conjunction, (far[0], moved[1]), moved, modifier, options)


def _shared(parse: Parse, conjunction: int, left: int, right: int) -> Iterator[Contest]:
    """Is there a pin layout and a symbol in "symbol and pin layout", or two layouts?"""
    if parse.relations[left] == "compound":
        noun = parse.heads[left]
    elif parse.child(right, "det") is None and parse.tags[left] != "NNS" and parse.relations[right - 1] == "compound":
        noun, right = right, right - 1
    else:
        return
    if noun > right > conjunction and parse.pos[left] in NOMINAL:
        first = label_extent(parse, left)[0]
        words, far = parse.text(right + 1, noun), parse.text(first, left)
        options = (
            Option(left, f"“{words}” goes with “{far}” too"),
            Option(right, f"“{words}” goes only with “{parse.text(conjunction + 1, right)}”"),
        )
        yield _scope(parse, "shared", conjunction, (first, noun), (right + 1, noun), noun, options)


def _scope(
    parse: Parse,
    form: Form,
    conjunction: int,
    whole: tuple[int, int],
    moved: tuple[int, int],
    modifier: int,
    options: tuple[Option, Option],
) -> Contest:
    site = Site("coordination", modifier, conjunction, *balanced(parse, *whole), f"and {form}", modifier)
    return Contest(parse, form, site, options, moved)
