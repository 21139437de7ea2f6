"""Tie a phrase to a noun: make it a relative clause, bring the two together, or name the noun again."""

from collections.abc import Iterator

from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.grammar import lower_at, present
from plainsense.examples import dependencies
from plainsense.lexicon.lemmas import lemma_at
from plainsense.lexicon.thesaurus import category

_VERB_BEFORE = {
    **dict.fromkeys(
        "in on at inside outside under above below near behind between within beside for about".split(), "be"
    ),
    **dict.fromkeys(("from", "before", "after"), "come"),
}
_EVENTS = frozenset({"noun.act", "noun.event", "noun.process"})


def candidates(contest: Contest, noun: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    if not grammar.agrees(parse, site.dependent, noun):
        return
    bonds = [Bond(site.dependent, noun)]
    yield from (Candidate(changes, []) for changes in _new_sentence(contest, noun, rival))
    for move in (_before_noun, _as_relative, _place_fronted, _rival_bracketed, _beside_noun, _named_again):
        yield from (Candidate(changes, bonds) for changes in move(contest, noun, rival))


def _is_aside(contest: Contest) -> bool:
    return lower_at(contest.parse, contest.site.first - 1) in (",", "(")


def _is_adjacent(contest: Contest, noun: int) -> bool:
    return grammar.noun_end(contest.parse, noun) + 1 + _is_aside(contest) == contest.site.first


def _relative_clause(contest: Contest, noun: int) -> list[Piece] | None:
    """The phrase as a clause, less its "that"."""
    parse, site = contest.parse, contest.site
    first, last, verb = site.first, site.last, site.dependent
    plural = grammar.is_plural(parse, noun)
    if parse.tags[first] == "WRB":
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
    if site.anchor != first:
        return None
    if site.link == "including":
        return [present("include", plural=plural), run(first + 1, last)]
    if site.link == "to+" and lower_at(parse, first + 1) == "be":
        return [be, run(first, last)]
    if site.link == "to+":
        return [present("serve", plural=plural), run(first, last)] if parse.child(verb, "obj", "ccomp") else None
    if site.kind != "preposition" or category(dependencies.word_at(parse, noun)) in _EVENTS:
        return None
    if site.link == "with":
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


def _as_relative(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """No verb takes a relative clause."""
    parse, site = contest.parse, contest.site
    if grammar.is_noun(parse, rival) or rival > noun or not _is_adjacent(contest, noun) or parse.pos[noun] == "PRON":
        return
    if parse.relations[noun] == "conj" and not grammar.is_plural(parse, noun):
        return  # The clause may be meant of the whole list, and a singular verb would say otherwise.
    if clause := _relative_clause(contest, noun):
        is_person = lemma_at(parse, noun) in ("user", "person", "people", "developer", "administrator", "customer")
        pronoun = "who" if is_person else "which" if _is_aside(contest) else "that"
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


def _new_sentence(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """An aside becomes a sentence with the noun as its subject. What is said of a name is always an aside."""
    parse, site = contest.parse, contest.site
    name = grammar.short_name(parse, noun, rival)
    if name is None or not grammar.stands_alone(parse, site.first, site.last):
        return
    has_comma = lower_at(parse, site.first - 1) == ","
    is_name = grammar.determiner(parse, noun) is None and (parse.tags[noun] == "NNP" or parse.sentence.spans[noun].code)
    predicate: list[Piece] | None = None
    if grammar.opens_with_subject(parse, site.first, site.dependent) and (has_comma or is_name):
        predicate = [run(site.first + 1, site.last)]
    elif has_comma and site.link in ("-ing+", "-ed+", "with", "including") and grammar.is_noun(parse, rival):
        predicate = _relative_clause(contest, noun)
    if predicate is None:
        return
    subject: list[Piece] = [name] if is_name else ["these" if grammar.is_plural(parse, noun) else "this", name]
    removal = grammar.taken_out(parse, site.first, site.last)
    if grammar.ends_sentence(parse, site.last):
        yield [removal._replace(pieces=(".", *subject, *predicate))]
    else:
        yield [removal._replace(pieces=("(", *subject, *predicate, ")"))]


def _place_fronted(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "on the pump, inspect the seal that is leaking"."""
    parse, site = contest.parse, contest.site
    first, verb = grammar.noun_end(parse, noun) + 1, parse.heads[noun]
    is_command = verb == 0 and parse.tags[verb] == "VB" and parse.relations[noun] == "obj"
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
    if rival < first or _is_aside(contest):
        return
    between = grammar.holder(parse, rival, noun)
    is_modifier = between is not None and parse.relations[between] in ("nmod", "acl")
    is_preposition = parse.pos[first] == "ADP" and {"VERB", "AUX", "CCONJ"}.isdisjoint(parse.pos[first : site.first])
    is_quantity = parse.pos[noun] != "NOUN" or lemma_at(parse, noun) in (
        "number",
        "kind",
        "type",
        "lot",
        "part",
        "sort",
    )
    if not (is_modifier or is_preposition) or (parse.lower[first] == "of" and is_quantity):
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
    is_listed = (parse.relations[rival], parse.heads[rival]) == ("conj", noun) and "other" not in parse.lower[
        after:rival
    ]
    is_listed &= parse.pos[after + (parse.words[after] == ",")] == "CCONJ"
    if is_subject or is_listed:
        comma = "," * _is_aside(contest)
        phrase = insert(after, comma, run(site.first, site.last), "," if is_listed else comma)
        yield [phrase, grammar.taken_out(parse, site.first, site.last)]


def _can_describe(contest: Contest) -> bool:
    """A participle can, as in "as defined above". A clause of time or condition cannot."""
    parse, site = contest.parse, contest.site
    if site.link == "as+":
        return parse.tags[site.first + 1] == "VBN"
    return site.link in ("using+", "-ing+", "-ed+") and parse.tags[site.first] != "WRB"


def _named_again(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the seal on the pump (the pump that is leaking)"."""
    parse, site = contest.parse, contest.site
    again = grammar.mention(parse, noun, rival)
    if again is None or (site.kind == "participle" and not _can_describe(contest)):
        return
    if site.link in ("such_as", "like") and grammar.is_plural(parse, noun):
        again = again[-1:]
    elif lower_at(parse, site.first - 1) == "," and site.kind != "relative" and site.link != "as+":
        return
    if lower_at(parse, site.first - 1) == "(":
        yield [insert(site.first, *again)]
    elif grammar.stands_alone(parse, site.first, site.last) and lower_at(parse, site.last + 1) != "(":
        removal = grammar.taken_out(parse, site.first, site.last)
        yield [removal._replace(pieces=("(", *again, run(site.first, site.last), ")"))]
