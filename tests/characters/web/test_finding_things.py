"""The front page, the list's filters, the rules pages, and addresses that people have kept."""

import re

import pytest

from characters.core.games.looks import Identity
from characters.core.games.registry import GAMES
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

    assert contents("") == ["ranks", "spending", "dice", "trials", "dcs", "rulings", "words"]
    assert contents("GRIP") == ["entries", "attacks", "plain-fight", "words"]
    assert contents("heal")[0] == "entries"
    assert contents("dying")[:2] == ["death", "entries"]
    assert contents("hallmark clarity") == ["entries", "dcs"]
    assert "Nothing here has “<xyz>”" in text_of(newcomer.opens("mastery:reference", search="<xyz>"))
