"""The life cycle and the errors that LSP 3.17 asks for, where pygls leaves them out."""

import asyncio
import contextlib
import logging
import threading
from types import SimpleNamespace
from typing import Any, BinaryIO

from lsprotocol import types
from pygls import io_
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

log = logging.getLogger("plainsense")


class Protocol(LanguageServerProtocol):
    async def run(self, source: BinaryIO, sink: BinaryIO) -> int:
        """Serve until the client says `exit` or is gone, and return the exit status."""
        loop = asyncio.get_running_loop()
        self._ended = asyncio.Event()
        self.set_writer(io_.StdoutWriter(sink))

        def post(*call: Any) -> None:
            with contextlib.suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(*call)

        def listen() -> None:
            # One thread takes whole messages. pygls's own reader changes threads four times for each.
            relay: Any = SimpleNamespace(structure_message=None, handle_message=lambda data: post(self._receive, data))
            try:
                io_.run(threading.Event(), source, relay, log, lambda *_: post(self._receive, None))
            finally:
                post(self.end)

        threading.Thread(target=listen, name="listener", daemon=True).start()
        await self._ended.wait()
        return 0 if self._shutdown else 1

    @property
    def is_shut_down(self) -> bool:
        return self._shutdown

    def end(self) -> None:
        self._ended.set()

    def _receive(self, data: object) -> None:
        if not isinstance(data, dict) or "jsonrpc" not in data:
            code = types.ErrorCodes.ParseError if data is None else types.ErrorCodes.InvalidRequest
            self._refuse({"id": None}, code, "This is not a JSON-RPC message")
        elif (method := data.get("method")) == types.EXIT:
            self.end()
        elif method and self._shutdown:
            self._refuse(data, types.ErrorCodes.InvalidRequest, "The server has shut down")
        elif method == types.INITIALIZE and self._workspace is not None:
            self._refuse(data, types.ErrorCodes.InvalidRequest, "The server is already initialized")
        elif method != types.INITIALIZE and self._workspace is None:
            self._refuse(data, types.ErrorCodes.ServerNotInitialized, "The server is not initialized")
        elif method != types.CANCEL_REQUEST or "id" in data or self._is_running(data.get("params")):
            self._dispatch(data)

    def _is_running(self, params: Any) -> bool:
        return isinstance(params, dict) and any(params.get("id") == id for id in self._request_futures)

    def _dispatch(self, data: dict[str, Any]) -> None:
        try:
            message = self.structure_message(data)
        except JsonRpcException:
            if "method" in data:
                self._refuse(data, types.ErrorCodes.InvalidParams, f"Invalid params for {data['method']}")
            elif isinstance(id := data.get("id"), str):
                self._handle_response(id)  # A malformed answer counts as null, so that nothing waits for ever.
        else:
            if isinstance(message, types.ExecuteCommandRequest):  # pygls counts arguments only if there is a list.
                message.params.arguments = message.params.arguments or []
            self.handle_message(message)

    def _refuse(self, data: dict[str, Any], code: types.ErrorCodes, message: str) -> None:
        if "id" in data:
            self._send_data({"jsonrpc": "2.0", "id": data["id"], "error": {"code": code.value, "message": message}})

    def _execute_handler(self, msg_id: int | str, *args: Any, **kwargs: Any) -> None:
        """pygls keeps the future of every notification, and lets a command run on when its request is cancelled."""
        request = None if self.msg_id is None else self._request_futures.get(self.msg_id)
        super()._execute_handler(msg_id, *args, **kwargs)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))
            if request:
                request.add_done_callback(lambda _: future.cancel())

    def _send_data(self, data: Any) -> None:
        try:
            super()._send_data(data)
        except BrokenPipeError:
            self.end()
