"""What a phrase would be to a verb: its means, purpose, result, condition or complement."""

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.grammar import SUBJECTS, TAKING_INFINITIVES, TOOLS, lower_at
from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree

COMPLEMENTS = {
    "with": """align associate begin combine communicate compare conflict connect deal end equip exchange fill fit
        group interact interfere intersect link load match merge mix overwrite pair populate prefix provide register
        replace share start substitute supply swap synchronize tag use work""",
    "from": "derive differ distinguish exclude hide keep prevent protect separate stop",
    "for": "ask check look mistake prompt scan search test use wait",
    "through": "go pass route run send",
    "on": "base depend focus place put rely",
    "in": "include insert place put result store",
}
"""Verbs that such a phrase completes, so that it cannot open the clause."""
NEVER_FRONTED = frozenset("to into onto of as than such_as about against toward towards per like including".split())
STATES = frozenset("allow appear be consist contain have include mean need provide require show support want".split())
_PLACING = frozenset("insert place position put".split())
_POINTING_AHEAD = frozenset("following follows this below".split())
_FACILITIES = frozenset("dialog feature menu setting shortcut wizard".split())
LONGEST_INTERRUPTION = 14


def is_verb(tree: Tree, token: int) -> bool:
    """Not a participle that stands before its noun."""
    return grammar.is_clause(tree, token) and tree.relations[token] not in ("amod", "compound")


def is_active(tree: Tree, verb: int) -> bool:
    return tree.pos[verb] == "VERB" and tree.child(verb, "aux:pass", "expl") is None


def is_means(contest: Contest, verb: int) -> bool:
    parse, site = contest.parse, contest.site
    is_means = site.link == "using+" or (site.link in ("with", "via") and _is_tool(parse, site.modifier))
    is_action = lemma_at(parse, verb) not in (*STATES, "use", "run", "call")
    return (
        is_means
        and is_action
        and parse.lower[site.first] in ("using", "with", "via")
        and not is_complement(contest, verb)
    )


def _is_tool(tree: Tree, noun: int) -> bool:
    """Not so in "with no key" or "with the key removed"."""
    if tree.child(noun, "acl", "acl:relcl") is not None or any(tree.lower[at] == "no" for at in tree.children[noun]):
        return False
    lemma = lemma_at(tree, noun)
    common = (dictionary.synset(sense.synset) for sense in dictionary.senses(lemma, "n")[:3] if sense.synset)
    if tree.sentence.spans[noun].code or (tree.pos[noun] == "PROPN" and grammar.is_name(tree, noun)):
        return True
    is_particular = agreement.determiner(tree, noun) is not None or (lemma in TOOLS and tree.tags[noun] == "NN")
    return is_particular and (lemma in TOOLS | _FACILITIES or any(each.category == "noun.artifact" for each in common))


def is_result(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    is_preposition = parse.lower[site.dependent] in ("including", "depending", "starting", "following", "assuming")
    is_bare = site.link == "-ing+" and parse.tags[site.first] != "WRB"
    return is_bare and lower_at(parse, site.first - 1) == "," and not is_preposition


def is_purpose(contest: Contest, verb: int) -> bool:
    """Not so in "tell the driver to stop". A state has a purpose only where it is called for."""
    parse, after = contest.parse, contest.site.anchor + 1
    if parse.pos[verb] != "VERB":
        return any(parse.lower[child] in ("must", "should") for child in parse.children[verb])
    is_passive = lower_at(parse, after) == "be" and lower_at(parse, after + 1) != "able"
    return (
        lemma_at(parse, verb) not in TAKING_INFINITIVES
        and not is_passive
        and not grammar.lacks_object(parse, contest.site.dependent)
    )


def is_complement(contest: Contest, verb: int) -> bool:
    parse, site = contest.parse, contest.site
    if site.kind == "infinitive":
        return not is_purpose(contest, verb) or lemma_at(parse, verb) == "use"
    if lemma_at(parse, verb) in _PLACING and parse.lower[site.anchor] in (
        "after",
        "before",
        "at",
        "under",
        "above",
        "below",
    ):
        return True
    if site.link == "by" and parse.lower[site.dependent] not in ("default", "hand"):
        return True
    return site.link in NEVER_FRONTED or lemma_at(parse, verb) in COMPLEMENTS.get(site.link, "").split()


def is_condition(contest: Contest) -> bool:
    return contest.parse.lower[contest.site.anchor] in ("if", "when", "whenever", "unless", "while", "once")


def later_conjunct(contest: Contest, verb: int) -> int | None:
    """A later verb that a phrase before both would reach too."""
    parse = contest.parse
    joined = (child for child in parse.children[verb] if parse.relations[child] == "conj")
    return next((at for at in joined if at != contest.site.dependent), None)


def ends_a_parallel(contest: Contest, verb: int) -> bool:
    """As "on Linux" does in "test Access on Windows and SQLite on Linux"."""
    parse, site = contest.parse, contest.site
    twins = (at for at in range(verb, site.first) if parse.lower[at] == parse.lower[site.anchor])
    return any("CCONJ" in parse.pos[at : site.first] for at in twins)


def can_come_earlier(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    if lower_at(parse, site.last + 1) == ":" and not _POINTING_AHEAD.isdisjoint(parse.lower[site.first :]):
        return False
    subject = parse.child(site.dependent, *SUBJECTS)
    if "they" in parse.lower[site.first : site.last + 1]:
        return False
    return not grammar.points_back(parse, site.first if subject is None else subject + 1, site.last)
