"""The journal: its list of entries, and the page on which one is written."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.campaigns import journal
from characters.campaigns.forms import EntryDetailsForm, TodayForm
from characters.core import access
from characters.core.addresses import address
from characters.core.db.versions import bump_campaign
from characters.core.questions import Question, ask
from characters.models import JournalEntry, Membership
from characters.web.form_handling import agreed, read_only, reporting, text_saved
from characters.web.notes_forms import TextForm
from characters.web.pages import campaign_page
from rules.words import count, quoted

ON_A_PAGE = 10
TEXTS = ("entry_title", "entry_text")


@read_only
def entries(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    search = request.GET.get("search", "").replace("\0", "")[:100].strip()
    page = Paginator(journal.matching(journal.written(me), search), ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    editable = access.editable_entries(me).filter(pk__in=[each.pk for each in page])
    context = {
        "page": page,
        "search": search,
        "query": urlencode({"search": search}) if search else "",
        "editable": set(editable.values_list("pk", flat=True)),
    }
    return campaign_page(request, me, "Journal", "campaigns/journal.html", context)


@require_POST
def new_entry(request: HttpRequest, campaign: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    with reporting(request):
        return redirect(
            journal.start(me, secret="secret" in request.POST, today=TodayForm(request.POST).date)
        )
    return redirect("campaigns:journal", campaign)


def _page(request: HttpRequest, me: Membership, entry: JournalEntry, **failed_forms: Any) -> HttpResponse:
    context = {
        "entry": entry,
        **{name: TextForm(entry, name) for name in TEXTS},
        "audiences": {each: journal.Audience(each).label for each in journal.audiences(me, entry)},
        "may_delete": journal.may_delete(me, entry),
        **failed_forms,
    }
    here = entry.get_absolute_url()
    status = 422 if failed_forms else 200
    return campaign_page(request, me, "Journal", "campaigns/entry.html", context, here=here, status=status)


@read_only
def edit_entry(request: HttpRequest, campaign: str, entry: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    return _page(request, me, journal.editable(me, entry))


@require_POST
def save_text(request: HttpRequest, campaign: str, entry: str, name: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    if name not in TEXTS:
        raise Http404
    with transaction.atomic():
        stored = journal.editable(me, entry, locking=True)
        form = TextForm(stored, name, request.POST)
        if form.save(JournalEntry.objects.filter(pk=stored.pk)):
            bump_campaign(me.campaign_id, secret=stored.is_secret)
            return text_saved(request, form, stored.get_absolute_url())
    return _page(request, me, stored, **{name: form})


@require_POST
def change_entry(request: HttpRequest, campaign: str, entry: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    stored = journal.editable(me, entry)
    form = EntryDetailsForm(request.POST)
    if form.is_valid():
        with reporting(request):
            journal.change(me, entry, **form.cleaned_data)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(stored)


@require_POST
def delete_entry(request: HttpRequest, campaign: str, entry: str) -> HttpResponse:
    me = access.member(request.user, campaign)
    with transaction.atomic():
        stored = journal.editable(me, entry, locking=True)
        if not journal.may_delete(me, stored):
            raise PermissionDenied("Only its author or a GM can delete an entry.")
        if stored.title or stored.text:
            # The length is in the question, so that a yes does not cover what someone has written since.
            note = f"It has {count(len(stored.text.split()), 'word')}. Deleting it cannot be undone."
            ask(Question(f"Delete {quoted(str(stored))}?", "Delete", note=note), agreed(request))
        journal.delete(stored)
    messages.success(request, "The entry is deleted.")
    return redirect(address("campaigns:journal", campaign))
