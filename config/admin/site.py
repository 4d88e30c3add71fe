"""Django's admin, without its sign-in, its permissions and its editing."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path


class HostSite(admin.AdminSite):
    site_header = site_title = "Pointwright admin"
    index_title = "Your server"
    enable_nav_sidebar = False

    def get_urls(self) -> list[URLResolver | URLPattern]:
        """A host signs in, and changes a password, on the app's own pages, which have rate limits."""
        return [
            path("", self.admin_view(self.index), name="index"),
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            path("<slug:app_label>/", self.admin_view(self.app_index), name="app_list"),
            *(
                path(f"{each.opts.app_label}/{each.opts.model_name}/", include(each.urls))
                for each in self._registry.values()
            ),
        ]


class ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list and, if it names its `fields`, a page for each row. No row can be edited."""

    lookups: tuple[str, ...] = ()  # The filters that an address may name.
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        wanted = ("_changelist", "_change") if self.fields else ("_changelist",)
        return [each for each in super().get_urls() if each.name and each.name.endswith(wanted)]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, by which private notes could be read letter by letter."""
        return lookup in self.lookups

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().changelist_view(request, {"title": str(self.opts.verbose_name_plural).capitalize()})
