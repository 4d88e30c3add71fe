import io
import json
import zipfile

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, given, settings

from characters.accounts.models import Tally, User
from characters.campaigns.review import review_of
from characters.core import lifecycle
from characters.core.choices.state import rules_of
from characters.core.games.registry import GAMES
from characters.files import character_file
from characters.models import Campaign, Character
from rules.models import Rulebook
from tests.factories import PASSWORD
from tests.scenario import example
from tests.strategies import any_character
from tests.visitor import stored, text_of


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return out.getvalue()


def whole(character):
    state = stored(character)
    texts = (state.character.name, state.character.notes, state.character.private_notes)
    return state.game.id, texts, state.identity, state.choices, state.house_rules, state.rulebook


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(made=any_character())
def test_export_then_import_is_the_identity(player, stranger, made):
    """The original is built from the games' own values, with no reader involved."""
    with transaction.atomic():
        original = lifecycle.create(player.user, **made, summary="Made")
        stranger.sends(one_json=player.opens("download", original).content)
        stranger.sends(all_zip=player.opens("download_all").content)
        assert [whole(each) for each in stranger.user.characters.all()] == [whole(original)] * 2
        transaction.set_rollback(True)


def test_several_files_come_in_at_once_as_editors_save_them(player):
    def saved(name, encoding):
        text = json.dumps(example(name) | {"name": "Zoë d’Ébène"}, ensure_ascii=False, indent=1)
        return text.replace("\n", "\r\n").encode(encoding)

    sent = {"a_json": saved("fighter", "utf-8-sig"), "b_txt": saved("climber", "utf-16")}
    sent["c_json"] = saved("swordswoman", "cp1252")
    refused = player.sends(
        **sent, d_json=b"{", e_json=json.dumps(example("fighter") | {"format": 2}).encode()
    )
    assert "“d.json”: The file is not valid JSON" in text_of(refused)
    assert "“e.json”: The file is in format 2, from a newer Pointwright" in text_of(refused)
    assert not Character.objects.exists()
    assert "Uploaded 3 characters" in text_of(player.sends(**sent))
    assert set(Character.objects.values_list("name", "game")) == {("Zoë d’Ébène", game) for game in GAMES}


HOMEBREW = {
    "fighter": ("masteries", {"name": "Sailing", "kind": "skill", "attribute": "Wisdom"}),
    "climber": ("skills", {"name": "Sailing", "primary": "Aura", "multiple": 2}),
    "swordswoman": ("backgrounds", {"name": "Sailing", "proficiencies": "Hook"}),
}


@pytest.mark.parametrize("file", HOMEBREW)
def test_a_campaign_arrives_whole_private_and_unapproved(gm, player, stranger, file):
    game = GAMES[example(file)["game"]]
    table, (part, values) = gm.starts_campaign("Ярмарка", game.id), HOMEBREW[file]
    gm.adds_homebrew(table, part, **values)
    rule = game.rules.house_rules[0]
    Campaign.objects.update(
        house_rules={rule.key: list(rule.options)[1]}, open_sheets=True, roster_token="open"
    )
    hero, villain = player.uploads(example(file) | {"private_notes": "Mine"}), gm.uploads(example(file))
    player.joins(table, "Pia", hero)
    gm.submits("campaigns:bring", table, character=villain.slug, hidden="on")
    player.submits("share", hero, link="make")
    gm.approves(table, hero)
    table.seats.filter(character=hero).update(gm_notes="Cursed", retired=True)

    stranger.sends(campaign_zip=gm.opens("download_campaign", table).content)
    table, copy = Campaign.objects.order_by("pk")
    assert "Sailing" in text_of(stranger.opens("campaigns:rules", copy))
    assert (copy.name, rules_of(copy), copy.house_rules) == ("Ярмарка", rules_of(table), table.house_rules)
    assert (copy.open_sheets, copy.roster_token, copy.members.get().user) == (False, None, stranger.user)
    first, second = map(stored, stranger.user.characters.order_by("pk"))
    assert character_file.write(first, private=True) == character_file.write(stored(hero), private=False)
    assert (first.character.share_token, review_of(first).status.key) == (None, "unreviewed")
    seats = [
        (each.hidden, each.retired, each.gm_notes) for each in (first.character.seat, second.character.seat)
    ]
    assert seats == [(False, True, "Cursed\n\nPlayed by Pia."), (True, False, "")]


