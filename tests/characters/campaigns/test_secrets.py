"""Nothing that a GM keeps secret reaches anyone else.

A new route that only a GM may post to fails here until `in_secret` or `in_the_open` uses it. A new page or
download is searched as soon as it is in the table of access.
"""

import re

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.urls import resolve

from characters.core.db.texts import revision
from characters.models import Ask, Encounter, Foe, Grant, PlayStep
from tests.characters.games.mastery.test_item_pages import EMBERFANG
from tests.characters.web.test_access import GM, TABLE, address, unpacked
from tests.factories import MasteryCharacterFactory, UserFactory
from tests.fighting import AtTheTable
from tests.photos import photo, upload_of
from tests.rules.mastery.test_play import hero as hero_like
from tests.scenario import FOE, example
from tests.visitor import Visitor, hidden, stored, text_of

# Each secret is a word or a number that nothing else on a page would be.
SECRETS = {
    "a hidden foe's name": "Skulker",
    "a hidden sheet's name": "HIDDEN-CHARACTER",
    "the name of a foe that was hidden again": "Turncoat",
    "the name of a hidden foe that was removed": "Passerby",
    "a shown foe's health": r"\b(987|98[0-6])\b",
    "a shown sheet's health": r"\b(of|/) 4(0|1)\d\b",
    "a shown sheet's class": r"Gnome\W+6",
    "a hidden attack's total": r"\b7[3-9]\d\b",
    "a hidden attack's type": r"against Puncturing\b(?!:)|\d Puncturing\b(?! *<)",
    "a secret difficulty": r"against 14 \(Ambitious\)|Ambitious \(14\)\.",
    "the DC that was resisted": r"\b643\b",
    "a foe's companion": "FOE-HOUND",
    "a foe's weapon": "FOE-WEAPON",
    "a foe's defense and resistance": r"less 5[5-9]\d\b",
    "a foe's counter": "FOE-COUNTER",
    "a foe's gear": "FOE-GEAR",
    "a secret free roll": r"\bd877\b",
    "an encounter's name": "Lurkers",
    "an encounter's notes": "ENCOUNTER-NOTE",
    "GM notes": "GM-NOTE",
    "a journal entry for GMs": "GM-ENTRY|SECRET-PLOT",
    "a guest's way back in": r"way-back/|/back/\d",
    "a draft of a comment": "DRAFT-COMMENT",
}
LURKING = {"attack-1-dice": "d2 + 731", "attack-1-damage": "Puncturing"}
# These differ each time that a page is drawn or a file is written.
INCIDENTAL = (
    r'name="(csrfmiddlewaretoken|request_id)"\s+value="[^"]*"|<time[^>]*>[^<]*|\d{4}-\d\d-\d\dT[\d:]+Z'
    r"|just now|\d+\sminutes? ago"
)


def all_that_others_get(world):
    """Every page, stream and download, by role and route."""
    found = {}
    for role in ("owner", "fellow", "holder"):
        for route in (route for route, (may_get, _) in TABLE.items() if role in may_get):
            is_about_this_table = re.search("campaign|shared|download|roster|seat|changes", route)
            if is_about_this_table or route in (
                "mastery:sheet",
                "mastery:build",
                "mastery:odds_alone",
                "mastery:side_by_side",
                "mastery:compared_odds",
                "roll_log",
                "history",
                "characters",
                "as_text",
            ):
                url = address(world, route, role) + ("&drawer=changes" if route == "mastery:sheet" else "")
                text = unpacked(world.cast[role].client.get(url, follow=True)).decode(errors="replace")
                found[role, route] = re.sub(INCIDENTAL, "", text)
    for game, (campaign, character) in world.smaller_games.items():
        own = [(route, character) for route in (f"{game}:sheet", "roll_log", "changes")]
        shared = (
            "campaigns:table",
            "campaigns:party",
            "campaigns:print",
            "campaigns:changes",
            "download_campaign",
        )
        for route, about in (*own, *((route, campaign) for route in shared)):
            answer = world.cast["owner"].opens(route, about)
            assert answer.status_code == 200
            found[f"a player of {game}", route] = re.sub(
                INCIDENTAL, "", unpacked(answer).decode(errors="replace")
            )
    return found


