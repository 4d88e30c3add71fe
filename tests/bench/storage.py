"""What a click adds to the database, and what undo and restore cost at the end of a long history."""

import secrets
from dataclasses import replace
from random import Random

from rules.mastery.choices import Adjustment
from rules.mastery.rulebook import Pool
from tests.bench.harness import LIVE, WITH_FLOOR, Bench, ok, uploaded
from tests.scenario import complete
from tests.server import Connection
from tests.site import site

CLICKS, MOST_BYTES = 1000, 500


def size_of(place):
    """With its indexes, and without free space."""
    with place.connect() as database:
        database.execute("VACUUM FULL" if place.postgres else "VACUUM")
    if place.postgres:
        return int(place.rows("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")[0][0])
    return place.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]


def undo_and_restore(bench, place, slug):
    player, base = bench.connection, f"/characters/{slug}/"
    steps = [pk for (pk,) in place.rows("SELECT id FROM characters_snapshot ORDER BY id DESC")]

    def undo(turn):
        ok(player.post(f"{base}undo/", {"step": steps[turn], "request_id": turn}, LIVE), 302)

    def restore(turn):
        ok(player.post(f"{base}history/{steps[turn * 3 % CLICKS]}/", {}), 302)

    for name, action in (("An undo", undo), ("A restore", restore)):
        before = place.rows("SELECT count(*) FROM characters_snapshot")[0][0]
        bench.against_floor(
            f"{name} in that history", action, times=3, before=lambda turn: player.get("/characters/")
        )
        assert place.rows("SELECT count(*) FROM characters_snapshot")[0][0] - before >= bench.rounds


def run(bench):
    caster, chance = complete(), Random(1)
    reasons = tuple(Adjustment(30, Pool.SKILL, 1, secrets.token_hex(250)) for _ in range(500))
    for what, choices in (
        ("a whole level-30 caster", caster),
        ("the same, 500 adjustments", replace(caster, adjustments=reasons)),
    ):
        with site(bench.database) as place, place.serving(WITH_FLOOR) as server:
            slug = uploaded(player := Connection(server), choices)
            before, points, gone = size_of(place), sorted(choices.ledger), set()
            for _ in range(CLICKS):
                level, key = point = chance.choice(points)
                click = {"add" if point in gone else "remove": key}
                ok(player.post(f"/mastery/{slug}/build/{level}/point/", click, LIVE))
                gone ^= {point}
            added = (size_of(place) - before) / CLICKS
            bench.states(
                f"Stored for a click: {what}", f"{added:.0f} bytes (under {MOST_BYTES})", added < MOST_BYTES
            )
            if choices is caster:
                undo_and_restore(
                    Bench(player, bench.rounds, server, bench.database, bench.missed), place, slug
                )
