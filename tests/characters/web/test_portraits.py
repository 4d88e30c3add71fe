import base64
import json
import random
import re
import struct
import zlib

import pytest
from django.urls import reverse
from PIL import ExifTags, Image, ImageCms

from characters.core import limits, portraits
from characters.files import character_file
from characters.files.pictures import cleaned
from characters.files.schema import Unreadable
from characters.models import Campaign, Character, Portrait
from tests.factories import CHARACTER_FACTORIES
from tests.photos import opened, photo, saved, upload_of
from tests.scenario import example
from tests.visitor import Visitor, statements_run, stored, text_of


def near(content, place, colour):
    image = opened(content).convert("RGBA")
    pixel = image.getpixel((int(place[0] * image.width), int(place[1] * image.height)))
    return all(abs(got - wanted) < 20 for got, wanted in zip(pixel, colour, strict=False))


def phone_photo(size=(4032, 3024)):
    """Stored on its side: the sky is on the left, and the EXIF says to turn it clockwise."""
    image = Image.new("RGB", size, (0, 128, 0))
    image.paste((0, 0, 255), (0, 0, size[0] // 3, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "HOME-CAMERA"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"HOME-STREET"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return saved(image, "JPEG", exif=exif, comment="HOME-COMMENT", xmp=b"HOME-XMP", icc_profile=profile)


def test_a_phones_photo_comes_out_upright_square_small_and_without_metadata():
    original = phone_photo()
    assert b"HOME-STREET" in original
    made = cleaned(original)
    assert (opened(made).format, opened(made).size) == ("WEBP", (384, 384))
    assert all(near(made, (across, 0.05), (0, 0, 255)) for across in (0.05, 0.95))
    assert near(made, (0.05, 0.95), (0, 128, 0))
    assert b"HOME" not in made
    assert not {"exif", "xmp", "icc_profile"} & set(opened(made).info)


def test_a_damaged_tag_does_not_cost_the_photo_or_its_rotation():
    make, resolution = struct.pack(">HH", 271, 2), struct.pack(">HH", 282, 2)  # A resolution cannot be text.
    original = phone_photo((400, 300))
    assert make in original
    assert near(cleaned(original.replace(make, resolution, 1)), (0.95, 0.05), (0, 0, 255))


def animation():
    frames = [Image.new("RGB", (50, 40), colour) for colour in ("red", "blue")]
    return saved(frames[0], "GIF", save_all=True, append_images=frames[1:])


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        pytest.param(photo(kind="JPEG", mode="CMYK", colour=(0, 255, 255, 0)), (255, 0, 0), id="CMYK"),
        pytest.param(photo(mode="I;16", colour=128 * 257), (128, 128, 128), id="16-bit grey"),
        pytest.param(photo(mode="LA", colour=(90, 255)), (90, 90, 90), id="grey"),
        pytest.param(photo(mode="1", colour=1), (255, 255, 255), id="one bit"),
        pytest.param(photo((900, 500), kind="WEBP"), (255, 0, 0), id="WebP"),
        pytest.param(photo(kind="AVIF"), (255, 0, 0), id="AVIF"),
        pytest.param(photo((1, 3000)), (255, 0, 0), id="a line"),
        pytest.param(photo(kind="JPEG", icc_profile=b"broken"), (255, 0, 0), id="a broken profile"),
        pytest.param(photo(kind="JPEG", exif=b"Exif\0\0broken"), (255, 0, 0), id="broken EXIF"),
        pytest.param(animation(), (255, 0, 0), id="an animation's first frame"),
    ],
)
def test_each_kind_of_picture_keeps_its_colour_and_is_finished_after_one_cleaning(content, colour):
    made = cleaned(content)
    assert near(made, (0.5, 0.5), (*colour, 255))
    assert cleaned(made) == made


def test_transparency_is_kept_and_even_noise_is_finished_after_one_cleaning():
    token = Image.new("RGBA", (500, 500), (0, 0, 0, 0))
    token.paste((255, 0, 0, 255), (200, 200, 300, 300))
    assert opened(cleaned(saved(token))).getpixel((5, 5))[3] == 0
    made = cleaned(saved(Image.frombytes("RGBA", (384, 384), random.Random(1).randbytes(4 * 384 * 384))))
    assert cleaned(made) == made


@pytest.mark.parametrize("content", [photo(kind="WEBP", xmp=b"HOME"), photo(kind="WEBP") + b"HOME"])
def test_a_small_webp_is_cleaned_too(content):
    assert b"HOME" not in cleaned(content)


