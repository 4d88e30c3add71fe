from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter of whatever is typed.
        return self.get(folded_username=(username or "").casefold())


class User(AbstractBaseUser):
    """Someone who owns characters. A guest has a recovery token in place of a name and a password."""

    username = models.CharField(
        max_length=40, unique=True, null=True, validators=[UnicodeUsernameValidator()]
    )
    folded_username = models.CharField(max_length=120, unique=True, null=True, editable=False)
    recovery_token = models.CharField(max_length=64, unique=True, null=True, editable=False)
    email = models.EmailField(blank=True)
    # Set only on a user that nobody can sign in as, which is then deleted with all that it has.
    expires = models.DateTimeField(null=True, editable=False, db_index=True)
    joined = models.DateTimeField(auto_now_add=True)
    last_visit = models.DateField(null=True, default=timezone.localdate, editable=False)
    is_staff = models.BooleanField("host", default=False)  # May open the admin.
    is_active = models.BooleanField("active", default=True)  # False while the host has suspended the user.
    times_suspended = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.username or "Guest"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = self.username.casefold() if self.username else None
        super().save(*args, **kwargs)

    def expire(self) -> None:
        """Frees the name, and ends every sign-in."""
        self.set_unusable_password()
        self.expires = timezone.now()
        blank = {"username": None, "folded_username": None, "recovery_token": None, "email": ""}
        User.objects.filter(pk=self.pk).update(password=self.password, expires=self.expires, **blank)

    def get_session_auth_hash(self) -> str:
        """A suspension changes the hash, so the sign-ins that it ended stay ended once it is lifted."""
        usual = super().get_session_auth_hash()
        return f"{usual}{self.times_suspended}" if self.times_suspended else usual

    @property
    def is_guest(self) -> bool:
        return self.username is None


def new_token() -> str:
    return get_random_string(32)


class Invitation(models.Model):
    """Lets one person sign up on a server that is closed to others."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"An invitation until {self.expires}"


class Tally(models.Model):
    """How much of a rate limit someone has used."""

    id = models.CharField(max_length=32, primary_key=True)
    used = models.PositiveBigIntegerField()
    until = models.BigIntegerField(db_index=True)  # Unix time.

    def __str__(self) -> str:
        return f"{self.used} until {self.until}"
