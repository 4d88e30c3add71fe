from dataclasses import replace

import pytest
from django.core.management import call_command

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


@pytest.fixture
def restored_afterwards(db):
    """The test's rollback restores the rows, but not the rulebooks that the process has read from them."""
    yield
    store.install()


def from_the_rows(game):
    return store.rulebook(game, store.official_rulebook(game), None)


@pytest.mark.parametrize("game", store.STORES)
def test_the_official_rows_are_the_data_file(db, game):
    homebrew, tables = store.STORES[game]
    # Equal dictionaries may differ in order, and their reprs may not.
    assert repr(from_the_rows(game)) == repr(homebrew.official())
    for part, model in tables.items():
        rows = model.objects.filter(rulebook=store.official_rulebook(game))
        assert [each.key for each in rows] == list(getattr(homebrew.official(), part))


def test_the_server_reads_the_official_rules_from_their_rows(restored_afterwards):
    store.install()
    models.Mastery.objects.filter(key="Swords").update(name="Blades")
    assert from_the_rows("mastery").masteries["Swords"].name == "Blades"
    assert store.rulebook("mastery", None, store.new_overlay("mastery")).masteries["Swords"].name == "Blades"


def test_without_a_row_the_rules_need_no_database():
    assert store.rulebook("mastery", None, None).masteries["Swords"].name == "Swords"


@pytest.mark.parametrize(("game", "part"), [("mastery", "masteries"), ("percentile", "skills")])
def test_migrate_follows_a_change_to_the_data_file(restored_afterwards, monkeypatch, game, part):
    homebrew, tables = store.STORES[game]
    removed, renamed, *others = getattr(from_the_rows(game), part).values()
    entries = [replace(removed, key="Added"), *reversed(others), replace(renamed, name="Renamed")]
    changed = replace(homebrew.official(), **{part: {each.key: each for each in entries}})
    monkeypatch.setattr(homebrew, "official", lambda: changed)
    revision, row = store.official_rulebook(game).revision, tables[part].objects.get(key=renamed.key)

    call_command("migrate", verbosity=0)
    assert repr(from_the_rows(game)) == repr(changed)
    assert store.official_rulebook(game).revision != revision
    assert tables[part].objects.get(pk=row.pk).name == "Renamed"
