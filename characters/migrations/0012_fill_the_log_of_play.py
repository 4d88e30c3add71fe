"""Moves foes' steps and GMs' rests into the log of play, and keeps foes' old rolls from the players.

This is a migration of its own because PostgreSQL cannot alter a table whose rows the same transaction changed.
"""

from collections.abc import Iterator
from typing import Any

from django.db import migrations
from django.utils import timezone


def _steps_of_grants(apps: Any, alias: str) -> Iterator[Any]:
    """Release 0.3 kept only a character's last 20 steps, so a grant held a copy of its own."""
    Grant, PlayStep = (apps.get_model("characters", name) for name in ("Grant", "PlayStep"))
    for grant in Grant.objects.using(alias).exclude(play=None).select_related("seat"):
        key = {"character_id": grant.seat.character_id, "request_id": grant.batch}
        if grant.play and not PlayStep.objects.using(alias).filter(**key).exists():
            is_undone = grant.status == "taken_back"
            yield PlayStep(
                **key, made=grant.made, summary=f"{grant.summary}.", changes=grant.play, undone=is_undone
            )


def _steps_of_foes(apps: Any, alias: str) -> Iterator[Any]:
    """A foe's steps had no time or summary. One that the party shared takes them from a character's."""
    Foe, PlayStep = (apps.get_model("characters", name) for name in ("Foe", "PlayStep"))
    for foe in Foe.objects.using(alias).all():
        made, steps = timezone.now(), []
        for request_id, changes in reversed(foe.steps):
            shared = PlayStep.objects.using(alias).filter(request_id=request_id).first()
            made = min(made, shared.made) if shared else made
            summary = f"{shared.summary.partition(': ')[0].rstrip('.')}." if shared else "A change by the GM."
            steps.append(
                PlayStep(foe=foe, request_id=request_id, made=made, summary=summary, changes=changes)
            )
        yield from reversed(steps)


def fill_the_log(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Grant, PlayStep = (apps.get_model("characters", name) for name in ("Grant", "PlayStep"))
    steps = [
        *_steps_of_grants(apps, alias),
        *PlayStep.objects.using(alias).order_by("pk"),
        *_steps_of_foes(apps, alias),
    ]
    # The log is read in the order of its ids, so all of it is written again in the order of time.
    PlayStep.objects.using(alias).all().delete()
    for step in steps:
        step.pk = None
    PlayStep.objects.using(alias).bulk_create(sorted(steps, key=lambda step: step.made), batch_size=500)
    for grant in Grant.objects.using(alias).exclude(play=None).select_related("seat"):
        grant.step = (
            PlayStep.objects.using(alias)
            .filter(character=grant.seat.character_id, request_id=grant.batch)
            .first()
        )
        grant.save(update_fields=["step"])
    Grant.objects.using(alias).filter(status="taken_back").update(status="undone")


def keep_foes_secrets(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    Foe, LoggedRoll, Seat = (apps.get_model("characters", name) for name in ("Foe", "LoggedRoll", "Seat"))
    for foe in Foe.objects.using(alias).all():
        LoggedRoll.objects.using(alias).filter(
            campaign=foe.campaign_id, character=None, character_name=foe.name
        ).update(foe=foe)
    for seat in Seat.objects.using(alias).filter(is_foe=True):
        # A result with a figure is a rest or a new die, which states the foe's health or attributes.
        rolls = LoggedRoll.objects.using(alias).filter(
            campaign=seat.campaign_id, character=seat.character_id, game="mastery"
        )
        rolls.filter(result__has_key="figure").update(secret=True)


class Migration(migrations.Migration):
    dependencies = [("characters", "0011_one_log_of_play")]

    operations = [migrations.RunPython(fill_the_log), migrations.RunPython(keep_foes_secrets)]
