"""What the database holds on a character, read without the app."""

import json

LIVE = {"HX-Request": "true"}


def _ledger(choices):
    return {tuple(point) for point in json.loads(choices).get("ledger", [])}


def history(site, slug):
    """The ledger after each step, oldest first. Fails if a click is half applied."""
    [(character, cursor)] = site.rows(f"SELECT id, cursor_id FROM characters_character WHERE slug = '{slug}'")
    steps = site.rows(
        f"SELECT id, CAST(choices AS text) FROM characters_snapshot "
        f"WHERE character_id = {character} ORDER BY id"
    )
    points = set(
        site.rows(f"SELECT level, mastery FROM mastery_masteryinvestment WHERE character_id = {character}")
    )
    assert cursor == steps[-1][0], "The cursor is not on the last step."
    assert points == _ledger(steps[-1][1]), "The points differ from the last step."
    return [_ledger(choices) for _, choices in steps]
