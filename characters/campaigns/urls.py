from django.urls import URLPattern, URLResolver, include, path

from characters.campaigns.views import (
    character,
    collection,
    foes,
    giving,
    party,
    people,
    queue,
    rules,
    sharing,
    table,
)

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
    path("table/level-up/", giving.level_up, name="level_up"),
    path("table/award/", giving.award, name="award"),
    path("table/end/", giving.end_session, name="end_session"),
    path("table/news/", table.news, name="news"),
    path("table/chances/", table.chances, name="chances"),
    path("table/ask/", table.ask_for_a_roll, name="ask_for_a_roll"),
    path("table/ask/dismiss/", table.dismiss_ask, name="dismiss_ask"),
    path("foes/new/", foes.quick_foe, name="new_foe"),
    path("foes/<slug:foe>/", foes.quick_foe, name="edit_foe"),
    path("foes/<slug:foe>/copy/", foes.copy, name="copy_foe"),
    path("foes/<slug:foe>/change/", foes.change, name="change_foe"),
    path("review/", queue.queue, name="review"),
    path("review/approve/", queue.approve_several, name="approve_several"),
    path("table/roll/", table.roll, name="roll"),
    path("take-back/", giving.take_back, name="take_back"),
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
    path("characters/<slug:slug>/answer/", table.answer_ask, name="answer_ask"),
    path("join/<slug:token>/", collection.join, name="join"),
    path("shared/roster/<slug:token>/", sharing.shared_roster, name="shared_roster"),
    path("shared/roster/<slug:token>.json", sharing.shared_roster_json, name="shared_roster_json"),
]
