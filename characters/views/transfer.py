"""Downloading and uploading the character file."""

import json
import re

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters import access, files, lifecycle, limits
from characters.accounts.guests import user_or_new_guest
from characters.file_schema import Unreadable
from characters.games import Json
from characters.pages import require_form
from characters.state import load
from rules.words import count

# Notices travel in a cookie, so only so many fit.
MOST_WARNINGS = 8


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Character file",
        help_text=f"A .json file from Pointwright, or a Foundry VTT actor, up to {limits.FILE_MEGABYTES} MB.",
        error_messages={"required": "Choose a file first.", "empty": "The file is empty."},
    )

    def clean_file(self) -> files.CharacterFile:
        try:
            return files.read(self.cleaned_data["file"])
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error


@login_not_required
@require_form
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render(request, "characters/upload.html", {"form": form}, status=422 if form.is_bound else 200)
    file: files.CharacterFile = form.cleaned_data["file"]
    character = lifecycle.create(
        user_or_new_guest(request),
        file.game,
        file.name,
        file.content.choices,
        "Uploaded from a file",
        rulebook=file.content.rulebook,
        house_rules=file.house_rules,
        notes=file.notes,
        private_notes=file.private_notes,
    )
    messages.success(request, f"Uploaded {character.name} as a new character.")
    if load(character).faults:
        messages.warning(request, "It breaks the rules. Every choice is kept, and flagged.")
    warnings = [
        each.message for each in (*file.content.problems, *file.content.plan_problems)
    ] + file.warnings
    for warning in warnings[:MOST_WARNINGS]:
        messages.warning(request, warning)
    if len(warnings) > MOST_WARNINGS:
        messages.warning(request, f"And {count(len(warnings) - MOST_WARNINGS, 'more warning')} like these.")
    return redirect(character)


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request, slug)
    return json_download(files.write(load(character), private=True), character.name)


def json_download(data: Json, name: str) -> HttpResponse:
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', " ", name).split()).strip(". ")[:60] or "character"
    return HttpResponse(
        json.dumps(data, ensure_ascii=False, indent=2) + "\n",
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.json")},
    )
