import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection

from characters.accounts.guests import merge
from characters.accounts.models import User
from characters.campaigns import journal
from characters.core import limits
from characters.core.db.texts import revision
from characters.models import Campaign, JournalEntry
from characters.transfer.exporting import delete_account
from tests.factories import UserFactory
from tests.visitor import Visitor, hidden, text_of


@pytest.fixture
def fellow(campaign, player):
    player.joins(campaign, "Oda")
    (visitor := Visitor(UserFactory())).joins(campaign, "Pia")
    return visitor


def writes(who, campaign, title, text="", **options):
    who.submits("campaigns:new_entry", campaign, **options)
    entry = campaign.journal.latest("pk")
    for name, words in (("entry_title", title), ("entry_text", text)):
        who.writes("campaigns:save_entry_text", campaign, entry, name, text=words)
    entry.refresh_from_db()
    return entry


def titles(who, campaign, **query):
    return re.findall(r"<h3><bdi>(.*?)</bdi>", who.opens("campaigns:journal", campaign, **query).text)


def test_entries_are_listed_newest_first_with_their_date_and_author(gm, campaign, player, fellow):
    writes(player, campaign, "The ford", "We **won**.", today="2027-3-9")
    earlier = writes(gm, campaign, "The inn", today="2027-4-1")
    gm.submits("campaigns:change_entry", campaign, earlier, date="2027-01-02")
    assert titles(fellow, campaign) == ["The ford", "The inn"]
    assert "The ford 9 March 2027 · Oda We won." in text_of(fellow.opens("campaigns:party", campaign))
    assert "date was not saved" in text_of(gm.submits("campaigns:change_entry", campaign, earlier, date=""))


def test_a_second_tap_on_new_entry_makes_no_second_and_a_blank_one_is_not_listed(campaign, player, fellow):
    for _ in range(2):
        player.submits("campaigns:new_entry", campaign)
    assert campaign.journal.count() == 1
    assert titles(player, campaign) == []


def test_a_blank_secret_entry_in_one_tab_is_not_made_public_by_another(gm, campaign):
    gm.submits("campaigns:new_entry", campaign, secret=1)
    gm.submits("campaigns:new_entry", campaign)
    assert list(campaign.journal.order_by("pk").values_list("audience", flat=True)) == ["gms", "everyone"]


def test_search_finds_every_word_in_any_case_and_only_in_what_may_be_read(gm, campaign, player, fellow):
    writes(player, campaign, "Éowyn’s ring", "Found at the ford (50%).")
    writes(player, campaign, "The ford", "Wet.")
    writes(gm, campaign, "The ring is cursed", secret=1)
    assert titles(fellow, campaign, search="FORD éowyn (50%") == ["Éowyn’s ring"]
    assert titles(fellow, campaign, search="ring") == ["Éowyn’s ring"]
    assert len(titles(gm, campaign, search="ring")) == 2
    assert titles(fellow, campaign, search=".* \\ [ \0") == []


def test_paging_keeps_the_search(campaign, player, fellow):
    for number in range(24):
        campaign.journal.create(title=f"Day {number}", text="rain" if number % 2 else "sun")
    assert "?search=rain&amp;page=2" in player.opens("campaigns:journal", campaign, search="rain").text
    assert titles(player, campaign, search="rain", page=2) == ["Day 3", "Day 1"]


@pytest.mark.parametrize(
    ("audience", "reads", "edits"),
    [("everyone", True, False), ("editors", True, True), ("author", False, False)],
)
def test_what_another_player_may_do(campaign, player, fellow, audience, reads, edits):
    entry = writes(player, campaign, "Mine")
    player.submits("campaigns:change_entry", campaign, entry, audience=audience)
    fellow.writes("campaigns:save_entry_text", campaign, entry, "entry_text", text="Added")
    fellow.submits("campaigns:change_entry", campaign, entry, audience="gms")
    fellow.submits("campaigns:delete_entry", campaign, entry)
    entry.refresh_from_db()
    assert (bool(titles(fellow, campaign)), entry.text == "Added", entry.audience) == (reads, edits, audience)
    assert titles(player, campaign) == ["Mine"]


