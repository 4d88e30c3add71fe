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
