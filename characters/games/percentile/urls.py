from django.urls import include, path

from characters.games.percentile.views import build, start, testing
from characters.web import reference
from characters.web.tracker import views as tracker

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
    path("test/", testing.tuned_test, name="test"),
]

urlpatterns = [
    path("new/", start.start, name="start"),
    *reference.routes(app_name, start.reference_context),
    path("campaigns/<slug:campaign>/new/", start.start_in_campaign, name="start_in"),
    *tracker.routes(app_name, build.play_context),
    path("<slug:slug>/", include(one_character)),
]
