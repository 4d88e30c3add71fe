"""The odds of a fight on the pages. Expected figures are those of a separate implementation."""

import html
import json
import re

import pytest
from django.db import connection

from characters.core import rate_limits
from characters.models import Character, Encounter
from rules.mastery.odds import fight
from tests.fighting import AtTheTable
from tests.scenario import EXAMPLES, example
from tests.visitor import LIVE, markup_of, stored, text_of

FIGHTS = [json.loads(line) for line in (EXAMPLES / "fights.jsonl").read_text().splitlines()]
ALDITH, BERIN = FIGHTS[1]["characters"]  # With a Longsword and a Heater, and with one in two hands.


def loaded(visitor, page, part=""):
    """What the page's script would fetch."""
    url = next(each for each in re.findall(r'data-lazy="([^"]*)"', markup_of(page)) if part in each)
    return visitor.client.get(html.unescape(url), headers=LIVE)


def chance(label, text):
    return int(re.search(rf"{label} (\d+)%", text)[1])


@pytest.fixture
def no_simulation(monkeypatch):
    monkeypatch.setattr(fight, "Simulation", None)


# The builder


def test_the_builder_shows_exact_figures_against_the_chosen_creature_and_remembers_it(player, no_simulation):
    aldith, berin = player.uploads(ALDITH), player.uploads(BERIN)
    assert "vs Bandit Leader:" in text_of(player.opens("mastery:build", aldith, 1))
    player.taps("mastery:choose_foe", aldith, foe="boar")
    page = text_of(player.opens("mastery:attributes", aldith))
    assert "You deal, a round 1.2 You take, a round 0.6" in page
    assert "vs Black Bear:" in text_of(player.opens("mastery:build", berin, 6))
    assert "vs Bandit Leader:" in text_of(player.taps("mastery:choose_foe", aldith, foe=""))


def test_the_figures_move_with_a_point_and_the_chance_is_asked_for_again(player):
    berin = player.uploads(BERIN)
    player.taps("mastery:choose_foe", berin, foe="boar")
    before = player.opens("mastery:build", berin, 6)
    after = player.taps("mastery:point", berin, 6, remove="Swords")
    assert "You deal, a round 3.6" in text_of(before)
    without = float(re.search(r"You deal, a round (\d\.\d)", text_of(after))[1])
    assert without < 3.6
    assert "Level 6: no change in damage" in text_of(loaded(player, after))
    again = player.taps("mastery:point", berin, 6, add="Swords")
    assert text_of(loaded(player, again)).endswith(f"Level 6: ▲ deals +{3.6 - without:.1f}")
    assert len({re.search(r'data-lazy="[^"]*', markup_of(each))[0] for each in (before, after)}) == 2


def test_the_chance_to_win_alone_is_the_commands_and_the_same_at_each_reload(player, command, tmp_path):
    aldith = player.uploads(ALDITH)
    (path := tmp_path / "aldith.json").write_text(json.dumps(ALDITH))
    answer = command("fight", path, "--foe", "Boar", "--json").answer
    page = player.taps("mastery:choose_foe", aldith, foe="boar")
    first, again = (text_of(loaded(player, page)) for _ in range(2))
    assert first == again
    assert first.startswith(f"{round(100 * answer['win'])}% to win alone")
    assert "How this is worked out" in text_of(player.opens("mastery:odds_alone", aldith, 1, foe="boar"))


def test_a_character_with_only_a_class_has_odds_at_any_level_against_minions(player):
    magus = player.makes("Magus")
    player.taps("mastery:choose_foe", magus, foe="militia")
    page = player.opens("mastery:build", magus, 30)
    assert "Heads of 6 you kill a round" in text_of(page)
    assert "until you choose a weapon" in text_of(page)
    assert "to win alone" in text_of(loaded(player, page))
    assert player.opens("mastery:odds_alone", magus, 31).status_code == 404


def test_a_group_that_wants_only_masteries_gets_no_odds(player):
    fighter = player.makes(house_rules={"only_masteries": True})
    assert "data-lazy" not in markup_of(player.opens("mastery:build", fighter, 1))


