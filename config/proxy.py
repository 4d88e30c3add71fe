"""Seeing a request as its sender made it, when a reverse proxy stands between."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port


def _could_be_the_proxy(peer: str, scheme: str) -> bool:
    """Anyone else may have written the headers themselves. Plain HTTP needs no proxy, so it trusts less."""
    try:
        address = ip_address(peer)
    except ValueError:
        return True  # A Unix socket.
    return address.is_loopback or (not address.is_global and scheme == "https")


def behind_proxy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    public = settings.PUBLIC_URL
    if public is None:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if _could_be_the_proxy(meta.get("REMOTE_ADDR", ""), public.scheme):
            # Each proxy appends whom it heard from. What stands before that is the sender's own word.
            senders = meta.get("HTTP_X_FORWARDED_FOR", "").split(",")[-settings.PROXIES :]
            with suppress(ValueError):
                meta["REMOTE_ADDR"] = str(ip_address(senders[0].strip()))
            # So that a proxy with no more than its defaults gives right links, and no endless redirect.
            meta["wsgi.url_scheme"] = (
                "http" if meta.get("HTTP_X_FORWARDED_PROTO") == "http" else public.scheme
            )
            if split_domain_port(meta.get("HTTP_HOST", ""))[0] in settings.ALLOWED_HOSTS:
                meta["HTTP_HOST"] = public.host
        return get_response(request)

    return middleware
