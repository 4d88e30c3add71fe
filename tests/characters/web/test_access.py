"""Every route, tried by every kind of visitor, with marker text planted wherever something is private."""

from io import BytesIO
from urllib.parse import parse_qsl
from zipfile import ZipFile

from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from characters.accounts.models import Tally
from characters.games.mastery.play.steps import STEPS
from characters.models import Campaign
from characters.models.campaigns import Versions
from tests.visitor import statements_run, stored, text_of, undone

OWNER = {"owner"}
GM = {"gm"}
MEMBERS = {"owner", "gm", "fellow"}
SIGNED_IN = MEMBERS | {"former", "stranger"}
ANYONE = SIGNED_IN | {"holder", "revoked", "anonymous"}
BY_LINK = {"holder"}  # The others try the link's route with a revoked token, or with a guess.
NOBODY = set()

# Who may GET them, who may POST to them, and the routes.
RIGHTS = [
    (ANYONE, NOBODY, "home characters new_character mastery:reference"),
    (ANYONE, ANYONE, "upload sign_in sign_up mastery:dice mastery:start"),
    (ANYONE, SIGNED_IN, "campaigns:list"),
    (BY_LINK, BY_LINK, "recover campaigns:join"),
    (BY_LINK, NOBODY, "shared_sheet shared_sheet_json campaigns:shared_roster"),
    (BY_LINK, NOBODY, "campaigns:shared_roster_json"),
    (SIGNED_IN, NOBODY, "account"),
    (SIGNED_IN, SIGNED_IN, "change_password"),
    (SIGNED_IN, SIGNED_IN, "sign_out replace_recovery_link"),
    (OWNER, NOBODY, "poll story house_rules seat sharing"),
    (OWNER, NOBODY, "mastery:class mastery:adjustments mastery:equipment mastery:improved"),
    (OWNER, NOBODY, "competencies:class competencies:traits competencies:improved"),
    (ANYONE, NOBODY, "mastery:compare"),
    (NOBODY, OWNER, "settle_clash set_look"),
    (NOBODY, GM, "campaigns:adopt campaigns:save_comment campaigns:rename"),
    (SIGNED_IN, NOBODY, "mastery:old_homebrew percentile:old_homebrew competencies:old_homebrew"),
    (OWNER, NOBODY, "character download details history confirm_undo roll_log mastery:open"),
    (OWNER, NOBODY, "mastery:build mastery:confirm_plan mastery:sheet"),
    (ANYONE, ANYONE, "mastery:paper"),
    (OWNER, NOBODY, "mastery:plan mastery:proposal"),
    (NOBODY, OWNER, "mastery:cell mastery:set_goals mastery:drop_goal mastery:accept_plan"),
    (NOBODY, GM, "campaigns:take_back"),
    (ANYONE, NOBODY, "rules percentile:reference"),
    (NOBODY, ANYONE, "percentile:start"),
    (NOBODY, MEMBERS, "percentile:start_in"),
    (OWNER, NOBODY, "percentile:build percentile:skills percentile:sheet"),
    (OWNER, OWNER, "percentile:test"),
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
    (OWNER, NOBODY, "mastery:attributes mastery:picks mastery:spells"),
    (OWNER, OWNER, "mastery:make_spell mastery:spend_the_rest"),
    (OWNER, NOBODY, "mastery:side_by_side"),
    (NOBODY, OWNER, "mastery:work_out_hit mastery:cast mastery:take_back mastery:save_roll"),
    (NOBODY, OWNER, " ".join(f"mastery:{name}" for name in STEPS)),
    (ANYONE, ANYONE, "mastery:quick_build"),
    (MEMBERS, MEMBERS, "mastery:quick_build_in"),
    (NOBODY, ANYONE, "start_ready"),
    (NOBODY, MEMBERS, "campaigns:start_ready"),
    (NOBODY, OWNER, "mastery:take_remedy"),
    (NOBODY, OWNER, "mastery:attribute_points mastery:set_score mastery:buy_dice mastery:buy_suggested"),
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
    (NOBODY, OWNER, "mastery:learn_sample mastery:forget_spell mastery:set_grip mastery:count_weapon"),
    (NOBODY, OWNER, "mastery:put_first mastery:wear mastery:hold_shield mastery:add_item mastery:count_item"),
    (NOBODY, OWNER, "mastery:pack_item"),
    (MEMBERS, NOBODY, "campaigns:party campaigns:poll campaigns:print campaigns:table campaigns:people"),
    (MEMBERS, NOBODY, "mastery:campaign_reference mastery:compare_in"),
    (MEMBERS, MEMBERS, "campaigns:leave mastery:start_in"),
    (NOBODY, MEMBERS, "campaigns:rename_me"),
    (MEMBERS, OWNER, "campaigns:bring"),
    (MEMBERS, GM, "campaigns:rules"),
    (OWNER | GM, NOBODY, "campaigns:character"),
    (NOBODY, OWNER | GM, "campaigns:change_seat"),
    (GM, GM, "campaigns:delete campaigns:remove campaigns:homebrew"),
    (NOBODY, GM, "campaigns:level_up campaigns:award campaigns:roll campaigns:set_role"),
    (NOBODY, GM, "campaigns:save_settings campaigns:replace_invitation campaigns:share_roster"),
    (NOBODY, GM, "campaigns:undelete campaigns:approve campaigns:ask_for_changes"),
    (MEMBERS, NOBODY, "campaigns:news"),
    (GM, NOBODY, "campaigns:review mastery:scene_drawer mastery:scene_rest"),
    (GM, GM, "campaigns:end_session campaigns:new_foe campaigns:edit_foe"),
    (
        NOBODY,
        GM,
        "campaigns:chances campaigns:ask_for_a_roll campaigns:dismiss_ask campaigns:approve_several",
    ),
    (NOBODY, GM, "campaigns:copy_foe campaigns:change_foe mastery:scene_roll mastery:scene_apply"),
    (NOBODY, GM, "mastery:scene_take_back mastery:scene_all mastery:scene_step"),
    (NOBODY, OWNER, "campaigns:answer_ask"),
    (NOBODY, GM, "campaigns:save_gm_notes campaigns:hand_over campaigns:withdraw_homebrew"),
]
TABLE = {route: (may_get, may_post) for may_get, may_post, names in RIGHTS for route in names.split()}

