"""The addresses that a server listens on, and how many connections it can take."""

import socket
import sys
import time
from contextlib import suppress

# Each address that means "all of them", with this machine's own and one that is nobody's.
EVERYWHERE = {"0.0.0.0": ("127.0.0.1", "192.0.2.1"), "::": ("::1", "2001:db8::1")}
MOST_CONNECTIONS = 900  # Each open page keeps a few.
OTHER_FILES = 64  # The database, templates and the log.


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def own_address(host: str) -> str:
    """Where this machine finds a server that listens on `host`."""
    return in_url(EVERYWHERE[host][0] if host in EVERYWHERE else host)


def free_address(host: str, port: int) -> tuple[str, int]:
    """`host` as a number, and the port, which the system picks for 0. Raises `OSError` if it is taken.

    On Linux the HTTP server would not notice, but share the port with another of its kind.
    """
    family, _, _, _, place = min(
        socket.getaddrinfo(host.strip("[]") or "0.0.0.0", port, type=socket.SOCK_STREAM)
    )
    with socket.create_server(place, family=family) as probe:
        return probe.getsockname()[0], probe.getsockname()[1]


def wait_for(address: str, port: int) -> None:
    """Until this machine's own server takes connections."""
    while True:
        with suppress(OSError), socket.create_connection((own_address(address).strip("[]"), port), timeout=1):
            return
        time.sleep(0.02)


def network_address(host: str) -> str:
    """The address that the system would send from. Nothing is sent."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((EVERYWHERE[host][1], 9))
        return in_url(probe.getsockname()[0])
    return f"{socket.gethostname()}.local"


def lan_url(port: int) -> str:
    """Where phones find this machine now. A laptop's address changes with its network."""
    return f"http://{network_address('0.0.0.0')}:{port}"


def names_of(host: str) -> list[str]:
    """The Host headers to accept when listening on `host`."""
    if host not in EVERYWHERE:
        return [in_url(host)]
    # No domain ends in a number, so these suffixes match IPv4 addresses and no name that another site holds.
    machine = socket.gethostname()
    return [machine, f"{machine}.local", network_address(host), *(f".{last}" for last in range(256))]


def connection_limit() -> int:
    """Raises the limit on open files as far as is needed and allowed. A connection may hold a file too."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS + OTHER_FILES
    soft, hard = (
        wanted if each == resource.RLIM_INFINITY else each
        for each in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(wanted, hard), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
            )
            soft = min(wanted, hard)
    return max(8, (min(soft, wanted) - OTHER_FILES) // 2)
