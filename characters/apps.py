from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import lifecycle, rolls
        from characters.accounts.guests import merging

        merging.connect(lifecycle.move_to_new_owner)
        merging.connect(rolls.move_to_new_owner)
