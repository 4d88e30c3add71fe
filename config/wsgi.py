import os

from django.core.wsgi import get_wsgi_application

from config import data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
data_folder.prepare()
application = get_wsgi_application()
