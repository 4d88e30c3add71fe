import gc
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections
from waitress.server import create_server

from config import data_folder

# Well above the limit on files, so that an oversized upload still gets our own message.
LARGEST_REQUEST = 64 * 1024 * 1024


class Command(BaseCommand):
    help = "Prepare the data folder, migrate the database and serve Pointwright."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default 127.0.0.1)"
        )
        parser.add_argument("--port", type=int, default=8000, help="the port to listen on (default 8000)")

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("The port must be between 0 and 65535.", returncode=2)
        call_command("migrate", interactive=False, verbosity=0)
        connections.close_all()
        settings.ALLOWED_HOSTS += names_of(host)
        application = get_wsgi_application()
        try:
            server = create_server(application, host=host, port=port, max_request_body_size=LARGEST_REQUEST)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}", returncode=2) from error
        address = f"http://{in_url(host)}:{getattr(server, 'effective_port', port)}/"
        self.stdout.write(f"Pointwright is at {address} (data in {data_folder.path()}). Ctrl+C stops it.")
        self.stdout.flush()
        gc.freeze()  # What was loaded to get here stays, so the collector need not walk it during a click.
        gc.set_threshold(20_000)  # A click makes thousands of short-lived tuples, and next to no cycles.
        server.run()


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def names_of(host: str) -> list[str]:
    """The Host headers to accept when listening on `host`."""
    if host not in ("0.0.0.0", "::"):
        return [in_url(host)]
    # No domain ends in a number, so these suffixes match IPv4 addresses and no name that another site holds.
    machine = socket.gethostname()
    return [machine, f"{machine}.local", *(f".{last}" for last in range(256))]
