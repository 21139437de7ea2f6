"""Sphinx's roles and directives, which reStructuredText and MyST share."""

import re

from plainsense.markup.draft import Draft
from plainsense.markup.prose import Kind


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


VERBATIM_DIRECTIVES = _names(
    """code code-block code-cell sourcecode literalinclude include raw math highlight parsed-literal toctree index
    autosummary doctest testcode testoutput testsetup testcleanup productionlist graphviz digraph graph uml mermaid
    plot ipython image meta contents csv-table tabularcolumns unicode role default-role console prompt code-tab
    jupyter-execute bibliography"""
)
_WITH_TEXT = _names("note warning caution danger error attention important hint tip seealso todo")
_WITH_TITLE = _names(
    "admonition topic sidebar rubric table list-table dropdown card grid-item-card tab tab-item group-tab"
)
VERSION_DIRECTIVES = _names("versionadded versionchanged versionremoved deprecated")
_WITH_NAME = VERSION_DIRECTIVES | _names(
    "figure only container epigraph margin glossary div grid grid-item tab-set tabs"
)
PROSE_DIRECTIVES: dict[str, Kind | None] = {
    **dict.fromkeys(_WITH_TEXT, "paragraph"),
    **dict.fromkeys(_WITH_TITLE, "heading"),
    **dict.fromkeys(_WITH_NAME),
}
"""Directives that hold prose, and what their argument is, if it is prose too."""

_TEXT_ROLES = _names("emphasis strong term dfn abbr sub sup subscript superscript title-reference title t index")
_LINK_ROLES = _names("ref doc numref any download term index external rfc pep")
_TARGET = re.compile(r"(?<=\S)\s*+<[^<>]*+>$|(?<=\S)\s++\([^()]*+\)$")


def role(draft: Draft, name: str, start: int, inner_start: int, inner_end: int, end: int) -> None:
    """Write a role: its title if it has one, or else its content as prose or as a noun."""
    target = _TARGET.search(draft.source, inner_start, inner_end)
    has_title = bool(target and (target[0][-1] == ">" or name == "abbr") and name not in ("code", "math", "samp"))
    if target and has_title:
        inner_end = target.start()
    if name in _TEXT_ROLES or (
        has_title and (name.rpartition(":")[2] in _LINK_ROLES or " " in draft.source[inner_start:inner_end])
    ):
        draft.text(inner_start, inner_end)
        draft.inline(start, inner_start, inner_end, end)
    else:
        draft.atom(start, inner_start + draft.source.startswith(("~", "!"), inner_start), inner_end, end)
