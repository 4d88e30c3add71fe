"""Asking for a roll, ending a session, and what comes between two sessions."""

import html
import re

import pytest

from characters.campaigns.review import review_of
from characters.games.mastery.play.storage import play_of
from characters.models import Ask, Campaign, Character, LoggedRoll
from tests.characters.games.mastery.test_play import left, loses, made
from tests.scenario import example
from tests.visitor import LIVE, hidden, markup_of, stored, text_of

STEALTH = {"trial": "trial:Stealth", "difficulty": 6}


def test_the_gm_sees_each_chance_asks_and_sees_who_has_answered(gm, campaign, player, brannoc, dice_show):
    player.joins(campaign, "Oda", knight := player.makes("Knight", name="Aymer"))
    asked = STEALTH | {"who": [brannoc.slug, knight.slug]}
    page = gm.taps("campaigns:chances", campaign, **asked)
    assert "Aymer cannot Brannoc 25%" in text_of(page)  # Of the 12 results of d3 + d4, 3 meet 6.
    # The answer to any other form keeps the chances of the trial that the page's address names.
    here = {"HX-Current-URL": f"http://testserver{page.redirect_chain[-1][0]}"}
    page = gm.posts(gm.url("campaigns:dismiss_ask", [campaign]), {"batch": "none"}, LIVE | here)
    assert "Aymer cannot Brannoc 25%" in text_of(page)
    for _ in range(2):
        answer = gm.submits("campaigns:ask_for_a_roll", campaign, request_id="same", **asked)
    assert "Brannoc: not yet" in text_of(answer)
    assert re.search(r"asks for your Stealth trial, \w+ \(6\)", text_of(player.opens("character", brannoc)))
    dice_show(3, 4)
    for _ in range(2):
        player.submits("campaigns:answer_ask", brannoc, ask=Ask.objects.get().pk)
    assert LoggedRoll.objects.get().result["success"] is True
    assert "Brannoc: 7" in text_of(gm.opens("campaigns:table", campaign))
    assert "asks for" not in text_of(player.opens("character", brannoc))


def test_with_a_secret_difficulty_only_the_gm_learns_the_verdict(gm, campaign, player, brannoc, dice_show):
    gm.submits("campaigns:ask_for_a_roll", campaign, who=brannoc.slug, secret_difficulty="on", **STEALTH)
    assert "asks for your Stealth trial." in text_of(player.opens("character", brannoc))
    dice_show(3, 4)
    answer = player.submits("campaigns:answer_ask", brannoc, ask=Ask.objects.get().pk)
    seen = text_of(answer) + text_of(player.opens("campaigns:table", campaign))
    assert "For the GM to judge" in seen
    assert not re.search(r"(?i)succeeds|success|\(6\)", seen)
    assert [LoggedRoll.objects.get().public_result[key] for key in ("target", "success")] == [None, None]
    assert re.search(r"(?i)Brannoc: 7\W+success", text_of(gm.opens("campaigns:table", campaign)))


@pytest.mark.parametrize("page", ["table", "party"])
def test_an_ask_is_answered_from_a_campaigns_page_and_only_by_its_player(
    gm, campaign, player, stranger, brannoc, page
):
    stranger.joins(campaign, "Pia")
    gm.submits("campaigns:ask_for_a_roll", campaign, who=brannoc.slug, **STEALTH)
    assert "Your GM asks" not in text_of(stranger.opens(f"campaigns:{page}", campaign))
    shown = player.opens(f"campaigns:{page}", campaign)
    assert "Your GM asks Brannoc for their Stealth trial" in text_of(shown)
    answer = player.taps(
        "campaigns:answer_ask", brannoc, ask=hidden(shown, "ask"), next=hidden(shown, "next")
    )
    assert (f"· {page.title()} ·" in text_of(answer), "Your GM asks" in text_of(answer)) == (True, False)


def test_a_gms_roll_answers_an_ask_and_the_end_of_a_session_drops_the_rest(
    gm, campaign, player, brannoc, dice_show
):
    for trial in ("trial:Stealth", "trial:Lore"):
        gm.submits("campaigns:ask_for_a_roll", campaign, who=brannoc.slug, trial=trial, difficulty=6)
    dice_show(3, 4)
    page = text_of(gm.submits("campaigns:roll", campaign, who=brannoc.slug, **STEALTH))
    assert re.search(
        r"Lore trial \w+ \(6\) Brannoc: not yet .* Stealth trial \w+ \(6\) Brannoc: 7 \(success\)", page
    )
    assert text_of(player.opens("character", brannoc)).count("Your GM asks") == 1
    gm.submits("campaigns:end_session", campaign, who=brannoc.slug, xp=1)
    assert "Your GM asks" not in text_of(player.opens("character", brannoc))


def test_only_the_last_five_asks_stand(gm, campaign, player, brannoc):
    for _ in range(7):
        gm.submits("campaigns:ask_for_a_roll", campaign, who=brannoc.slug, **STEALTH)
    assert text_of(player.opens("character", brannoc)).count("Your GM asks for") == 5


def test_an_ask_that_the_gm_dropped_rolls_nothing(gm, campaign, player, brannoc):
    gm.submits("campaigns:ask_for_a_roll", campaign, who=brannoc.slug, **STEALTH)
    asked = Ask.objects.get()
    gm.submits("campaigns:dismiss_ask", campaign, batch=asked.batch)
    assert "no longer asked for" in text_of(player.submits("campaigns:answer_ask", brannoc, ask=asked.pk))
    assert not LoggedRoll.objects.exists()


