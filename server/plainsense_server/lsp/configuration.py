"""Take the editor's settings, by whichever of the protocol's three ways they come."""

import contextlib

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from plainsense_server.lsp.options import SECTION, Options, updated
from plainsense_server.lsp.server import Server
from plainsense_server.lsp.sync import look_around


def register(server: Server) -> None:
    base, told = Options(), set[str]()

    def take(given: object) -> None:
        options, faults = updated(base, given)
        for fault in faults:
            if fault not in told:
                told.add(fault)
                server.tell(fault, types.MessageType.Warning)
        before, server.options = server.options, options
        server.projects.annotator = options.annotator.strip() or None
        for project in server.projects.by_root.values():
            project.chosen_annotator = server.projects.annotator
        if options != before:
            look_around(server)
            server.refresh_hints()

    async def ask() -> None:
        question = types.ConfigurationParams(items=[types.ConfigurationItem(section=SECTION)])
        with contextlib.suppress(JsonRpcException):
            take(next(iter(await server.workspace_configuration_async(question) or ()), None))

    def start(params: types.InitializeParams) -> None:
        nonlocal base
        take(params.initialization_options)
        base = server.options

    def subscribe() -> None:
        if server.supports("workspace.did_change_configuration.dynamic_registration"):
            wish = types.Registration(id=SECTION, method=types.WORKSPACE_DID_CHANGE_CONFIGURATION)
            server.client_register_capability(types.RegistrationParams(registrations=[wish]))
        if server.supports("workspace.configuration"):
            server.spawn(ask())

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def _changed(params: types.DidChangeConfigurationParams) -> None:
        given = params.settings if isinstance(params.settings, dict) else {}
        # Some clients send the settings of all their servers.
        if SECTION in given or given.keys() & set(Options.__struct_encode_fields__):
            take(given)
        elif server.supports("workspace.configuration"):
            await ask()
        else:
            take(None)

    server.on_initialize.append(start)
    server.on_initialized.append(subscribe)
