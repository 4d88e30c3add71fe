"""A request names its target and what was offered, so a repeat or a stale page acts on nothing else."""

import re

from characters.models import Campaign, Character, LoggedRoll
from tests.scenario import example
from tests.visitor import as_upload, hidden, is_question, markup_of, stored, text_of


def test_a_yes_to_a_level_up_gives_only_the_level_that_was_shown(gm, campaign, player, brannoc):
    question = gm.is_asked("campaigns:give", campaign, level="on", who=brannoc.slug)
    assert "Give this? Brannoc: Fighter 3 → level 4" in text_of(question)
    yes = {"who": brannoc.slug, "agreed": hidden(question, "agreed")}
    gm.taps("campaigns:give", campaign, level="on", **yes)
    again = text_of(gm.taps("campaigns:give", campaign, level="on", **yes))
    assert "so nothing was done. Brannoc: Fighter 4 → level 5" in again
    assert stored(brannoc).choices.level == 4


def test_roles_removals_and_awards_ask_first_and_name_who(gm, campaign, player, brannoc):
    oda, mine = campaign.members.get(name="Oda").pk, gm.makes(name="Gift")
    gm.submits("campaigns:bring", campaign, character=mine.slug)
    award = {"awards": "on", "who": brannoc.slug, "pool": "skill", "points": 2, "reason": "Bravery"}
    for words, route, arguments, values in (
        ("Make Oda a GM?", "set_role", [oda], {"role": "gm"}),
        ("Take Brannoc out of The Sunken Road?", "change_seat", [brannoc], {"change": "take_out"}),
        ("Hand Gift over to Oda?", "hand_over", [mine], {"to": oda}),
        ("Brannoc: +2 skill points at level 3 (Bravery)", "give", [], award),
    ):
        assert words in text_of(gm.is_asked(f"campaigns:{route}", campaign, *arguments, **values))
    assert (campaign.members.filter(is_gm=True).count(), stored(mine).character.owner) == (1, gm.user)
    assert (bool(stored(brannoc).character.seat), stored(brannoc).choices.adjustments) == (True, ())


def test_undo_and_redo_take_only_the_step_that_the_page_offered(player):
    fighter = player.makes()
    offered = hidden(player.adds(fighter, 1, "Swords"), "step")
    player.adds(fighter, 1, "Axes")
    assert "the last change is now another" in text_of(player.taps("undo", fighter, step=offered))
    axes = stored(fighter).character.cursor_id
    player.taps("undo", fighter)
    player.adds(fighter, 1, "Lore")
    player.taps("undo", fighter)
    assert "the next step is now another" in text_of(player.taps("redo", fighter, step=axes))
    assert stored(fighter).choices.ledger == {(1, "Swords")}


def test_a_stale_page_does_not_roll_over_attributes_that_it_never_showed(player):
    maren = player.uploads(example("climber"))
    version = hidden(player.opens("character", maren), "version")
    player.taps("percentile:set_attribute", maren, attribute="Will", value=17)
    assert "has changed since" in text_of(player.taps("percentile:roll_attributes", maren, version=version))
    assert (stored(maren).choices.attributes["Will"], LoggedRoll.objects.count()) == (17, 0)


def test_a_form_that_is_sent_again_makes_nothing_twice_unless_it_was_changed(player):
    for name in ("Tam", "Tam", "Ilse"):
        player.submits("mastery:start", "orc", name=name, level=1, request_id="same")
        player.submits(
            "upload", file=as_upload(example("fighter") | {"name": f"{name}’s"}), request_id="same"
        )
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Ilse", "Ilse’s", "Tam", "Tam’s"]


def test_a_second_press_does_not_replace_or_revoke_the_new_link(player):
    fighter = player.makes()
    old = hidden(player.taps("share", fighter, link="make"), "token")
    new = hidden(player.taps("share", fighter, link="replace", token=old), "token")
    for button in ("replace", "revoke"):
        player.taps("share", fighter, link=button, token=old)
    assert old != new == stored(fighter).character.share_token


def test_two_tabs_on_the_rules_each_save_their_own(gm, campaign):
    assert markup_of(gm.opens("campaigns:rules", campaign)).count('name="rule"') == 5
    gm.taps("campaigns:rules", campaign, banking="False")
    gm.taps("campaigns:rules", campaign, max_level=20)
    assert Campaign.objects.get().house_rules == {"banking": False, "max_level": 20}


def test_a_pool_keeps_its_changes_when_an_earlier_one_is_removed(player):
    pools = {"pool0": "", "extra0": 2, "pool1": "1d8", "replace1": "2d6", "pool2": "1d12"}
    page = player.taps("mastery:dice", **pools, roll=1)
    assert LoggedRoll.objects.get().result["dice"] == "2d6 + d12"
    assert ("<option selected>2d6" in markup_of(page), 'id="extra0"' in page.text) == (True, False)


