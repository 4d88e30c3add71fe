import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns import roster
from characters.campaigns.review import review_of
from characters.core.db.texts import revision
from characters.core.fingerprint import fingerprint
from characters.core.seating import seats
from characters.models import Campaign, Character
from rules import store
from rules.mastery.bundled import bundled_rulebook
from rules.mastery.equipment.kit import DEFENSE_ATTRIBUTES
from tests.scenario import example
from tests.visitor import Visitor, hidden, stored, text_of


def status(character):
    return review_of(stored(character)).status.key


def attention(gm, campaign):
    _, heading, rest = text_of(gm.opens("campaigns:review", campaign)).partition("Needs attention")
    assert heading
    return rest.partition("What each player has to do")[0]


def test_a_change_makes_an_approval_stale_but_the_plan_and_notes_do_not(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    player.adds(brannoc, 4, "Swords")
    player.submits("save_text", brannoc, "notes", text="Plans", revision=revision(""))
    assert status(brannoc) == "approved"
    assert "Nothing" in attention(gm, campaign)
    player.removes(brannoc, 3, "Stealth")
    assert status(brannoc) == "changed"
    player.taps("undo", brannoc)
    assert status(brannoc) == "approved"


def test_a_change_of_rules_makes_an_approval_stale_only_if_it_touches_the_sheet(
    gm, campaign, player, brannoc
):
    player.taps("mastery:set_level", brannoc, level=5)
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:homebrew", campaign, "masteries", name="Sailing", kind="skill")
    assert status(brannoc) == "approved"
    gm.submits("campaigns:rules", campaign, banking="False", max_level=30, d2_explodes="True")
    assert status(brannoc) == "rules_changed"


def review(gm, campaign, character):
    return text_of(gm.opens("campaigns:character", campaign, character))


def curse(gm, campaign, character):
    gm.submits(
        "campaigns:give", campaign, awards="on", who=character.slug, pool="skill", points=-1, reason="Curse"
    )


def test_a_gms_penalty_cannot_be_undone_unseen_but_the_gm_can_take_it_back(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    curse(gm, campaign, brannoc)
    player.submits("undo", brannoc)
    assert "Removed a GM’s adjustment −1 skill point at level 3 (Curse)" in attention(gm, campaign)
    player.taps("redo", brannoc)
    gm.undoes_gift(campaign, brannoc)
    assert (status(brannoc), stored(brannoc).choices.adjustments) == ("approved", ())


def test_each_hand_gets_its_own_line(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    player.taps("mastery:set_level", brannoc, level=6)
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    assert "Since the approval Level: 3 → 6 Oda Level: 6 → 7 keeper What the new" in review(
        gm, campaign, brannoc
    )
    gm.approves(campaign, brannoc)
    gm.undoes_gift(campaign)
    assert "Since the approval Level: 7 → 6 keeper Approve" in review(gm, campaign, brannoc)


def test_an_undo_and_a_redo_are_credited_to_whoever_pressed_them(gm, campaign, player, brannoc):
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    gm.approves(campaign, brannoc)
    player.taps("undo", brannoc)
    assert "Since the approval Level: 4 → 3 Oda Approve" in review(gm, campaign, brannoc)
    gm.approves(campaign, brannoc)
    player.taps("redo", brannoc)
    assert "Since the approval Level: 3 → 4 Oda Approve" in review(gm, campaign, brannoc)
    assert "Redone: Levelled up to 4 by the GM just now Undone:" in text_of(player.opens("history", brannoc))


@pytest.mark.parametrize("was_approved", [False, True])
def test_an_award_that_was_taken_back_cannot_return_in_the_gms_name(
    gm, campaign, player, brannoc, was_approved
):
    gm.submits(
        "campaigns:give", campaign, awards="on", who=brannoc.slug, pool="skill", points=10, reason="Oops"
    )
    if was_approved:
        gm.approves(campaign, brannoc)
    gm.undoes_gift(campaign)
    assert "There is nothing to redo" in text_of(player.taps("redo", brannoc))
    player.taps("undo", brannoc)
    assert "Brought back an award that a GM undid +10 skill points" in attention(gm, campaign)
    assert "Undone by the GM" in text_of(player.opens("mastery:adjustments", brannoc))
    gm.approves(campaign, brannoc)
    assert status(brannoc) == "approved"


def test_two_awards_of_the_same_text_are_two(gm, campaign, player, brannoc):
    curse(gm, campaign, brannoc)
    gm.approves(campaign, brannoc)
    curse(gm, campaign, brannoc)
    player.taps("undo", brannoc)
    assert "Removed a GM’s adjustment −1 skill point at level 3 (Curse)" in attention(gm, campaign)
    gm.approves(campaign, brannoc)
    assert status(brannoc) == "approved"


def test_a_gm_can_take_back_nothing_but_level_ups_and_awards(gm, campaign, player, brannoc):
    gift = gm.makes(name="Gift")
    gm.submits("campaigns:bring", campaign, character=gift.slug)
    gm.adds(gift, 1, "Swords")
    gm.submits("campaigns:hand_over", campaign, gift, to=campaign.members.get(name="Oda").pk)
    assert "Take back" not in review(gm, campaign, gift)
    gm.submits("campaigns:undo_gift", campaign, batch="", only=gift.slug)
    assert stored(gift).choices.ledger == {(1, "Swords")}


def test_a_whole_partys_level_is_undone_in_one_step_and_no_choice_is_lost(gm, campaign, player, brannoc):
    others = [player.makes(name=name) for name in ("Ada", "Zed")]
    player.joins(campaign, "Oda", *others)
    gm.submits("campaigns:give", campaign, level="on", who=[each.slug for each in (brannoc, *others)])
    player.adds(brannoc, 4, "Swords")
    player.taps("mastery:set_level", others[1], level=9)
    batch = hidden(gm.opens("campaigns:give", campaign), "batch")
    question = text_of(gm.is_asked("campaigns:undo_gift", campaign, batch=batch))
    assert "Ada: Level 2 Brannoc: Level 4 Zed: Level 2 Later, Zed: the level-up to 9" in question
    for _ in range(2):
        gm.submits("campaigns:undo_gift", campaign, batch=batch)
    assert [stored(each).choices.level for each in (brannoc, *others)] == [3, 1, 1]
    assert (4, "Swords") in stored(brannoc).choices.ledger


def test_a_change_of_rules_that_alters_a_die_shows(gm, campaign, player, brannoc):
    player.taps("mastery:set_tier", brannoc, attribute="Charisma", tier=5)
    gm.approves(campaign, brannoc)
    gm.changes_homebrew(campaign, "masteries", "Stealth", name="Sneaking", attribute="Agility")
    assert status(brannoc) == "approved"
    gm.changes_homebrew(campaign, "masteries", "Stealth", name="Stealth", attribute="Charisma")
    assert status(brannoc) == "rules_changed"
    assert "Stealth trial: d3 + d4, DC 5 → d8 + d4, DC 8" in review(gm, campaign, brannoc)
    for attribute in DEFENSE_ATTRIBUTES:
        player.taps("mastery:set_tier", brannoc, attribute=attribute, tier=1)
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:rules", campaign, d2_explodes="False")
    assert "Defense: d2 → d2, no d2 explodes" in attention(gm, campaign)


def test_a_release_that_corrects_the_official_rules_shows(gm, campaign, brannoc, monkeypatch):
    gm.approves(campaign, brannoc)
    official = bundled_rulebook()
    fighter = replace(official.classes["Fighter"], barred_skills=("Stealth",))
    corrected = replace(official, classes={**official.classes, "Fighter": fighter})
    monkeypatch.setattr(store, "_combined", lambda *_: corrected)
    assert "Rules changed since approval The sheet: legal → not legal" in attention(gm, campaign)


@pytest.mark.parametrize(
    ("file", "rule", "effect"),
    [
        ("climber", {"clamp_eml": "False"}, "Strength: ML 100, tested at 95 → ML 100"),
        ("swordswoman", {"maneuver_bonus": "from_unschooled"}, "Block: +2 → −1"),
    ],
)
def test_a_change_of_rules_shows_in_the_smaller_games(gm, player, file, rule, effect):
    strong = {"attributes": example(file)["attributes"] | {"Strength": 20}} if file == "climber" else {}
    table, character = gm.starts_campaign(game=example(file)["game"]), player.uploads(example(file) | strong)
    player.joins(table, "Pia", character)
    gm.approves(table, character)
    gm.submits("campaigns:rules", table, **rule)
    assert status(character) == "rules_changed"
    assert effect in review(gm, table, character)


def test_equipment_and_pairings_are_listed_and_leave_the_approval_standing(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    player.taps("mastery:set_worn", brannoc, what="armor", value=3)
    player.taps("mastery:add_weapon", brannoc, weapon_type="Swords", grip="Two-handed")
    player.taps("mastery:pair_mastery", brannoc, key="Stealth", attribute="Charisma")
    assert status(brannoc) == "approved"
    assert "Armor: 0 → 3 Oda Attribute for Stealth: usual → Charisma Oda Swords (two" in review(
        gm, campaign, brannoc
    )


@pytest.mark.parametrize("is_used", [True, False])
def test_a_grip_that_is_barred_shows_on_a_weapon_added_since_the_approval(
    gm, campaign, player, brannoc, is_used
):
    gm.approves(campaign, brannoc)
    player.taps(
        "mastery:add_weapon", brannoc, weapon_type="Swords", grip="Two-handed" if is_used else "Light thrown"
    )
    fighter = replace(bundled_rulebook().classes["Fighter"], barred_grips=("Two-handed",))
    store.save(campaign.rulebook, {"classes": {"Fighter": fighter}})
    assert status(brannoc) == ("rules_changed" if is_used else "approved")
    assert ("Two-handed weapons: allowed → barred" in review(gm, campaign, brannoc)) == is_used


def test_a_d2_that_stops_exploding_shows_on_a_weapon_added_since_the_approval(gm, campaign, player, brannoc):
    player.taps("mastery:set_tier", brannoc, attribute="Strength", tier=1)
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:rules", campaign, d2_explodes="False")
    assert status(brannoc) == "approved"
    player.taps("mastery:add_weapon", brannoc, weapon_type="Swords", grip="Two-handed")
    assert "The d2: explodes → never explodes" in review(gm, campaign, brannoc)


def test_a_usual_attribute_shows_on_a_pairing_dropped_since_the_approval(gm, campaign, player, brannoc):
    player.taps("mastery:set_tier", brannoc, attribute="Charisma", tier=5)
    player.taps("mastery:pair_mastery", brannoc, key="Stealth", attribute="Strength")
    gm.approves(campaign, brannoc)
    player.taps("mastery:pair_mastery", brannoc, key="Stealth", attribute="Physique")
    assert status(brannoc) == "approved"
    gm.changes_homebrew(campaign, "masteries", "Stealth", name="Stealth", attribute="Charisma")
    assert "Usual attribute die for Stealth: d3 → d8" in review(gm, campaign, brannoc)


def test_an_award_keeps_its_origin_through_a_file(gm, campaign, player, brannoc):
    curse(gm, campaign, brannoc)
    copy = player.uploads(player.opens("download", brannoc).json())
    assert stored(copy).choices.adjustments == stored(brannoc).choices.adjustments
    player.submits("campaigns:bring", campaign, character=copy.slug)
    assert "Brought an award that no GM here gave −1 skill point" in attention(gm, campaign)
    assert "Gave themselves" not in attention(gm, campaign)


@pytest.mark.parametrize("upload", ["campaign", "row"])
def test_what_a_gm_uploads_and_hands_over_is_the_gms_award(gm, campaign, player, stranger, brannoc, upload):
    if upload == "campaign":
        curse(gm, campaign, brannoc)
        stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
        table = Campaign.objects.latest("pk")
    else:
        table = stranger.starts_campaign()
        cells = "Name,Class,Level,Adjustments\nTam,Orc,2,1 skill at level 2"
        stranger.confirms(stranger.submits("upload_party", cells=cells, campaign=table.slug), shown="on")
    character = Character.objects.latest("pk")
    player.joins(table, "Pia")
    for _ in ("before the hand-over", "after it"):
        assert not re.search("Gave themselves|Brought an award", attention(stranger, table))
        stranger.submits("campaigns:hand_over", table, character, to=table.members.get(name="Pia").pk)
    assert "From the GM" in text_of(player.opens("mastery:adjustments", character))
    player.taps("mastery:remove_adjustment", character, fingerprint(stored(character).choices.adjustments[0]))
    assert "Removed a GM’s adjustment" in attention(stranger, table)


def test_the_answer_to_a_request_stands_out_and_a_gms_level_is_no_answer(gm, campaign, player, brannoc):
    gm.asks_for_changes(campaign, brannoc, "Too sneaky")
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    assert status(brannoc) == "changes_requested"
    player.removes(brannoc, 3, "Stealth")
    assert status(brannoc) == "changed_as_requested"
    answer = "Since the request You asked: Too sneaky Points at level 3: removes Stealth Oda First review"
    assert answer in review(gm, campaign, brannoc)


def test_the_review_shows_exactly_what_changed_and_who_changed_it(gm, campaign, player, brannoc):
    player.taps("mastery:set_tier", brannoc, attribute="Wisdom", tier=3)
    gm.approves(campaign, brannoc)
    player.taps("undo", brannoc)
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    for key in ("Axes", "Lore"):
        player.adds(brannoc, 4, key)
    player.removes(brannoc, 4, "Lore")
    gm.submits(
        "campaigns:give", campaign, awards="on", who=brannoc.slug, pool="skill", points=2, reason="The bridge"
    )
    assert (
        "Since the approval Level: 3 → 4 keeper Wisdom: tier 3 → tier 2 Oda "
        "Points at level 4: adds Axes Oda "
        "Adjustment of +2 skill points at level 4 (The bridge): added keeper Approve"
    ) in text_of(gm.opens("campaigns:character", campaign, brannoc))


def test_approval_is_of_the_state_that_the_gm_saw(gm, campaign, player, brannoc):
    page = gm.opens("campaigns:character", campaign, brannoc)
    player.taps("mastery:set_tier", brannoc, attribute="Strength", tier=7)
    answer = gm.approves(campaign, brannoc, page)
    assert "Not approved: Brannoc changed while you were looking" in text_of(answer)
    assert status(brannoc) == "unreviewed"
    player.adds(brannoc, 9, "Swords")
    gm.approves(campaign, brannoc, answer)
    assert status(brannoc) == "approved"


def test_a_request_for_changes_reaches_the_player_and_blocks_nothing(gm, campaign, player, brannoc):
    gm.asks_for_changes(campaign, brannoc, "Too sneaky")
    assert status(brannoc) == "changes_requested"
    assert "Too sneaky" in text_of(player.removes(brannoc, 3, "Stealth"))
    assert "Changed since the request" in attention(gm, campaign)
    gm.approves(campaign, brannoc)
    assert "Too sneaky" not in text_of(player.opens("character", brannoc))


def test_what_needs_attention_comes_first_and_the_illegal_before_the_rest(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    gm.submits(
        "campaigns:give",
        campaign,
        awards="on",
        who=brannoc.slug,
        pool="weapon",
        points=1,
        reason="From the GM",
    )
    player.taps("mastery:add_adjustment", brannoc, level=3, pool="skill", points=5, reason="Found them")
    player.submits(
        "campaigns:bring", campaign, character=player.makes("Knight", 1, {1: "Stealth"}, name="Zed").slug
    )
    zed, _, rest = attention(gm, campaign).partition("Brannoc")
    assert "Zed Knight 1 Not legal A Knight cannot learn Stealth" in zed
    assert (
        "Gave themselves an adjustment +5 skill points at level 3 (Found them) Changed since approval" in rest
    )
    assert "5 skill points to spend" in rest
    gm.approves(campaign, brannoc)
    assert "Gave themselves" not in attention(gm, campaign)


def test_an_award_that_the_player_edits_is_their_own(gm, campaign, player, brannoc):
    gm.submits(
        "campaigns:give", campaign, awards="on", who=brannoc.slug, pool="skill", points=1, reason="Gift"
    )
    seen = fingerprint(stored(brannoc).choices.adjustments[0])
    player.submits("mastery:edit_adjustment", brannoc, seen, level=3, pool="skill", points=9, reason="Gift")
    assert "Gave themselves an adjustment +9" in attention(gm, campaign)


def test_the_matrix_shows_the_best_the_gaps_and_the_chances(gm, campaign, player, brannoc):
    knight = player.makes("Knight", 1, {1: "Lore"}, name="Zed", attributes={"Intelligence": 4})
    player.submits("campaigns:bring", campaign, character=knight.slug)
    page = text_of(gm.opens("campaigns:party", campaign, difficulty=6))
    assert "Lore Untrained 11% ★ Untrained 50%" in page  # 1 of 9, and 9 of 18
    assert "Stealth ★ Basic 25% –" in page
    assert re.search(r"Nobody has [\w, ]*Wilderness", page)
    assert "Wilderness Unskilled" not in page
    assert "Who is best" not in text_of(player.opens("campaigns:party", campaign))


def test_the_gms_page_makes_as_many_queries_for_2_7_and_50_characters(gm, campaign, player, brannoc):
    player.joins(campaign, "Oda", player.makes())  # Namesakes cost one query, however many.
    gm.opens("campaigns:party", campaign)  # The first visit of a day renews the sign-in.
    counts, membership = [], campaign.members.get(name="Oda")
    for more in (0, 5, 43):
        for _ in range(more):
            seats.bring_in(player.makes("Fili", 30), membership)
        for seat in campaign.seats.all():
            campaign.seats.filter(pk=seat.pk).update(approved=seat.character.cursor_id)
        player.taps("mastery:quick_roll", brannoc, what="defense")
        with CaptureQueriesContext(connection) as queries:
            assert gm.opens("campaigns:party", campaign).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] == counts[2] <= 12


def test_a_large_party_comes_a_page_at_a_time(monkeypatch, gm, campaign, player):
    monkeypatch.setattr(roster, "ON_A_PAGE", 2)
    monkeypatch.setattr(roster, "PRINTED_AT_ONCE", 2)
    party = [player.makes(name=name) for name in ("Ada", "Bo", "Bo", "Cy", "Di")]
    player.joins(campaign, "Oda", *party)
    gm.submits("campaigns:share_roster", campaign, link="make")
    token = Campaign.objects.get().roster_token
    for reader, route, key in (
        *((gm, f"campaigns:{page}", campaign) for page in ("party", "review", "print")),
        (Visitor(), "campaigns:shared_roster", token),
    ):
        first, second = (text_of(reader.opens(route, key, page=number)) for number in (1, 2))
        assert ("Page 1 of 3: Ada to Bo (1)" in first, "Cy" in first) == (True, False)
        assert ("Page 2 of 3: Bo (2) to Cy" in second, "Ada" in second) == (True, False)
    assert len(Visitor().opens("campaigns:shared_roster_json", token).json()["characters"]) == 5
    assert gm.approves(campaign, party[1]).request["PATH_INFO"].endswith(f"/{party[2].slug}/")


def test_the_review_says_what_each_new_pick_does(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    assert "What the new abilities do" not in review(gm, campaign, brannoc)
    player.taps(
        "mastery:add_own_ability", brannoc, name="Second Wind", note="You shrug off <b>one</b> bruise."
    )
    assert (
        "Second Wind: You shrug off <b>one</b> bruise."
        in review(gm, campaign, brannoc).partition("new abilities do")[2]
    )
