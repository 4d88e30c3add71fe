import secrets
from typing import Any

from django.db import transaction

from characters.accounts.models import User
from characters.campaigns import gifts, operations, review
from characters.core import lifecycle, seats
from characters.core.games.registry import GAMES
from characters.core.operations import apply_to
from characters.core.state import load
from characters.games.mastery import samples
from config.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Make a sample campaign with a varied party, and print how to sign in to it."
    may_create = True

    def handle(self, *args: str, **options: Any) -> None:
        self.passwords: dict[str, str] = {}
        slug = self.make_campaign()
        self.stdout.write(f"Run `pointwright serve`, then sign in at {self.link('sign_in')} as one of:\n\n")
        for username, password in self.passwords.items():
            self.stdout.write(f"  {username:<22}{password}")
        self.stdout.write(f"\nThe campaign is at {self.link('campaigns:party', slug)}")

    def new_user(self, role: str) -> User:
        """Each run makes its own users, so that it never changes anyone's password."""
        name = f"demo-{role}"
        while User.objects.filter(folded_username=name).exists():
            name = f"demo-{role}-{secrets.token_hex(2)}"
        user = User(username=name)
        self.passwords[name] = secrets.token_urlsafe(9)
        user.set_password(self.passwords[name])
        user.save()
        return user

    @transaction.atomic
    def make_campaign(self) -> str:
        game = GAMES["mastery"]
        gm = operations.start(self.new_user("gm"), game.id, "The Sunken Road")
        *heroes, (villain, villains_choices) = samples.party()
        seats.bring_in(
            lifecycle.create(gm.user, game, villain, villains_choices, "Made for the demo"), gm, hidden=True
        )
        for number, (name, choices) in enumerate(heroes, 1):
            player = operations.join(gm.campaign, self.new_user(f"player{number}"), f"Player {number}")
            character = lifecycle.create(player.user, game, name, choices, "Made for the demo")
            seats.bring_in(character, player)
            character.refresh_from_db()
            if number <= 2 and character.cursor:
                review.approve(character, character.cursor, gm.campaign.rulebook.revision)
            if number == 2:
                apply_to(load(character), gm.user, gifts.level_up)
        return gm.campaign.slug
