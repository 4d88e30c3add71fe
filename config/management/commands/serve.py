import codecs
import multiprocessing
import signal
import sys
import threading
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection, connections
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from config import database, network, running, worker

MOST_WORKERS = 64
STOP_SECONDS = 5  # For the requests under way.


def _stop_signals() -> list[signal.Signals]:
    """Closing the terminal sends SIGHUP. Under `nohup` that is ignored, and it stays so."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return [signal.SIGTERM]
    return [signal.SIGTERM, signal.SIGHUP]


class Command(BaseCommand):
    help = "Prepare the data folder, migrate the database and serve Pointwright."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="the address to listen on (default 127.0.0.1)")
        where.add_argument(
            "--lan", action="store_true", help="let phones on this network in, and print their address"
        )
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default 8000)")
        parser.add_argument(
            "--workers",
            type=int,
            default=1,
            help="how many processes to serve with, at most one for each core",
        )

    def handle(self, *args: str, host: str, port: int, lan: bool, workers: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("The port must be between 0 and 65535.", returncode=2)
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"--workers must be between 1 and {MOST_WORKERS}.", returncode=2)
        if workers > 1 and sys.platform == "win32":
            raise CommandError("On Windows, only one process can serve a port.", returncode=2)
        if lan and settings.PUBLIC_URL:
            raise CommandError(
                "--lan is for a server without POINTWRIGHT_URL. Unset that, or use --host.", returncode=2
            )
        for each in _stop_signals():
            signal.signal(each, signal.default_int_handler)  # A migration is then rolled back.
        with suppress(KeyboardInterrupt):
            self.serve("0.0.0.0" if lan else host, port, workers, lan=lan)

    def serve(self, host: str, port: int, workers: int, *, lan: bool) -> None:
        try:
            address, port = network.free_address(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}", returncode=2) from error
        with database.explained():
            database.migrate()
        connections.close_all()
        # As macOS and Windows do. A forked process would keep the 15 MB that migrating takes.
        multiprocessing.set_start_method("spawn", force=True)
        # Only `--lan` puts this machine's address into links. A container's own is of no use to anyone.
        lan_port = port if lan else None
        found = {"ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, *network.names_of(host)], "LAN_PORT": lan_port}
        server = Server(
            "pointwright",
            address,
            port,
            interface=Interfaces.ASGINL,
            websockets=False,
            http=HTTPModes.http1,
            workers=workers,
            backpressure=network.connection_limit(),
            respawn_failed_workers=True,
            workers_kill_timeout=STOP_SECONDS,
            log_level=LogLevels.error,
            log_dictconfig=settings.LOGGING,
        )
        if sys.platform != "win32":
            # Granian would take the closing of its terminal as a sign to restart.
            handler = server.signal_handler_interrupt if signal.SIGHUP in _stop_signals() else signal.SIG_IGN
            server.on_startup(partial(signal.signal, signal.SIGHUP, handler))
        url = f"http://{network.own_address(host)}:{port}"
        threading.Thread(target=self.announce, args=(url, address, port, lan), daemon=True).start()
        with running.noted(running.Server(str(settings.PUBLIC_URL or url), lan_port, connection.vendor)):
            server.serve(target_loader=partial(worker.start, found), wrap_loader=False)
        database.checkpoint()

    def announce(self, url: str, address: str, port: int, lan: bool) -> None:
        network.wait_for(address, port)
        self.stdout.write(f"Pointwright is at {url}/ (data in {database.name()}). Ctrl+C stops it.")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif lan:
            for_phones = f"{network.lan_url(port)}/"
            self.stdout.write(f"On this network, open {for_phones}")
            # The compact QR code needs block characters.
            is_compact = codecs.lookup(sys.stdout.encoding).name == "utf-8"
            segno.make_qr(for_phones).terminal(sys.stdout, compact=is_compact)
        self.stdout.flush()
