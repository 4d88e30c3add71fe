"""Every route, tried by every kind of visitor, with marker text planted wherever something is private."""

import re
from io import BytesIO
from urllib.parse import parse_qsl
from zipfile import ZipFile

from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from characters.accounts.models import Tally
from characters.games.mastery.pack.views import FORMS as PACK_FORMS
from characters.games.mastery.play.steps import STEPS
from characters.models import Campaign, Character, PlayStep, Receipt
from tests.visitor import statements_run, stored, text_of, undone

OWNER = {"owner"}
GM = {"gm"}
MEMBERS = {"owner", "gm", "fellow"}
SIGNED_IN = MEMBERS | {"former", "stranger", "host"}
ANYONE = SIGNED_IN | {"holder", "revoked", "anonymous"}
BY_LINK = {"holder"}  # The others try the link's route with a revoked token, or with a guess.
NOBODY = set()

# Who may GET them, who may POST to them, and the routes.
RIGHTS = [
    (ANYONE, NOBODY, "home characters new_character mastery:reference"),
    (ANYONE, ANYONE, "upload sign_in sign_up mastery:dice mastery:start"),
    (ANYONE, SIGNED_IN, "campaigns:list"),
    (BY_LINK, BY_LINK, "recover campaigns:join campaigns:come_back"),
    (GM, NOBODY, "campaigns:give_way_back campaigns:sharing"),
    (BY_LINK, NOBODY, "shared_sheet shared_sheet_json campaigns:shared_roster"),
    (BY_LINK, NOBODY, "campaigns:shared_roster_json"),
    (BY_LINK, NOBODY, "shared_sheet_portrait shared_roster_portrait"),
    (MEMBERS, NOBODY, "portrait campaigns:journal"),
    (NOBODY, OWNER, "set_portrait"),
    (NOBODY, MEMBERS, "campaigns:new_entry"),
    (OWNER | GM, NOBODY, "campaigns:entry"),
    (NOBODY, OWNER | GM, "campaigns:save_entry_text campaigns:change_entry campaigns:delete_entry"),
    (SIGNED_IN, NOBODY, "account"),
    (SIGNED_IN, SIGNED_IN, "campaigns:library"),
    (SIGNED_IN, NOBODY, "mastery:saved_items"),
    (SIGNED_IN, SIGNED_IN, "mastery:new_saved_item"),
    (GM, GM, "mastery:edit_saved_item"),  # The item is in the GM's library.
    (NOBODY, GM, "mastery:remove_saved_item"),
    (OWNER, OWNER, "mastery:new_item mastery:edit_item mastery:ability_bonuses"),
    (OWNER, OWNER, "mastery:use_item mastery:repair_item"),
    (NOBODY, OWNER, "mastery:load_ammunition"),
    (GM, GM, "campaigns:add_from_library"),
    (NOBODY, GM, "campaigns:save_to_library"),
    (SIGNED_IN, SIGNED_IN, "change_password"),
    (SIGNED_IN, SIGNED_IN, "replace_recovery_link"),
    (ANYONE, ANYONE, "sign_out"),
    (OWNER, NOBODY, "story house_rules seat sharing"),
    (OWNER, NOBODY, "mastery:class mastery:adjustments mastery:equipment mastery:improved"),
    (OWNER, NOBODY, "competencies:class competencies:traits competencies:improved"),
    (ANYONE, NOBODY, "mastery:compare"),
    (NOBODY, OWNER, "settle_clash set_look"),
    (NOBODY, GM, "campaigns:adopt campaigns:save_comment campaigns:rename"),
    (OWNER, NOBODY, "changes"),
    (MEMBERS, NOBODY, "campaigns:changes"),
    (OWNER, NOBODY, "character download history roll_log mastery:open"),
    (OWNER, NOBODY, "mastery:build mastery:confirm_plan mastery:sheet"),
    (ANYONE, ANYONE, "mastery:paper"),
    (OWNER, NOBODY, "mastery:plan mastery:proposal"),
    (NOBODY, OWNER, "mastery:cell mastery:set_goals mastery:drop_goal mastery:accept_plan"),
    (NOBODY, GM, "campaigns:undo_gift"),
    (ANYONE, NOBODY, "rules percentile:reference"),
    (NOBODY, ANYONE, "percentile:start"),
    (NOBODY, MEMBERS, "percentile:start_in"),
    (OWNER, NOBODY, "percentile:build percentile:skills percentile:sheet"),
    (OWNER, OWNER, "percentile:test"),
    (NOBODY, OWNER, "percentile:tracker_step competencies:tracker_step"),
    (GM, NOBODY, "percentile:table_drawer competencies:table_drawer"),
    (NOBODY, GM, "percentile:table_step competencies:table_step"),
    (NOBODY, OWNER, "percentile:set_attribute percentile:set_ml percentile:roll_attributes"),
    (NOBODY, OWNER, "percentile:improve percentile:change_skill percentile:define_skill"),
    (ANYONE, NOBODY, "party_template robots manifest service_worker offline"),
    (ANYONE, ANYONE, "invited forgotten_password reset_password"),  # A wrong link gets a page that says so.
    (SIGNED_IN, SIGNED_IN, "change_email"),
    (NOBODY, NOBODY, "erase"),  # The character is not a deleted one.
    (NOBODY, ANYONE, "upload_party"),
    (BY_LINK, NOBODY, "shared_sheet_text"),
    (SIGNED_IN, NOBODY, "downloads download_all"),
    (MEMBERS | {"former"}, NOBODY, "download_table"),  # Whoever has a character.
    (SIGNED_IN, SIGNED_IN, "delete_account"),
    (MEMBERS, NOBODY, "download_campaign download_roster"),
    (OWNER, NOBODY, "as_text"),
    (OWNER | GM, NOBODY, "seat_as_text"),
    (ANYONE, NOBODY, "competencies:reference"),
    (ANYONE, ANYONE, "competencies:start"),
    (MEMBERS, MEMBERS, "competencies:start_in"),
    (OWNER, NOBODY, "competencies:open competencies:build competencies:sheet competencies:maneuver"),
    (NOBODY, OWNER, "competencies:step competencies:set_points competencies:add_weapons competencies:roll"),
    (NOBODY, OWNER, "competencies:change_weapon competencies:settle_unconfirmed competencies:set_level"),
    (NOBODY, OWNER, "competencies:set_class competencies:change_background competencies:set_bonus"),
    (OWNER, OWNER, "delete restore mastery:edit_adjustment mastery:roll"),
    (NOBODY, OWNER, "duplicate undelete save_text set_house_rule undo redo share mastery:point"),
    (NOBODY, OWNER, "mastery:repeat mastery:settle_unconfirmed mastery:clear mastery:set_level"),
    (NOBODY, OWNER, "mastery:set_class mastery:set_tier mastery:entropic_form mastery:add_adjustment"),
    (NOBODY, OWNER, "mastery:remove_adjustment mastery:quick_roll mastery:add_weapon"),
    (NOBODY, OWNER, "mastery:remove_weapon mastery:set_style mastery:pair_weapon mastery:pair_mastery"),
    (NOBODY, OWNER, "mastery:pair_hallmark mastery:pair_defense mastery:set_worn"),
    (OWNER, NOBODY, "mastery:attributes mastery:abilities mastery:spells"),
    (OWNER, OWNER, "mastery:make_spell mastery:spend_the_rest"),
    (OWNER, NOBODY, "mastery:side_by_side mastery:why_built mastery:odds_alone mastery:compared_odds"),
    (NOBODY, OWNER, "mastery:choose_foe"),
    (GM, NOBODY, "mastery:encounter_odds mastery:suggestions mastery:odds_from_here"),
    (NOBODY, GM, "mastery:use_suggestion"),
    (NOBODY, OWNER, "mastery:work_out_hit mastery:cast mastery:undo_play mastery:save_roll"),
    (NOBODY, OWNER, " ".join(f"mastery:{name}" for name in STEPS)),
    (OWNER, NOBODY, "mastery:companions mastery:companion_drawer"),
    (OWNER, OWNER, "mastery:companion mastery:companion_figures"),
    (NOBODY, OWNER, "mastery:add_companion mastery:remove_companion"),
    (NOBODY, OWNER, "mastery:companion_roll mastery:companion_hit mastery:companion_step"),
    (ANYONE, ANYONE, "mastery:quick_build"),
    (MEMBERS, MEMBERS, "mastery:quick_build_in"),
    (NOBODY, ANYONE, "start_ready"),
    (NOBODY, MEMBERS, "campaigns:start_ready"),
    (NOBODY, OWNER, "mastery:take_remedy"),
    (NOBODY, OWNER, "mastery:attribute_points mastery:attribute_step"),
    (NOBODY, OWNER, "mastery:set_score mastery:buy_dice mastery:buy_suggested"),
    (
        NOBODY,
        OWNER,
        "mastery:roll_attribute_dice mastery:type_roll mastery:reroll_attribute mastery:clear_rolls",
    ),
    (NOBODY, OWNER, "mastery:swap_attributes mastery:roll_pools mastery:reroll_die mastery:type_die"),
    (
        NOBODY,
        OWNER,
        "mastery:set_pick mastery:set_alignment mastery:add_own_ability mastery:remove_own_ability",
    ),
    (NOBODY, OWNER, "mastery:learn_sample mastery:forget_spell mastery:set_grip mastery:add_grip"),
    (NOBODY, OWNER, "mastery:put_first mastery:wear mastery:hold_shield"),
    (OWNER, NOBODY, "mastery:pack mastery:shop"),
    (NOBODY, OWNER, " ".join(f"mastery:{name}" for name in PACK_FORMS)),
    (MEMBERS, NOBODY, "campaigns:handovers"),
    (MEMBERS, NOBODY, "campaigns:party campaigns:print campaigns:table campaigns:people"),
    (MEMBERS, NOBODY, "mastery:campaign_reference mastery:compare_in"),
    (MEMBERS, NOBODY, "percentile:campaign_reference competencies:campaign_reference"),
    (MEMBERS, MEMBERS, "campaigns:leave mastery:start_in"),
    (NOBODY, MEMBERS, "campaigns:rename_me"),
    (MEMBERS, OWNER, "campaigns:bring"),
    (MEMBERS, GM, "campaigns:rules"),
    (OWNER | GM, NOBODY, "campaigns:character"),
    (NOBODY, OWNER | GM, "campaigns:change_seat campaigns:save_epitaph"),
    (NOBODY, GM, "campaigns:set_starting_level"),
    (GM, GM, "campaigns:delete campaigns:remove campaigns:homebrew"),
    (NOBODY, GM, "campaigns:roll campaigns:set_role"),
    (NOBODY, GM, "campaigns:save_settings campaigns:replace_invitation campaigns:share_roster"),
    (NOBODY, GM, "campaigns:undelete campaigns:approve campaigns:ask_for_changes"),
    (GM, NOBODY, "campaigns:review mastery:scene_rests mastery:scene_changes"),
    # These answer any member, and act only on the member's own characters.
    (MEMBERS, NOBODY, "mastery:scene_drawer"),
    (NOBODY, MEMBERS, "mastery:scene_next mastery:scene_answer"),
    (NOBODY, OWNER | GM, "mastery:scene_attack mastery:scene_declare"),
    (GM, GM, "campaigns:give campaigns:end_session mastery:edit_foe mastery:edit_group"),
    (GM, GM, "mastery:new_creature mastery:edit_creature"),
    (GM, NOBODY, "mastery:encounters mastery:encounter mastery:creatures mastery:choose_foes"),
    (NOBODY, GM, "mastery:new_encounter mastery:save_encounter_text mastery:remove_encounter"),
    (NOBODY, GM, "mastery:add_group mastery:change_group mastery:start_encounter mastery:copy_encounter"),
    (NOBODY, GM, "mastery:copy_creature mastery:remove_creature mastery:add_foe campaigns:change_foes"),
    (
        NOBODY,
        GM,
        "campaigns:chances campaigns:ask_for_a_roll campaigns:dismiss_ask campaigns:approve_several",
    ),
    (NOBODY, GM, "campaigns:copy_foe campaigns:change_foe mastery:scene_round mastery:scene_end"),
    (NOBODY, GM, "mastery:scene_undo mastery:scene_rest mastery:scene_step"),
    (
        NOBODY,
        GM,
        "mastery:scene_rule mastery:scene_arrange",
    ),
    (NOBODY, OWNER, "campaigns:answer_ask"),
    (NOBODY, GM, "campaigns:save_gm_notes campaigns:hand_over campaigns:withdraw_homebrew"),
]
HOST = {"host"}
RIGHTS += [
    (HOST, HOST, "admin:index admin:app_list"),
    (HOST, NOBODY, "admin:jsi18n"),
    (HOST, HOST, "admin:accounts_user_changelist admin:rules_characterclass_changelist"),
    (HOST, HOST, "admin:characters_campaign_changelist admin:characters_character_changelist"),
    (HOST, HOST, "admin:rules_mastery_changelist admin:rules_progression_changelist"),
    (HOST, NOBODY, "admin:accounts_user_change admin:rules_characterclass_change"),
    (HOST, NOBODY, "admin:rules_mastery_change admin:rules_progression_change"),
    (HOST, HOST, "admin:accounts_user_link admin:accounts_user_delete"),
    (NOBODY, HOST, "admin:accounts_user_suspend"),
]
TABLE = {route: (may_get, may_post) for may_get, may_post, names in RIGHTS for route in names.split()}

