"""Companions on Play, in files and at the Table."""

import json
import re

import pytest

from characters.campaigns.review import review_of
from characters.games.mastery.creatures.editor import Editor
from characters.games.mastery.play.file_keys import read
from characters.games.mastery.play.storage import play_of
from characters.models import Character, Foe, PlayStep
from rules.mastery.play.state import Dying
from tests.factories import MasteryCharacterFactory
from tests.fighting import AtTheTable
from tests.rules.mastery.test_companions import PONY, druid, magus
from tests.visitor import statements_run, stored, text_of

GONE = "That companion is no longer with the character."


def made(visitor, owner=None):
    return MasteryCharacterFactory(owner=visitor.user, name="Ilse", choices=(owner or druid()).choices)


def held(character):
    return play_of(stored(character)).companions


def takes(visitor, character, creature=""):
    """Returns its id."""
    visitor.submits("mastery:add_companion", character, creature=creature)
    return held(character)[-1].id


def hurts(visitor, character, companion, amount):
    values = {"gauge": "health", "how": "lose", "amount": amount}
    return visitor.taps("mastery:companion_step", character, companion, "change-gauge", **values)


def step(summary):
    return PlayStep.objects.get(summary__startswith=summary).pk


@pytest.fixture
def ilse(player):
    return made(player)


@pytest.fixture
def puca(player, ilse):
    """It has 20 health, rolls d6 + d2 and has 6 resistance to weapons."""
    return takes(player, ilse)


def test_only_a_class_with_a_companion_is_prompted(player, ilse):
    assert "Add your Puca" in text_of(player.opens("mastery:sheet", ilse))
    assert "Add your" not in text_of(player.opens("mastery:sheet", player.makes()))
    takes(player, ilse)
    assert "Add your" not in text_of(player.opens("mastery:sheet", ilse))
    assert "companion already" in text_of(player.submits("mastery:add_companion", ilse))


def test_a_repeated_request_adds_one_and_copies_get_their_own_names_up_to_the_limit(player, ilse):
    for _ in range(2):
        player.submits("mastery:add_companion", ilse, creature="wolf-beta", request_id="twice")
    assert len(held(ilse)) == 1
    for _ in range(6):
        answer = player.submits("mastery:add_companion", ilse, creature="wolf-beta")
    assert "at most 6 companions" in text_of(answer)
    assert [each.called for each in held(ilse)] == ["Wolf, Beta", *(f"Wolf, Beta ({n})" for n in range(2, 7))]


def test_its_rolls_are_logged_under_its_name(player, ilse, puca, dice_show):
    dice_show(5, 2)
    assert "7 damage" in text_of(player.taps("mastery:companion_roll", ilse, puca, what="attack:0"))
    assert "Ilse’s Puca Total 7 Attack" in text_of(player.opens("roll_log", ilse))


def test_a_hit_is_worked_out_with_its_own_defense(player, ilse, puca, dice_show):
    dice_show(3, 1)
    answer = player.taps("mastery:companion_hit", ilse, puca, attack=15, hit_type="Cutting", defend=1)
    assert "15 Cutting − 10 defense = 5 damage" in text_of(answer)


def test_its_wounds_and_its_owners_are_undone_separately(player, ilse, puca):
    wolf = takes(player, ilse, "wolf-beta")
    hurts(player, ilse, puca, 4)
    hurts(player, ilse, wolf, 1)
    player.taps("mastery:change_gauge", ilse, gauge="health", how="lose", amount=2)
    player.taps("mastery:undo_play", ilse, change=step("Puca: Lost 4: health 16 of 20"))
    assert ([each.health_lost for each in held(ilse)], play_of(stored(ilse)).health_lost) == ([0, 1], 2)
    assert "Wolf, Beta: Lost 1" in text_of(
        player.is_asked("mastery:undo_play", ilse, change=step("Added Wolf"))
    )


def test_a_stale_page_is_told_of_a_removed_companion_and_undo_brings_it_back(player, ilse, puca):
    hurts(player, ilse, puca, 4)
    before = held(ilse)
    player.taps("mastery:remove_companion", ilse, puca)
    assert GONE in text_of(hurts(player, ilse, puca, 1))
    assert GONE in text_of(player.opens("mastery:companion", ilse, puca))
    player.taps("mastery:undo_play", ilse, change=step("Removed Puca"))
    assert held(ilse) == before


