"""What the database holds on a character, read without the app."""

import json

LIVE = {"HX-Request": "true"}


def _ledgers(steps):
    """By each step's id. A step with a base holds the edits to that step's sorted list."""
    found = {}
    for step, base, choices in steps:
        given = json.loads(choices).get("ledger")
        if base is None:
            found[step] = given or []
        elif given is None:
            found[step] = found[base]
        elif "splices" in given:
            found[step] = list(found[base])
            for start, stop, points in given["splices"][::-1]:
                found[step][start:stop] = points
        else:
            found[step] = given.get("to", [])
    return [{tuple(point) for point in each} for each in found.values()]


def history(site, slug):
    """The ledger after each step, oldest first. Fails if a click is half applied."""
    [(character, cursor)] = site.rows(f"SELECT id, cursor_id FROM characters_character WHERE slug = '{slug}'")
    steps = site.rows(
        f"SELECT id, base_id, CAST(choices AS text) FROM characters_snapshot "
        f"WHERE character_id = {character} ORDER BY id"
    )
    points = set(
        site.rows(f"SELECT level, mastery FROM mastery_masteryinvestment WHERE character_id = {character}")
    )
    assert cursor == steps[-1][0], "The cursor is not on the last step."
    ledgers = _ledgers(steps)
    assert points == ledgers[-1], "The points differ from the last step."
    return ledgers


def health_lost(site, slug):
    """Fails if the state of play, its last step and the number of steps disagree."""
    [(character, play)] = site.rows(
        f"SELECT id, CAST(play AS text) FROM characters_character WHERE slug = '{slug}'"
    )
    its = f"WHERE character_id = {character}"
    lost = json.loads(play).get("health_lost", 0)
    last = site.rows(f"SELECT CAST(changes AS text) FROM characters_playstep {its} ORDER BY id DESC LIMIT 1")
    assert [json.loads(changes)["health_lost"][1] for (changes,) in last] == [lost] * bool(lost)
    assert site.rows(f"SELECT count(*) FROM characters_playstep {its}") == [(lost,)]
    return lost
