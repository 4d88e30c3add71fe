"""The ASGI app that Granian serves. It receives a request's whole body, then runs Django in a thread pool.

Granian's own WSGI mode would give a thread to each slow upload, and let a visitor's `X_Forwarded_For` take
the place of the proxy's `X-Forwarded-For`. Django's ASGI mode would connect to the database for each request.
"""

import asyncio
import sys
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from characters.core import limits
from characters.web.streams import WATCH_HEADER
from config.streams import Streams

# Changes have their own threads, so that a crowd of slow pages cannot keep a click waiting. They have more
# than the six requests that one browser sends at once. Each thread keeps a connection to the database.
PAGE_THREADS, CHANGE_THREADS = 4, 8
# Simulated fights take turns on one more thread, because the answer to a click is often a page.
SIMULATED = "/odds/"  # Their addresses end so.
# This is above the limit on files, so that Django can still explain a slightly oversized upload.
LARGEST_BODY = (limits.ARCHIVE_MEGABYTES + 14) * limits.MEGABYTE
SILENCE_SECONDS = 60  # A stalled request is dropped, because it holds one of a limited number of connections.
Headers = list[tuple[str, str]]
Answer = tuple[int, Headers, bytes]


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
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        if "_" in name:
            continue  # WSGI could not tell it from the same name with hyphens, which a proxy may have set.
        key = name.upper().replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        separator = "; " if name == "cookie" else ","
        environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    return environ


async def _receive_body(environ: WSGIEnvironment, receive: Any) -> Answer | None:
    """Fills `wsgi.input`. Returns a refusal if the body is too large or does not arrive whole."""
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
    return None


async def _start(send: Any, status: int, headers: Headers) -> None:
    head = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": head})


def _without(headers: Headers, *names: str) -> Headers:
    return [each for each in headers if each[0] not in names]


class Front:
    def __init__(self, application: Any, streams: Streams) -> None:
        self.application = application
        self.streams = streams
        self.pages = ThreadPoolExecutor(PAGE_THREADS)
        self.changes = ThreadPoolExecutor(CHANGE_THREADS)
        self.simulations = ThreadPoolExecutor(1)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with SpooledTemporaryFile(limits.MEGABYTE) as body:
            environ = _environ(scope, body)
            status, headers, content = await _receive_body(environ, receive) or await self._answer(environ)
        row = dict(headers).get(WATCH_HEADER)
        headers = _without(headers, WATCH_HEADER)
        if row and scope["method"] == "GET" and self.streams.has_room:
            # The last header tells nginx to pass each event on at once.
            await _start(send, status, [*_without(headers, "Content-Length"), ("X-Accel-Buffering", "no")])
            await self._stream(
                self.streams.events(row, content, partial(self._ask_again, scope)), receive, send
            )
        else:
            await _start(send, status, headers)
            await send({"type": "http.response.body", "body": content})

    async def _ask_again(self, scope: Any) -> tuple[bytes, bool]:
        status, headers, content = await self._answer(_environ(scope, BytesIO()))
        return content if status == 200 else b"", WATCH_HEADER in dict(headers)

    async def _stream(self, events: AsyncGenerator[bytes, None], receive: Any, send: Any) -> None:
        async def send_all() -> None:
            async with aclosing(events):
                async for event in events:
                    await send({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})

        async def until_disconnected() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        tasks = [asyncio.create_task(send_all()), asyncio.create_task(until_disconnected())]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _answer(self, environ: WSGIEnvironment) -> Answer:
        pool = self.changes if environ["REQUEST_METHOD"] == "POST" else self.pages
        if environ["PATH_INFO"].endswith(SIMULATED):
            pool = self.simulations
        return await asyncio.wrap_future(pool.submit(self._run_django, environ))

    def _run_django(self, environ: WSGIEnvironment) -> Answer:
        started: list[Any] = []
        # Closing the response lets Django check this thread's database connection.
        with closing(self.application(environ, lambda *head: started.extend(head))) as response:
            status, headers = started
            return int(status[:3]), headers, b"".join(response)