def test_cards_show_what_is_dealt_and_taken(player, no_simulation):
    berin = player.uploads(BERIN)
    player.taps("mastery:choose_foe", berin, foe="thug")

    def cards(part, **query):
        return text_of(player.opens("mastery:equipment", berin, part=part, **query))

    assert "= deals 5.4 a round = takes 0.3 a round" in cards("weapons", find="Longsword")
    assert re.search(r"▼ deals \d\.\d a round", cards("weapons", find="Seax"))
    assert re.search(
        r"Aketon light ▼ takes .* Jack of Plate light .{0,12}= takes 0.3 .* ▲ takes", cards("armor")
    )
    # With a shield, the Longsword goes into one hand.
    assert re.search(r"Heater .*?▼ deals \d\.\d a round ▲ takes 0\.[012] a round", cards("shield"))


def test_a_shield_is_not_shown_as_free_beside_a_two_handed_weapon(player):
    page = text_of(
        player.opens("mastery:equipment", player.uploads(FIGHTS[0]["characters"][1]), part="shield")
    )
    assert "▼ your Claymore is in both hands" in page
    assert "▲ takes" not in page


def test_a_two_handed_weapon_is_not_shown_as_free_beside_a_shield(player):
    page = player.opens("mastery:equipment", player.uploads(ALDITH), part="weapons", find="Claymore")
    assert re.search(r"▲ deals \d\.\d a round ▼ no hand for your Heater", text_of(page))


def test_an_abilitys_card_shows_only_the_figure_that_it_changes(player):
    berin = player.uploads(BERIN | {"investments": BERIN["investments"] | {"1": ["Swords", "Athletics"]}})
    player.taps("mastery:choose_foe", berin, foe="boar")

    def card(name):
        page = player.opens("mastery:abilities", berin, part="Athletics ability:0", find=name)
        return re.findall(r"[▲▼] (?:deals|takes) \S+ →", text_of(page))

    assert (card("Devastate"), card("Deft"), card("Swift")) == (["▲ deals 3.6 →"], ["▲ takes 1.1 →"], [])


# Compare


def test_two_characters_meet_the_same_foe(player):
    aldith, berin = player.uploads(ALDITH), player.uploads(BERIN)
    page = player.opens("mastery:side_by_side", aldith, foe="thug", **{"with": f"character:{berin.slug}"})
    assert "Against a Thug Deals a round 2.2 ▲ better, 5.4 Takes a round 0.4 ▲ better, 0.3" in text_of(page)
    assert re.search(r"Damage dealt a round, at level .*? 1 2\.2 .*? 6 \S+ 5\.4 ", text_of(page))
    assert re.match(r"Wins alone \d+% ▲ better, ", text_of(loaded(player, page)))


def test_a_shield_or_a_second_weapon_against_an_ogre(player, no_simulation):
    berin = player.uploads(BERIN)
    page = markup_of(player.opens("mastery:side_by_side", berin, foe="ogre"))
    link = html.unescape(re.search(r'id="shield-or-weapon"[^>]*href="([^"]*)"', page)[1])
    answer = text_of(player.client.get(link))
    assert re.search(r"Against an Ogre Deals a round \S+ ▲ better, \S+ Takes a round ▲ better, ", answer)
    assert "Longsword, Heater, Jack of Plate Longsword, Longsword, Jack of Plate" in answer
    assert stored(berin).choices.kit.shield_name == ""


def test_other_equipment_is_measured_as_if_it_were_owned(player):
    """Berin of the first example, who has a Claymore and a Byrnie, is tried with neither and with both."""
    bare = player.uploads(
        FIGHTS[0]["characters"][1] | {"kit": {"weapons": [{"name": "Seax"}], "shield_name": "Kite"}}
    )
    page = text_of(
        player.opens("mastery:side_by_side", bare, foe="orc-raider", weapon_b="Claymore", armor_b="Byrnie")
    )
    assert re.search(r"Deals a round \S+ ▲ better, 4\.9 Takes a round \S+ ▲ better, 0\.6", page)
    assert "Seax, Kite Claymore in two hands, Byrnie" in page


