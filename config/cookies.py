"""Cookies under this installation's own names. A browser shares them among all ports of a host."""

import re
from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

Handler = Callable[[HttpRequest], HttpResponse]
SESSION, CSRF = "sessionid", "csrftoken"  # Django's own names.


def own_name(request: HttpRequest, name: str) -> str:
    installation = salted_hmac("cookies", request.META.get("HTTP_HOST", "")).hexdigest()[:10]
    return f"{name}_{installation}"


def _earlier_session(sent: Mapping[str, str]) -> str | None:
    """A sign-in to this database from release 0.2, or from when it was served on another port."""
    keys = [
        key for name, key in sent.items() if name.startswith(SESSION) and re.fullmatch("[a-z0-9]{32}", key)
    ]
    live = Session.objects.filter(pk__in=keys[:20], expire_date__gt=timezone.now())
    return live.order_by("expire_date").values_list("pk", flat=True).last()


def own_cookies(get_response: Handler) -> Handler:
    """Django sees its usual names, and the browser sees ours."""

    def middleware(request: HttpRequest) -> HttpResponse:
        sent = request.COOKIES
        suffix = own_name(request, "")
        names = {name: name + suffix for name in (SESSION, CSRF, CookieStorage.cookie_name)}
        request.COOKIES = {name: sent[own] for name, own in names.items() if sent.get(own)}
        if "Quiet-Redraw" in request.headers:
            # It shows no messages, so it must not use up those that wait for the page that is loading.
            request.COOKIES.pop(CookieStorage.cookie_name, None)
        earlier = None if SESSION in request.COOKIES else _earlier_session(sent)
        if earlier:
            request.COOKIES[SESSION] = earlier

        response = get_response(request)
        if SESSION in response.cookies and not response.cookies[SESSION].value:
            # A late response to a session that has ended must not delete the cookie of a newer one.
            del response.cookies[SESSION]
        if earlier and SESSION not in response.cookies:
            age = settings.SESSION_COOKIE_AGE
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(SESSION, earlier, age, secure=secure, httponly=True, samesite="Lax")
        for name in names.keys() & response.cookies.keys():
            cookie = response.cookies.pop(name)
            cookie.set(names[name], cookie.value, cookie.coded_value)
            response.cookies[names[name]] = cookie
        return response

    return middleware
