"""A contest is a phrase with the readings that compete for it, each put in the sentence's own words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from typing import Literal, NamedTuple

from plainsense.attachments.agreement import is_ruled_out_by_number
from plainsense.attachments.sites import NOMINAL, Site, balanced, can_be_head, candidates, site_at
from plainsense.syntax.tree import Parse, Tree

Form = Literal["phrase", "joined", "before", "after", "shared"]
"""What is in doubt: where a phrase hangs; what a conjunct is joined to; whether a modifier that stands before or
after two conjuncts reaches both; or whether two conjuncts share the noun that follows."""

_MOST_QUOTED = 8
_LEAST_DOUBT = -2.0  # a logit; the pointers are trained only where there is a doubt
_SURE = 0.75
_NOUN_OPENERS = frozenset({"det", "amod", "compound", "nummod", "flat"})


class Option(NamedTuple):
    """For a modifier's reach, `head` is the farthest conjunct that it applies to."""

    head: int
    meaning: str


@dataclass(frozen=True, slots=True)
class Contest:
    """`site` is the phrase in question, and `options` are in sentence order."""

    parse: Parse
    form: Form
    site: Site
    options: tuple[Option, ...]
    moved: tuple[int, int]  # the first and last token of what the readings place differently


def phrase_contest(parse: Parse, site: Site, heads: Sequence[int], form: Form = "phrase") -> Contest:
    if parse.tags[site.dependent] in ("WDT", "WP") and max(heads) < site.first:
        site = site_at(parse, parse.heads[site.dependent]) or site  # "with which" only opens the phrase.
    site = replace(site, last=_last_word(parse, site))
    phrase = quoted(parse, site.first, site.last)
    starts = {head: label_extent(parse, head) for head in heads}
    labels = [parse.text(*extent).lower() for extent in starts.values()]
    options = []
    for head, (first, last) in sorted(starts.items()):
        if labels.count(parse.text(first, last).lower()) > 1:
            first = max(first - 2, 0)  # The same word twice is told apart by what stands before it.
        label = parse.text(first, last)
        if head > site.last:
            meaning = f"{phrase} … {label}"
        else:
            meaning = f"{label}{' ' if last + 1 == site.first else ' … '}{phrase}"
        options.append(Option(head, f"“{meaning}”"))
    return Contest(parse, form, site, tuple(options), (site.first, site.last))


def _last_word(parse: Parse, site: Site) -> int:
    """By the tree, unless the encoder sees a doubt here and is sure that it runs further, or stops at a comma."""
    chances = pointers(parse, site.anchor)[3]
    last = max(range(len(chances)), key=chances.__getitem__)
    if parse.encoding["flags"][site.anchor, 0] < _LEAST_DOUBT or chances[last] < _SURE or last < site.dependent:
        return site.last
    is_cut = last < site.last and parse.words[last + 1] == ","
    return balanced(parse, site.first, last)[1] if is_cut or last > site.last else site.last


def rival_heads(parse: Parse, site: Site, allowed: Sequence[int] | None = None) -> tuple[int, int] | None:
    """The two heads that a reader would most likely waver between."""
    earlier, later = pointers(parse, site.anchor)[:2]
    if allowed is None:
        pointed = (at for at in range(site.first) if earlier[at] + later[at] > 0.1 and can_be_head(parse, site, at))
        allowed = [*candidates(parse, site), *pointed]
    arcs = parse.head_probabilities(site.dependent)

    def fit(pair: tuple[int, int]) -> float:
        one, two = pair
        likely = (arcs[one] + arcs[two] + 0.03) * (min(arcs[one], arcs[two]) + 1e-3) ** 0.25
        return float((earlier[one] + 0.01) * (later[two] + 0.01) * likely)

    outside = sorted(head for head in {*allowed} if not site.first <= head <= site.last)
    reachable = [head for head in outside if _can_reach(parse, site, head)]
    return max(combinations(reachable, 2), key=fit, default=None)


def _can_reach(tree: Tree, site: Site, head: int) -> bool:
    """What punctuation, number and the kind of phrase allow, whatever the words mean."""
    before, after = tree.words[site.first - 1], tree.words[site.last + 1 : site.last + 2]
    if is_shut_in(tree, head, site.dependent) or is_ruled_out_by_number(tree, site, head):
        return False
    if tree.words[head : site.first - 1].count("(") > tree.words[head : site.first - 1].count(")"):
        return False  # The phrase is in parentheses, and other words open them.
    if site.kind == "relative" and tree.lower[site.first] in ("that", "who", "whose"):
        return tree.pos[head] != "VERB" or tree.tags[head] == "VBG"
    verb = site.first - 2
    if (before, after) == (",", [","]) and verb >= 0 and (tree.child(verb, "obj") or 0) > site.last:
        return head == verb  # It stands between a verb and its object.
    return True


def is_shut_in(tree: Tree, token: int, outsider: int) -> bool:
    """Whether parentheses that hold the token close before the outsider."""
    depths = accumulate((word == "(") - (word == ")") for word in tree.words[token:outsider])
    return min(depths, default=0) < 0 and "(" in tree.words[:token]


def pointers(parse: Parse, anchor: int) -> list[list[float]]:
    """For a phrase that opens here, each token's probability of being: its two heads, its first word, its last."""
    rows: list[list[float]] = (parse.encoding["pointers"][anchor] / 255).tolist()
    return rows


def label_extent(tree: Tree, head: int) -> tuple[int, int]:
    """A noun with what opens it ("the printer driver"), or a verb with its particle ("turn off")."""
    first = last = head
    if tree.pos[head] in NOMINAL:
        while head - first < 3 and first and tree.heads[first - 1] in range(first, head + 1):
            if tree.relations[first - 1] not in _NOUN_OPENERS:
                break
            first -= 1
    while last + 1 in tree.children[head] and tree.relations[last + 1] in ("compound:prt", "flat", "nummod"):
        last += 1
    return first, last


def quoted(tree: Tree, first: int, last: int) -> str:
    """The words, cut short if they are many."""
    if last - first <= _MOST_QUOTED:
        return tree.text(first, last)
    cut = next((at for at in reversed(range(first + 2, first + _MOST_QUOTED)) if tree.pos[at] in NOMINAL), first + 5)
    return f"{tree.text(first, cut)} …"
