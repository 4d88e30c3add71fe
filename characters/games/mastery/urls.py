from django.urls import URLPattern, URLResolver, include, path

from characters.games.mastery.adjustments import views as adjustments
from characters.games.mastery.attributes import views as attributes
from characters.games.mastery.classes import views as classes
from characters.games.mastery.companions import play_views as companions_in_play
from characters.games.mastery.companions import views as companions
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
from characters.games.mastery.spells import views as spells

app_name = "mastery"

one_companion = [
    path("", companions.companion, name="companion"),
    path("figures/", companions.figures, name="companion_figures"),
    path("remove/", companions.remove, name="remove_companion"),
    path("play/", companions_in_play.drawer, name="companion_drawer"),
    path("play/roll/", companions_in_play.roll, name="companion_roll"),
    path("play/work-out-hit/", companions_in_play.work_out_hit, name="companion_hit"),
    path("play/<slug:step>/", companions_in_play.step, name="companion_step"),
]

one_character: list[URLPattern | URLResolver] = [
    path("build/", masteries.open_builder, name="open"),
    path("build/<int:level>/", masteries.build, name="build"),
    # Without a level, these two steps open at today's.
    path("build/attributes/", attributes.attributes, name="attributes"),
    path("build/<int:level>/attributes/", attributes.attributes, name="attributes"),
    path("build/abilities/", picks.abilities, name="abilities"),
    path("build/<int:level>/abilities/", picks.abilities, name="abilities"),
    path("build/spells/", spells.spells, name="spells"),
    path("build/equipment/", equipment.equipment, name="equipment"),
    path("build/<int:level>/point/", masteries.point, name="point"),
    path("build/<int:level>/attribute-step/", attributes.step, name="attribute_step"),
    path("build/<int:level>/attribute/", attributes.set_points, name="attribute_points"),
    path("build/<int:level>/repeat/", masteries.repeat, name="repeat"),
    path("build/<int:level>/planned/", levels.settle_unconfirmed, name="settle_unconfirmed"),
    path("build/<int:level>/improved/", levels.improved, name="improved"),
    path("clear/", masteries.clear, name="clear"),
    path("level/", levels.set_level, name="set_level"),
    path("level/<int:level>/", levels.confirm_plan, name="confirm_plan"),
    path("class/", classes.class_page, name="class"),
    path("class/set/", classes.set_class, name="set_class"),
    path("tier/", attributes.set_tier, name="set_tier"),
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
    path("picks/set/", picks.set_pick, name="set_pick"),
    path("picks/alignment/", picks.set_alignment, name="set_alignment"),
    path("picks/own/add/", picks.add_own_ability, name="add_own_ability"),
    path("picks/own/remove/", picks.remove_own_ability, name="remove_own_ability"),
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
    path("why/", quick.why_built, name="why_built"),
    path("spend/", quick.spend_the_rest, name="spend_the_rest"),
    path("compare/", comparing.compare, name="side_by_side"),
    path("sheet/", play.sheet, name="sheet"),
    path("play/hit/", play.work_out_hit, name="work_out_hit"),
    path("play/cast/", play.cast, name="cast"),
    path("play/undo/", play.undo, name="undo_play"),
    path("play/save-roll/", rolling.save_roll, name="save_roll"),
    *(
        path(f"play/{name.replace('_', '-')}/", play.step_view(step), name=name)
        for name, step in STEPS.items()
    ),
    path("companions/", companions.companions, name="companions"),
    path("add-companion/", companions.add, name="add_companion"),
    path("companions/<slug:companion>/", include(one_companion)),
    path("roll/", rolling.tuned_roll, name="roll"),
    path("quick-roll/", rolling.quick_roll, name="quick_roll"),
    path("weapon/add/", equipment.add_weapon, name="add_weapon"),
    path("weapon/remove/", equipment.remove_weapon, name="remove_weapon"),
    path("weapon/style/", equipment.set_style, name="set_style"),
    path("pair/weapon/", equipment.pair_weapon, name="pair_weapon"),
    path("pair/mastery/", equipment.pair_mastery, name="pair_mastery"),
    path("pair/hallmark/", equipment.pair_hallmark, name="pair_hallmark"),
    path("pair/defense/", equipment.pair_defense, name="pair_defense"),
    path("weapon/grip/", equipment.set_grip, name="set_grip"),
    path("weapon/another-grip/", equipment.add_grip, name="add_grip"),
    path("weapon/first/", equipment.put_first, name="put_first"),
    path("armor/", equipment.wear, name="wear"),
    path("shield/", equipment.hold_shield, name="hold_shield"),
    path("pack/", include("characters.games.mastery.pack.urls")),
    path("worn/", equipment.set_worn, name="set_worn"),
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
    path("campaigns/<slug:campaign>/scene/", include("characters.games.mastery.scene.urls")),
    path("", include("characters.games.mastery.encounters.urls")),
    path("", include("characters.games.mastery.items.urls")),
    path("", include("characters.games.mastery.odds.urls")),
    path("<slug:slug>/", include(one_character)),
]
