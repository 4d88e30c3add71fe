from django.urls import include, path

from characters.games.mastery.adjustments import views as adjustments
from characters.games.mastery.attributes import views as attributes
from characters.games.mastery.classes import views as classes
from characters.games.mastery.comparing import views as comparing
from characters.games.mastery.equipment import views as equipment
from characters.games.mastery.levels import views as levels
from characters.games.mastery.masteries import views as masteries
from characters.games.mastery.picks import views as picks
from characters.games.mastery.planning import paper_views
from characters.games.mastery.planning import views as planning
from characters.games.mastery.play import views as play
from characters.games.mastery.play.steps import STEPS
from characters.games.mastery.quick import views as quick
from characters.games.mastery.reference import views as reference
from characters.games.mastery.rolling import views as rolling
from characters.games.mastery.scene import views as scene
from characters.games.mastery.spells import views as spells
from characters.web.old_addresses import homebrew_editor

app_name = "mastery"

one_character = [
    path("build/", masteries.open_builder, name="open"),
    path("build/<int:level>/", masteries.build, name="build"),
    path("build/<int:level>/point/", masteries.point, name="point"),
    path("build/<int:level>/attribute/", masteries.attribute_points, name="attribute_points"),
    path("build/<int:level>/repeat/", masteries.repeat, name="repeat"),
    path("build/<int:level>/planned/", levels.settle_unconfirmed, name="settle_unconfirmed"),
    path("build/<int:level>/improved/", levels.improved, name="improved"),
    path("clear/", masteries.clear, name="clear"),
    path("level/", levels.set_level, name="set_level"),
    path("level/<int:level>/", levels.confirm_plan, name="confirm_plan"),
    path("class/", classes.class_page, name="class"),
    path("class/set/", classes.set_class, name="set_class"),
    path("tier/", attributes.set_tier, name="set_tier"),
    path("attributes/", attributes.attributes, name="attributes"),
    path("attributes/score/", attributes.set_score, name="set_score"),
    path("attributes/dice/", attributes.buy_dice, name="buy_dice"),
    path("attributes/suggested/", attributes.buy_suggested, name="buy_suggested"),
    path("attributes/roll/", attributes.roll, name="roll_attribute_dice"),
    path("attributes/total/", attributes.type_roll, name="type_roll"),
    path("attributes/reroll/", attributes.reroll, name="reroll_attribute"),
    path("attributes/swap/", attributes.swap, name="swap_attributes"),
    path("attributes/clear/", attributes.start_over, name="clear_rolls"),
    path("attributes/pools/roll/", attributes.roll_pools, name="roll_pools"),
    path("attributes/pools/reroll/", attributes.reroll_die, name="reroll_die"),
    path("attributes/pools/result/", attributes.type_die, name="type_die"),
    path("picks/", picks.picks, name="picks"),
    path("picks/set/", picks.set_pick, name="set_pick"),
    path("picks/alignment/", picks.set_alignment, name="set_alignment"),
    path("picks/own/add/", picks.add_own_ability, name="add_own_ability"),
    path("picks/own/remove/", picks.remove_own_ability, name="remove_own_ability"),
    path("spells/", spells.spells, name="spells"),
    path("spells/make/", spells.make_spell, name="make_spell"),
    path("spells/learn/", spells.learn_sample, name="learn_sample"),
    path("spells/forget/", spells.forget_spell, name="forget_spell"),
    path("entropic-form/", classes.entropic_form, name="entropic_form"),
    path("adjustments/", adjustments.adjustments, name="adjustments"),
    path("add-adjustment/", adjustments.add_adjustment, name="add_adjustment"),
    path("adjustments/<slug:seen>/", adjustments.edit_adjustment, name="edit_adjustment"),
    path("adjustments/<slug:seen>/remove/", adjustments.remove_adjustment, name="remove_adjustment"),
    path("plan/", planning.show, name="plan"),
    path("plan/cell/", planning.cell, name="cell"),
    path("plan/goals/", planning.set_goals, name="set_goals"),
    path("plan/goals/drop/", planning.drop_goal, name="drop_goal"),
    path("plan/proposal/", planning.proposal, name="proposal"),
    path("plan/accept/", planning.accept, name="accept_plan"),
    path("plan/remedy/", planning.take_remedy, name="take_remedy"),
    path("spend/", quick.spend_the_rest, name="spend_the_rest"),
    path("compare/", comparing.compare, name="side_by_side"),
    path("sheet/", play.sheet, name="sheet"),
    path("play/hit/", play.work_out_hit, name="work_out_hit"),
    path("play/cast/", play.cast, name="cast"),
    path("play/take-back/", play.take_back, name="take_back"),
    path("play/save-roll/", rolling.save_roll, name="save_roll"),
    *(
        path(f"play/{name.replace('_', '-')}/", play.step_view(step), name=name)
        for name, step in STEPS.items()
    ),
    path("roll/", rolling.tuned_roll, name="roll"),
    path("quick-roll/", rolling.quick_roll, name="quick_roll"),
    path("equipment/", equipment.equipment, name="equipment"),
    path("weapon/add/", equipment.add_weapon, name="add_weapon"),
    path("weapon/remove/", equipment.remove_weapon, name="remove_weapon"),
    path("weapon/style/", equipment.set_style, name="set_style"),
    path("pair/weapon/", equipment.pair_weapon, name="pair_weapon"),
    path("pair/mastery/", equipment.pair_mastery, name="pair_mastery"),
    path("pair/hallmark/", equipment.pair_hallmark, name="pair_hallmark"),
    path("pair/defense/", equipment.pair_defense, name="pair_defense"),
    path("weapon/grip/", equipment.set_grip, name="set_grip"),
    path("weapon/count/", equipment.count_weapon, name="count_weapon"),
    path("weapon/first/", equipment.put_first, name="put_first"),
    path("armor/", equipment.wear, name="wear"),
    path("shield/", equipment.hold_shield, name="hold_shield"),
    path("gear/add/", equipment.add_item, name="add_item"),
    path("gear/count/", equipment.count_item, name="count_item"),
    path("gear/pack/", equipment.pack_item, name="pack_item"),
    path("worn/", equipment.set_worn, name="set_worn"),
]

