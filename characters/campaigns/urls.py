from django.urls import URLPattern, URLResolver, include, path

from characters.campaigns.views import character, collection, party, people, rules, sharing, table

app_name = "campaigns"

one_character = [
    path("", character.character, name="character"),
    path("approve/", character.approve, name="approve"),
    path("ask/", character.ask_for_changes, name="ask_for_changes"),
    path("comment/", character.save_comment, name="save_comment"),
    path("adopt/", character.adopt, name="adopt"),
    path("gm-notes/", character.save_gm_notes, name="save_gm_notes"),
    path("hand-over/", character.hand_over, name="hand_over"),
    path("seat/", character.change_seat, name="change_seat"),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("", party.party, name="party"),
    path("poll/", party.poll, name="poll"),
    path("print/", party.print_party, name="print"),
    path("bring/", party.bring, name="bring"),
    path("ready/", party.start_ready, name="start_ready"),
    path("table/", table.table, name="table"),
    path("table/level-up/", table.level_up, name="level_up"),
    path("table/award/", table.award, name="award"),
    path("table/roll/", table.roll, name="roll"),
    path("take-back/", table.take_back, name="take_back"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:part>/", rules.edit_entry, name="homebrew"),
    path("rules/<slug:part>/withdraw/", rules.withdraw_entry, name="withdraw_homebrew"),
    path("people/", people.people, name="people"),
    path("people/me/", people.rename_me, name="rename_me"),
    path("people/<int:member_id>/role/", people.set_role, name="set_role"),
    path("people/<int:member_id>/remove/", people.remove, name="remove"),
    path("leave/", people.leave, name="leave"),
    path("name/", people.rename, name="rename"),
    path("settings/", people.save_settings, name="save_settings"),
    path("new-invitation/", people.replace_invitation, name="replace_invitation"),
    path("share/", people.share_roster, name="share_roster"),
    path("delete/", collection.delete, name="delete"),
    path("undelete/", collection.undelete, name="undelete"),
    path("characters/<slug:slug>/", include(one_character)),
]

urlpatterns = [
    path("campaigns/", collection.campaign_list, name="list"),
    path("campaigns/<slug:campaign>/", include(one_campaign)),
    path("join/<slug:token>/", collection.join, name="join"),
    path("shared/roster/<slug:token>/", sharing.shared_roster, name="shared_roster"),
    path("shared/roster/<slug:token>.json", sharing.shared_roster_json, name="shared_roster_json"),
]
