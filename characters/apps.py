from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.accounts.guests import merging
        from characters.core import library, lifecycle, rolls
        from characters.core.playing import play

        merging.connect(lifecycle.move_to_new_owner)
        merging.connect(library.move_to_new_owner)
        merging.connect(play.move_to_new_owner)
        merging.connect(rolls.move_to_new_owner)