def test_equipment_that_does_not_fit_is_said_so_and_nonsense_is_ignored(player):
    magus = player.makes("Magus")
    asked = {"weapon_a": "Claymore", "hand_a": "Kite", "hand_b": "Heater", "armor_a": "?", "foe": "?"}
    page = text_of(player.opens("mastery:side_by_side", magus, **asked))
    assert "Claymore in two hands leaves no use for the other hand." in page
    assert "A Magus uses no shield." in page
    assert "Against a Bandit Leader" in page


# A GM's


@pytest.fixture
def ambush(gm, campaign, player):
    """The second example: two Boars and a Thug."""
    player.joins(campaign, "Oda", player.uploads(ALDITH), player.uploads(BERIN))
    gm.submits("mastery:new_encounter", campaign)
    encounter = Encounter.objects.get()
    for key in ("boar", "thug"):
        gm.submits("mastery:add_group", campaign, encounter, creature=key)
    gm.submits("mastery:change_group", campaign, encounter.groups.get(name="Boar"), count=2)
    return encounter


def test_an_encounters_odds(gm, campaign, ambush):
    odds = text_of(loaded(gm, gm.opens("mastery:encounter", campaign, ambush)))
    assert odds.startswith("Difficulty Hard")
    assert chance("The party wins", odds) == pytest.approx(83.3, abs=2)
    assert chance("Someone falls", odds) == pytest.approx(47.1, abs=2)
    assert chance("Most at risk Aldith ?,", odds) == pytest.approx(47, abs=2)
    assert "Likely length 13 rounds Thug can hardly hurt anyone." in odds
    assert "Boar 3.6 1.1 Thug 5.4 0.3" in odds
    assert "As it is now" not in odds


def test_an_encounter_is_measured_against_the_rested_party_and_as_it_is(gm, campaign, player, ambush):
    player.taps(
        "mastery:change_gauge",
        player.user.characters.get(name="Berin"),
        gauge="health",
        how="lose",
        amount=99,
    )
    odds = text_of(gm.opens("mastery:encounter_odds", campaign, ambush))
    assert "Difficulty Hard" in odds
    assert "As it is now: Deadly" in odds


def test_the_editor_itself_simulates_nothing(gm, campaign, ambush, no_simulation):
    assert gm.opens("mastery:encounter", campaign, ambush, suggest="Hard").status_code == 200


def test_a_fight_that_is_too_large_or_has_no_party_says_so(gm, campaign, ambush, no_simulation):
    for group in ambush.groups.all():
        gm.submits("mastery:change_group", campaign, group, count=20)
    assert "That is 40 foes" in text_of(gm.opens("mastery:encounter_odds", campaign, ambush))
    gm.submits("mastery:new_encounter", empty := gm.starts_campaign())
    for route in ("mastery:encounter_odds", "mastery:suggestions"):
        assert "The odds need a party" in text_of(gm.opens(route, empty, empty.encounters.get()))


def test_a_suggestion_is_used_after_a_yes_and_has_the_odds_that_it_showed(gm, campaign, ambush):
    offered = loaded(gm, gm.opens("mastery:encounter", campaign, ambush, suggest="Fair"), "suggested")
    bands, name = re.search(
        r'name="bands"\s+value="([^"]*)"\s+aria-label="Use: ([^"]*)', markup_of(offered)
    ).groups()
    assert "2 × Boar" in text_of(gm.is_asked("mastery:use_suggestion", campaign, ambush, bands=bands))
    for _ in range(2):
        page = gm.submits("mastery:use_suggestion", campaign, ambush, bands=bands)
    assert (Encounter.objects.get().name, ambush.groups.count()) == (name, len(bands.split(",")))
    odds = text_of(loaded(gm, page))
    assert "Difficulty Fair" in odds
    assert chance("Someone falls", odds) == chance("someone falls", text_of(offered))


