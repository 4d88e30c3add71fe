from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_fill_the_log_of_play")]

    operations = [migrations.RemoveField("foe", "steps"), migrations.RemoveField("grant", "play")]
