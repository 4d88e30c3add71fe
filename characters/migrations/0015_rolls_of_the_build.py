from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0014_approvals_of_release_0_2")]

    operations = [migrations.AddField("loggedroll", "of_the_build", models.BooleanField(default=False))]