MARKERS = {
    "PRIVATE-NOTE": OWNER,
    "SECRET-ROLL": GM,
    "HIDDEN-CHARACTER": GM | HOST,  # The admin lists every character's name.
    "HIDDEN-FOE": GM,
    "SECRET-ENCOUNTER": GM,
    "SECRET-ITEM": GM,
    "/ 987": GM,  # The health of a foe that the players know of.
    "SECRET-DIFFICULTY": GM,
    "GM-NOTE": GM,
    "GM-ENTRY": GM,
    "NOTE-TO-THE-GM": OWNER | GM,
    "OPEN-ENTRY": MEMBERS | BY_LINK,  # An invitation and a way back in both make their holder a member.
    "GM-COMMENT": OWNER | GM,
    "SHEET-NOTE": OWNER | GM | BY_LINK,
}


HOSTS_ROUTES = "config.admin.urls"  # It has all that others have, and the admin.


def routes(patterns=None, namespace="", names=()):
    for each in patterns or get_resolver(HOSTS_ROUTES).url_patterns:
        found = (*names, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, found)
        else:
            yield namespace + each.name, found


ROUTES = dict(routes())


def first_entry(route):
    if route.startswith("admin:rules_"):
        return apps.get_model("rules", route.split("_")[1]).objects.earliest("pk").pk
    return None


