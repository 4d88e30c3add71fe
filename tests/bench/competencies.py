from rules.competencies.maneuvers import TRAINABLE
from tests.bench.harness import LIVE, ok, uploaded_file

WEAPONS = ["Axe", "Bow", "Club", "Dagger", "Flail", "Lance", "Longsword", "Mace", "Sling", "Spear"]


def run(bench):
    """All 100 points spent, over ten weapons and every maneuver."""
    investments = {
        str(level): {
            WEAPONS[level % 10]: 14 if level == 1 else 4 if level <= 10 else 3,
            TRAINABLE[level % 16]: 1,
        }
        for level in range(1, 21)
    }
    fighter = {"class": "Fighter", "level": 20, "proficiencies": WEAPONS[:6], "investments": investments}
    slug = uploaded_file(bench.connection, {"game": "competencies", **fighter})
    names = list(investments["20"])

    def click(turn):
        values = {"more" if turn % 2 else "fewer": names[turn // 2 % 2], "request_id": turn}
        ok(bench.connection.post(f"/competencies/{slug}/build/20/step/", values, LIVE))

    bench.against_floor("A Weapon Competencies click at level 20", click, times=3)
