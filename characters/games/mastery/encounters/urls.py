"""A route that is both in a campaign and in the library has one name for both."""

from django.urls import include, path

from characters.games.mastery.encounters import creature_views, views

on_a_shelf = [
    path("encounters/", views.encounter_list, name="encounters"),
    path("encounters/new/", views.new_encounter, name="new_encounter"),
    path("encounters/<slug:encounter>/", views.encounter_page, name="encounter"),
    path("encounters/<slug:encounter>/text/<slug:name>/", views.save_text, name="save_encounter_text"),
    path("encounters/<slug:encounter>/add/", views.add_group, name="add_group"),
    path("encounters/<slug:encounter>/remove/", views.remove_encounter, name="remove_encounter"),
    path("groups/<slug:group>/", creature_views.edit_group, name="edit_group"),
    path("groups/<slug:group>/change/", views.change_group, name="change_group"),
    path("creatures/", creature_views.creature_list, name="creatures"),
    path("creatures/new/", creature_views.new_creature, name="new_creature"),
    path("creatures/<slug:creature>/", creature_views.edit_creature, name="edit_creature"),
    path("creatures/<slug:creature>/remove/", creature_views.remove_creature, name="remove_creature"),
]

in_a_campaign = [
    *on_a_shelf,
    path("encounters/<slug:encounter>/start/", views.start, name="start_encounter"),
    path("encounters/<slug:encounter>/copy/", views.copy_encounter, name="copy_encounter"),
    path("encounters/<slug:encounter>/use-suggestion/", views.use_suggestion, name="use_suggestion"),
    path("creatures/<slug:creature>/copy/", creature_views.copy_creature, name="copy_creature"),
    path("foes/", views.choose_foes, name="choose_foes"),
    path("foes/add/", views.add_foe, name="add_foe"),
    path("foes/<slug:foe>/", creature_views.edit_foe, name="edit_foe"),
]

urlpatterns = [
    path("library/", include(on_a_shelf)),
    path("campaigns/<slug:campaign>/", include(in_a_campaign)),
]
