"""The files that each release wrote."""

import json
from zipfile import ZipFile

import pytest

from characters.models import Campaign, Character
from tests.releases import RELEASED, assert_holds, assert_same_campaign
from tests.visitor import stored, text_of

GAMES = ["mastery", "percentile", "competencies"]


@pytest.fixture(params=sorted(each.name for each in RELEASED.iterdir() if each.is_dir()))
def folder(request):
    return RELEASED / request.param


def downloaded(visitor, character):
    return json.loads(visitor.opens("download", character).content)


@pytest.mark.parametrize("game", GAMES)
def test_a_character_file_opens_whole(player, folder, game):
    file = json.loads((folder / f"{game}.json").read_text("utf-8"))
    assert_holds(downloaded(player, player.uploads(file)), file)


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_opens_whole_and_legal(gm, folder, game):
    path = folder / f"{game}-campaign.zip"
    gm.sends(a_zip=path.read_bytes())
    with ZipFile(path) as archive:
        files = [json.loads(archive.read(name)) for name in archive.namelist() if "/" in name]
    assert len(files) == Campaign.objects.get().seats.count() > 0
    for file in files:
        character = Character.objects.get(name=file["name"])
        assert_holds(downloaded(gm, character), file)
        assert not stored(character).evaluation.problems


def test_all_that_a_gm_owned_opens_whole(gm, folder):
    gm.sends(a_zip=(folder / "everything.zip").read_bytes())
    assert Campaign.objects.count() == 4
    assert Character.objects.get(name="The Fen Witch").seat.hidden
    assert Character.objects.get(name="Old Tam").deleted


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_roster_comes_in_under_its_campaigns_rules(gm, folder, kind):
    gm.sends(a_zip=(folder / "everything.zip").read_bytes())
    road = Campaign.objects.get(name="The Sunken Road")
    preview = gm.sends(**{f"a_{kind}": (folder / f"roster.{kind}").read_bytes()})
    gm.confirms(gm.confirms(preview, campaign=road.slug), row=range(2, 8))
    brannoc = stored(Character.objects.get(name="Brannoc")).evaluation
    points = {each.mastery.name: each.points for each in brannoc.standings(7)}
    assert (points["Swords"], points["Żeglarstwo"]) == (6, 1)


def test_a_character_in_a_fight_opens_whole(player):
    file = json.loads((RELEASED / "0.3/fight.json").read_text("utf-8"))
    assert_holds(downloaded(player, player.uploads(file)), file)


def test_a_campaign_in_a_fight_opens_whole(gm):
    path = RELEASED / "0.3/fight-campaign.zip"
    gm.sends(a_zip=path.read_bytes())
    campaign = Campaign.objects.get()
    assert_same_campaign(gm.opens("download_campaign", campaign).content, path)
    assert "18 / 22" in text_of(gm.opens("campaigns:table", campaign))
