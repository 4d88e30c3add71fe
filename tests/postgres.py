"""A PostgreSQL server in a temporary folder. `python -m tests.postgres COMMAND...` runs with one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.ports import free_port


def _programs():
    found = [Path(each) for each in [shutil.which("initdb")] if each]
    found += sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True
    )  # Debian keeps it off PATH.
    if not found:
        raise SystemExit("This needs PostgreSQL's server programs, and `initdb` was not found.")
    return found[0].resolve().parent


class Postgres:
    def __init__(self, folder, options=""):
        self.options = options
        self.folder, self.user = folder, "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        self.port = free_port()
        self.url = f"postgres://pointwright@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(folder, self.user)
        self.run(
            "initdb", "--no-sync", "--auth=trust", "--username=pointwright", "--encoding=UTF8", "--no-locale"
        )

    def run(self, program, *arguments, check=True):
        command = [_programs() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {self.options}"
        self.run("pg_ctl", "start", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--mode=immediate", check=False)


@contextmanager
def postgres(inside=None, options=""):
    with tempfile.TemporaryDirectory(prefix="pointwright-postgres-", dir=inside) as folder:
        server = Postgres(Path(folder), options)
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    with postgres(options="-c fsync=off -c jit=off") as server:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url}).returncode)
