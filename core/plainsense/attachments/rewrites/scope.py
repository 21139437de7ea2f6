"""Show how far a modifier, or a shared noun, reaches over "and" or "or": repeat it, or put it out of reach."""

from collections.abc import Iterator, Sequence

from plainsense.attachments.contests import Contest, is_shut_in
from plainsense.attachments.rewrites import grammar
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Piece, insert, run, swap
from plainsense.attachments.rewrites.credence import competes
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Parse, Tree

_LONGEST_REPEAT = 12
_OF_MANY = frozenset("both few many multiple numerous several various".split())
_ARTICLES = frozenset("a an the your its their our any all each every this these".split())


def candidates(contest: Contest, head: int) -> Iterator[Candidate]:
    parse, before = contest.parse, contest.site.first - 1
    left, right = (option.head for option in contest.options)
    if before > 0 and parse.relations[before] == "cc" and not grammar.is_clause(parse, parse.heads[before]):
        return iter(())  # It is the tail of a longer list, whose members the contest does not know.
    if grammar.is_noun(parse, left) and _is_bare_verb(parse, contest.site.anchor + 1):
        return _verbs_joined(contest, left) if (contest.form, head) == ("before", left) else iter(())
    if contest.form == "after" and not _is_whole(parse, *contest.moved):
        return iter(())
    if contest.form == "after":
        narrow = _after_one_noun if grammar.is_noun(parse, right) else _after_one_verb
        return (_after_both if head == left else narrow)(contest, left, right)
    if contest.form == "shared" and parse.relations[contest.site.dependent] == "compound":
        return iter(())  # The name goes on, so its last word is what might be shared.
    if contest.form == "before" and parse.lower[contest.moved[0]] in _OF_MANY and not grammar.is_plural(parse, left):
        return iter(())  # "Numerous" belongs to a plural further on.
    if contest.form == "before":
        return (_before_both if head == right else _before_one)(contest, left, right)
    return (_shared if head == left else _not_shared)(contest, left, right)


def _is_bare_verb(tree: Tree, token: int) -> bool:
    """Taken for an adjective, as "pollute" may be in "or pollute caches"."""
    return tree.relations[token] == "amod" and [pos for pos in "nva" if grammar.can_be(tree, token, pos)] == ["v"]


def _verbs_joined(contest: Contest, left: int) -> Iterator[Candidate]:
    """Gives "might stall simple cores or might pollute caches"."""
    parse = contest.parse
    verb = next((at for at in parse.ancestors(left) if parse.pos[at] == "VERB"), None)
    if verb and parse.tags[verb - 1] in ("MD", "TO"):
        yield Candidate([insert(contest.site.anchor + 1, run(verb - 1, verb - 1))], [])


def _is_whole(tree: Tree, first: int, last: int) -> bool:
    """Not so if the modifier runs past a colon, or stops short of a clause, as in "in the files | you need"."""
    goes_on = tree.tags[last + 1 : last + 2] in (["DT"], ["PRP"])
    return not goes_on and {":", ";"}.isdisjoint(tree.words[first : last + 1])


def _items(tree: Tree, first: int, conjunction: int, last: int) -> list[range]:
    """The members of a list, as its commas and its conjunction divide it."""
    stops = [at for at in range(first, conjunction) if _divides(tree, at)]
    edges = zip([first - 1, *stops, conjunction], [*stops, conjunction, last + 1], strict=True)
    return [range(before + 1, stop) for before, stop in edges if stop > before + 1]


def _divides(tree: Tree, token: int) -> bool:
    opens_clause = tree.pos[token + 1] in ("SCONJ", "ADP") or tree.tags[token + 1] in ("WDT", "WRB")
    return tree.words[token] == "," and not opens_clause and not is_shut_in(tree, token, len(tree.words))


def _reordered(items: Sequence[range], new: Sequence[Sequence[Piece]], bonds: list[Bond]) -> Candidate:
    return Candidate([swap(item[0], item[-1], *pieces) for item, pieces in zip(items, new, strict=True)], bonds)


