"""Between the HTTP server, which has a thread for each request, and the few threads that run Django."""

import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIEnvironment

from characters.core import limits

THREADS = 6  # Each has a connection to the database.
# Above the limit on files, so that an oversized upload still gets our own page.
LARGEST_BODY = (limits.ARCHIVE_MEGABYTES + 14) * limits.MEGABYTE
# Python's threads take turns, and lose a third of their time in doing so. So a request waits for the one
# before it, unless that one has taken this long already.
HEAD_START_SECONDS = 0.03
CHUNK = 256 * 1024


def _refusal(start_response: StartResponse, status: str, text: str) -> list[bytes]:
    start_response(status, [("Content-Type", "text/plain; charset=utf-8"), ("Connection", "close")])
    return [text.encode()]


def _receive(sent: IO[bytes], body: IO[bytes]) -> int:
    while body.tell() <= LARGEST_BODY and (chunk := sent.read(CHUNK)):
        body.write(chunk)
    size = body.tell()
    body.seek(0)
    return size


class Front:
    """Waits for the whole request first, so that a slow line keeps none of Django's threads."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(THREADS)
        self.queue = threading.Lock()
        self.latest: list[Future[list[bytes]]] = []
        self.head_start_ends = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        promised = int(environ.get("CONTENT_LENGTH") or 0)
        with SpooledTemporaryFile(CHUNK) as body:
            size = promised if promised > LARGEST_BODY else _receive(environ["wsgi.input"], body)
            if size > LARGEST_BODY:
                text = f"That is over {limits.ARCHIVE_MEGABYTES} MB, so nothing was saved."
                return _refusal(start_response, "413 Content Too Large", text)
            if size < promised:
                return _refusal(start_response, "400 Bad Request", "The request broke off.")
            environ |= {"wsgi.input": body, "CONTENT_LENGTH": str(size)}
            return self._start(environ, start_response).result()

    def _start(self, environ: WSGIEnvironment, start_response: StartResponse) -> Future[list[bytes]]:
        with self.queue:
            wait(self.latest, max(0, self.head_start_ends - time.monotonic()))
            self.head_start_ends = time.monotonic() + HEAD_START_SECONDS
            self.latest = [self.threads.submit(self._answer, environ, start_response)]
            return self.latest[0]

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        # Closing it tidies the database connection, which belongs to this thread.
        with closing(self.application(environ, start_response)) as response:
            return [b"".join(response)]
