from rules.mastery.dice.roll import Modifier
from rules.mastery.equipment.kit import Kit, Weapon
from tests.bench.harness import LIVE, ok, uploaded
from tests.scenario import filled

WEAPONS = (
    Weapon("Axes", "Two-handed", "Two-Handed Weapon"),
    Weapon("Swords", "Versatile in one hand", "Single Weapon"),
    Weapon("Daggers", "Light thrown", "Ranged"),
)


def run(bench):
    slug = uploaded(bench.connection, filled("Fili", 30, kit=Kit(WEAPONS, armor=3)))
    attack = {"what": "attack:Two-handed:Axes", "target": 15, "source0": "Bless", "bonus0": 2}
    for turn in range(5):
        ok(bench.connection.post(f"/mastery/{slug}/roll/", attack | {"roll": 1, "request_id": turn}, LIVE))

    def toggle(turn):
        ok(bench.connection.post(f"/mastery/{slug}/roll/", attack | {list(Modifier)[turn % 4]: "on"}, LIVE))

    bench.against_floor(
        "A level-30 sheet", lambda turn: ok(bench.connection.get(f"/mastery/{slug}/sheet/")), times=5
    )
    bench.against_floor("A toggle, odds cached", toggle, times=3)