def _article_before(tree: Tree, first: int) -> range:
    """The article that stands before a list and serves all of it. There may be none."""
    is_article = lower_at(tree, first - 1) in _ARTICLES and tree.relations[first - 1] in ("det", "nmod:poss")
    return range(first - is_article, first)


def _article_for(tree: Tree, article: range, noun: int) -> str:
    """The same article again, if this noun can take it."""
    word = tree.lower[article[0]] if article else ""
    unfit = ("a", "an", "each", "every", "this") if grammar.is_plural(tree, noun) else ("these",)
    return "" if word in unfit else word


def _is_followed(tree: Tree, last: int, nouns: Sequence[int]) -> bool:
    """Whether a phrase follows the list that would go with another member if their order changed."""
    if lower_at(tree, last + 1) in (*grammar.ENDS, ","):
        return lower_at(tree, last + 2) in ("which", "such") and lower_at(tree, last + 1) == ","
    return lower_at(tree, last + 1) in ("(", "that", "which") or any(noun in tree.ancestors(last + 1) for noun in nouns)


def _can_swap(contest: Contest, left: int, right: int) -> bool:
    """After "or", a verb agrees with the nearer subject."""
    parse, site = contest.parse, contest.site
    if grammar.must_come_last(parse, site.anchor + 1, site.last) or {"other", "same"} & {
        *parse.lower[site.first : site.anchor]
    }:
        return False
    is_subject = any(parse.relations[at] in grammar.SUBJECTS for at in (left, parse.heads[left]) if at >= 0)
    is_alike = grammar.is_plural(parse, left) == grammar.is_plural(parse, right)
    return is_alike or not is_subject or parse.lower[site.anchor] == "and"


