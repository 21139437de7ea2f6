"""The words that open a conjunct, which a later one can repeat to show what it is joined to."""

from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import run
from plainsense.attachments.rewrites.grammar import AUXILIARIES, SUBJECTS
from plainsense.syntax.tree import Tree

_LONGEST = 4


def is_alike(tag: str, other: str) -> bool:
    """Whether verbs of these two forms can be joined."""
    return tag == other or {tag, other} in ({"VB", "VBP"}, {"VBD", "VBN"}, {"MD", "VBZ"}, {"MD", "VBP"})


def clause_opening(tree: Tree, head: int, conjunct: int) -> range:
    """Such as "to", "that", "if it" or "you can". It is empty if there is none."""
    if tree.child(conjunct, "mark") is not None:
        return range(0)
    if tree.relations[head] == "conj" and tree.child(head, "mark", *SUBJECTS, *AUXILIARIES) is None:
        head = tree.heads[head]
    marks = [at for at in tree.children[head] if at < head and (tree.relations[at] == "mark" or tree.tags[at] == "WRB")]
    subject = None if any(tree.tags[at] == "TO" for at in marks) else tree.child(head, *SUBJECTS)
    if tree.child(conjunct, *SUBJECTS) is not None:
        return run(marks[0], marks[-1]) if marks and subject is not None and marks[-1] - marks[0] < 3 else range(0)
    form = tree.tags[grammar.finite_verb(tree, conjunct)]
    verbs = [*(at for at in tree.children[head] if at < head and tree.relations[at] in AUXILIARIES), head]
    stop = next((at for at in reversed(verbs) if is_alike(form, tree.tags[at])), None)
    if stop is None or grammar.is_negated(tree, head):
        return range(0)
    if subject is None:
        return (
            range(marks[-1], max(at for at in (*marks, *verbs) if at < stop) + 1)
            if marks and marks[-1] < stop
            else range(0)
        )
    if tree.relations[subject] == "expl" or (
        tree.lower[subject] == "it" and tree.child(head, "aux:pass") and tree.child(head, "ccomp")
    ):
        return range(0)  # In "it is assumed that", "it" stands for nothing.
    if verbs == [head] and tree.tags[head] == "VB":
        return range(0)  # The "you" of "helps you save" belongs to another verb.
    stop = max(at for at in (*tree.subtree(subject), *verbs) if at < stop) + 1 if subject < stop else 0
    start = min([*marks, tree.subtree(subject)[0]])
    if stop - start <= _LONGEST and (tree.pos[subject] == "PRON" or stop <= verbs[0]):
        return range(start, stop)
    return range(verbs[0], stop)


def governing_verb(tree: Tree, noun: int, start: int) -> range:
    """The verb, with its "to" or its auxiliaries, that stands right before an object or a complement."""
    if tree.relations[noun] == "conj":
        return range(0)
    verb = tree.heads[noun] if tree.relations[noun] == "obj" else tree.child(noun, "cop")
    if verb is None or verb + 1 + (tree.relations[start - 1] == "compound:prt") != start:
        return range(0)
    clause, first = noun if tree.relations[verb] == "cop" else verb, verb
    while first and tree.heads[first - 1] == clause and (tree.pos[first - 1] == "AUX" or tree.tags[first - 1] == "TO"):
        first -= 1
    has_more = any(at >= start for at in tree.children[verb] if tree.relations[at] in ("xcomp", "ccomp"))
    is_modified = first > 0 and tree.heads[first - 1] == clause and tree.relations[first - 1] == "advmod"
    return range(0) if has_more or is_modified or grammar.is_negated(tree, clause) else range(first, start)
