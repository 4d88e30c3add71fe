"""Between rulebook rows and the skills of Mastery Level (d100)."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from functools import lru_cache

from rules import models
from rules.percentile.rulebook import Rulebook, Skill, bundled_rulebook, skill_from
from rules.store import install, mark_revised, new_overlay, official_rulebook


def skills_in(row: models.Rulebook) -> dict[str, Skill]:
    """Only the row's own: an overlay's go over the official ones."""
    return _read_skills(row.pk, row.revision)


@lru_cache(maxsize=256)
def _read_skills(rulebook_id: int, revision: str) -> dict[str, Skill]:
    rows = models.Skill.objects.filter(rulebook_id=rulebook_id).values(*(each.name for each in fields(Skill)))
    return {row["key"]: skill_from(row) for row in rows}


def _write(row: models.Rulebook, skills: Iterable[Skill]) -> None:
    models.Skill.objects.filter(rulebook=row).delete()
    models.Skill.objects.bulk_create(
        models.Skill(rulebook=row, position=place, **asdict(skill)) for place, skill in enumerate(skills)
    )


def save_overlay(row: models.Rulebook, skills: Iterable[Skill]) -> None:
    _write(row, skills)
    mark_revised(row)


def row_for(rulebook: Rulebook) -> models.Rulebook:
    """A private copy of the rulebook's added skills, or the official row when it has none."""
    added = [skill for key, skill in rulebook.skills.items() if key not in bundled_rulebook().skills]
    if not added:
        return official_rulebook("percentile")
    row = new_overlay("percentile")
    _write(row, added)
    return row


def install_bundled_rulebook(**_: object) -> None:
    install("percentile", bundled_rulebook(), lambda row: _write(row, bundled_rulebook().skills.values()))
