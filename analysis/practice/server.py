"""The table's page on this machine's loopback, for its own player alone."""

import asyncio
import gc
import secrets
import socket
import threading
import webbrowser
from collections.abc import Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from tornado import httpserver, netutil, web

from analysis.errors import CardlabError
from analysis.output.files import cause
from analysis.output.progress import notice
from analysis.practice import page_files
from analysis.practice.table import LONGEST_MESSAGE, TOO_LONG, PracticeTable

LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.2
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Refusal(web.HTTPError):
    def __init__(self, status: HTTPStatus, why: str) -> None:
        super().__init__(status)
        self.why = why


@web.stream_request_body
class Guarded(web.RequestHandler):
    """Another site can make a browser call here, but not under this host's name or origin."""

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        self.body = b""
        host, origin = map(self.request.headers.get, ("Host", "Origin"))
        if host not in self.settings["hosts"]:
            raise Refusal(HTTPStatus.FORBIDDEN, "this table answers only to its own address")
        if origin not in (None, f"http://{host}"):
            raise Refusal(HTTPStatus.FORBIDDEN, "this table answers only its own page")

    def data_received(self, chunk: bytes) -> None:
        """The rest of a long message is heard out, so that its sender gets to read the refusal."""
        self.body = (self.body + chunk)[: LONGEST_MESSAGE + 1]

    def write_error(self, status_code: int, **facts: Any) -> None:
        error = facts["exc_info"][1] if "exc_info" in facts else None
        self.finish({"error": getattr(error, "why", HTTPStatus(status_code).phrase.lower())})


class Files(Guarded):
    def get(self) -> None:
        if self.request.path not in self.settings["files"]:
            raise Refusal(HTTPStatus.NOT_FOUND, "this table has no such page")
        kind, text = self.settings["files"][self.request.path]
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.finish(text)


class Messages(Guarded):
    def post(self) -> None:
        token = self.request.headers.get("X-Token", "")
        if not secrets.compare_digest(token.encode(), self.settings["token"].encode()):
            why = "this page lacks the table's token; open the whole address that cardlab printed"
            raise Refusal(HTTPStatus.FORBIDDEN, why)
        if len(self.body) > LONGEST_MESSAGE:
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LONG)
        reply = self.settings["table"].answer(self.body.decode(errors="replace"))
        if "error" in reply:
            self.set_status(HTTPStatus.CONFLICT if reply["is_stale"] else HTTPStatus.BAD_REQUEST)
        self.finish(reply)


def _bind(port: int) -> socket.socket:
    """That port if it is free, and else any."""
    with suppress(OSError):
        return netutil.bind_sockets(port, LOOPBACK)[0]
    try:
        bound = netutil.bind_sockets(0, LOOPBACK)[0]
    except OSError as error:
        raise CardlabError(f"cannot listen on {LOOPBACK}: {cause(error)}") from None
    notice(f"Port {port} is not free, so the table takes another.")
    return bound


async def _serve(table: PracticeTable, bound: socket.socket, token: str) -> None:
    port, game = bound.getsockname()[1], table.game
    application = web.Application(
        [("/message", Messages), (".*", Files)],
        table=table,
        token=token,
        hosts=(f"{LOOPBACK}:{port}", f"localhost:{port}"),
        files={
            "/": ("html", page_files.document(game)),
            "/table.css": ("css", page_files.style()),
            **{path: ("javascript", text) for path, text in page_files.modules(game).items()},
        },
        log_function=lambda _: None,
    )
    server = httpserver.HTTPServer(application)
    server.add_socket(bound)
    try:
        while not table.is_set():
            await asyncio.sleep(_POLL_SECONDS)
        gc.freeze()  # a collection of all that numba has made would hold up a move
        while True:  # an endless wait cannot be interrupted on Windows
            await asyncio.sleep(_POLL_SECONDS)
    finally:
        server.stop()


def _opened(table: PracticeTable, port: int, opens_browser: bool) -> Coroutine[Any, Any, None]:
    bound, token = _bind(port), secrets.token_urlsafe(24)
    address = f"http://{LOOPBACK}:{bound.getsockname()[1]}/?token={token}"
    print(address, flush=True)
    if opens_browser:  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    return _serve(table, bound, token)


def serve(table: PracticeTable, port: int, opens_browser: bool) -> None:
    """Until Ctrl-C."""
    asyncio.run(_opened(table, port, opens_browser))


def serve_behind(table: PracticeTable, port: int, opens_browser: bool) -> None:
    """On a thread of its own, since a kernel's has its own event loop."""
    serving = _opened(table, port, opens_browser)
    threading.Thread(target=asyncio.run, args=(serving,), daemon=True).start()
