from django.contrib.auth.decorators import login_not_required
from django.forms import BooleanField, CharField, ChoiceField, Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from characters.core.games.looks import COLOURS, EMBLEMS
from characters.core.questions import Question
from config import urls
from config.urls import handler400, handler403, handler404, handler500  # noqa: F401


class SampleForm(Form):
    text = CharField(help_text="With a hint.", required=False)
    refused = CharField()
    menu = ChoiceField(choices=[("", "One"), ("2", "Two")], required=False)
    box = BooleanField(required=False)


@login_not_required
def components(request: HttpRequest) -> HttpResponse:
    question = Question("Level up 2 characters?", "Level up", ["Ada: level 4", "Tam: level 6"], "A note.")
    context = {"form": SampleForm({}), "question": question, "emblems": EMBLEMS, "colours": COLOURS}
    return render(request, "component_gallery.html", context)


urlpatterns = [path("components/", components), *urls.urlpatterns]