def test_two_people_editing_lose_no_text(gm, campaign, player, fellow):
    entry = writes(player, campaign, "The ford", "Start")
    route = ("campaigns:save_entry_text", campaign, entry, "entry_text")
    gm.writes(*route, text="Start, by the GM", over="Start")
    refused = player.writes(*route, text="Start, by Oda", over="Start")
    assert refused.status_code == 422
    assert all(each in text_of(refused) for each in ("Start, by the GM", "Start, by Oda", "Keep mine"))
    assert JournalEntry.objects.get().text == "Start, by the GM"
    player.taps(*route, text="By both", revision=revision("Start, by the GM"))
    assert JournalEntry.objects.get().text == "By both"


@pytest.mark.parametrize(
    ("theirs", "mine", "both"),
    [
        ("Start\nGM\nEnd", "Start\r\nOda\r\nEnd", "Start\nGM\nOda\nEnd"),
        ("Start\nGM", "Start", "Start\nGM"),
        ("Start", "Oda\nStart", "Oda\nStart"),
        ("GM", "Oda", "GM\nOda"),
    ],
)
def test_keep_both_has_every_line_and_is_safe_to_repeat(campaign, player, fellow, theirs, mine, both):
    entry = writes(player, campaign, "The ford", theirs)
    for _ in range(2):
        player.taps("campaigns:save_entry_text", campaign, entry, "entry_text", text=mine, keep_both=1)
        assert JournalEntry.objects.get().text == both


def test_a_yes_does_not_delete_what_was_written_after_the_question(gm, campaign, player, fellow):
    entry = writes(player, campaign, "The ford")
    yes = hidden(gm.is_asked("campaigns:delete_entry", campaign, entry), "agreed")
    player.writes("campaigns:save_entry_text", campaign, entry, "entry_text", text="An hour’s work")
    gm.submits("campaigns:delete_entry", campaign, entry, agreed=yes)
    assert campaign.journal.exists()
    gm.submits("campaigns:delete_entry", campaign, entry)
    assert not campaign.journal.exists()


def test_only_what_players_can_read_redraws_their_pages(gm, campaign, player, fellow):
    is_stale = fellow.staleness_of("campaigns:journal", campaign)
    entry = writes(gm, campaign, "Plot", "Twist", secret=1)
    writes(player, campaign, "I steal it", secret=1)
    assert not is_stale()
    for audience, shown in (("everyone", ["Plot"]), ("gms", [])):
        is_stale = fellow.staleness_of("campaigns:journal", campaign)
        gm.submits("campaigns:change_entry", campaign, entry, audience=audience)
        assert (is_stale(), titles(fellow, campaign)) == (True, shown)


def test_limits(campaign, player, fellow, monkeypatch):
    monkeypatch.setattr(limits, "JOURNAL_ENTRIES", 1)
    entry = writes(player, campaign, "One")
    long = player.writes("campaigns:save_entry_text", campaign, entry, "entry_text", text="a" * 20_001)
    assert "over 20,000 characters" in text_of(long)
    assert "holds at most 1 entries" in text_of(player.submits("campaigns:new_entry", campaign))


def test_an_entry_outlasts_its_authors_name_membership_and_account(gm, campaign, player, fellow):
    writes(player, campaign, "The ford")
    player.writes("campaigns:rename_me", campaign, text="Odalys", over="Oda")
    player.submits("campaigns:leave", campaign)
    delete_account(player.user)
    assert re.search(r"The ford \d+ \w+ \d+ · Odalys", text_of(fellow.opens("campaigns:journal", campaign)))


def test_a_guests_entries_follow_them_into_an_account(campaign, stranger):
    (guest := Visitor()).accepts_invitation(campaign, "Ren")
    entry = writes(guest, campaign, "A note", secret=1)
    merge(User.objects.get(pk=entry.author_id), into=stranger.user)
    assert stranger.opens("campaigns:entry", campaign, entry).status_code == 200


