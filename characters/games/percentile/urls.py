from django.urls import include, path

from characters.games.percentile.views import build, start, testing
from characters.web.old_addresses import homebrew_editor

app_name = "percentile"

one_character = [
    path("build/", build.build, name="build"),
    path("attribute/", build.set_attribute, name="set_attribute"),
    path("roll-attributes/", build.roll_attributes, name="roll_attributes"),
    path("ml/", build.set_ml, name="set_ml"),
    path("improve/", build.improve, name="improve"),
    path("skills/", build.skills, name="skills"),
    path("skills/change/", build.change_skill, name="change_skill"),
    path("skills/define/", build.define_skill, name="define_skill"),
    path("sheet/", build.sheet, name="sheet"),
    path("test/", testing.tuned_test, name="test"),
]

urlpatterns = [
    path("new/", start.start, name="start"),
    path("rules/", start.reference, name="reference"),
    path("campaigns/<slug:campaign>/new/", start.start_in_campaign, name="start_in"),
    path("campaigns/<slug:campaign>/skill/", homebrew_editor, name="old_homebrew"),
    path("<slug:slug>/", include(one_character)),
]
