"""The pages for a password: changing it, and getting a new one."""

import logging
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.core import mail
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from characters.accounts import guests, rate_limits
from characters.accounts.decorators import require_form
from characters.accounts.forms import EmailForm, ForgottenPasswordForm, NewPasswordForm, ask_about_guest
from characters.accounts.models import User


class ChangePasswordForm(NewPasswordForm):
    old_password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    field_order = ["old_password"]
    request: HttpRequest

    def clean_old_password(self) -> None:
        rate_limits.check_own_password(self.request, self.cleaned_data["old_password"])


@require_form
def change(request: HttpRequest) -> HttpResponse:
    user = guests.user_of(request)
    if user.is_guest:
        return redirect("sign_up")
    form = ChangePasswordForm(user, request.POST if request.method == "POST" else None)
    form.request = request
    if not form.is_valid():
        return render(request, "accounts/change_password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    messages.success(request, "Your password is changed. Your other browsers are signed out.")
    return redirect("account")


@require_form
def change_email(request: HttpRequest) -> HttpResponse:
    user = guests.user_of(request)
    if user.is_guest:
        return redirect("sign_up")
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(
            request, "Your mail address is saved." if user.email else "You now have no mail address here."
        )
        return redirect("account")
    return render(request, "accounts/change_email.html", {"form": form})


def _mail_is_up() -> bool:
    """Checked for every address, so that the response does not reveal who has an account."""
    try:
        with mail.get_connection():
            return True
    except OSError as error:
        logging.getLogger("pointwright").error("Cannot use the server in POINTWRIGHT_MAIL: %s", error)
        return False


@login_not_required
@require_form
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenPasswordForm(request.POST if request.method == "POST" and settings.EMAIL_HOST else None)
    if form.is_valid():
        rate_limits.RESET_MAILS.spend(rate_limits.network(request))
        if not _mail_is_up():
            form.add_error(None, "Mail cannot be sent just now. Try later, or ask whoever runs the server.")
    if not form.is_valid():
        return render(request, "accounts/forgotten_password.html", {"form": form})
    rate_limits.MAILS_TO_ONE_ADDRESS.spend(form.cleaned_data["email"].casefold())
    form.save(
        domain_override=str(settings.PUBLIC_URL),
        subject_template_name="accounts/reset_subject.txt",
        email_template_name="accounts/reset_mail.txt",
    )
    messages.success(
        request,
        "If an account has that address, we have tried to send it a link. "
        "If none comes within a few minutes, ask whoever runs the server.",
    )
    return redirect("sign_in")


def reset_path(user: User) -> str:
    """Where the user can choose a new password, once and within three days."""
    encoded_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset_password", args=[encoded_id, default_token_generator.make_token(user)])


class Reset(PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        ask_about_guest(form, self.request, "into my account")
        return form

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        user = form.save()
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        rate_limits.GUESSES.forget((str(user).casefold(), rate_limits.network(self.request)))
        guests.sign_in_as(self.request, user, form.cleaned_data)
        messages.success(self.request, "Your password is changed, and you are signed in.")
        return redirect("characters")