def journal_in(content):
    return json.loads(ZipFile(BytesIO(content)).read("pointwright.json"))["campaigns"][0].get("journal", [])


def test_the_zip_brings_the_journal_back_and_a_players_has_no_secrets(gm, campaign, player, fellow, stranger):
    writes(player, campaign, "The ford", "  We won.\n", today="2027-1-2")
    writes(gm, campaign, "Plot", secret=1, today="2027-1-2")
    writes(player, campaign, "I steal it", secret=1, today="2027-1-1")
    assert [each["title"] for each in journal_in(player.opens("download_campaign", campaign).content)] == [
        "The ford"
    ]
    content = gm.opens("download_campaign", campaign).content
    stranger.sends(a_zip=content)
    copy = Campaign.objects.latest("pk")
    assert titles(stranger, copy) == ["Plot", "The ford", "I steal it"]
    assert journal_in(stranger.opens("download_campaign", copy).content) == journal_in(content)

    campaign.journal.filter(title="Plot").delete()
    for _ in range(2):
        gm.sends(a_zip=content)
    assert titles(gm, campaign) == ["Plot", "The ford", "I steal it"]
    assert titles(fellow, campaign) == ["The ford"]


def test_a_journal_too_large_for_one_zip_comes_back_from_its_parts(gm, campaign, stranger, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED_AT_ONCE", 2)
    for number in range(3):
        campaign.journal.create(title=f"Day {number}")
    page = gm.opens("download_campaign", campaign)
    for link in re.findall(r'href="([^"]*part=[^"]*)"', page.text):
        stranger.sends(a_zip=gm.client.get(page.request["PATH_INFO"] + link.replace("&amp;", "&")).content)
    assert titles(stranger, Campaign.objects.exclude(pk=campaign.pk).get()) == ["Day 2", "Day 1", "Day 0"]


def test_a_wrong_entry_in_a_zip_is_left_out_with_its_cause(gm):
    entries = [{"date": "soon", "title": "A"}, {"date": "2027-01-02", "title": "B"}, 7]
    index = {"format": 1, "campaigns": [{"name": "Far", "game": "mastery", "journal": entries}]}
    answer = text_of(gm.sends(pointwright_json=json.dumps(index).encode()))
    assert "Entry 1 of a journal was left out: “date” must be a date" in answer
    assert [each.title for each in JournalEntry.objects.all()] == ["B"]


def test_a_sessions_entry_is_numbered_made_once_and_open_to_the_group(gm, campaign, player, fellow):
    me = campaign.members.get(is_gm=True)
    campaign.journal.create(title="Session 6: the ford")
    campaign.journal.create(title="Session 9: plans", audience="gms")
    for _ in range(2):
        entry = journal.start_for_session(me, "batch", ["*Tam*", "Ilse"], ["50 XP"])
    assert titles(fellow, campaign) == ["Session 7", "Session 6: the ford"]
    assert "Present: *Tam* and Ilse Given: 50 XP" in text_of(fellow.opens("campaigns:journal", campaign))
    assert fellow.opens("campaigns:entry", campaign, entry).status_code == 200


def test_ending_a_session_starts_its_entry_on_the_gms_date(gm, campaign, player, brannoc):
    gm.submits("campaigns:end_session", campaign, who=brannoc.slug, xp=50, today="2027-2-3")
    page = text_of(player.opens("campaigns:party", campaign))
    assert re.search(r"Session 1 3 February 2027 .* Present: Brannoc Given: \S*50 .*to Brannoc", page)


def test_new_entry_keeps_what_another_tab_has_just_written_in_the_blank_one(campaign, player, fellow):
    player.submits("campaigns:new_entry", campaign)

    def write_first(execute, sql, *rest):
        if sql.startswith('UPDATE "characters_journalentry"'):
            execute("UPDATE characters_journalentry SET text = 'Meanwhile'", (), *rest[1:])
        return execute(sql, *rest)

    with connection.execute_wrapper(write_first):
        player.submits("campaigns:new_entry", campaign)
    assert JournalEntry.objects.get().text == "Meanwhile"
