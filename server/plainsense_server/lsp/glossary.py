"""“Define this term”, and going to a term's definition."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lsprotocol import types

from plainsense.engine.lines import Lines
from plainsense.engine.project import OWN_GLOSSARY, Project
from plainsense.engine.terms import term_at
from plainsense.errors import PlainsenseError
from plainsense.files import is_inside, read_text
from plainsense.lexicon.glossary import Entry, spelling
from plainsense.lexicon.glossary_files import add_entry, can_add_to
from plainsense.syntax.tree import Parse
from plainsense_server.lsp.actions import Request, command_action
from plainsense_server.lsp.commands import changing
from plainsense_server.lsp.cursor import Cursor
from plainsense_server.lsp.positions import Positions
from plainsense_server.lsp.server import Server

DEFINE = "plainsense.define"
_MOST_TOKENS = 8
_NOT_TERMS = frozenset({"PUNCT", "DET", "CCONJ", "SCONJ", "PRON", "AUX", "PART", "ADP"})


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def _definition(params: types.DefinitionParams) -> list[types.Location] | None:
        """The entry of the sense; when that is not sure, each of the term's entries."""
        if (cursor := Cursor.at(server, params.text_document.uri, params.position)) is None:
            return None
        cursor.document.project.refresh()
        choice, entries = cursor.choice, cursor.document.project.glossary.entries
        senses = choice.senses[: 1 if choice.is_sure else None] if choice else []
        return [location_of(entries[sense.id]) for sense, _ in senses if sense.id in entries] or None

    @server.command(DEFINE)
    async def _define(uri: str, term: str, pos_name: str) -> types.Location:
        """Open the term's entry that still lacks a definition, after adding one if need be."""
        with changing(server):
            if not any(map(str.isalnum, term)):
                raise PlainsenseError("Select the term to define.")
            project = server.project_of(uri)
            project.refresh()
            if entry := project.glossary.undefined.get(spelling(term)):
                path, location = entry.path, location_of(entry)
            else:
                line, column = add_entry(path := _glossary_to_extend(project), project.root, term, pos_name)
                lines = Lines(read_text(path))
                offset = lines.starts[line] + column
                location = types.Location(path.as_uri(), Positions(lines, server.encoding).range(offset, offset))
                earlier = set(project.problems)
                project.refresh()
                # The writer is about to type the definition, and needs no message that it is missing.
                server.reported |= set(project.problems) - earlier
        if not await server.reveal(location):
            server.tell(f"Write the definition of “{term}” in {path}, line {location.range.start.line + 1}.")
        return location


def on_terms(request: Request) -> Iterator[types.CodeAction]:
    if request.is_automatic or (found := _selected(request) if request.start < request.end else _at(request)) is None:
        return
    parse, tokens = found
    if len(tokens) <= _MOST_TOKENS and any(parse.pos[token] not in _NOT_TERMS for token in tokens):
        term, pos_name = term_at(parse, tokens)
        defined = [each[0] for each in request.buffer.document.project.glossary.terms_in(parse)]
        title = f"Define another sense of “{term}”" if tuple(tokens) in defined else f"Define this term: “{term}”"
        yield command_action(title, DEFINE, request.buffer.uri, term, pos_name)


def location_of(entry: Entry) -> types.Location:
    start = types.Position(line=entry.line - 1, character=0)
    return types.Location(uri=entry.path.as_uri(), range=types.Range(start=start, end=start))


def _at(request: Request) -> tuple[Parse, list[int]] | None:
    if (cursor := request.cursor) is None:
        return None
    return cursor.parse, [*cursor.choice.word.tokens] if cursor.choice else [cursor.token]


def _selected(request: Request) -> tuple[Parse, list[int]] | None:
    """Whole words, without the punctuation around them. None if they are not in one sentence."""
    document, found = request.buffer.document, []
    for place in islice(document.places_in(request.start, request.end), 3):
        tokens = [
            token
            for token, word in enumerate(place.sentence.words)
            for start, end in [place.span(token, token)]
            if start < request.end and request.start < end and any(map(str.isalnum, word))
        ]
        found += [(document.parse(place), [*range(tokens[0], tokens[-1] + 1)])] if tokens else []
    return found[0] if len(found) == 1 else None


def _glossary_to_extend(project: Project) -> Path:
    usable = (path for path in project.glossary_paths if can_add_to(path) and is_inside(path, project.root))
    return next(usable, project.root / OWN_GLOSSARY)
