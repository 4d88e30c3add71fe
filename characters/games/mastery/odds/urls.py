from django.urls import path

from characters.games.mastery.comparing import views as comparing
from characters.games.mastery.odds import builder_views, gm_views

urlpatterns = [
    path(
        "campaigns/<slug:campaign>/encounters/<slug:encounter>/odds/",
        gm_views.of_encounter,
        name="encounter_odds",
    ),
    path(
        "campaigns/<slug:campaign>/encounters/<slug:encounter>/suggested/odds/",
        gm_views.suggestions,
        name="suggestions",
    ),
    path("campaigns/<slug:campaign>/odds/", gm_views.from_here, name="odds_from_here"),
    path("<slug:slug>/against/", builder_views.choose_foe, name="choose_foe"),
    path("<slug:slug>/build/<int:level>/odds/", builder_views.alone, name="odds_alone"),
    path("<slug:slug>/compare/odds/", comparing.chances, name="compared_odds"),
]
