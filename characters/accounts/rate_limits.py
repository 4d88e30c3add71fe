"""How often something may be done. The counts are in the database, so every process shares them."""

import hashlib
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import F
from django.http import HttpRequest

from characters.accounts.models import Tally, User

_SPEND = f"""
    INSERT INTO {Tally._meta.db_table} AS tally (id, used, until) VALUES (%s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET
        used = excluded.used + CASE WHEN tally.until > %s THEN tally.used ELSE 0 END,
        until = CASE WHEN tally.until > %s THEN tally.until ELSE excluded.until END
    RETURNING used, until
"""


class OverLimit(Exception):
    """Its text is for the user. With `seconds`, waiting that long will help."""

    def __init__(self, message: str, seconds: int = 0) -> None:
        super().__init__(message)
        self.seconds = seconds


class RateLimit(NamedTuple):
    what: str
    most: int
    minutes: int = 60

    def _id(self, who: object) -> str:
        return hashlib.sha256(ascii((self.what, who)).encode()).hexdigest()[:32]

    def spend(self, who: object, amount: int = 1) -> None:
        now = int(time.time())
        with connection.cursor() as cursor:
            cursor.execute(_SPEND, [self._id(who), amount, now + 60 * self.minutes, now, now])
            [(used, until)] = cursor.fetchall()
        if used > (most := self.most * settings.RATE_FACTOR):
            minutes = math.ceil((until - now) / 60)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            limit = f"the limit is {most:,} in {self.minutes} minutes"
            raise OverLimit(f"Too many {self.what}: {limit}. Try again in {wait}.", until - now)

    def give_back(self, who: object) -> None:
        Tally.objects.filter(pk=self._id(who), used__gt=0).update(used=F("used") - 1)

    def forget(self, who: object) -> None:
        Tally.objects.filter(pk=self._id(who)).delete()


# A whole club may share one network, so these are generous.
GUESTS = RateLimit("new guests from your network", 200)
SIGN_UPS = RateLimit("sign-ups from your network", 100)
RESET_MAILS = RateLimit("requests for a new password", 20)
MAILS_TO_ONE_ADDRESS = RateLimit("requests for that address", 3)
# One person's wrong guesses stop at the first, long before they could lock out their table or the account.
GUESSES = RateLimit("wrong passwords for that name", 10, 15)
GUESSES_FROM_ONE_NETWORK = RateLimit("wrong passwords from your network", 200, 15)
GUESSES_FOR_ONE_NAME = RateLimit("wrong passwords for that name, from anywhere", 200, 15)


def network(request: HttpRequest) -> str:
    """An IPv6 household has a whole /64 to pick addresses from."""
    sender = str(request.META.get("REMOTE_ADDR"))
    with suppress(ValueError):
        address = IPv6Address(sender)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return sender


def user_or_network(request: HttpRequest) -> object:
    return request.user.pk or network(request)


@contextmanager
def guessing(request: HttpRequest, username: str) -> Iterator[None]:
    """Around the check of a password, which raises if it is wrong. Counted first, so none can race."""
    name = username.casefold()
    sender = network(request)
    GUESSES.spend((name, sender))
    GUESSES_FROM_ONE_NETWORK.spend(sender)
    GUESSES_FOR_ONE_NAME.spend(name)
    yield
    GUESSES.forget((name, sender))
    GUESSES_FROM_ONE_NETWORK.give_back(sender)
    GUESSES_FOR_ONE_NAME.give_back(name)


def is_password(request: HttpRequest, user: User, password: str) -> bool:
    """Counted as a guess."""
    with suppress(ValidationError, OverLimit), guessing(request, str(user)):
        if user.check_password(password):
            return True
        raise ValidationError("")
    return False


def check_own_password(request: HttpRequest, password: str) -> None:
    """For what someone at a borrowed browser must not be able to do."""
    with guessing(request, str(request.user)):
        if not request.user.check_password(password):
            raise ValidationError("That is not your password.")