MARKERS = {
    "PRIVATE-NOTE": OWNER,
    "SECRET-ROLL": GM,
    "HIDDEN-CHARACTER": GM,
    "HIDDEN-FOE": GM,
    "/ 987": GM,  # The health of a foe that the players know of.
    "SECRET-DIFFICULTY": GM,
    "GM-NOTE": GM,
    "GM-COMMENT": OWNER | GM,
    "SHEET-NOTE": OWNER | GM | BY_LINK,
}


def routes(patterns=None, namespace="", names=()):
    for each in patterns or get_resolver().url_patterns:
        found = (*names, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, found)
        else:
            yield namespace + each.name, found


ROUTES = dict(routes())


def address(world, route, role, character=None):
    token = {"holder": world.current, "revoked": world.revoked}.get(role, {}).get(
        route.removesuffix("_json").removesuffix("_text"), "a-guess"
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
        "name": "notes",
        "key": "banking",
        "part": "classes",
        "kind": "xlsx",
        "game": "mastery",
        "uidb64": "MQ",
        "maneuver": "block",
        "class_name": "orc",
        "foe": world.foe.slug,
        "who": world.foe.slug,
        "step": "next-round" if route == "mastery:scene_all" else "gain-condition",
    }
    # A poll from a current page that has no row or roll yet, so that it brings them all.
    version = Versions.seen_by(role == "gm", campaign.gm_pulse, campaign.pulse, campaign.minor_steps)
    seen = f"&seen={version.of_the_table}" * (route == "campaigns:news")
    return (
        reverse(route, kwargs={name: known[name] for name in ROUTES[route]})
        + f"?key=Orc&concept=Berserker&what=defense{seen}"
    )


