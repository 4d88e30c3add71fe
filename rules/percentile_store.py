"""Between rulebook rows and the skills of Mastery Level (d100)."""

from collections.abc import Iterable
from functools import lru_cache

from rules import models
from rules.percentile.rulebook import Rulebook, Skill, added_skills, bundled_rulebook, skill_from
from rules.store import install, mark_revised, new_overlay, official_rulebook, read_entries, write_entries


def skills_in(row: models.Rulebook) -> dict[str, Skill]:
    """Only the row's own: an overlay's go over the official ones."""
    return _read_skills(row.pk, row.revision)


@lru_cache(maxsize=256)
def _read_skills(rulebook_id: int, revision: str) -> dict[str, Skill]:
    return {row["key"]: skill_from(row) for row in read_entries(models.Skill, Skill, rulebook_id)}


def save_overlay(row: models.Rulebook, skills: Iterable[Skill]) -> None:
    write_entries(models.Skill, row, skills)
    mark_revised(row)


def row_for(rulebook: Rulebook) -> models.Rulebook:
    """A private copy of the rulebook's added skills, or the official row when it has none."""
    added = added_skills(rulebook)
    if not added:
        return official_rulebook("percentile")
    row = new_overlay("percentile")
    write_entries(models.Skill, row, added)
    return row


def install_bundled_rulebook() -> None:
    install(
        "percentile",
        bundled_rulebook(),
        lambda row: write_entries(models.Skill, row, bundled_rulebook().skills.values()),
    )