def address(world, route, role, character=None):
    token = {"holder": world.current, "revoked": world.revoked}.get(role, {}).get(
        re.sub("_(json|text|portrait)$", "", route), "a-guess"
    )
    game = "percentile" if route == "campaigns:start_ready" else route.partition(":")[0]
    campaign, usual = world.smaller_games.get(game, (world.campaign, world.hero))
    character = character or usual
    known = {
        "slug": character.slug,
        "campaign": campaign.slug,
        "token": token,
        "level": 3,
        "snapshot_id": character.cursor_id,
        "member_id": world.fellow_id,
        "seen": world.adjustment,
        "name": "encounter_notes" if "encounter" in route else "entry_text" if "entry" in route else "notes",
        "entry": world.entry.slug,
        "digest": world.hero.portrait,
        "encounter": world.encounter.slug,
        "group": world.group.slug,
        "creature": world.creature.slug,
        "item": world.item.slug,
        "key": "banking",
        "part": "classes",
        "kind": "xlsx",
        "game": "mastery",
        "uidb64": "MQ",
        "app_label": "rules",
        "object_id": world.hero.owner_id if "_user_" in route else first_entry(route),
        "maneuver": "block",
        "class_name": "orc",
        "foe": world.foe.slug,
        "who": (world.hero if route in ("mastery:scene_attack", "mastery:scene_declare") else world.foe).slug,
        "companion": world.companion,
        "step": {
            "mastery:scene_step": "gain-condition",
            "mastery:companion_step": "gain-condition",
        }.get(route, "add-counter"),
    }
    return (
        reverse(route, HOSTS_ROUTES, kwargs={name: known[name] for name in ROUTES[route]})
        + ("" if route.startswith("admin:") else "?key=Orc&concept=Berserker&what=defense")
        + ("&drawer=health" if route == "mastery:scene_drawer" else "")
    )


