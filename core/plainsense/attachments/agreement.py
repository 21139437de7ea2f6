"""Grammatical number, and which nouns it leaves for a relative clause to describe."""

from plainsense.attachments.sites import NOMINAL, Site, extent
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree


def determiner(tree: Tree, noun: int) -> int | None:
    """Its article, or a word such as "your" that does the same job."""
    before = (child for child in tree.children[noun] if child < noun)
    return next((at for at in before if tree.relations[at] == "det" or tree.tags[at] == "PRP$"), None)


def is_plural(tree: Tree, noun: int) -> bool:
    if tree.lower[noun].endswith("data"):
        return False
    article = determiner(tree, noun)
    if article is not None and tree.lower[article] in ("a", "an") and lemma_at(tree, noun) == tree.lower[noun]:
        return False
    return tree.tags[noun] in ("NNS", "NNPS") or tree.lower[noun] in ("these", "those", "they", "them")


def opens_with_subject(tree: Tree, first: int, clause: int) -> bool:
    """Whether the clause opens with a "that", "which" or "who" that its verb follows."""
    verb = _first_verb(tree, first, clause)
    return tree.lower[first] in ("that", "which", "who") and tree.pos[verb] in ("VERB", "AUX")


def _first_verb(tree: Tree, first: int, clause: int) -> int:
    return next((at for at in range(first + 1, clause + 1) if tree.pos[at] not in ("ADV", "DET", "CCONJ")), clause)


def agrees(tree: Tree, clause: int, noun: int) -> bool:
    """Whether the noun could be what a relative clause's "that" or "which" stands for."""
    first = extent(tree, clause)[0]
    if (
        not opens_with_subject(tree, first, clause)
        or tree.sentence.spans[noun].code
        or tree.lower[noun].endswith("data")
    ):
        return True
    verb = _first_verb(tree, first, clause)
    if tree.tags[verb] == "VBZ" or tree.lower[verb] == "was":
        return not is_plural(tree, noun)
    return not (tree.tags[verb] == "VBP" or tree.lower[verb] == "were") or is_plural(tree, noun)


def is_ruled_out_by_number(tree: Tree, site: Site, head: int) -> bool:
    """As "pump" is in "the seals on the pump that are worn". A member of a list may stand for all of it."""
    if site.kind != "relative" or tree.pos[head] not in NOMINAL or not tree.tags[head].startswith("NN"):
        return False
    is_listed = tree.child(head, "conj") is not None or tree.relations[head] == "conj"
    return not agrees(tree, site.dependent, head) and (is_plural(tree, head) or not is_listed)
