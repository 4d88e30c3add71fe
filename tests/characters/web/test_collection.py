from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from tests.visitor import stored, text_of


def test_an_empty_list_says_what_to_do(newcomer):
    assert "Pick a class to start one" in text_of(newcomer.opens("characters"))


def test_the_list_shows_legality_in_a_fixed_number_of_queries(player):
    player.makes("Knight", 1, {1: "Stealth"}, name="Aymer")
    assert "Aymer Knight 1 Not legal" in text_of(player.opens("characters"))
    counts = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            player.opens("characters")
        counts.append(len(queries))
        for _ in range(4):
            player.makes()
    assert counts[0] == counts[1] <= 7


def test_a_duplicate_has_every_choice_and_goes_its_own_way(player):
    original = player.makes("Magus", 2, {1: "Fire", 3: "Sea"}, house_rules={"banking": False})
    player.submits("duplicate", original)
    copy = Character.objects.get(name="Brannoc (copy)")
    assert (stored(copy).choices, copy.house_rules) == (stored(original).choices, {"banking": False})
    player.adds(copy, 1, "Sky")
    assert (1, "Sky") not in stored(original).choices.ledger


def test_deleting_asks_first_and_can_be_undone(player):
    fighter = player.makes("Fighter", 1, {1: "Swords"})
    assert "Delete Brannoc?" in text_of(player.opens("delete", fighter))
    assert player.opens("character", fighter).status_code == 200
    player.submits("delete", fighter)
    assert (
        player.opens("character", fighter).status_code == player.adds(fighter, 1, "Axes").status_code == 404
    )
    player.submits("undelete", fighter)
    assert "Swords Untrained" in text_of(player.opens("mastery:sheet", fighter))


def test_a_long_list_comes_in_pages(player, monkeypatch):
    monkeypatch.setattr("characters.web.views.collection.ON_A_PAGE", 2)
    for name in ("Oldest", "Middle", "Newest"):
        player.makes(name=name)
    first, second = (text_of(player.opens("characters", page=page)) for page in (1, 2))
    assert ("Newest" in first, "Oldest" in first, "Oldest" in second) == (True, False, True)
