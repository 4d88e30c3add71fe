"""Users and guests, and all that a host can do to one: suspend, delete, or give a link to get back in."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from characters.accounts.forms import WithPassword
from characters.accounts.models import User
from characters.accounts.passwords import reset_path
from characters.models import Character, Membership
from characters.transfer import exporting
from config.admin.site import ReadOnly
from config.share_links import for_other_machines, qr_code
from rules.words import count


def name_of(user: User) -> str:
    return user.username or f"Guest {user.pk}"


def link_to(user: User) -> str:
    url = reverse("admin:accounts_user_change", args=[user.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', url, name_of(user))


def _how_many(rows: QuerySet[Any], field: str) -> Coalesce:
    of_the_user = rows.filter(**{field: OuterRef("pk")}).values(field)
    return Coalesce(Subquery(of_the_user.annotate(total=Count("pk")).values("total")), 0)


def _suspend(users: QuerySet[User]) -> int:
    changing = users.filter(is_active=True, is_staff=False)
    return changing.update(is_active=False, times_suspended=F("times_suspended") + 1)


class Kind(admin.SimpleListFilter):
    title = parameter_name = "kind"
    KINDS = {
        "Accounts": Q(username__isnull=False),
        "Guests": Q(username=None),
        "Suspended": Q(is_active=False),
        "Hosts": Q(is_staff=True),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each, each) for each in self.KINDS]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(self.KINDS.get(self.value() or "", Q()))


class UserAdmin(ReadOnly):
    list_display = ["name", "status", "last_visit", "owns", "campaigns", "joined"]
    fields = ["status", "known_as", "email", "joined", "last_visit", "owns", "campaigns"]
    list_filter = [Kind]
    lookups = ("kind",)
    search_fields = ["username"]  # This turns the box on. `get_search_results` does the search.
    search_help_text = "By username, mail address, name in a campaign, or the name of a character."
    ordering = ["-pk"]
    actions = ["suspend_selected"]
    change_form_template = "admin/user.html"

    def get_urls(self) -> list[URLPattern]:
        views = {"suspend": require_POST(self.suspend), "link": self.give_link, "delete": self.delete}
        own = [
            path(f"<int:object_id>/{name}/", self.admin_site.admin_view(view), name=f"accounts_user_{name}")
            for name, view in views.items()
        ]
        return [*own, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return User.objects.filter(expires=None).annotate(
            character_count=_how_many(Character.objects.all(), "owner"),
            campaign_count=_how_many(Membership.objects.all(), "user"),
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        """A guest has no username, and is found by what the table calls them or their characters."""
        if not (text := search_term.strip()):
            return queryset, False
        found = (
            Q(folded_username__contains=text.casefold())
            | Q(email__icontains=text)
            | Q(Exists(Membership.objects.filter(user=OuterRef("pk"), name__icontains=text)))
            | Q(Exists(Character.objects.filter(owner=OuterRef("pk"), name__icontains=text)))
        )
        return queryset.filter(found), False

    # Columns

    @admin.display(ordering="folded_username")
    def name(self, user: User) -> str:
        return name_of(user)

    def status(self, user: User) -> str:
        if not user.is_active:
            return "Suspended"
        return "Host" if user.is_staff else "Active"

    @admin.display(description="Name in campaigns")
    def known_as(self, user: User) -> str:
        places = Membership.objects.filter(user=user, campaign__deleted=None).select_related("campaign")
        return ", ".join(f"{each.name} in {each.campaign.name}" for each in places) or "-"

    @admin.display(description="Characters", ordering="character_count")
    def owns(self, user: Any) -> str:
        url = reverse("admin:characters_character_changelist", query={"owner": user.pk})
        return format_html('<a href="{}">{}</a>', url, user.character_count)

    @admin.display(ordering="campaign_count")
    def campaigns(self, user: Any) -> str:
        url = reverse("admin:characters_campaign_changelist", query={"members__user": user.pk})
        return format_html('<a href="{}">{}</a>', url, user.campaign_count)

    # Actions

    @admin.action(description="Suspend the selected users")
    def suspend_selected(self, request: HttpRequest, users: QuerySet[User]) -> None:
        messages.success(request, f"Suspended {count(_suspend(users), 'user')}. Hosts are never suspended.")

    def _target(self, request: HttpRequest, object_id: int) -> User:
        user: User = get_object_or_404(self.get_queryset(request), pk=object_id)
        if user.is_staff:
            raise PermissionDenied(f"{user} is a host. First run `pointwright admin {user} --remove`.")
        return user

    def _page(self, request: HttpRequest, template: str, user: User, **context: Any) -> HttpResponse:
        shared = self.admin_site.each_context(request) | {"target": user, "target_link": link_to(user)}
        return TemplateResponse(request, f"admin/{template}.html", shared | context)

    def suspend(self, request: HttpRequest, object_id: int) -> HttpResponse:
        user = self._target(request, object_id)
        row = User.objects.filter(pk=user.pk)
        if "lift" in request.POST:
            row.update(is_active=True)
            back = "They need a recovery link to get back in" if user.is_guest else "They can sign in again"
            messages.success(request, f"The suspension is lifted. {back}, and their shared links work.")
        else:
            _suspend(row)
            messages.success(request, "They are suspended and signed out, and their shared links are off.")
        return redirect("admin:accounts_user_change", user.pk)

    def give_link(self, request: HttpRequest, object_id: int) -> HttpResponse:
        user, form = self._target(request, object_id), WithPassword(request)
        if not user.is_active:
            raise PermissionDenied("No link works for a suspended user. Lift the suspension first.")
        title = f"A {'recovery' if user.is_guest else 'password'} link for {name_of(user)}"
        if not form.is_valid():
            return self._page(request, "user_link", user, title=title, form=form)
        where = reverse("recover", args=[user.recovery_token]) if user.is_guest else reset_path(user)
        url = for_other_machines(request, where)
        return self._page(request, "user_link", user, title=title, url=url, qr_code=qr_code(url))

    def delete(self, request: HttpRequest, object_id: int) -> HttpResponse:
        user, form = self._target(request, object_id), WithPassword(request)
        if not form.is_valid():
            ending = [each.campaign for each in exporting.run_alone(user) if not each.campaign.deleted]
            title = f"Delete {name_of(user)}?"
            lost = {"ending": ending, "seated": exporting.bequests(user)}
            return self._page(request, "user_delete", user, title=title, form=form, **lost)
        exporting.delete_account(user)
        messages.success(request, f"Deleted {name_of(user)}.")
        return redirect("admin:accounts_user_changelist")
