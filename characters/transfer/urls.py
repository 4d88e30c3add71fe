from django.urls import path

from characters.transfer.views import account, downloads, party, upload

urlpatterns = [
    path("characters/upload/", upload.upload, name="upload"),
    path("characters/upload/party/", party.party, name="upload_party"),
    path("characters/upload/template.<slug:kind>", downloads.template, name="party_template"),
    path("characters/download/", downloads.index, name="downloads"),
    path("characters/download/all.zip", downloads.everything, name="download_all"),
    path("characters/download/<slug:game>.<slug:kind>", downloads.own_roster, name="download_table"),
    path("characters/<slug:slug>/download/", downloads.character, name="download"),
    path("characters/<slug:slug>/as-text/", downloads.own_text, name="as_text"),
    path("shared/sheet/<slug:token>.txt", downloads.shared_text, name="shared_sheet_text"),
    path("campaigns/<slug:campaign>/download/", downloads.whole_campaign, name="download_campaign"),
    path("campaigns/<slug:campaign>/roster.<slug:kind>", downloads.roster, name="download_roster"),
    path(
        "campaigns/<slug:campaign>/characters/<slug:slug>/as-text/",
        downloads.members_text,
        name="seat_as_text",
    ),
    path("account/delete/", account.delete, name="delete_account"),
]
