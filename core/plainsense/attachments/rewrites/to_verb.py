"""Tie a phrase to a verb: mark it as a means or a purpose, or move it to where no other head can claim it."""

from collections.abc import Iterator
from itertools import takewhile

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Move, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.credence import is_favourite
from plainsense.attachments.rewrites.grammar import SUBJECTS, TAKING_INFINITIVES, TOOLS, lower_at
from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree

_COMPLEMENTS = {
    "with": """align associate begin combine communicate compare conflict connect deal end equip exchange fill fit
        interact interfere link load match merge mix overwrite pair populate prefix provide register replace
        share start substitute supply swap synchronize tag use work""",
    "from": "derive differ distinguish exclude hide keep prevent protect separate stop",
    "for": "ask check look mistake prompt scan search test use wait",
    "on": "base depend focus place put rely",
    "in": "include insert place put result store",
}
"""Verbs that such a phrase completes, so that it cannot open the clause."""
_NEVER_FRONTED = frozenset("to into onto of as than such_as about against toward towards per like including".split())
_STATES = frozenset("be have contain include need require support allow want mean provide show".split())
_LIGHT_VERBS = frozenset("be get have keep let make take".split())
_HELPING_VERBS = frozenset("need have want able wish".split())
_PLACING = frozenset("insert place position put".split())
_CLAUSE_OPENERS = frozenset("that whether because since so why if when unless although where , : ;".split())
_REPORT_OPENERS = frozenset("that whether if how which what why".split())
_POINTING_AHEAD = frozenset("following follows this below".split())
_EFFECTS = frozenset("allow be cause create enable give help lead let make mean prevent reduce result save".split())
_LONGEST_INTERRUPTION = 14