def test_undoing_an_old_removal_never_makes_a_second_puca(player, ilse, puca):
    player.taps("mastery:remove_companion", ilse, puca)
    takes(player, ilse)
    player.taps("mastery:undo_play", ilse, change=step("Removed Puca"))
    assert len(held(ilse)) == 1


def test_what_hurts_a_familiar_hurts_its_magus_but_its_conditions_are_its_own(player):
    owner = made(player, magus())
    familiar = takes(player, owner)
    player.taps("mastery:companion_step", owner, familiar, "gain-condition", name="Prone")
    hurts(player, owner, familiar, 12)
    play = play_of(stored(owner))
    assert (play.health_lost, play.dying, play.tier_of("Prone")) == (9, Dying(12, 2, trial_due=True), 0)
    assert (play.companions[0].health_lost, [each.name for each in play.companions[0].conditions]) == (
        0,
        ["Prone"],
    )


def test_an_attack_on_a_familiar_sets_the_endurance_trial_by_all_of_its_damage(player, gm, campaign):
    owner, table = made(player, magus()), AtTheTable(gm, campaign)
    familiar = takes(player, owner)
    player.joins(campaign, "Oda", owner)
    table.attacks("nobody", f"{owner.slug}-{familiar}", total=12)
    table.answers()
    play = play_of(stored(owner))
    assert (play.health_lost, play.dying) == (9, Dying(12, 2, trial_due=True))


def test_a_player_names_and_shapes_it_and_rolls_or_types_its_health(player, ilse, puca, dice_show):
    shape = {"name": "Bramble", "size": "Small", "moves": "Flies", "damage": "Cutting"}
    assert "from 2 to 4" in text_of(player.taps("mastery:companion", ilse, puca, **shape, health1=5))
    dice_show(2, 2)
    page = text_of(player.taps("mastery:companion", ilse, puca, **shape, roll=1))
    assert "Health 21" in page
    assert "It flies at speed 7" in page
    assert "Health 19" in text_of(player.taps("mastery:companion", ilse, puca, **shape, health1=2))
    assert held(ilse)[0].called == "Bramble"


def test_a_copy_from_the_bestiary_can_be_edited(player, ilse):
    pony = takes(player, ilse, "pony-donkey")
    data = Editor(None, PONY).data
    data["health"], data["save"] = "77", "1"
    player.taps("mastery:companion_figures", ilse, pony, **dict(data.lists()))
    assert held(ilse)[0].creature.health == 77


def test_files_keep_companions_and_a_copy_has_them_rested(player, ilse, puca):
    pony = takes(player, ilse, "pony-donkey")
    player.taps("mastery:companion", ilse, pony, name="Biscuit", armor="Chain Barding")
    player.taps("mastery:companion_step", ilse, pony, "take-hit", to_armor=5, to_health=2)
    player.taps("mastery:companion_step", ilse, puca, "gain-condition", name="Prone")
    file = json.loads(player.opens("download", ilse).content)
    assert player.uploads(file).play == stored(ilse).character.play
    player.submits("duplicate", ilse)
    found = [
        (it.called, it.armor, it.armor_wear, it.health_lost, it.conditions)
        for it in held(Character.objects.latest("pk"))
    ]
    assert found == [("Puca", "", 0, 0, ()), ("Biscuit", "Chain Barding", 0, 0, ())]


MULE = {"name": "Mule", "health": 9, "defense": "d4", "trial": "d4"}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Wolf", "It must be an object."),
        ({}, "either a “bond” or a “creature”"),
        ({"bond": "Puca"}, "An earlier one has the bond “Puca”"),
        ({"bond": "Pucca"}, "unknown name “Pucca”"),
        ({"id": "1", "creature": MULE}, "An earlier one has the id “1”"),
        ({"id": "a/b", "creature": MULE}, "“id”"),
        ({"bond": "Agathion", "health_rolls": [5]}, "2d2 cannot roll"),
        ({"creature": MULE | {"health": 0}}, "Health must be from 1"),
        ({"creature": MULE | {"trial": "d7"}}, "The trial"),
        ({"creature": MULE | {"senses": "a\0b"}}, "null character"),
        ({"creature": MULE | {"name": None}}, "“name” must be text"),
    ],
)
def test_a_files_bad_companion_is_left_out_with_the_cause(bad, cause):
    play, [warning] = read({"xp": 3, "companions": [{"bond": "puca"}, bad]})
    assert play == {"xp": 3, "companions": [{"id": "1", "bond": "Puca"}]}
    assert "companion 2" in warning
    assert cause in warning


