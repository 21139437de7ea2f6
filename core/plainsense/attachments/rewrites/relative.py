"""Say a phrase as a clause with a verb of its own, which agrees with the noun that it describes."""

from plainsense.attachments import agreement
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Piece, Respelt, run
from plainsense.attachments.rewrites.grammar import lower_at, present
from plainsense.attachments.sites import Site
from plainsense.examples.dependencies import word_at
from plainsense.lexicon.lemmas import lemma_at
from plainsense.lexicon.thesaurus import category
from plainsense.syntax.tree import Tree

PREPOSITIONAL = frozenset("according assuming depending excluding following given including starting".split())
"""Participles that work as prepositions."""
_VERB_BEFORE = {
    **dict.fromkeys("in on at inside outside under above below near behind between within beside about".split(), "be"),
    **dict.fromkeys(("from", "before", "after"), "come"),
}
_COMPLETED_BY_INFINITIVE = frozenset("ability attempt chance need order permission request right time way".split())
_PEOPLE = frozenset("user person people developer administrator customer".split())
_EVENTS = frozenset({"noun.act", "noun.event", "noun.process"})


def is_aside(tree: Tree, site: Site) -> bool:
    return lower_at(tree, site.first - 1) in (",", "(")


def is_place(tree: Tree, noun: int) -> bool:
    """Where a thing can be, unlike "in parallel", "in bytes" and "at run time"."""
    is_bare = (tree.tags[noun] == "NN" or tree.lower[noun] == "terms") and grammar.noun_start(tree, noun) == noun
    return (
        not is_bare and tree.pos[noun] != "VERB" and category(word_at(tree, noun)) not in ("noun.time", "noun.quantity")
    )


def pronoun(tree: Tree, site: Site, noun: int) -> str:
    return "who" if lemma_at(tree, noun) in _PEOPLE else "which" if is_aside(tree, site) else "that"


def predicate(tree: Tree, site: Site, noun: int) -> list[Piece] | None:
    """The phrase as a clause, less its "that"."""
    first, last = site.first, site.last
    if tree.tags[first] == "WRB" or (tree.lower[first] in PREPOSITIONAL and site.link != "including"):
        return None
    plural = agreement.is_plural(tree, noun)
    if site.kind == "relative":
        return [run(first + 1, last)] if agreement.opens_with_subject(tree, first, site.dependent) else None
    if site.link in ("using+", "-ing+"):
        return _active(tree, site, plural=plural)
    if site.link == "-ed+":
        if tree.lower[first] in ("joined", "separated") and not plural:
            return None  # One thing cannot be separated by commas.
        return [_be(tree, site, plural=plural), run(first, last)]
    if site.link == "as+" and tree.tags[first + 1] == "VBN" and tree.heads[first + 1] != first + 2 <= last:
        return [_be(tree, site, plural=plural), run(first + 1, last)]
    if site.anchor != first:
        return None
    if site.link == "to+":
        return _purpose(tree, site, noun)
    if site.link == "including":
        return [present("include", plural=plural), run(first + 1, last)]
    is_counted = plural or tree.lower[grammar.noun_start(tree, noun)] in ("a", "an")
    is_thing = (
        category(word_at(tree, noun)) not in _EVENTS or plural or (is_counted and site.link in ("with", "without"))
    )
    return _prepositional(tree, site, plural=plural) if site.kind == "preposition" and is_thing else None


def _be(tree: Tree, site: Site, *, plural: bool) -> str:
    """In the past for "created when the program was compiled"."""
    if "VBD" in tree.tags[site.dependent + 1 : site.last + 1]:
        return "were" if plural else "was"
    return present("be", plural=plural)


def _active(tree: Tree, site: Site, *, plural: bool) -> list[Piece] | None:
    verb = grammar.finite_verb(tree, site.dependent)
    if tree.tags[verb] != "VBG":
        return None
    before, after = range(site.first, verb), run(verb + 1, site.last)
    if any(tree.relations[child] == "conj" for child in tree.children[verb]):
        return [present("be", plural=plural), run(site.first, site.last)]
    if lower_at(tree, verb - 1) == "not":
        return [present("do", plural=plural), before, Respelt(verb, lemma_at(tree, verb)), after]
    return [before, Respelt(verb, present(lemma_at(tree, verb), plural=plural)), after]


def _purpose(tree: Tree, site: Site, noun: int) -> list[Piece] | None:
    """A tool does the thing itself, as in "the option that saves memory". Anything else is used to do it."""
    verb, plural, lemma = site.dependent, agreement.is_plural(tree, noun), lemma_at(tree, noun)
    if lower_at(tree, site.first + 1) == "be":
        return [present("be", plural=plural), run(site.first, site.last)] if tree.tags[verb] == "VBN" else None
    if lemma in _COMPLETED_BY_INFINITIVE | _PEOPLE or tree.child(verb, "obj", "ccomp") is None:
        return None
    if lemma in grammar.TOOLS and verb == site.first + 1 and tree.child(verb, "conj") is None:
        return [Respelt(verb, present(tree.lower[verb], plural=plural)), run(verb + 1, site.last)]
    return [present("be", plural=plural), "used", run(site.first, site.last)]


def _prepositional(tree: Tree, site: Site, *, plural: bool) -> list[Piece] | None:
    first, last, target = site.first, site.last, site.dependent
    if site.link in ("with", "without") and tree.pos[target] != "VERB":
        if grammar.is_name(tree, target) or lower_at(tree, first + 1) in ("and", "or"):
            return None  # Nothing "has GnuPG", or "has or without" it.
        if lower_at(tree, first + 1) == ("its" if plural else "their"):
            return None
        have = [present("have", plural=plural)] if site.link == "with" else [present("do", plural=plural), "not have"]
        return [*have, run(first + 1, last)]
    if site.link in _VERB_BEFORE and is_place(tree, target) and not is_aside(tree, site):
        return [present(_VERB_BEFORE[site.link], plural=plural), run(first, last)]
    return None
