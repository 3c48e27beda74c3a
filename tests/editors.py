"""A scripted client of the language server, which speaks the protocol itself."""

import json
import subprocess
from itertools import count

from projects import PROGRAMS


class Editor:
    def __init__(self, folder, encodings=None):
        self.process = subprocess.Popen(
            [PROGRAMS / "lessonpress", "lsp"],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._numbers = count(1)
        self.shown = {}
        """The latest diagnostics, by URI."""
        general = {"general": {"positionEncodings": encodings}} if encodings else {}
        self.request("initialize", processId=None, rootUri=folder.as_uri(), capabilities=general)
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            if not error[0]:
                self.request("shutdown")
                self.notify("exit")
                self.process.communicate(timeout=30)
                assert self.process.returncode == 0
        finally:
            self.process.kill()

    def notify(self, method, number=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        body = json.dumps(message | ({"id": number} if number else {})).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def request(self, method, **params):
        self.notify(method, number := next(self._numbers), **params)
        while (message := self._receive()).get("id") != number:
            pass
        return message["result"]

    def _receive(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        while self.process.stdout.readline().strip():
            pass
        message = json.loads(self.process.stdout.read(length))
        assert message.get("method") != "window/showMessage", message
        if message.get("method") == "textDocument/publishDiagnostics":
            self.shown[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def diagnostics(self, uri, version=None):
        """The next that are published for the document."""
        while True:
            params = self._receive().get("params", {})
            if params.get("uri") == uri and version in (None, params.get("version")):
                return params["diagnostics"]

    def open(self, uri, text, language="markdown"):
        version = next(self._numbers)
        document = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)
        return self.diagnostics(uri, version)

    def type(self, uri, *texts):
        for text in texts:
            document = {"uri": uri, "version": next(self._numbers)}
            self.notify(
                "textDocument/didChange", textDocument=document, contentChanges=[{"text": text}]
            )
        return self.diagnostics(uri, document["version"])

    def hover(self, uri, line, character):
        position = {"line": line, "character": character}
        return self.request("textDocument/hover", textDocument={"uri": uri}, position=position)

    def actions(self, uri, line, character, **context):
        position = {"line": line, "character": character}
        return self.request(
            "textDocument/codeAction",
            textDocument={"uri": uri},
            range={"start": position, "end": position},
            context={"diagnostics": [], **context},
        )


def covered(text, where):
    """The text of a range within one line, by UTF-16 code units."""
    line = text.split("\n")[where["start"]["line"]].encode("utf-16-le")
    return line[2 * where["start"]["character"] : 2 * where["end"]["character"]].decode("utf-16-le")


def edited(text, action):
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    [edits] = action["edit"]["changes"].values()
    for edit in sorted(edits, key=lambda edit: -edit["range"]["start"]["character"]):
        start, end = edit["range"]["start"], edit["range"]["end"]
        line, new = lines[start["line"]], edit["newText"].encode("utf-16-le")
        lines[start["line"]] = line[: 2 * start["character"]] + new + line[2 * end["character"] :]
    return "\n".join(line.decode("utf-16-le") for line in lines)
