from django.urls import include, path

from characters.web.views import collection, details, history, rolls, sharing

one_character = [
    path("", collection.open_character, name="character"),
    path("duplicate/", collection.duplicate, name="duplicate"),
    path("delete/", collection.delete, name="delete"),
    path("erase/", collection.erase, name="erase"),
    path("undelete/", collection.undelete, name="undelete"),
    path("details/", details.details, name="details"),
    path("text/<slug:name>/", details.save_text, name="save_text"),
    path("house-rule/<slug:key>/", details.set_house_rule, name="set_house_rule"),
    path("rolls/", rolls.roll_log, name="roll_log"),
    path("undo/", history.undo, name="undo"),
    path("undo/confirm/", history.confirm_undo, name="confirm_undo"),
    path("poll/", collection.poll, name="poll"),
    path("homebrew/", details.settle_clash, name="settle_clash"),
    path("share/", sharing.share, name="share"),
    path("redo/", history.redo, name="redo"),
    path("history/", history.history_page, name="history"),
    path("history/<int:snapshot_id>/", history.restore, name="restore"),
]

urlpatterns = [
    path("", collection.home, name="home"),
    path("rules/", collection.rules_index, name="rules"),
    path("characters/", collection.character_list, name="characters"),
    path("characters/new/", collection.new_character, name="new_character"),
    path("shared/sheet/<slug:token>/", sharing.shared_sheet, name="shared_sheet"),
    path("shared/sheet/<slug:token>.json", sharing.shared_sheet_json, name="shared_sheet_json"),
    path("characters/<slug:slug>/", include(one_character)),
]
