from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_invitation_tally_user_email"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="kept_session",
            field=models.CharField(blank=True, editable=False, max_length=40),
        ),
    ]
