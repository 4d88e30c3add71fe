"""Between rulebook rows and the dataclasses of Mastery."""

from functools import lru_cache
from typing import Any

from rules import models
from rules.mastery import rulebook as mastery
from rules.mastery.bundled import bundled_rulebook, rulebook_from
from rules.mastery.homebrew import homebrew_in, overlaid
from rules.store import install, mark_revised, new_overlay, official_rulebook, read_entries, write_entries

_TABLES: dict[str, tuple[Any, Any]] = {
    "masteries": (models.Mastery, mastery.Mastery),
    "progressions": (models.Progression, mastery.Progression),
    "classes": (models.CharacterClass, mastery.CharacterClass),
}


def mastery_rulebook(row: models.Rulebook) -> mastery.Rulebook:
    """All that the row plays by: its own entries, over the official ones."""
    return _read_mastery_rulebook(row.pk, row.revision, row.official)


@lru_cache(maxsize=256)
def _read_mastery_rulebook(rulebook_id: int, revision: str, official: bool) -> mastery.Rulebook:
    own = rulebook_from(
        **{part: read_entries(model, shape, rulebook_id) for part, (model, shape) in _TABLES.items()}
    )
    return own if official else overlaid(mastery_rulebook(official_rulebook("mastery")), own)


def save_mastery_overlay(row: models.Rulebook, rulebook: mastery.Rulebook) -> None:
    _write_entries(row, homebrew_in(rulebook, bundled_rulebook()))
    mark_revised(row)


def row_for(rulebook: mastery.Rulebook) -> models.Rulebook:
    """A private copy of the rulebook's homebrew, or the official row when it has none."""
    homebrew = homebrew_in(rulebook, bundled_rulebook())
    if not any(getattr(homebrew, part) for part in _TABLES):
        return official_rulebook("mastery")
    row = new_overlay("mastery")
    _write_entries(row, homebrew)
    return row


def _write_entries(row: models.Rulebook, rulebook: mastery.Rulebook) -> None:
    for part, (model, _shape) in _TABLES.items():
        write_entries(model, row, getattr(rulebook, part).values())


def install_bundled_rulebook() -> None:
    install("mastery", bundled_rulebook(), lambda row: _write_entries(row, bundled_rulebook()))
