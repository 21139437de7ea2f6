"""Cut prose into tokens, keeping exact offsets."""

import re
from collections.abc import Iterable
from typing import NamedTuple

ABBREVIATIONS = (
    "approx|ca|cf|ch|co|corp|dept|dia|dr|eq|eqn|esp|etc|excl|fig|figs|inc|incl|jr|ltd|misc|mr|mrs"
    "|para|pp|prof|resp|sect|sr|st|viz|vol|vs|al(?<=et[ ]al)"
    "|(?:no|nos|p|sec|tab|ref|rev|ver|par|art|min|max)(?=\\.[ ]?\\d)"
)
_PATH_CHARACTER = r"[\w.~*%$+@{}=-]"
_PATH_END = r"(?<![.,])"
_TOKEN = re.compile(
    rf"""
      (?P<word>[^\W\d_]+(?<!cannot)(?=\ |,\ |$))
    | (?P<abbreviation>(?:[a-z]\.){{2,}}(?!\w)|(?:e\.g|i\.e)\b|(?:{ABBREVIATIONS})\.(?!\w))
    | (?P<code>
          (?:[a-z][a-z0-9+]{{1,12}}://|www\.)[^\s<>"]*[\w/]
        | (?:(?:ctrl|control|alt|shift|cmd|command|option|meta|super|win|fn)\+){{1,4}}\w+
        | \w[\w.+-]{{0,64}}@\w[\w.-]*\w
        | (?<![\w)])(?:[a-z]:\\|~/|\.{{1,2}}[/\\]|/(?=[\w.])|\\{{1,2}}(?=\w))(?:{_PATH_CHARACTER}|[/\\])*{_PATH_END}
        | [\w.-]{{1,64}}(?:[/\\][\w-]{{1,64}}){{1,12}}(?:\.[a-z]\w*)+
        | (?<![\w)-])--?[a-z][\w-]*(?:=[^\s,;)]+{_PATH_END})?
        | [$%]\{{?[a-z_]\w*[}}%]?
        | (?<!\w)[*]?\.[a-z]\w*(?:\.\w+)*
        | [a-z_]\w*(?:(?:\.|::|->)[a-z_]\w*)*\((?!e?s\))[^()\s]{{0,40}}\)
        | (?:[a-z_][\w-]{{0,64}}|\d+[a-z]\w*)(?:(?:\.|::|->)[a-z_]\w*(?:-\w+)*)+
        | \w*_\w+(?:-\w+)*
      )
    | (?P<other>
          and/or\b | i/o\b | c\+\+ | [cf]\#
        | can(?=not\b)
        | [a-z]+?(?=n['’]t\b) | n['’]t\b
        | (?<=\w)['’](?:s|re|ve|ll|d|m)\b
        | (?:(?<![\w)])[+−±-])?v?\d+(?:[.,:/]\d+)*\w*(?:[-‐‑]\w+(?:\.\d+)*)*
        | °[cf]\b
        | \w[\w\u0300-\u036f]*(?:[-‐‑]\w+|\.\d+|['’](?!(?:s|re|ve|ll|d|m)\b)[a-z]+)*(?:\(e?s\))?
        | \.{{2,}} | -{{2,}} | [-=]> | [<>=!]=
        | \S[\ufe0f\u200d]*
      )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Span(NamedTuple):
    """A token's place. Code (inline code, paths, options, identifiers) is read as one noun with no sense."""

    start: int
    end: int
    code: bool = False


def tokenize(text: str, atoms: Iterable[tuple[int, int]] = ()) -> list[Span]:
    """Cover every character of `text` that is not white space. Each of `atoms` is one token of code."""
    spans: list[Span] = []
    position = 0
    for start, end in (*atoms, (len(text), len(text))):
        spans += [Span(*match.span(), match.lastgroup == "code") for match in _TOKEN.finditer(text, position, start)]
        if start < end:
            spans.append(Span(start, end, code=True))
        position = end
    return spans
