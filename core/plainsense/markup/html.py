"""HTML."""

from plainsense.markup.draft import Draft
from plainsense.markup.elements import Vocabulary, ignore_comments, read_blocks, roles

__all__ = ["HTML", "ignore_comments", "read_part"]

HTML = Vocabulary(
    roles(
        {
            "paragraph": """address article aside blockquote body center details dialog div dl fieldset figcaption
                figure footer form head header hgroup hr html main menu nav noscript ol p section select table tbody
                tfoot thead tr ul""",
            "heading": "h1 h2 h3 h4 h5 h6 title caption legend summary dt",
            "item": "li dd option",
            "cell": "td th",
            "atom": "code kbd samp tt var math img input",
            "quote": "q",
            "space": "br",
            "hidden": "svg rt rp del template iframe object",
            "skipped": "pre xmp listing",
        }
    ),
    other="inline",
    void=frozenset({"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}),
    raw=frozenset({"script", "style", "textarea"}),
)


def read_part(draft: Draft, start: int) -> int:
    return read_blocks(draft, start, HTML)
