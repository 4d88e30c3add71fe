"""Keeps event streams open, so that a change reaches open pages at once.

A stream holds no thread and no database connection while it waits. One task in each process reads the
versions of all that is being watched. When one moves, the stream calls its view again, which checks the
user's access and says what version they see. Processes share only the database, so there is no broker.
"""

import asyncio
import logging
import signal
from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from django.apps import apps
from django.db import Error, close_old_connections

READ_EVERY_SECONDS = 0.1
KEEP_ALIVE_SECONDS = 20  # Proxies close a connection that stays silent for a minute.

logger = logging.getLogger("pointwright")


def _versions(rows: Collection[str]) -> dict[str, int]:
    """A row is named as in `web.streams`: "campaign 12". A campaign's GM version moves with every change."""
    close_old_connections()
    found: dict[str, int] = {}
    for name, column in (("campaign", "gm_version"), ("character", "version")):
        model = apps.get_model("characters", name)
        ids = [row.split()[1] for row in rows if row.startswith(name)]
        found |= {f"{name} {pk}": at for pk, at in model.objects.filter(pk__in=ids).values_list("pk", column)}
    return found


class Streams:
    def __init__(self, most: int) -> None:
        self.most = most
        self.is_stopping = False
        self.waiting: dict[str, set[asyncio.Event]] = defaultdict(set)
        self.reader = ThreadPoolExecutor(1)
        self.task: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        return not self.is_stopping and sum(map(len, self.waiting.values())) < self.most

    async def _read_versions(self) -> None:
        known: dict[str, int] = {}
        while self.waiting:
            try:
                now = await asyncio.wrap_future(self.reader.submit(_versions, list(self.waiting)))
            except Error as error:
                logger.debug("The versions could not be read: %s", error)
                now = known
            for row, events in self.waiting.items():
                for event in events if self.is_stopping or now.get(row) != known.get(row) else ():
                    event.set()
            known = now
            await asyncio.sleep(READ_EVERY_SECONDS)

    def _stop_with_the_server(self) -> None:
        """Granian waits for open connections before it stops, and has no hook that would let us end them."""

        def stop(granians_handler: Any, *arguments: Any) -> None:
            self.is_stopping = True
            granians_handler(*arguments)

        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, partial(stop, signal.getsignal(each)))

    @contextmanager
    def _watching(self, row: str) -> Iterator[asyncio.Event]:
        moved = asyncio.Event()
        moved.set()  # The row may have changed since the view answered.
        self.waiting[row].add(moved)
        if self.task is None:
            self._stop_with_the_server()
        if self.task is None or self.task.done():
            self.task = asyncio.create_task(self._read_versions())
        try:
            yield moved
        finally:
            self.waiting[row].remove(moved)
            if not self.waiting[row]:
                del self.waiting[row]

    async def events(
        self, row: str, first: bytes, ask_again: Callable[[], Awaitable[tuple[bytes, bool]]]
    ) -> AsyncGenerator[bytes, None]:
        """`ask_again` calls the view, and gives its event and whether the stream may go on.

        An event that is the same as the last is not sent, so a player's stream is silent about a secret.
        """
        last, goes_on = first, True
        clock = asyncio.get_running_loop().time
        keep_alive_at = clock() + KEEP_ALIVE_SECONDS
        with self._watching(row) as moved:
            yield first
            while goes_on:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(keep_alive_at):
                        await moved.wait()
                if self.is_stopping:
                    return
                moved.clear()
                event, goes_on = await ask_again()
                if event != last:
                    yield (last := event)
                if clock() >= keep_alive_at:
                    keep_alive_at = clock() + KEEP_ALIVE_SECONDS
                    yield b":\n\n"
