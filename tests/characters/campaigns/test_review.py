from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import seats
from characters.campaigns.review import review_of
from characters.fingerprint import fingerprint
from characters.texts import revision
from tests.visitor import hidden, stored, text_of


def status(character):
    return review_of(stored(character)).status.key


def attention(gm, campaign):
    return (
        text_of(gm.opens("campaigns:party", campaign)).partition("Needs attention")[2].partition("Roster")[0]
    )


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


def test_a_gms_penalty_cannot_be_undone_unseen_but_the_gm_can_take_it_back(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:award", campaign, who=brannoc.slug, pool="skill", points=-1, reason="Curse")
    cursed = stored(brannoc).character.cursor_id
    player.submits("undo", brannoc, agreed_to=cursed)
    assert "Removed a GM’s adjustment −1 skill point at level 3 (Curse)" in attention(gm, campaign)
    player.taps("redo", brannoc)
    gm.submits("campaigns:take_back", campaign, brannoc, seen=cursed, revision="any")
    assert (status(brannoc), stored(brannoc).choices.adjustments) == ("approved", ())


def test_a_gm_cannot_take_back_the_players_own_change(gm, campaign, player, brannoc):
    player.removes(brannoc, 3, "Stealth")
    answer = gm.submits(
        "campaigns:take_back", campaign, brannoc, seen=stored(brannoc).character.cursor_id, revision="any"
    )
    assert "only their player can undo" in text_of(answer)


def test_the_review_shows_exactly_what_changed_and_who_changed_it(gm, campaign, player, brannoc):
    player.taps("mastery:set_tier", brannoc, attribute="Wisdom", tier=3)
    gm.approves(campaign, brannoc)
    player.taps("undo", brannoc)
    gm.submits("campaigns:level_up", campaign, who=brannoc.slug)
    for key in ("Axes", "Lore"):
        player.adds(brannoc, 4, key)
    player.removes(brannoc, 4, "Lore")
    gm.submits("campaigns:award", campaign, who=brannoc.slug, pool="skill", points=2, reason="The bridge")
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
    seen = hidden(gm.opens("campaigns:character", campaign, brannoc), "seen")
    gm.submits(
        "campaigns:ask_for_changes", campaign, brannoc, seen=seen, revision="any", comment="Too sneaky"
    )
    assert status(brannoc) == "changes_requested"
    assert "Too sneaky" in text_of(player.removes(brannoc, 3, "Stealth"))
    assert "Changed since the request" in attention(gm, campaign)
    gm.approves(campaign, brannoc)
    assert "Too sneaky" not in text_of(player.opens("character", brannoc))


def test_what_needs_attention_comes_first_and_the_illegal_before_the_rest(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    gm.submits("campaigns:award", campaign, who=brannoc.slug, pool="weapon", points=1, reason="From the GM")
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
    gm.submits("campaigns:award", campaign, who=brannoc.slug, pool="skill", points=1, reason="Gift")
    seen = fingerprint(stored(brannoc).choices.adjustments[0])
    player.submits("mastery:edit_adjustment", brannoc, seen, level=3, pool="skill", points=9, reason="Gift")
    assert "Gave themselves an adjustment +9" in attention(gm, campaign)


def test_the_matrix_shows_the_best_the_gaps_and_the_chances(gm, campaign, player, brannoc):
    knight = player.makes("Knight", 1, {1: "Lore"}, name="Zed", attributes={"Intelligence": 4})
    player.submits("campaigns:bring", campaign, character=knight.slug)
    page = text_of(gm.opens("campaigns:party", campaign, difficulty=6))
    assert "Lore Untrained 11% ★ Untrained 50%" in page  # 1 of 9, and 9 of 18
    assert "Stealth ★ Basic 25% –" in page
    assert "Wilderness Gap Unskilled 0% Unskilled 0%" in page
    assert "Who is best" not in text_of(player.opens("campaigns:party", campaign))


def test_the_gms_page_makes_as_many_queries_for_1_6_and_60_characters(gm, campaign, player, brannoc):
    counts, membership = [], campaign.members.get(name="Oda")
    for more in (0, 5, 54):
        for _ in range(more):
            seats.bring_in(player.makes("Fili", 30), membership)
        for seat in campaign.seats.all():
            campaign.seats.filter(pk=seat.pk).update(approved=seat.character.cursor_id)
        player.taps("mastery:quick_roll", brannoc, what="defense")
        with CaptureQueriesContext(connection) as queries:
            assert gm.opens("campaigns:party", campaign).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] == counts[2]
