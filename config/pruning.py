"""Deleting, while serving, what has outlived its use. Nothing here is anything that a user made."""

import logging
import threading
import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.core.signals import request_finished
from django.db import DatabaseError, connection
from django.utils import timezone

from characters.accounts.models import Tally, User
from characters.core.db import erasing
from characters.core.db.batches import Steps, in_batches
from characters.models import Receipt
from rules.models import Rulebook

EVERY_SECONDS = 3600
RECEIPTS_FOR = timedelta(days=30)  # Longer than a page keeps a change that it could not send.
logger = logging.getLogger("pointwright")


def _steps() -> Steps:
    now = timezone.now()
    yield from erasing.deleting(Session.objects.filter(expire_date__lt=now))
    yield from erasing.deleting(Receipt.objects.filter(made__lt=now - RECEIPTS_FOR))
    tallies = Tally.objects.select_for_update(skip_locked=True)  # A click may hold one and want another.
    yield from erasing.deleting(tallies.filter(until__lt=now.timestamp()))
    yield from erasing.deleting_unused(Rulebook.objects.all())


def prune() -> None:
    for user in User.objects.filter(expires__lt=timezone.now()):
        erasing.purge(user)  # A deletion or an upload that was cut short.
    in_batches(_steps())


def _prune_on_a_thread() -> None:
    try:
        prune()
    except DatabaseError as error:
        logger.warning("Pruning failed, and will be tried again: %s", error)
    finally:
        connection.close()


def keep_pruning() -> None:
    """After a request and not on a timer, so that it works in any WSGI server, however that forks."""
    due = time.monotonic()

    def prune_if_due(**_: Any) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + EVERY_SECONDS
            threading.Thread(target=_prune_on_a_thread, daemon=True).start()

    request_finished.connect(prune_if_due, weak=False)
