"""Tie a phrase to a noun: make it a relative clause, bring the two together, or name the noun again."""

from collections.abc import Iterator
from dataclasses import replace

from plainsense.attachments import agreement
from plainsense.attachments.contests import Contest
from plainsense.attachments.rewrites import grammar, relative
from plainsense.attachments.rewrites.candidate import Bond, Candidate, Change, Piece, Respelt, insert, run, swap
from plainsense.attachments.rewrites.credence import is_usual
from plainsense.attachments.rewrites.grammar import lower_at
from plainsense.attachments.sites import site_at
from plainsense.lexicon.lemmas import lemma_at
from plainsense.syntax.tree import Tree

_GOING_ON = frozenset("and but or so is are".split())
_TWO_FACED = frozenset("concerned given involved present responsible used".split())
"""Words that mean something else before a noun."""
_SEARCHES = frozenset("check choose click examine find inspect locate look open select".split())
_DESCRIBING = frozenset("about at between for from in inside on under with within without".split())
_LONGEST_ASIDE = 8


def candidates(contest: Contest, noun: int, rival: int) -> Iterator[Candidate]:
    parse, site = contest.parse, contest.site
    is_comment = site.kind == "relative" and lemma_at(parse, site.dependent) == "mean"
    if is_comment or not agreement.agrees(parse, site.dependent, noun):
        return
    # These leave no other noun that grammar would allow, whatever the parser makes of the result.
    settling = _former_or_latter, _new_sentence, _two_clauses, _pointed_out, _specified, _resumed
    neat = _former_or_latter, _new_sentence, _before_noun, _as_relative, _place_fronted, _two_clauses, _owner_first
    last_resorts = (_bracketed, _specified) if noun < rival else (_specified, _bracketed)
    for move in (*neat, _beside_noun, _pointed_out, _resumed, *last_resorts):
        is_settled = move in settling or (move is _as_relative and _is_told_by_number(contest, noun, rival))
        is_settled |= move is _bracketed and noun < rival
        bonds = [] if is_settled else [Bond(site.dependent, noun)]
        yield from (Candidate(changes, bonds) for changes in move(contest, noun, rival))


def _is_aside(contest: Contest) -> bool:
    return relative.is_aside(contest.parse, contest.site)


def _is_adjacent(contest: Contest, noun: int) -> bool:
    return grammar.noun_end(contest.parse, noun) + 1 + _is_aside(contest) == contest.site.first


def _can_be_narrowed(tree: Tree, noun: int) -> bool:
    """Not a name or a pronoun, nor a word such as "reading" or "console" in "for reading" and "at console"."""
    if tree.pos[noun] not in ("NOUN", "PROPN") or grammar.is_name(tree, noun):
        return False
    if agreement.is_plural(tree, noun) or agreement.determiner(tree, noun) is not None:
        return True
    is_bare = grammar.noun_start(tree, noun) == noun
    return not (is_bare and (tree.lower[noun].endswith("ing") or grammar.needs_article(tree, noun)))


def _is_told_by_number(contest: Contest, noun: int, rival: int) -> bool:
    """Whether a verb that agrees with the noun would disagree with the rival, and with every noun that is nearer."""
    parse = contest.parse
    nearer = (at for at in range(noun + 1, contest.site.first) if parse.relations[at] in ("nmod", "obl", "obj"))
    others = [at for at in (rival, *nearer) if grammar.is_noun(parse, at)]
    if not others or "CCONJ" in parse.pos[min(noun, rival) : contest.site.first]:
        return False
    shows_number = all(parse.pos[at] == "NOUN" and not parse.lower[at].endswith("data") for at in (noun, *others))
    return shows_number and all(agreement.is_plural(parse, at) != agreement.is_plural(parse, noun) for at in others)