def form(world, route):
    """Enough for any form to get as far as the question of who is asking."""
    hero = world.hero
    values = dict(
        parse_qsl(
            "request_id=forged&add=Swords&key=Magus&level=2&text=Mine&name=Forged&attribute=Strength&tier=7&"
            "lower=Strength&"
            "weapon_type=Swords&grip=Two-handed&link=revoke&change=retire&revision=any&rules=any&step=1&use=any&own=any&batch=any&how=archive&role=gm&"
            "game=mastery&what=defense&value=False&weapon=Two-handed:Swords&thing=carried:Torch&other=Wisdom&"
            "pool=health&list_name=Formation&position=0"
        )
    )
    values |= {"character": hero.slug, "who": hero.slug, "seen": hero.cursor_id}
    values |= {"to": world.fellow_id}
    return values | {
        "mastery:accept_plan": {"based_on": hero.cursor_id, "points": "[]"},
        "competencies:step": {"more": "Spear"},
        "competencies:change_weapon": {"remove": "Spear"},
        "competencies:set_bonus": {"bonus": "STR", "value": 1},
        "competencies:roll": {"roll": "Stun"},
        "set_portrait": {"remove": 1},
        "campaigns:library": {"remove": "any"},
        "mastery:load_ammunition": {"thing": "any", "sort": "Dart"},
        "mastery:enchant": {"offer": "Enchant:Fire:Club"},
        "campaigns:save_to_library": {"key": "Fighter"},
        "mastery:wear": {"name": "Byrnie"},
        "mastery:hold_shield": {"name": "Kite"},
        "mastery:learn_sample": {"name": "Mend"},
        "mastery:change_gauge": {"gauge": "health", "how": "lose", "amount": 1},
        "mastery:change_xp": {"how": "set", "amount": 1},
        "mastery:change_purse": {"how": "gain", "amount": 1},
        "mastery:take_wealth": {"how": "take"},
        "mastery:buy": {"how": "take", "ware": "Torch"},
        "mastery:split": {"worth": 0},
        "mastery:undo_pack": {"change": 1},
        "mastery:sell_animal": {"companion": world.companion},
        "mastery:remove_bonus": {"source": "Blessing"},
        "mastery:take_hit": {"hit_type": "Fire", "to_health": 1},
        "mastery:work_out_hit": {"hit_type": "Fire", "attack": 1},
        "mastery:companion_hit": {"hit_type": "Fire", "attack": 1},
        "mastery:companion_step": {"name": "Prone"},
        "mastery:add_companion": {"creature": "wolf-beta"},
        "mastery:undo_play": {"change": 1},
        "mastery:set_ward": {"against": "Fire", "pool": 1},
        "mastery:roll_startle": {"dc": 6},
        "mastery:finish_spell": {"how": "drop"},
        "mastery:rest": {"name": "Bed Rest"},
        **{f"mastery:{verb}_condition": {"name": "Prone"} for verb in ("gain", "ease", "end", "hold")},
        **{f"mastery:count_{what}": {"by": 1} for what in ("use", "own")},
        "mastery:scene_step": {"name": "Prone"},
        "mastery:scene_attack": {"move": "stabilize", "moment": "1.0", "target": hero.slug},
        "mastery:scene_declare": {"phase": "Fast"},
        "mastery:scene_next": {"number": 9, "turn": hero.slug},
        "mastery:scene_arrange": {"sits_out": hero.slug},
        "mastery:scene_answer": {"entry": world.attack.pk, "part": "0"},
        "mastery:scene_rule": {"entry": world.attack.pk, "drop": 1},
        "mastery:scene_rest": {"name": "Bed Rest"},
        "mastery:scene_undo": {"change": 1},
        "mastery:next_round": {"number": 2},
        "mastery:scene_round": {"number": 2},
        "campaigns:copy_foe": {"copies": 1},
        "campaigns:change_foe": {"change": "hide"},
        "campaigns:change_foes": {"show": world.foe.slug},
        "mastery:add_group": {"creature": "boar"},
        "mastery:use_suggestion": {"bands": "boar:2"},
        "mastery:add_foe": {"creature": "boar"},
        "mastery:start_encounter": {"shown": 1},
        "campaigns:answer_ask": {"ask": world.asked.pk},
        "mastery:take_remedy": {"moves": "[]"},
        "start_ready": {"game": "percentile", "starter": "Poacher"},
        "campaigns:start_ready": {"starter": "Poacher"},
        "mastery:cell": {"add": "3 Axes"},
        "mastery:set_worn": {"what": "armor", "value": 3},
    }.get(route, {})


