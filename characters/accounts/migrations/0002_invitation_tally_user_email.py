from django.db import migrations, models

import characters.accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=characters.accounts.models.new_token, max_length=64, unique=True
                    ),
                ),
                ("expires", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("used", models.PositiveBigIntegerField()),
                ("until", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="email",
            field=models.EmailField(blank=True, max_length=254),
        ),
    ]
