from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.decorators import require_form
from characters.accounts.forms import WithPassword
from characters.accounts.guests import user_of
from characters.core import access
from characters.transfer import exporting


class DeleteAccountForm(WithPassword):
    sure = forms.BooleanField(label="Yes, delete it all for good")


@require_form
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = DeleteAccountForm(request)
    if form.is_valid():
        exporting.delete_account(user)
        logout(request)
        messages.success(request, "Your account and its characters are deleted.")
        return redirect("home")
    context = {
        "form": form,
        "characters": access.owned(request.user).count(),
        "ending": [each.campaign for each in exporting.run_alone(user) if not each.campaign.deleted],
    }
    return render(request, "transfer/delete_account.html", context, status=422 if form.errors else 200)
