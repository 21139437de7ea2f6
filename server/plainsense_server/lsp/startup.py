"""Put the server together and run it. A feature is a module with a `register` function, and a row here."""

import logging
import os
import sys
import threading

from lsprotocol import types

from plainsense.engine.parsing import encoder
from plainsense_server.lsp import actions, commands, diagnostics, hover, sync
from plainsense_server.lsp.server import Server

FEATURES = (
    sync,
    hover,
    actions,
    commands,
)


def create_server() -> Server:
    server = Server()
    for feature in FEATURES:
        feature.register(server)

    @server.feature(types.INITIALIZE)
    def _initialize(_: types.InitializeParams) -> None:
        diagnostics.register(server)

    @server.feature(types.INITIALIZED)
    def _initialized(_: types.InitializedParams) -> None:
        server.spawn(sync.watch(server))

    return server


def serve() -> None:
    # The protocol gets its own buffered copy of standard output, so that no stray print can corrupt it.
    protocol = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    threading.Thread(target=encoder, daemon=True).start()
    create_server().start_io(sys.stdin.buffer, protocol)
