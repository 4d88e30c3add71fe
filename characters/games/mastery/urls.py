from django.urls import include, path

from characters.games.mastery.views import build, details, kit, paper, plan, reference, roll, sheet, start
from characters.web.old_addresses import homebrew_editor

app_name = "mastery"

one_character = [
    path("build/", build.open_builder, name="open"),
    path("build/<int:level>/", build.build, name="build"),
    path("build/<int:level>/point/", build.point, name="point"),
    path("build/<int:level>/repeat/", build.repeat, name="repeat"),
    path("build/<int:level>/planned/", build.settle_unconfirmed, name="settle_unconfirmed"),
    path("clear/", build.clear, name="clear"),
    path("level/", build.set_level, name="set_level"),
    path("level/<int:level>/", build.confirm_plan, name="confirm_plan"),
    path("class/", details.set_class, name="set_class"),
    path("tier/", details.set_tier, name="set_tier"),
    path("entropic-form/", details.entropic_form, name="entropic_form"),
    path("adjustments/", details.add_adjustment, name="add_adjustment"),
    path("adjustments/<slug:seen>/", details.edit_adjustment, name="edit_adjustment"),
    path("adjustments/<slug:seen>/remove/", details.remove_adjustment, name="remove_adjustment"),
    path("plan/", plan.show, name="plan"),
    path("plan/cell/", plan.cell, name="cell"),
    path("plan/goals/", plan.set_goals, name="set_goals"),
    path("plan/goals/drop/", plan.drop_goal, name="drop_goal"),
    path("plan/proposal/", plan.proposal, name="proposal"),
    path("plan/accept/", plan.accept, name="accept_plan"),
    path("sheet/", sheet.sheet, name="sheet"),
    path("roll/", roll.tuned_roll, name="roll"),
    path("quick-roll/", roll.quick_roll, name="quick_roll"),
    path("weapon/add/", kit.add_weapon, name="add_weapon"),
    path("weapon/remove/", kit.remove_weapon, name="remove_weapon"),
    path("weapon/style/", kit.set_style, name="set_style"),
    path("pair/weapon/", kit.pair_weapon, name="pair_weapon"),
    path("pair/mastery/", kit.pair_mastery, name="pair_mastery"),
    path("pair/hallmark/", kit.pair_hallmark, name="pair_hallmark"),
    path("pair/defense/", kit.pair_defense, name="pair_defense"),
    path("worn/", kit.set_worn, name="set_worn"),
]

urlpatterns = [
    path("rules/", reference.reference, name="reference"),
    path("paper/", paper.paper, name="paper"),
    path("dice/", roll.dice, name="dice"),
    path("new/<path:class_name>/", start.start, name="start"),
    path("campaigns/<slug:campaign>/new/<path:class_name>/", start.start_in_campaign, name="start_in"),
    path("campaigns/<slug:campaign>/rules/", reference.campaign_reference, name="campaign_reference"),
    path("campaigns/<slug:campaign>/homebrew/<slug:part>/", homebrew_editor, name="old_homebrew"),
    path("<slug:slug>/", include(one_character)),
]