UNSEEN = (PlayStep, Receipt)  # A request that changes nothing leaves one of these, which no page shows.


def everything_stored(*but):
    ours = (model for model in apps.get_models() if not model.__module__.startswith("django."))
    with connection.cursor() as cursor:
        return [
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1").fetchall()
            for model in ours
            if model not in (Tally, *but)
        ]


def versions():
    return [
        list(model.objects.order_by("pk").values_list(column))
        for model, column in ((Character, "version"), (Campaign, "gm_version"))
    ]


def may_write(statements):
    """Only after a statement that is no plain read need the tables be compared."""
    reads = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")
    return any(not each.lstrip().startswith(reads) for each in statements)


def unpacked(answer):
    if not answer.content.startswith(b"PK"):
        return answer.content
    archive = ZipFile(BytesIO(answer.content))
    return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


def got_in(answer):
    if answer.content.startswith(b"event: gone"):
        return False
    sent_to_sign_in = answer.redirect_chain and answer.redirect_chain[0][0].startswith(reverse("sign_in"))
    return bool(
        not sent_to_sign_in and (answer.redirect_chain or answer.status_code not in (401, 403, 404, 405))
    )


def test_the_table_has_every_route():
    assert set(TABLE) == set(ROUTES)


def test_every_route_as_every_visitor(world):
    wrong, found, before = [], set(), everything_stored()
    versions_before, shown = versions(), everything_stored(*UNSEEN)
    for route, (may_get, may_post) in TABLE.items():
        values = form(world, route)
        for role, visitor in world.cast.items():
            url = address(world, route, role)
            for method, data, allowed in (("get", None, may_get), ("post", dict(values), may_post)):
                with undone(visitor), statements_run() as statements:
                    answer = visitor.posts(url, data) if data else visitor.client.get(url, follow=True)
                    changed = may_write(statements) and everything_stored() != before
                    is_unannounced = (
                        changed and versions() == versions_before and everything_stored(*UNSEEN) != shown
                    )
                attempt = f"{method} {route} as {role}"
                if got_in(answer) != (role in allowed) or (role in allowed and answer.status_code == 400):
                    wrong.append(f"{attempt}: status {answer.status_code}")
                if changed and (method == "get" or role not in allowed):
                    wrong.append(f"{attempt}: changed something")
                if is_unannounced and {"slug", "campaign"} & set(ROUTES[route]) and route != "duplicate":
                    wrong.append(f"{attempt}: changed something, and moved no version")
                seen = {marker for marker in MARKERS if marker.encode() in unpacked(answer)}
                wrong += [f"{attempt}: shows {marker}" for marker in seen if role not in MARKERS[marker]]
                found |= seen
    assert wrong == []
    assert found == set(MARKERS), "A marker that nobody sees proves nothing."


