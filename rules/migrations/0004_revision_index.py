from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0003_class_vitals"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rulebook",
            name="revision",
            field=models.CharField(db_index=True, max_length=64),
        ),
    ]
