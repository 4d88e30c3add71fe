"""Corrections to Mastery's rolls change figures that approvals recorded. They are recorded again."""

from typing import Any

from django.db import migrations

_CORRECTED = (
    "attack:",
    "defense",
    "trial:Athletics",
    "trial:Presence",
    "trial:Spellcraft",
    "trial:Tactics",
    "trial:Trade (",
    "usual:Presence",
)


def drop_corrected_figures(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("characters", "Seat").objects.using(schema_editor.connection.alias)
    approved = seats.filter(campaign__game="mastery", approved_figures__isnull=False)
    for pk in list(approved.values_list("pk", flat=True)):
        figures = seats.values_list("approved_figures", flat=True).get(pk=pk)
        kept = {key: value for key, value in figures.items() if not key.startswith(_CORRECTED)}
        seats.filter(pk=pk).update(approved_figures=kept | {"incomplete": ""})


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_identity")]

    operations = [migrations.RunPython(drop_corrected_figures, migrations.RunPython.noop)]
