"""Release 0.3 let one session per user outlive a change of password. Django needs the new hash in it."""

from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations
from django.utils.crypto import salted_hmac

SESSION_SALT = "django.contrib.sessions.SessionStore"
HASH_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"


def update_kept_sessions(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    sessions = apps.get_model("sessions", "Session").objects.using(database)
    # A backup that is being restored was signed with its own key, and not with this server's.
    stored_key = apps.get_model("config", "SigningKey").objects.using(database).first()
    for user in apps.get_model("accounts", "User").objects.using(database).exclude(kept_session=""):
        key = stored_key.value if stored_key else settings.SECRET_KEY
        for session in sessions.filter(pk=user.kept_session):
            try:
                data = signing.loads(session.session_data, key=key, salt=SESSION_SALT)
            except signing.BadSignature:
                continue  # Release 0.3 did not accept this session either.
            if data.get("_auth_user_id") == str(user.pk):
                data["_auth_user_hash"] = salted_hmac(
                    HASH_SALT, user.password, key, algorithm="sha256"
                ).hexdigest()
                session.session_data = signing.dumps(data, key=key, salt=SESSION_SALT, compress=True)
                session.save(using=database)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_user_expires"),
        ("config", "0001_initial"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(update_kept_sessions, migrations.RunPython.noop),
        migrations.RemoveField(model_name="user", name="kept_session"),
    ]
