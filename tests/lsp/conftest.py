"""`editor` is a client of a fresh server whose workspace is `tmp_path`. `connect` makes other ones."""

import asyncio
import os
import threading
from bisect import bisect_left

import pytest

from benchmarks.client import Client
from plainsense_server.lsp.startup import create_server


class Editor(Client):
    """Names places by their words, and carries out actions as an editor would."""

    server = None  # if it runs in this process

    def at(self, uri, words):
        """The params of a request about the place where these words first stand."""
        return {"textDocument": {"uri": uri}, "position": self.position(uri, self.texts[uri].index(words))}

    def offset(self, uri, position):
        offsets = range(len(self.texts[uri]) + 1)
        wanted = position["line"], position["character"]
        return bisect_left(offsets, wanted, key=lambda offset: tuple(self.position(uri, offset).values()))

    def text_in(self, uri, span):
        return self.texts[uri][self.offset(uri, span["start"]) : self.offset(uri, span["end"])]

    def flagged(self, uri):
        """The words under each diagnostic."""
        return [self.text_in(uri, each["range"]) for each in self.diagnostics(uri)]

    def hover(self, uri, words):
        found = self.request("textDocument/hover", self.at(uri, words))
        return found and found["contents"]["value"]

    def actions(self, uri, words, **context):
        position = self.at(uri, words)["position"]
        params = {"range": {"start": position, "end": position}, "context": {"diagnostics": [], **context}}
        return self.request("textDocument/codeAction", {"textDocument": {"uri": uri}, **params})

    def choose(self, uri, words, title):
        """Carry out the first action at these words whose title starts like this."""
        actions = self.actions(uri, words)
        chosen = [action for action in actions if action["title"].startswith(title)]
        assert chosen, [action["title"] for action in actions]
        return self.carry_out(chosen[0])

    def carry_out(self, action):
        if "edit" in action:
            self.apply(action["edit"])
        call = action if isinstance(action.get("command"), str) else action.get("command")
        return call and self.execute(call["command"], *call.get("arguments", ()))

    def apply(self, edit):
        named = {each["textDocument"]["uri"]: each["edits"] for each in edit.get("documentChanges", ())}
        for uri, edits in (named or edit["changes"]).items():
            text = self.texts[uri]
            for each in sorted(edits, key=lambda each: -self.offset(uri, each["range"]["start"])):
                start, end = (self.offset(uri, each["range"][side]) for side in ("start", "end"))
                text = text[:start] + each["newText"] + text[end:]
            self.change(uri, text)
        return {"applied": True}

    @property
    def messages(self):
        return [each["message"] for each in self.sent("window/showMessage")]


def _on_a_thread():
    """Much quicker than a process, because the encoder is loaded once for all tests."""
    (requests, to_server), (from_server, replies) = (map(os.fdopen, os.pipe(), ("rb", "wb")) for _ in range(2))
    editor = Editor(from_server, to_server)
    editor.server = create_server()

    def serve():
        with requests, replies:
            asyncio.run(editor.server.protocol.run(requests, replies))

    threading.Thread(target=serve, daemon=True).start()
    return editor


@pytest.fixture
def connect():
    """Takes the workspace's folders, `capabilities`, `answers`, and any other params of `initialize`."""
    editors = []

    def connect(*folders, process=False, initialize=True, answers=(), **params):
        editors.append(editor := Editor.launch() if process else _on_a_thread())
        editor.answers = {"workspace/applyEdit": lambda params: editor.apply(params["edit"]), **dict(answers)}
        if initialize:
            editor.initialize(*folders, **params)
        return editor

    yield connect
    for editor in editors:
        editor.close()


@pytest.fixture
def editor(connect, tmp_path):
    return connect(tmp_path)
