"""Serve the preview on loopback."""

import mimetypes
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

from lessonpress.adapters.preview.state import PreviewState
from lessonpress.base.encoding import json_bytes
from lessonpress.base.resources import SITE
from lessonpress.model import addresses

HOST = "127.0.0.1"
LOCAL_NAMES = (HOST, "localhost")
OWN_PATH = "/__lessonpress/"
POLL_SECONDS = 20
MEDIA_TYPES = {".md": "text/markdown", ".js": "text/javascript"}
NO_PAGE = b"<!doctype html><title>No page</title><body><p>There is no page here yet.</p></body>"


def quality(accept: str, media_type: str) -> float:
    """RFC 9110, section 12.5.1: the most specific range that matches decides."""
    weights = {}
    for item in accept.lower().replace(" ", "").split(","):
        name, *parameters = item.split(";")
        given = [
            p[2:] for p in parameters if p[:2] == "q=" and p[2:].replace(".", "", 1).isdecimal()
        ]
        weights[name] = float(given[0]) if given else 1.0
    ranges = (media_type, media_type.partition("/")[0] + "/*", "*/*")
    return next((weights[name] for name in ranges if name in weights), 0.0)


def prefers_markdown(accept: str) -> bool:
    markdown, html = quality(accept, "text/markdown"), quality(accept, "text/html")
    listed = accept.lower() + "text/html"
    is_listed_first = 0 <= listed.find("text/markdown") < listed.find("text/html")
    return markdown > html or (markdown == html > 0 and is_listed_first)


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, port: int, folder: Path, state: PreviewState) -> None:
        super().__init__((HOST, port), _Handler)
        self.folder, self.state = folder, state

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser that leaves a page hangs up on its poll.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for diagnostics."""

    def do_GET(self) -> None:
        url, state = urlsplit(self.path), self.server.state
        path = unquote(url.path)
        # Another site could point its own name at loopback, and so read unpublished drafts.
        if self.headers.get("Host", HOST).partition(":")[0] not in LOCAL_NAMES:
            self._send(
                b"The preview answers only to localhost.", "text/plain", HTTPStatus.FORBIDDEN
            )
        elif path == f"{OWN_PATH}state":
            seen = parse_qs(url.query).get("after", [""])[0]
            self._send(json_bytes(state.after(seen, POLL_SECONDS)), "application/json")
        elif path == f"{OWN_PATH}preview.js":
            self._send((SITE / "preview.js").read_bytes(), MEDIA_TYPES[".js"])
        elif path.startswith(state.base):
            self._send_site_path(path.removeprefix(state.base))
        elif path in ("/", state.base[:-1]):
            self._redirect(state.base)
        else:
            self._send_missing()

    do_HEAD = do_GET

    def _read(self, site_path: str) -> bytes | None:
        try:
            file = (self.server.folder / site_path).resolve()
            return file.read_bytes() if file.is_relative_to(self.server.folder) else None
        except (OSError, ValueError):
            return None

    def _send_site_path(self, site_path: str) -> None:
        state, file = self.server.state, addresses.file_of(site_path)
        if prefers_markdown(self.headers.get("Accept", "")):
            file = state.markdown_of.get(file, file)
        # Read before the file, so that a build in between leads to one reload too many, not few.
        version = state.site_version
        if (data := self._read(file)) is not None:
            media_type = MEDIA_TYPES.get(Path(file).suffix) or mimetypes.guess_type(file)[0]
            self._send(data, media_type or "application/octet-stream", version=version)
        elif self._read(f"{file}/index.html") is not None:
            self._redirect(f"{state.base}{site_path}/")
        else:
            self._send_missing()

    def _send_missing(self) -> None:
        version = self.server.state.site_version
        self._send(self._read("404.html") or NO_PAGE, "text/html", HTTPStatus.NOT_FOUND, version)

    def _redirect(self, path: str) -> None:
        self.send_response(HTTPStatus.FOUND)
        self.send_header("Location", quote(path))
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _send(
        self, data: bytes, media_type: str, status: HTTPStatus = HTTPStatus.OK, version: str = ""
    ) -> None:
        if media_type == "text/html":
            script = f'<script src="{OWN_PATH}preview.js" data-site="{version}"></script>'
            before, end, after = data.rpartition(b"</body>")
            data = before + script.encode() + end + after if end else data + script.encode()
        self.send_response(status)
        charset = "; charset=utf-8" if media_type.startswith("text/") else ""
        self.send_header("Content-Type", media_type + charset)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Vary", "Accept")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)
