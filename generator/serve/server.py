"""Serves the preview on loopback, and adds the script that keeps each page current."""

import html
import mimetypes
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import quote, unquote

import msgspec

from generator.output.manifest import digest
from generator.resources import TEMPLATES
from generator.serve.preview import Preview

_HOST = "127.0.0.1"
_OWN = ".rollpress/"  # No built file has such a path.
_EVENTS = _OWN + "events/"
_LIVE = {f"{_OWN}{name}": TEMPLATES / "serve" / name for name in ("live.js", "live.css")}
_IDLE_WORKER = b"self.skipWaiting();\n"
_TYPES = mimetypes.MimeTypes()  # Python's own table, rather than whatever the system's says.
_TYPES.add_type("image/webp", ".webp")
_TYPES.add_type("font/woff2", ".woff2")


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # On Windows it would take over a port that is in use.
    request_queue_size = 64

    def __init__(self, preview: Preview, port: int) -> None:
        super().__init__((_HOST, port), _Handler)
        self.preview = preview
        self.url = f"http://{_HOST}:{self.server_address[1]}/"

    @contextmanager
    def running(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"  # Connections are reused.
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser has moved on.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: they would bury the problems."""

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/")
        name += "index.html" if not name or name.endswith("/") else ""
        if self.headers.get("Host", _HOST).partition(":")[0].lower() not in (_HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)  # Another site's name, pointed at this machine.
        elif self.headers.get("Service-Worker") == "script":
            self._send(name, _IDLE_WORKER)  # The site's offline cache would hide edits.
        elif name in _LIVE:
            self._send(name, _LIVE[name].read_bytes())
        elif name.startswith(_EVENTS) and self.command == "GET":
            self._stream(name.removeprefix(_EVENTS))
        else:
            self._send_built(name)

    do_HEAD = do_GET

    def _send_built(self, name: str) -> None:
        stamp = self.server.preview.status(name).stamp  # Taken first, so that a build in between causes a reload.
        data = self.server.preview.read(name)
        events = html.escape(f"/{_EVENTS}{quote(name)}")
        script = f'<script src="/{_OWN}live.js" data-events="{events}" data-stamp="{stamp}"></script>'.encode()
        if data is None:
            self._send(
                "missing.html", (TEMPLATES / "serve" / "missing.html").read_bytes() + script, HTTPStatus.NOT_FOUND
            )
        else:
            self._send(name, data + script if name.endswith(".html") else data)

    def _send(self, name: str, data: bytes, status: HTTPStatus = HTTPStatus.OK) -> None:
        tag = f'"{digest(data)}"'
        unchanged = status == HTTPStatus.OK and self.headers.get("If-None-Match") == tag
        kind = _TYPES.guess_type("/" + name)[0] or "application/octet-stream"
        self._begin(HTTPStatus.NOT_MODIFIED if unchanged else status, kind, {"Content-Length": len(data), "ETag": tag})
        if self.command == "GET" and not unchanged:
            self.wfile.write(data)

    def _stream(self, name: str) -> None:
        self._begin(HTTPStatus.OK, "text/event-stream", {"Connection": "close"})
        status = None
        while True:  # Until a write fails. Repeating the status now and then finds a closed tab.
            status = self.server.preview.next_status(name, status, timeout=15)
            self.wfile.write(b"retry: 500\ndata: %b\n\n" % msgspec.json.encode(status))

    def _begin(self, status: HTTPStatus, kind: str, headers: dict[str, object]) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        for header, value in headers.items():
            self.send_header(header, str(value))
        self.end_headers()
