from django.urls import include, path

urlpatterns = [
    path("", include("characters.transfer.urls")),
    path("", include("characters.urls")),
    path("", include("characters.campaigns.urls")),
    path("account/", include("characters.accounts.urls")),
    path("percentile/", include("characters.percentile.urls")),
    path("competencies/", include("characters.competencies.urls")),
    path("mastery/", include("characters.mastery.urls")),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
