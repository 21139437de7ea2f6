"""Tie a phrase to a verb: mark it as a means or a purpose, or move it to where no other head can claim it."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.grammar import SUBJECTS, word_at
from plainsense.examples import dependencies
from plainsense.lexicon.lemmas import lemma_at
from plainsense.lexicon.thesaurus import category
from plainsense.syntax.tree import Tree

_COMPLEMENTS = {
    "with": """align associate begin combine communicate compare conflict connect deal end equip exchange fill fit
        interact interfere link load mark match merge mix overwrite pair populate prefix provide register replace
        share start substitute supply swap synchronize tag use work""",
    "from": "derive differ distinguish exclude hide keep prevent protect separate stop",
    "for": "ask check look mistake prompt scan search test use wait",
    "on": "base depend focus place put rely",
    "in": "include insert place put result store",
}
"""Verbs that such a phrase completes, so that it cannot open the clause."""
_NEVER_FRONTED = frozenset("to into onto of as than such_as about against toward towards per like including".split())
_STATES = frozenset("be have contain include need require support allow want mean provide".split())
_HELPING_VERBS = frozenset("need have want able wish".split())
_TOOLS = frozenset("command option flag function method tool key program script utility directive switch".split())
_LONGEST_INTERRUPTION = 14


def candidates(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    bonds = [Bond(site.dependent, verb)]
    if site.kind == "relative":
        yield from (Candidate(changes, []) for changes in _said_of_the_clause(contest, verb, rival))
        return
    marked = [Candidate(changes, bonds) for changes in _marked(contest, verb, rival)]
    has_verb_between = any(parse.pos[at] == "VERB" for at in range(verb + 1, site.first))
    if not has_verb_between:
        yield from marked
    if grammar.stands_alone(parse, site.first, site.last):
        yield from _with_use(contest, verb, rival)
        for move in (_clause_fronted, _fronted, _before_conjunction, _after_verb, _clause_bracketed):
            yield from (Candidate(changes, bonds) for changes in move(contest, verb, rival))
    if has_verb_between:
        yield from marked
    yield from (Candidate(changes, bonds) for changes in _rival_bracketed(contest, verb, rival))


def _marked(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """No noun takes "by using", "in order to" or "thereby"."""
    parse, site = contest.parse, contest.site
    if not grammar.is_noun(parse, rival) or parse.pos[verb] != "VERB":
        return
    opening = parse.lower[site.anchor]
    if opening == "using":
        yield [insert(site.anchor, "by")]
    elif site.kind == "infinitive" and opening == "to" and _is_purpose(contest, verb):
        yield [insert(site.anchor, "in order")]
    elif site.link == "-ing+" and _is_result(contest):
        yield [insert(site.first, "thereby")]


def _is_result(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    is_preposition = parse.lower[site.dependent] in ("including", "depending", "starting", "following", "assuming")
    return site.link == "-ing+" and word_at(parse, site.first - 1) == "," and not is_preposition


def _is_purpose(contest: Contest, verb: int) -> bool:
    """Not so in "tell the driver to stop"."""
    takes_infinitive = "allow ask cause enable expect force instruct permit tell want".split()
    lemma = lemma_at(contest.parse, verb)
    return lemma not in takes_infinitive and word_at(contest.parse, contest.site.anchor + 1) != "be"


def _is_complement(contest: Contest, verb: int) -> bool:
    parse, site = contest.parse, contest.site
    if site.kind == "infinitive":
        return not _is_purpose(contest, verb) or lemma_at(parse, verb) == "use"
    if site.link == "by" and parse.tags[verb] == "VBN":
        return True
    return site.link in _NEVER_FRONTED or lemma_at(parse, verb) in _COMPLEMENTS.get(site.link, "").split()


def _later_conjunct(contest: Contest, verb: int) -> int | None:
    """A verb that shares this one's subject, and that a phrase before both would reach too."""
    parse = contest.parse
    joined = (child for child in parse.children[verb] if parse.relations[child] == "conj")
    return next((at for at in joined if at != contest.site.dependent and parse.child(at, *SUBJECTS) is None), None)


