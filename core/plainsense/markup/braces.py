"""Matching braces, for LaTeX's groups and the JavaScript in MDX."""

import re

from plainsense.markup.draft import MAX_DEPTH, Draft
from plainsense.markup.prose import Inline

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")


def braced(draft: Draft, start: int, limit: int, tokens: re.Pattern[str]) -> Inline | None:
    """The group that opens at `start`, or None if it is not closed.

    `tokens` finds braces, whatever hides them, and under the name `stop` whatever no group can hold.
    A group that is nested past the limit is refused up to the next blank line, and given as empty.
    """
    depth = 0
    for token in tokens.finditer(draft.source, start, limit):
        if token[0] == "{":
            depth += 1
            if depth > MAX_DEPTH:
                blank_line = _BLANK_LINE.search(draft.source, token.end(), limit)
                end = blank_line.start() if blank_line else limit
                draft.too_deep(start, end, depth)
                return start, end, end, end
        elif token[0] == "}":
            depth -= 1
            if not depth:
                return start, start + 1, token.start(), token.end()
        elif token.lastgroup == "stop":
            return None
    draft.searched_to_end |= limit == len(draft.source)
    return None
