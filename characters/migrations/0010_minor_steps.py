from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0009_patches_and_receipt_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="minor_steps",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
    ]
