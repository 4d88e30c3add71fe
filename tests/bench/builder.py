import re
import secrets
from dataclasses import replace

from rules.mastery.attributes.points import ledger_of
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import options_at
from rules.mastery.masteries.todos import outlook
from rules.mastery.picks.places import picks_of
from tests.bench.harness import LIVE, clicker, ok, uploaded, version_in
from tests.scenario import complete, filled


def run(bench):
    _clicks(bench, "level 30", filled("Sylvan Elf", 30), limit=1)  # The class with the longest ledger.
    caster = complete()
    slug = _clicks(bench, "a whole level-30 caster", caster, limit=2)
    spent = sorted(caster.attribute_points, reverse=True)
    page = {"version": "", "part": "attributes"}

    def attribute_click(turn):
        level, name, points = spent[turn // 2 % len(spent)]
        values = page | {"attribute": name, "value": points if turn % 2 else points - 1}
        answer = ok(bench.connection.post(f"/mastery/{slug}/build/{level}/attribute/", values, LIVE))
        page["version"] = version_in(answer)

    bench.against_floor("An attribute click on that caster", attribute_click, times=3)
    sheet = f"/mastery/{slug}/sheet/"
    bench.against_floor("That caster's sheet", lambda turn: ok(bench.connection.get(sheet)), times=5)
    _play(bench, slug, caster.kit.weapons[0])


def _play(bench, slug, weapon):
    """As from a page that is up to date."""
    page = {"text": bench.connection.get(f"/mastery/{slug}/sheet/").text}

    def tap(route, values):
        version = re.search(r'data-version="([^"]*)"', page["text"])[1]
        sent = values | {"request_id": secrets.token_hex(8)}
        answer = bench.connection.post(f"/mastery/{slug}/{route}/", sent, LIVE | {"Page-Version": version})
        page["text"] = ok(answer).text

    def change_health(turn):
        how = "regain" if turn % 2 else "lose"
        tap("play/change-gauge", {"gauge": "health", "how": how, "amount": 3, "drawer": "health"})

    attack = {"what": f"attack:{weapon.id}"}
    bench.against_floor("A roll from it, into the drawer", lambda turn: tap("quick-roll", attack), times=2.5)
    bench.against_floor("A change of its health", change_health, times=2.5)


def _clicks(bench, what, choices, limit):
    slug, points = uploaded(bench.connection, choices), sorted(choices.ledger, reverse=True)
    click = clicker(
        bench.connection, points, lambda level, key: (f"/mastery/{slug}/build/{level}/point/", key)
    )

    def evaluation(turn):
        picks_of.cache_clear()
        ledger_of.cache_clear()
        result = evaluate(bundled_rulebook(), replace(choices))
        return result.faults, options_at(result, 30), outlook(result)

    bench.against_floor(f"A click: {what}", click, times=3)
    bench.under(f"Evaluating it ({len(points)} points)", evaluation, limit=limit)
    return slug
