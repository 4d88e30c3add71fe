from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from characters.accounts import allowances, guests
from characters.accounts.decorators import require_form
from characters.accounts.forms import NAME_TAKEN, SignInForm, SignUpForm
from characters.accounts.models import Invitation, User, new_token


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        guests.sign_in_as(self.request, form.get_user())
        return redirect(self.get_success_url())

    def form_invalid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        status = 429 if form.has_error("__all__", "throttled") else 200
        return self.render_to_response(self.get_context_data(form=form), status=status)


@login_not_required
@require_form
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    """Where sign-up is by invitation, a guest has had one: a campaign's."""
    guest = guests.visitor(request)
    if guest and not guest.is_guest:
        return redirect("account")
    invitation = Invitation.objects.filter(token=token, expires__gt=timezone.now())
    needs_invitation = settings.INVITED_ONLY and guest is None
    if needs_invitation and not invitation.exists():
        return render(request, "accounts/invited_only.html", {"token": token}, status=403)
    # A copy, because a form that fails has already written to its instance.
    form = SignUpForm(
        request.POST.dict() if request.method == "POST" else None,
        instance=User.objects.get(pk=guest.pk) if guest else None,
    )
    if form.is_valid():
        allowances.SIGN_UPS.spend(allowances.network(request))
        form.instance.recovery_token = None
        try:
            with transaction.atomic():
                if needs_invitation and not invitation.delete()[0]:
                    return redirect(request.path)  # Someone else has just used it.
                user = form.save()
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            login(request, user)
            kept = " Your characters are now kept with your account." if guest else ""
            messages.success(request, f"Welcome, {user}.{kept}")
            return redirect(
                "campaigns:list" if request.GET.get("next") == reverse("campaigns:list") else "characters"
            )
    return render(request, "accounts/sign_up.html", {"form": form})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if guests.user_of(request).is_guest:
        messages.error(request, "Signing out would cut a guest off from their characters. Sign up first.")
        return redirect("account")
    logout(request)
    return redirect("home")


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    user = guests.user_of(request)
    if not user.is_guest:
        return render(request, "accounts/account.html")
    link = request.build_absolute_uri(reverse("recover", args=[user.recovery_token]))
    return render(request, "accounts/guest.html", {"recovery_link": link})


@require_POST
def replace_recovery_link(request: HttpRequest) -> HttpResponse:
    user = guests.user_of(request)
    if user.is_guest:
        user.recovery_token = new_token()
        user.set_unusable_password()  # A new one, which ends the sign-ins made with the old link.
        user.save()
        update_session_auth_hash(request, user)
        messages.success(request, "Here is your new link. The old one no longer works, so save this one.")
    return redirect("account")


@login_not_required
@require_form
def recover(request: HttpRequest, token: str) -> HttpResponse:
    guest = User.objects.filter(recovery_token=token).first()
    visitor = guests.visitor(request)
    if guest is None:
        return render(request, "accounts/recovery_gone.html", status=404)
    if guest == visitor:
        messages.info(request, "The link works. This browser already has its characters.")
    elif request.method != "POST":
        return render(request, "accounts/recover.html")
    elif visitor and not visitor.is_guest:
        guests.merge(guest, into=visitor)
        messages.success(request, "The characters are now in your account.")
    else:
        guests.sign_in_as(request, guest)
        messages.success(request, "Your characters are now open in this browser.")
    return redirect("characters")
