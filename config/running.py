"""What `serve` notes in the data folder while it runs, for the other commands."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from config import data_folder


class Server(NamedTuple):
    url: str
    lan_port: int | None  # With `--lan`, the address in links is looked up each time, because it can change.
    vendor: str


def _file() -> Path:
    return data_folder.path() / "running.json"


@contextmanager
def noted(server: Server) -> Iterator[None]:
    _file().write_text(json.dumps(server._asdict()))
    try:
        yield
    finally:
        _file().unlink(missing_ok=True)


def read() -> Server | None:
    try:
        return Server(**json.loads(_file().read_text()))
    except (FileNotFoundError, ValueError):
        return None
