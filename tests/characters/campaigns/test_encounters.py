"""Preparing encounters and putting them on the Table. The figures are those of the game's bestiary."""

import re

import pytest

from characters.core import limits
from characters.models import Creature, Encounter, Foe
from tests.characters.games.mastery.test_play import made
from tests.fighting import AtTheTable
from tests.scenario import FOE
from tests.visitor import hidden, text_of


def prepares(gm, campaign, name="Ambush", **counts):
    gm.submits("mastery:new_encounter", campaign, name=name)
    encounter = Encounter.objects.latest("pk")
    for key, count in counts.items():
        gm.submits("mastery:add_group", campaign, encounter, creature=key.replace("_", "-"))
        gm.submits("mastery:change_group", campaign, encounter.groups.last(), count=count)
    return encounter


def names(campaign):
    return [each.name for each in campaign.foes.order_by("pk")]


def table(visitor, campaign):
    return text_of(visitor.opens("campaigns:table", campaign))


def on_the_table(gm, campaign, key):
    gm.submits("mastery:add_foe", campaign, creature=key)
    return Foe.objects.latest("pk")


def working(gm, campaign, foe, total, damage_type):
    """Lands a hit whose trial must fail, and gives the page that showed its working."""
    keeper = AtTheTable(gm, campaign)
    keeper.attacks("nobody", foe, total=total, type=damage_type, trial="Agility", dc=1000)
    page = keeper.page
    if keeper.waiting:
        keeper.applies()
    return page


def test_only_the_most_valuable_creature_counts(gm, campaign, player):
    player.joins(campaign, "Oda", player.makes(level=2), player.makes(level=3))
    page = text_of(gm.opens("mastery:encounter", campaign, prepares(gm, campaign, thug=5, sergeant=1)))
    assert "Worth 10 XP to each character" in page  # The Sergeant is of Division 4, and a Thug of 2.
    assert "Sergeant is meant for level 3 and up, and the party is at level 2." in page
    assert "Thug is meant" not in page


@pytest.mark.parametrize("button", ["shown", "hidden"])
def test_one_tap_puts_an_encounter_on_the_table_once(gm, campaign, player, brannoc, button):
    ambush = prepares(gm, campaign, thug=2, sergeant=1)
    for _ in range(2):
        gm.submits("mastery:start_encounter", campaign, ambush, request_id="same", **{button: 1})
    assert names(campaign) == ["Thug 1", "Thug 2", "Sergeant"]
    assert ("Thug 2" in table(player, campaign)) == (button == "shown")
    assert "Ambush" not in table(player, campaign)


def test_a_second_start_asks_first_and_goes_on_with_the_numbers(gm, campaign):
    ambush = prepares(gm, campaign, thug=2, sergeant=1)
    gm.submits("mastery:start_encounter", campaign, ambush, shown=1)
    assert "on the Table already" in text_of(
        gm.is_asked("mastery:start_encounter", campaign, ambush, shown=1)
    )
    gm.submits("mastery:start_encounter", campaign, ambush, shown=1)
    assert names(campaign)[3:] == ["Thug 3", "Thug 4", "Sergeant 2"]


def test_a_number_is_not_used_twice_in_one_fight(gm, campaign):
    ambush = prepares(gm, campaign, thug=2)

    def again():
        gm.submits(
            "campaigns:change_foes", campaign, remove=" ".join(each.slug for each in campaign.foes.all())
        )
        gm.submits("mastery:start_encounter", campaign, ambush, shown=1)
        return names(campaign)

    assert [again(), again()] == [["Thug 1", "Thug 2"], ["Thug 3", "Thug 4"]]
    gm.submits("campaigns:change_foes", campaign, remove=" ".join(each.slug for each in campaign.foes.all()))
    gm.taps("mastery:scene_round", campaign, number=1)
    gm.taps("mastery:scene_end", campaign)
    assert again() == ["Thug 1", "Thug 2"]


