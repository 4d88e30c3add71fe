from django.urls import include, path

from characters.games.competencies.views import build, details, play, start
from characters.web import reference
from characters.web.tracker import views as tracker

app_name = "competencies"

one_character = [
    path("build/", build.open_builder, name="open"),
    path("build/<int:level>/", build.build, name="build"),
    path("build/<int:level>/step/", build.step, name="step"),
    path("build/<int:level>/points/", build.set_points, name="set_points"),
    path("build/<int:level>/add-weapons/", build.add_weapons, name="add_weapons"),
    path("build/<int:level>/weapon/", build.change_weapon, name="change_weapon"),
    path("build/<int:level>/planned/", build.settle_unconfirmed, name="settle_unconfirmed"),
    path("level/", build.set_level, name="set_level"),
    path("build/<int:level>/improved/", build.improved, name="improved"),
    path("traits/", details.traits, name="traits"),
    path("class/", details.class_page, name="class"),
    path("class/set/", details.set_class, name="set_class"),
    path("background/", details.change_background, name="change_background"),
    path("bonus/", details.set_bonus, name="set_bonus"),
    path("maneuvers/<slug:maneuver>/", play.maneuver_page, name="maneuver"),
    path("roll/", play.roll, name="roll"),
]

urlpatterns = [
    path("new/", start.start, name="start"),
    *reference.routes(app_name, start.reference_context),
    path("campaigns/<slug:campaign>/new/", start.start_in_campaign, name="start_in"),
    *tracker.routes(app_name, play.play_context),
    path("<slug:slug>/", include(one_character)),
]