def test_a_plan_that_has_become_illegal_warns_before_the_level_up(player):
    first = {1: "Swords, Axes, Daggers, Ranged, Lore, Stealth, Athletics"}
    fighter = player.makes("Fighter", 2, first | {3: "Lore, Stealth"})
    player.adds(fighter, 2, "Lore")
    sent = {"level": 3, "up": 1, "points": "planned"}
    sent["plan_seen"] = hidden(player.opens("mastery:build", fighter, 2), "plan_seen")
    question = player.is_asked("mastery:set_level", fighter, **sent)
    assert "Level 3 spends 2 skill points but has 1 to spend." in text_of(question)
    assert stored(fighter).choices.level == 2
    assert "Now flagged: Level 3 spends 2" in text_of(player.taps("mastery:set_level", fighter, **sent))


def test_a_competencies_plan_warns_too(player):
    plan = {"level": 1, "investments": {"2": {"Spear": 99}}}
    oda = player.uploads(example("swordswoman") | plan)
    seen = hidden(player.opens("character", oda), "plan_seen")
    assert is_question(player.is_asked("competencies:set_level", oda, level=2, plan_seen=seen))


def test_a_second_pool_overspent_at_one_level_is_named(player):
    magus = player.makes("Magus", 3, {3: "Lore"}, adjustments=[(3, "spell", -9)])
    answer = player.taps("mastery:add_adjustment", magus, level=3, pool="skill", points=-9, reason="Debt")
    assert re.search(r"Now flagged: Adjustments leave level 3 short by \d+ skill", text_of(answer))


def test_open_pages_hear_of_what_concerns_them(gm, campaign, player, stranger, brannoc):
    people, sheet = (
        gm.staleness_of("campaigns:people", campaign),
        player.staleness_of("mastery:sheet", brannoc),
    )
    assert (people(), sheet()) == (False, False)
    stranger.accepts_invitation(campaign, "Ren")
    assert (people(), sheet()) == (True, False)
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    assert sheet()


def test_a_removed_player_is_told(gm, campaign, player, brannoc):
    gm.submits("campaigns:remove", campaign, campaign.members.get(name="Oda").pk)
    page = text_of(player.opens("campaigns:party", campaign))
    assert re.search("a GM has removed you.*Your characters are still yours", page)


def test_characters_of_one_name_are_told_apart(gm, campaign, player, stranger, brannoc):
    twin, other = player.makes(), stranger.makes()
    player.joins(campaign, "Oda", twin)
    stranger.joins(campaign, "Ren", other)
    labels = "Brannoc (Oda, 1) Brannoc (Oda, 2) Brannoc (Ren)"
    assert labels in text_of(gm.opens("campaigns:give", campaign))
    assert "Brannoc (Oda, 2): Fighter 1 → level 2" in text_of(
        gm.is_asked("campaigns:give", campaign, level="on", who=twin.slug)
    )
    stranger.taps("mastery:quick_roll", other, what="defense")
    assert LoggedRoll.objects.get().character_name == "Brannoc (Ren)"
    assert "Delete Brannoc (2)" in player.opens("characters").text


def test_a_shared_link_says_what_it_holds_and_when_it_works_again(player):
    fighter = player.makes()
    assert "holds your plan" in text_of(player.submits("share", fighter, link="make"))
    player.submits("delete", fighter)
    assert "The link to their sheet works again" in text_of(player.submits("undelete", fighter))


def test_as_text_follows_the_level_in_view(player):
    fighter = player.makes("Fighter", 2, {range(1, 4): "Swords"})
    for level, words in ((1, "Fighter 1 .*Swords Untrained"), (3, "Fighter 3 .*Swords Basic")):
        link = re.search(
            'href="([^"]*)">As text', markup_of(player.opens("mastery:sheet", fighter, level=level))
        )[1]
        assert re.search(words, text_of(player.client.get(link)))


def test_a_class_change_names_the_granted_skills_that_it_takes_away(player):
    thief = player.makes("Thief", 3)
    assert re.search(
        "An Orc is not granted .*Stealth", text_of(player.taps("mastery:set_class", thief, key="Orc"))
    )


def test_a_competencies_level_with_nothing_spent_is_not_done(player):
    fighter = player.uploads(example("swordswoman") | {"level": 5, "investments": {}, "other_skills": {}})
    page = player.opens("character", fighter).text
    assert re.findall(r"Level (\d), has points to spend", page) == list("12345")
