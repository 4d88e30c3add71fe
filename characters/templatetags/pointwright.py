"""Tags that every template has."""

import secrets

from django import template
from django.contrib.messages.storage.base import Message
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.addresses import address
from characters.games import Link
from rules import words

register = template.Library()
register.simple_tag(address)
register.filter("count", words.count)
register.filter("listed", words.listed)
register.filter("a", words.a)


@register.simple_tag
def request_id() -> SafeString:
    return format_html('<input type="hidden" name="request_id" value="{}">', secrets.token_hex(12))


@register.filter
def link(message: Message) -> Link | None:
    url, _, label = (message.extra_tags or "").partition(" ")
    return Link(label, url) if url else None


@register.simple_tag
def die(sides: int) -> SafeString:
    return format_html(
        '<span class="die"><svg aria-hidden="true"><use href="#d{0}"/></svg>d{0}</span>', sides
    )
