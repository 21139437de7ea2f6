"""Tie a phrase to a noun: make it a relative clause, bring the two together, or name the noun again."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.credence import is_favourite
from plainsense.attachments.rewrites.grammar import lower_at, present
from plainsense.examples import dependencies
from plainsense.lexicon.lemmas import lemma_at
from plainsense.lexicon.thesaurus import category
from plainsense.syntax.tree import Tree

_VERB_BEFORE = {
    **dict.fromkeys(
        "in on at inside outside under above below near behind between within beside for about".split(), "be"
    ),
    **dict.fromkeys(("from", "before", "after"), "come"),
}
_PREPOSITIONAL = frozenset("according assuming depending following given including starting".split())
_COMPLETED_BY_INFINITIVE = frozenset("ability attempt chance need order permission request right time way".split())
_GOING_ON = frozenset("and but or so is are".split())
_LONGEST_ASIDE = 10
_EVENTS = frozenset({"noun.act", "noun.event", "noun.process"})


def candidates(contest: Contest, noun: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    is_comment = site.kind == "relative" and lemma_at(parse, site.dependent) == "mean"
    if is_comment or not grammar.agrees(parse, site.dependent, noun):
        return
    bonds = [Bond(site.dependent, noun)]
    moves = _former_or_latter, _new_sentence, _before_noun, _as_relative, _whichever, _place_fronted, _owner_first
    for move in (*moves, _rival_bracketed, _beside_noun, _resumed, _named_again):
        own = [] if move in (_former_or_latter, _new_sentence, _whichever, _resumed, _named_again) else bonds
        yield from (Candidate(changes, own) for changes in move(contest, noun, rival))


def _is_aside(contest: Contest) -> bool:
    return lower_at(contest.parse, contest.site.first - 1) in (",", "(")


def _is_adjacent(contest: Contest, noun: int) -> bool:
    return grammar.noun_end(contest.parse, noun) + 1 + _is_aside(contest) == contest.site.first


def _relative_clause(contest: Contest, noun: int) -> list[Piece] | None:
    """The phrase as a clause, less its "that"."""
    parse, site = contest.parse, contest.site
    first, last, verb = site.first, site.last, site.dependent
    plural = grammar.is_plural(parse, noun)
    if parse.tags[first] == "WRB" or (parse.lower[first] in _PREPOSITIONAL and site.link != "including"):
        return None
    be = present("be", plural=plural)
    if site.link in ("using+", "-ing+") and parse.tags[grammar.finite_verb(parse, verb)] == "VBG":
        verb = grammar.finite_verb(parse, verb)
        if any(parse.relations[child] == "conj" and parse.tags[child] == "VBG" for child in parse.children[verb]):
            return [be, run(first, last)]
        if lower_at(parse, verb - 1) == "not":
            return [
                present("do", plural=plural),
                range(first, verb),
                Respelt(verb, lemma_at(parse, verb)),
                run(verb + 1, last),
            ]
        return [range(first, verb), Respelt(verb, present(lemma_at(parse, verb), plural=plural)), run(verb + 1, last)]
    if site.link == "-ed+":
        return [be, run(first, last)]
    if site.link == "as+" and parse.tags[first + 1] == "VBN" and not _is_aside(contest):
        return [be, run(first + 1, last)]
    if site.anchor != first:
        return None
    if site.link == "including":
        return [present("include", plural=plural), run(first + 1, last)]
    if site.link == "to+" and lower_at(parse, first + 1) == "be":
        return [be, run(first, last)]
    if site.link == "to+":
        return _purpose_clause(contest, noun)
    if site.kind != "preposition" or category(dependencies.word_at(parse, noun)) in _EVENTS:
        return None
    if site.link == "with" and parse.child(verb, "acl") is None:
        return [present("have", plural=plural), run(first + 1, last)]
    if site.link == "without":
        return [present("do", plural=plural), "not have", run(first + 1, last)]
    # "in parallel" and "at run time" are not places where a thing can be.
    is_place = parse.tags[verb] != "NN" or grammar.noun_start(parse, verb) < verb
    if (
        site.link in _VERB_BEFORE
        and is_place
        and not _is_aside(contest)
        and category(dependencies.word_at(parse, verb)) != "noun.time"
    ):
        return [present(_VERB_BEFORE[site.link], plural=plural), run(first, last)]
    return None


def _purpose_clause(contest: Contest, noun: int) -> list[Piece] | None:
    """A tool does the thing itself, as in "the option that saves memory". Anything else is used to do it."""
    parse, site, verb = contest.parse, contest.site, contest.site.dependent
    plural, lemma = grammar.is_plural(parse, noun), lemma_at(parse, noun)
    if parse.child(verb, "obj", "ccomp") is None or lemma in _COMPLETED_BY_INFINITIVE or _is_person(parse, noun):
        return None
    if lemma in grammar.TOOLS and verb == site.first + 1 and parse.child(verb, "conj") is None:
        return [Respelt(verb, present(parse.lower[verb], plural=plural)), run(verb + 1, site.last)]
    return [present("be", plural=plural), "used", run(site.first, site.last)]


def _is_person(tree: Tree, noun: int) -> bool:
    return lemma_at(tree, noun) in ("user", "person", "people", "developer", "administrator", "customer")


def _as_relative(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """No verb takes a relative clause."""
    parse, site = contest.parse, contest.site
    if grammar.is_noun(parse, rival) or rival > noun or not _is_adjacent(contest, noun) or parse.pos[noun] == "PRON":
        return
    if site.kind == "preposition" and parse.child(noun, "cop") is not None:
        return
    if parse.relations[noun] == "conj" and not grammar.is_plural(parse, noun):
        return  # The clause may be meant of the whole list, and a singular verb would say otherwise.
    is_bare = grammar.determiner(parse, noun) is None and not grammar.is_plural(parse, noun)
    if is_bare and (grammar.is_name(parse, noun) or grammar.needs_article(parse, noun) or site.kind == "preposition"):
        return
    if clause := _relative_clause(contest, noun):
        pronoun = "who" if _is_person(parse, noun) else "which" if _is_aside(contest) else "that"
        yield [swap(site.first, site.last, pronoun, *clause)]


def _before_noun(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """From "the pump that is leaking" to "the leaking pump"."""
    parse, site = contest.parse, contest.site
    word = site.dependent
    is_bare = site.kind == "relative" and site.last == word == site.first + 2 and parse.lower[word - 1] in ("is", "are")
    if is_bare and parse.tags[word] in ("JJ", "VBG", "VBN") and not _is_aside(contest) and parse.pos[noun] == "NOUN":
        start = noun
        while (
            start and parse.relations[start - 1] in ("compound", "amod") and parse.heads[start - 1] in run(start, noun)
        ):
            start -= 1
        # Before the first of two nouns in a row, the word could go with either.
        if start == noun or noun > rival:
            yield [insert(start, run(word, word)), swap(site.first, site.last)]


def _whichever(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the field in whichever table holds the address"."""
    parse, site = contest.parse, contest.site
    start = grammar.noun_start(parse, noun)
    if noun != site.first - 1 or parse.lower[site.first] != "that" or parse.tags[noun] != "NN":
        return
    is_plain = parse.lower[start] == "the" and parse.tags[start + 1 : noun] in ([], ["NN"])
    is_subject = grammar.opens_with_subject(parse, site.first, site.dependent)
    if is_plain and is_subject and grammar.preposition(parse, noun) and grammar.needs_article(parse, noun):
        yield [swap(start, start, "whichever"), swap(site.first, site.first)]


