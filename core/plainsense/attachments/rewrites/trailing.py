"""Show whether a phrase that follows a series goes with all its members, or with the last one only."""

from collections.abc import Iterator

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, insert, run, swap
from plainsense.attachments.rewrites.credence import often_takes
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.attachments.rewrites.openings import clause_opening
from plainsense.attachments.rewrites.series import (
    Series,
    is_followed,
    is_known_modifier,
    is_term,
    series_of,
    shares_noun,
)
from plainsense.examples.dependencies import word_at
from plainsense.lexicon.lemmas import lemma_at

_SHORT, _LONG = 6, 14  # tokens that are moved, or said again
_CHOSEN = ("as", "between", "into", "of", "to")
_COMPLEMENTS = ("obj", "xcomp", "obl:agent")


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    left, right = (option.head for option in contest.options)
    are_nouns, last = grammar.is_noun(parse, right), contest.moved[0] - 1
    series = series_of(parse, left, site.anchor, last - (parse.words[last] == ","))
    if series is None or are_nouns != grammar.is_noun(parse, left) or not _is_whole(contest, series):
        return iter(())
    if are_nouns and (shares_noun(parse, left, right) or series.members[-1][-1] > grammar.noun_end(parse, right)):
        return iter(())
    if (
        are_nouns
        and parse.pos[contest.moved[0]] in ("ADV", "SCONJ")
        and parse.relations[site.dependent] in ("advmod", "advcl")
    ):
        return iter(())  # It belongs to the verb.
    if head == left and not _can_take(contest, series):
        return iter(())
    if head == left:
        return (Candidate(each, []) for each in (_after_nouns if are_nouns else _after_verbs)(contest, series))
    moves = _after_last_noun if are_nouns else _after_last_verb
    return (Candidate(each, [Bond(site.dependent, right)]) for each in moves(contest, series, right))


def _is_whole(contest: Contest, series: Series) -> bool:
    """Whether the phrase and the series are all there. The phrase stops short in "in the files | you need"."""
    parse, (first, last) = contest.parse, contest.moved
    if parse.tags[last + 1 : last + 2] in (["DT"], ["PRP"]) or {":", ";"} & {*parse.words[first : last + 1]}:
        return False
    is_object = parse.relations[contest.site.dependent] in _COMPLEMENTS or grammar.is_clause(
        parse, contest.site.dependent
    )
    if parse.pos[first] in ("DET", "NOUN", "PROPN") and not is_object:
        return False
    return not series.is_part


def _can_take(contest: Contest, series: Series) -> bool:
    """Some prepositions are chosen by their word: there is a "path to", but no "name to"."""
    parse, first = contest.parse, contest.moved[0]
    link = parse.lower[first]
    if link not in _CHOSEN or parse.pos[first] != "ADP":
        return True
    return all(often_takes(word_at(parse, head), link) for head in series.heads[:-1])


def _is_comment(contest: Contest) -> bool:
    return lower_at(contest.parse, contest.moved[0] - 1) == ","


def _is_movable(contest: Contest) -> bool:
    parse, (first, last) = contest.parse, contest.moved
    is_simple = sum(tag in ("VBZ", "VBP", "VBD", "MD") for tag in parse.tags[first : last + 1]) <= 1
    return is_simple and grammar.stands_alone(parse, first, last) and not grammar.has_comma(parse, first, last)


def _shared_modifier(series: Series) -> range:
    """The "custom" of "custom readers and writers", which must be said again if the two are parted."""
    parse, left, right = series.parse, series.heads[0], series.heads[-1]
    first = series.members[0][0]
    if first == left or any(
        member[0] != noun for member, noun in zip(series.members[1:], series.heads[1:], strict=True)
    ):
        return range(0)
    if parse.lower[right] in (*parse.lower[first : left + 1], "others"):
        return range(0)
    is_adjective = parse.pos[first] in ("ADJ", "VERB") or (
        grammar.can_be(parse, first, "a") and agreement.is_plural(parse, left)
    )
    if (is_adjective and not is_term(parse, first, first + 1)) or is_known_modifier(parse, first, right):
        return run(first, first + (parse.heads[first] == first + 1 < left))
    return range(0)


def _is_open(series: Series, shared: range) -> bool:
    """Whether to say the modifier again, or not to, would settle a second doubt for the writer."""
    return bool(shared) and not is_known_modifier(series.parse, shared[-1], series.heads[-1])


