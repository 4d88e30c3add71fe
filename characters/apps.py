from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.accounts.guests import merging
        from characters.lifecycle import move_to_new_owner

        merging.connect(move_to_new_owner)