@pytest.fixture(autouse=True)
def small_ids(db):
    """PostgreSQL's ids grow from test to test, and one on a page could be mistaken for a secret number."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


@pytest.fixture
def table(world):
    """`world` with open sheets and a shown foe that has a sheet. It notes the routes that the GM uses."""
    gm, campaign = world.cast["gm"], world.campaign
    choices = hero_like("Gnome", pool_dice={"health": (1, 1, 4, 400)}).choices
    world.shown = MasteryCharacterFactory(owner=gm.user, name="Tinker", choices=choices)
    gm.joins(campaign, "keeper", world.shown, hidden=True)
    gm.submits("campaigns:change_seat", campaign, world.shown, change="show_as_foe")
    world.smaller_foes = {}
    for game, file in (("percentile", "climber"), ("competencies", "swordswoman")):
        small = world.smaller_games[game][0]
        foes = world.smaller_foes[game] = [
            gm.uploads(example(file) | {"name": name}) for name in ("Bandit", "Skulker")
        ]
        gm.joins(small, "keeper", *foes, hidden=True)
        gm.submits("campaigns:change_seat", small, foes[0], change="show_as_foe")
        gm.submits("campaigns:save_settings", small, open_sheets="on")
    world.used, posts = set(), gm.posts

    def noting(url, *rest, **options):
        answer = posts(url, *rest, **options)
        assert answer.status_code == 200, text_of(answer)
        world.used.add(resolve(url.partition("?")[0]).view_name)
        return answer

    gm.posts = noting
    gm.submits("campaigns:save_settings", campaign, open_sheets="on")
    # Players learn that a shown foe is hurt, and nothing of its later wounds. No rest heals this much.
    for foe in (world.foe, world.shown):
        gm.taps("mastery:scene_step", campaign, foe, "change-gauge", gauge="health", how="lose", amount=200)
    return world


def new_foe(gm, campaign, name, **stats):
    gm.makes_foe(campaign, name, **stats)
    return Foe.objects.get(name=name)


def prepares_in_secret(gm, campaign):
    gm.submits("mastery:new_encounter", campaign, name="Lurkers")
    encounter, skulker = Encounter.objects.latest("pk"), campaign.creatures.get(name="Skulker")
    gm.writes("mastery:save_encounter_text", campaign, encounter, "encounter_notes", text="ENCOUNTER-NOTE")
    gm.submits("mastery:use_suggestion", campaign, encounter, bands="boar:2")
    gm.submits("mastery:change_group", campaign, encounter.groups.get(), remove=1)
    gm.submits("mastery:add_group", campaign, encounter, creature=skulker.slug)
    group = encounter.groups.get()
    assert "Skulker" in gm.opens("mastery:encounter_odds", campaign, encounter).text
    gm.submits("mastery:change_group", campaign, group, count=2)
    gm.submits("mastery:edit_group", campaign, group, name="Skulker", **FOE | {"health": 5})
    gm.submits("mastery:edit_creature", campaign, skulker, name="Skulker", **FOE | {"health": 6})
    gm.submits("mastery:copy_encounter", campaign, encounter)
    gm.submits("mastery:copy_creature", campaign, skulker)
    gm.submits("mastery:start_encounter", campaign, encounter, hidden=1)
    gm.submits("mastery:add_foe", campaign, creature=skulker.slug)
    gm.submits("campaigns:change_foes", campaign, remove=Foe.objects.latest("pk").slug)
    gm.submits("mastery:remove_creature", campaign, skulker)
    gm.submits("mastery:remove_encounter", campaign, campaign.encounters.earliest("pk"))


def writes_in_secret(gm, campaign):
    for is_deleted in (True, False):
        gm.submits("campaigns:new_entry", campaign, secret=1)
        entry = campaign.journal.latest("pk")
        for name in ("entry_title", "entry_text"):
            gm.writes("campaigns:save_entry_text", campaign, entry, name, text="SECRET-PLOT")
        gm.submits("campaigns:change_entry", campaign, entry, date="2031-05-04")
        if is_deleted:
            gm.submits("campaigns:delete_entry", campaign, entry)


def fights_in_secret(keeper, skulker, villain):
    """Hidden foes take turns and fight each other, and the GM works on an attack that waits for a player."""
    keeper.taps("declare", skulker, phase="Fast")
    keeper.taps("arrange", number=1, turn=skulker.slug)
    keeper.taps("declare", skulker, ap=1)
    keeper.attacks(villain, skulker, move="other", trial="Wisdom", dc=99, condition="Impaired")
    keeper.undoes("Impaired")
    keeper.ends_turn(skulker)
    keeper.taps("arrange", sits_out=villain.slug)
    keeper.taps("arrange", takes_part=villain.slug)
    keeper.taps("rule", **keeper.ruling_form(rework=1, **{"0-total": 11}))


def fights_in_the_open(world):
    """Gives what the GM reads meanwhile. The players are searched while each attack waits, too."""
    gm, campaign, hero = world.cast["gm"], world.campaign, world.hero
    keeper, oda = AtTheTable(gm, campaign), AtTheTable(world.cast["owner"], campaign)
    keeper.answers()
    tough = FOE | {"health": 986, "attack-1-name": "FOE-WEAPON", "defense": "d2 + 555"}
    gm.submits("mastery:edit_foe", campaign, world.foe, name="Wolf", **tough)
    keeper.begins_round()
    answers = [oda.attacks(hero, world.foe)]
    keeper.attacks(world.foe, hero, total=2)
    keeper.attacks(Foe.objects.filter(name="Skulker").earliest("pk"), hero)
    keeper.attacks(world.shown, hero, move="other", trial="Wisdom", dc=643)
    seen = keeper.page
    while keeper.waiting:
        answers.append(text_of(oda.visitor.opens("mastery:sheet", hero)))
        if "Something attacks you" in answers[-1]:
            keeper.applies(**{"0-health": 1})
        else:
            answers.append(oda.answers())
    assert [what for what, pattern in SECRETS.items() if re.search(pattern, " ".join(answers))] == []
    for name in ("Turncoat", "Passerby"):
        foe = new_foe(gm, campaign, name)
        gm.submits("campaigns:change_foe", campaign, foe, change="show_as_foe")
        keeper.attacks(foe, hero, total=2)
        keeper.answers()
        gm.submits("campaigns:change_foe", campaign, foe, change="hide")
    gm.submits("campaigns:change_foe", campaign, foe, change="take_out")
    keeper.taps("end")
    keeper.taps("rest", name="Bed Rest")
    keeper.begins_round(startled="foes")
    return seen


def in_secret(world):
    """All that a GM can do without a player's knowing."""
    gm, campaign, hero = world.cast["gm"], world.campaign, world.hero
    keeper, guest = AtTheTable(gm, campaign), campaign.members.get(name="Locked out")
    assert "/back/" in gm.opens("campaigns:give_way_back", campaign, guest.pk).text
    skulker = new_foe(gm, campaign, "Skulker")
    gm.submits("mastery:edit_foe", campaign, skulker, name="Skulker", **FOE | LURKING)
    gm.submits("mastery:edit_foe", campaign, world.foe, name="Wolf", **FOE | {"health": 986})
    for foe in (skulker, world.villain):
        gm.submits("campaigns:copy_foe", campaign, foe, copies=1)
    gm.submits("campaigns:change_foe", campaign, Foe.objects.latest("pk"), change="take_out")
    assert "Skulker" in gm.opens("mastery:odds_from_here", campaign).text
    prepares_in_secret(gm, campaign)
    gm.submits("mastery:edit_saved_item", world.item, **EMBERFANG)
    gm.submits("mastery:remove_saved_item", world.item)
    writes_in_secret(gm, campaign)
    gm.submits("set_portrait", world.villain, picture=upload_of(photo(colour="green")))
    for foe in (skulker, world.foe, world.villain, world.shown):
        gm.taps("mastery:scene_step", campaign, foe, "change-gauge", gauge="health", how="lose", amount=3)
        gm.taps("mastery:scene_step", campaign, foe, "gain-condition", name="Prone")
        gm.taps("mastery:scene_undo", campaign, change=PlayStep.objects.latest("pk").pk)
    for owner in (world.villain, world.shown):
        gm.submits("mastery:add_companion", owner, creature="wolf-beta")
        hound = stored(owner).character.play["companions"][0]["id"]
        gm.taps("mastery:companion", owner, hound, name="FOE-HOUND")
        gm.taps("mastery:companion_roll", owner, hound, what="attribute:Wisdom")
        row = f"{owner.slug}-{hound}"
        gm.taps("mastery:scene_step", campaign, row, "take-hit", to_health=2)
        keeper.attacks(row, skulker, move="other", total=500, type="Piercing")
        gm.taps("mastery:scene_rule", campaign, entry=keeper.waiting.last().pk, drop=1)
    gm.taps("mastery:rest", world.shown, name="Good Night’s Rest")
    gm.taps("mastery:reroll_die", world.shown, pool="health", tier=1)
    gm.taps("mastery:roll_pools", world.villain)
    gm.taps("mastery:set_tier", world.shown, attribute="Wisdom", tier=5)
    fights_in_secret(keeper, skulker, world.villain)
    trial = {"trial": "attribute:Wisdom", "difficulty": 14}
    gm.taps("campaigns:chances", campaign, who=hero.slug, **trial)
    gm.submits("campaigns:roll", campaign, who=[hero.slug, world.shown.slug], secret=1, **trial)
    gm.submits("campaigns:ask_for_a_roll", campaign, who=world.villain.slug, **trial)
    gm.submits("campaigns:dismiss_ask", campaign, batch=Ask.objects.latest("pk").batch)
    gm.writes("campaigns:save_gm_notes", campaign, hero, text="GM-NOTE, again", over="GM-NOTE")
    gm.writes("campaigns:save_comment", campaign, hero, text="DRAFT-COMMENT")
    for game, (small, character) in world.smaller_games.items():
        shown, unseen = world.smaller_foes[game]
        for foe in (shown, unseen):
            gm.taps(f"{game}:table_step", small, foe, "add-counter", name="FOE-COUNTER", most=9)
            gm.taps(f"{game}:tracker_step", foe, "add-item", name="FOE-GEAR")
            gm.taps(
                f"{game}:table_step", small, foe, "change-counter", name="FOE-COUNTER", how="set", amount=1
            )
            gm.taps(f"{game}:table_step", small, foe, "undo", change=PlayStep.objects.latest("pk").pk)
        gm.taps(f"{game}:table_step", small, unseen, "roll", dice="d877")
        for who in (shown, character):
            gm.taps(f"{game}:table_step", small, who, "roll", dice="d877", secret=1)


