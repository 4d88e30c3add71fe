from contextlib import suppress

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts import guests, rate_limits
from characters.accounts.decorators import require_form
from characters.accounts.forms import NAME_TAKEN, SignInForm, SignUpForm, ask_about_guest
from characters.accounts.models import Invitation, User

RECOVERY_TOKEN = "recovery_token"  # Its key in the session.


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        guests.sign_in_as(self.request, form.get_user(), form.cleaned_data)
        return redirect(self.get_success_url())

    def form_invalid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        status = 429 if form.has_error("__all__", "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


def _next(request: HttpRequest) -> str:
    target = request.GET.get("next", "")
    is_ours = (
        target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
    )
    return target if is_ours else ""


def _welcome(request: HttpRequest, user: User, more: str = "") -> HttpResponse:
    login(request, user)
    messages.success(request, f"Welcome, {user}.{more}")
    return redirect(_next(request) or "characters")


def _save_account(form: SignUpForm, invitation: QuerySet[Invitation] | None) -> User | None:
    """None when another request has got there first."""
    form.instance.recovery_token = None
    user: User = form.save(commit=False)
    with suppress(IntegrityError), transaction.atomic():
        if user.pk and not User.objects.select_for_update().filter(pk=user.pk, username=None):
            return None
        if invitation is None or invitation.delete()[0]:
            user.save()
            return user
    return None


def _just_made(request: HttpRequest) -> User | None:
    """The account that an earlier press of the same button made."""
    user = User.objects.filter(
        folded_username=request.POST.get("username", "").replace("\0", "").strip().casefold(),
        is_active=True,
    ).first()
    guest = guests.guest_of(request)
    if (
        user
        and guest in (None, user)
        and rate_limits.is_password(request, user, request.POST.get("password1", ""))
    ):
        return user
    return None


@login_not_required
@require_form
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    """Where sign-up is by invitation, a guest has had one: a campaign's."""
    guest = guests.visitor(request)
    data = request.POST.dict() if request.method == "POST" else None
    if guest and not guest.is_guest:
        return redirect(_next(request) or "account")
    invitation = Invitation.objects.filter(token=token, expires__gt=timezone.now())
    needs_invitation = settings.INVITED_ONLY and guest is None
    is_let_in = not needs_invitation or invitation.exists()
    keeps = guest and request.POST.get("guest") != "leave"
    # A copy, because a form that fails has already written to its instance.
    form = SignUpForm(data, instance=User.objects.get(pk=guest.pk) if guest and keeps else None)
    ask_about_guest(form, request, "into the new account", usual="move")
    if is_let_in and form.is_valid():
        rate_limits.SIGN_UPS.spend(rate_limits.network(request))
        if user := _save_account(form, invitation if needs_invitation else None):
            return _welcome(
                request, user, " Your characters are now kept with your account." if keeps else ""
            )
        form.add_error("username", NAME_TAKEN)
    if data and (user := _just_made(request)):
        return _welcome(request, user)
    if needs_invitation and not invitation.exists():
        return render(
            request, "accounts/invited_only.html", {"token": token, "next": _next(request)}, status=403
        )
    return render(request, "accounts/sign_up.html", {"form": form, "next": _next(request)})


def _guest_page(request: HttpRequest, template: str) -> HttpResponse:
    guest = guests.user_of(request)
    if not guest.is_guest:
        return redirect("account")
    link = request.build_absolute_uri(reverse("recover", args=[guest.recovery_token]))
    return render(request, template, {"recovery_link": link, "holdings": guests.holdings(guest)})


def _was_shown_the_link(request: HttpRequest) -> bool:
    return request.POST.get("token") == guests.user_of(request).recovery_token


@login_not_required
@require_form
@never_cache
def sign_out(request: HttpRequest) -> HttpResponse:
    """Also works once the session has ended. A guest is first shown the link, the only way back in."""
    if request.method == "POST" and (not guests.guest_of(request) or _was_shown_the_link(request)):
        guests.sign_out(request)
    elif request.user.is_authenticated:
        return _guest_page(request, "accounts/leave_browser.html")
    return redirect("home")


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    if guests.guest_of(request):
        return _guest_page(request, "accounts/guest.html")
    return render(request, "accounts/account.html")


@require_form
@never_cache
def replace_recovery_link(request: HttpRequest) -> HttpResponse:
    guest = guests.guest_of(request)
    if guest is None or request.method != "POST":
        return _guest_page(request, "accounts/replace_link.html")
    if _was_shown_the_link(request):  # Otherwise an earlier press has replaced it.
        guests.replace_recovery_token(request, guest)
    messages.success(request, "Here is your new link. The old one no longer works, so save this one.")
    return redirect("account")


@login_not_required
@require_form
@never_cache
def recover(request: HttpRequest, token: str = "") -> HttpResponse:
    """The token moves from the address into the session, so that Back cannot use it after signing out."""
    guest = User.objects.filter(
        recovery_token=token or request.session.get(RECOVERY_TOKEN, ""), is_active=True
    ).first()
    visitor = guests.visitor(request)
    if guest is None:
        return render(request, "accounts/recovery_gone.html", {"has_token": bool(token)}, status=404)
    if token and request.method != "POST":
        request.session[RECOVERY_TOKEN] = token
        return redirect(f"{reverse('recover')}?guest={guest.pk}")
    if not token and request.GET.get("guest") != str(guest.pk):  # Another tab has opened another link.
        return render(request, "accounts/recovery_gone.html", {"has_token": False}, status=404)
    form = forms.Form(request.POST if request.method == "POST" else None)
    ask_about_guest(form, request, "to this link, which then replaces my own")
    if guest == visitor:
        messages.info(request, "The link works. This browser already has its characters.")
    elif not form.is_valid() or request.POST.get("into", "") != (visitor.username or "" if visitor else ""):
        return render(request, "accounts/recover.html", {"form": form, "holdings": guests.holdings(guest)})
    elif visitor and not visitor.is_guest:
        guests.merge(guest, into=visitor)
        messages.success(request, "The characters are now in your account.")
    else:
        guests.sign_in_as(request, guest, form.cleaned_data)
        messages.success(request, "Your characters are now open in this browser.")
    return redirect("characters")
