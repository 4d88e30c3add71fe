"""The heaviest pages, each fetched whole."""

import html
import re
import statistics

from tests.bench.harness import milliseconds
from tests.bench.users import DRAWER, add_foes, harmless_hit, ok, once, party_of_six, uploaded
from tests.scenario import complete

TIMES = 15


def steps_of_build(player, slug):
    """The addresses that the builder links to at the first level and at the last."""
    found = set()
    for level in (1, 30):
        page = ok(player.get(f"/mastery/{slug}/build/{level}/")).text
        step = rf"/mastery/{slug}/(?:build/{level}|attributes|picks|spells|equipment)/"
        found |= set(re.findall(rf'href="({step}[^"#]*)', page))
    return sorted(map(html.unescape, found))


def run(bench):
    user = bench.connection
    slug, campaign = uploaded(user, complete()), party_of_six(user)
    foe = add_foes(user, campaign, 10)
    ok(user.post(f"/mastery{campaign}scene/round/", once({"number": 1}), DRAWER))
    for _ in range(10):
        ok(user.post(f"/mastery{campaign}scene/nobody/attack/", once(harmless_hit(foe)), DRAWER))

    def opens(url):
        return lambda turn: ok(user.get(url))

    def usual_time(url):
        return statistics.median(milliseconds(opens(url), turn) for turn in range(7))

    steps = steps_of_build(user, slug)
    slowest = max(steps, key=usual_time)
    print(f"  Of Build's {len(steps)} steps, the slowest is {slowest.partition(slug)[2]}")
    for name, url in {
        "Build's slowest step": slowest,
        "The Play sheet": f"/mastery/{slug}/sheet/",
        "The plan": f"/mastery/{slug}/plan/",
        "The Party page, six at level 30": campaign,
        "The Table, six and ten foes": f"{campaign}table/",
        "The Rulebook's search": "/mastery/rules/?search=attack",
    }.items():
        bench.against_floor(name, opens(url), TIMES)