def _owner_first(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """From "the bits of the code that are compared" to "the code's bits that are compared"."""
    parse, site = contest.parse, contest.site
    start = grammar.noun_start(parse, noun)
    if site.kind not in ("relative", "participle") or rival != site.first - 1 or rival - noun > 4:
        return
    if parse.tags[site.first] == "WRB":
        return
    if parse.lower[start] != "the" or parse.lower[noun + 1 : noun + 3] != ["of", "the"] or noun - start > 2:
        return
    is_plain = {*parse.tags[noun + 3 : rival + 1]} == {"NN"} and not parse.sentence.spans[rival].code
    if is_plain and lemma_at(parse, noun) not in grammar.AMOUNTS and not parse.lower[rival].endswith("s"):
        owner = range(noun + 3, rival), Respelt(rival, parse.words[rival] + "'s")
        yield [insert(start + 1, *owner), swap(noun + 1, rival)]


def _former_or_latter(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "an archive or the source code, the latter of which you can download"."""
    parse, site = contest.parse, contest.site
    far, near = sorted((noun, rival))
    is_pair = _are_listed(parse, far, near) and not grammar.has_comma(parse, far, site.first - 2)
    if is_pair and parse.relations[far] != "conj" and parse.lower[site.first - 1 : site.first + 1] == [",", "which"]:
        yield [insert(site.first, "the former of" if noun == far else "the latter of")]


def _new_sentence(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """An aside becomes a sentence with the noun as its subject. A "which" after a name opens an aside too."""
    parse, site = contest.parse, contest.site
    name = grammar.short_name(parse, noun, rival)
    is_bracketed = lower_at(parse, site.first - 1) + lower_at(parse, site.last + 1) == "()"
    if name is None or not (is_bracketed or grammar.stands_alone(parse, site.first, site.last)):
        return
    is_circular = noun > rival and parse.lower[noun] == parse.lower[site.last]
    if is_circular or _are_listed(parse, noun, rival):
        return
    has_comma = lower_at(parse, site.first - 1) == ","
    is_name = grammar.is_name(parse, noun)
    if is_name and parse.tags[grammar.finite_verb(parse, site.dependent)] == "VBP":
        return
    is_known = lower_at(parse, name[0] - 1) != "of" if is_name else _is_introduced(contest, noun)
    is_aside = has_comma or is_bracketed or (is_known and parse.lower[site.first] == "which")
    predicate: list[Piece] | None = None
    if grammar.opens_with_subject(parse, site.first, site.dependent) and is_aside:
        predicate = [run(site.first + 1, site.last)]
    elif has_comma and site.link in ("-ing+", "-ed+", "with", "including") and grammar.is_noun(parse, rival):
        is_of_many = parse.lower[site.first] in ("separated", "joined") and not grammar.is_plural(parse, noun)
        predicate = None if is_of_many else _relative_clause(contest, noun)
    if predicate is None:
        return
    is_definite = (
        parse.lower[grammar.noun_start(parse, noun)] == "the" and grammar.noun_start(parse, noun) + 1 == name[0]
    )
    article = "the" if is_definite and noun > rival else "these" if grammar.is_plural(parse, noun) else "this"
    is_term = len(name) == 1 and grammar.noun_start(parse, noun) == noun and grammar.needs_article(parse, noun)
    subject: list[Piece] = [name] if is_name or is_term else [article, name]
    removal = grammar.taken_out(parse, site.first, site.last)
    if is_bracketed:
        yield [swap(site.first, site.first, *subject)]
    elif grammar.ends_sentence(parse, site.last):
        yield [removal._replace(pieces=(".", *subject, *predicate))]
    elif site.kind == "relative" or (site.link == "-ed+" and lower_at(parse, site.last + 2) in _GOING_ON):
        yield [removal._replace(pieces=("(", *subject, *predicate, ")"))]


def _is_introduced(contest: Contest, noun: int) -> bool:
    """Whether the main clause brings in a new thing, as "set a timer" does, and the rest only tells more of it."""
    parse, verb = contest.parse, contest.parse.heads[noun]
    is_new = parse.lower[grammar.noun_start(parse, noun)] in ("a", "an") and parse.relations[noun] == "obj"
    is_stated = parse.relations[verb] == "root" and not grammar.is_negated(parse, verb)
    return is_new and is_stated and grammar.ends_sentence(parse, contest.site.last)


def _are_listed(tree: Tree, noun: int, rival: int) -> bool:
    """Whether the noun heads a list that the rival is in, and so stands for all of it."""
    return tree.relations[rival] == "conj" and noun in (tree.heads[rival], *tree.children[tree.heads[rival]])


def _place_fronted(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "on the pump, inspect the seal that is leaking"."""
    parse, site = contest.parse, contest.site
    first, verb = grammar.noun_end(parse, noun) + 1, parse.heads[noun]
    is_command = parse.relations[noun] == "obj" and (parse.relations[verb], parse.tags[verb]) == ("root", "VB")
    is_command &= parse.lower[:verb] in ([], ["you", "can"])
    if not is_command or site.kind not in ("relative", "participle") or _is_aside(contest) or rival != site.first - 1:
        return
    is_search = lemma_at(parse, verb) in "check choose click examine find inspect locate look open select".split()
    is_place = grammar.preposition(parse, rival) == run(first, first) and parse.lower[first] in ("in", "on", "under")
    if is_search and is_place and parse.child(verb, "conj") is None:
        yield [insert(0, run(first, rival), ","), swap(first, rival)]


def _rival_bracketed(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the seal (on the pump) that is leaking"."""
    parse, site = contest.parse, contest.site
    first = grammar.noun_end(parse, noun) + 1
    if rival < first or _is_aside(contest) or site.first - first > _LONGEST_ASIDE or grammar.is_name(parse, noun):
        return
    if parse.pos[first] == "CCONJ":
        return  # The next member of a list is no aside.
    between = grammar.holder(parse, rival, noun)
    is_modifier = between is not None and parse.relations[between] in ("nmod", "acl")
    is_preposition = parse.pos[first] == "ADP" and {"VERB", "AUX", "CCONJ"}.isdisjoint(parse.pos[first : site.first])
    is_quantity = parse.pos[noun] != "NOUN" or lemma_at(parse, noun) in grammar.AMOUNTS
    if not (is_modifier or is_preposition) or (
        parse.lower[first] == "of" and (is_quantity or site.kind == "infinitive")
    ):
        return
    # Before a prepositional phrase, the brackets would leave the noun's own verb as a new rival.
    is_closed = site.kind in ("relative", "participle") or grammar.is_noun(parse, rival)
    if is_closed:
        yield from grammar.bracketed(parse, first, site.first - 1)


def _beside_noun(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """The phrase has drifted past the noun's verb, or past the next member of its list."""
    parse, site = contest.parse, contest.site
    after = grammar.noun_end(parse, noun) + 1
    if (
        rival < after
        or not grammar.stands_alone(parse, site.first, site.last)
        or site.link[:-1] in ("when", "if", "to")
    ):
        return
    is_subject = parse.relations[noun] in grammar.SUBJECTS and parse.pos[after] in ("AUX", "VERB", "ADV")
    is_subject &= (
        grammar.is_clause(parse, rival)
        or parse.relations[parse.heads[rival]] != "root"
        or "VBN" in parse.tags[after:rival]
    )
    is_subject &= not grammar.is_noun(parse, rival) or is_favourite(contest, noun)
    is_listed = (parse.relations[rival], parse.heads[rival]) == ("conj", noun) and "other" not in parse.lower[
        after:rival
    ]
    is_listed &= parse.pos[after + (parse.words[after] == ",")] == "CCONJ"
    if is_subject or is_listed:
        comma = "," * _is_aside(contest)
        phrase = insert(after, comma, run(site.first, site.last), "," if is_listed else comma)
        yield [phrase, grammar.taken_out(parse, site.first, site.last)]


def _resumed(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the dialog for the driver, a dialog where you can choose the paper"."""
    parse, site = contest.parse, contest.site
    name, word = grammar.short_name(parse, noun, rival), parse.lower[site.first]
    if name is None or parse.words[site.first - 1] != "," or word not in ("which", "where", "who", "whose"):
        return
    is_counted = grammar.needs_article(parse, noun)
    if (
        is_favourite(contest, noun)
        and (is_counted or grammar.is_plural(parse, noun))
        and not _are_listed(parse, noun, rival)
    ):
        yield [swap(site.first, site.first, "a" * is_counted, name, "that" if word == "which" else word)]


def _can_describe(contest: Contest, noun: int) -> bool:
    """Whether the phrase can pick out one such thing from others. A clause of time or condition cannot."""
    parse, site = contest.parse, contest.site
    if site.link in ("such_as", "like"):
        return grammar.is_plural(parse, noun)
    if site.kind == "preposition":
        is_counted = grammar.is_plural(parse, noun) or grammar.needs_article(parse, noun)
        return is_counted and site.link not in ("by", "as")
    if site.link == "as+":
        return parse.tags[site.first + 1] == "VBN" and not grammar.is_plural(parse, noun)
    if site.kind == "infinitive":
        return lower_at(parse, site.first + 1) == "be"
    is_participle = site.link in ("using+", "-ing+", "-ed+") and parse.tags[site.first] != "WRB"
    return site.kind == "relative" or (is_participle and parse.lower[site.first] not in _PREPOSITIONAL)


def _may_go_on(tree: Tree, last: int) -> bool:
    """Whether a verb follows that could share the clause's subject, as in "that should work, but does not"."""
    rest = [at for at in range(last + 1, len(tree.words)) if tree.words[at] != "," and tree.pos[at] != "ADV"]
    return len(rest) > 1 and tree.pos[rest[0]] == "CCONJ" and tree.tags[rest[1]] in ("VBZ", "VBP", "VBD", "MD")


def _named_again(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the seals on the pump (the one that leaks)". After any other noun, it would seem to rename that noun."""
    parse, site = contest.parse, contest.site
    again = grammar.mention(parse, noun, rival)
    if again is None or not _is_adjacent(contest, noun) or not _can_describe(contest, noun):
        return
    if site.kind != "relative" and not is_favourite(contest, noun):
        return
    if site.kind == "relative" and _may_go_on(parse, site.last):
        return
    if site.link in ("such_as", "like"):
        again = [run(noun, noun)]
    elif lower_at(parse, site.first - 1) == ",":
        return
    if lower_at(parse, site.first - 1) == "(":
        if site.kind != "relative":
            yield [insert(site.first, *again)]
    elif grammar.stands_alone(parse, site.first, site.last) and lower_at(parse, site.last + 1) != "(":
        removal = grammar.taken_out(parse, site.first, site.last)
        yield [removal._replace(pieces=("(", *again, run(site.first, site.last), ")"))]