def _after_nouns(contest: Contest, series: Series) -> Iterator[list[Change]]:
    """Gives "strings from the file and blobs from the file"."""
    parse, clause, phrase = contest.parse, contest.site.dependent, run(*contest.moved)
    left, right, is_relative = series.heads[0], series.heads[-1], parse.relations[clause] == "acl:relcl"
    if parse.relations[left] == "conj" and parse.heads[left] < series.start and parse.words[series.start - 1] == ",":
        return  # Earlier members would be left out.
    if _is_comment(contest) and parse.lower[phrase[0]] == "which":
        if not series.is_choice and parse.tags[grammar.finite_verb(parse, clause)] != "VBZ":
            yield [insert(phrase[0], "both of" if series.is_pair else "all of")]
        elif series.is_pair or not series.is_choice:
            yield [insert(phrase[0], "either of" if series.is_choice else "each of")]
        return
    is_amount = parse.lower[phrase[0]] == "of" and lemma_at(parse, right) in (*grammar.AMOUNTS, "list", "set", "member")
    if is_amount or parse.lower[left] == parse.lower[right] or not grammar.stands_alone(parse, *contest.moved):
        return
    if any(grammar.is_name(parse, noun) for noun in series.heads[:-1]) and not grammar.is_name(parse, right):
        return
    fits_each = not is_relative or all(agreement.agrees(parse, clause, noun) for noun in series.heads)
    ends_in_nouns = all(
        member[-1] <= grammar.noun_end(parse, noun) for member, noun in zip(series.members, series.heads, strict=True)
    )
    shared = _shared_modifier(series)
    can_repeat = fits_each and ends_in_nouns and not _is_comment(contest) and _is_movable(contest)
    can_repeat &= not _is_open(series, shared)
    size, repeated = len(phrase) * (len(series.members) - 1), list[Change]()
    if can_repeat and size <= _LONG:
        repeated = _repeated(contest, series)
        opening = series.repeated_preposition if size > _SHORT else range(0)
        for at in range(1, len(series.members)):
            repeated.append(insert(series.members[at][0], opening, series.article(at), shared))
    if repeated and (size <= _SHORT or parse.lower[phrase[0]] == "in"):
        yield repeated
        repeated = []
    if not is_relative and parse.pos[phrase[0]] in ("ADP", "VERB"):
        yield from _in_each_case(contest, series)
    if repeated:
        yield repeated


def _repeated(contest: Contest, series: Series) -> list[Change]:
    """A comma keeps the next member out of a phrase that has a conjunction of its own."""
    phrase = run(*contest.moved)
    needs_comma = series.is_pair and "CCONJ" in contest.parse.pos[phrase.start : phrase.stop]
    return [insert(member.stop, phrase, "," * needs_comma) for member in series.members[:-1]]


def _in_each_case(contest: Contest, series: Series) -> Iterator[list[Change]]:
    """Gives "a class, a method or a function, in each case within a module"."""
    parse, (first, last) = contest.parse, contest.moved
    if grammar.comes_before_a_pause(parse, last) and parse.lower[first] not in ("of", "to") and last - first > 1:
        cases = "in each case" if not series.is_pair else "in either case" if series.is_choice else "in both cases"
        yield [insert(first, ",", cases)]


def _after_verbs(contest: Contest, series: Series) -> Iterator[list[Change]]:
    """Gives "printed in colour or saved in colour"."""
    parse, dependent, phrase = contest.parse, contest.site.dependent, run(*contest.moved)
    left, right = (option.head for option in contest.options)
    if dependent == parse.child(right, "obj") and parse.tags[left] != parse.tags[right]:
        return
    is_passive = parse.lower[phrase[0]] == "by" and parse.tags[right] == "VBN"
    if not grammar.stands_alone(parse, *contest.moved) or (is_passive and series.members[0][-1] > left):
        return
    # If the verbs share an object, or a phrase before this one, the first would lose it.
    is_shared = series.members[0][-1] == left and series.members[-1][-1] > right
    is_plain = series.members[0][-1] - left < _SHORT and parse.pos[left + 1 : series.members[0].stop].count("VERB") == 0
    can_repeat = is_plain and not (is_shared or _is_comment(contest)) and _is_movable(contest)
    size = len(phrase) * (len(series.members) - 1)
    if can_repeat and size <= _SHORT:
        yield _repeated(contest, series)
    if parse.relations[dependent] not in _COMPLEMENTS and parse.pos[phrase[0]] != "ADV":
        yield from _in_each_case(contest, series)
    if can_repeat and _SHORT < size <= _LONG:
        yield _repeated(contest, series)


