"""Giving in the party, the stash, and the GM's Give."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest

from characters.core import limits
from characters.core.choices import snapshots
from characters.games.mastery.creatures import storage
from characters.games.mastery.items import library
from characters.games.mastery.play.storage import play_of
from characters.models import Campaign, Character, Handover, Stash
from rules.mastery.creatures.bestiary import bestiary
from rules.mastery.equipment.kit import Item
from tests.characters.games.mastery.test_pack import ROPE, gains, gear, pennies, undoes
from tests.fighting import AtTheTable
from tests.visitor import hidden, markup_of, stored, text_of

EMBERFANG = {"item-kind": "Longsword", "item-name": "Emberfang", "item-on_0": "attack", "item-by_0": "+2"}


@pytest.fixture
def ada(stranger, campaign):
    stranger.joins(campaign, "Pia", made := stranger.makes(name="Ada"))
    return made


def test_the_review_lists_what_was_bought_and_given_and_stays_approved(gm, campaign, player, brannoc):
    player.taps("mastery:buy", brannoc, ware="Chalk", how="take")
    assert "Approved Brannoc" in text_of(gm.approves(campaign, brannoc))
    player.taps("mastery:buy", brannoc, ware="Torch", how="take")
    gm.submits("campaigns:give", campaign, who=brannoc.slug, ware_0="crowbar")
    page = text_of(gm.opens("campaigns:character", campaign, brannoc))
    changes = page[page.index("Approved") : page.index("Attacks and defense")]
    assert [each in changes for each in ("Torch", "Crowbar", "Chalk")] == [True, True, False]


def test_a_gift_is_undone_for_both_or_for_neither(gm, campaign, player, stranger, brannoc, ada):
    player.taps("mastery:buy", brannoc, ware="Torch", how="take", count=3)
    gives = {"thing": "carried:Torch", "count": 2, "to": ada.slug}
    player.taps("mastery:give_item", brannoc, **gives)
    assert "Undone: Got Torch ×2" in undoes(stranger, ada)
    assert (gear(brannoc), gear(ada)) == ({"Torch": 3}, {})
    player.taps("mastery:give_item", brannoc, **gives)
    stranger.taps("mastery:drop", ada, thing="carried:Torch", count=1)
    refusal = undoes(player, brannoc)
    assert ("others have since changed" in refusal, "Dropped" in refusal) == (True, False)
    undoes(stranger, ada, "Dropped")
    stranger.submits("campaigns:change_seat", campaign, ada, change="take_out")
    assert all("left the campaign" in undoes(*each) for each in ((player, brannoc), (stranger, ada)))
    assert (gear(brannoc), gear(ada)) == ({"Torch": 1}, {"Torch": 2})
    assert "Undone: Brannoc gave Torch ×2 to Ada." in text_of(player.opens("campaigns:handovers", campaign))


def test_a_gift_cannot_be_undone_past_the_gms_coins_for_its_receiver(gm, campaign, player, brannoc, ada):
    gains(player, brannoc, "9")
    player.taps("mastery:give_coins", brannoc, amount="4", to=ada.slug)
    gm.submits("campaigns:give", campaign, who=[brannoc.slug, ada.slug], coins="1")
    assert "others have since changed" in undoes(player, brannoc, "Gave")
    assert (pennies(brannoc), pennies(ada)) == (6, 5)


def test_a_gm_of_a_smaller_game_gives_gear_and_the_party_reads_of_it(gm, player):
    table = gm.starts_campaign(game="percentile")
    player.submits("start_ready", game="percentile", starter="Poacher")
    player.joins(table, "Oda", poacher := Character.objects.get())
    gm.submits("campaigns:give", table, who=poacher.slug, item="Silver key", note="Cold")
    assert {"name": "Silver key", "note": "Cold"} in stored(poacher).character.play["gear"]
    assert "gave Silver key to Poacher" in text_of(player.opens("campaigns:handovers", table))


def test_worn_armor_keeps_its_wear_when_it_changes_hands(player, brannoc, ada):
    player.taps("mastery:buy", brannoc, ware="Byrnie", how="take")
    player.taps("mastery:change_gauge", brannoc, gauge="durability", how="lose", amount=9)
    player.taps("mastery:give_item", brannoc, thing="armor:carried:Byrnie", to=ada.slug)
    assert [
        (stored(each).choices.kit.armor_name, play_of(stored(each)).armor_wear) for each in (brannoc, ada)
    ] == [
        ("", {}),
        ("Byrnie", {"Byrnie": 9}),
    ]


def test_nobody_gives_to_or_from_a_hidden_character(gm, campaign, player, brannoc):
    gm.joins(campaign, "keeper", witch := gm.makes(name="Witch"), hidden=True)
    for visitor, giver, to in (
        (player, brannoc, witch.slug),
        (gm, witch, brannoc.slug),
        (gm, witch, "stash"),
    ):
        gains(visitor, giver, "5")
        visitor.taps("mastery:give_coins", giver, amount="5", to=to)
    assert (pennies(brannoc), pennies(witch), Handover.objects.count()) == (5, 10, 0)


def test_a_split_leaves_the_remainder_and_is_of_the_sum_that_was_shown(gm, campaign, player, brannoc, ada):
    gm.submits("campaigns:give", campaign, into="stash", coins="1 gs 1 cf")
    both = [brannoc.slug, ada.slug]
    assert "now holds 240.25 sp" in text_of(player.taps("mastery:split", brannoc, worth=4, among=both))
    player.taps("mastery:split", brannoc, worth=961, among=both)
    assert (pennies(brannoc), pennies(ada), Stash.objects.get().play) == (120, 120, {"purse": {"cf": 1}})
    log = text_of(player.opens("campaigns:handovers", campaign))
    assert "120 sp each to Ada and Brannoc, with 0.25 sp left" in log
    batch = hidden(gm.opens("campaigns:give", campaign), "batch")
    assert "Later, Brannoc and Ada: Got 120 sp" in text_of(
        gm.is_asked("campaigns:undo_gift", campaign, batch=batch)
    )
    gm.submits("campaigns:undo_gift", campaign, batch=batch)
    assert (pennies(brannoc), pennies(ada), Stash.objects.get().play) == (0, 0, {})


def test_an_undo_that_takes_anothers_share_with_it_says_so(gm, campaign, player, stranger, brannoc, ada):
    gm.submits("campaigns:give", campaign, into="stash", coins="10")
    player.taps("mastery:take_coins", brannoc, amount="2")
    taken = brannoc.play_steps.get().pk
    stranger.taps("mastery:split", ada, worth=32, among=[brannoc.slug, ada.slug])
    assert "undone for Ada too" in text_of(player.is_asked("mastery:undo_pack", brannoc, change=taken))


def test_one_give_has_everything_and_is_undone_whole(gm, campaign, player, brannoc):
    gift = {"xp": "1,000", "level": "on", "coins": "3 gs", "ware_0": "torch", "count_0": 4, **EMBERFANG}
    gift |= {"awards": "on", "pool": "skill", "points": 1, "reason": "Bridge"}
    gift |= {"picks": "on", "pick-extra_pick": "Athletics ability"}
    before = stored(brannoc)
    for _ in range(2):
        gm.submits("campaigns:give", campaign, who=brannoc.slug, request_id="same", **gift)
    after = stored(brannoc)
    assert (after.choices.level, play_of(after).xp, pennies(brannoc), gear(brannoc)) == (
        4,
        1000,
        720,
        {"Torch": 4},
    )
    assert after.evaluation.picks(4).earned["Athletics ability"].places[-1].earned_by == "Awarded"
    assert "Emberfang" in text_of(player.opens("mastery:pack", brannoc))
    assert (
        stored(player.uploads(json.loads(player.opens("download", brannoc).content))).choices == after.choices
    )
    assert "keeper gave Level 4 to Brannoc" in text_of(player.opens("campaigns:handovers", campaign))
    gm.undoes_gift(campaign)
    assert (stored(brannoc).choices, stored(brannoc).character.play) == (before.choices, {})
    assert snapshots.choices_in(before.game, stored(brannoc).character.cursor) == before.choices


def test_a_gm_gives_from_their_library_and_names_a_ware_by_one_word(gm, campaign, brannoc):
    library.add(gm.user, Item("Ring of the Mere", enc=0))
    assert "Ring of the Mere" in text_of(gm.opens("campaigns:give", campaign))
    gm.submits(
        "campaigns:give", campaign, who=brannoc.slug, saved=gm.user.saved_items.get().slug, ware_0="rope"
    )
    assert gear(brannoc) == {ROPE: 1, "Ring of the Mere": 1}


@pytest.mark.parametrize(
    ("gift", "message"),
    [
        ({"ware_0": "lungsword"}, "Did you mean Longsword?"),
        ({"ware_0": "Ox", "into": "stash"}, "An animal needs an owner"),
        ({"coins": "3 gp"}, "No coin is called"),
        ({"item-on_0": "attack", "item-by_0": "2"}, "Give it a name"),
    ],
)
def test_a_gift_with_a_mistake_gives_nothing(gm, campaign, brannoc, gift, message):
    answer = gm.submits("campaigns:give", campaign, who=brannoc.slug, xp=5, **gift)
    assert (answer.status_code, message in text_of(answer), stored(brannoc).character.play) == (422, True, {})


def test_the_stash_and_the_log_are_in_the_campaigns_zip(gm, campaign, stranger, brannoc):
    gm.submits("campaigns:give", campaign, into="stash", coins="2 gn", ware_0="Byrnie", **EMBERFANG)
    content = gm.opens("download_campaign", campaign).content
    stranger.sends(a_zip=content)
    again = stranger.opens("download_campaign", Campaign.objects.latest("pk")).content
    first, second = (
        json.loads(zipfile.ZipFile(io.BytesIO(each)).read("pointwright.json"))["campaigns"][0]
        for each in (content, again)
    )
    assert [first["stash"], first["handovers"]] == [second["stash"], second["handovers"]]
    assert (first["stash"]["purse"], first["stash"]["weapons"][0]["label"]) == ({"gn": 2}, "Emberfang")
    old, new = Stash.objects.order_by("pk")
    assert old.play == new.play


def test_a_gift_of_gear_is_no_answer_to_a_request_for_changes(gm, campaign, brannoc):
    gm.asks_for_changes(campaign, brannoc, "Less lore")
    gm.submits("campaigns:give", campaign, who=brannoc.slug, ware_0="Torch")
    assert stored(brannoc).choices.kit.gear == (Item("Torch"),)
    assert "Changes requested" in text_of(gm.opens("campaigns:party", campaign))


def test_an_undo_cannot_overfill_the_stash(gm, campaign, player, brannoc, monkeypatch):
    monkeypatch.setattr(limits, "GEAR", 1)
    gm.submits("campaigns:give", campaign, into="stash", ware_0="Torch")
    player.taps("mastery:take_item", brannoc, thing="carried:Torch")
    gm.submits("campaigns:give", campaign, into="stash", ware_0="Chalk")
    assert "Nothing was undone" in undoes(player, brannoc)
    assert (gear(brannoc), len(Stash.objects.get().play["gear"])) == ({"Torch": 1}, 1)


def test_one_gift_has_at_most_20_items_of_a_library(gm, campaign, brannoc):
    for number in range(21):
        library.add(gm.user, Item(f"Idol {number}", enc=0))
    slugs = list(gm.user.saved_items.values_list("slug", flat=True))
    assert "at most 20" in text_of(gm.submits("campaigns:give", campaign, who=brannoc.slug, saved=slugs))
    gm.submits("campaigns:give", campaign, who=brannoc.slug, saved=slugs[1:])
    assert list(gear(brannoc).values()) == [1] * 20


def test_the_partys_log_keeps_only_its_latest_lines(gm, campaign, monkeypatch):
    monkeypatch.setattr(limits, "HANDOVERS", 2)
    other = gm.starts_campaign()
    for table, coins in ((other, 1), (campaign, 2), (campaign, 3), (campaign, 4)):
        gm.submits("campaigns:give", table, into="stash", coins=coins)
    assert [each.text for each in Handover.objects.order_by("pk")] == [
        f"keeper gave {coins} sp to the stash." for coins in (1, 3, 4)
    ]


def test_ending_the_session_suggests_the_experience_of_the_best_creature_that_was_shown(
    gm, campaign, brannoc
):
    def suggested(route):
        return re.search(r'name="xp"(?: value="(\d+)")?', markup_of(gm.opens(route, campaign)))[1]

    for tier, hidden_from_them in ((2, False), (3, False), (5, True)):
        stats = storage.to_json(replace(bestiary()["ogre"], tier=tier, rank="Minion"))
        campaign.foes.create(name=f"Ogre {tier}", stats=stats, hidden=hidden_from_them)
    assert suggested("campaigns:end_session") is None
    AtTheTable(gm, campaign).begins_round()
    gm.taps("mastery:scene_end", campaign)
    # A Minion's Division is its tier, and Division 3 is worth 6.
    assert (suggested("campaigns:end_session"), suggested("campaigns:give")) == ("6", None)
    gm.submits("campaigns:end_session", campaign, who=brannoc.slug, xp=6)
    assert suggested("campaigns:end_session") is None
    gm.undoes_gift(campaign)
    assert suggested("campaigns:end_session") == "6"
