import codecs
import ctypes
import gc
import platform
import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from characters.core import limits
from config import data_folder, database, network, pruning

M_ARENA_MAX = -8
SERVER: dict[str, Any] = {
    # Above the limit on files, so that an oversized upload still gets our own message.
    "max_request_body_size": (limits.ARCHIVE_MEGABYTES + 14) * limits.MEGABYTE,
    "threads": 6,
    "asyncore_use_poll": True,
    "clear_untrusted_proxy_headers": False,  # `config.proxy` decides what to believe.
    "ident": "Pointwright",
}


class Command(BaseCommand):
    help = "Prepare the data folder, migrate the database and serve Pointwright."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="the address to listen on (default 127.0.0.1)")
        where.add_argument(
            "--lan", action="store_true", help="let phones on this network in, and print their address"
        )
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default 8000)")

    def handle(self, *args: str, host: str, port: int, lan: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("The port must be between 0 and 65535.", returncode=2)
        if lan and settings.PUBLIC_URL:
            raise CommandError(
                "--lan is for a server without POINTWRIGHT_URL. Unset that, or use --host.", returncode=2
            )
        host = "0.0.0.0" if lan else host
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Requests under way are then finished.
        with suppress(KeyboardInterrupt):
            self.serve(host, port)

    def serve(self, host: str, port: int) -> None:
        with database.explained():
            database.migrate()
        settings.ALLOWED_HOSTS += network.names_of(host)
        share_one_heap()
        pruning.keep_pruning()
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                connection_limit=network.connection_limit(),
                **SERVER,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}", returncode=2) from error
        self.announce(host, getattr(server, "effective_port", port))
        gc.freeze()  # What was loaded to get here stays, so the collector need not walk it during a click.
        server.run()

    def announce(self, host: str, port: int) -> None:
        address = f"http://{network.own_address(host)}:{port}/"
        self.stdout.write(f"Pointwright is at {address} (data in {database.name()}). Ctrl+C stops it.")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif host in network.EVERYWHERE:
            settings.NETWORK_URL = f"http://{network.network_address(host)}:{port}"
            self.stdout.write(f"On this network, open {settings.NETWORK_URL}/")
            # The compact one needs block characters.
            is_compact = codecs.lookup(sys.stdout.encoding).name == "utf-8"
            segno.make_qr(f"{settings.NETWORK_URL}/").terminal(sys.stdout, compact=is_compact)
        if data_folder.is_at_risk():
            self.stdout.write(
                f"Uninstalling Python deletes that folder. Move it to {Path.home() / 'Pointwright'}."
            )
        self.stdout.flush()


def share_one_heap() -> None:
    """glibc gives each thread a heap that keeps its own peak. Python's threads take turns, so one will do."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
