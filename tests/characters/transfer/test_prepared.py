"""Creatures, encounters and the library: in zips, and when their owner is merged or deleted."""

import io
import json
from zipfile import ZipFile

import pytest

from characters.accounts.guests import merge
from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core import limits
from characters.games.mastery.creatures.storage import to_json
from characters.models import Campaign, Creature, Encounter, Group, SavedEntry
from characters.transfer.shelving import Shelving
from config.pruning import prune
from rules.mastery.creatures.bestiary import bestiary
from tests.characters.transfer.test_archives import HOMEBREW, zipped
from tests.factories import PASSWORD
from tests.releases import RELEASED
from tests.scenario import example
from tests.visitor import text_of

WOLF = {"health": 9, "defense": "d6", "trial": "d4"}
SIX_FIGURES = {
    "health": 9,
    "attack": "d8",
    "hit_type": "Fire",
    "defense": "d6",
    "resistance": 0,
    "resist": "d4",
}


def prepare(**place):
    """Two creatures that are alike, and an encounter."""
    stats = to_json(bestiary()["wolf-alpha"])
    for _ in range(2):
        Creature.objects.create(**place, game="mastery", name="Żmij", stats=stats)
    ambush = Encounter.objects.create(**place, game="mastery", name="Ambush", notes="At dusk.\nThey flee.")
    ambush.groups.create(name="Żmij", stats=stats, count=3)
    ambush.groups.create(name="Cub", stats=WOLF, play={"health_lost": 2})


def held(**place):
    encounters = [
        (each.name, each.notes, list(each.groups.values_list("name", "stats", "count", "play")))
        for each in Encounter.objects.filter(**place).order_by("pk")
    ]
    return list(Creature.objects.filter(**place).order_by("pk").values_list("name", "stats")), encounters


def saved(user):
    return list(user.saved_entries.order_by("game").values_list("game", "part", "key", "name", "homebrew"))


def index_of(answer):
    return json.loads(ZipFile(io.BytesIO(answer.content)).read("pointwright.json"))


def library_zip(**lists):
    return zipped(**{"pointwright.json": {"format": 1, "library": [{"game": "mastery", **lists}]}})


@pytest.fixture
def stocked(gm, campaign):
    prepare(owner=gm.user)
    prepare(campaign=campaign)
    campaign.foes.create(name="Cub 2", stats=WOLF, encounter=campaign.encounters.get())
    Campaign.objects.update(foe_numbers={"Ambusher": 5})
    for file, (part, values) in HOMEBREW.items():
        table = gm.starts_campaign(file, example(file)["game"])
        gm.submits("campaigns:save_to_library", table, part, key=gm.adds_homebrew(table, part, **values))


def assert_arrived(visitor, gm, campaign):
    copy = Campaign.objects.get(members__user=visitor.user, name=campaign.name)
    assert held(campaign=copy) == held(campaign=campaign) != ([], [])
    assert held(owner=visitor.user) == held(owner=gm.user) != ([], [])
    assert saved(visitor.user) == saved(gm.user) != []


def test_export_then_import_is_the_identity_and_a_second_upload_adds_nothing(gm, campaign, stocked, stranger):
    content = gm.opens("download_all").content
    news = text_of(stranger.sends(a_zip=content))
    assert "Added 2 creatures, 1 encounter and 3 homebrew entries to your library." in news
    assert f"Added 2 creatures and 1 encounter to {campaign.name}." in news
    for visitor in (stranger, gm):
        assert "Already here" in text_of(visitor.sends(a_zip=content))
    assert_arrived(stranger, gm, campaign)
    assert index_of(stranger.opens("download_all")) == index_of(gm.opens("download_all"))
    copy = Campaign.objects.get(members__user=stranger.user, name=campaign.name)
    assert (copy.foes.get().encounter, copy.foe_numbers) == (copy.encounters.get(), {"Ambusher": 5})
    Creature.objects.update(name="Renamed")
    stranger.sends(a_zip=content)
    assert Creature.objects.count() == 8