def candidates(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    if site.kind == "relative":
        yield from (Candidate(changes, []) for changes in _said_of_the_clause(contest, verb, rival))
        return
    if rival == site.first - 1 and parse.tags[rival] == "VBN" and parse.heads[rival] == rival - 1:
        return  # "Files generated" would be left hanging.
    main = _main_verb(parse, verb, rival)
    # "By using" keeps the phrase from nouns, but not from another verb that stands nearer.
    has_verb_between = any(_is_verb(parse, at) for at in range(verb + 1, site.first))
    bonds = [Bond(site.dependent, verb)]

    def made_by(*moves: Move) -> Iterator[Candidate]:
        for move in moves:
            own = [Bond(site.dependent, main)] if move is _fronted else bonds
            yield from (Candidate(changes, own) for changes in move(contest, verb, rival))

    if not has_verb_between:
        yield from made_by(_marked)
    if stands_alone := grammar.stands_alone(parse, site.first, site.last):
        yield from _with_use(contest, verb, rival)
        yield from made_by(_clause_fronted, _fronted, _before_conjunction)
    if has_verb_between:
        yield from made_by(_marked)
    if stands_alone:
        yield from made_by(_after_verb, _clause_bracketed)
    yield from made_by(_rival_bracketed)
    if stands_alone and is_favourite(contest, verb):
        yield from made_by(_before_object)


def _is_verb(tree: Tree, token: int) -> bool:
    """Not a participle that stands before its noun."""
    return grammar.is_clause(tree, token) and tree.relations[token] not in ("amod", "compound")


def _marked(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """No noun takes "by using", "in order to" or "thereby"."""
    parse, site = contest.parse, contest.site
    if (_is_verb(parse, rival) and not grammar.is_noun(parse, rival)) or parse.pos[verb] != "VERB":
        return
    opening = parse.lower[site.anchor]
    if opening == "using":
        yield [insert(site.anchor, "by")]
    elif parse.lower[site.first : site.first + 2] == ["based", "on"]:
        yield [swap(site.first, site.first + 1, "on the basis of")]
    elif site.link == "with" and parse.tags[verb] == "VBN" and _is_means(contest, verb):
        yield [swap(site.anchor, site.anchor, "by using")]
    elif site.kind == "infinitive" and opening == "to" and _is_purpose(contest, verb):
        yield [insert(site.anchor, "in order")]
    elif site.link == "-ing+" and _is_result(contest):
        yield [insert(site.first, "thereby")]


def _is_means(contest: Contest, verb: int) -> bool:
    parse, site = contest.parse, contest.site
    is_means = site.link == "using+" or (site.link == "with" and _is_tool(parse, site.modifier))
    is_action = lemma_at(parse, verb) not in (*_STATES, "use", "run", "call")
    return is_means and is_action and site.anchor == site.first and not _is_complement(contest, verb)


def _is_result(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    is_preposition = parse.lower[site.dependent] in ("including", "depending", "starting", "following", "assuming")
    is_bare = site.link == "-ing+" and parse.tags[site.first] != "WRB"
    return is_bare and lower_at(parse, site.first - 1) == "," and not is_preposition


def _is_purpose(contest: Contest, verb: int) -> bool:
    """Not so in "tell the driver to stop"."""
    return (
        lemma_at(contest.parse, verb) not in TAKING_INFINITIVES
        and lower_at(contest.parse, contest.site.anchor + 1) != "be"
    )


def _is_complement(contest: Contest, verb: int) -> bool:
    parse, site = contest.parse, contest.site
    if site.kind == "infinitive":
        return not _is_purpose(contest, verb) or lemma_at(parse, verb) == "use"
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
    return site.link in _NEVER_FRONTED or lemma_at(parse, verb) in _COMPLEMENTS.get(site.link, "").split()


def _later_conjunct(contest: Contest, verb: int) -> int | None:
    """A later verb that a phrase before both would reach too."""
    parse = contest.parse
    joined = (child for child in parse.children[verb] if parse.relations[child] == "conj")
    return next((at for at in joined if at != contest.site.dependent), None)


def _with_use(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    """From "delete it with the key" to "use the key to delete it"."""
    parse, site = contest.parse, contest.site
    form = {"VB": "use", "VBP": "use", "VBZ": "uses", "VBG": "using", "VBD": "used"}.get(parse.tags[verb])
    lemma = lemma_at(parse, verb)
    if form is None or not _is_means(contest, verb):
        return
    if _later_conjunct(contest, verb) is not None or parse.child(verb, "xcomp"):
        return
    if parse.pos[site.last] == "VERB" or not dictionary.senses(lemma, "v") or grammar.is_negated(parse, verb):
        return
    if parse.relations[verb] in ("acl", "acl:relcl") and parse.child(verb, "obj") is None:
        return
    if (
        site.last - site.first > 11
        or grammar.points_back(parse, site.first, site.last)
        or "," in parse.words[site.first : site.last]
    ):
        return
    shares_object = parse.relations[verb] == "conj" and parse.heads[verb] == verb - 2
    if shares_object or "use" in (lemma_at(parse, at) for at in range(verb)):
        return
    pieces = Respelt(site.anchor, form), run(site.anchor + 1, site.last), "to", Respelt(verb, lemma)
    changes = [swap(verb, verb, *pieces), grammar.taken_out(parse, site.first, site.last)]
    yield Candidate(changes, [Bond(site.modifier, site.anchor), Bond(verb, site.anchor)])


def _is_tool(tree: Tree, noun: int) -> bool:
    """Not so in "with no key" or "with the key removed"."""
    if tree.child(noun, "acl", "acl:relcl") is not None or any(tree.lower[at] == "no" for at in tree.children[noun]):
        return False
    lemma = lemma_at(tree, noun)
    common = (dictionary.synset(sense.synset) for sense in dictionary.senses(lemma, "n")[:3] if sense.synset)
    return tree.sentence.spans[noun].code or lemma in TOOLS or any(each.category == "noun.artifact" for each in common)


def _main_verb(tree: Tree, verb: int, rival: int) -> int:
    """What opens "you need to set it" goes with "set"."""
    while tree.relations[verb] == "xcomp" and tree.heads[verb] != rival:
        if lemma_at(tree, tree.heads[verb]) not in _HELPING_VERBS:
            break
        verb = tree.heads[verb]
    return verb


def _front_of(tree: Tree, verb: int) -> int | None:
    """The place for a phrase that is to open this verb's clause, if the clause has such a place."""
    start = grammar.clause_start(tree, verb)
    if tree.words[-1] == "?" or lower_at(tree, start - 1) == "to" or not grammar.is_clause(tree, verb):
        return None
    has_subject = tree.child(verb, *SUBJECTS) is not None
    is_finite = tree.tags[grammar.finite_verb(tree, verb)] not in ("VBG", "VBN")
    if tree.relations[verb] == "acl:relcl":
        return start if lower_at(tree, start - 1) in ("that", "which", "who", "where") else None
    if tree.relations[verb] == "conj":
        return start if has_subject or tree.pos[start - 1] == "CCONJ" or lower_at(tree, start - 1) == "then" else None
    if tree.relations[verb] in ("root", "parataxis"):
        return start if is_finite and not (start == 1 and tree.pos[0] not in ("ADV", "CCONJ", "NUM", "PUNCT")) else None
    return start if has_subject and lower_at(tree, start - 1) in _CLAUSE_OPENERS else None


def _opening(tree: Tree, start: int, *pieces: Piece) -> Change:
    """Set off by commas, as far as its place needs them."""
    is_inside = start > 0 and (tree.words[start - 1][0].isalnum() and tree.pos[start - 1] != "NUM")
    return insert(start, "," * is_inside, *pieces, ",")


def _fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "in the Find box, enter the text to search"."""
    parse, site = contest.parse, contest.site
    start = _place_in_front(contest, verb, rival)
    if start is None:
        return
    if _follows_introduction(contest, start):
        # The phrase would seem to go on from the introduction, so it follows the "can" or "must".
        auxiliary = grammar.finite_verb(parse, _main_verb(parse, verb, rival))
        if (
            parse.tags[auxiliary] != "MD"
            or lower_at(parse, auxiliary + 1) == "be"
            or site.last - site.first > _LONGEST_INTERRUPTION
        ):
            return
        start = auxiliary + 1
    yield [_opening(parse, start, run(site.first, site.last)), grammar.taken_out(parse, site.first, site.last)]


def _follows_introduction(contest: Contest, start: int) -> bool:
    parse = contest.parse
    before = start - 1 - (lower_at(parse, start - 1) == ",")
    return (
        before > 1
        and parse.pos[before] in ("NOUN", "PROPN", "VERB", "ADJ", "PRON", "NUM")
        and not _is_condition(contest)
    )


def _is_condition(contest: Contest) -> bool:
    return contest.parse.lower[contest.site.anchor] in ("if", "when", "whenever", "unless", "while", "once")


def _place_in_front(contest: Contest, verb: int, rival: int) -> int | None:
    """None where the phrase would be out of place in front, or would come to mean more."""
    parse, site = contest.parse, contest.site
    start = _front_of(parse, _main_verb(parse, verb, rival))
    if start is None or _is_complement(contest, verb) or _is_result(contest) or not _can_come_earlier(contest):
        return None
    if site.link in ("using+", "-ing+") and parse.tags[site.first] == "VBG" and not _is_active(parse, verb):
        return None  # The participle would dangle.
    if site.link == "as+" and parse.child(verb, *SUBJECTS) is None:
        return None
    if parse.relations[verb] == "acl:relcl" and site.kind == "preposition":
        return None
    if parse.relations[verb] == "conj" and verb + 1 == site.first:
        return None  # The verb would be left alone at the end.
    is_time = site.kind == "participle" and site.link != "using+"
    if _later_conjunct(contest, verb) is not None or (grammar.is_negated(parse, verb) and not is_time):
        return None
    if lower_at(parse, start - 1) in ("if", "when", "unless") and (_is_condition(contest) or site.kind != "participle"):
        return None
    return None if lower_at(parse, start - 1).isalpha() and site.last - site.first > _LONGEST_INTERRUPTION else start


def _is_active(tree: Tree, verb: int) -> bool:
    return tree.pos[verb] == "VERB" and tree.child(verb, "aux:pass", "expl") is None


def _can_come_earlier(contest: Contest) -> bool:
    parse, site = contest.parse, contest.site
    if lower_at(parse, site.last + 1) == ":" and not _POINTING_AHEAD.isdisjoint(parse.lower[site.first :]):
        return False
    subject = parse.child(site.dependent, *SUBJECTS)
    return not grammar.points_back(parse, site.first if subject is None else subject + 1, site.last)


def _clause_fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The verb's own clause takes the phrase with it, ahead of the rival."""
    parse, site = contest.parse, contest.site
    clause = grammar.holder(parse, verb, rival)
    if clause is None or parse.relations[clause] != "advcl" or parse.relations[rival] not in ("root", "parataxis"):
        return
    first, start = grammar.phrase_start(parse, clause), _front_of(parse, rival)
    openers = "when whenever if unless before after while once by to in because without".split()
    if start is None or first < rival or parse.lower[first] not in openers or lemma_at(parse, rival) == "use":
        return
    if "," in (lower_at(parse, site.first - 1), lower_at(parse, first - 1)):
        return  # An afterthought would become a condition, or the phrase could open the main clause.
    if "only" in parse.lower[start:first]:
        return  # It would lose the clause that it points to.
    if not grammar.points_back(parse, first, site.last) and _later_conjunct(contest, rival) is None:
        yield [_opening(parse, start, run(first, site.last)), grammar.taken_out(parse, first, site.last)]


def _before_conjunction(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The rival is in a later conjunct, so the phrase goes to the end of its own."""
    parse, site = contest.parse, contest.site
    conjunct = grammar.holder(parse, rival, verb)
    if conjunct is None or parse.relations[conjunct] not in ("conj", "parataxis") or not _can_come_earlier(contest):
        return
    end = grammar.phrase_start(parse, conjunct)
    end -= parse.words[end - 1] in (",", ";", ":")
    if end > verb + 1:
        yield [insert(end, *_adverbial(contest), ","), grammar.taken_out(parse, site.first, site.last)]


def _adverbial(contest: Contest) -> list[Piece]:
    """The phrase, marked so that it cannot go with a noun that it comes to stand after."""
    site = contest.site
    is_bare = site.link == f"{contest.parse.lower[site.first]}+"
    return [{"to+": "in order", "using+": "by"}.get(site.link, "") * is_bare, run(site.first, site.last)]


def _place_after(contest: Contest, verb: int) -> tuple[int, str] | None:
    """The place just after the verb, if the phrase can stand there, and the relation of what then follows it."""
    parse, site = contest.parse, contest.site
    at = verb + 1
    while parse.heads[at] == verb and (parse.relations[at] == "compound:prt" or parse.tags[at] in ("PRP", "RB")):
        at += 1
    following = grammar.holder(parse, at, verb)
    if following is None or parse.pos[verb] != "VERB" or site.first - at < 3 or not _can_come_earlier(contest):
        return None
    relation = parse.relations[following]
    if parse.words[at] == "(":
        return None
    if relation not in ("obj", "obl", "obl:agent", "ccomp", "advcl") or _is_result(contest):
        return None
    if lemma_at(parse, verb) in TAKING_INFINITIVES | _LIGHT_VERBS or (
        relation == "ccomp" and parse.lower[at] not in _REPORT_OPENERS
    ):
        return None
    if site.last - site.first > _LONGEST_INTERRUPTION or (site.kind == "infinitive" and _is_complement(contest, verb)):
        return None
    return at, relation


def _after_verb(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "copy to the archive the entries that you want". Only a short phrase goes before a long object."""
    parse, site = contest.parse, contest.site
    if (place := _place_after(contest, verb)) is None:
        return
    at, relation = place
    is_heavy = parse.pos[at] == "DET" and site.last - site.first < min(5, site.first - at - 2)
    removal = grammar.taken_out(parse, site.first, site.last)
    if relation == "obj" and is_heavy and site.kind == "preposition":
        yield [insert(at, run(site.first, site.last)), removal]
    elif relation != "obj" and parse.lower[at] not in (*_NEVER_FRONTED, *_COMPLEMENTS, "at", "by"):
        yield [insert(at, ",", *_adverbial(contest), ","), removal]


def _before_object(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "calculate, based on the settings, the size of the data". It is stiff, and so the last resort."""
    parse, site = contest.parse, contest.site
    if (place := _place_after(contest, verb)) and site.last - site.first < 10 and lemma_at(parse, verb) != "use":
        comma = "" if _is_complement(contest, verb) and site.last - site.first < 5 else ","
        yield [insert(place[0], comma, *_adverbial(contest), comma), grammar.taken_out(parse, site.first, site.last)]


def _clause_bracketed(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The verb is in a clause that narrows a noun down: "the entries (those that you export to the archive)"."""
    parse, site = contest.parse, contest.site
    inner = [at for at in (verb, *parse.ancestors(verb)) if at > rival]
    clauses = (at for relation in ("acl", "advcl") for at in inner if parse.relations[at].startswith(relation))
    clause = next(clauses, None)
    if clause is None or (first := grammar.phrase_start(parse, clause)) <= max(rival, parse.heads[clause]):
        return
    if parse.lower[first] in ("such", parse.lower[site.first]):
        return
    noun = parse.heads[clause]
    if parse.relations[clause] == "advcl" or lower_at(parse, first - 1) == ",":
        if parse.relations[clause] != "advcl" or grammar.can_be_aside(parse, clause):
            yield from grammar.bracketed(parse, first, site.last)
        return
    again = grammar.mention(parse, noun, rival)
    if parse.pos[first] in ("ADP", "SCONJ") or (parse.pos[first] == "PART" and not is_favourite(contest, verb)):
        return
    if again and grammar.holds_together(parse, first, site.first - 1) and grammar.noun_end(parse, noun) + 1 == first:
        yield [insert(first, "(", *again), insert(site.last + 1, ")")]


def _rival_bracketed(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "select a probe (to use for triggering) by clicking on it"."""
    parse, site = contest.parse, contest.site
    for at in takewhile(lambda at: at > verb, (rival, *parse.ancestors(rival))):
        first = grammar.phrase_start(parse, at)
        if grammar.can_be_aside(parse, at) and verb < first:
            if grammar.holds_together(parse, first, site.first - 1):
                yield from grammar.bracketed(parse, first, site.first - 1)
            return


def _said_of_the_clause(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """A "which" that stands for all that went before."""
    parse, site = contest.parse, contest.site
    if parse.lower[site.first - 1 : site.first + 1] != [",", "which"] or not grammar.is_noun(parse, rival):
        return
    is_subject = grammar.opens_with_subject(parse, site.first, site.dependent)
    if not is_subject or parse.tags[grammar.finite_verb(parse, site.dependent)] == "VBP":
        return
    if lemma_at(parse, site.dependent) not in _EFFECTS and parse.child(site.dependent, "cop", "obj") is None:
        return
    if lemma_at(parse, site.dependent) == "mean":
        subject = "this"
    elif parse.pos[verb] == "VERB" and parse.tags[verb] != "VBN" and lemma_at(parse, verb) not in _STATES:
        subject = "doing so"
    elif parse.relations[verb] == "advcl":
        return  # "This arrangement" would take in the main clause too.
    else:
        subject = "this arrangement"
    if grammar.ends_sentence(parse, site.last) and parse.relations[verb] != "acl:relcl":
        yield [swap(site.first - 1, site.first, ".", subject)]
