from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters import access
from characters.accounts.guests import user_of
from characters.accounts.models import User
from characters.pages import require_form
from characters.transfer import leaving


class DeleteAccountForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))
    sure = forms.BooleanField(label="Yes, delete it all for good")

    def __init__(self, user: User, data: dict[str, str] | None) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


@require_form
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = DeleteAccountForm(user, request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        leaving.delete_account(user)
        logout(request)
        messages.success(request, "Your account and its characters are deleted.")
        return redirect("home")
    context = {
        "form": form,
        "characters": access.owned(request).count(),
        "ending": [each.campaign for each in leaving.run_alone(user) if not each.campaign.deleted],
    }
    return render(request, "transfer/delete_account.html", context, status=422 if form.errors else 200)