def test_removing_the_fallen_leaves_the_others(gm, campaign):
    fallen, _ = (on_the_table(gm, campaign, "thug") for _ in range(2))
    gm.taps("mastery:scene_step", campaign, fallen, "take-hit", to_health=5)
    page = gm.opens("campaigns:table", campaign).text
    slugs = re.search(r'name="remove"\s+value="([^"]*)"\s*>\s*Remove the fallen', page)[1]
    gm.submits("campaigns:change_foes", campaign, remove=slugs)
    assert names(campaign) == ["Thug 2"]


def test_an_encounter_that_does_not_fit_is_refused_whole(gm, campaign, monkeypatch):
    monkeypatch.setattr(limits, "IN_PLAY", 3)
    answer = gm.submits("mastery:start_encounter", campaign, prepares(gm, campaign, thug=2, boar=2), shown=1)
    assert ("At most 3 creatures" in text_of(answer), names(campaign)) == (True, [])


def test_a_later_edit_changes_no_other_table(gm, campaign):
    other, ambush = gm.starts_campaign(), prepares(gm, campaign, thug=2)
    for _ in range(2):
        gm.submits("mastery:copy_encounter", campaign, ambush)
    in_library = Encounter.objects.get(owner=gm.user)
    gm.submits("mastery:copy_encounter", other, in_library)
    gm.submits("mastery:change_group", in_library.groups.get(), count=5)
    gm.submits("mastery:edit_group", campaign, ambush.groups.get(), name="Bruiser", **FOE)
    gm.submits("mastery:start_encounter", other, other.encounters.get(), shown=1)
    assert names(other) == ["Thug 1", "Thug 2"]
    assert "5 × Thug" in text_of(gm.opens("mastery:encounters"))


def test_an_edited_creature_changes_in_its_campaigns_encounters_but_not_on_the_table(gm, campaign):
    gm.makes_foe(campaign, "Troll")
    troll, ambush = Creature.objects.get(), prepares(gm, campaign)
    gm.submits("mastery:add_group", campaign, ambush, creature=troll.slug)
    gm.submits("mastery:edit_creature", campaign, troll, name="Troll", **FOE | {"health": 30})
    gm.submits("mastery:start_encounter", campaign, ambush, hidden=1)
    assert re.findall(r"(\d+) / \d+ health", table(gm, campaign)) == ["22", "30"]


def test_an_editor_that_was_opened_before_a_save_asks_before_it_overwrites(gm, campaign):
    gm.makes_foe(campaign, "Troll")
    troll = Creature.objects.get()
    form = FOE | {
        "name": "Troll",
        "opened": hidden(gm.opens("mastery:edit_creature", campaign, troll), "opened"),
    }
    gm.submits("mastery:edit_creature", campaign, troll, **form | {"health": 50})
    question = gm.is_asked("mastery:edit_creature", campaign, troll, **form | {"speed": 9})
    assert "Troll was changed after you opened it" in text_of(question)
    assert Creature.objects.get().stats["health"] == 50


def test_notes_are_not_overwritten_unseen_and_show_at_the_table(gm, campaign):
    ambush = prepares(gm, campaign, thug=1)
    writes = [
        gm.writes("mastery:save_encounter_text", campaign, ambush, "encounter_notes", text=each)
        for each in ("<b>They flee", "Mine")
    ]
    assert "changed elsewhere" in text_of(writes[1])
    gm.submits("mastery:start_encounter", campaign, ambush, shown=1)
    assert "&lt;b&gt;They flee" in gm.opens("campaigns:table", campaign).text


def test_twelve_militia_lose_a_head_for_each_die(gm, campaign, player, dice_show):
    """The game's own example: d6 + d4 shows 6, then 2, and 3."""
    raid = prepares(gm, campaign, militia=1)
    gm.submits("mastery:change_group", campaign, raid.groups.get(), heads=12)
    gm.submits("mastery:start_encounter", campaign, raid, shown=1)
    militia = Foe.objects.get()
    gm.makes_foe(campaign, **{"attack-1-dice": "d6 + d4"})
    keeper, orc = AtTheTable(gm, campaign), Foe.objects.latest("pk")
    dice_show(6, 2, 3, *[1] * 12)
    assert "11 less 14: blocked" in keeper.attacks(orc, militia)
    keeper.begins_round()
    keeper.taps("declare", militia, ap=1)  # It keeps the other for its own attack.
    keeper.attacks(orc, militia)
    assert re.search("= 9 damage.*loses 3 heads", keeper.page)
    keeper.applies()
    assert re.search(r"9 / 12 heads .*? 9d2", keeper.page)