def _as_relative(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """No verb takes a relative clause, and nor does a noun that its verb disagrees with."""
    parse, site = contest.parse, contest.site
    if site.kind == "relative" or not _can_be_narrowed(parse, noun):
        return
    if _is_told_by_number(contest, noun, rival):
        if not {"VERB", "AUX", "PUNCT"}.isdisjoint(parse.pos[noun + 1 : site.first - 1]):
            return
        if noun < rival and parse.lower[noun + 1] != "of":
            return  # After any other phrase, the verb would look like a slip.
        if site.kind == "preposition" and not (agreement.is_plural(parse, noun) or grammar.needs_article(parse, noun)):
            return
    elif grammar.is_noun(parse, rival) or not _is_adjacent(contest, noun):
        return
    if site.kind == "preposition" and parse.child(noun, "cop") is not None:
        return
    if parse.relations[noun] == "conj" and not agreement.is_plural(parse, noun):
        return  # The clause may be meant of the whole list, and a singular verb would say otherwise.
    if clause := relative.predicate(parse, site, noun):
        yield [swap(site.first, site.last, relative.pronoun(parse, site, noun), *clause)]


def _two_clauses(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the field that is in the table and that holds the address"."""
    parse, site = contest.parse, contest.site
    between = grammar.holder(parse, rival, noun)
    inner = None if between is None else site_at(parse, between)
    if (
        inner is None
        or not grammar.is_noun(parse, rival)
        or inner.first != grammar.noun_end(parse, noun) + 1
        or not _can_be_narrowed(parse, noun)
    ):
        return
    if grammar.has_comma(parse, noun, site.first) or _is_aside(contest) or inner.last < site.first - 1:
        return
    if not {"CCONJ", "SCONJ"}.isdisjoint(parse.pos[inner.first : site.first]) or inner.link in (
        "about",
        "from",
        site.link,
    ):
        return
    one = relative.predicate(parse, replace(inner, last=site.first - 1), noun)
    word = parse.lower[inner.first] if inner.kind == "relative" else relative.pronoun(parse, inner, noun)
    if one and site.kind == "relative" and parse.lower[site.first] in ("that", "which", "who"):
        word = word if inner.kind == "relative" else parse.lower[site.first]
        yield [swap(inner.first, site.first, word, *one, "and", Respelt(site.first, word))]
    elif one and (other := relative.predicate(parse, site, noun)):
        yield [swap(inner.first, site.last, word, *one, "and", word, *other)]


def _before_noun(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """From "the pump that is leaking" to "the leaking pump"."""
    parse, site = contest.parse, contest.site
    word = site.dependent
    is_bare = site.kind == "relative" and site.last == word == site.first + 2 and parse.lower[word - 1] in ("is", "are")
    is_bare &= grammar.comes_before_a_pause(parse, site.last) or parse.pos[site.last + 1] in ("VERB", "AUX")
    is_bare &= parse.lower[grammar.noun_start(parse, noun)] != "that" and parse.lower[word] not in _TWO_FACED
    is_bare &= parse.relations[noun] != "conj"  # The clause may be meant of the whole list.
    if is_bare and parse.tags[word] in ("JJ", "VBG", "VBN") and not _is_aside(contest) and parse.pos[noun] == "NOUN":
        start = noun
        while (
            start and parse.relations[start - 1] in ("compound", "amod") and parse.heads[start - 1] in run(start, noun)
        ):
            start -= 1
        # Before the first of two nouns in a row, the word could go with either.
        if start == noun or noun > rival:
            yield [insert(start, run(word, word)), swap(site.first, site.last)]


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
    if not is_pair or parse.relations[far] == "conj" or parse.lower[site.first - 1] != ",":
        return
    if parse.lower[site.first] == "which":
        yield [insert(site.first, "the former of" if noun == far else "the latter of")]
    elif noun == near and site.kind == "participle" and (clause := relative.predicate(parse, site, noun)):
        yield [swap(site.first, site.last, "the latter of which", *clause)]


def _new_sentence(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """An aside becomes a sentence with the noun as its subject. A "which" after a name opens an aside too."""
    parse, site = contest.parse, contest.site
    name = grammar.short_name(parse, noun, rival)
    is_bracketed = lower_at(parse, site.first - 1) + lower_at(parse, site.last + 1) == "()"
    if name is None or not (is_bracketed or grammar.stands_alone(parse, site.first, site.last)):
        return
    is_circular = noun > rival and parse.lower[noun] == parse.lower[site.last]
    if lower_at(parse, grammar.noun_start(parse, noun)) == "no":
        return
    if is_circular or _are_listed(parse, noun, rival) or _heads_a_list(contest, noun):
        return
    has_comma = lower_at(parse, site.first - 1) == ","
    is_name = grammar.is_name(parse, noun)
    if is_name and parse.tags[grammar.finite_verb(parse, site.dependent)] == "VBP":
        return
    is_known = lower_at(parse, name[0] - 1) != "of" if is_name else _is_introduced(contest, noun)
    is_aside = has_comma or is_bracketed or (is_known and parse.lower[site.first] == "which")
    predicate: list[Piece] | None = None
    if (
        agreement.opens_with_subject(parse, site.first, site.dependent)
        and is_aside
        and parse.lower[site.first] != "that"
    ):
        predicate = [run(site.first + 1, site.last)]
    elif (
        (has_comma or is_bracketed)
        and site.link in ("-ing+", "-ed+", "as+", "with", "including")
        and grammar.is_noun(parse, rival)
    ):
        predicate = relative.predicate(parse, site, noun)
    if predicate is None:
        return
    is_definite = (
        parse.lower[grammar.noun_start(parse, noun)] == "the" and grammar.noun_start(parse, noun) + 1 == name[0]
    )
    article = "the" if is_definite and noun > rival else "these" if agreement.is_plural(parse, noun) else "this"
    subject: list[Piece] = [name] if is_name else [article, name]
    if is_name and noun > rival and grammar.is_noun(parse, rival) and not parse.words[name[0]][0].isupper():
        subject = ["the latter"]
    removal = grammar.taken_out(parse, site.first, site.last)
    if is_bracketed:
        yield [swap(site.first, site.last, *subject, *predicate)]
    elif parse.words[site.last + 1 :] in (["."], [":"]):
        yield [removal._replace(pieces=(".", *subject, *predicate))]
    elif site.kind == "relative" or (site.link == "-ed+" and lower_at(parse, site.last + 2) in _GOING_ON):
        yield [removal._replace(pieces=("(", *subject, *predicate, ")"))]


def _is_introduced(contest: Contest, noun: int) -> bool:
    """Whether the main clause brings in a new thing, as "set a timer" does, and the rest only tells more of it."""
    parse, verb = contest.parse, contest.parse.heads[noun]
    is_new = parse.lower[grammar.noun_start(parse, noun)] in ("a", "an") and parse.relations[noun] == "obj"
    is_stated = parse.relations[verb] == "root" and not grammar.is_negated(parse, verb)
    return is_new and is_stated and grammar.ends_sentence(parse, contest.site.last)


def _heads_a_list(contest: Contest, noun: int) -> bool:
    """Then the noun alone cannot stand for what the phrase describes."""
    member = contest.parse.child(noun, "conj")
    return member is not None and member < contest.site.first


def _are_listed(tree: Tree, noun: int, rival: int) -> bool:
    """Whether the noun heads a list that the rival is in, and so stands for all of it."""
    return tree.relations[rival] == "conj" and noun in (tree.heads[rival], *tree.children[tree.heads[rival]])


def _place_fronted(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "on the pump, inspect the seal that is leaking", or "on the pump that is leaking, inspect the seal"."""
    parse, site = contest.parse, contest.site
    far, near = sorted((noun, rival))
    first, verb = grammar.noun_end(parse, far) + 1, parse.heads[far]
    is_command = parse.relations[far] == "obj" and (parse.relations[verb], parse.tags[verb]) == ("root", "VB")
    is_command &= parse.lower[:verb] in ([], ["you", "can"])
    if not is_command or site.kind not in ("relative", "participle") or _is_aside(contest) or near != site.first - 1:
        return
    is_place = grammar.preposition(parse, near) == run(first, first) and parse.lower[first] in ("in", "on", "under")
    if lemma_at(parse, verb) in _SEARCHES and is_place and parse.child(verb, "conj") is None:
        last = near if noun == far else site.last
        if noun == far or grammar.ends_sentence(parse, last):
            yield [insert(0, run(first, last), ","), swap(first, last)]


def _beside_noun(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """The phrase has drifted past the verb of which the noun is the subject."""
    parse, site = contest.parse, contest.site
    after = grammar.noun_end(parse, noun) + 1
    if rival < after or parse.relations[noun] not in grammar.SUBJECTS or parse.pos[after] != "AUX":
        return
    is_passive = parse.relations[noun] == "nsubj:pass"
    if is_passive and _can_describe(contest, noun) and grammar.stands_alone(parse, site.first, site.last):
        comma = "," * _is_aside(contest)
        yield [insert(after, comma, run(site.first, site.last), comma), grammar.taken_out(parse, site.first, site.last)]


def _can_describe(contest: Contest, noun: int) -> bool:
    """Whether the phrase can pick out one such thing from others. A clause of time or condition cannot."""
    parse, site = contest.parse, contest.site
    if site.kind == "preposition":
        is_counted = agreement.is_plural(parse, noun) or grammar.needs_article(parse, noun)
        is_counted &= site.link in ("for", "with", "without") or relative.is_place(parse, site.dependent)
        return is_counted and site.link in _DESCRIBING and site.anchor == site.first and is_usual(contest, noun)
    if site.link == "as+":
        return parse.tags[site.first + 1] == "VBN"
    if site.kind == "infinitive":
        return lower_at(parse, site.first + 1) == "be"
    is_participle = site.link in ("using+", "-ing+", "-ed+") and parse.tags[site.first] != "WRB"
    return site.kind == "relative" or (is_participle and parse.lower[site.first] not in relative.PREPOSITIONAL)


def _name_again(contest: Contest, noun: int, rival: int) -> range | None:
    """None where the phrase cannot be set off from the rest, with the noun at its head."""
    parse, site = contest.parse, contest.site
    if not _can_be_narrowed(parse, noun) or parse.pos[noun] != "NOUN" or _heads_a_list(contest, noun):
        return None
    if parse.relations[noun] in grammar.SUBJECTS and noun < parse.heads[noun] < site.first:
        return None  # Its verb has come between.
    if grammar.noun_start(parse, noun) and parse.words[noun].istitle():
        return None  # It is part of a name.
    is_amount = lemma_at(parse, noun) in grammar.AMOUNTS and parse.lower[grammar.noun_start(parse, noun)] != "the"
    if is_amount or _are_listed(parse, noun, rival) or (noun > rival and not _is_adjacent(contest, noun)):
        return None
    if lower_at(parse, site.first - 1) in (*grammar.DASHES, "(") or grammar.has_comma(parse, noun, site.first - 2):
        return None
    return grammar.short_name(parse, noun, rival) if grammar.stands_alone(parse, site.first, site.last) else None


def _set_off(contest: Contest, *opening: Piece) -> list[Change]:
    parse, site = contest.parse, contest.site
    is_closed = lower_at(parse, site.last + 1) in (*grammar.ENDS, ",", "(", "[", *grammar.DASHES)
    return [insert(site.first, ",", *opening), insert(site.last + 1, "" if is_closed else ",")]


def _resumed(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "tools for editing files, tools such as sed", or "a link to a network, a link on which it listens"."""
    parse, site = contest.parse, contest.site
    if (name := _name_again(contest, noun, rival)) is None:
        return
    is_counted = grammar.needs_article(parse, noun)
    if site.link in ("such_as", "like") and noun < rival and agreement.is_plural(parse, noun):
        yield _set_off(contest, name)
    elif site.kind == "relative" and _is_aside(contest) and not grammar.is_quantified(parse, noun):
        word = parse.lower[site.first]
        if noun > rival and not is_counted:
            return  # "Patches, patches where" only stutters.
        if parse.pos[site.first] == "ADP" or word in ("where", "whose"):
            yield _set_off(contest, "a" * is_counted, name)
        elif word == "which" and (parse.child(site.dependent, *grammar.SUBJECTS) or 0) > site.first:
            yield [swap(site.first, site.first, "a" * is_counted, name, "that")]


def _pointed_out(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "accesses to those registers that are not implemented"."""
    parse, site = contest.parse, contest.site
    if noun < rival or _name_again(contest, noun, rival) is None or not agreement.is_plural(parse, noun):
        return
    if _is_aside(contest) or not _can_describe(contest, noun) or parse.relations[noun] == "conj":
        return
    start, article = grammar.noun_start(parse, noun), parse.child(noun, "det", "det:predet", "nummod", "nmod:poss")
    if site.kind in ("relative", "participle") and (article is None or parse.lower[article] == "the"):
        yield [insert(start, "those") if article is None else swap(article, article, "those")]


def _specified(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the page of the file, specifically the page that holds the line"."""
    parse, site = contest.parse, contest.site
    name = _name_again(contest, noun, rival)
    is_example = site.link in ("such_as", "like") and noun > rival and agreement.is_plural(parse, noun)
    if name is None or grammar.is_quantified(parse, noun) or site.first == site.last:
        return
    if site.link == "as+" or parse.words[noun].endswith(")"):
        return
    if is_example:
        yield _set_off(contest, "specifically", name)
    elif _can_describe(contest, noun) and not _is_aside(contest):
        article = _article_again(parse, noun)
        is_counted = article or (agreement.is_plural(parse, noun) and lemma_at(parse, rival) not in grammar.AMOUNTS)
        is_mass = agreement.determiner(parse, noun) is None and not grammar.needs_article(parse, noun)
        if is_counted or (is_mass and site.kind == "relative" and len(name) == 1):
            yield _set_off(contest, "specifically", article, name)


def _article_again(tree: Tree, noun: int) -> Piece:
    start = grammar.noun_start(tree, noun)
    if tree.lower[start] in ("the", "this", "that", "these", "those") or tree.child(noun, "nmod:poss") is not None:
        return "the"
    if tree.lower[start] in ("a", "an", "another") and not agreement.is_plural(tree, noun):
        return run(start, start) if start + 1 == noun and tree.lower[start] != "another" else "a"
    return "a" * (grammar.needs_article(tree, noun) and tree.child(noun, "det", "nummod") is not None)


def _bracketed(contest: Contest, noun: int, rival: int) -> Iterator[list[Change]]:
    """Gives "the seal (on the pump) that is leaking", or "the seal (on the pump that is leaking)"."""
    parse, site = contest.parse, contest.site
    far, near = sorted((noun, rival))
    first, between = grammar.noun_end(parse, far) + 1, grammar.holder(parse, near, far)
    if between is None or not grammar.is_noun(parse, far) or not grammar.is_noun(parse, near) or _is_aside(contest):
        return
    if grammar.phrase_start(parse, between) != first or grammar.is_name(parse, noun):
        return
    if site.first - first > _LONGEST_ASIDE or not _can_describe(contest, noun):
        return
    if not grammar.holds_together(parse, first, site.first - 1):
        return
    if noun == near:
        is_apart = grammar.can_be_aside(parse, between) and grammar.stands_alone(parse, site.first, site.last)
        is_apart &= site.last - site.first <= _LONGEST_ASIDE
        if is_apart and _can_be_narrowed(parse, noun) and not grammar.is_quantified(parse, far):
            yield from grammar.bracketed(parse, first, site.last)
        return
    is_quantity = parse.pos[noun] != "NOUN" or lemma_at(parse, noun) in grammar.AMOUNTS
    if parse.relations[between] in ("nmod", "acl") and not (parse.lower[first] == "of" and is_quantity):
        yield from grammar.bracketed(parse, first, site.first - 1)
