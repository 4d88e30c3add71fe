from rules.percentile.rulebook import ATTRIBUTES, bundled_rulebook
from tests.bench.harness import LIVE, ok, uploaded_file


def run(bench):
    skills = {name: 40 if place % 2 else None for place, name in enumerate(bundled_rulebook().skills)}
    slug = uploaded_file(
        bench.connection,
        {"game": "percentile", "attributes": dict.fromkeys(ATTRIBUTES, 12), "skills": skills},
    )

    def change(turn):
        ok(
            bench.connection.post(
                f"/percentile/{slug}/attribute/", {"attribute": "Dexterity", "value": 8 + turn % 9}, LIVE
            )
        )

    bench.against_floor("An attribute, with all 73 skills", change, times=5)
