from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_kept_session"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="expires",
            field=models.DateTimeField(db_index=True, editable=False, null=True),
        ),
    ]
