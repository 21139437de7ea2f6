"""Show how far a modifier, or a shared noun, reaches over "and" or "or": repeat it, or put it out of reach."""

from collections.abc import Iterator

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar, trailing
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, insert, run, swap
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.attachments.rewrites.openings import clause_opening
from plainsense.attachments.rewrites.series import (
    OF_MANY,
    QUANTIFIERS,
    Series,
    follows_first,
    goes_on,
    is_followed,
    is_term,
    series_of,
    shares_noun,
)
from plainsense.syntax.tree import Tree

_MOST_MEMBERS = 4
_SHORT = 6  # tokens that an adverb may be moved past
_FIXED_ADVERBS = ("only", "always", "usually", "typically", "generally", "normally", "simply", "merely")


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    left, right = (option.head for option in contest.options)
    if grammar.is_noun(parse, left) and _is_bare_verb(parse, site.anchor + 1):
        return iter(())
    if contest.form == "after":
        return trailing.candidates(contest, head)
    if contest.form == "before" and not grammar.is_noun(parse, left):
        if parse.relations[left] == "amod":
            return iter(())
        return (_adverb_for_both if head == right else _adverb_for_one)(contest, left, right)
    series = series_of(parse, site.first, site.anchor, site.last)
    if series is None or len(series.members) > _MOST_MEMBERS + 1 or "CCONJ" in parse.pos[site.first : site.anchor]:
        return iter(())
    if contest.form == "shared":
        if parse.relations[site.dependent] == "compound":
            return iter(())  # The name goes on, so its last word is what might be shared.
        changes = _shared(contest, series, left) if head == left else _not_shared(contest, series, left)
        return (Candidate(each, []) for each in changes)
    if parse.lower[contest.moved[0]] in OF_MANY and not agreement.is_plural(parse, left):
        return iter(())  # "Numerous" belongs to a plural further on.
    changes = _before_all(contest, series) if head == right else _before_one(contest, series, left)
    return (Candidate(each, [Bond(site.dependent, head)]) for each in changes)


def _is_bare_verb(tree: Tree, token: int) -> bool:
    """Taken for an adjective, as "pollute" may be in "or pollute caches"."""
    return tree.relations[token] == "amod" and [pos for pos in "nva" if grammar.can_be(tree, token, pos)] == ["v"]


