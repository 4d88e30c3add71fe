import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction

from characters.accounts.models import User
from characters.campaigns import asks, gifts, operations, review
from characters.core import lifecycle
from characters.core.choices.operations import apply_to
from characters.core.choices.state import load
from characters.core.games.registry import GAMES
from characters.core.games.values import Starter
from characters.core.seating import seats
from characters.games.mastery import samples
from characters.models import Character, JournalEntry, Membership
from config.management.base import DatabaseCommand

SMALLER_CAMPAIGNS = {"percentile": "The Salt Marches", "competencies": "The Lantern Guard"}


def _seated(member: Membership, name: str, starter: Starter) -> Character:
    game = GAMES[member.campaign.game]
    made = lifecycle.create(
        member.user,
        game,
        name,
        starter.choices,
        "Made for the demo",
        identity=starter.identity,
        play=starter.play,
    )
    seats.bring_in(made, member, hidden=member.is_gm)
    made.refresh_from_db()
    return made


def _party(gm: Membership, players: Sequence[User], starters: Mapping[str, Starter]) -> list[Character]:
    """The first two are approved."""
    party = [
        _seated(operations.join(gm.campaign, player, f"Player {number}"), name, starter)
        for number, (player, (name, starter)) in enumerate(zip(players, starters.items(), strict=False), 1)
    ]
    for character in party[:2]:
        assert character.cursor
        review.approve(character, character.cursor, gm.campaign.rulebook.revision)
    return party


def _write_the_journal(gm: Membership) -> None:
    write = partial(gm.campaign.journal.create, author=gm.user, author_name=gm.name)
    write(
        audience=JournalEntry.Audience.GMS,
        title="The other half",
        text="The Fen Witch has it, and knows who has theirs.",
    )
    write(
        audience=JournalEntry.Audience.EDITORS,
        title="Session 6: the drowned mill",
        text="We found the miller alive, and **half a map** sewn into his coat.\n\n"
        "* Tam owes the ferryman a favour.\n* We promised Mara to be back by the new moon.",
    )


class Command(DatabaseCommand):
    help = "Make a sample campaign in each game, and print how to sign in to them."
    may_create = True

    def handle(self, *args: str, **options: Any) -> None:
        self.passwords: dict[str, str] = {}
        slug = self.make_campaigns()
        self.stdout.write(f"Run `pointwright serve`, then sign in at {self.link('sign_in')} as one of:\n\n")
        for username, password in self.passwords.items():
            self.stdout.write(f"  {username:<22}{password}")
        self.stdout.write(f"\nA fight is under way at {self.link('campaigns:table', slug)}")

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

    def make_campaigns(self) -> str:
        heroes, villains = samples.party(), samples.villain()  # Slow, so before the database is locked.
        with transaction.atomic():
            keeper = self.new_user("gm")
            players = [self.new_user(f"player{number}") for number in range(1, len(heroes) + 1)]
            for game, name in SMALLER_CAMPAIGNS.items():
                _party(operations.start(keeper, game, name), players, GAMES[game].pages.starters)
            gm = operations.start(keeper, "mastery", "The Sunken Road")
            for name, starter in villains.items():
                _seated(gm, name, starter)
            party = _party(gm, players, heroes)
            apply_to(load(party[1]), keeper, gifts.level_up)
            _write_the_journal(gm)
            samples.start_a_fight(gm, {each.name: each.slug for each in party})
            trial = {"trial": "trial:Alertness", "difficulty": 8, "modifier": ""}
            asks.ask(gm, [each.slug for each in party], trial, "demo", is_secret=True)
        return gm.campaign.slug