def test_parts_make_the_whole_in_any_order(gm, campaign, stocked, stranger, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED_AT_ONCE", 3)
    download = gm.opens("download_all")
    links = [each.split('"')[0].replace("&amp;", "&") for each in download.text.split('href="?part=')[1:]]
    assert len(links) == 5
    for link in reversed(links):
        stranger.sends(a_zip=gm.client.get(f"{gm.url('download_all', ())}?part={link}").content)
    assert_arrived(stranger, gm, campaign)


def test_only_a_gm_downloads_or_uploads_a_campaigns_encounters(gm, campaign, stocked, player):
    player.joins(campaign, "Pia")
    for route, args in (("download_campaign", [campaign]), ("download_all", [])):
        assert "Ambush" not in str(index_of(player.opens(route, *args)))
    whole = gm.opens("download_campaign", campaign)
    assert "Ambush" in str(index_of(whole))
    assert "library" not in index_of(whole)
    Encounter.objects.all().delete()
    player.sends(a_zip=whole.content)
    assert not Encounter.objects.exists()
    assert "Added 1 encounter to" in text_of(gm.sends(a_zip=whole.content))


def test_copies_come_in_again_but_a_repeated_request_does_not(player):
    content = library_zip(creatures=[{"id": "a", "name": "Wolf", "stats": WOLF}])
    for request_id, number in (("one", 1), ("two", 2), ("two", 2)):
        file = io.BytesIO(content)
        file.name = "a.zip"
        player.submits("upload", file=file, copies="on", request_id=request_id)
        assert Creature.objects.count() == number


def test_a_bad_entry_is_left_out_with_its_cause(player):
    good = {"name": "Wolf", "stats": WOLF}
    content = library_zip(
        creatures=[good, 7, {"name": "Ghost", "stats": WOLF | {"health": 0}}, {"stats": WOLF}],
        encounters=[
            {"name": "Den", "groups": [good | {"count": 0}, good]},
            {"name": "Horde", "groups": [good] * 21},
        ],
        homebrew=[{"part": "classes", "key": "Bard", "entries": {}}],
    )
    news = text_of(player.sends(a_zip=content))
    for cause in (
        "The creature number 2 was left out: It must be an object.",
        "The creature “Ghost” was left out: Health must be from 1",
        "The creature number 4 was left out: “name” is missing.",
        "The group “Wolf” of “Den” was left out: “count” must be at least 1, not 0.",
        "The encounter “Horde” was left out: “groups” has more than 20 entries.",
        "have no homebrew “Bard” under “classes”.",
    ):
        assert cause in news
    assert held(owner=player.user) == ([("Wolf", WOLF)], [("Den", "", [("Wolf", WOLF, 1, {})])])


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ({"sped": 30}, "The key “sped” is unknown. Did you mean"),
        ({"traits": [{"name": "Howl", "line": "", "cost": 1}]}, "The key “cost” is unknown."),
        ({"senses": "Smell\0"}, "cannot hold a null character"),
    ],
)
def test_nothing_in_a_stat_block_is_dropped_without_a_word(player, stats, cause):
    answer = player.sends(a_zip=library_zip(creatures=[{"name": "Wolf", "stats": WOLF | stats}]))
    assert cause in text_of(answer)


def test_an_upload_over_a_limit_saves_nothing(player, monkeypatch):
    def wolves(first, last):
        return [{"id": str(each), "name": "Wolf", "stats": WOLF} for each in range(first, last)]

    assert "has more than 300 entries" in text_of(player.sends(a_zip=library_zip(creatures=wolves(0, 301))))
    halves = {"a_zip": library_zip(creatures=wolves(0, 2)), "b_zip": library_zip(creatures=wolves(2, 4))}
    monkeypatch.setattr(limits, "ON_A_SHELF", 3)
    assert "A library can have at most 3 creatures" in text_of(player.sends(**halves))
    monkeypatch.setattr(limits, "PREPARED_AT_ONCE", 3)
    assert "The upload holds more than 3 creatures" in text_of(player.sends(**halves))
    assert "The file holds more than 3" in text_of(player.sends(a_zip=library_zip(creatures=wolves(0, 4))))
    assert not Creature.objects.exists()