@pytest.mark.parametrize("bands", ["", "dragon:1", "boar:0", "boar:21", "boar:1,boar:1,boar:1"])
def test_a_forged_suggestion_changes_nothing(gm, campaign, ambush, bands):
    assert gm.submits("mastery:use_suggestion", campaign, ambush, bands=bands).status_code == 400
    assert ambush.groups.count() == 2


def test_the_odds_from_here_follow_the_fight_and_only_a_gm_has_them(gm, campaign, player, ambush):
    def odds():
        return text_of(loaded(gm, gm.opens("campaigns:table", campaign)))

    def takes_out(who):
        gm.taps("mastery:scene_step", campaign, who, "change-gauge", gauge="health", how="lose", amount=99)

    gm.submits("mastery:start_encounter", campaign, ambush, hidden=1)
    assert "From here" not in text_of(gm.opens("campaigns:table", campaign))
    AtTheTable(gm, campaign).begins_round()
    assert chance("The party wins", odds()) == pytest.approx(83.3, abs=2)
    assert "Hidden, and counted: Boar 1, Boar 2 and Thug" in odds()
    assert "data-lazy" not in markup_of(player.opens("campaigns:table", campaign))
    assert player.opens("mastery:odds_from_here", campaign).status_code == 403

    first, *others = campaign.foes.order_by("pk")
    gm.submits("campaigns:change_foe", campaign, first, change="show_as_foe")
    assert re.search("Difficulty Hard .* With only the shown foes it is Easy", odds())
    takes_out(first)
    assert odds().startswith("Difficulty Easy")
    takes_out(player.user.characters.get(name="Aldith"))
    assert "Already down, and not counted: Aldith." in odds()
    for each in others:
        takes_out(each)
    assert odds() == "No foe is standing."


def test_the_odds_from_here_say_that_conditions_stay_and_that_nobody_can_win(gm, campaign, ambush):
    gm.submits("mastery:start_encounter", campaign, ambush, hidden=1)
    assert "conditions" not in text_of(gm.opens("mastery:odds_from_here", campaign))
    befuddled = {"conditions": [{"name": "Disoriented", "tier": 1}]}
    campaign.foes.update(play=befuddled)
    Character.objects.update(play=befuddled)
    odds = text_of(gm.opens("mastery:odds_from_here", campaign))
    assert "The party wins under 1% Someone falls under 1%" in odds
    assert re.search("The conditions of Aldith, .* count for the whole fight. The fight may drag on.", odds)


def test_simulations_are_rate_limited(player, monkeypatch):
    monkeypatch.setattr(rate_limits, "SIMULATIONS", rate_limits.SIMULATIONS._replace(most=0))
    answer = loaded(player, player.opens("mastery:build", player.uploads(example("aldith")), 1))
    assert (answer.status_code, answer.text[:25]) == (429, "Too many simulated fights")


def test_a_simulation_holds_no_transaction(transactional_db, gm, campaign, player, ambush, monkeypatch):
    aldith, simulation, inside = player.user.characters.earliest("pk"), fight.Simulation, []
    monkeypatch.setattr(
        fight, "Simulation", lambda *sides: inside.append(connection.in_atomic_block) or simulation(*sides)
    )
    gm.submits("mastery:start_encounter", campaign, ambush, hidden=1)
    for visitor, *route in (
        (player, "mastery:odds_alone", aldith, 1),
        (player, "mastery:compared_odds", aldith),
        (gm, "mastery:encounter_odds", campaign, ambush),
        (gm, "mastery:suggestions", campaign, ambush),
        (gm, "mastery:odds_from_here", campaign),
    ):
        inside.clear()
        assert visitor.url(route[0], route[1:]).endswith("/odds/"), "The server gives these their own thread."
        visitor.opens(*route)
        assert set(inside) == {False}


def test_the_rulebook_has_the_method_and_the_stated_size(newcomer):
    page = text_of(newcomer.opens("mastery:reference", chapter="odds"))
    assert (
        f"{fight.MOST_CHARACTERS} characters against {fight.MOST_FOES} foes, with {fight.MOST_MINIONS} "
        in page
    )