def in_the_open(world):
    """All else that a GM can do. The players see something of it, but none of the secrets."""
    gm, campaign, hero = world.cast["gm"], world.campaign, world.hero
    lurkers = campaign.encounters.get()
    gm.submits("mastery:change_group", campaign, lurkers.groups.get(), remove=1)
    gm.submits("mastery:add_group", campaign, lurkers, creature="boar")
    gm.submits("mastery:start_encounter", campaign, lurkers, shown=1)
    gm.taps("mastery:quick_roll", world.shown, what="attribute:Endurance", target=643)
    gm.taps("mastery:scene_step", campaign, hero, "take-hit", hit_type="Puncturing", to_health=1)
    trial = {"trial": "attribute:Wisdom", "difficulty": 14, "who": hero.slug}
    gm.submits("campaigns:roll", campaign, secret_difficulty="on", **trial)
    gm.submits("campaigns:ask_for_a_roll", campaign, secret_difficulty="on", **trial)
    gm.submits("campaigns:roll", campaign, **trial)
    gm.submits("campaigns:ask_for_a_roll", campaign, secret_difficulty="on", **trial)
    world.cast["owner"].submits("campaigns:answer_ask", hero, ask=Ask.objects.latest("pk").pk)
    gm.submits("campaigns:give", campaign, level="on", who=hero.slug)
    gm.submits("campaigns:undo_gift", campaign, batch=Grant.objects.latest("pk").batch)
    gm.submits(
        "campaigns:give", campaign, awards="on", who=hero.slug, pool="skill", points=1, reason="Bridge"
    )
    page = gm.opens("campaigns:review", campaign)
    gm.submits("campaigns:approve_several", campaign, rules=hidden(page, "rules"))
    gm.approves(campaign, hero)
    seen = {name: hidden(gm.opens("campaigns:character", campaign, hero), name) for name in ("seen", "rules")}
    gm.submits(
        "campaigns:ask_for_changes", campaign, hero, text="No", revision=revision("DRAFT-COMMENT"), **seen
    )
    gm.submits("campaigns:adopt", campaign, hero, own="nothing")
    key = gm.adds_homebrew(campaign, "masteries", name="Sailing", kind="skill")
    gm.changes_homebrew(campaign, "masteries", key, how="archive")
    gm.submits("campaigns:save_to_library", campaign, "masteries", key=key)
    gm.submits("campaigns:add_from_library", campaign, add=gm.user.saved_entries.get().slug)
    gm.submits("campaigns:rules", campaign, banking="False")
    gm.writes("campaigns:rename", campaign, text="The Ford", over=campaign.name)
    gm.submits("campaigns:set_starting_level", campaign, level=3)
    gm.submits("campaigns:replace_invitation", campaign)
    gm.submits("campaigns:share_roster", campaign, link="make")
    gm.joins(campaign, "keeper", gift := gm.makes(name="Squire"))
    gm.submits("campaigns:hand_over", campaign, gift, to=world.fellow_id)
    Visitor(UserFactory()).joins(campaign, "Leaver")
    leaver = campaign.members.get(name="Leaver").pk
    gm.submits("campaigns:set_role", campaign, leaver, role="gm")
    gm.submits("campaigns:remove", campaign, leaver)
    gm.submits("campaigns:end_session", campaign, who=hero.slug, xp=5, rest="Bed Rest")
    for route in ("campaigns:delete", "campaigns:undelete"):
        gm.submits(route, world.smaller_games["percentile"][0])