def test_of_two_uploads_at_once_the_later_adds_nothing(player, monkeypatch):
    hand_over = Shelving.hand_over

    def overtaken(shelving):
        Creature.objects.create(owner=player.user, game="mastery", name="Wolf", stats=WOLF, source_id="a")
        hand_over(shelving)

    monkeypatch.setattr(Shelving, "hand_over", overtaken)
    answer = player.sends(a_zip=library_zip(creatures=[{"id": "a", "name": "Wolf", "stats": WOLF}]))
    assert "during this upload" in text_of(answer)


def test_the_quick_foes_of_release_0_3_keep_their_numbers_and_wounds(gm):
    for _ in range(2):
        gm.sends(a_zip=(RELEASED / "0.3/fight-campaign.zip").read_bytes())
    foes = Campaign.objects.get().foes.order_by("pk")
    assert [
        (each.name, each.stats["health"], each.play.get("health_lost"), each.hidden) for each in foes
    ] == [
        ("Reed ghoul", 22, 4, True),
        ("Marsh wolf", 14, 5, False),
        ("Marsh wolf 2", 14, None, True),
    ]
    king = Group.objects.get(encounter__name="Kept for later", name="Drowned king", count=1)
    assert (king.stats["health"], king.play) == (60, {"health_lost": 9})
    assert king.stats["attacks"] == [{"name": "Attack", "dice": "d6 + d6", "damage": "Cutting"}]


def test_many_kept_foes_become_several_encounters(gm):
    foes = [{"name": f"Imp {number}", "stats": SIX_FIGURES, "kept": True} for number in range(41)]
    index = {"format": 1, "campaigns": [{"name": "Fen", "game": "mastery", "foes": foes}]}
    gm.sends(a_zip=zipped(**{"pointwright.json": index}))
    assert {each.name: each.groups.count() for each in Encounter.objects.all()} == {
        "Kept for later": 20,
        "Kept for later 2": 20,
        "Kept for later 3": 1,
    }


def test_a_guests_library_outlasts_pruning_and_follows_them_into_an_account(gm, stocked, newcomer, stranger):
    index = index_of(gm.opens("download_all")) | {"campaigns": []}
    newcomer.sends(a_zip=zipped(**{"pointwright.json": index}))
    prune()
    assert "holds a guest, with a GM’s library" in text_of(newcomer.opens("sign_in"))
    newcomer.submits("sign_in", username=stranger.user.username, password=PASSWORD, guest="move")
    assert (held(owner=stranger.user), saved(stranger.user)) == (held(owner=gm.user), saved(gm.user))


def test_a_merge_that_would_overfill_a_library_moves_nothing(player, monkeypatch):
    guest = User.objects.create()
    prepare(owner=guest)
    prepare(owner=player.user)
    monkeypatch.setattr(limits, "ON_A_SHELF", 3)
    with pytest.raises(OverLimit):
        merge(guest, into=player.user)
    assert held(owner=guest) == held(owner=player.user)


def test_deleting_an_account_erases_its_library_and_not_a_campaign_that_goes_on(
    gm, campaign, stocked, player
):
    player.joins(shared := gm.starts_campaign("Shared"), "Pia")
    shared.members.update(is_gm=True)
    prepare(campaign=shared)
    assert "a library of 2 creatures, 1 encounter and 3 homebrew entries" in text_of(
        gm.opens("delete_account")
    )
    gm.submits("delete_account", password=PASSWORD, sure="on")
    assert held() == held(campaign=shared) != ([], [])
    assert Group.objects.count() == 2
    assert not SavedEntry.objects.exists()
