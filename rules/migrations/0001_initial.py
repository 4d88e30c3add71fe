import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Rulebook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=30)),
                ("official", models.BooleanField(default=False)),
                ("revision", models.CharField(max_length=64)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("official", True)),
                        fields=("game",),
                        name="one_official_rulebook_per_game",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Progression",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=200)),
                ("archived", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                ("starting", models.PositiveSmallIntegerField()),
                ("rates", models.JSONField(default=list)),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rulebook"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("rulebook", "key"), name="one_progression_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=200)),
                ("archived", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                ("kind", models.CharField(max_length=20)),
                ("attributes", models.JSONField(default=list)),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rulebook"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("rulebook", "key"), name="one_mastery_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="CharacterClass",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=200)),
                ("archived", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                ("weapon_progression", models.CharField(blank=True, max_length=200)),
                ("spell_progression", models.CharField(blank=True, max_length=200)),
                ("skill_progression", models.CharField(blank=True, max_length=200)),
                ("weapon_cap", models.CharField(max_length=20)),
                ("free_styles", models.BooleanField()),
                ("granted_skills", models.JSONField(default=list)),
                ("barred_skills", models.JSONField(default=list)),
                ("barred_grips", models.JSONField(default=list)),
                ("entropic_forms", models.JSONField(default=list)),
                ("entropic_count", models.PositiveSmallIntegerField(default=0)),
                ("casting_attribute", models.CharField(blank=True, max_length=20)),
                ("hallmark", models.CharField(blank=True, max_length=200)),
                ("hallmark_attribute", models.CharField(blank=True, max_length=20)),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rulebook"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("rulebook", "key"), name="one_characterclass_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=200)),
                ("name", models.CharField(max_length=200)),
                ("archived", models.BooleanField(default=False)),
                ("position", models.PositiveIntegerField(default=0)),
                ("category", models.CharField(max_length=30)),
                ("attributes", models.JSONField()),
                ("multiple", models.PositiveSmallIntegerField()),
                (
                    "rulebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.rulebook"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("rulebook", "key"), name="one_skill_per_key")
                ],
            },
        ),
    ]
