"""Release 0.2 knew an award by its text, and gave a campaign's entry the place of a character's own."""

import re
from collections import Counter
from typing import Any

from django.db import migrations

_DESCRIBED = re.compile(r"([+−])(\d+) (\w+) points? at level (\d+)(?: \((.*)\))?", re.DOTALL)
_ENTRIES = ("Mastery", "Progression", "CharacterClass", "Skill", "CompetencyClass", "Background")


def _described(adjustment: dict[str, Any]) -> str:
    points, reason = adjustment["points"], adjustment.get("reason", "")
    text = f"{'−' if points < 0 else '+'}{abs(points)} {adjustment['pool']} point{'s' * (abs(points) != 1)}"
    return f"{text} at level {adjustment['level']}" + (f" ({reason})" if reason else "")


def _key(text: str) -> str:
    match = _DESCRIBED.fullmatch(text)
    if match is None:
        return text
    sign, points, pool, level, reason = match.groups("")
    return f"|{level}|{pool}|{'-' * (sign == '−')}{points}|{reason}"


def record_grants(apps: Any, schema_editor: Any) -> None:
    seats, grants = (
        apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        for name in ("Seat", "Grant")
    )
    for seat in seats.select_related("campaign", "character__cursor").iterator(200):
        now = seat.character.cursor
        held = (
            each
            for each in now.choices.get("adjustments", ())
            if each.get("awarded_in") == seat.campaign.slug
        )
        awards = Counter(map(_described, held)) | Counter[str](seat.awards)
        for number, text in enumerate(awards.elements()):
            grants.create(
                seat=seat, batch=f"{seat.pk}-{number}", made=now.made, award=_key(text), summary=text
            )
        if level := re.fullmatch(r"Levelled up to (\d+) by the GM", now.summary):
            grants.create(
                seat=seat, batch=f"{seat.pk}", made=now.made, level=level[1], summary=f"Level {level[1]}"
            )
        seats.filter(pk=seat.pk).update(comment_draft=seat.comment)


def drop_unused_entries(apps: Any, schema_editor: Any) -> None:
    """The official ones, which the data file holds, and those that a campaign's had replaced for good."""
    alias = schema_editor.connection.alias
    seated = apps.get_model("characters", "Character").objects.using(alias).exclude(seat=None)
    pairs = list(seated.filter(rulebook__official=False).values_list("rulebook", "seat__campaign__rulebook"))
    for name in _ENTRIES:
        entries = apps.get_model("rules", name).objects.using(alias)
        entries.filter(rulebook__official=True).delete()
        for own, campaign in pairs:
            entries.filter(rulebook=own, key__in=entries.filter(rulebook=campaign).values("key")).delete()


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_grants_and_origins"), ("rules", "0002_background_competencyclass")]
    operations = [migrations.RunPython(record_grants), migrations.RunPython(drop_unused_entries)]