def _with_use(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    """ "Delete it with the key" becomes "Use the key to delete it"."""
    parse, site = contest.parse, contest.site
    form = {"VB": "use", "VBP": "use", "VBZ": "uses", "VBG": "using", "VBD": "used"}.get(parse.tags[verb])
    lemma = lemma_at(parse, verb)
    is_means = site.link == "using+" or (site.link == "with" and _is_tool(parse, site.modifier))
    if not (form and is_means and site.anchor == site.first) or lemma in (*_STATES, "use", "run", "call"):
        return
    if _is_complement(contest, verb) or _later_conjunct(contest, verb) is not None or parse.child(verb, "xcomp"):
        return
    if parse.relations[verb] in ("acl", "acl:relcl") and grammar.relative_subject(parse, verb) is None:
        return
    if (
        site.last - site.first > 9
        or grammar.points_back(parse, site.first, site.last)
        or "," in parse.words[site.first : site.last]
    ):
        return
    if "use" in (lemma_at(parse, at) for at in range(max(verb - 6, 0), verb)):
        return
    pieces = Respelt(site.anchor, form), run(site.anchor + 1, site.last), "to", Respelt(verb, lemma)
    changes = [swap(verb, verb, *pieces), grammar.taken_out(parse, site.first, site.last)]
    yield Candidate(changes, [Bond(site.modifier, site.anchor), Bond(verb, site.anchor)])


def _is_tool(tree: Tree, noun: int) -> bool:
    if tree.child(noun, "acl", "acl:relcl") is not None or any(tree.lower[at] == "no" for at in tree.children[noun]):
        return False
    word = dependencies.word_at(tree, noun)
    return word == "CODE.n" or lemma_at(tree, noun) in _TOOLS or category(word) == "noun.artifact"


def _front_of(tree: Tree, verb: int, rival: int) -> int | None:
    """The place for a phrase that is to open this verb's clause, if the clause has such a place."""
    while tree.relations[verb] == "xcomp" and lemma_at(tree, tree.heads[verb]) in _HELPING_VERBS:
        verb = tree.heads[verb]
        if verb == rival:
            return None
    start = grammar.clause_start(tree, verb)
    if tree.words[-1] == "?" or word_at(tree, start - 1) == "to" or not grammar.is_clause(tree, verb):
        return None
    has_subject = tree.child(verb, *SUBJECTS) is not None
    is_finite = tree.tags[grammar.finite_verb(tree, verb)] not in ("VBG", "VBN")
    if tree.relations[verb] == "acl:relcl":
        return start if word_at(tree, start - 1) in ("that", "which", "who", "where") else None
    if tree.relations[verb] == "conj":
        return start if has_subject or tree.pos[start - 1] == "CCONJ" or word_at(tree, start - 1) == "then" else None
    if tree.relations[verb] in ("root", "parataxis"):
        return start if is_finite else None
    return start if has_subject and tree.pos[start - 1] in ("SCONJ", "ADV", "PUNCT") else None


def _opening(tree: Tree, start: int, *pieces: Piece) -> Change:
    """Set off by commas, as far as its place needs them."""
    is_inside = start > 0 and (tree.words[start - 1][0].isalnum() and tree.pos[start - 1] != "NUM")
    return insert(start, "," * is_inside, *pieces, ",")


def _fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    parse, site = contest.parse, contest.site
    start = _front_of(parse, verb, rival)
    if start is None or _is_complement(contest, verb) or _is_result(contest) or not _can_come_earlier(contest):
        return
    is_condition = site.kind == "participle" and site.link != "using+"
    if _later_conjunct(contest, verb) is not None or (grammar.is_negated(parse, verb) and not is_condition):
        return
    if start and parse.words[start - 1].isalpha() and site.last - site.first > _LONGEST_INTERRUPTION:
        return
    yield [_opening(parse, start, run(site.first, site.last)), grammar.taken_out(parse, site.first, site.last)]


def _can_come_earlier(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    if word_at(parse, site.last + 1) == ":" and {"following", "follows", "this", "below"} & {
        *parse.lower[site.first :]
    }:
        return False
    subject = parse.child(site.dependent, *SUBJECTS)
    return not grammar.points_back(parse, site.first if subject is None else subject + 1, site.last)


def _clause_fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The verb's own clause takes the phrase with it, ahead of the rival."""
    parse, site = contest.parse, contest.site
    clause = grammar.holder(parse, verb, rival)
    if clause is None or parse.relations[clause] != "advcl" or parse.relations[rival] not in ("root", "parataxis"):
        return
    first, start = grammar.phrase_start(parse, clause), _front_of(parse, rival, -1)
    openers = "when whenever if unless before after while once by to in because without".split()
    if start is None or first < rival or parse.lower[first] not in openers or lemma_at(parse, rival) == "use":
        return
    if not grammar.points_back(parse, first, site.last) and _later_conjunct(contest, rival) is None:
        yield [_opening(parse, start, run(first, site.last)), grammar.taken_out(parse, first, site.last)]


def _before_conjunction(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The rival is in a later conjunct, so the phrase goes to the end of its own."""
    parse, site = contest.parse, contest.site
    conjunct = grammar.holder(parse, rival, verb)
    if conjunct is not None and parse.relations[conjunct] == "conj" and _can_come_earlier(contest):
        end = parse.subtree(conjunct)[0]
        yield [insert(end, run(site.first, site.last), ","), grammar.taken_out(parse, site.first, site.last)]


def _after_verb(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """ "Copy to the archive the entries that you want"."""
    parse, site = contest.parse, contest.site
    at = verb + 1
    while parse.heads[at] == verb and (parse.relations[at] == "compound:prt" or parse.tags[at] in ("PRP", "RB")):
        at += 1
    following = grammar.holder(parse, at, verb)
    if following is None or parse.pos[verb] != "VERB" or site.first - at < 3 or not _can_come_earlier(contest):
        return
    if parse.relations[following] not in ("obj", "obl", "obl:agent", "ccomp", "advcl") or _is_result(contest):
        return
    if parse.child(verb, "xcomp") not in (None, site.dependent) or lemma_at(parse, verb) in (
        "be",
        "have",
        "make",
        "let",
        "take",
    ):
        return
    if parse.relations[following] == "ccomp" and parse.lower[at] not in (
        "that",
        "whether",
        "if",
        "how",
        "which",
        "what",
        "why",
    ):
        return
    if site.last - site.first > _LONGEST_INTERRUPTION or (site.kind == "infinitive" and _is_complement(contest, verb)):
        return
    is_tight = _is_complement(contest, verb) and parse.pos[at] in ("DET", "ADP") and site.last - site.first < 6
    comma = "" if is_tight else ","
    purpose = "in order" if site.kind == "infinitive" and parse.lower[site.first] == "to" else ""
    yield [
        insert(at, comma, purpose, run(site.first, site.last), comma),
        grammar.taken_out(parse, site.first, site.last),
    ]


def _clause_bracketed(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The verb is in a clause that narrows a noun down: "the entries (those that you export to the archive)"."""
    parse, site = contest.parse, contest.site
    inner = [at for at in (verb, *parse.ancestors(verb)) if at > rival]
    clause = next((at for at in inner if parse.relations[at] in ("acl", "acl:relcl", "advcl")), None)
    if clause is None or (first := grammar.phrase_start(parse, clause)) <= max(rival, parse.heads[clause]):
        return
    noun = parse.heads[clause]
    if parse.relations[clause] == "advcl" or word_at(parse, first - 1) == ",":
        if changes := grammar.bracketed(parse, first, site.last):
            yield changes
    elif parse.pos[first] not in ("ADP", "SCONJ") and word_at(parse, site.last + 1) != "(":
        if again := ["those"] if grammar.is_plural(parse, noun) else grammar.mention(parse, noun):
            yield [insert(first, "(", *again), insert(site.last + 1, ")")]


def _rival_bracketed(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """ "Select a probe (to use for triggering) by clicking on it"."""
    parse, site = contest.parse, contest.site
    for at in (rival, *parse.ancestors(rival)):
        if at <= verb:
            return
        is_aside = parse.relations[at] in ("acl", "advcl", "nmod") or (
            parse.relations[at] == "acl:relcl" and word_at(parse, grammar.phrase_start(parse, at) - 1) == ","
        )
        first = grammar.phrase_start(parse, at)
        if is_aside and verb < first and parse.lower[first] != "of":
            if changes := grammar.bracketed(parse, first, site.first - 1):
                yield changes
            return


def _said_of_the_clause(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """A "which" that stands for all that went before."""
    parse, site = contest.parse, contest.site
    if parse.lower[site.first - 1 : site.first + 1] != [",", "which"] or not grammar.is_noun(parse, rival):
        return
    subject = grammar.relative_subject(parse, site.dependent)
    if subject != site.first or parse.tags[grammar.finite_verb(parse, site.dependent)] == "VBP":
        return
    if parse.pos[verb] == "VERB" and parse.tags[verb] != "VBN" and lemma_at(parse, verb) not in _STATES:
        yield [swap(site.first, site.first, "and doing so")]
    else:
        yield [swap(site.first, site.first, "a fact that")]