def _before_both(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "worn belts and worn pulleys"."""
    parse, site, modifier = contest.parse, contest.site, run(*contest.moved)
    article = _article_before(parse, modifier[0])
    later = _items(parse, modifier[0], site.anchor, site.last)[1:]
    if parse.lower[modifier[0]] == "not" and parse.lower[site.anchor] == "or":
        if len(later) == 1 and lower_at(parse, modifier[0] - 1) in ("is", "are", "was", "were", "be"):
            yield Candidate([swap(*contest.moved, "neither"), swap(site.anchor, site.anchor, "nor")], [])
        elif len(later) == 1 and lower_at(parse, modifier[0] - 1) in ("do", "does", "will", "must", "should"):
            yield Candidate([swap(site.anchor, site.anchor, "and", run(modifier[0] - 1, modifier[0]))], [])
    elif len(later) <= 3 and all(_can_precede(parse, modifier, item) for item in later):
        # A noun before a name of several words, as in "font line spacing", seldom makes sense.
        is_stacked = parse.pos[modifier[-1]] == "NOUN" and any(len(item) > 1 for item in later)
        if is_stacked and (len(later) > 1 or not competes(contest, right)):
            return
        is_counted = bool(article) and (
            parse.lower[article[0]] in ("a", "an") or parse.lower[modifier[-1]] in ("same", "'s", "’s")
        )
        changes = [insert(item[0], _article_for(parse, article, item[-1]) * is_counted, modifier) for item in later]
        yield Candidate(changes, [Bond(site.dependent, right)])


def _can_precede(tree: Tree, modifier: range, item: range) -> bool:
    """Not so for "page" before "other margins", or for "many" before "wiring"."""
    if tree.lower[item[0]] in ("other", "more", "many", "several", "various") or tree.pos[item[0]] == "NUM":
        return False
    if tree.lower[modifier[0]] in _OF_MANY and not grammar.is_plural(tree, item[-1]):
        return False
    return not (tree.pos[modifier[-1]] == "NOUN" and tree.pos[item[0]] == "ADJ")


def _shares_noun(parse: Parse, left: int, last: int) -> bool:
    """Whether "the old footer" may be short for a footer text in "the old footer and header text"."""
    if "DET" in parse.pos[left:last]:
        return False
    are_names = last > left + 2 and parse.pos[left] == parse.pos[last - 1] == "PROPN" and parse.pos[last] == "NOUN"
    return are_names or (
        not grammar.is_plural(parse, left) and sum(parse.head_probabilities(left)[left + 2 : last + 1]) > 0.3
    )


def _before_one(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "pulleys and worn belts", or "the worn belts and the pulleys"."""
    parse, site = contest.parse, contest.site
    bonds = [Bond(site.dependent, left)]
    if grammar.is_noun(parse, left) or not grammar.is_clause(parse, left):
        if not _shares_noun(parse, left, site.last) and lower_at(parse, site.last + 1) not in ("as", "than"):
            yield from _separated(contest, left, right, bonds)
        return
    items = _items(parse, site.first, site.anchor, site.last)
    if len(items) > 2:
        return
    if lower_at(parse, site.first - 1) in ("to", "is", "are", "was", "were", "can", "will", "must", "should", "may"):
        yield Candidate([insert(site.anchor, ","), insert(site.anchor + 1, run(site.first - 1, site.first - 1))], bonds)
    elif parse.lower[site.anchor] == "or" and parse.lower[site.dependent] not in ("not", "never"):
        # An object that both verbs share stays after the second.
        second = items[1] if items[0][-1] > left else run(items[1][0], right)
        yield _reordered([items[0], second], [[second], [items[0]]], bonds)


def _separated(contest: Contest, left: int, right: int, bonds: list[Bond]) -> Iterator[Candidate]:
    """Move the first member of a list to its end, or else open the last member anew."""
    parse, site = contest.parse, contest.site
    first = site.first + (parse.lower[site.first] in _ARTICLES)
    article = _article_before(parse, first)
    items = _items(parse, first, site.anchor, site.last)
    own = _article_for(parse, article, site.last)
    # A last member that goes on may end a name that the first begins.
    goes_on = parse.pos[site.last + 1 : site.last + 2] in (["NOUN"], ["PROPN"], ["X"])
    is_followed = goes_on or _is_followed(parse, site.last, [left, right, site.last])
    is_preceded = first > 0 and parse.pos[first - 1] == "NOUN"
    if not (is_followed or is_preceded) and _can_swap(contest, left, site.last):
        new: list[list[Piece]] = [[_article_for(parse, article, item[-1]), item] for item in (*items[1:], items[0])]
        yield _reordered([range(article.start, items[0].stop), *items[1:]], new, bonds)
    opening = article.start - 1
    has_preposition = (
        opening >= 0 and parse.pos[opening] == "ADP" and parse.lower[opening] not in grammar.NEVER_REPEATED
    )
    if len(items) == 2 and parse.lower[site.anchor] != "/":
        # "The first and the second page" still shares its noun.
        if (
            contest.form != "shared"
            and not goes_on
            and (own == "the" or (own in ("a", "an") and grammar.needs_article(parse, site.last)))
        ):
            yield Candidate([insert(items[1][0], own)], bonds)
        if (
            has_preposition
            and parse.pos[opening - 1] != "ADP"
            and (contest.form, parse.lower[opening]) != ("shared", "of")
        ):
            yield Candidate([insert(items[1][0], parse.lower[opening], own)], bonds)
        # A second member that has a modifier of its own needs only to be set further apart.
        is_apart = contest.form == "before" and len(items[1]) > 1 and parse.lower[site.anchor] == "and"
        if is_apart and lower_at(parse, site.last + 1) in grammar.ENDS:
            yield Candidate([swap(site.anchor, site.anchor, "as well as", own)], bonds)


def _shared(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "symbol layout and pin layout"."""
    parse, site, noun = contest.parse, contest.site, run(*contest.moved)
    items = _items(parse, site.first, site.anchor, right)
    article = _article_before(parse, site.first + (parse.lower[site.first] in _ARTICLES))
    is_unlike = grammar.is_noun(parse, left) and parse.pos[right] == "ADJ"
    if len(items) <= 4 and (not is_unlike or _shares_noun(parse, left, site.last)):
        changes = [insert(item.stop, noun) for item in items[:-1]]
        if article and parse.lower[article[0]] in ("a", "an"):
            changes += [insert(item[0], "a") for item in items[1:]]
        yield Candidate(changes, [Bond(left, site.dependent), Bond(right, site.dependent)])


def _not_shared(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "pin layout and symbol"."""
    parse, site = contest.parse, contest.site
    has_article = parse.lower[site.first] in _ARTICLES or bool(_article_before(parse, site.first))
    is_whole = has_article or not grammar.needs_article(parse, left)
    if not (grammar.is_noun(parse, left) and is_whole and _OF_MANY.isdisjoint(parse.lower[site.first : left])):
        return
    bonds = [Bond(right, site.dependent)]
    items = _items(parse, site.first, site.anchor, site.last)
    if len(items) == 2:
        yield from _separated(contest, left, right, bonds)
    elif not _is_followed(parse, site.last, [site.last]) and parse.lower[site.first] not in _ARTICLES:
        yield _reordered(items, [[item] for item in (items[-1], *items[:-1])], bonds)


def _after_both(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "strings from the file and blobs from the file"."""
    parse, site, modifier = contest.parse, contest.site, run(*contest.moved)
    if not grammar.stands_alone(parse, *contest.moved):
        return
    items = _items(parse, site.first, site.anchor, modifier[0] - 1)
    is_aside = lower_at(parse, modifier[0] - 1) == ","
    is_relative = parse.relations[site.dependent] == "acl:relcl"
    fits_each = not is_relative or all(grammar.agrees(parse, site.dependent, noun) for noun in (left, right))
    is_amount = parse.lower[modifier[0]] == "of" and lemma_at(parse, right) in (*grammar.AMOUNTS, "list", "set")
    if (parse.child(left, "obj") is None) and parse.child(right, "obj") not in (None, site.dependent):
        return  # The verbs share an object, which the first would lose.
    if _shares_noun(parse, left, right) or is_amount or parse.lower[left] == parse.lower[right]:
        return
    # In "custom readers and writers", a phrase after "readers" would keep "custom" from the writers.
    shares_adjective = parse.child(left, "amod") is not None and grammar.noun_start(parse, right) == right
    shares_adjective &= grammar.is_plural(parse, left)
    if len(modifier) * (len(items) - 1) <= _LONGEST_REPEAT and fits_each and not (is_aside or shares_adjective):
        changes = [insert(item.stop, modifier) for item in items[:-1]]
        if (article := grammar.determiner(parse, left)) is not None and grammar.determiner(parse, right) is None:
            bare = (item for item in items[1:] if parse.pos[item[0]] != "DET" and parse.lower[item[0]] != "other")
            changes += [insert(item[0], _article_for(parse, run(article, article), item[-1])) for item in bare]
        # Said twice, a phrase covers both members even where the parser hangs it from their verb.
        is_clause = grammar.is_clause(parse, site.dependent)
        yield Candidate(changes, [Bond(site.dependent, left), Bond(site.dependent, right)] * is_clause)
    if parse.relations[site.dependent] in ("obj", "xcomp") or parse.lower[modifier[0]] in ("of", "to"):
        return
    if parse.relations[site.dependent] == "advmod" or parse.pos[modifier[0]] in ("NOUN", "PROPN", "DET"):
        return
    is_pair, is_choice = len(items) == 2, parse.lower[site.anchor] != "and"
    if is_relative and is_aside and parse.lower[modifier[0]] == "which":
        if not is_choice and parse.tags[grammar.finite_verb(parse, site.dependent)] != "VBZ":
            yield Candidate([insert(modifier[0], "both of" if is_pair else "all of")], [])
    elif is_relative and not (fits_each and grammar.is_plural(parse, right) and grammar.is_plural(parse, left)):
        return
    elif len(modifier) > 2 and "(" not in parse.words[modifier.start : modifier.stop + 1]:
        cases = "in each case ," if not is_pair else "in either case ," if is_choice else "in both cases ,"
        if parse.tags[modifier[0]] == "VBN" and not is_choice:
            cases = "both" if is_pair else "all"
        removal = grammar.taken_out(parse, *contest.moved)
        yield Candidate([removal._replace(pieces=("(", cases, "those" * is_relative, modifier, ")"))], [])


def _after_one_noun(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "blobs from the file, and strings"."""
    parse, site = contest.parse, contest.site
    first = grammar.noun_start(parse, left)
    if not grammar.stands_alone(parse, *contest.moved) or not grammar.agrees(parse, site.dependent, right):
        return
    if parse.relations[left] == "conj" or "POS" in parse.tags[first:left] or _shares_noun(parse, left, right):
        return
    bonds = [Bond(site.dependent, right)]
    items = _items(parse, first, site.anchor, site.last)
    article = grammar.determiner(parse, left)
    is_bare = article is not None and grammar.determiner(parse, right) is None and parse.pos[right] == "NOUN"
    own = _article_for(parse, run(article, article), right) if article is not None and is_bare else ""
    if lower_at(parse, contest.moved[0] - 1) == ",":
        if len(items) == 2:
            yield from (Candidate(changes, bonds) for changes in grammar.bracketed(parse, site.anchor, site.last))
        return
    new: list[list[Piece]] = [[item] for item in (items[-1], *items[:-1])]
    new[0].insert(0, own)
    opening = grammar.preposition(parse, left)
    is_repeatable = len(items) == 2 and bool(opening) and parse.lower[opening[0]] not in grammar.NEVER_REPEATED
    is_repeatable &= lower_at(parse, opening.start - 1) not in grammar.AMOUNTS
    is_last = lower_at(parse, site.last + 1) in (*grammar.ENDS, ",")
    if len(items) == 2:
        # What now comes last must not seem to be joined to a noun inside the phrase.
        if is_repeatable and parse.lower[opening[0]] != parse.lower[contest.moved[0]]:
            new[1].insert(0, opening)
        elif is_last and lower_at(parse, first - 1) not in ("both", "either", "between"):
            new[0].append(",")
        elif not is_last and article is None and grammar.is_noun(parse, site.last):
            return
    is_clear = is_last or parse.tags[site.last + 1] not in ("TO", "VBN", "VBG", "WDT", "IN", "-LRB-")
    # In a longer list, the next member would seem to be part of the phrase.
    is_clear &= len(items) == 2
    if is_clear and _can_swap(contest, left, right):
        yield _reordered(items, new, bonds)
    if is_repeatable and lower_at(parse, site.last + 1) in grammar.ENDS:
        yield Candidate([insert(site.anchor, ","), insert(site.anchor + 1, opening, own)], bonds)
    elif is_repeatable and parse.tags[site.last + 1] == "IN":
        yield Candidate([insert(site.anchor + 1, opening, own)], bonds)


def _after_one_verb(contest: Contest, left: int, right: int) -> Iterator[Candidate]:
    """Gives "change the names and, from this menu, adjust their values"."""
    parse, site, modifier = contest.parse, contest.site, run(*contest.moved)
    if not grammar.stands_alone(parse, *contest.moved):
        return
    bonds = [Bond(site.dependent, right)]
    is_object = parse.relations[site.dependent] in ("obj", "xcomp", "obl:agent")
    is_complement = is_object or parse.lower[modifier[0]] in ("to", "into", "of", "as")
    is_last = right + 1 == modifier[0] and lower_at(parse, site.last + 1) in (*grammar.ENDS, ",")
    if not (is_complement or is_last) and parse.pos[right] == "VERB" and not grammar.points_back(parse, *contest.moved):
        changes = [insert(site.anchor + 1, ",", modifier, ","), grammar.taken_out(parse, *contest.moved)]
        yield Candidate(changes, bonds)
    items = _items(parse, left, site.anchor, site.last)
    if len(items) != 2 or items[1][0] != right:
        return
    # The order of two actions matters; that of two choices does not.
    is_free = parse.lower[site.anchor] == "or" or parse.pos[right] == "ADJ"
    if is_free and not grammar.points_back(parse, right, site.last):
        yield _reordered(items, [[items[1], ","], [items[0]]], bonds)
    elif not (is_free or is_object) and lower_at(parse, site.last + 1) in grammar.ENDS:
        yield Candidate([insert(site.anchor, ","), insert(site.anchor + 1, "also")], bonds)
