import logging
from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordResetForm,
    SetPasswordForm,
    UsernameField,
)
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from characters.accounts import guests, rate_limits
from characters.accounts.models import User

NAME_TAKEN = "That username is taken. If it is yours, sign in."


def _email_field() -> forms.EmailField:
    return forms.EmailField(
        label="Mail address",
        max_length=254,
        required=False,
        help_text="Optional, and used only to reset your password.",
    )


def ask_about_guest(form: forms.BaseForm, request: HttpRequest, where: str, usual: str | None = None) -> None:
    """Asks before a guest's characters move, because the browser may have changed hands."""
    if guest := guests.guest_of(request):
        form.fields["guest"] = forms.ChoiceField(
            label=f"This browser holds a guest, with {guests.holdings(guest)}.",
            choices=[("move", f"That is me: move it all {where}"), ("leave", "Leave the guest out of it")],
            initial=usual,
            widget=forms.RadioSelect,
            help_text="A guest who is left out opens only by the recovery link under Guest. Save that first.",
            error_messages={"required": "Choose one."},
        )


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    username = UsernameField(max_length=40, help_text="Letters, digits and . - _ + @, with no spaces.")
    email = _email_field()

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, data: dict[str, str] | None, instance: User | None) -> None:
        super().__init__(data, instance=instance)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""
        if not settings.EMAIL_HOST:
            del self.fields["email"]

    def validate_password_for_user(self, user: User, password_field_name: str = "password1") -> None:
        """Django would put the complaint under the second field."""
        super().validate_password_for_user(user, password_field_name)  # type: ignore[misc]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(folded_username=username.casefold()).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(request, *args, **options)
        ask_about_guest(self, request, "into my account")

    def clean(self) -> dict[str, Any]:
        if self.errors or self.request is None:
            return self.cleaned_data
        try:
            with rate_limits.guessing(self.request, self.cleaned_data["username"]):
                return super().clean()
        except rate_limits.OverLimit as refusal:
            raise forms.ValidationError(str(refusal), "throttled") from refusal

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a suspension."""
        name = self.cleaned_data["username"].casefold()
        suspended = User.objects.filter(folded_username=name, is_active=False).first()
        if suspended and suspended.check_password(self.cleaned_data["password"]):
            return forms.ValidationError("This account is suspended. Ask whoever runs the server.")
        return super().get_invalid_login_error()


class WithPassword(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request = request
        if not request.user.has_usable_password():  # type: ignore[union-attr]
            del self.fields["password"]

    def clean_password(self) -> None:
        rate_limits.check_own_password(self.request, self.cleaned_data["password"])


class EmailForm(WithPassword):
    email = _email_field()
    field_order = ["email"]


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = "At least 8 characters."
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""


class ForgottenPasswordForm(PasswordResetForm):
    email = forms.EmailField(label="Mail address", max_length=254)

    def get_users(self, email: str) -> Iterable[User]:
        return User.objects.filter(email__iexact=email, is_active=True)[:5]

    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: dict[str, Any], sender: str | None, to: str, **_: Any
    ) -> None:
        """The page cannot tell of a failure without telling who has an account, so the host is told."""
        try:
            send_mail(render_to_string(subject).strip(), render_to_string(body, context), sender, [to])
        except OSError as error:
            logging.getLogger("pointwright").error(
                "The mail server did not take the link for %s: %r. `pointwright resetlink` prints one.",
                context["user"],
                error,
            )