def test_a_missile_kills_one_minion(gm, campaign):
    leader, militia = (on_the_table(gm, campaign, key) for key in ("bandit-leader", "militia"))
    keeper = AtTheTable(gm, campaign)
    keeper.attacks(leader, militia, move="attack:1", aim=3, total=9)
    assert "A missile kills one, so the group loses 1 head." in keeper.page


def test_a_creatures_armor_wears_and_then_stops_nothing(gm, campaign):
    thug = on_the_table(gm, campaign, "thug")  # It resists 3 Crushing, in armor of durability 18.
    assert "The armor takes 18, and is broken. Health takes 1." in working(gm, campaign, thug, 22, "Crushing")
    assert "4 / 5 health armor broken" in table(gm, campaign)
    assert "3 Crushing − 0 resistance = 3 damage" in working(gm, campaign, thug, 3, "Crushing")


def test_a_creature_resists_magic_and_is_immune_by_its_kind(gm, campaign):
    assert "12 Primal − 10 resistance = 2" in working(
        gm, campaign, on_the_table(gm, campaign, "cave-bear"), 12, "Primal"
    )
    assert "12, but immune: no damage" in working(
        gm, campaign, on_the_table(gm, campaign, "fire-elemental"), 12, "Fire"
    )


def test_a_creatures_attack_of_a_magic_type_is_defended_as_usual(gm, campaign, player, dice_show):
    player.joins(campaign, "Oda", aldith := made(player, armor=""))
    fetch, bear = (on_the_table(gm, campaign, key) for key in ("fetch", "cave-bear"))
    keeper = AtTheTable(gm, campaign)
    keeper.attacks(fetch, aldith, total=9)
    dice_show(2)
    assert "9 less 2: 7 damage" in keeper.answers(defend="")
    dice_show(1, 1, 1)  # The bear resists 6 Void.
    keeper.attacks(fetch, bear, total=12)
    assert "12 Void − 9 defense = 3 damage" in keeper.page
    assert "12 Void − 6 resistance" in working(gm, campaign, bear, 12, "Void")


@pytest.mark.parametrize(
    "what", ["defense", "defense:Fire", "defense:Soup", "attribute:Strength", "attack:7"]
)
def test_an_attack_that_a_creature_lacks_is_refused(gm, campaign, what):
    boar = on_the_table(gm, campaign, "boar")
    assert "no longer has that attack" in AtTheTable(gm, campaign).attacks(boar, boar, move=what)


def test_a_creatures_defense_follows_the_weapon_that_it_last_used(gm, campaign, player, dice_show):
    player.joins(campaign, "Oda", aldith := made(player))
    guard, keeper = on_the_table(gm, campaign, "guard"), AtTheTable(gm, campaign)
    dice_show(1, 1)
    keeper.attacks(aldith, guard, total=30, type="Crushing")
    assert "Defense: d6 + d8 + " in keeper.page  # A spear and a shield.
    keeper.attacks(guard, aldith, move="attack:2")  # The spear in two hands.
    keeper.answers()
    keeper.attacks(aldith, guard, total=30, type="Crushing")
    assert "Defense: d3 + d4 + 6 came to 8" in keeper.page


def test_a_creature_resists_with_its_ranks_die_and_the_attributes(gm, campaign):
    bear = on_the_table(gm, campaign, "cave-bear")  # It is Epic, with Strength 31.
    keeper = AtTheTable(gm, campaign)
    keeper.attacks("nobody", bear, total=30, type="Fire", trial="Strength", dc=1000)
    assert "Strength trial: d10 + d12 came to" in keeper.page
