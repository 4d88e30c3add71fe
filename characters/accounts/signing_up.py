from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from characters.accounts.forms import SignUpForm
from characters.accounts.models import Invitation, User


def save_account(form: SignUpForm, invitation: QuerySet[Invitation] | None) -> User | None:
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
