from dataclasses import replace

import pytest

from rules import models, store


@pytest.mark.parametrize("game", store.STORES)
def test_entries_come_back_from_their_rows_as_they_were(db, game):
    homebrew = store.STORES[game].homebrew
    entries = {
        part: {f"{key}!": replace(entry, key=f"{key}!") for key, entry in reversed(held.items())}
        for part, held in homebrew.entries_in(homebrew.official()).items()
    }
    stored = store.entries_in(store.private_row(game, homebrew.over_official(entries)))
    assert stored == entries
    assert all(list(stored[part]) == list(entries[part]) for part in entries)


def test_the_official_revision_follows_the_data_file(db):
    current = store.official_rulebook("mastery").revision
    models.Rulebook.objects.update(revision="older")
    store.install()
    assert store.official_rulebook("mastery").revision == current
