"""Every form that a crawl finds, sent with hostile values. FUZZ=30 tries thirty times as many."""

import os
import random
import secrets
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve

from characters.models import Character
from rules.mastery.choices import Goal
from tests.scenario import EXAMPLES
from tests.visitor import undone

pytestmark = pytest.mark.slow

TRIES = 3 * int(os.environ.get("FUZZ", 1))
MARKUP = "\"'><x-evil onx=1 </textarea></title>"
HOSTILE = [
    *[
        "",
        " ",
        "-1",
        "0",
        "51",
        "9" * 30,
        "9" * 5000,
        "²",
        "٣",
        "1e9",
        "NaN",
        "1.5",
        "\0",
        "a\0b",
        "a\r\nb",
        "\u202e",
    ],
    *[
        "x" * 300,
        "İ" * 200,
        "ﷺ" * 60,
        "💀" * 70,
        "%s %(a)s {0} {{7*7}}",
        "'; --",
        "\\",
        "../..",
        "//else.invalid",
    ],
    *[
        "[[1,2]]",
        '[[50,"Swords"]]',
        "[" * 5000,
        "3 Swords",
        "Swords",
        "Parry",
        "Mastered ",
        "Fighter",
        "skill:",
        MARKUP,
    ],
]


class Page(HTMLParser):
    """Its links, and its forms as a browser would send them."""

    def __init__(self, url, response):
        super().__init__()
        self.url, self.links, self.forms, self.open, self.menu = url, [], {}, None, None
        self.injected = False
        self.feed(response.content.decode() if "html" in response["Content-Type"] else "")

    def form(self, key):
        return self.forms.setdefault(key, {"fields": {}, "buttons": {}})

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        self.injected |= tag == "x-evil" or "onx" in given
        name, owner = given.get("name"), given.get("form", self.open)
        if tag == "a" and given.get("href", "").startswith(("/", "?")):
            self.links.append(urljoin(self.url, given["href"]).partition("#")[0])
        elif tag == "form":
            self.open = given.get("id") or len(self.forms)
            self.form(self.open).update(
                action=urljoin(self.url, given.get("action", "")), method=given.get("method")
            )
        elif tag == "option" and self.menu and given.get("value"):
            self.form(self.open)["fields"][self.menu] = given["value"]
        elif tag == "button" and owner is not None:
            self.form(owner)["buttons"][name, given.get("formaction")] = given.get("value")
        elif tag in ("input", "select", "textarea") and name and owner is not None:
            self.menu = name if tag == "select" else None
            self.form(owner)["fields"][name] = given.get("value") or "1"

    def handle_endtag(self, tag):
        self.open = None if tag == "form" else self.open

    def requests(self):
        for form in self.forms.values():
            for (name, action), value in (form["buttons"] or {(None, None): None}).items():
                if form.get("method"):
                    values = form["fields"] | ({name: value} if name else {})
                    values.pop("csrfmiddlewaretoken", None)
                    yield form["method"], action or form["action"], values


def kind_of(url):
    """Pages that differ only in their level, or in a query's values, are of one kind."""
    parts = urlsplit(url)
    match = resolve(parts.path)
    particular = (match.kwargs.get(name) for name in ("slug", "campaign", "part", "kind", "maneuver"))
    return (
        match.view_name,
        *particular,
        parts.query if "game=" in parts.query else parts.query.partition("=")[0],
    )


def crawl(visitor):
    waiting, seen = ["/characters/", "/characters/new/", "/account/sign-up/"], set()
    while waiting:
        if (kind := kind_of(url := waiting.pop())) not in seen:
            seen.add(kind)
            answer = visitor.client.get(url, follow=True)
            page = Page(answer.redirect_chain[-1][0] if answer.redirect_chain else url, answer)
            waiting += page.links
            yield page


def all_forms(world):
    world.cast["owner"].makes(goals=(Goal("Swords", "Basic"),))
    found = {}
    for role in ("anonymous", "owner", "gm"):
        visitor = world.cast[role]
        preview = Page("/", visitor.sends(party_csv=(EXAMPLES / "party.csv").read_bytes()))
        for page in (preview, *crawl(visitor)):
            for method, url, values in page.requests():
                match = resolve(urlsplit(url).path)
                found[match.view_name, match.kwargs.get("maneuver"), *values] = visitor, method, url, values
    return found


def send(visitor, method, url, values, live=False):
    values = values | (
        {"request_id": secrets.token_hex(8)} if len(values.get("request_id", "")) == 24 else {}
    )
    headers = {"HX-Request": "true"} if live else {}
    return getattr(visitor.client, method)(url, values, follow=True, headers=headers)


def test_no_value_breaks_the_server_or_becomes_markup(world, settings):
    settings.RATE_FACTOR = 10_000
    chance, forms, broken = random.Random(9), all_forms(world), []
    assert len({route for route, *_ in forms}) > 80, "The crawl has stopped finding forms."
    for visitor, method, url, values in forms.values():
        for _ in range(TRIES if values else 0):
            changed = {
                name: chance.choice(HOSTILE)
                for name in chance.sample(list(values), min(len(values), chance.choice([1, 1, 2])))
            }
            with undone(visitor):
                try:
                    answer = send(visitor, method, url, values | changed, live=chance.random() < 0.5)
                    assert answer.status_code < 500
                    assert not Page(url, answer).injected
                except Exception as error:
                    broken.append(f"{url} {changed!r:.150}: {error!r:.200}")
    assert broken == []


def test_markup_that_was_saved_stays_text_on_every_page(world):
    texts = {
        "name",
        "class-name",
        "text",
        "reason",
        "comment",
        "proficiencies",
        "source0",
        "opponent",
        "helper0",
    }
    for visitor, method, url, values in all_forms(world).values():
        if method == "post" and visitor.user and (typed := texts & set(values)):
            send(visitor, method, url, values | dict.fromkeys(typed, MARKUP))
    assert Character.objects.filter(name=MARKUP).count() > 2
    pages = [page for role in ("owner", "gm") for page in crawl(world.cast[role])]
    assert [page.url for page in pages if page.injected] == []
