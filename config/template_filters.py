"""Jinja filters that have no other home."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.utils.timesince import timesince
from django.utils.timezone import now
from markupsafe import Markup, escape


def attrs(given: Mapping[str, object]) -> Markup:
    """HTML attributes from keyword arguments: data_auto=true gives data-auto, and false or none nothing."""
    return Markup(
        "".join(
            f' {name.replace("_", "-")}="{"" if value is True else escape(value)}"'
            for name, value in given.items()
            if value is not False and value is not None
        )
    )


def ago(moment: datetime) -> str:
    return "just now" if now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
