from django.urls import include, path

from characters.games.mastery.items import library_views, views

of_a_character = [
    path("new/", views.new_item, name="new_item"),
    path("edit/", views.edit_item, name="edit_item"),
    path("ability/", views.ability_bonuses, name="ability_bonuses"),
    path("use/", views.use_item, name="use_item"),
    path("repair/", views.repair_item, name="repair_item"),
    path("ammunition/", views.load_ammunition, name="load_ammunition"),
]

urlpatterns = [
    path("library/items/", library_views.saved_items, name="saved_items"),
    path("library/items/new/", library_views.new_saved_item, name="new_saved_item"),
    path("library/items/<slug:item>/", library_views.edit_saved_item, name="edit_saved_item"),
    path("library/items/<slug:item>/remove/", library_views.remove_saved_item, name="remove_saved_item"),
    path("<slug:slug>/items/", include(of_a_character)),
]