at_the_table = [
    path("roll/", scene.roll, name="scene_roll"),
    path("apply/", scene.apply_attack, name="scene_apply"),
    path("take-back/", scene.take_back, name="scene_take_back"),
    path("rest/", scene.rest_drawer, name="scene_rest"),
    path("all/<slug:step>/", scene.step_for_all, name="scene_all"),
    path("<slug:who>/", scene.drawer, name="scene_drawer"),
    path("<slug:who>/<slug:step>/", scene.step, name="scene_step"),
]

urlpatterns = [
    path("rules/", reference.reference, name="reference"),
    path("classes/", classes.compare, name="compare"),
    path("paper/", paper_views.paper, name="paper"),
    path("quick/", quick.quick_build, name="quick_build"),
    path("campaigns/<slug:campaign>/quick/", quick.quick_build_in_campaign, name="quick_build_in"),
    path("dice/", rolling.dice, name="dice"),
    path("new/<path:class_name>/", classes.start, name="start"),
    path("campaigns/<slug:campaign>/new/<path:class_name>/", classes.start_in_campaign, name="start_in"),
    path("campaigns/<slug:campaign>/classes/", classes.compare_in_campaign, name="compare_in"),
    path("campaigns/<slug:campaign>/rules/", reference.campaign_reference, name="campaign_reference"),
    path("campaigns/<slug:campaign>/homebrew/<slug:part>/", homebrew_editor, name="old_homebrew"),
    path("campaigns/<slug:campaign>/scene/", include(at_the_table)),
    path("<slug:slug>/", include(one_character)),
]
