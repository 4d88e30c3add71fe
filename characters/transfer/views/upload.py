"""The one page that takes any file: characters, a download of many, or a party's spreadsheet."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from characters import access, files, guards, limits
from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest, visitor
from characters.file_schema import Unreadable, quoted
from characters.models import Campaign, Character
from characters.state import load_each
from characters.transfer import archives, arriving
from characters.transfer.archives import Archive
from characters.transfer.sent_files import Kind, opened
from characters.transfer.views.party import preview
from rules.problem import Refused
from rules.words import count, listed

# Notices travel in a cookie, so only so many fit.
MOST_WARNINGS = 8


def _page(request: HttpRequest, errors: Sequence[str] = ()) -> HttpResponse:
    context = {"errors": errors, "limits": limits, "into": request.GET.get("campaign", "")[:20]}
    return render(request, "transfer/upload.html", context, status=422 if errors else 200)


@login_not_required
@require_form
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    with guards.slow_work(request, guards.UPLOADS):
        return _receive(request)


def _receive(request: HttpRequest) -> HttpResponse:
    sent, found, errors = request.FILES.getlist("file"), [], []
    if not sent:
        return _page(request, ["Choose a file first."])
    if len(sent) > 1 and sum(file.size or 0 for file in sent) > limits.ARCHIVE_MEGABYTES * limits.MEGABYTE:
        return _page(request, [f"Together, the files are over {limits.ARCHIVE_MEGABYTES} MB."])
    for file in sent:
        name = file.name or ""
        try:
            kind, content = opened(file, name)
            if kind == Kind.PARTY and len(sent) == 1:
                return preview(request, content, name)
            if kind == Kind.PARTY:
                raise Unreadable("This is no character file. A spreadsheet must be uploaded by itself.")
            found.append(
                archives.read(content) if kind == Kind.ARCHIVE else Archive({name: files.read(content)})
            )
        except Unreadable as error:
            errors.append(f"{quoted(name)}: {error}")
    user = visitor(request)
    if any(each.campaigns for each in found) and (user is None or user.is_guest):
        errors.append(
            "This holds a campaign, and a GM needs an account. Sign up or sign in, then upload it again."
        )
    if errors:
        return _page(request, errors)
    try:
        characters, campaigns = arriving.bring_in(user_or_new_guest(request), found)
    except Refused as refusal:
        return _page(request, [str(refusal)])
    _report(request, found, characters, campaigns)
    into = (
        access.memberships(request)
        .filter(campaign__slug=slugify(request.POST.get("campaign", "")), campaign__deleted=None)
        .first()
    )
    if into and not campaigns:
        return redirect("campaigns:bring", into.campaign.slug)
    if len(characters) == 1 and not campaigns and not characters[0].deleted:
        return redirect(characters[0])
    return redirect(campaigns[0] if len(campaigns) == 1 and not campaigns[0].deleted else "characters")


def _report(
    request: HttpRequest, found: Sequence[Archive], characters: list[Character], campaigns: list[Campaign]
) -> None:
    alone = len(characters) == 1 and not campaigns
    things = [
        count(len(characters), "character"),
        *([count(len(campaigns), "campaign")] if campaigns else []),
    ]
    messages.success(
        request,
        f"Uploaded {characters[0].name} as a new character." if alone else f"Uploaded {listed(things)}.",
    )
    stored = Character.objects.filter(pk__in=[each.pk for each in characters]).select_related(
        "rulebook", "seat__campaign__rulebook"
    )
    if faulty := [state.character.name for state in load_each(stored) if state.faults]:
        who = (
            "It breaks"
            if alone
            else f"{faulty[0]} breaks"
            if len(faulty) == 1
            else f"{len(faulty)} of them break"
        )
        messages.warning(request, f"{who} the rules. Every choice is kept, and flagged.")
    warnings = [warning for archive in found for warning in archive.warnings] + [
        warning if alone else f"{file.name}: {warning}"
        for archive in found
        for file in archive.characters.values()
        for warning in [
            *(each.message for each in (*file.content.problems, *file.content.plan_problems)),
            *file.warnings,
        ]
    ]
    for warning in warnings[:MOST_WARNINGS]:
        messages.warning(request, warning)
    if len(warnings) > MOST_WARNINGS:
        messages.warning(request, f"And {count(len(warnings) - MOST_WARNINGS, 'more warning')} like these.")