def test_open_sheets_and_a_known_address_do_not_reveal_what_is_private(world):
    Campaign.objects.update(open_sheets=True)
    fellow, shown = world.cast["fellow"], b""
    for route, (may_get, _) in TABLE.items():
        if may_get:
            shown += unpacked(fellow.client.get(address(world, route, "fellow"), follow=True))
        if "slug" in ROUTES[route]:
            url = address(world, route, "fellow", world.villain)
            assert not got_in(fellow.client.get(url, follow=True)), route
            assert not got_in(fellow.client.post(url, form(world, route), follow=True)), route
    assert {marker for marker in MARKERS if marker.encode() in shown} == {"SHEET-NOTE", "OPEN-ENTRY"}


def test_a_gm_of_another_campaign_has_no_reach_into_this_one(world):
    rival = world.cast["stranger"]
    world.campaign, fellow = (
        rival.starts_campaign(),
        Campaign.objects.earliest("pk").members.get(name="fellow"),
    )
    rival.submits("mastery:scene_round", world.campaign, number=1)
    before = everything_stored(Campaign)  # Its own campaign's version may move.
    for route in ("approve", "change_seat", "save_gm_notes", "hand_over"):
        assert (
            rival.submits(f"campaigns:{route}", world.campaign, world.hero, change="take_out").status_code
            == 404
        )
    for route in ("mastery:edit_foe", "campaigns:copy_foe", "campaigns:change_foe"):
        answer = rival.submits(route, world.campaign, world.foe, change="hide", copies=1)
        assert "Wolf" not in text_of(answer)
    for route, names in ROUTES.items():
        for name in {"encounter", "group", "creature"} & set(names):
            url = address(world, route, "stranger")
            in_the_library = url.replace(f"campaigns/{world.campaign.slug}", "library")
            for answer in (
                rival.client.get(url),
                *(rival.posts(each, form(world, route)) for each in (url, in_the_library)),
            ):
                assert not re.search("SECRET|HIDDEN|Ogre", answer.text), f"{route}, for another's {name}"
    for who in (world.hero, world.foe):
        assert rival.submits("mastery:scene_attack", world.campaign, who, move="other").status_code == 404
    assert "settled already" in text_of(
        rival.taps("mastery:scene_rule", world.campaign, entry=world.attack.pk, drop=1)
    )
    assert rival.submits("campaigns:remove", world.campaign, fellow.pk).status_code == 404
    assert rival.submits("campaigns:give", world.campaign, level="on", who=world.hero.slug).status_code == 422
    assert everything_stored(Campaign) == before


def test_anothers_snapshot_cannot_be_restored_into_ones_own_character(player, stranger):
    theirs, mine = player.makes("Magus"), stranger.makes()
    assert stranger.submits("restore", mine, theirs.cursor_id).status_code == 404


def test_a_form_from_another_site_is_turned_away(player):
    fighter, client = player.makes(), Client(enforce_csrf_checks=True)
    client.force_login(player.user)
    answer = client.post(reverse("mastery:point", args=[fighter.slug, 1]), {"add": "Swords"})
    assert answer.status_code == 403
    assert "Nothing was changed" in text_of(answer)
    assert not stored(fighter).choices.ledger
