"""What a player is told of a fight."""

import io
import re
from zipfile import ZipFile

from rules.mastery.equipment.kit import Details, Kit, Weapon
from rules.mastery.items.bonuses import ItemBonus
from tests.characters.campaigns.fights.helpers import sheet


def test_players_see_the_partys_health_and_only_whether_a_foe_is_hurt(
    keeper, gm, oda, player, campaign, stranger, brings, fight, aldith, orc
):
    brings("Berin", stranger, pool_dice={"health": (1, 1, 4, 1)})
    assert re.search("Berin Paladin 6 13 / 13 health", oda.page)
    for amount, wounds, is_news in ((1, "hurt", True), (1, "hurt", False), (20, "out", True)):
        is_stale = player.staleness_of("mastery:sheet", aldith)
        keeper.taps("step", orc, "change-gauge", gauge="health", how="lose", amount=amount)
        assert (f"Orc {wounds}" in oda.page, is_stale()) == (True, is_news)
    gm.submits("campaigns:save_settings", campaign)
    assert "Berin Paladin 6 unhurt" in oda.page


def test_a_hidden_foes_turn_leaves_no_gap_and_moves_no_version(
    keeper, oda, player, campaign, aldith, new_foe
):
    first, last = new_foe("Lurker", shown=False), new_foe("Skulker", shown=False)
    keeper.taps("declare", first, phase="Fast")
    keeper.begins_round()
    assert (keeper.whose_turn, "Your turn" in sheet(player, aldith)) == ("Lurker", True)
    for hidden_one in (first, last):
        before, checks = (
            oda.page,
            [
                player.staleness_of(*each)
                for each in (("mastery:sheet", aldith), ("campaigns:table", campaign))
            ],
        )
        keeper.attacks(hidden_one, last if hidden_one == first else first, total=2)
        keeper.ends_turn(hidden_one)
        assert (oda.page, [each() for each in checks]) == (before, [False, False])
        oda.ends_turn(aldith)
    assert oda.attacks(aldith, first) == oda.attacks(aldith, "nosuchfoe")


def test_of_a_hidden_foes_attack_a_player_learns_only_what_it_did(
    keeper, gm, campaign, oda, player, brings, new_foe
):
    knight, lurker = brings(armor="Byrnie"), new_foe("Lurker", shown=False)
    keeper.attacks(lurker, knight, total=23)
    assert (
        "Something attacks you Do you defend? Your resistance is added for you, either way. Defend: d6 "
        in sheet(player, knight)
    )
    assert "Something → Aldith: 3 damage to armor. Real dice." in oda.answers(
        defend="", total=5
    )  # Less 15 + 5.
    gm.submits("campaigns:change_foe", campaign, lurker, change="show_as_foe")
    assert not re.search("Lurker →|23 less", oda.page)


def test_a_hidden_foes_attack_can_be_defended_in_magic_armor(keeper, oda, player, brings, new_foe):
    warded = Details(bonuses=(ItemBonus("resistance:Cutting", 2),))
    knight = brings(
        kit=Kit((Weapon("Swords", "Heavy one-handed"),), armor_name="Byrnie", armor_details=warded)
    )
    keeper.attacks(new_foe("Lurker", shown=False), knight, total=25)
    assert "Defend: d6 Don’t" in sheet(player, knight)
    assert "Something → Aldith: 3 damage to armor." in oda.answers(defend="", total=5)  # Less 15 + 2 + 5.


def test_a_condition_does_not_carry_a_hidden_foes_id_to_its_victims_files(
    keeper, oda, player, campaign, aldith, new_foe
):
    lurker = new_foe("Lurker", shown=False)
    keeper.attacks(lurker, aldith, move="other", condition="Restricted")
    with ZipFile(io.BytesIO(player.opens("download_campaign", campaign).content)) as theirs:
        files = "".join(theirs.read(name).decode() for name in theirs.namelist())
    assert "Restricted" in files
    assert lurker.slug not in files
