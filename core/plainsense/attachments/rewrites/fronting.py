"""Move a phrase to the head of its clause, where no later word can claim it."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import adverbial, grammar
from plainsense.attachments.rewrites.candidate import Change, Piece, insert, run
from plainsense.attachments.rewrites.credence import is_favourite
from plainsense.attachments.rewrites.grammar import SUBJECTS, lower_at
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree

_HELPING_VERBS = frozenset("need have want able wish".split())
_CLAUSE_OPENERS = frozenset("that whether because since so why if when unless although where , : ;".split())
_MANNERS = frozenset("degree fashion form format language manner order radian way".split())
_PLACES = frozenset("at from in inside on under within".split())


def fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """Gives "in the Find box, enter the text to search"."""
    parse, site = contest.parse, contest.site
    start = _place_in_front(contest, verb, rival)
    if start is None:
        return
    if _follows_introduction(contest, start):
        # The phrase would seem to go on from the introduction, so it follows the "can" or "must".
        auxiliary = grammar.finite_verb(parse, main_verb(parse, verb, rival))
        if (
            parse.tags[auxiliary] != "MD"
            or lower_at(parse, auxiliary + 1) in ("be", *_HELPING_VERBS)
            or site.last - site.first > adverbial.LONGEST_INTERRUPTION
        ):
            return
        start = auxiliary + 1
    elif start == 0 and parse.pos[0] == "ADV" and (parse.child(parse.heads[0], *SUBJECTS) or 0) > 0:
        start = 1  # after "alternatively"
    yield [_opening(parse, start, run(site.first, site.last)), grammar.taken_out(parse, site.first, site.last)]


def clause_fronted(contest: Contest, verb: int, rival: int) -> Iterator[list[Change]]:
    """The verb's own clause takes the phrase with it, ahead of the rival."""
    parse, site = contest.parse, contest.site
    clause = grammar.holder(parse, verb, rival)
    if clause is None or parse.relations[clause] != "advcl" or parse.relations[rival] not in ("root", "parataxis"):
        return
    first, start = grammar.phrase_start(parse, clause), _front_of(parse, rival)
    openers = "when whenever if unless before after while once by to because".split()
    if start is None or first < rival or parse.lower[first] not in openers or lemma_at(parse, rival) == "use":
        return
    if "," in (lower_at(parse, site.first - 1), lower_at(parse, first - 1)):
        return  # An afterthought would become a condition, or the phrase could open the main clause.
    if parse.pos[verb] != "VERB" and site.link in ("by+", "using+", "to+"):
        return  # A state has no means.
    if parse.lower[first] == "to" and (parse.tags[first - 1] == "VBG" or grammar.lacks_object(parse, clause)):
        return  # The infinitive may well belong to the word before it.
    if parse.lower[first] == parse.lower[site.first]:
        return
    if "only" in parse.lower[start:first]:
        return  # It would lose the clause that it points to.
    if not grammar.points_back(parse, first, site.last) and adverbial.later_conjunct(contest, rival) is None:
        yield [_opening(parse, start, run(first, site.last)), grammar.taken_out(parse, first, site.last)]


def main_verb(tree: Tree, verb: int, rival: int) -> int:
    """What opens "you need to set it" goes with "set"."""
    while tree.relations[verb] == "xcomp" and tree.heads[verb] != rival:
        if lemma_at(tree, tree.heads[verb]) not in _HELPING_VERBS:
            break
        verb = tree.heads[verb]
    return verb