def test_a_guest_is_told_that_a_campaign_needs_an_account(gm, campaign, newcomer):
    page = newcomer.sends(campaign_zip=gm.opens("download_campaign", campaign).content)
    assert "a GM needs an account" in text_of(page)
    assert Campaign.objects.count() == 1


def test_characters_of_one_name_and_deleted_ones_all_come_along(player, stranger, command, tmp_path):
    for name in ("../Tam", "../tam", "../Tam"):
        last = player.makes(name=name)
    player.submits("delete", last)
    (tmp_path / "all.zip").write_bytes(content := player.opens("download_all").content)
    inside = ["pointwright.json", "characters/Tam.json", "characters/tam (2).json", "characters/Tam (3).json"]
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == inside
    assert len(command("validate", tmp_path / "all.zip", "--json").answers) == 3
    stranger.sends(all_zip=content)
    assert [bool(each.deleted) for each in stranger.user.characters.order_by("pk")] == [False, False, True]


REFUSED = {
    "In “pointwright.json”: The file is in format 2, from a newer": zipped(
        **{"pointwright.json": {"format": 2}}
    ),
    "In “a.json”: The file is over 5 MB": zipped(**{"a.json": b" " * 6 * 1024 * 1024}),
    "Unpacked, the zip is over 100 MB": zipped(**{f"{n}.json": b" " * 5 * 1024 * 1024 for n in range(21)}),
    "more than 1,000 characters": zipped(**{f"{n}.json": {} for n in range(1002)}),
    "the limit is 64 levels": zipped(**{"a.json": b'{"a":' + b"[" * 70 + b"]" * 70 + b"}"}),
    "holds no character file": zipped(**{"a.png": b"x"}),
    "damaged": zipped(**{"a.json": example("fighter")})[:-30],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_zip_that_is_refused(player, cause):
    assert cause in text_of(player.sends(all_zip=REFUSED[cause]))


def test_deleting_an_account_offers_the_download_and_spares_other_people(gm, player, campaign, brannoc):
    sailing = gm.adds_homebrew(campaign, "masteries", **HOMEBREW["fighter"][1])
    gm.submits("campaigns:give", campaign, level="on", who=brannoc.slug)
    player.adds(brannoc, 4, sailing)
    gm.submits("campaigns:bring", campaign, character=gm.makes().slug)
    page = gm.opens("delete_account")
    assert page.content.index(b"all.zip") < page.content.index(b"Delete my account")
    assert "You are the only GM of this campaign" in text_of(page)
    assert "not your password" in text_of(gm.submits("delete_account", password="guess", sure=1))

    gm.submits("delete_account", password=PASSWORD, sure=1)
    assert (list(User.objects.all()), list(Character.objects.all())) == ([player.user], [brannoc])
    assert (stored(brannoc).faults, stored(brannoc).evaluation.standing(sailing, 4).points) == ([], 1)
    assert "Someone who has left" in text_of(player.opens("history", brannoc))

    player.submits("delete_account", password=PASSWORD, sure=1)
    ours = (
        model
        for app in ("accounts", "characters", "mastery")
        for model in apps.get_app_config(app).get_models()
    )
    assert [model for model in ours if model.objects.exists()] == [Tally]  # It names nobody.
    assert not Rulebook.objects.filter(official=False).exists()


def test_a_player_who_deletes_their_account_leaves_the_campaign_standing(gm, player, campaign, brannoc):
    gm.approves(campaign, brannoc)
    player.submits("delete_account", password=PASSWORD, sure=1)
    assert "Nobody is in the party yet" in text_of(gm.opens("campaigns:party", campaign))