def claiming(width, height):
    """A PNG whose header names a size, and which could not be decoded."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return photo()[:12] + header + struct.pack(">I", zlib.crc32(header)) + photo()[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100), "HEIC"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (photo(kind="TIFF"), "not a picture"),
        (phone_photo((400, 300))[:-900], "damaged"),
        (claiming(5000, 5000), "5,000 × 5,000 pixels, which is over 20 megapixels"),
        (claiming(60000, 60000), "too many pixels"),
        (b"", "empty"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_the_cause_and_keeps_the_old_portrait(player, content, cause):
    before = chooses(player, hero := player.makes())
    assert cause in text_of(player.submits("set_portrait", hero, picture=upload_of(content)))
    assert stored(hero).look.portrait == before


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_pictures_are_refused_or_read_and_never_crash():
    dice = random.Random(4)
    for original in (phone_photo((64, 48)), photo(), animation(), photo(kind="WEBP"), photo(kind="AVIF")):
        for _ in range(60):
            content = bytearray(original)
            for _ in range(3):
                content[dice.randrange(len(content))] = dice.randrange(256)
            try:
                made = cleaned(bytes(content), 1)
            except Unreadable:
                continue
            assert opened(made).format == "WEBP"


def test_a_file_over_the_limit_is_refused_by_its_size(player, monkeypatch):
    monkeypatch.setattr(limits, "PORTRAIT_MEGABYTES", 1)
    answer = player.submits(
        "set_portrait", player.makes(), picture=upload_of(photo() + bytes(limits.MEGABYTE))
    )
    assert "The file is over 1 MB" in text_of(answer)


def chooses(owner, character, colour="red"):
    owner.submits("set_portrait", character, picture=upload_of(photo(colour=colour)))
    return stored(character).look.portrait


@pytest.mark.parametrize("game", CHARACTER_FACTORIES)
def test_a_portrait_is_shown_copied_exported_and_removed(player, stranger, game):
    hero = CHARACTER_FACTORIES[game](owner=player.user)
    url = chooses(player, hero)
    picture = player.client.get(url).content
    assert near(picture, (0.5, 0.5), (255, 0, 0))
    assert hero.snapshots.count() == 1
    with statements_run() as statements:
        assert url in player.opens("character", hero).text
    assert not [each for each in statements if "characters_portrait" in each]

    player.submits("duplicate", hero)
    assert portraits.picture_of(Character.objects.latest("pk")) == picture
    file = json.loads(player.opens("download", hero).content)
    assert base64.b64decode(file["portrait"]) == picture
    assert json.loads(stranger.opens("download", stranger.uploads(file)).content) == file

    assert "<img" not in player.submits("set_portrait", hero, remove=1).text
    assert player.client.get(url).status_code == 404
    assert not Portrait.objects.filter(character=hero).exists()


def test_a_files_portrait_is_cleaned_on_the_way_in():
    given = base64.b64encode(phone_photo((800, 600))).decode()
    read = character_file.from_json(example("climber") | {"portrait": given})
    assert opened(read.portrait).size == (384, 384)
    assert b"HOME" not in read.portrait


@pytest.mark.parametrize(
    "given", ["no base64!", "é", 7, ["a"], "aGVsbG8=", base64.b64encode(claiming(2000, 2000)).decode()]
)
def test_a_wrong_portrait_in_a_file_is_left_out_with_a_warning(given):
    read = character_file.from_json(example("climber") | {"portrait": given})
    assert read.portrait == b""
    assert [each for each in read.warnings if each.startswith("The portrait was left out")]


@pytest.mark.parametrize("game", CHARACTER_FACTORIES)
def test_a_foes_portrait_is_secret_until_the_foe_is_shown(gm, player, game):
    campaign = gm.starts_campaign(game=game)
    player.joins(campaign, "Oda")
    gm.joins(campaign, "keeper", witch := CHARACTER_FACTORIES[game](owner=gm.user), hidden=True)
    url = chooses(gm, witch)
    for change, status in (("hide", 404), ("show_as_foe", 200), ("retire", 404)):
        gm.submits("campaigns:change_seat", campaign, witch, change=change)
        assert player.client.get(url).status_code == status
        assert (url in player.opens("campaigns:table", campaign).text) == (status == 200)


def test_a_link_shows_the_portrait_in_its_page_and_preview_until_it_is_revoked(gm, campaign, player, brannoc):
    chooses(player, brannoc)
    gm.joins(campaign, "keeper", witch := gm.makes(name="Witch"), hidden=True)
    chooses(gm, witch, "blue")
    player.submits("share", brannoc, link="make")
    gm.submits("campaigns:share_roster", campaign, link="make")
    visitor, token = Visitor(), Campaign.objects.get().roster_token
    secret = reverse("shared_roster_portrait", args=[token, stored(witch).character.portrait])
    assert visitor.client.get(secret).status_code == 404
    urls = []
    for page in (
        visitor.opens("shared_sheet", stored(brannoc).character.share_token),
        visitor.opens("campaigns:shared_roster", token),
    ):
        urls.append(url := re.search(r'og:image" content="http://testserver([^"]*)', page.text)[1])
        assert f'src="{url}"' in page.text
        assert brannoc.slug not in page.text
        assert visitor.client.get(url)["Content-Type"] == "image/webp"
    player.submits("share", brannoc, link="revoke")
    gm.submits("campaigns:share_roster", campaign, link="revoke")
    assert [visitor.client.get(url).status_code for url in urls] == [404, 404]
