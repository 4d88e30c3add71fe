import re

from tests.bench.harness import ok, uploaded
from tests.scenario import filled
from tests.server import Connection


def run(bench):
    owner, crawler = bench.connection, Connection(bench.server)
    slug = uploaded(owner, filled("Fili", 30))
    owner.post(f"/characters/{slug}/share/", {"link": "make"})
    link = re.search(r"/shared/sheet/\w+/", owner.get(f"/characters/{slug}/sharing/").text)[0]
    bench.against_floor(
        "A shared level-30 sheet, for a crawler", lambda turn: ok(crawler.get(link)), times=1.5
    )
