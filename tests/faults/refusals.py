"""Uploads past a limit, and a workbook of empty cells, each to a new process that may use 1 GB."""

import resource
import time

from tests.bench.users import ok
from tests.faults import large_files
from tests.server import Connection, peak_megabytes, workers_of
from tests.site import site

SECONDS, MEGABYTES, CAP = 2, 250, 2**30


def uploads():
    """Each with the status and the words that it must get."""
    full = large_files.long_notes(490)
    yield "Ten zips, each within the limits", {f"{each}.zip": full for each in range(10)}, 422, "over 100 MB"
    yield "A zip that unpacks to 200 MB", {"a.zip": large_files.long_notes(1000)}, 422, "over 100 MB"
    yield (
        "A zip of 10,001 files",
        {"a.zip": large_files.zipped(dict.fromkeys(map(str, range(10_001))))},
        422,
        "10,000 files",
    )
    yield "Twelve files of 5 MB", {f"{each}.json": b" " * 5_000_000 for each in range(12)}, 422, "over 50 MB"
    empty = large_files.workbook_of_empty_cells(1900, 1000)
    yield "A workbook with 1,900,000 empty cells", {"a.xlsx": empty}, 200, "1 of 1 row"


def run(database):
    with site(database) as place:
        for name, files, status, words in uploads():
            with place.serving() as server:
                (user := Connection(server)).get("/characters/upload/")
                [worker] = workers_of(server)
                resource.prlimit(worker, resource.RLIMIT_AS, (CAP, CAP))
                start = time.monotonic()
                answer = ok(user.upload_all("/characters/upload/", files), status)
                seconds, megabytes = time.monotonic() - start, peak_megabytes(worker)
            yield f"{name}: {seconds:.1f} s, {megabytes:.0f} MB"
            assert (words in answer.text, seconds < SECONDS, megabytes < MEGABYTES) == (True, True, True)