def _adverb_for_both(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "slowly open the valve and slowly fill the tank", or "is neither round nor flat"."""
    parse, site, adverb = contest.parse, contest.site, run(*contest.moved)
    series = series_of(parse, adverb.stop, site.anchor, site.last)
    if series is None or not series.is_pair or parse.pos[series.members[1][0]] in ("ADV", "AUX", "PART"):
        return
    before = lower_at(parse, adverb[0] - 1)
    if parse.lower[adverb[0]] not in ("not", "never"):
        yield Candidate([insert(series.members[1][0], adverb)], [Bond(site.dependent, right)])
    elif parse.lower[site.anchor] == "or" and before in ("is", "are", "was", "were", "be"):
        if parse.lower[adverb[0]] == "not":
            yield Candidate([swap(*contest.moved, "neither"), swap(site.anchor, site.anchor, "nor")], [])
    elif parse.lower[site.anchor] in ("and", "or") and before not in ("can", "could", "may", "might"):
        has_auxiliary = adverb[0] > 0 and parse.pos[adverb[0] - 1] == "AUX"
        yield Candidate([swap(site.anchor, site.anchor, "and", run(adverb[0] - has_auxiliary, adverb[0]))], [])


def _adverb_for_one(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "can be slowly opened, and can be filled"."""
    parse, site, adverb = contest.parse, contest.site, run(*contest.moved)
    series, bonds = series_of(parse, adverb.stop, site.anchor, site.last), [Bond(site.dependent, left)]
    if series is None or not series.is_pair:
        return
    first = adverb.start
    while first and (parse.pos[first - 1] == "AUX" or parse.tags[first - 1] == "TO"):
        first -= 1
    shares_object = series.members[0][-1] == left and parse.child(right, "obj") is not None
    is_dummy = lower_at(parse, first) in ("do", "does", "did") or parse.pos[series.members[1][0]] == "AUX"
    opening = range(first, adverb.start) or clause_opening(parse, left, right)
    if opening and not (is_dummy or shares_object or adverb[0] in opening):
        yield Candidate([insert(site.anchor, ","), insert(series.members[1][0], opening)], bonds)
    if parse.lower[adverb[0]] in ("not", "never"):
        return
    one = range(adverb.start, series.members[0].stop)
    other = run(series.members[1][0], right) if shares_object else series.members[1]
    has_room = len(one) <= _SHORT and not shares_object
    if series.is_choice and not grammar.points_back(parse, other[0], other[-1]):
        yield Candidate([swap(one[0], one[-1], other), swap(other[0], other[-1], one)], bonds)
    elif parse.tags[adverb[0]] == "RB" and parse.lower[adverb[0]] not in _FIXED_ADVERBS and has_room:
        yield Candidate([swap(*contest.moved), insert(one.stop, adverb, ",")], [])


def _before_all(contest: Contest, series: Series) -> Iterator[list[Change]]:
    """Gives "worn belts and worn pulleys". Whatever stands before a modifier that reaches both reaches both too."""
    parse, (first, last), later = contest.parse, contest.moved, range(1, len(series.members))
    if last + 1 < series.heads[0] and is_term(parse, last, last + 1):
        last += 1  # It is "foreign key" that may be shared in "foreign key constraints or triggers".
    modifier = run(min(first, series.members[0][0]), last)
    if goes_on(series, contest.site.last) or len(series.members) > _MOST_MEMBERS:
        return
    if parse.lower[series.heads[-1]].endswith("ing") and parse.pos[contest.site.last + 1 : contest.site.last + 2] == [
        "DET"
    ]:
        return  # It is a verb.
    if all(_can_precede(parse, modifier, series.members[at], series.heads[at]) for at in later):
        is_counted = parse.tags[last] == "POS" or parse.lower[last] in ("same", "own")
        articles = (series.article(at) * (is_counted or _is_one(series, at)) for at in later)
        yield [insert(series.members[at][0], article, modifier) for at, article in zip(later, articles, strict=True)]


def _is_one(series: Series, index: int) -> bool:
    """Whether the member is one thing, which wants an article of its own."""
    noun = series.heads[index]
    is_indefinite = series.parse.lower[series.start] in ("a", "an")
    return not agreement.is_plural(series.parse, noun) and (is_indefinite or grammar.needs_article(series.parse, noun))


def _can_precede(tree: Tree, modifier: range, member: range, noun: int) -> bool:
    """Not so for "page" before "other margins", for "many" before "wiring", or for a word that is there already."""
    if (
        tree.lower[member[0]] in QUANTIFIERS
        or tree.tags[member[0]] in ("JJR", "JJS")
        or tree.pos[member[0]] in ("NUM", "DET", "ADV")
    ):
        return False
    if tree.lower[modifier[0]] in OF_MANY and not agreement.is_plural(tree, noun):
        return False
    if not {*tree.lower[modifier.start : modifier.stop]}.isdisjoint(tree.lower[member.start : noun + 1]):
        return False
    # A noun comes after any adjective, and seldom makes sense before a long name.
    is_long = noun - member[0] > 1 or tree.relations[member[0]] == "amod"
    return not (tree.pos[modifier[-1]] == "NOUN" and is_long)


def _before_one(contest: Contest, series: Series, left: int) -> Iterator[list[Change]]:
    """Gives "the pulleys and the worn belts", or "the worn belts and the pulleys"."""
    parse, last = contest.parse, contest.site.last
    if shares_noun(parse, left, last) or goes_on(series, last) or lower_at(parse, last + 1) in ("as", "than"):
        return
    is_bare = not series.lead and parse.tags[contest.moved[1]] != "POS" and grammar.needs_article(parse, left)
    if is_bare and len(series.members[-1]) > 1 and agreement.is_plural(parse, series.heads[-1]):
        return  # In "long pattern or subject lines", the pattern cannot stand without its lines.
    has_owner = parse.tags[contest.moved[1]] == "POS"
    if has_owner and not series.lead and any(grammar.needs_article(parse, noun) for noun in series.heads[1:]):
        return
    if not is_followed(parse, last, series.heads):
        yield from _rotated(series, 1)
    elif lower_at(parse, last + 1) != ",":
        # To set the members apart would also take the phrase that follows away from the first.
        yield from _rotated(series, 1) if follows_first(series, last) else ()
        return
    article = series.article(1)
    is_fit = article not in ("a", "an") or grammar.needs_article(parse, series.heads[1])
    if series.is_pair and article not in ("", "all") and is_fit:
        yield [series.reopened()]
    yield from _set_apart(series, last)


def _rotated(series: Series, first: int) -> Iterator[list[Change]]:
    """Begin with the member of this index, and put those before it at the end."""
    if series.can_reorder():
        order = [*range(first, len(series.members)), *range(first)]
        new: list[list[Piece]] = [series.opened(at) for at in order]
        yield series.refilled(new)
        if preposition := series.repeated_preposition:
            yield series.refilled([new[0], [preposition, *new[1]]])


def _set_apart(series: Series, last: int) -> Iterator[list[Change]]:
    """Give the second of two members a preposition or a verb of its own."""
    parse = series.parse
    if not series.is_pair or series.is_lead_fixed or lower_at(parse, series.start - 1) in ("both", "either"):
        return
    # The first member would lose whatever else follows.
    is_free = grammar.comes_before_a_pause(parse, last)
    if opening := series.repeated_preposition or (series.repeated_verb if is_free else range(0)):
        yield [series.reopened(opening)]


def _shared(contest: Contest, series: Series, left: int) -> Iterator[list[Change]]:
    """Gives "symbol layout and pin layout"."""
    parse, noun = contest.parse, run(*contest.moved)
    is_unlike = grammar.is_noun(parse, left) and parse.pos[noun[0] - 1] in ("ADJ", "VERB")
    if len(series.members) > _MOST_MEMBERS or (is_unlike and not shares_noun(parse, left, noun[-1])):
        return
    if any(parse.lower[member[-1]] == parse.lower[noun[0]] for member in series.members[:-1]):
        return
    is_indefinite = parse.lower[series.start] in ("a", "an")
    if is_indefinite and not series.article(len(series.members) - 1):
        return  # The article is the first member's own.
    changes = [insert(member.stop, noun) for member in series.members[:-1]]
    # Another article would cut the later members off from an adjective before the first.
    if is_indefinite and len(series.members[0]) == 1:
        changes += [insert(member[0], "a") for member in series.members[1:]]
    yield changes


def _not_shared(contest: Contest, series: Series, left: int) -> Iterator[list[Change]]:
    """Gives "the pin layout and the symbol"."""
    parse, last = contest.parse, contest.site.last
    is_whole = bool(series.lead) or not any(grammar.needs_article(parse, noun) for noun in series.heads[:-1])
    if not (grammar.is_noun(parse, left) and is_whole and OF_MANY.isdisjoint(parse.lower[series.start : left])):
        return
    if goes_on(series, last):
        return
    if not is_followed(parse, last, series.heads):
        yield from _rotated(series, len(series.members) - 1)
    yield from _set_apart(series, last)
