"""The small games' rule pages, as a campaign plays them."""

from characters.models import Campaign
from tests.visitor import text_of


def test_the_d100_page_has_a_campaigns_skills_and_house_rule(gm):
    table = gm.starts_campaign(game="percentile")
    gm.adds_homebrew(table, "skills", name="Kite flying", primary="Agility", multiple=2)
    Campaign.objects.update(house_rules={"clamp_eml": False})
    ours = text_of(gm.opens("percentile:campaign_reference", table))
    official = text_of(gm.opens("percentile:reference"))
    assert ("Kite flying Agility, ×2" in ours, "then held to 5–95" in ours) == (True, False)
    assert ("Kite flying" in official, "held to 5–95" in official) == (False, True)


def test_the_weapon_competencies_page_has_a_campaigns_classes_and_house_rules(gm):
    table = gm.starts_campaign(game="competencies")
    gm.adds_homebrew(
        table, "classes", name="Corsair", group="Knave", column="Practiced", proficiencies="Cutlass"
    )
    Campaign.objects.update(house_rules={"column_costs": "total", "maneuver_bonus": "from_unschooled"})
    ours = text_of(gm.opens("competencies:campaign_reference", table))
    official = text_of(gm.opens("competencies:reference"))
    for words in ("Corsair Knave on Practiced. Proficient with Cutlass.", "costs 25", "one point gives −2"):
        assert (words in ours, words in official) == (True, False)
