from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_remove_seat_awards"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="character",
            name="concept",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AddField(
            model_name="character",
            name="emblem",
            field=models.CharField(blank=True, max_length=40),
        ),
    ]
