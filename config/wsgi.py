"""For another WSGI server. It migrates nothing, so start `pointwright serve` once after each upgrade."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connections

from config import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
data_folder.prepare()
application = get_wsgi_application()

from config.database import check_sqlite, use_stored_key  # noqa: E402  It needs the apps loaded.

check_sqlite()
use_stored_key()
connections.close_all()
