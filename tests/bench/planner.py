import random
import secrets
from urllib.parse import urlencode

from rules.mastery.bundled import bundled_rulebook
from rules.mastery.choices import Goal
from rules.mastery.evaluation import evaluate
from rules.mastery.masteries.ranks import RANKS
from rules.mastery.quick.concepts import CONCEPTS
from tests.bench.harness import clicker, ok, uploaded
from tests.scenario import choices, filled

CASES = 60


def ten_goals(chance, case):
    """Each is possible alone, so only the solver can tell. Half the cases are all weapons."""
    name = chance.choice(["Fighter", "Paladin", "Ranger", "Sylvan Elf", "Fili"])
    open_to_it = [
        each for each in evaluate(bundled_rulebook(), choices(name)).standings(1) if not each.granted
    ]
    goals = []
    for standing in chance.sample(
        [each for each in open_to_it if case % 2 or each.mastery.pool == "weapon"], 10
    ):
        rank = chance.choice([rank for rank in RANKS[2:] if rank.points <= standing.cap])
        goals.append(Goal(standing.mastery.key, rank.name, chance.randint(min(30, rank.points + 3), 30)))
    return choices(name, goals=tuple(goals))


def run(bench):
    connection, chance = bench.connection, random.Random(5)
    slugs, verdicts = [uploaded(connection, ten_goals(chance, case)) for case in range(CASES)], {}

    def propose(turn):
        page = ok(connection.get(f"/mastery/{slugs[turn % CASES]}/plan/proposal/")).text
        if "Could not decide" in page:
            raise SystemExit("The planner timed out.")
        verdicts[turn % CASES] = "There is a path" in page

    bench.against_floor("Ten goals over 30 levels", propose, times=20, rounds=CASES)
    bench.under(
        f"The same ({sum(verdicts.values())} of {CASES} possible)", propose, 1000, CASES, judged_by=max
    )

    planned = filled("Sylvan Elf", 30)
    slug, points = (
        uploaded(connection, choices("Sylvan Elf", 6).adding(planned.ledger)),
        sorted(planned.ledger, reverse=True),
    )

    click = clicker(connection, points, lambda level, key: (f"/mastery/{slug}/plan/cell/", f"{level} {key}"))

    bench.against_floor("The grid page", lambda turn: ok(connection.get(f"/mastery/{slug}/plan/")), times=10)
    bench.against_floor("A cell click", click, times=4)

    def quick_build(turn):
        concept = list(CONCEPTS.values())[turn % len(CONCEPTS)]
        values = {"level": 30, "request_id": secrets.token_hex(8)}
        values |= dict(zip(("first", "second", "third", "fourth"), concept.focus, strict=False))
        ok(connection.post(f"/mastery/quick/?{urlencode({'concept': concept.name})}", values), 302)
        connection.cookies.pop("messages", None)

    bench.against_floor("A level-30 quick build", quick_build, times=60, rounds=len(CONCEPTS))
    bench.under("The same, slowest", quick_build, 1500, len(CONCEPTS), judged_by=max)
