from typing import Any

from django.db import migrations, models

FIELDS = ("xp_step", "health_per_3_levels", "magan_base", "heaviest_armor", "shield", "small")
OFFICIAL = {
    "Avenger": (200, 3, "tier", "Heavy", True, False),
    "Bahador": (200, 3, "tier", "Heavy", True, False),
    "Cleric": (250, 2, "score", "Light", True, False),
    "Cursed": (300, 1, "score", "None", False, False),
    "Druid": (300, 2, "score", "None", False, False),
    "Dwarf": (200, 4, "half_score", "Heavy", True, False),
    "Fighter": (150, 3, "half_score", "Heavy", True, False),
    "Fili": (250, 2, "half_score", "Medium", True, False),
    "Gnome": (250, 2, "half_score", "Medium", True, True),
    "Gray Elf": (300, 2, "score", "Medium", True, False),
    "Halfling": (100, 2, "half_score", "Medium", True, True),
    "Knight": (150, 3, "half_score", "Heavy", True, False),
    "Magus": (250, 1, "score", "None", False, False),
    "Orc": (100, 4, "half_score", "Light", True, False),
    "Paladin": (200, 3, "tier", "Heavy", True, False),
    "Ranger": (200, 3, "half_score", "Medium", True, False),
    "Sylvan Elf": (250, 2, "half_score", "Medium", True, False),
    "Thief": (150, 2, "half_score", "Light", True, False),
}


def give_changed_official_classes_their_vitals(apps: Any, schema_editor: Any) -> None:
    classes = apps.get_model("rules", "CharacterClass").objects.using(schema_editor.connection.alias)
    for key, values in OFFICIAL.items():
        classes.filter(key=key).update(**dict(zip(FIELDS, values, strict=True)))
    classes.filter(key="Cleric", hallmark="").update(hallmark="Dominion", hallmark_attribute="")


class Migration(migrations.Migration):
    dependencies = [("rules", "0002_background_competencyclass")]

    operations = [
        migrations.AddField("characterclass", "xp_step", models.PositiveSmallIntegerField(default=200)),
        migrations.AddField(
            "characterclass", "health_per_3_levels", models.PositiveSmallIntegerField(default=2)
        ),
        migrations.AddField(
            "characterclass", "magan_base", models.CharField(default="half_score", max_length=20)
        ),
        migrations.AddField(
            "characterclass", "heaviest_armor", models.CharField(default="Heavy", max_length=20)
        ),
        migrations.AddField("characterclass", "shield", models.BooleanField(default=True)),
        migrations.AddField("characterclass", "small", models.BooleanField(default=False)),
        migrations.RunPython(give_changed_official_classes_their_vitals, migrations.RunPython.noop),
    ]
