"""What a host can only read: campaigns, characters and the entries of rulebooks."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from characters.core.games.registry import GAMES
from characters.models import Campaign, Character, Membership
from config.admin.site import ReadOnly
from config.admin.users import link_to
from rules.models import CharacterClass, Entry, Mastery, Progression


@admin.display(description="Game", ordering="game")
def game_name(row: Campaign | Character) -> str:
    return GAMES[row.game].name


class CampaignAdmin(ReadOnly):
    list_display = ["name", game_name, "gms", "size", "deleted"]
    list_display_links = None
    search_fields = ["name"]
    ordering = ["-pk"]
    lookups = ("members__user",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """A campaign of an expired user is still being uploaded, or is being erased."""
        gms = Membership.objects.filter(is_gm=True, user__expires=None).select_related("user")
        campaigns = Campaign.objects.filter(Exists(gms.filter(campaign=OuterRef("pk"))))
        sized = campaigns.annotate(size=Count("members", distinct=True))
        return sized.prefetch_related(Prefetch("members", gms, "gms"))

    @admin.display(description="GMs")
    def gms(self, campaign: Any) -> str:
        return format_html_join(", ", "{}", ((link_to(each.user),) for each in campaign.gms))

    @admin.display(description="Members", ordering="size")
    def size(self, campaign: Any) -> int:
        return int(campaign.size)


class CharacterAdmin(ReadOnly):
    list_display = ["name", "player", game_name, "campaign", "is_shared", "changed", "deleted"]
    list_display_links = None
    search_fields = ["name", "owner__username"]
    ordering = ["-pk"]
    lookups = ("owner",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        characters = Character.objects.filter(owner__expires=None).select_related("owner", "seat__campaign")
        return characters.defer("notes", "private_notes", "play", "seat__gm_notes")

    @admin.display(description="Owner", ordering="owner__folded_username")
    def player(self, character: Character) -> str:
        return link_to(character.owner)

    def campaign(self, character: Character) -> str | None:
        return character.seat.campaign.name if character.seat else None

    @admin.display(description="Shared by link")
    def is_shared(self, character: Character) -> str:
        return "Yes" if character.share_token else "No"


def _own_fields(model: type[Entry]) -> tuple[str, ...]:
    hidden = ("id", "rulebook", "key", "position")
    return ("source", *(each.name for each in model._meta.fields if each.name not in hidden))


class EntryAdmin(ReadOnly):
    list_select_related = ["rulebook"]
    list_filter = ["rulebook__official"]
    lookups = ("rulebook__official__exact",)
    search_fields = ["name"]
    ordering = ["-rulebook__official", "name"]

    def source(self, entry: Entry) -> str:
        return "Official" if entry.rulebook.official else "Homebrew"


class ClassAdmin(EntryAdmin):
    list_display = ["name", "source", "weapon_progression", "spell_progression", "skill_progression"]
    fields = _own_fields(CharacterClass)


class ProgressionAdmin(EntryAdmin):
    list_display = ["name", "source", "starting", "rates"]
    fields = _own_fields(Progression)


class MasteryAdmin(EntryAdmin):
    list_display = ["name", "source", "kind"]
    fields = _own_fields(Mastery)