def test_nothing_that_a_gm_does_tells_a_secret(table):
    before = all_that_others_get(table)
    in_secret(table)
    after = all_that_others_get(table)
    assert [place for place in before if before[place] != after[place]] == []

    gm, campaign = table.cast["gm"], table.campaign
    sheets = (gm.opens("campaigns:character", campaign, each) for each in (table.hero, table.shown))
    seen_by_the_gm = "".join(each.text for each in sheets)
    for route in ("campaigns:people", "campaigns:journal"):
        seen_by_the_gm += gm.opens(route, campaign).text
    for small, _ in table.smaller_games.values():
        seen_by_the_gm += gm.opens("campaigns:table", small).text
    seen_by_the_gm += fights_in_the_open(table)
    in_the_open(table)
    only_for_gms = {route for route, (_, may_post) in TABLE.items() if may_post == GM}
    assert only_for_gms - table.used == set(), "Use each new route in `in_secret` or `in_the_open`."
    for (role, route), text in all_that_others_get(table).items():
        told = [what for what, pattern in SECRETS.items() if re.search(pattern, text)]
        assert told == [], f"{route} as {role}"

    seen_by_the_gm += "".join(gm.opens("campaigns:table", campaign, page=page).text for page in (1, 2))
    unseen = [what for what, pattern in SECRETS.items() if not re.search(pattern, seen_by_the_gm)]
    assert unseen == [], "A secret that not even the GM sees proves nothing."
