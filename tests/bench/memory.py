import re
from pathlib import Path

from tests.bench.harness import ok


def run(bench):
    """After the other parts, with every library loaded. Linux only."""
    for path in ("/characters/download/mastery.xlsx", "/characters/download/all.zip", "/characters/"):
        ok(bench.connection.get(path))
    status = Path(f"/proc/{bench.server.pid}/status").read_text()
    megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    bench.states(
        "The server's peak memory, after all that", f"{megabytes:.0f} MB (under 150 MB)", megabytes < 150
    )
