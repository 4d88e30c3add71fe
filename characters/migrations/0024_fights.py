import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0023_epitaphs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fight",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="characters.campaign",
                    ),
                ),
                ("play", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="open_health",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="playstep",
            name="fight",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="play_steps",
                to="characters.fight",
            ),
        ),
        migrations.CreateModel(
            name="FightEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("request_id", models.CharField(max_length=64)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("done", "Done"),
                            ("dropped", "Dropped"),
                            ("undone", "Undone"),
                        ],
                        default="done",
                        max_length=10,
                    ),
                ),
                ("attack", models.JSONField(null=True)),
                ("story", models.JSONField(default=dict)),
                ("unseen", models.JSONField(default=list)),
                (
                    "fight",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="characters.fight",
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.playstep",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("fight", "request_id"), name="one_entry_a_request")
                ],
            },
        ),
    ]
