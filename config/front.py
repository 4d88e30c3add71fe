"""Between the HTTP server, which speaks ASGI, and the few threads that run Django.

Granian's own WSGI mode would give a thread to each slow upload, and let a visitor's `X_Forwarded_For` take
the place of the proxy's `X-Forwarded-For`. Django's ASGI mode would connect to the database for each request.
"""

import asyncio
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from characters.core import limits

THREADS = 4  # For pages, and as many again for changes. Each has a connection to the database.
# Above the limit on files, so that an oversized upload still gets our own page.
LARGEST_BODY = (limits.ARCHIVE_MEGABYTES + 14) * limits.MEGABYTE
SILENCE_SECONDS = 60  # In the middle of a request, which holds one of a limited number of connections.
# Threads that take turns in Python lose a third of their time in doing so. So a request waits for the one
# before it, unless that one has taken this long already.
HEAD_START_SECONDS = 0.03
Answer = tuple[int, list[tuple[str, str]], bytes]


def _refusal(status: int, text: str) -> Answer:
    return status, [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")], text.encode()


def _environ(scope: Any, body: IO[bytes]) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": scope["server"][1],
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": "http",
    }
    for name, value in ((each.decode("latin-1") for each in header) for header in scope["headers"]):
        if "_" not in name:
            key = ("" if name in ("content-type", "content-length") else "HTTP_") + name.upper().replace(
                "-", "_"
            )
            joint = "; " if name == "cookie" else ","
            environ[key] = f"{environ[key]}{joint}{value}" if key in environ else value
    return environ


class _Lane:
    """Threads for one kind of request. No one user gets more than half of them."""

    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(THREADS)
        self.free = asyncio.Semaphore(THREADS)
        self.shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    def share_of(self, environ: WSGIEnvironment) -> asyncio.Semaphore:
        sign_ins = tuple(
            re.findall(rf"{settings.SESSION_COOKIE_NAME}\w*=(\w+)", environ.get("HTTP_COOKIE", ""))
        )
        return self.shares.setdefault(sign_ins or object(), asyncio.Semaphore(THREADS // 2))


class Front:
    def __init__(self, application: Any) -> None:
        self.application = application
        # Apart, so that a crowd of slow pages cannot keep a click waiting.
        self.pages, self.changes = _Lane(), _Lane()
        self.queue = asyncio.Lock()
        self.latest: asyncio.Future[Answer] | None = None
        self.head_start_ends = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(limits.MEGABYTE) as body:
            status, headers, content = await self._once_received(_environ(scope, body), receive)
        head = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": head})
        await send({"type": "http.response.body", "body": content})

    async def _once_received(self, environ: WSGIEnvironment, receive: Any) -> Answer:
        """All of the request arrives before it takes a thread."""
        body, promised = environ["wsgi.input"], int(environ.get("CONTENT_LENGTH") or 0)
        message = {"type": "http.request", "more_body": promised or "HTTP_TRANSFER_ENCODING" in environ}
        while message.get("more_body") and max(promised, body.tell()) <= LARGEST_BODY:
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await receive()
            except TimeoutError:
                return _refusal(408, "The request stopped arriving, so nothing was saved.")
            body.write(message.get("body", b""))
        if max(promised, body.tell()) > LARGEST_BODY:
            return _refusal(413, f"That is over {limits.ARCHIVE_MEGABYTES} MB, so nothing was saved.")
        if message["type"] == "http.disconnect" or body.tell() < promised:
            return _refusal(400, "The request broke off.")
        environ["CONTENT_LENGTH"] = body.tell()
        body.seek(0)
        return await self._in_its_turn(environ)

    async def _in_its_turn(self, environ: WSGIEnvironment) -> Answer:
        lane = self.changes if environ["REQUEST_METHOD"] == "POST" else self.pages
        async with lane.share_of(environ), lane.free:
            async with self.queue:
                if self.latest and not self.latest.done():
                    await asyncio.wait([self.latest], timeout=max(0, self.head_start_ends - time.monotonic()))
                self.head_start_ends = time.monotonic() + HEAD_START_SECONDS
                answer = self.latest = asyncio.wrap_future(lane.threads.submit(self._answer, environ))
            return await answer

    def _answer(self, environ: WSGIEnvironment) -> Answer:
        started: list[Any] = []
        # Closing it tidies the database connection, which belongs to this thread.
        with closing(self.application(environ, lambda *head: started.extend(head))) as response:
            status, headers = started
            return int(status[:3]), headers, b"".join(response)
