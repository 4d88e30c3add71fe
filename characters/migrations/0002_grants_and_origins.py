import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="origin",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="character",
            name="origin",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="seat",
            name="approved_figures",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="comment_draft",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="kept_own",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="revisits",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="characters.snapshot",
            ),
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("batch", models.CharField(max_length=64)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("level", models.PositiveSmallIntegerField(null=True)),
                ("award", models.TextField(blank=True)),
                ("summary", models.TextField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("standing", "Standing"),
                            ("taken_back", "Taken Back"),
                            ("waived", "Waived"),
                        ],
                        default="standing",
                        max_length=10,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to="characters.seat",
                    ),
                ),
            ],
        ),
    ]
