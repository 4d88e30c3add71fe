import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0008_scenes"),
    ]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="made",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="base",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="characters.snapshot",
            ),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="depth",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
