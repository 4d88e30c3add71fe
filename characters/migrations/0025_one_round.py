"""Moves the round of each fight under way from its characters and foes to their campaign."""

from typing import Any

from django.db import migrations


def forwards(apps: Any, schema_editor: Any) -> None:
    Character, Foe, Fight, PlayStep = (
        apps.get_model("characters", name).objects.using(schema_editor.connection.alias)
        for name in ("Character", "Foe", "Fight", "PlayStep")
    )
    playing = Character.filter(game="mastery", seat__retired=False, deleted=None).select_related("seat")
    rounds_ended: dict[int, int] = {}
    for rows, holder in ((playing, "character"), (Foe.all(), "foe")):
        for row in rows.filter(play__has_key="round"):
            campaign_id = row.seat.campaign_id if holder == "character" else row.campaign_id
            rounds_ended[campaign_id] = max(row.play.pop("round"), rounds_ended.get(campaign_id, 0))
            row.save(update_fields=["play"])
            # The rest of such a step can still be undone, but only if it no longer looks for the round.
            for step in PlayStep.filter(changes__has_key="round", **{holder: row}):
                del step.changes["round"]
                step.save(update_fields=["changes"])
    for campaign_id, ended in rounds_ended.items():
        Fight.create(campaign_id=campaign_id, play={"number": ended + 1})


class Migration(migrations.Migration):
    dependencies = [("characters", "0024_fights")]
    operations = [migrations.RunPython(forwards)]
