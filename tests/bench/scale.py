"""Two servers side by side, one with 100 characters and one with 100,000."""

import statistics
from contextlib import ExitStack

from tests.bench.harness import WARM_UP, milliseconds
from tests.bench.users import LIVE, clicker, new_campaign, ok, once, signed_up, uploaded
from tests.scenario import filled
from tests.server import Connection
from tests.site import site

FIRST = 1000  # The copies' ids start above those that the app gave out.
COUNTS, TIMES = (100, 100_000), 1.2


def copy(place, table, where, count, **columns):
    """Adds `count` copies of the rows that `where` finds. Expressions may use `i`, the copy's number."""
    with place.connect() as database:
        names = [each[0] for each in database.execute(f"SELECT * FROM {table} LIMIT 0").description]
        names = [name for name in names if name != "id" or "id" in columns]
        quoted = ", ".join(f'"{name}"' for name in names)
        numbers = f"SELECT {FIRST} UNION ALL SELECT i + 1 FROM n WHERE i < {FIRST + count - 1}"
        database.execute(
            f"""WITH RECURSIVE n(i) AS ({numbers}) INSERT INTO {table} ({quoted})
            SELECT {", ".join(columns.get(name, f'model."{name}"') for name in names)}
            FROM n CROSS JOIN (SELECT * FROM {table} WHERE {where}) model"""
        )


def fill(place, slug, count):
    """Copies of one level-10 character, five to a user and to a campaign, each with a step and a roll."""
    [(model,)] = place.rows(f"SELECT id FROM characters_character WHERE slug = '{slug}'")
    group, groups, its = f"{FIRST} + (i - {FIRST}) / 5", count // 5 + 1, f"character_id = {model}"
    copy(place, "accounts_user", "id = 1", groups, id="i", username="'u' || i", folded_username="'u' || i")
    copy(place, "rules_rulebook", "NOT official", groups, id="i")
    copy(
        place,
        "characters_campaign",
        "id = 1",
        groups,
        id="i",
        slug="'c' || i",
        invite_token="'c' || i",
        rulebook_id="i",
    )
    copy(place, "characters_membership", "id = 1", groups, campaign_id="i", user_id="i")
    copy(place, "characters_character", f"id = {model}", count, id="i", slug="'s' || i", owner_id=group)
    for table in ("mastery_masterybuild", "mastery_masteryinvestment", "characters_snapshot"):
        copy(place, table, its, count, character_id="i")
    copy(place, "characters_seat", "id = 1", count, id="i", character_id="i", campaign_id=group)
    copy(
        place, "characters_loggedroll", "id = 1", count, character_id="i", campaign_id=group, roller_id=group
    )
    with place.connect() as database:
        database.execute(f"UPDATE characters_character SET seat_id = id WHERE id >= {FIRST}")
        # PostgreSQL does this by itself within a minute. On SQLite, it only empties the log.
        database.execute("VACUUM ANALYZE" if place.postgres else "PRAGMA wal_checkpoint(TRUNCATE)")
        database.execute("CHECKPOINT" if place.postgres else "SELECT 1")


def run(bench):
    with ExitStack() as stack:
        clicks, copied, clicked = [], filled("Fighter", 10), filled("Sylvan Elf", 30)
        for count in COUNTS:
            place = stack.enter_context(site(bench.database))
            gm = signed_up(Connection(stack.enter_context(place.serving())))
            campaign, model, slug = new_campaign(gm), uploaded(gm, copied), uploaded(gm, clicked)
            ok(gm.post(f"{campaign}bring/", {"character": slug}), 302)
            ok(gm.post(f"/mastery/{slug}/quick-roll/", once({"what": "defense"}), LIVE))
            fill(place, model, count - 2)
            assert place.rows("SELECT count(*) FROM characters_character") == [(count,)]
            clicks.append(clicker(gm, slug, clicked))
        pairs = [[milliseconds(click, turn) for click in clicks] for turn in range(bench.rounds + WARM_UP)]
    few, many = zip(*pairs[WARM_UP:], strict=True)
    ratio = statistics.median(many) / statistics.median(few)
    verdict = f"{ratio:.2f}× {statistics.median(few):.1f} ms among {COUNTS[0]} (at most {TIMES}×)"
    bench.report(f"A click, among {COUNTS[1]:,} characters", many, verdict, ratio <= TIMES)
