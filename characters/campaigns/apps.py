from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "characters.campaigns"

    def ready(self) -> None:
        from characters.accounts.guests import merging
        from characters.campaigns.journal import move_entries
        from characters.campaigns.operations import move_memberships

        merging.connect(move_memberships)
        merging.connect(move_entries)
