"""The front page, the list's filters, the rules pages, and addresses that people have kept."""

import re

import pytest

from characters.core.games.registry import GAMES
from characters.core.looks import Identity
from tests.factories import CHARACTER_FACTORIES, MasteryCharacterFactory
from tests.visitor import markup_of, text_of


def listed(player, **query):
    return sorted(re.findall('aria-label="More for (.*?)"', markup_of(player.opens("characters", **query))))


def test_the_list_is_searched_and_filtered(player, campaign, brannoc):
    MasteryCharacterFactory(owner=player.user, name="Żaneta", identity=Identity(concept="A sneaky archer"))
    CHARACTER_FACTORIES["percentile"](owner=player.user)
    assert listed(player) == ["Brannoc", "Wren", "Żaneta"]
    assert listed(player, search="żan") == listed(player, search="ARCHER sneaky") == ["Żaneta"]
    assert listed(player, search="zaneta") == ["Żaneta"]
    assert listed(player, game="percentile") == ["Wren"]
    assert listed(player, campaign=campaign.slug) == ["Brannoc"]
    assert listed(player, campaign="none", game="mastery") == ["Żaneta"]
    assert "No character matches" in text_of(player.opens("characters", search="%"))


def test_a_finished_character_opens_on_play_and_another_in_the_builder(player, brannoc):
    assert player.opens("character", brannoc).request["PATH_INFO"].endswith("/sheet/")
    player.removes(brannoc, 3, "Swords")
    assert player.opens("character", brannoc).request["PATH_INFO"].endswith("/build/3/")


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_front_page_and_its_links_lead_to_its_own_rules(player, game):
    assert GAMES[game].pages.pitch in text_of(player.opens("new_character", game=game))
    page = markup_of(player.opens("character", CHARACTER_FACTORIES[game](owner=player.user)))
    assert f'<a href="/{game}/rules/">Rulebook</a>' in page
    rules = markup_of(player.opens(f"{game}:reference"))
    words = re.findall(rf'href="/{game}/rules/#(word-\S*)"', page)
    assert words
    assert all(f'id="{word}"' in rules for word in words)


def test_the_rules_are_searched_by_section(newcomer):
    def contents(search):
        page = markup_of(newcomer.opens("mastery:reference", search=search))
        return re.findall('<section class="card ?" id="(.*?)"', page)

    assert len(contents("")) == 14
    assert contents("GRIP") == ["attacks", "words"]
    assert contents("hallmark clarity") == ["dcs"]
    assert "Nothing here has “<xyz>”" in text_of(newcomer.opens("mastery:reference", search="<xyz>"))


RELEASED_PAGES = """
    / /characters/ /characters/new/ /characters/upload/ /rules/ /campaigns/ /account/
    /characters/{hero}/ /characters/{hero}/details/ /characters/{hero}/history/ /characters/{hero}/rolls/
    /characters/{hero}/undo/confirm/ /characters/{hero}/delete/
    /mastery/rules/ /mastery/paper/ /mastery/dice/ /mastery/new/orc/ /mastery/{hero}/build/
    /mastery/{hero}/build/2/ /mastery/{hero}/level/3/ /mastery/{hero}/plan/ /mastery/{hero}/plan/proposal/
    /mastery/{hero}/sheet/?level=1 /mastery/{hero}/roll/?what=defense /mastery/{hero}/adjustments/{seen}/
    /percentile/rules/ /percentile/{d100}/build/ /percentile/{d100}/skills/?search=climb
    /percentile/{d100}/sheet/
    /competencies/rules/ /competencies/new/ /competencies/{duellist}/build/ /competencies/{duellist}/build/2/
    /competencies/{duellist}/sheet/ /competencies/{duellist}/maneuvers/block/
    /campaigns/{table}/ /campaigns/{table}/table/ /campaigns/{table}/rules/ /campaigns/{table}/people/
    /campaigns/{table}/print/ /campaigns/{table}/bring/ /campaigns/{table}/characters/{hero}/
"""


def test_the_page_addresses_of_release_0_2_still_lead_to_pages(world):
    d100, duellist = (character.slug for _, character in world.smaller_games.values())
    names = {"hero": world.hero.slug, "table": world.campaign.slug, "seen": world.adjustment}
    urls = RELEASED_PAGES.format(d100=d100, duellist=duellist, **names).split()
    client = world.cast["owner"].client
    assert [url for url in urls if client.get(url, follow=True).status_code != 200] == []
    details = markup_of(client.get(f"/characters/{world.hero.slug}/details/"))
    for section in ("class", "attributes", "adjustments", "house-rules", "notes", "campaign", "sharing"):
        assert f'id="{section}"' in details