@pytest.mark.parametrize(
    ("file", "trial", "is_shown"),
    [
        ("climber", {"trial": "attribute:Strength", "modifier": -20, "kind": "success"}, False),
        ("swordswoman", {"trial": "Injure"}, True),
    ],
)
def test_asking_in_the_smaller_games(gm, player, file, trial, is_shown):
    table, character = gm.starts_campaign(game=example(file)["game"]), player.uploads(example(file))
    player.joins(table, "Pia", character)
    secret = {} if is_shown else {"secret_difficulty": "on"}
    gm.submits("campaigns:ask_for_a_roll", table, who=character.slug, **trial, **secret)
    assert "Your GM asks for" in text_of(player.opens("character", character))
    player.submits("campaigns:answer_ask", character, ask=Ask.objects.get().pk)
    assert f"{character.name}: {Ask.objects.get().outcome}" in text_of(gm.opens("campaigns:table", table))
    assert ("as asked" in text_of(player.opens("campaigns:table", table))) == is_shown


def test_a_session_ends_in_one_step_that_is_undone_whole(gm, campaign, player):
    player.joins(campaign, "Oda", aldith := made(player))
    loses(player, aldith, 2)
    gifts = {"xp": 500, "rest": "Bed Rest", "level": "on", "awards": "on", "pool": "skill", "points": 2}

    def now():
        state = stored(aldith)
        return state.choices.level, len(state.choices.adjustments), play_of(state).xp, left(aldith)

    for _ in range(2):
        gm.submits(
            "campaigns:end_session", campaign, who=aldith.slug, reason="Bridge", request_id="a", **gifts
        )
    assert now() == (7, 1, 500, 16)
    player.taps("mastery:change_xp", aldith, how="regain", amount=30)
    batch = hidden(gm.opens("campaigns:give", campaign), "batch")
    assert "Later, Aldith: +30 XP" in text_of(gm.is_asked("campaigns:undo_gift", campaign, batch=batch))
    gm.undoes_gift(campaign)
    assert now() == (6, 0, 0, 14)


def test_a_session_cannot_end_with_nothing_or_half_an_award(gm, campaign, brannoc):
    assert "Choose something" in text_of(gm.submits("campaigns:end_session", campaign, who=brannoc.slug))
    answer = gm.submits("campaigns:end_session", campaign, who=brannoc.slug, level="on", awards="on")
    assert (answer.status_code, stored(brannoc).choices.level) == (422, 3)


@pytest.fixture
def three(player, campaign, brannoc):
    others = [player.makes(name=name) for name in ("Ada", "Zed")]
    player.joins(campaign, "Oda", *others)
    return [others[0], brannoc, others[1]]


def test_approving_leads_to_the_next_and_at_last_to_the_queue(gm, campaign, three):
    ada, brannoc, zed = three
    for done, after in ((brannoc, zed.slug), (zed, ada.slug), (ada, "review")):
        assert gm.approves(campaign, done).redirect_chain[-1][0].endswith(f"/{after}/")


def test_several_are_approved_together_but_not_one_that_changed_meanwhile(gm, campaign, player, three):
    page = gm.opens("campaigns:review", campaign)
    player.adds(three[2], 1, "Swords")
    ticked = re.findall(r'name="sheet" value="([^"]*)"', markup_of(page))
    answer = gm.submits("campaigns:approve_several", campaign, sheet=ticked, rules=hidden(page, "rules"))
    assert "Zed changed while you were looking" in text_of(answer)
    assert [review_of(stored(each)).status.key for each in three] == ["approved", "approved", "unreviewed"]


def test_the_text_for_the_group_links_each_to_do_and_mentions_nobody(gm, campaign, player, brannoc):
    player.joins(campaign, "Oda", loud := player.makes(name="@everyone <@1> #general"))
    gm.joins(campaign, "keeper", gm.makes(name="Witch"), hidden=True)
    page = gm.opens("campaigns:review", campaign).text
    text = html.unescape(re.search(r'id="group-text"[^>]*>(.*?)</textarea>', page, re.DOTALL)[1])
    assert f"http://testserver/mastery/{loud.slug}/build/" in text
    assert "everyone" in text
    assert not re.search(r"[@#<][\w@!]|Witch", text)


def test_a_links_preview_holds_only_what_the_link_shows(gm, campaign, player, newcomer, brannoc):
    gm.joins(campaign, "keeper", gm.makes(name="Witch"), hidden=True)
    gm.submits("campaigns:share_roster", campaign, link="make")
    player.submits("share", brannoc, link="make")
    table = Campaign.objects.get()
    links = {
        "campaigns:join": (table.invite_token, "The Sunken Road"),
        "campaigns:shared_roster": (table.roster_token, "Mastery: Brannoc"),
        "shared_sheet": (Character.objects.get(pk=brannoc.pk).share_token, "Fighter 3"),
    }
    for route, (token, expected) in links.items():
        page = newcomer.opens(route, token)
        preview = " ".join(re.findall(r'property="og:\w+" content="([^"]*)"', markup_of(page)))
        assert expected in preview
        assert "Witch" not in preview
        assert ("Brannoc" in preview) == (route != "campaigns:join")
    assert not re.search(
        "Legal|Not reviewed", text_of(newcomer.opens("campaigns:shared_roster", table.roster_token))
    )


def test_a_players_sheet_tells_of_a_level_to_spend(gm, player, campaign, brannoc):
    assert "points or choices left" not in text_of(player.opens("mastery:sheet", brannoc))
    gm.submits("campaigns:give", campaign, level="on", who=[brannoc.slug])
    assert "Level 4: points or choices left" in text_of(player.opens("mastery:sheet", brannoc))
