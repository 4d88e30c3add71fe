"""A test client that speaks of pages and buttons."""

import html
import json
import re
import secrets
from contextlib import contextmanager
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client, TestCase
from django.urls import reverse

from characters.core.choices.state import rules_of, state_of
from characters.core.db.texts import revision
from characters.core.games.registry import GAMES
from characters.models import Campaign, Character, Grant, Membership
from tests import scenario
from tests.factories import MasteryCharacterFactory, MembershipFactory, SeatFactory

LIVE = {"HX-Request": "true"}


def text_of(response):
    """What a reader sees, on one line."""
    markup = re.sub(r"</?(?:b|bdi|strong|cite)>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def markup_of(response):
    """The HTML, without the line breaks that its formatter put in."""
    return " ".join(response.content.decode().split()).replace(" />", "/>").replace(" >", ">")


def hidden(response, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', markup_of(response))[1])


def stored(character):
    fresh = Character.objects.get(pk=character.pk)
    return state_of(fresh, GAMES[fresh.game].storage.load([fresh])[fresh.pk])


def as_upload(data):
    return SimpleUploadedFile("a.json", json.dumps(data).encode())


def is_question(response):
    return b'name="agreed"' in response.content


def key_of(campaign, part, name):
    entries = getattr(rules_of(Campaign.objects.get(pk=campaign.pk)), part)
    return next(key for key, each in entries.items() if each.name == name)


def as_on_a_fresh_page(route, args):
    """What a form says of the state that it was drawn in."""
    if route in ("share", "campaigns:share_roster", "campaigns:replace_invitation"):
        now = type(args[0]).objects.get(pk=args[0].pk)
        name = {"share": "share_token", "campaigns:share_roster": "roster_token"}.get(route, "invite_token")
        return {"token": getattr(now, name) or ""}
    if route in ("undo", "redo"):
        cursor = Character.objects.get(pk=args[0].pk).cursor.step
        return {"step": cursor.pk if route == "undo" else cursor.redo_id or 0}
    if route.endswith(
        (":clear", ":settle_unconfirmed", ":improve", ":roll_attributes", ":set_pick", ":clear_rolls")
    ):
        return {"version": stored(args[0]).character.version}
    return {}


class CommittingClient(Client):
    """A test's transaction never commits, so this runs what each request leaves for the commit."""

    def request(self, **request):
        with TestCase.captureOnCommitCallbacks(execute=True):
            return super().request(**request)


class Visitor:
    def __init__(self, user=None):
        self.user, self.client = user, CommittingClient()
        if user:
            self.client.force_login(user)

    def makes(self, class_name="Fighter", level=1, levels=None, *, name="Brannoc", house_rules=None, **rest):
        choices = scenario.choices(class_name, level, levels, **rest)
        return MasteryCharacterFactory(owner=self.user, name=name, choices=choices, house_rules=house_rules)

    def opens(self, route, *args, **query):
        return self.client.get(self.url(route, args), query, follow=True)

    def staleness_of(self, route, *args):
        """Whether a page that is opened now has fallen behind can be asked of what this returns."""
        page = markup_of(self.opens(route, *args))
        stream, shown = re.search(r'data-stream="([^"]*)" data-version="(\d+)"', page).groups()
        return lambda: f"data: {shown}\n" not in self.client.get(stream).text

    def posts(self, url, data, headers=None, *, agrees=True):
        """With a yes to any question that comes up."""
        data.setdefault("request_id", secrets.token_hex(8))
        answer = self.client.post(url, data, follow=True, headers=headers)
        if agrees and is_question(answer) and "agreed" not in data:
            return self.client.post(
                url, data | {"agreed": hidden(answer, "agreed")}, follow=True, headers=headers
            )
        return answer

    def submits(self, route, *args, **data):
        return self.posts(self.url(route, args), as_on_a_fresh_page(route, args) | data)

    def taps(self, route, *args, **data):
        """As `submits`, through HTMX."""
        return self.posts(self.url(route, args), as_on_a_fresh_page(route, args) | data, LIVE)

    def is_asked(self, route, *args, **data):
        """The question that the form leads to, unanswered."""
        answer = self.posts(self.url(route, args), as_on_a_fresh_page(route, args) | data, LIVE, agrees=False)
        assert is_question(answer), text_of(answer)
        return answer

    def writes(self, route, *args, text, over=""):
        return self.taps(route, *args, text=text, revision=revision(over))

    def makes_foe(self, campaign, name="Orc", **figures):
        """Makes a creature in the editor, for the Table."""
        url = self.url("mastery:new_creature", (campaign,))
        return self.posts(f"{url}?into=table", scenario.FOE | {"name": name} | figures)

    def adds_homebrew(self, campaign, part, **values):
        """Returns its key."""
        answer = self.submits("campaigns:homebrew", campaign, part, **values)
        assert answer.status_code == 200, text_of(answer)
        return key_of(campaign, part, values["name"])

    def changes_homebrew(self, campaign, part, key, /, **values):
        """With `how`, it is one of the buttons under the form."""
        route = "campaigns:withdraw_homebrew" if "how" in values else "campaigns:homebrew"
        return self.posts(f"{self.url(route, (campaign, part))}?{urlencode({'key': key})}", values)

    def uploads(self, file):
        answer = self.submits("upload", file=as_upload(file))
        assert answer.status_code == 200, text_of(answer)
        return Character.objects.latest("pk")

    def sends(self, **contents):
        """Uploads files, each named like its argument with a dot for the underscore."""
        files = [SimpleUploadedFile(name.replace("_", "."), content) for name, content in contents.items()]
        return self.submits("upload", file=files)

    def rechecks(self, preview, **changed):
        """Sends a party's preview again, with the boxes as they are ticked."""
        names = ("content", "source", "request_id", "shown_campaign", "shown_encoding", "corrections")
        values, markup = {name: hidden(preview, name) for name in names}, markup_of(preview)
        values |= {"campaign": values["shown_campaign"], "encoding": values["shown_encoding"]}
        values |= dict.fromkeys(["game", "shown_game"], hidden(preview, "shown_game"))
        values["row"] = re.findall(r'name="row" value="(\d+)" checked', markup)
        values |= {
            name: re.findall(rf'name="{name}" value="([^"]+)"', markup) for name in ("offered", "basis")
        }
        values |= dict.fromkeys(re.findall(r'name="(update|shown)"[^>]* checked', markup), "on")
        return self.submits("upload_party", **values | changed)

    def confirms(self, preview, **changed):
        return self.rechecks(preview, confirm=1, **changed)

    def starts_campaign(self, name="The Sunken Road", game="mastery"):
        return MembershipFactory(
            user=self.user, is_gm=True, campaign__name=name, campaign__game=game
        ).campaign

    def joins(self, campaign, name, *characters, hidden=False):
        """Set-up, without a request. `accepts_invitation` and `brings` go through the pages."""
        member = campaign.members.filter(user=self.user).first()
        member = member or MembershipFactory(campaign=campaign, user=self.user, name=name)
        for character in characters:
            SeatFactory(member=Membership.objects.get(pk=member.pk), character=character, hidden=hidden)

    def accepts_invitation(self, campaign, name):
        return self.submits("campaigns:join", Campaign.objects.get(pk=campaign.pk).invite_token, name=name)

    def brings(self, campaign, character, **options):
        return self.submits("campaigns:bring", campaign, character=character.slug, **options)

    def approves(self, campaign, character, page=None):
        page = page or self.opens("campaigns:character", campaign, character)
        seen = {name: hidden(page, name) for name in ("seen", "rules")}
        return self.submits("campaigns:approve", campaign, character, **seen)

    def asks_for_changes(self, campaign, character, comment):
        page = self.opens("campaigns:character", campaign, character)
        seen = {name: hidden(page, name) for name in ("seen", "rules", "revision")}
        return self.submits("campaigns:ask_for_changes", campaign, character, text=comment, **seen)

    def undoes_gift(self, campaign, only=""):
        """The last thing that was given."""
        batch = Grant.objects.filter(status="standing").exclude(step__undone=True).latest("pk").batch
        return self.submits("campaigns:undo_gift", campaign, batch=batch, only=only and only.slug)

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


@contextmanager
def statements_run():
    """Django's own log of queries lacks the text of a prepared statement."""
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield statements
