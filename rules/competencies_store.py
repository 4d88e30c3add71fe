"""Between rulebook rows and the classes and backgrounds of Weapon Competencies."""

from functools import lru_cache

from rules import models
from rules.competencies.rulebook import Background, CharacterClass, Rulebook, bundled_rulebook, entries_from
from rules.store import install, mark_revised, new_overlay, official_rulebook, read_entries, write_entries

GAME = "competencies"


def entries_in(row: models.Rulebook) -> Rulebook:
    """Only the row's own: an overlay's go over the official ones."""
    return _read(row.pk, row.revision)


@lru_cache(maxsize=256)
def _read(rulebook_id: int, revision: str) -> Rulebook:
    return Rulebook(
        entries_from(CharacterClass, read_entries(models.CompetencyClass, CharacterClass, rulebook_id)),
        entries_from(Background, read_entries(models.Background, Background, rulebook_id)),
    )


def _write(row: models.Rulebook, entries: Rulebook) -> None:
    write_entries(models.CompetencyClass, row, entries.classes.values())
    write_entries(models.Background, row, entries.backgrounds.values())


def homebrew_in(rulebook: Rulebook) -> Rulebook:
    official = bundled_rulebook().classes
    return Rulebook(
        {key: each for key, each in rulebook.classes.items() if each != official.get(key)},
        rulebook.backgrounds,
    )


def save_overlay(row: models.Rulebook, rulebook: Rulebook) -> None:
    _write(row, homebrew_in(rulebook))
    mark_revised(row)


def row_for(rulebook: Rulebook) -> models.Rulebook:
    """A private copy of the rulebook's homebrew, or the official row when it has none."""
    homebrew = homebrew_in(rulebook)
    if not (homebrew.classes or homebrew.backgrounds):
        return official_rulebook(GAME)
    row = new_overlay(GAME)
    _write(row, homebrew)
    return row


def install_bundled_rulebook() -> None:
    install(GAME, bundled_rulebook(), lambda row: _write(row, bundled_rulebook()))
