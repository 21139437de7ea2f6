"""A small blocking LSP client in plain JSON, for the editor benchmark and the protocol tests."""

import contextlib
import itertools
import json
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]
SECONDS = 120
PUSHED: Json = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
    "workspace": {"applyEdit": True, "workspaceFolders": True, "workspaceEdit": {"documentChanges": True}},
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
}
PULLED: Json = PUSHED | {
    "textDocument": PUSHED["textDocument"] | {"diagnostic": {}},
    "workspace": PUSHED["workspace"] | {"diagnostics": {"refreshSupport": True}},
}


class ResponseError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


class Client:
    """`answers` has a function of the params for each request of the server's; any other gets null."""

    def __init__(self, source: IO[bytes], sink: IO[bytes], process: subprocess.Popen[bytes] | None = None) -> None:
        self.process, self._source, self._sink = process, source, sink
        self.capabilities: Json = {}  # the server's
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.received: list[Json] = []  # the server's requests and notifications
        self.answers: dict[str, Callable[[Any], object]] = {}
        self._responses: dict[int | None, Json] = {}
        self._ids, self._news, self._sending = itertools.count(1), threading.Condition(), threading.Lock()
        self._is_over = False
        threading.Thread(target=self._listen, daemon=True).start()

    @classmethod
    def launch(cls, **options: Any) -> Any:
        command = [sys.executable, "-m", "plainsense_server", "serve", "--stdio"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        assert process.stdout and process.stdin
        return cls(process.stdout, process.stdin, process)

    def initialize(self, *folders: Path, capabilities: Json = PULLED, **params: Any) -> None:
        named = [{"uri": folder.as_uri(), "name": folder.name} for folder in folders]
        params = {"processId": None, "rootUri": None, "workspaceFolders": named, "capabilities": capabilities} | params
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._sink.close()
        if self.process:
            self.process.wait(SECONDS)

    def write(self, body: bytes) -> None:
        with self._sending:
            self._sink.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self._sink.flush()

    def notify(self, method: str, params: object = None) -> None:
        self._send(method=method, params=params)

    def ask(self, method: str, params: object = None) -> int:
        """Send a request, and leave it to `result` to wait."""
        self._send(id=(id := next(self._ids)), method=method, params=params)
        return id

    def result(self, id: int | None) -> Any:
        response = self.wait(lambda: self._responses.pop(id, None))
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def request(self, method: str, params: object = None) -> Any:
        return self.result(self.ask(method, params))

    def execute(self, command: str, *arguments: object) -> Any:
        return self.request("workspace/executeCommand", {"command": command, "arguments": arguments})

    def wait(self, found: Callable[[], Any]) -> Any:
        """Until `found` gives something. It is tried whenever the server has spoken."""
        with self._news:
            result = self._news.wait_for(lambda: found() or self._is_over, SECONDS)
        if result is False or (result is True and self._is_over):
            raise TimeoutError("The server has ended" if result else "The server is silent")
        return result

    def sent(self, method: str) -> list[Any]:
        """The params of all that the server has sent under this method."""
        return [message.get("params") for message in self.received if message["method"] == method]

    def open(self, where: Path | str, text: str, language: str = "markdown") -> str:
        uri = where.as_uri() if isinstance(where, Path) else where
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        document = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def change(self, uri: str, text: str) -> None:
        self.texts[uri], self.versions[uri] = text, self.versions[uri] + 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def close_document(self, uri: str) -> None:
        del self.texts[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def diagnostics(self, uri: str) -> Any:
        """Pulled, or else the latest that were pushed for the present version."""
        if "diagnosticProvider" in self.capabilities:
            return self.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]

        def pushed() -> Json | None:
            latest = reversed(self.sent("textDocument/publishDiagnostics"))
            return next((each for each in latest if (each["uri"], each.get("version")) == present), None)

        present = uri, self.versions[uri]
        return self.wait(pushed)["diagnostics"]

    def progress_ended(self) -> bool:
        """Whether a long task, such as a first pass, has ended."""
        return any(each["value"]["kind"] == "end" for each in self.sent("$/progress"))

    def wait_for_progress(self) -> None:
        self.wait(self.progress_ended)

    def position(self, uri: str, offset: int) -> Json:
        """Lines must end in LF or CRLF."""
        before = self.texts[uri][:offset]
        encoding = self.capabilities.get("positionEncoding", "utf-16")
        line = before[before.rfind("\n") + 1 :].encode(encoding if encoding == "utf-8" else f"{encoding}-le")
        return {"line": before.count("\n"), "character": len(line) * 8 // int(encoding.removeprefix("utf-"))}

    def _send(self, **fields: object) -> None:
        message = {key: value for key, value in fields.items() if value is not None or key == "result"}
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def _listen(self) -> None:
        with self._source, contextlib.suppress(OSError, ValueError):
            while headers := [*itertools.takewhile(bytes.strip, iter(self._source.readline, b""))]:
                message = json.loads(self._source.read(int(headers[0].partition(b":")[2])))
                if "method" in message and "id" in message:
                    answer = self.answers.get(message["method"], lambda _: None)
                    self._send(id=message["id"], result=answer(message.get("params")))
                with self._news:
                    if "method" in message:
                        self.received.append(message)
                    else:
                        self._responses[message["id"]] = message
                    self._news.notify_all()
        with self._news:
            self._is_over = True
            self._news.notify_all()
