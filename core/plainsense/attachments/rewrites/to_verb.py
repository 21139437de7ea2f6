"""Tie a phrase to a verb: mark it as a means or a purpose, or move it to where no other head can claim it."""

from collections.abc import Iterator
from itertools import takewhile

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import adverbial, fronting, grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Move, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.grammar import SUBJECTS, TAKING_INFINITIVES, lower_at
from plainsense.lexicon import dictionary
from plainsense.lexicon.lemmas import lemma_at

_LIGHT_VERBS = frozenset("be get have keep let make take".split())
_REPORT_OPENERS = frozenset("that whether if how which what why".split())
_EFFECTS = frozenset("allow be cause create enable give help lead let make mean prevent reduce result save".split())
_SAYING_HOW = frozenset("according at based by depending in inside on through via with within without".split())
_OF_MEANS = frozenset("applying calling employing giving passing specifying using utilizing".split())


def candidates(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    if site.kind == "relative":
        yield from (Candidate(changes, []) for changes in _said_of_the_clause(contest, verb, rival))
        return
    if rival == site.first - 1 and parse.tags[rival] == "VBN" and parse.heads[rival] == rival - 1:
        return  # "Files generated" would be left hanging.
    main = fronting.main_verb(parse, verb, rival)
    # "By using" keeps the phrase from nouns, but not from another verb that stands nearer.
    has_verb_between = any(adverbial.is_verb(parse, at) for at in range(verb + 1, site.first))
    bonds = [Bond(site.dependent, verb)]

    def made_by(*moves: Move) -> Iterator[Candidate]:
        for move in moves:
            own = [Bond(site.dependent, main)] if move is fronting.fronted else bonds
            yield from (Candidate(changes, own) for changes in move(contest, verb, rival))

    if not has_verb_between:
        yield from made_by(_marked)
    if stands_alone := grammar.stands_alone(parse, site.first, site.last):
        yield from _with_use(contest, verb, rival)
        yield from made_by(fronting.clause_fronted, fronting.fronted, _before_conjunction)
    if has_verb_between:
        yield from made_by(_marked)
    if stands_alone:
        yield from made_by(_after_verb)
        yield from (Candidate(changes, []) for changes in _doing_so(contest, verb, rival))
    yield from made_by(_rival_bracketed)


def _marked(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """No noun takes "by using", "in order to" or "thereby"."""
    parse, site = contest.parse, contest.site
    if adverbial.is_verb(parse, rival) and not grammar.is_noun(parse, rival):
        return
    opening = parse.lower[site.anchor]
    if site.kind == "infinitive" and opening == "to" and adverbial.is_purpose(contest, verb):
        yield [insert(site.anchor, "in order")]
    elif parse.pos[verb] != "VERB" or lemma_at(parse, verb) in ("be", "have"):
        return
    elif parse.lower[rival].endswith("ing") and grammar.noun_start(parse, rival) == rival:
        return  # "Filtering" is as good as a verb.
    elif opening in _OF_MEANS and not adverbial.is_result(contest):
        yield [insert(site.anchor, "by")]
    elif parse.lower[site.first : site.first + 2] == ["based", "on"]:
        yield [swap(site.first, site.first + 1, "on the", Respelt(site.first, "basis"), "of")]
    elif site.link == "with" and adverbial.is_means(contest, verb) and not any(_with_use(contest, verb, rival)):
        yield [swap(site.anchor, site.anchor, "by using")]
    elif site.link == "-ing+" and adverbial.is_result(contest):
        yield [insert(site.first, "thereby")]


def _with_use(contest: Contest, verb: int, rival: int) -> Iterator[Candidate]:
    """From "delete it with the key" to "use the key to delete it"."""
    parse, site = contest.parse, contest.site
    form = {"VB": "use", "VBP": "use", "VBZ": "uses", "VBG": "using", "VBD": "used"}.get(parse.tags[verb])
    lemma = lemma_at(parse, verb)
    if form is None or not adverbial.is_means(contest, verb):
        return
    if adverbial.later_conjunct(contest, verb) is not None or parse.child(verb, "xcomp"):
        return
    if parse.pos[site.last] == "VERB" or not dictionary.senses(lemma, "v") or grammar.is_negated(parse, verb):
        return
    if parse.relations[verb].startswith("acl") and parse.child(verb, "obj") is None:
        return
    if rival < verb and lower_at(parse, verb - 1) == "to":
        return  # "An account to use the button to receive it" has one "to" too many.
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


def _before_conjunction(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The rival is in a later conjunct, so the phrase goes to the end of its own."""
    parse, site = contest.parse, contest.site
    conjunct = grammar.holder(parse, rival, verb)
    if (
        conjunct is None
        or parse.relations[conjunct] not in ("conj", "parataxis")
        or not adverbial.can_come_earlier(contest)
    ):
        return
    if parse.relations[conjunct] == "conj" and parse.child(conjunct, "cc") is None:
        return
    end = grammar.phrase_start(parse, conjunct)
    end -= parse.words[end - 1] in (",", ";", ":")
    if end > verb + 1:
        yield [insert(end, *_marked_phrase(contest), ","), grammar.taken_out(parse, site.first, site.last)]


def _marked_phrase(contest: Contest) -> list[Piece]:
    """The phrase, marked so that it cannot go with a noun that it comes to stand after."""
    site = contest.site
    is_bare = site.link == f"{contest.parse.lower[site.first]}+"
    return [{"to+": "in order", "using+": "by"}.get(site.link, "") * is_bare, run(site.first, site.last)]


def _place_after(contest: Contest, verb: int, rival: int) -> tuple[int, str] | None:
    """The place just after the verb, if the phrase can stand there, and the relation of what then follows it."""
    parse, site = contest.parse, contest.site
    at = verb + 1
    while parse.heads[at] == verb and (parse.relations[at] == "compound:prt" or parse.tags[at] in ("PRP", "RB")):
        at += 1
    following = grammar.holder(parse, at, verb)
    if following is None or parse.pos[verb] != "VERB" or site.first - at < 3 or not adverbial.can_come_earlier(contest):
        return None
    relation = parse.relations[following]
    last = grammar.holder(parse, site.first - 1, verb)
    if last != following and (last is None or (relation, parse.relations[last]) != ("obj", "obl")):
        return None  # The phrase would leap over more than one thing.
    if grammar.has_comma(parse, site.first, site.last) or (relation == "obl" and "CCONJ" in parse.pos[at : site.first]):
        return None
    if parse.words[at] == "(" or site.anchor != site.first or (rival < verb and parse.relations[verb] != "advcl"):
        return None
    if relation not in ("obj", "obl", "ccomp", "advcl") or adverbial.is_result(contest):
        return None
    if lemma_at(parse, verb) in TAKING_INFINITIVES | _LIGHT_VERBS or (
        relation == "ccomp" and parse.lower[at] not in _REPORT_OPENERS
    ):
        return None
    if site.last - site.first > adverbial.LONGEST_INTERRUPTION or (
        site.kind == "infinitive" and adverbial.is_complement(contest, verb)
    ):
        return None
    return at, relation


def _after_verb(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "copy to the archive the entries that you want". Only a short phrase goes before a long object."""
    parse, site = contest.parse, contest.site
    if (place := _place_after(contest, verb, rival)) is None:
        return
    at, relation = place
    holds_clause = rival > at and adverbial.is_verb(parse, rival)
    is_heavy = (holds_clause or site.first - at > max(5, site.last - site.first + 1)) and site.last - site.first < 8
    is_heavy &= not adverbial.is_condition(contest) and (site.link != "with" or adverbial.is_means(contest, verb))
    is_heavy &= site.link != "for" and lemma_at(parse, verb) not in adverbial.STATES
    removal = grammar.taken_out(parse, site.first, site.last)
    if relation == "obj" and is_heavy and lemma_at(parse, verb) != "use":
        is_plain = site.kind == "preposition" and parse.pos[at] == "DET" and site.last - site.first < 5
        comma = "" if is_plain else ","
        yield [insert(at, comma, *_marked_phrase(contest), comma), removal]
    elif relation != "obj" and (
        parse.tags[verb] == "VBN"
        or parse.lower[at] not in (*adverbial.NEVER_FRONTED, *adverbial.COMPLEMENTS, "at", "by")
    ):
        yield [insert(at, ",", *_marked_phrase(contest), ","), removal]


def _doing_so(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the proxy answers the request, doing so with a status code"."""
    parse, site = contest.parse, contest.site
    if rival < verb or not adverbial.is_active(parse, verb) or lemma_at(parse, verb) in adverbial.STATES | _LIGHT_VERBS:
        return
    if any(adverbial.is_verb(parse, at) for at in range(verb + 1, site.first)) or grammar.is_negated(parse, verb):
        return
    if (
        adverbial.is_complement(contest, verb)
        or adverbial.ends_a_parallel(contest, verb)
        or parse.child(verb, "obj", "obl") is None
    ):
        return
    is_manner = parse.lower[site.first] in _SAYING_HOW or parse.lower[site.first : site.first + 2] == ["from", "the"]
    if is_manner and parse.tags[verb] != "VBG" and grammar.comes_before_a_pause(parse, site.last):
        is_command = (
            parse.tags[verb] == "VB" and parse.relations[verb] == "root" and parse.child(verb, *SUBJECTS, "aux") is None
        )
        yield [insert(site.first, ", and do so" if is_command else ", doing so")]


def _rival_bracketed(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "select a probe (to use for triggering) by clicking on it"."""
    parse, site = contest.parse, contest.site
    for at in takewhile(lambda at: at > verb, (rival, *parse.ancestors(rival))):
        first = grammar.phrase_start(parse, at)
        if grammar.can_be_aside(parse, at) and verb < first:
            is_needed = (
                parse.lower[first] in ("as", "even", "for", "using", "when", "whenever")
                or lower_at(parse, site.first - 1) == ","
            )
            if not is_needed and grammar.holds_together(parse, first, site.first - 1):
                yield from grammar.bracketed(parse, first, site.first - 1)
            return


def _said_of_the_clause(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """A "which" that stands for all that went before."""
    parse, site = contest.parse, contest.site
    has_comma, is_effect = parse.words[site.first - 1] == ",", lemma_at(parse, site.dependent) in _EFFECTS
    if parse.lower[site.first] != "which" or not (has_comma or is_effect):
        return
    is_subject = agreement.opens_with_subject(parse, site.first, site.dependent)
    if not is_subject or parse.tags[grammar.finite_verb(parse, site.dependent)] == "VBP":
        return
    if not is_effect and parse.child(site.dependent, "cop", "obj", "ccomp") is None:
        return
    if lemma_at(parse, site.dependent) == "mean":
        subject = "this"
    elif grammar.is_negated(parse, verb):
        return
    elif parse.pos[verb] == "VERB" and parse.tags[verb] != "VBN" and lemma_at(parse, verb) not in adverbial.STATES:
        subject = "doing so"
    elif parse.relations[verb] == "advcl":
        return  # "This arrangement" would take in the main clause too.
    else:
        subject = "this arrangement"
    is_rival_a_state = parse.pos[rival] == "ADJ" or parse.tags[rival] == "VBN"
    if not (grammar.is_noun(parse, rival) or (subject == "doing so" and is_rival_a_state)):
        return  # The new subject could stand for the rival's clause as well.
    if grammar.ends_sentence(parse, site.last) and parse.relations[verb] != "acl:relcl":
        yield [swap(site.first - has_comma, site.first, ".", subject)]
