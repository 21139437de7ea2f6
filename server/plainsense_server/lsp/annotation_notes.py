"""An annotator's notes on an item."""

import asyncio

from lsprotocol import types

from plainsense.corpus.items import Item
from plainsense.engine.deciding import token_draft
from plainsense.examples.store import FOLDER, writing
from plainsense.files import read_text, replace_file, stamp
from plainsense_server.lsp.annotation_mode import Mode
from plainsense_server.lsp.commands import changing

_SECONDS_BETWEEN_LOOKS = 0.3


def keep_note(mode: Mode, item: Item, text: str) -> None:
    if note := text.strip():
        draft = token_draft(item.document.name, item.place.sentence, item.tokens, "note", "annotation", note=note)
        mode.record(item, [draft])


async def take_note(mode: Mode, item: Item) -> None:
    """The protocol has no way to ask for text, so the note is typed into a file, and kept whenever that is saved."""
    server, start = mode.server, types.Position(line=0, character=0)
    path = mode.project.root / FOLDER / ".note.tmp"
    with changing(server), writing(mode.project.root, path):
        path.unlink(missing_ok=True)  # It might be a link to a document.
        replace_file(path, b"")
    try:
        seen = stamp(path)
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)  # The command's own move to the item goes first.
        server.tell(f"Type the note in {path}, and save it.")
        await server.reveal(types.Location(uri=path.as_uri(), range=types.Range(start=start, end=start)))
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if (now := stamp(path)) and now != seen:
                seen = now
                with changing(server):
                    keep_note(mode, item, read_text(path))
    finally:
        path.unlink(missing_ok=True)
