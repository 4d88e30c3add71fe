from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from characters.accounts.decorators import KEPT_FOR_BACK
from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core.questions import Unanswered
from characters.web.pages import is_live, question_page
from config.errors import error_page

Handler = Callable[[HttpRequest], HttpResponse]


class SignInRequired(LoginRequiredMiddleware):
    """Every view needs a user unless it says otherwise. A change is never redirected away in silence."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if is_live(request):
            return error_page(request, 401, "Signed out", "You are no longer signed in.")
        if request.method == "POST":
            return error_page(
                request, 401, "Not saved", "You are no longer signed in. Sign in and try again."
            )
        return super().handle_no_permission(request, view_func)


def rolling_sign_in(get_response: Handler) -> Handler:
    """A sign-in lasts a year from the last visit. Renewing it daily spares each click a write."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        today = timezone.now().date().isoformat()
        if (
            response.status_code < 500
            and request.user.is_authenticated
            and request.session.get("seen") != today
        ):
            _renew(request.session, today)
            _note_visit(request.user)
        return response

    return middleware


def _renew(session: SessionBase, today: str) -> None:
    """A database that takes no writes must not turn a page, or a click that was saved, into an error."""
    was_modified = session.modified
    session["seen"] = today
    try:
        session.save()
    except UpdateError:
        session.modified = was_modified


def _note_visit(user: User) -> None:
    if user.last_visit != timezone.localdate():
        with suppress(DatabaseError):  # As in `_renew`, the page matters more than this write.
            User.objects.filter(pk=user.pk).update(last_visit=timezone.localdate())


def admin_for_hosts(get_response: Handler) -> Handler:
    """Only a host's request is given the admin's routes, so for anyone else they really do not exist.

    A process also loads the admin's pages only when a host first opens one.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin") and request.user.is_staff:
            request.urlconf = "config.admin.urls"
        return get_response(request)

    return middleware


def mark_as_ours(get_response: Handler) -> Handler:
    """By this header, the service worker tells our own errors from those of a proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 400:
            response["Answered-By"] = "Pointwright"
        return response

    return middleware


def never_stale(get_response: Handler) -> Handler:
    """Back must show a character as it is now, and never the fragment that shares a page's address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # The answer to a form cannot be fetched again, so Back needs a copy of it.
        is_kept = request.method == "POST" and not is_live(request)
        response.headers.setdefault("Cache-Control", KEPT_FOR_BACK if is_kept else "no-store")
        return response

    return middleware


def explain_wrong_method(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405:
            return response
        page = error_page(
            request, 405, "Nothing to show", "This address belongs to a button. Nothing was changed."
        )
        page["Allow"] = response["Allow"]
        return page

    return middleware


def _user_is_gone(request: HttpRequest) -> bool:
    return (
        request.user.is_authenticated and not User.objects.filter(pk=request.user.pk, expires=None).exists()
    )


class ExplainExceptions(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Unanswered):
            return question_page(request, exception.question)
        if isinstance(exception, IntegrityError | User.DoesNotExist) and _user_is_gone(request):
            message = "Your account was deleted or merged into another just now. Nothing was saved."
            return error_page(request, 401, "Not saved", message)
        if not isinstance(exception, OverLimit):
            return None
        if not exception.seconds:
            return error_page(request, 403, "That is over a limit", f"{exception} Nothing was changed.")
        page = error_page(request, 429, "Not just now", str(exception))
        page["Retry-After"] = exception.seconds
        return page
