"""Who is signed in. Ending the other sign-ins never touches this one, so a lost answer locks nobody out."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from characters.accounts.models import User


def _signed_in(request: HttpRequest) -> User | AnonymousUser:
    session = request.session
    user = User.objects.filter(pk=session[SESSION_KEY]).first() if SESSION_KEY in session else None
    if user and (
        session.session_key == user.kept_session
        or constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    ):
        return user
    return AnonymousUser()


class Authentication(AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(lambda: _signed_in(request))  # type: ignore[assignment]
        _retire_old_key(request)


def end_others(request: HttpRequest, password_before: str, user: User) -> None:
    """Stores the user's new password and link, unless a request like this one has just done so."""
    User.objects.filter(pk=user.pk, password=password_before).update(
        password=user.password, recovery_token=user.recovery_token, kept_session=request.session.session_key
    )
    user.refresh_from_db()


def renew_key(request: HttpRequest, user: User) -> None:
    """In case the cookie was copied. The old key works until the browser is seen with the new one."""
    request.session.update(
        {HASH_SESSION_KEY: user.get_session_auth_hash(), "replaces": request.session.session_key}
    )
    request.session.create()


def _retire_old_key(request: HttpRequest) -> None:
    if old := request.session.pop("replaces", None):
        User.objects.filter(pk=request.session[SESSION_KEY], kept_session=old).update(kept_session="")
        request.session.delete(old)
