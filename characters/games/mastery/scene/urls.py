from django.urls import path

from characters.games.mastery.scene import views

urlpatterns = [
    path("round/", views.begin_round, name="scene_round"),
    path("next/", views.end_turn, name="scene_next"),
    path("arrange/", views.arrange, name="scene_arrange"),
    path("end/", views.end_fight, name="scene_end"),
    path("answer/", views.answer, name="scene_answer"),
    path("rule/", views.rule_on, name="scene_rule"),
    path("undo/", views.undo, name="scene_undo"),
    path("changes/", views.changes_drawer, name="scene_changes"),
    path("rests/", views.rest_drawer, name="scene_rests"),
    path("rest/", views.rest, name="scene_rest"),
    path("<slug:who>/", views.drawer, name="scene_drawer"),
    path("<slug:who>/attack/", views.attack, name="scene_attack"),
    path("<slug:who>/declare/", views.declare, name="scene_declare"),
    path("<slug:who>/<slug:step>/", views.step, name="scene_step"),
]
