"""What a player does most, on a level-30 caster with every choice made."""

from tests.bench.users import LIVE, attack, clicker, health_change, ok, uploaded
from tests.scenario import complete

TIMES = 6


def run(bench):
    player, caster = bench.connection, complete()
    slug = uploaded(player, caster)

    def roll(turn):
        ok(player.post(f"/mastery/{slug}/quick-roll/", attack(caster), LIVE))

    def change_health(turn):
        ok(player.post(f"/mastery/{slug}/play/change-gauge/", health_change(turn), LIVE))

    bench.against_floor("A click on a whole level-30 character", clicker(player, slug, caster), TIMES)
    bench.against_floor("A roll", roll, TIMES)
    bench.against_floor("A change of health", change_health, TIMES)
