from django.urls import include, path

from characters.web.views import (
    collection,
    history,
    house_rules,
    installing,
    portraits,
    rolls,
    seat,
    sharing,
    story,
    welcome,
)

one_character = [
    path("", collection.open_character, name="character"),
    path("duplicate/", collection.duplicate, name="duplicate"),
    path("delete/", collection.delete, name="delete"),
    path("erase/", collection.erase, name="erase"),
    path("undelete/", collection.undelete, name="undelete"),
    path("story/", story.story, name="story"),
    path("look/", story.set_look, name="set_look"),
    path("portrait/", portraits.set_portrait, name="set_portrait"),
    path("portrait/<slug:digest>.webp", portraits.portrait, name="portrait"),
    path("house-rules/", house_rules.house_rules, name="house_rules"),
    path("campaign/", seat.seat, name="seat"),
    path("sharing/", sharing.sharing, name="sharing"),
    path("text/<slug:name>/", story.save_text, name="save_text"),
    path("house-rule/<slug:key>/", house_rules.set_house_rule, name="set_house_rule"),
    path("rolls/", rolls.roll_log, name="roll_log"),
    path("undo/", history.undo, name="undo"),
    path("changes/", collection.changes, name="changes"),
    path("homebrew/", seat.settle_clash, name="settle_clash"),
    path("share/", sharing.share, name="share"),
    path("redo/", history.redo, name="redo"),
    path("history/", history.history_page, name="history"),
    path("history/<int:snapshot_id>/", history.restore, name="restore"),
]

urlpatterns = [
    path("", welcome.home, name="home"),
    path("rules/", welcome.rules_index, name="rules"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    path("characters/", collection.character_list, name="characters"),
    path("characters/new/", welcome.new_character, name="new_character"),
    path("characters/new/ready/", welcome.start_ready, name="start_ready"),
    path("shared/sheet/<slug:token>/", sharing.shared_sheet, name="shared_sheet"),
    path("shared/sheet/<slug:token>.json", sharing.shared_sheet_json, name="shared_sheet_json"),
    path(
        "shared/sheet/<slug:token>/<slug:digest>.webp",
        portraits.on_shared_sheet,
        name="shared_sheet_portrait",
    ),
    path(
        "shared/roster/<slug:token>/<slug:digest>.webp",
        portraits.on_shared_roster,
        name="shared_roster_portrait",
    ),
    path("characters/<slug:slug>/", include(one_character)),
]
