from characters.core.games.registry import GAMES
from rules.mastery.choices import Adjustment, Choices
from rules.mastery.rulebook import Pool
from tests.visitor import Visitor, stored, text_of


def points(character):
    return {key for _, key in stored(character).choices.ledger}


def test_undo_and_redo_survive_a_new_browser(player):
    fighter = player.makes()
    for key in ("Swords", "Axes"):
        player.adds(fighter, 1, key)
    assert "Undone: Added a point to Axes at level 1" in text_of(player.taps("undo", fighter))
    elsewhere = Visitor(player.user)
    elsewhere.taps("undo", fighter)
    assert points(fighter) == set()
    assert "nothing to undo" in text_of(elsewhere.taps("undo", fighter))
    for _ in range(2):
        elsewhere.taps("redo", fighter)
    assert points(fighter) == {"Swords", "Axes"}


def test_a_repeated_undo_takes_one_step(player):
    fighter = player.makes()
    for key in ("Swords", "Axes"):
        player.adds(fighter, 1, key)
    for _ in range(2):
        player.taps("undo", fighter, request_id="same")
    assert points(fighter) == {"Swords"}


def test_a_new_change_ends_redo_but_the_history_can_still_restore_it(player):
    fighter = player.makes()
    player.adds(fighter, 1, "Swords")
    undone = stored(fighter).character.cursor_id
    player.taps("undo", fighter)
    player.adds(fighter, 1, "Axes")
    assert "nothing to redo" in text_of(player.taps("redo", fighter))

    assert "Added a point to Swords at level 1 Undone" in text_of(player.opens("history", fighter))
    assert "Points at level 1: adds Swords; removes Axes" in text_of(player.opens("restore", fighter, undone))
    assert points(fighter) == {"Axes"}
    player.submits("restore", fighter, undone)
    assert points(fighter) == {"Swords"}
    player.taps("undo", fighter)
    assert points(fighter) == {"Axes"}


def test_undo_returns_only_to_our_own_pages(player):
    answer = player.submits("undo", player.makes(), next="//elsewhere.invalid/")
    assert answer.request["PATH_INFO"].endswith("/build/1/")


def test_a_stored_snapshot_still_opens():
    """This is the stored form. A change to `Choices` that fails here needs a migration."""
    snapshot = {
        "class_key": "Magus",
        "level": 2,
        "ledger": [[1, "Fire"]],
        "attributes": {"Intelligence": 4},
        "entropic_forms": ["Void"],
        "adjustments": [{"level": 2, "pool": "skill", "points": 1, "reason": "Study"}],
    }
    adjustments = (Adjustment(2, Pool.SKILL, 1, "Study"),)
    expected = Choices("Magus", 2, frozenset({(1, "Fire")}), {"Intelligence": 4}, ("Void",), adjustments)
    assert GAMES["mastery"].storage.shape.validate_python(snapshot) == expected
