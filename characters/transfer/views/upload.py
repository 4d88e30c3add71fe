"""The one page that takes any file: characters, a download of many, or a party's spreadsheet."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from characters.accounts.decorators import require_form
from characters.accounts.guests import user_or_new_guest, visitor
from characters.core import access, library, limits, rate_limits
from characters.core.addresses import address
from characters.core.choices.operations import Notice
from characters.core.choices.state import load_each
from characters.core.games.values import Link
from characters.core.seating import own_homebrew
from characters.files.schema import Unreadable
from characters.models import Campaign, Character
from characters.transfer import archives, importing, shelf_keys
from characters.transfer.archives import Archive
from characters.transfer.importing import ImportResult
from characters.transfer.sent_files import Kind, opened
from characters.transfer.views.party import preview
from characters.web.form_handling import announce, request_key
from characters.web.slow_work import slow_work
from rules.problem import Refused
from rules.words import count, listed, quoted, some_of

# Notices travel in a cookie, so only so many fit.
MOST_WARNINGS = 8


def _page(request: HttpRequest, errors: Sequence[str] = ()) -> HttpResponse:
    context = {"errors": errors, "limits": limits, "into": request.GET.get("campaign", "")[:20]}
    context["copies"] = "copies" in request.GET or "copies" in request.POST
    return render(request, "transfer/upload.html", context, status=422 if errors else 200)


@login_not_required
@require_form
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    with slow_work(request, rate_limits.UPLOADS):
        return _receive(request)


def _check_together(sent: Sequence["UploadedFile[bytes]"]) -> None:
    """The limits are on the whole upload, and are checked before any character is read."""
    if len(sent) == 1:
        return
    if sum(file.size or 0 for file in sent) > limits.ARCHIVE_MEGABYTES * limits.MEGABYTE:
        raise Unreadable(f"Together, the files are over {limits.ARCHIVE_MEGABYTES} MB.")
    sizes, zips = [], 0
    for file in sent:
        with suppress(Unreadable):  # Reading it will say what is wrong with it.
            kind, content = opened(file, file.name or "")
            zips += kind == Kind.ARCHIVE
            sizes += archives.sizes_in(content) if kind == Kind.ARCHIVE else [len(content)]
        file.seek(0)
        archives.check_sizes(sizes, "upload", zips)


def _receive(request: HttpRequest) -> HttpResponse:
    sent = request.FILES.getlist("file")
    found = []
    loose = []
    errors = []
    if not sent:
        return _page(request, ["Choose a file first."])
    try:
        _check_together(sent)
    except Unreadable as error:
        return _page(request, [str(error)])
    digest = hashlib.sha256(request_key(request).encode())
    for file in sent:
        name = file.name or ""
        try:
            kind, content = opened(file, name)
            digest.update(content)
            if kind == Kind.PARTY and len(sent) == 1:
                return preview(request, content, name)
            if kind == Kind.PARTY:
                raise Unreadable("This is no character file. A spreadsheet must be uploaded by itself.")
            if kind == Kind.ARCHIVE:
                found.append(archives.read(content))
            else:
                loose.append((name, archives.member(name, content)))
        except Unreadable as error:
            errors.append(f"{quoted(name)}: {error}")
        if sum(each.prepared_size for each in found) > limits.PREPARED_AT_ONCE:
            break  # The upload is refused below, so the other files need not be read.
    try:
        found.append(archives.assemble(loose))
        shelf_keys.check_size(sum(each.prepared_size for each in found), "upload")
        return (
            _page(request, errors)
            if errors
            else _save(request, found, request_key(request) and digest.hexdigest())
        )
    except (Unreadable, Refused) as error:
        return _page(request, [*errors, str(error)])


def _save(request: HttpRequest, found: Sequence[Archive], key: str) -> HttpResponse:
    user = visitor(request)
    if any(each.campaigns for each in found) and (user is None or user.is_guest):
        raise Refused(
            "This holds a campaign, and a GM needs an account. Sign up or sign in, then upload it again."
        )
    imported = importing.bring_in(user_or_new_guest(request), found, key, copies="copies" in request.POST)
    if imported is None:
        messages.info(request, "That was already uploaded.")
        return redirect("characters")
    _report(request, found, imported)
    characters = imported.characters
    campaigns = [*imported.campaigns, *imported.joined]
    slug = slugify(request.POST.get("campaign", ""))
    if not campaigns and access.memberships(request.user).filter(campaign__slug=slug, campaign__deleted=None):
        return redirect("campaigns:bring", slug)
    if not (characters or campaigns) and request.user in imported.prepared:
        return redirect("campaigns:library")
    if len(characters) == 1 and not campaigns and not characters[0].deleted:
        return redirect(characters[0])
    return redirect(campaigns[0] if len(campaigns) == 1 and not campaigns[0].deleted else "characters")


def _report_arrival(request: HttpRequest, imported: ImportResult, *, alone: bool) -> None:
    things = [count(len(imported.characters), "character")]
    things += [count(len(imported.campaigns), "campaign")] if imported.campaigns else []
    if alone:
        messages.success(request, f"Uploaded {imported.characters[0].name} as a new character.")
    elif imported.characters or imported.campaigns or not (imported.skipped or imported.prepared):
        messages.success(request, f"Uploaded {listed(things)}.")
    in_campaigns: Counter[type[library.Row]] = Counter()
    for place, numbers in imported.prepared.items():
        if isinstance(place, Campaign):
            in_campaigns += numbers
        else:
            messages.success(request, f"Added {listed(library.in_words(numbers))} to your library.")
    if in_campaigns:
        names = [place.name[:60] for place in imported.prepared if isinstance(place, Campaign)]
        where = names[0] if len(names) == 1 else count(len(names), "campaign")
        messages.success(request, f"Added {listed(library.in_words(in_campaigns))} to {where}.")
    if imported.restored:
        messages.success(
            request, f"Journal entries that were missing have been added: {len(imported.restored):,}."
        )
    for campaign, hidden in list(imported.joined.items())[:3]:
        unseen = ", hidden from the players until you show them" if hidden else ""
        messages.info(request, f"Its missing characters were added to {campaign.name}{unseen}.")
    if skipped := imported.skipped:
        left = some_of([name[:60] for name in skipped], 5)
        news = f"Already here, and left as they are: {left}."
        announce(
            request, [Notice(news, "info", Link("Upload them as copies", f"{address('upload')}?copies"))]
        )


def _report(request: HttpRequest, found: Sequence[Archive], imported: ImportResult) -> None:
    characters = imported.characters
    alone = len(characters) == 1 and not (imported.campaigns or imported.joined)
    _report_arrival(request, imported, alone=alone)
    stored = Character.objects.filter(pk__in=[each.pk for each in characters]).select_related(
        "rulebook", "seat__campaign__rulebook"
    )
    faulty = []
    clashing = []
    for state in load_each(stored):
        if state.faults:
            faulty.append(state.character.name)
        if any(each.is_open_clash for each in own_homebrew.holdings(state)):
            clashing.append(state.character.name)
    if clashing:
        who = clashing[0] if len(clashing) == 1 else f"{len(clashing)} of them"
        messages.warning(request, f"The homebrew of {who} clashes with the campaign’s. Both are kept.")
    if faulty:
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
