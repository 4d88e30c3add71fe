"""The Rulebook's pages, its search, and the words that explain themselves in a line."""

import html
import re

from characters.core.addresses import address
from characters.games.mastery.explaining import explained
from characters.games.mastery.glossary import GLOSSARY
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.equipment.catalog import ARMOR, GEAR, SHIELDS, WEAPONS
from rules.mastery.lines.lines import ability_line, condition_line, spell_line
from rules.mastery.picks.catalog import ABILITIES
from rules.mastery.play.catalog import CONDITIONS
from rules.mastery.spells.spell import SAMPLES
from tests.visitor import markup_of, text_of


def terms(line):
    return re.findall('data-term="(.*?)"', explained(line))


def found(visitor, search):
    page = markup_of(visitor.opens("mastery:reference", search=search))
    return re.findall("<bdi>(.*?)</bdi>", page.partition('class="rule-entries"')[2])


def test_game_words_and_named_abilities_explain_themselves_once():
    line = "Push it Prone with a trial, or two trials. You also gain Disengage."
    assert terms(line) == ["Prone", "Trial", "Disengage"]
    assert 'data-meaning="Move up to your speed without drawing reprisals."' in explained(line)
    assert {*CONDITIONS, *ATTRIBUTES} <= GLOSSARY.keys()


def test_a_users_line_stays_text():
    shown = explained('<img src="x"> {rank} & Dominance')
    assert shown.startswith("&lt;img src=&#34;x&#34;&gt; {<a ")
    assert re.findall(r"<(\w+)", shown) == ["a", "a"]


def test_every_line_and_item_is_on_a_page_that_the_front_leads_to(client, db):
    front = address("mastery:reference")
    waiting, pages = {front}, {}
    while waiting:
        url = waiting.pop()
        markup = client.get(url).content.decode()
        ids = re.findall(r' id="(.*?)"', markup)
        assert len(ids) == len(set(ids)), url
        pages[url] = html.unescape(re.sub("<[^>]*>", "", markup))
        waiting |= (
            set(re.findall(rf'href="({front}\?(?:chapter|class|mastery)=[^"#]*)', markup)) - pages.keys()
        )
    text = " ".join(pages.values())
    expected = [
        *map(ability_line, ABILITIES),
        *(spell_line(each.spell) for each in SAMPLES.values()),
        *(condition_line(name, tier) for name in CONDITIONS for tier in (1, 2, 3)),
        *WEAPONS,
        *ARMOR,
        *SHIELDS,
        *GEAR,
    ]
    assert [each for each in expected if each not in text] == []


def test_one_search_finds_things_by_what_they_do(newcomer):
    healing = found(newcomer, "heal")
    assert healing.index("Staunch") < healing.index("Make Whole") < 30
    assert found(newcomer, "byrnie") == ["Byrnie"]
    assert found(newcomer, "Parry")[0] == "Parry"
    assert len(found(newcomer, "e")) == 50
    assert found(newcomer, "(*") == []


def test_coins_rests_and_experience_have_the_games_numbers(newcomer):
    assert "Silver Shilling ss 12" in text_of(newcomer.opens("mastery:reference", chapter="equipment"))
    play = text_of(newcomer.opens("mastery:reference", chapter="play"))
    assert "Bed Rest 2 of your dice + your level −3" in play
    assert " 4 350 450 550 650 750 " in play


def test_an_unknown_page_is_not_found(newcomer):
    for name in ("chapter", "class", "mastery"):
        assert newcomer.opens("mastery:reference", **{name: "Nothing"}).status_code == 404


def test_links_keep_the_rules_version(newcomer):
    page = markup_of(newcomer.opens("mastery:reference", chapter="classes", printing="later"))
    assert '?class=Cleric&printing=later"' in html.unescape(page)


def test_the_bestiary_is_filtered_searched_and_opened(client, db):
    front = address("mastery:reference")
    listed = markup_of(client.get(front, {"chapter": "bestiary", "tier": 4, "rank": "nonsense"}))
    assert re.findall(r'\?creature=(.*?)"', listed) == ["giant-short-faced-bear", "otso"]
    assert "?creature=crocodile" in markup_of(client.get(front, {"search": "death roll"}))
    militia = html.unescape(re.sub("<[^>]*>", "", markup_of(client.get(front, {"creature": "militia"}))))
    assert all(each in militia for each in ("6d2", "2 to all mundane damage", "the group’s DC"))
    assert client.get(front, {"creature": "dragon"}).status_code == 404