def test_shared_and_text_sheets_show_it(player, ilse, puca):
    hurts(player, ilse, puca, 4)
    player.submits("share", ilse, link="make")
    shared = text_of(player.opens("shared_sheet", stored(ilse).character.share_token))
    assert "Puca: health 16 of 20" in shared
    assert re.search(r"Puca Companion .* Health 20 Defense d6 \+ d2", shared)
    assert "- Puca: Health 20 · Attack d6 + d2 Piercing" in text_of(player.opens("as_text", ilse))


def test_a_companion_leaves_an_approval_standing(gm, campaign, player, brannoc):
    gm.approves(campaign, brannoc)
    before = review_of(stored(brannoc)).status
    takes(player, brannoc, "wolf-beta")
    assert review_of(stored(brannoc)).status == before


def test_a_gm_attacks_hurts_and_rests_it_at_the_table(gm, campaign, player, ilse, puca, dice_show):
    player.joins(campaign, "Oda", ilse)
    gm.makes_foe(campaign, "Orc")
    orc, slug = Foe.objects.get(), f"{ilse.slug}-{puca}"
    keeper, oda = AtTheTable(gm, campaign), AtTheTable(player, campaign)
    assert "Ilse’s Puca Companion 20 / 20 health" in oda.page
    keeper.begins_round()
    dice_show(5, 4)
    keeper.attacks(orc, slug)
    assert "Orc" not in oda.page
    assert "Something → Ilse’s Puca: 3 damage." in oda.answers()
    assert "9 less 6: 3 damage" in keeper.page
    answer = gm.taps("mastery:scene_step", campaign, slug, "gain-condition", name="Prone")
    assert "Ilse: Puca: Prone." in text_of(answer)
    gm.submits("campaigns:change_foe", campaign, orc, change="show_as_foe")
    dice_show(2, 1, 1, 1)
    assert "3: no damage" in oda.attacks(slug, orc)
    assert (keeper.ap(slug), keeper.ap(ilse), held(ilse)[0].health_lost) == (1, 2, 3)
    dice_show(2, 1)
    gm.taps("mastery:scene_rest", campaign, name="Dungeon Rest")
    assert held(ilse)[0].health_lost == 2


def test_its_health_is_for_those_who_may_see_its_owners(gm, campaign, player, stranger, ilse, puca):
    player.joins(campaign, "Oda", ilse)
    stranger.joins(campaign, "Wat")

    def sees(visitor):
        return "20 / 20" in text_of(visitor.opens("campaigns:table", campaign))

    gm.submits("campaigns:save_settings", campaign)
    assert (sees(player), sees(stranger)) == (True, False)
    gm.submits("campaigns:save_settings", campaign, open_sheets="on")
    assert sees(stranger)


def test_more_companions_take_no_more_queries(gm, campaign, player, ilse, puca):
    player.joins(campaign, "Oda", ilse)

    def queries():
        with statements_run() as statements:
            gm.opens("campaigns:table", campaign)
            gm.opens("mastery:scene_drawer", campaign, f"{ilse.slug}-{puca}", drawer="fighter")
            player.opens("mastery:sheet", ilse)
        return len(statements)

    queries()  # The first pages also fill the caches.
    with_one = queries()
    for _ in range(4):
        takes(player, ilse, "wolf-beta")
    assert queries() == with_one


def test_a_rests_box_for_real_dice_has_the_companions_name_as_its_label(gm, campaign, player):
    player.joins(campaign, "Oda", ilse := made(player))
    name = "Bramblewick the Unready"
    player.taps("mastery:companion", ilse, takes(player, ilse, "ox"), name=name)
    assert (
        name
        in text_of(player.opens("mastery:sheet", ilse, drawer="rest")).partition("Type each total")[2][:120]
    )
    assert f"Ilse: {name}" in text_of(gm.opens("campaigns:end_session", campaign))
