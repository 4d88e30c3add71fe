from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.decorators import require_form
from characters.accounts.forms import WithPassword
from characters.accounts.guests import sign_out, user_of
from characters.accounts.rate_limits import OverLimit
from characters.core import access, library
from characters.models import Membership
from characters.transfer import exporting
from rules.problem import Refused
from rules.words import count, some_of


class DeleteAccountForm(WithPassword):
    sure = forms.BooleanField(label="Yes, delete it all for good")

    def __init__(self, request: HttpRequest, bequests: Sequence[exporting.Bequest]) -> None:
        super().__init__(request)
        self.heirs = {str(heir.pk): heir for each in bequests for heir in each.heirs}
        self.questions = [f"heir_{each.me.campaign.slug}" for each in bequests]
        for name, (me, characters, heirs) in zip(self.questions, bequests, strict=True):
            names = some_of([each.name for each in characters])
            offers = [(str(each.pk), f"Leave to {each.name}") for each in heirs]
            erase = ("erase", "Erase")
            # A GM's characters may be the whole party, so a GM must choose.
            self.fields[name] = forms.ChoiceField(
                label=f"You own {count(len(characters), 'character')} in {me.campaign.name}, which goes on",
                help_text=f"{names}. Your private notes are erased either way.",
                choices=[("", "Choose…"), *offers, erase] if me.is_gm else [erase, *offers],
                required=me.is_gm,
                error_messages={"required": "Choose whether to leave them or erase them."},
            )
        self.order_fields(self.questions)

    def chosen_heirs(self) -> list[Membership]:
        answers = (self.cleaned_data[name] for name in self.questions)
        return [self.heirs[each] for each in answers if each in self.heirs]


@require_form
def delete(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = DeleteAccountForm(request, exporting.bequests(user))
    if form.is_valid():
        try:
            exporting.bequeath(user, form.chosen_heirs())
        except (Refused, OverLimit) as refusal:
            form.add_error(None, f"Nothing was deleted, because the characters could not be left. {refusal}")
    if form.is_valid():
        exporting.delete_account(user)
        sign_out(request)
        but = ", except those that you left to a GM" if form.chosen_heirs() else ""
        messages.success(request, f"Your account and its characters are deleted{but}.")
        return redirect("home")
    context = {
        "form": form,
        "characters": access.owned(request.user).count(),
        "library": library.contents(user),
        "ending": [each.campaign for each in exporting.run_alone(user) if not each.campaign.deleted],
    }
    return render(request, "transfer/delete_account.html", context, status=422 if form.errors else 200)
