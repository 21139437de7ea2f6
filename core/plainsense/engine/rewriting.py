"""Offer a rewrite for each reading of a flag, if one can be shown to work."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import msgspec

from plainsense.attachments.contests import Contest, Option, is_shut_in
from plainsense.attachments.flags import Flag, construction, is_raised
from plainsense.attachments.reader_model import suspects
from plainsense.attachments.rewrites import candidates
from plainsense.attachments.rewrites.candidate import Bond
from plainsense.attachments.rewrites.wording import Word, spell, text_of
from plainsense.engine.deciding import attachment_draft
from plainsense.engine.document import Document, Place
from plainsense.engine.source_edit import source_edit
from plainsense.examples.records import Record
from plainsense.syntax.encoder import MOST_TOKENS
from plainsense.syntax.tree import Parse

_MOST_TRIED = 4  # for one reading; each costs a call of the encoder
_CLOSE_SECOND = 0.3  # of the best head's probability


class Rewrite(NamedTuple):
    sentence: str  # the new sentence, as prose
    start: int  # the source from here to `end` gives way to `text`
    end: int
    text: str
    draft: Record  # the decision, which belongs to the new sentence


class _Reworded(NamedTuple):
    """A new sentence, and for each of its tokens the old one that it stands for."""

    parse: Parse
    origins: list[int | None]

    def copies(self, token: int) -> list[int]:
        return [at for at, origin in enumerate(self.origins) if origin == token]


def rewrites(document: Document, place: Place, flag: Flag) -> list[Rewrite | None]:
    """One for each of the flag's readings."""
    found = [_rewrite(document, place, flag, reading.head) for reading in flag.readings]
    sentences = [rewrite.sentence for rewrite in found if rewrite]
    return [rewrite if rewrite and sentences.count(rewrite.sentence) == 1 else None for rewrite in found]


def _rewrite(document: Document, place: Place, flag: Flag, head: int) -> Rewrite | None:
    contest = flag.contest
    rivals = {option.head for option in contest.options} - {head}
    for changes, bonds in islice(candidates(contest, head), _MOST_TRIED):
        words = spell(contest.parse, changes)
        edit = source_edit(document.prose, place, words) if words else None
        if words is None or edit is None or any(len(each.spans) > MOST_TOKENS for _, each in edit.sentences):
            continue
        parts = [_traced(document.project.parser.parse(each), offset, words) for offset, each in edit.sentences]
        if all(_holds(bond, parts, rivals) for bond in bonds) and not any(
            _is_in_doubt(part, contest) for part in parts
        ):
            draft = _draft(document.name, parts[-1], flag, head)
            return Rewrite(text_of(words)[0], edit.start, edit.end, edit.text, draft)
    return None


def _traced(parse: Parse, offset: int, words: Sequence[Word]) -> _Reworded:
    starts = {start: word.token for word, (start, _) in zip(words, text_of(words)[1], strict=True)}
    return _Reworded(parse, [starts.get(offset + span.start) for span in parse.sentence.spans])


def _holds(bond: Bond, parts: Sequence[_Reworded], rivals: set[int]) -> bool:
    copies = ((part, copy) for part in parts for copy in part.copies(bond.dependent))
    return any(_hangs(part, copy, bond.head, rivals - {bond.dependent}) for part, copy in copies)


def _hangs(part: _Reworded, token: int, head: int, rivals: set[int]) -> bool:
    """By the best tree, or by one nearly as good. A head that parentheses shut in does not compete."""
    parse = part.parse
    chances = parse.head_probabilities(token)
    reachable = [at for at in range(len(chances)) if at != token and not is_shut_in(parse, at, token)]
    least = _CLOSE_SECOND * max(chances[at] for at in reachable)
    for tree in (parse, *(parse.reattached(token, at) for at in reachable if chances[at] >= least)):
        above = (part.origins[at] for at in tree.ancestors(token))
        if next((origin for origin in above if origin == head or origin in rivals), None) == head:
            return True
    return False


def _is_in_doubt(part: _Reworded, old: Contest) -> bool:
    raised = (suspect.contest for suspect in suspects(part.parse) if is_raised(suspect, "normal"))
    return any(_is_same_doubt(part, old, new) for new in raised)


def _is_same_doubt(part: _Reworded, old: Contest, new: Contest) -> bool:
    """A doubt that opens at a word which the rewrite put in counts too."""
    if old.form == new.form and part.origins[new.site.dependent] == old.site.dependent:
        return True
    if part.origins[new.site.anchor] not in (None, old.site.anchor):
        return False
    if not {old.form, new.form}.isdisjoint(("phrase", "joined")):
        return True
    # The reach of another modifier over the same list is another question, unless a change of order has raised it.
    left, right = (part.copies(option.head) for option in old.options)
    return left > right and (old.form == "after") == (new.form == "after")


def _draft(document: str | None, part: _Reworded, flag: Flag, head: int) -> Record:
    """It is placed on what is left of the phrase, and teaches about the construction that the writer had used."""
    old = flag.contest
    kept = [at for at, origin in enumerate(part.origins) if origin in range(old.site.first, old.site.last + 1)]
    anchor = next(iter(part.copies(old.site.anchor)), kept[0])
    site = replace(old.site, anchor=anchor, first=min(kept), last=max(kept), dependent=anchor, modifier=anchor)
    new_head = min(part.copies(head), key=lambda at: abs(at - anchor), default=part.parse.heads.index(-1))
    contest = Contest(part.parse, old.form, site, (Option(new_head, dict(old.options)[head]),), (site.first, site.last))
    draft = attachment_draft(document, contest, new_head, None, "rewrite")
    return msgspec.structs.replace(draft, construction=construction(old, head))
