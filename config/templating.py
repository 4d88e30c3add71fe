"""Jinja draws the pages: every click redraws the builder, and Django's own engine is too slow at it."""

import re
import secrets
from collections.abc import Mapping, MutableMapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.utils.functional import SimpleLazyObject
from django.utils.timesince import timesince
from django.utils.timezone import now
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, Undefined
from jinja2.ext import Extension
from markupsafe import Markup, escape

from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.web.element_ids import id_for
from characters.web.rendering import cached_if_blank, fragment, with_csrf
from characters.web.reuse import reusable
from config.cookies import CSRF, own_name
from rules import matching, words


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Missing(StrictUndefined):
    """A misspelt name is an error to print, but may be asked about: Django's widget templates do."""

    __bool__ = Undefined.__bool__  # type: ignore[assignment]


class Unindent(Extension):
    """Indentation is for the reader. In an answer it costs time to compress, send and parse."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return (
            re.sub(r"\n\s+", "\n", source)
            if (name or "").endswith(".html") and not settings.DEBUG
            else source
        )


class FlatGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every include and widget copies them, which is slow from Jinja's own `ChainMap`."""
        return {**self.globals, **(d or {})}


def attrs(given: Mapping[str, object]) -> Markup:
    """For keyword arguments: data_auto=true gives data-auto, and false or none gives nothing."""
    return Markup(
        "".join(
            f' {name.replace("_", "-")}="{"" if value is True else escape(value)}"'
            for name, value in given.items()
            if value is not False and value is not None
        )
    )


def environment(**options: Any) -> Environment:
    options["undefined"] = Missing
    jinja = FlatGlobals(extensions=[Unindent], **options)
    jinja.globals.update(
        address=address,
        fragment=fragment,
        games=GAMES,
        has_mail=lambda: bool(settings.EMAIL_HOST),
        htmx_script=htmx_script,
        invited_only=lambda: settings.INVITED_ONLY,
        new_request_id=lambda: secrets.token_hex(12),
        for_other_machines=for_other_machines,
        is_loopback=is_loopback,
        qr_code=qr_code,
        static=static,
        is_found=matching.is_found,
        ui=Components(jinja),
        zip=zip,
    )
    jinja.filters.update(
        a=words.a,
        ago=ago,
        attrs=attrs,
        cached_if_blank=cached_if_blank,
        counted=words.count,
        id=id_for,
        listed=words.listed,
        some_of=words.some_of,
        percent=words.percent,
        reusable=reusable,
        signed=words.signed,
        with_csrf=with_csrf,
    )
    return jinja


def csrf(request: HttpRequest) -> dict[str, Any]:
    """One token for all of a page's forms, and none for a page without any."""
    return {
        "csrf": SimpleLazyObject(lambda: csrf_input(request)),
        "csrf_cookie": SimpleLazyObject(lambda: own_name(request, CSRF)),
    }


class Components:
    """`ui` in every template: the macros of components.html, read again when that file changes."""

    # Drawn many times for each click, from a few values and nothing else.
    _CACHED = ("die", "icon", "meter", "pips", "word")

    def __init__(self, jinja: Environment) -> None:
        self._jinja = jinja

    def __getattr__(self, name: str) -> Any:
        macro = getattr(self._jinja.get_template("components.html").module, name)
        if not settings.DEBUG:
            setattr(self, name, lru_cache(512, typed=True)(macro) if name in self._CACHED else macro)
        return macro


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def for_other_machines(request: HttpRequest, path: str) -> str:
    """A GM at the serving laptop has an address that no phone can open."""
    url = request.build_absolute_uri(path)
    return settings.NETWORK_URL + path if settings.NETWORK_URL and is_loopback(url) else url


def qr_code(url: str) -> Markup:
    """Dark on light in either theme, as cameras expect."""
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def ago(moment: datetime) -> str:
    return "just now" if now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
