"""One serving process. It starts afresh, with only the environment and arguments that `serve` gives it."""

import atexit
import ctypes
import gc
import multiprocessing
import os
import platform
import re
import sys
import threading
from importlib import import_module
from typing import Any, cast

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import get_resolver

from config.cli import GC_THRESHOLD
from config.front import Front

M_ARENA_MAX = -8
# All of them would add 1.5 s to every start.
BUILDER_TEMPLATES = re.compile(r"builder/|\b(build|components|fragment|frame)\.html")
# More than a click makes. Each further thousand leaves 0.2 MB of garbage waiting.
SERVING_GC_THRESHOLD = 4000
SWITCH_SECONDS = 0.001  # A click waits this long for a busy thread at each query. Python's own is 0.005.


def _share_one_heap() -> None:
    """glibc gives each thread a heap that keeps its own peak. Python's threads take turns, so one will do."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _end_with_the_parent() -> None:
    """If `serve` is killed, nothing else would stop this process or free its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _load_the_builders() -> None:
    """Otherwise the first click loads them, which takes over a second beside a large upload."""
    import_module("rules.mastery.dice.distribution")
    jinja = cast(Jinja2, engines["jinja2"]).env
    for name in jinja.list_templates(filter_func=lambda name: bool(BUILDER_TEMPLATES.search(name))):
        jinja.get_template(name)


def start(found_at_start: dict[str, Any]) -> Front:
    """Takes the settings that `serve` has worked out."""
    _share_one_heap()
    atexit.register(os._exit, 0)  # Granian's threads can panic while Python takes itself apart.
    gc.set_threshold(GC_THRESHOLD)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    for name, value in found_at_start.items():
        setattr(settings, name, value)
    application = get_wsgi_application()

    from config import database, pruning  # They need the apps loaded.

    database.use_stored_key()  # Its connection stays open, which tells `restore` that a server is running.
    pruning.keep_pruning()
    get_resolver().check()  # Imports the views.
    _load_the_builders()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.collect()
    gc.freeze()  # What was loaded to get here stays, so the collector need not walk it during a click.
    gc.set_threshold(SERVING_GC_THRESHOLD)
    return Front(application)
