from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_from_release_0_2")]
    operations = [migrations.RemoveField(model_name="seat", name="awards")]
