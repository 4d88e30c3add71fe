from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.decorators.http import require_safe

ROBOTS = "User-agent: *\nDisallow: /mastery/dice/\nDisallow: /account/\n"


@login_not_required
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """The dice page has an address for every roll. Private links say "noindex" for themselves."""
    return HttpResponse(ROBOTS, content_type="text/plain")


urlpatterns = [
    path("robots.txt", robots, name="robots"),
    path("", include("characters.transfer.urls")),
    path("", include("characters.web.urls")),
    path("", include("characters.campaigns.urls")),
    path("account/", include("characters.accounts.urls")),
    path("percentile/", include("characters.games.percentile.urls")),
    path("competencies/", include("characters.games.competencies.urls")),
    path("mastery/", include("characters.games.mastery.urls")),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
