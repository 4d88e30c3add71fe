from dataclasses import replace

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.options import options_at
from rules.mastery.masteries.todos import outlook
from tests.bench.harness import clicker, uploaded
from tests.scenario import filled


def run(bench):
    choices = filled("Sylvan Elf", 30)  # The class with the longest ledger.
    slug, points = uploaded(bench.connection, choices), sorted(choices.ledger, reverse=True)

    click = clicker(
        bench.connection, points, lambda level, key: (f"/mastery/{slug}/build/{level}/point/", key)
    )

    def evaluation(turn):
        result = evaluate(bundled_rulebook(), replace(choices))
        return result.faults, options_at(result, 30), outlook(result)

    bench.against_floor(f"A click at level 30 ({len(points)} points)", click, times=3)
    bench.under("Evaluating that ledger", evaluation, limit=1)