def form(world, route):
    """Enough for any form to get as far as the question of who is asking."""
    hero = world.hero
    values = dict(
        parse_qsl(
            "request_id=forged&add=Swords&key=Magus&level=2&text=Mine&name=Forged&attribute=Strength&tier=7&"
            "weapon_type=Swords&grip=Two-handed&link=revoke&change=retire&revision=any&rules=any&step=1&use=any&own=any&batch=any&how=archive&role=gm&"
            "game=mastery&what=defense&value=False&weapon=Two-handed:Swords&item=carried:Torch&other=Wisdom&"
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
        "mastery:wear": {"name": "Byrnie"},
        "mastery:hold_shield": {"name": "Kite"},
        "mastery:learn_sample": {"name": "Mend"},
        "mastery:change_gauge": {"gauge": "health", "how": "lose", "amount": 1},
        "mastery:change_xp": {"how": "set", "amount": 1},
        "mastery:change_purse": {"coin": "sp", "how": "set", "amount": 1},
        "mastery:remove_bonus": {"source": "Blessing"},
        "mastery:take_hit": {"hit_type": "Fire", "to_health": 1},
        "mastery:work_out_hit": {"hit_type": "Fire", "attack": 1},
        "mastery:take_back": {"change": 1},
        "mastery:rest": {"name": "Bed Rest"},
        **{f"mastery:{verb}_condition": {"name": "Prone"} for verb in ("gain", "ease", "end", "hold")},
        **{f"mastery:count_{what}": {"by": 1} for what in ("use", "own")},
        "mastery:scene_step": {"name": "Prone"},
        "mastery:scene_roll": {"attack": world.foe.slug},
        "mastery:scene_apply": {"target": hero.slug, "hit_type": "Fire", "attack": 1},
        "mastery:scene_take_back": {"sent": "any"},
        "campaigns:copy_foe": {"copies": 1},
        "campaigns:answer_ask": {"ask": world.asked.pk},
        "mastery:take_remedy": {"moves": "[]"},
        "start_ready": {"game": "percentile", "starter": "Poacher"},
        "campaigns:start_ready": {"starter": "Poacher"},
        "mastery:cell": {"add": "3 Axes"},
        "mastery:set_worn": {"what": "armor", "value": 3},
    }.get(route, {})


def everything_stored():
    ours = (model for model in apps.get_models() if not model.__module__.startswith("django."))
    with connection.cursor() as cursor:
        return [
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1").fetchall()
            for model in ours
            if model is not Tally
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
    sent_to_sign_in = answer.redirect_chain and answer.redirect_chain[0][0].startswith(reverse("sign_in"))
    return bool(
        not sent_to_sign_in and (answer.redirect_chain or answer.status_code not in (401, 403, 404, 405))
    )


def test_the_table_has_every_route():
    assert set(TABLE) == set(ROUTES)


def test_every_route_as_every_visitor(world):
    wrong, found, before = [], set(), everything_stored()
    for route, (may_get, may_post) in TABLE.items():
        values = form(world, route)
        for role, visitor in world.cast.items():
            url = address(world, route, role)
            for method, data, allowed in (("get", None, may_get), ("post", dict(values), may_post)):
                with undone(visitor), statements_run() as statements:
                    answer = visitor.posts(url, data) if data else visitor.client.get(url, follow=True)
                    changed = may_write(statements) and everything_stored() != before
                attempt = f"{method} {route} as {role}"
                if got_in(answer) != (role in allowed) or (role in allowed and answer.status_code == 400):
                    wrong.append(f"{attempt}: status {answer.status_code}")
                if changed and (method == "get" or role not in allowed):
                    wrong.append(f"{attempt}: changed something")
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
    assert {marker for marker in MARKERS if marker.encode() in shown} == {"SHEET-NOTE"}


def test_a_gm_of_another_campaign_has_no_reach_into_this_one(world):
    rival = world.cast["stranger"]
    world.campaign, fellow = (
        rival.starts_campaign(),
        Campaign.objects.earliest("pk").members.get(name="fellow"),
    )
    before = everything_stored()
    for route in ("approve", "change_seat", "save_gm_notes", "hand_over"):
        assert (
            rival.submits(f"campaigns:{route}", world.campaign, world.hero, change="take_out").status_code
            == 404
        )
    for route in ("edit_foe", "copy_foe", "change_foe"):
        answer = rival.submits(f"campaigns:{route}", world.campaign, world.foe, change="hide", copies=1)
        assert "Wolf" not in text_of(answer)
    for who in (world.hero, world.foe):
        assert rival.submits("mastery:scene_roll", world.campaign, attack=who.slug).status_code == 404
    assert rival.submits("campaigns:remove", world.campaign, fellow.pk).status_code == 404
    assert rival.submits("campaigns:level_up", world.campaign, who=world.hero.slug).status_code == 422
    assert everything_stored() == before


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
