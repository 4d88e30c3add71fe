"""Gives characters and campaigns one version each, and characters and foes one log of play."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0010_minor_steps")]

    operations = [
        migrations.RenameField("campaign", "pulse", "version"),
        migrations.RenameField("campaign", "gm_pulse", "gm_version"),
        migrations.RemoveField("campaign", "minor_steps"),
        migrations.RenameField("campaign", "origin", "source_id"),
        migrations.AddField("campaign", "request_id", models.CharField(blank=True, max_length=64)),
        migrations.RenameField("character", "origin", "source_id"),
        migrations.AddField("character", "version", models.PositiveBigIntegerField(default=0)),
        migrations.RenameField("seat", "apart", "is_foe"),
        migrations.RemoveField("seat", "open_asks"),
        migrations.RenameField("foe", "kept", "in_reserve"),
        migrations.RenameField("foe", "origin", "request_id"),
        migrations.RenameField("playstep", "taken_back", "undone"),
        migrations.AlterField("playstep", "request_id", models.CharField(db_index=True, max_length=64)),
        migrations.AlterField(
            "playstep",
            "character",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="play_steps",
                to="characters.character",
            ),
        ),
        migrations.AddField(
            "playstep",
            "foe",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="play_steps",
                to="characters.foe",
            ),
        ),
        migrations.AddField(
            "grant",
            "step",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.playstep",
            ),
        ),
        migrations.AlterField(
            "grant",
            "status",
            models.CharField(
                choices=[("standing", "Standing"), ("undone", "Undone"), ("waived", "Waived")],
                default="standing",
                max_length=10,
            ),
        ),
        migrations.AddField(
            "loggedroll",
            "foe",
            models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="characters.foe"
            ),
        ),
        migrations.AddField("loggedroll", "public_result", models.JSONField(null=True)),
    ]
