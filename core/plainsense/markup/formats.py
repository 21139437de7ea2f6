"""The table of formats, and which of them a file is in."""

from dataclasses import dataclass
from pathlib import PureWindowsPath


@dataclass(frozen=True, slots=True)
class Format:
    """A markup language.

    `reader` names a module of this package, imported on first use, that has two functions:
    `read_part(draft, start)` reads on from `start` and returns where it stopped, and
    `ignore_comments(place)` yields insertions that may switch off a finding, best first.
    A module that has `reader_for(source)` hands each document on to the module which that names.
    """

    name: str
    reader: str
    extensions: tuple[str, ...] = ()
    language_ids: tuple[str, ...] = ()


FORMATS = {
    row.name: row
    for row in (
        Format("text", "text", (".txt", ".text"), ("plaintext", "text", "txt")),
        Format("markdown", "markdown", (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"), ("markdown", "md")),
        Format("mdx", "mdx", (".mdx",), ("mdx", "markdown.mdx")),
        Format("rst", "rst", (".rst", ".rest"), ("restructuredtext", "rst")),
        Format("asciidoc", "asciidoc", (".adoc", ".asciidoc"), ("asciidoc", "adoc")),
        Format("latex", "latex", (".tex", ".ltx", ".latex"), ("latex", "tex", "plaintex")),
        Format("html", "html", (".html", ".htm", ".xhtml"), ("html", "xhtml")),
        Format("dita", "dita", (".dita", ".ditamap"), ("dita",)),
        Format("docbook", "docbook", (".dbk", ".docbook"), ("docbook", "docbk", "docbkxml")),
        Format("xml", "xml", (".xml",), ("xml",)),
    )
}
_BY_EXTENSION = {extension: row for row in FORMATS.values() for extension in row.extensions}
_BY_LANGUAGE_ID = {language_id: row for row in FORMATS.values() for language_id in row.language_ids}


def format_for(path_or_name: str | None, language_id: str | None = None, *, comments: bool = False) -> Format | None:
    """The format by extension, or else by the editor's language id. Source code has one only with `comments`."""
    path = PureWindowsPath(path_or_name or "")  # It takes both kinds of slash.
    language_id = (language_id or "").lower()
    if found := _BY_EXTENSION.get(path.suffix.lower()):
        return found
    if comments:
        from plainsense.markup.comments import source_format

        return source_format(path.name, "") or _BY_LANGUAGE_ID.get(language_id) or source_format("", language_id)
    return _BY_LANGUAGE_ID.get(language_id)
