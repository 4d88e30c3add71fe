"""For another WSGI server. It migrates nothing, so start `pointwright serve` once after each upgrade."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connections

from config import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
data_folder.prepare()
application = get_wsgi_application()

from config import database, pruning  # noqa: E402  They need the apps loaded.

database.check_sqlite()
database.use_stored_key()
pruning.keep_pruning()
connections.close_all()
