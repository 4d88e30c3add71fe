"""Every download that we make, we take back."""

import io
import json
import re
import unicodedata
import zipfile
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.core import limits
from characters.core.seating import seats
from characters.models import Campaign, Character, Seat
from rules import store
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.rulebook import Kind, Mastery
from tests.factories import PASSWORD
from tests.visitor import Visitor, stored, text_of


def contents(user):
    return sorted(
        (
            each.name,
            bool(each.deleted),
            each.notes,
            each.seat and (each.seat.campaign.name, each.seat.hidden, each.seat.gm_notes),
        )
        for each in user.characters.all()
    )


def seat_many(gm, campaign, names, **texts):
    for name in names:
        seats.seat(gm.makes(name=name), campaign.members.get(user=gm.user), hidden=False)
    Seat.objects.update(gm_notes=texts.pop("gm_notes", ""))
    Character.objects.update(**texts)


def test_notes_that_a_hand_over_has_joined(gm, campaign, player, stranger):
    seat_many(gm, campaign, ["Gift"], gm_notes="g" * 60_000, private_notes="p" * 60_000)
    player.joins(campaign, "Oda")
    gift = Character.objects.get()
    gm.submits("campaigns:hand_over", campaign, gift, to=campaign.members.get(name="Oda").pk)
    joined = Seat.objects.get().gm_notes
    assert (
        gm.writes("campaigns:save_gm_notes", campaign, gift, text=joined[:-1], over=joined).status_code == 200
    )
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    assert stranger.user.characters.get().seat.gm_notes == f"{joined[:-1]}\n\nPlayed by Oda."


def test_more_gm_notes_than_one_file_may_hold(gm, campaign, stranger):
    seat_many(gm, campaign, map(str, range(50)), gm_notes="n" * 110_000)
    stranger.sends(a_zip=gm.opens("download_campaign", campaign).content)
    assert contents(stranger.user) == contents(gm.user)


@pytest.mark.parametrize(("limit", "value", "parts"), [("PART_MEGABYTES", 1, 3), ("CHARACTERS", 3, 3)])
def test_a_download_past_a_limit_comes_in_parts_that_make_the_whole(
    gm, campaign, stranger, monkeypatch, limit, value, parts
):
    full = dict.fromkeys(["notes", "private_notes", "gm_notes"], "n" * limits.NOTES_LENGTH)
    seat_many(gm, campaign, "ABCDEFG", **full)
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, value)
        links = re.findall(r'href="(\?part=[^"]*)"', gm.opens("download_all").text)
        zips = [gm.client.get(gm.url("download_all", ()) + unescape(link)).content for link in links]
        stale = gm.opens("download_all", part=1, of="other")
    assert (len(zips), "Download them all again" in text_of(stale)) == (parts, True)
    for content in reversed(zips):
        stranger.sends(a_zip=content)
    assert (contents(stranger.user), Campaign.objects.count()) == (contents(gm.user), 2)


def test_a_part_is_always_within_an_uploads_limits():
    assert min(limits.ARCHIVE_MEGABYTES, limits.UNPACKED_MEGABYTES) > 1.2 * limits.PART_MEGABYTES
    assert max(limits.CHARACTERS, limits.SEATS) <= limits.ROWS