def _after_last_noun(contest: Contest, series: Series, right: int) -> Iterator[list[Change]]:
    """Gives "blobs from the file, and strings", or "for strings, and for those blobs that are empty"."""
    parse, site, phrase = contest.parse, contest.site, run(*contest.moved)
    shared = _shared_modifier(series)
    if not agreement.agrees(parse, site.dependent, right):
        return
    if _is_comment(contest):
        if series.is_pair and parse.lower[phrase[0]] == "which":
            yield [insert(phrase[0], "the latter of")]
        return
    if series.is_lead_fixed or _is_open(series, shared):
        return
    is_short = len(phrase) <= _SHORT + 2
    if is_short:
        yield from _brought_forward(contest, series, shared)
    yield from _set_apart(contest, series, shared)
    if not is_short and len(phrase) <= _LONG:
        yield from _brought_forward(contest, series, shared)


def _brought_forward(contest: Contest, series: Series, shared: range) -> Iterator[list[Change]]:
    """What then comes last must not seem to be joined to a noun inside the phrase, or take a phrase that follows."""
    parse, phrase = contest.parse, run(*contest.moved)
    if not (series.is_pair and series.can_reorder() and _is_movable(contest)):
        return
    if lower_at(parse, phrase.stop) == "," and is_followed(parse, phrase[-1], series.heads):
        return
    if parse.relations[series.heads[0]] == "conj" or grammar.is_announced(parse, series.start):
        return
    is_last = grammar.comes_before_a_pause(parse, phrase[-1])
    is_subject = parse.relations[series.heads[0]] in grammar.SUBJECTS and not is_last
    if not (is_last or (is_subject and parse.pos[phrase.stop] in ("VERB", "AUX"))):
        return
    opening = series.repeated_preposition
    if opening and parse.lower[opening[0]] in parse.lower[phrase.start : phrase.stop]:
        opening = range(0)
    needs_comma = not opening or len(phrase) > _SHORT
    one: list[Piece] = [series.article(1), shared, series.members[1], phrase, "," * needs_comma]
    other: list[Piece] = [opening, *series.opened(0), "," * is_subject]
    yield [*series.refilled([one, other]), swap(phrase[0], phrase[-1])]


def _set_apart(contest: Contest, series: Series, shared: range) -> Iterator[list[Change]]:
    """Open the last member anew: with its preposition or its verb, and with "those" if the phrase picks some out."""
    parse, phrase, member = contest.parse, run(*contest.moved), series.members[-1]
    if grammar.is_announced(parse, series.start) or len(series.conjunction) > 1:
        return
    is_last, has_the = grammar.comes_before_a_pause(parse, phrase[-1]), parse.lower[member[0]] == "the"
    is_open = has_the or not (series.has_own_lead(len(series.members) - 1) or series.lead) or series.article(1) == "the"
    picks_out = parse.relations[contest.site.dependent] in ("acl", "acl:relcl") and parse.tags[phrase[0]] != "TO"
    comma = insert(contest.site.anchor, "," * is_last)
    if (
        agreement.is_plural(parse, series.heads[-1])
        and is_open
        and picks_out
        and not parse.lower[member[0]].startswith("other")
    ):
        yield [comma, Change(member[0], member[0] + has_the, (series.repeated_preposition, "those", shared))]
    if opening := series.repeated_preposition or (series.repeated_verb if is_last else range(0)):
        yield [comma, insert(member[0], opening, series.article(1), shared)]


def _after_last_verb(contest: Contest, series: Series, right: int) -> Iterator[list[Change]]:
    """Gives "change the names and, from this menu, adjust their values"."""
    parse, site, phrase = contest.parse, contest.site, run(*contest.moved)
    left, member = contest.options[0].head, series.members[-1]
    is_object = parse.relations[site.dependent] in ("obj", "xcomp")
    is_complement = parse.relations[site.dependent] in _COMPLEMENTS or parse.lower[phrase[0]] in (
        "to",
        "into",
        "of",
        "as",
    )
    is_movable, is_last = _is_movable(contest), grammar.comes_before_a_pause(parse, phrase[-1])
    has_more = member[-1] > right or not is_last
    can_lead = is_movable and has_more and not is_complement and not grammar.points_back(parse, *contest.moved)
    if can_lead and parse.pos[right] == "VERB" and len(phrase) <= _LONG:
        yield [insert(member[0], ",", phrase, ","), grammar.taken_out(parse, *contest.moved)]
    if not series.is_pair or member[0] != right or (series.members[0][-1] == left and member[-1] > right):
        return
    # The order of two actions matters; that of two choices does not.
    is_free = (series.is_choice or parse.pos[right] == "ADJ") and not grammar.points_back(parse, right, site.last)
    if is_free and is_movable and is_last and not _is_comment(contest) and parse.pos[left - 1] != "ADV":
        first = run(left, series.members[0][-1])
        yield [swap(first[0], first[-1], member, phrase, ","), swap(member[0], phrase[-1], first)]
    if not is_object and (opening := clause_opening(parse, left, right)):
        yield [insert(site.anchor, "," * is_last), insert(member[0], opening)]
