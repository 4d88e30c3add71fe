"""The Jinja environment. Django's own engine is too slow for the builder, which every click redraws."""

import secrets
from typing import Any

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, Undefined

from characters.core.addresses import address
from characters.core.games.registry import GAMES
from characters.games.mastery.creatures.layout import StatBlock
from characters.games.mastery.explaining import explained
from characters.web.element_ids import id_for
from characters.web.markdown import beginning, markdown
from characters.web.rendering import fragment
from config.share_links import for_other_machines, is_loopback, qr_code
from config.template_filters import ago, attrs
from rules import matching, words
from rules.mastery.odds.wording import simulated_percent


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Missing(StrictUndefined):
    """A misspelt name is an error to print, but may be asked about: Django's widget templates do."""

    __bool__ = Undefined.__bool__  # type: ignore[assignment]


def environment(**options: Any) -> Environment:
    options["undefined"] = Missing
    jinja = Environment(**options)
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
        stat_block_of=StatBlock,
        is_found=matching.is_found,
        ui=Components(jinja),
        zip=zip,
    )
    jinja.filters.update(
        a=words.a,
        ago=ago,
        attrs=attrs,
        beginning=beginning,
        counted=words.count,
        explained=explained,
        id=id_for,
        listed=words.listed,
        markdown=markdown,
        some_of=words.some_of,
        percent=words.percent,
        signed=words.signed,
        simulated=simulated_percent,
    )
    return jinja


class Components:
    """`ui` in every template: the macros of components.html, read again when that file changes."""

    def __init__(self, jinja: Environment) -> None:
        self._jinja = jinja

    def __getattr__(self, name: str) -> Any:
        return getattr(self._jinja.get_template("components.html").module, name)
