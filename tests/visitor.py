"""A test client that speaks of pages and buttons."""

import html
import json
import re
import secrets
from contextlib import contextmanager

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import reverse

from characters.models import Campaign, Character
from characters.state import load
from tests import scenario
from tests.factories import CharacterFactory


def text_of(response):
    """What a reader sees, on one line."""
    markup = re.sub(r"</?(?:b|bdi|strong|cite)>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def hidden(response, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', response.content.decode())[1])


def stored(character):
    return load(Character.objects.get(pk=character.pk))


class Visitor:
    def __init__(self, user=None):
        self.user, self.client = user, Client()
        if user:
            self.client.force_login(user)

    def makes(self, class_name="Fighter", level=1, levels=None, *, name="Brannoc", house_rules=None, **rest):
        choices = scenario.choices(class_name, level, levels, **rest)
        return CharacterFactory(owner=self.user, name=name, choices=choices, house_rules=house_rules)

    def opens(self, route, *args, **query):
        return self.client.get(self.url(route, args), query, follow=True)

    def submits(self, route, *args, **data):
        data.setdefault("request_id", secrets.token_hex(8))
        return self.client.post(self.url(route, args), data, follow=True)

    def taps(self, route, *args, **data):
        """As `submits`, through HTMX."""
        data.setdefault("request_id", secrets.token_hex(8))
        return self.client.post(self.url(route, args), data, follow=True, headers={"HX-Request": "true"})

    def uploads(self, file):
        answer = self.submits("upload", file=SimpleUploadedFile("a.json", json.dumps(file).encode()))
        assert answer.status_code == 200, text_of(answer)
        return Character.objects.latest("pk")

    def sends(self, **contents):
        """Uploads files, each named like its argument with a dot for the underscore."""
        files = [SimpleUploadedFile(name.replace("_", "."), content) for name, content in contents.items()]
        return self.submits("upload", file=files)

    def confirms(self, preview, **changed):
        """Presses the preview's button, with the boxes as they are ticked."""
        names = ("content", "source", "request_id", "shown_campaign", "shown_encoding")
        values = {name: hidden(preview, name) for name in names}
        values |= {"campaign": values["shown_campaign"], "encoding": values["shown_encoding"], "confirm": 1}
        values["row"] = re.findall(r'name="row" value="(\d+)" checked', preview.content.decode())
        return self.submits("upload_party", **values | changed)

    def starts_campaign(self, name="The Sunken Road", game="mastery"):
        self.submits("campaigns:list", name=name, game=game)
        return Campaign.objects.latest("pk")

    def joins(self, campaign, name, *characters):
        self.submits("campaigns:join", Campaign.objects.get(pk=campaign.pk).invite_token, name=name)
        for character in characters:
            self.submits("campaigns:bring", campaign, character=character.slug)

    def approves(self, campaign, character, page=None):
        page = page or self.opens("campaigns:character", campaign, character)
        seen = {name: hidden(page, name) for name in ("seen", "revision")}
        return self.submits("campaigns:approve", campaign, character, **seen)

    def adds(self, character, level, key):
        return self.taps("mastery:point", character, level, add=key)

    def removes(self, character, level, key):
        return self.taps("mastery:point", character, level, remove=key)

    @staticmethod
    def url(route, args):
        return reverse(route, args=[getattr(each, "slug", each) for each in args])


@contextmanager
def undone(visitor):
    """Each attempt starts from the same world."""
    cookies = visitor.client.cookies.output(header="", attrs=[], sep=";")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    visitor.client.cookies.clear()
    visitor.client.cookies.load(cookies)
