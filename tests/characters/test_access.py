"""Every route that names a character, found from the URL table so that a new one cannot be missed."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from characters.models import Character
from tests.visitor import stored, text_of

FORGED = {
    "add": "Swords",
    "key": "Magus",
    "level": 2,
    "text": "Mine now",
    "value": "False",
    "request_id": "x",
}
FORGED |= {"attribute": "Strength", "tier": 7, "weapon_type": "Swords", "grip": "Two-handed", "what": "armor"}


def routes(patterns=None, namespace="", names=()):
    for each in patterns or get_resolver().url_patterns:
        found = (*names, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, found)
        else:
            yield namespace + each.name, found


CHARACTER_ROUTES = [(route, names) for route, names in routes() if "slug" in names]


def url_of(route, names, character):
    known = {"slug": character.slug, "level": 2, "snapshot_id": character.cursor_id}
    known |= {"name": "notes", "key": "banking", "seen": "any"}
    return reverse(route, kwargs={name: known[name] for name in names})


@pytest.mark.parametrize(("route", "names"), CHARACTER_ROUTES)
def test_nobody_else_reads_or_changes_a_character(player, stranger, newcomer, route, names):
    fighter = player.makes(name="Marker")
    url, before = url_of(route, names, fighter), Character.objects.values().get()
    for visitor, statuses in ((stranger, {404, 405}), (newcomer, {302, 401})):
        forged = FORGED | ({"value": 3} if route == "mastery:set_worn" else {})
        for answer in (visitor.client.get(url), visitor.client.post(url, forged)):
            assert answer.status_code in statuses
            assert b"Marker" not in answer.content
    assert Character.objects.values().get() == before


@pytest.mark.parametrize(("route", "names"), CHARACTER_ROUTES)
def test_no_get_changes_anything(player, route, names):
    url, before = url_of(route, names, player.makes()), Character.objects.values().get()
    assert player.client.get(url, FORGED).status_code < 500
    assert Character.objects.values().get() == before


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