def test_a_guest_is_not_merged_past_the_limit(player, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    player.makes(), player.makes()
    (guest := Visitor()).submits("mastery:start", "orc", name="Tam", level=1)
    answer = guest.submits("sign_in", username=player.user.username, password=PASSWORD, guest="move")
    assert "at most 2 characters" in text_of(answer)
    assert "Tam" in text_of(guest.opens("characters"))


def test_deleted_things_do_not_count_against_the_limits(gm, campaign, stranger, monkeypatch):
    seat_many(gm, campaign, "AB")
    gm.submits("delete", Character.objects.get(name="B"))
    gm.submits("campaigns:delete", gm.starts_campaign("Ended"))
    monkeypatch.setattr(limits, "SEATS", 1)
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    stranger.sends(a_zip=gm.opens("download_all").content)
    assert (contents(stranger.user), Campaign.objects.count()) == (contents(gm.user), 4)


def test_homebrew_gathered_from_many_campaigns(player, stranger):
    gathered = {f"M{n}": Mastery(f"M{n}", f"M{n}", Kind.SKILL) for n in range(600)}
    fighter = player.makes(levels={1: "M0, M599"})
    Character.objects.update(rulebook=store.private_row("mastery", {"masteries": gathered}))
    copy = stored(stranger.uploads(player.opens("download", fighter).json()))
    assert (copy.choices, copy.faults) == (stored(fighter).choices, [])


def test_a_character_at_every_limit_in_the_widest_letters(player, stranger):
    def widest(length, number=0):
        return chr(0x20000 + number) * length  # Four bytes each.

    names = [widest(limits.HOMEBREW_NAME_LENGTH, n) for n in range(limits.POINTS_AT_ONE_LEVEL)]
    adjustment = {"pool": "skill", "points": 1, "level": 1, "reason": widest(limits.REASON_LENGTH)}
    file = {
        "format": 1,
        "game": "mastery",
        "name": widest(limits.NAME_LENGTH),
        "class": "Fighter",
        "level": 30,
        "investments": dict.fromkeys(map(str, range(1, 31)), names),
        "adjustments": [adjustment] * limits.ADJUSTMENTS,
        "homebrew": {"masteries": [{"name": name, "kind": "weapon_type"} for name in names]},
        "kit": {"weapons": [{"type": name, "grip": grip} for name in names for grip in list(GRIPS)[:5]]},
        **dict.fromkeys(["notes", "private_notes"], widest(limits.NOTES_LENGTH)),
    }
    player.sends(a_json=json.dumps(file, ensure_ascii=False).encode())
    download = player.opens("download", player.user.characters.get()).content
    stranger.sends(a_json=download)
    assert stranger.opens("download", stranger.user.characters.get()).content == download
    assert json.loads(download)["investments"] == file["investments"]


UTF8_FLAG = 1 << 11


class Unflagged(zipfile.ZipInfo):
    """As `zip -r` and Windows write a name: in their own encoding, and without saying which."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding, "replace"), self.flag_bits & ~UTF8_FLAG


class OnWindows(Unflagged):
    encoding = "cp850"


REZIPPED = {
    "zip -r": lambda name: Unflagged(f"road/{name}"),
    "macOS": lambda name: Unflagged(unicodedata.normalize("NFD", f"The Road/{name}")),
    "macOS, flagged": lambda name: zipfile.ZipInfo(unicodedata.normalize("NFD", name)),
    "PowerShell": lambda name: zipfile.ZipInfo(f"road/{name}".replace("/", "\\")),
    "Explorer": lambda name: OnWindows(name),
    "in capitals": lambda name: zipfile.ZipInfo(f"./{name.upper()}"),
}


@pytest.fixture
def download(gm, campaign):
    seat_many(gm, campaign, ["Éowyn", "Éowyn", "Éowyn (2)", "Łucja", "pointwright", "Con"])
    for number, seat in enumerate(Seat.objects.order_by("pk")):
        Seat.objects.filter(pk=seat.pk).update(gm_notes=f"Note {number}")
        Character.objects.filter(pk=seat.character_id).update(notes=str(number))
    gm.submits("delete", Character.objects.get(name="Łucja"))
    archive = zipfile.ZipFile(io.BytesIO(gm.opens("download_all").content))
    assert "characters/Con_.json" in archive.namelist()  # Windows cannot make a file called Con.
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("program", REZIPPED)
def test_after_another_program_has_zipped_it_again(gm, stranger, download, program):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in reversed(download.items()):
            archive.writestr(REZIPPED[program](name), content)
    page = stranger.sends(a_zip=out.getvalue())
    assert contents(stranger.user) == contents(gm.user), text_of(page)


def test_the_unzipped_files(gm, stranger, download):
    stranger.submits("upload", file=[SimpleUploadedFile(name, content) for name, content in download.items()])
    assert contents(stranger.user) == contents(gm.user)


def without_ids(content):
    """As release 0.2 wrote it."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            data = json.loads(old.read(name))
            data.pop("ids", None)
            for campaign in data.get("campaigns", ()):
                del campaign["id"]
            new.writestr(name, json.dumps(data))
    return out.getvalue()


@pytest.mark.parametrize("written", [bytes, without_ids])
@pytest.mark.parametrize("order", [1, -1])
def test_both_downloads_of_the_delete_page_make_one_campaign(gm, campaign, stranger, brannoc, order, written):
    seat_many(gm, campaign, ["Witch"])
    gm.makes(name="Loner")
    both = [gm.opens("download_all").content, gm.opens("download_campaign", campaign).content]
    for content in (*both[::order], both[0]):
        page = stranger.sends(a_zip=written(content))
    road = ("The Sunken Road", False)
    assert [(name, seat and seat[:2]) for name, _, _, seat in contents(stranger.user)] == [
        ("Brannoc", road),
        ("Loner", None),
        ("Witch", road),
    ]
    assert "Already here, and left as they are: The Sunken Road, Witch and Loner." in text_of(page)
    stranger.submits("upload", file=SimpleUploadedFile("a.zip", written(both[0])), copies="on")
    assert (stranger.user.characters.count(), Campaign.objects.count()) == (5, 3)


def test_what_comes_back_into_a_campaign_with_players_is_hidden(gm, campaign, player, brannoc):
    seat_many(gm, campaign, ["Witch"])
    content = gm.opens("download_campaign", campaign).content
    gm.submits("delete", Character.objects.get(name="Witch"))
    assert "hidden from the players until you show them" in text_of(gm.sends(a_zip=content))
    assert "Witch" not in text_of(player.opens("campaigns:party", campaign))
    assert Character.objects.filter(name="Brannoc").count() == 1
