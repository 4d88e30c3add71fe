"""Jinja draws the pages: every click redraws the builder, and Django's own engine is too slow at it."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.utils.functional import SimpleLazyObject
from django.utils.timesince import timesince
from django.utils.timezone import now
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, Undefined, pass_environment
from markupsafe import Markup

from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.web.element_ids import id_for
from config.cookies import CSRF, own_name
from rules import words


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Missing(StrictUndefined):
    """A misspelt name is an error to print, but may be asked about: Django's widget templates do."""

    __bool__ = Undefined.__bool__  # type: ignore[assignment]


def environment(**options: Any) -> Environment:
    options["undefined"] = Missing
    jinja = Environment(**options)
    jinja.globals.update(games=GAMES, drawn=drawn)
    jinja.globals.update(
        has_mail=lambda: bool(settings.EMAIL_HOST), invited_only=lambda: settings.INVITED_ONLY
    )
    jinja.globals.update(address=address, static=static, htmx_script=htmx_script, request_id=request_id)
    jinja.filters.update(a=words.a, counted=words.count, listed=words.listed, percent=words.percent)
    jinja.filters.update(signed=words.signed, ago=ago, id=id_for)
    return jinja


def csrf(request: HttpRequest) -> dict[str, Any]:
    """One token for all of a page's forms, and none for a page without any."""
    return {
        "csrf": SimpleLazyObject(lambda: csrf_input(request)),
        "csrf_cookie": SimpleLazyObject(lambda: own_name(request, CSRF)),
    }


@pass_environment
def drawn(jinja: Environment, template: str, /, **context: Any) -> Markup:
    """An include that sees only what it is given."""
    return Markup(jinja.get_template(template).render(context))


def request_id() -> Markup:
    return Markup('<input type="hidden" name="request_id" value="{}">').format(secrets.token_hex(12))


def ago(moment: datetime) -> str:
    return "just now" if now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
