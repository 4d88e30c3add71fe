"""A fight under way in a campaign's zip."""

import io
import json
from zipfile import ZipFile

import pytest

from characters.models import Campaign, FightEntry
from tests.fighting import AtTheTable
from tests.visitor import hidden, text_of


def test_a_fight_under_way_travels_in_a_gms_zip(
    keeper, gm, oda, player, stranger, campaign, fight, aldith, orc, dice_show
):
    dice_show(4)
    oda.attacks(aldith, orc, total=10)
    oda.ends_turn(aldith)
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    copy = AtTheTable(stranger, Campaign.objects.latest("pk"))
    copy.applies()
    hero, foe = copy.lineup.fighters
    assert (copy.whose_turn, copy.ap(hero), copy.ap(foe), copy.health(foe)) == ("Orc", 1, 1, 19)
    with ZipFile(io.BytesIO(player.opens("download_campaign", campaign).content)) as theirs:
        assert json.loads(theirs.read("pointwright.json"))["campaigns"][0]["fight"] == {}


@pytest.mark.parametrize(
    "fight_key",
    [{"play": {"number": "soon"}}, {"play": {"number": -1}}, {"play": {"number": 1, "phases": {"a": "Now"}}},
     {"play": {"number": 10**30}},
     {"waiting": [{"attack": {"attacker": "", "attacker_name": "", "name": "", "parts": []}}]}],
)  # fmt: skip
def test_a_damaged_fight_is_left_out_of_an_upload_with_why(stranger, fight_key):
    index = {"format": 1, "campaigns": [{"id": "a", "name": "Ford", "game": "mastery", "fight": fight_key}]}
    assert "The fight was left out" in text_of(stranger.sends(pointwright_json=json.dumps(index).encode()))
    assert "At the Table" in AtTheTable(stranger, Campaign.objects.get()).page


SPELL = {"name": "Hex", "form": "Fire", "dc": 7, "kind": "damage", "trials": ["Wisdom"]}


@pytest.mark.parametrize(
    ("of_the_attack", "of_its_part"),
    [
        ({}, {"is_asked": True}),
        ({"magic": SPELL | {"trials": []}}, {"is_asked": True, "blow": {"total": 1, "type": "Tickling"}}),
        ({"magic": SPELL | {"form": "Tickling", "attrition": 1}}, {}),
        ({"magic": SPELL | {"ward": "Cutting", "ward_pool": 1}}, {}),
        ({"magic": SPELL | {"dc": -5000}}, {"is_asked": True}),
        ({"startle_dc": 5000}, {"is_asked": True}),
        ({"startle_dc": 6}, {"is_asked": True, "trials": [{"total": 1}] * 2}),
    ],
)
def test_a_waiting_attack_that_the_app_could_not_have_made_is_left_out(stranger, of_the_attack, of_its_part):
    part = {"id": "0", "target": "a", "target_name": "Aldith"} | of_its_part
    attack = {"attacker": "", "attacker_name": "", "name": "", "parts": [part]} | of_the_attack
    test_a_damaged_fight_is_left_out_of_an_upload_with_why(stranger, {"waiting": [{"attack": attack}]})


def test_the_log_keeps_its_latest_entries(keeper, fight, monkeypatch):
    monkeypatch.setattr("characters.core.limits.FIGHT_LOG", 2)
    for _ in range(3):
        keeper.begins_round()
    assert list(FightEntry.objects.order_by("pk").values_list("round", flat=True)) == [3, 4]
    assert hidden(keeper.visitor.opens("campaigns:table", keeper.campaign), "number") == "4"
