"""One serving process. It starts afresh, with only the environment and arguments that `serve` gives it."""

import atexit
import gc
import multiprocessing
import os
import re
import signal
import sys
import threading
from importlib import import_module
from typing import Any, cast

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import get_resolver

from config import busy, network
from config.front import Front
from config.streams import Streams

# Preload only the builder's templates: loading all of them adds 1.5 s to startup.
BUILDER_TEMPLATES = re.compile(r"builder/|\b(build|components|fragment|frame)\.html")


def _end_with_the_parent() -> None:
    """If `serve` is killed, nothing else would stop this process or free its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _load_the_builders() -> None:
    """Loads NumPy and the builder's templates. Beside a large upload, a click would need over 1 s for it."""
    import_module("rules.mastery.dice.distribution")
    jinja = cast(Jinja2, engines["jinja2"]).env
    for name in jinja.list_templates(filter_func=lambda name: bool(BUILDER_TEMPLATES.search(name))):
        jinja.get_template(name)


def start(found_at_start: dict[str, Any]) -> Front:
    """Takes the settings that `serve` has worked out."""
    atexit.register(os._exit, 0)  # Granian's threads can panic during Python's own shutdown.
    if sys.platform != "win32":
        # A closing terminal signals this process too. `serve` stops it once its requests are answered.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    for name, value in found_at_start.items():
        setattr(settings, name, value)
    connection_created.connect(busy.wait_fairly)
    application = get_wsgi_application()

    from config import database, pruning  # They need the apps loaded.

    database.use_stored_key()  # Its connection stays open, which tells `restore` that a server is running.
    pruning.keep_pruning()
    get_resolver().check()  # Imports the views.
    _load_the_builders()
    gc.freeze()  # A full collection would otherwise go through all that was loaded, for about 0.1 s.
    # At each query, a click waits this long for every busy thread. The default of 5 ms can add up to 1 s.
    sys.setswitchinterval(0.001)
    # Streams may take half of the connections. Any more pages poll, so that a click always gets through.
    return Front(application, Streams(most=network.connection_limit() // 2))
