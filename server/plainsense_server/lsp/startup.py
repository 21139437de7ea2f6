"""Put the server together and run it. A feature is a module with a `register` function, and rows in these tables."""

import asyncio
import logging
import os
import sys
import threading
from typing import NoReturn

from lsprotocol import types

from plainsense.engine.parsing import encoder
from plainsense_server.lsp import (
    actions,
    annotation,
    annotation_views,
    commands,
    configuration,
    decisions,
    diagnostics,
    disagreements,
    fixes,
    glossary,
    hover,
    inlay_hints,
    panel,
    references,
    sync,
)
from plainsense_server.lsp.server import DiagnosticSource, Server

FEATURES = (
    sync,
    configuration,
    hover,
    commands,
    decisions,
    panel,
    glossary,
    references,
    annotation,
)
ACTION_PROVIDERS: tuple[actions.Provider, ...] = (  # in the order of the menu
    fixes.on_flags,
    disagreements.on_disputes,
    fixes.on_decisions,
    fixes.on_senses,
    glossary.on_terms,
    annotation_views.to_start,
)
DIAGNOSTIC_SOURCES: tuple[DiagnosticSource, ...] = (
    diagnostics.of_flags,
    diagnostics.of_refusals,
    disagreements.of_disputes,
)
HINT_PROVIDERS: tuple[inlay_hints.Provider, ...] = (inlay_hints.for_writers,)


def create_server() -> Server:
    server = Server(DIAGNOSTIC_SOURCES)
    for feature in FEATURES:
        feature.register(server)
    inlay_hints.register(server, HINT_PROVIDERS)

    @server.feature(types.INITIALIZE)
    def _initialize(params: types.InitializeParams) -> None:
        # What these two offer depends on the client.
        diagnostics.register(server)
        actions.register(server, ACTION_PROVIDERS)
        for call in server.on_initialize:
            call(params)

    @server.feature(types.INITIALIZED)
    def _initialized(_: types.InitializedParams) -> None:
        for call in server.on_initialized:
            call()

    return server


def serve() -> NoReturn:
    # The protocol gets its own buffered copy of standard output, so that no stray print can corrupt it.
    sink = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    threading.Thread(target=encoder, daemon=True).start()
    status = asyncio.new_event_loop().run_until_complete(create_server().protocol.run(sys.stdin.buffer, sink))
    # Every write of ours is complete or atomic, so the threads that are still reading need not be waited for.
    sys.stderr.flush()
    os._exit(status)
