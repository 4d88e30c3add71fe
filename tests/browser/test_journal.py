"""Portraits and the journal, on phones."""

import pytest
from playwright.sync_api import expect

from characters.models import JournalEntry
from tests.photos import photo


def test_choosing_a_photo_saves_it_and_the_notes_typed_before(phone, brannoc):
    phone.opens("story", brannoc)
    phone.page.get_by_label("Notes", exact=True).fill("Owes Mara")
    file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo((800, 600), kind="JPEG")}
    phone.page.get_by_label("Choose a photo").set_input_files(file)
    phone.sees("Portrait saved")
    expect(phone.page.locator("#character img")).to_have_js_property("naturalWidth", 384)
    expect(phone.page.get_by_label("Notes", exact=True)).to_have_value("Owes Mara")
    phone.is_accessible()
    phone.taps("Remove it")
    expect(phone.page.locator("img")).to_have_count(0)


def test_long_notes_are_folded_on_play_and_whole_on_paper(phone, player, brannoc):
    player.writes("save_text", brannoc, "notes", text="A line.\n\n" * 40 + "The very end")
    phone.opens("mastery:sheet", brannoc)
    end = phone.page.get_by_text("The very end")
    expect(end).to_be_hidden()
    phone.page.emulate_media(media="print")
    expect(end).to_be_visible()
    phone.page.emulate_media(media="screen")
    phone.page.get_by_text("All of the notes").click()
    expect(end).to_be_visible()


def test_an_entry_reaches_open_pages_and_two_writers_keep_both_texts(phone, phone_of, gm, campaign, brannoc):
    keeper = phone_of(gm.user)
    keeper.opens("campaigns:journal", campaign)
    phone.opens("campaigns:journal", campaign)
    phone.taps("New entry")
    phone.page.get_by_label("Entry", exact=True).fill("We **won**.")
    keeper.sees("We won.")
    keeper.is_accessible()

    keeper.hears_of_no_changes()
    keeper.opens("campaigns:entry", campaign, JournalEntry.objects.get())
    phone.page.get_by_label("Entry", exact=True).fill("We **won**.\nTam swam.")
    phone.follows("Done")
    phone.sees("Tam swam.")
    keeper.page.get_by_label("Entry", exact=True).fill("We **won**.\nIlse sank.")
    keeper.sees("changed elsewhere")
    keeper.is_accessible()
    keeper.taps("Keep both")
    expect(keeper.page.get_by_label("Entry", exact=True)).to_have_value("We **won**.\nTam swam.\nIlse sank.")
    phone.sees("Ilse sank.")


@pytest.mark.parametrize(("game", "tabs"), [("mastery", 6), ("percentile", 5)])
def test_a_gms_tabs_fit_one_line_of_the_smallest_phone(phone_of, gm, game, tabs):
    keeper = phone_of(gm.user)
    keeper.page.set_viewport_size({"width": 320, "height": 600})
    keeper.opens("campaigns:party", gm.starts_campaign(game=game))
    keeper.comes_to_rest()
    boxes = [each.bounding_box() for each in keeper.page.locator("#campaign .tabs a").all()]
    assert len(boxes) == tabs
    assert len({each["y"] for each in boxes}) == 1
    assert min(min(each["width"], each["height"]) for each in boxes) >= 44
    assert keeper.page.evaluate("document.documentElement.scrollWidth") == 320
