from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_remove_kept_session")]

    operations = [
        migrations.AddField("user", "is_active", models.BooleanField("active", default=True)),
        migrations.AddField("user", "is_staff", models.BooleanField("host", default=False)),
        migrations.AddField(
            "user", "times_suspended", models.PositiveIntegerField(default=0, editable=False)
        ),
        # The default comes second, because the last visit of an existing user is not known.
        migrations.AddField("user", "last_visit", models.DateField(null=True, editable=False)),
        migrations.AlterField(
            "user", "last_visit", models.DateField(null=True, default=timezone.localdate, editable=False)
        ),
    ]
