import ctypes
import gc
import platform
import signal
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from characters.core import limits
from config import database

EVERYWHERE = ("0.0.0.0", "::")
M_ARENA_MAX = -8
SERVER: dict[str, Any] = {
    # Above the limit on files, so that an oversized upload still gets our own message.
    "max_request_body_size": (limits.ARCHIVE_MEGABYTES + 14) * limits.MEGABYTE,
    "threads": 6,
    "connection_limit": 900,  # Each open page keeps a few.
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
        host = EVERYWHERE[0] if lan else host
        with database.explained():
            database.migrate()
            call_command("clearsessions")
        settings.ALLOWED_HOSTS += names_of(host)
        share_one_heap()
        try:
            server = create_server(get_wsgi_application(), host=host, port=port, **SERVER)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}", returncode=2) from error
        port = getattr(server, "effective_port", port)
        address = f"http://{'127.0.0.1' if host in EVERYWHERE else in_url(host)}:{port}/"
        self.stdout.write(f"Pointwright is at {address} (data in {database.name()}). Ctrl+C stops it.")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif host in EVERYWHERE:
            self.stdout.write(f"On this network, open http://{network_address()}:{port}/")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # Requests under way are then finished.
        gc.freeze()  # What was loaded to get here stays, so the collector need not walk it during a click.
        server.run()


def share_one_heap() -> None:
    """glibc gives each thread a heap that keeps its own peak. Python's threads take turns, so one will do."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def names_of(host: str) -> list[str]:
    """The Host headers to accept when listening on `host`."""
    if host not in EVERYWHERE:
        return [in_url(host)]
    # No domain ends in a number, so these suffixes match IPv4 addresses and no name that another site holds.
    machine = socket.gethostname()
    return [machine, f"{machine}.local", *(f".{last}" for last in range(256))]


def network_address() -> str:
    """The address that the system would send from. Nothing is sent, and the one named is nobody's."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return f"{socket.gethostname()}.local"
        return str(probe.getsockname()[0])