def _place_in_front(contest: Contest, verb: int, rival: int) -> int | None:
    """None where the phrase would be out of place in front, or would come to mean more."""
    parse, site = contest.parse, contest.site
    start = _front_of(parse, main_verb(parse, verb, rival))
    if start is None or not _can_open(contest, verb) or not adverbial.can_come_earlier(contest):
        return None
    if site.kind == "preposition" and (parse.relations[verb] == "acl:relcl" or parse.lower[start] in ("here", "there")):
        return None
    clause = grammar.holder(parse, rival, verb)
    is_far = clause is not None and parse.relations[clause] in ("advcl", "ccomp")
    is_far |= lower_at(parse, site.first - 1) == "," and parse.relations[rival] == "acl:relcl"
    if is_far and site.kind == "preposition" and not is_favourite(contest, verb):
        return None
    if parse.words[start].istitle() and lower_at(parse, start - 1) in grammar.DASHES:
        return None
    if parse.relations[verb] == "conj" and verb + 1 == site.first:
        return None  # The verb would be left alone at the end.
    is_time = site.kind == "participle" and site.link != "using+"
    if adverbial.later_conjunct(contest, verb) is not None or (grammar.is_negated(parse, verb) and not is_time):
        return None
    if lower_at(parse, start - 1) in ("if", "when", "unless") and (
        adverbial.is_condition(contest) or site.kind != "participle"
    ):
        return None
    return (
        None
        if lower_at(parse, start - 1).isalpha() and site.last - site.first > adverbial.LONGEST_INTERRUPTION
        else start
    )


def _can_open(contest: Contest, verb: int) -> bool:
    """Whether the phrase is of a kind that means the same at the head of its clause."""
    parse, site = contest.parse, contest.site
    if (
        adverbial.is_complement(contest, verb)
        or adverbial.is_result(contest)
        or adverbial.ends_a_parallel(contest, verb)
        or site.link == "via"
    ):
        return False
    if site.link in ("using+", "-ing+") and parse.tags[site.first] == "VBG":
        return adverbial.is_active(parse, verb)  # Or else the participle would dangle.
    if adverbial.is_condition(contest):  # "If present" would come to be said of the subject.
        return parse.child(site.dependent, *SUBJECTS) is not None or parse.tags[site.dependent] == "VBG"
    if site.kind == "infinitive":
        return adverbial.is_purpose(contest, verb)
    if site.link == "with":
        state = parse.child(site.dependent, "acl")  # as in "with the cover removed"
        return (state is not None and parse.lower[state] not in ("called", "named")) or adverbial.is_means(
            contest, verb
        )
    if site.link in _PLACES:
        subject = parse.child(main_verb(parse, verb, site.first), *SUBJECTS)
        is_of_the_reader = parse.tags[verb] == "VB" if subject is None else parse.lower[subject] == "you"
        is_setting = site.link != "from" and parse.lower[site.first + 1] not in ("a", "an")
        return lemma_at(parse, site.dependent) not in _MANNERS and (is_of_the_reader or is_setting)
    if site.link == "-ed+":
        return parse.lower[site.first] in ("based", "given", "provided")
    return site.link != "as+" or parse.child(verb, *SUBJECTS) is not None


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
        if not has_subject and tree.tags[grammar.finite_verb(tree, verb)] in ("VBZ", "MD"):
            return None  # "Displays the date" has to open its sentence.
        return start if is_finite and not (start == 1 and tree.pos[0] not in ("ADV", "CCONJ", "NUM", "PUNCT")) else None
    return start if has_subject and lower_at(tree, start - 1) in _CLAUSE_OPENERS else None


def _opening(tree: Tree, start: int, *pieces: Piece) -> Change:
    """Set off by commas, as far as its place needs them."""
    is_inside = start > 0 and (tree.words[start - 1][0].isalnum() and tree.pos[start - 1] != "NUM")
    return insert(start, "," * is_inside, *pieces, ",")


def _follows_introduction(contest: Contest, start: int) -> bool:
    parse = contest.parse
    before = start - 1 - (lower_at(parse, start - 1) == ",")
    is_open = parse.pos[before] in ("NOUN", "PROPN", "VERB", "ADJ", "PRON", "NUM") or parse.lower[before] == "here"
    return before > 0 and is_open and not adverbial.is_condition(contest)
