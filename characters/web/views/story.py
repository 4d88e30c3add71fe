"""The story page: a character's name, look and notes."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.core import access, lifecycle
from characters.core.addresses import address
from characters.core.choices.state import AnyState, load
from characters.core.db.versions import Audience, bump_character
from characters.core.games.looks import COLOURS, EMBLEMS
from characters.web import notes_forms
from characters.web.form_handling import checked, read_only, text_saved
from characters.web.pages import character_page

_AUDIENCES = {"name": Audience.EVERYONE, "private_notes": Audience.OWNER}


def _page(request: HttpRequest, state: AnyState, failed: notes_forms.TextForm | None = None) -> HttpResponse:
    texts = {name: notes_forms.TextForm(state.character, name) for name in notes_forms.OWNERS_TEXTS}
    if failed:
        texts[failed.name] = failed
    context = {"texts": texts, "emblems": EMBLEMS, "colours": COLOURS}
    here = address("story", state.character.slug)
    return character_page(
        request, state, "Story", "characters/story.html", context, here=here, status=422 if failed else 200
    )


@read_only
def story(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, load(access.own_character(request.user, slug)))


class LookForm(forms.Form):
    emblem = forms.ChoiceField(choices=EMBLEMS, required=False)
    colour = forms.ChoiceField(choices=[(each, each) for each in COLOURS], required=False)


@require_POST
def set_look(request: HttpRequest, slug: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    chosen = checked(LookForm(request.POST)).cleaned_data
    lifecycle.set_look(character, **{key: value for key, value in chosen.items() if key in request.POST})
    return redirect("story", slug)


@require_POST
def save_text(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    character = access.own_character(request.user, slug)
    if name not in notes_forms.OWNERS_TEXTS:
        raise Http404
    form = notes_forms.TextForm(character, name, request.POST)
    if not form.save(access.editable(request.user, slug)):
        return _page(request, load(character), form)
    bump_character(character, _AUDIENCES.get(name, Audience.READERS))
    return text_saved(request, form, address("story", slug))
