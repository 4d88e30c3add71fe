"""Users, campaigns, seats and characters, made without a request."""

import factory

from characters.accounts.models import User
from characters.core import lifecycle
from characters.core.games.registry import GAMES
from characters.core.seating import seats
from characters.models import Campaign, Character, Membership, Seat
from rules.competencies import choices as competencies
from rules.percentile import choices as percentile
from rules.store import new_overlay
from tests import scenario

PASSWORD = "a long winter"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"player{number}")
    password = factory.django.Password(PASSWORD)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Sunken Road"
    game = "mastery"
    rulebook = factory.LazyAttribute(lambda campaign: new_overlay(campaign.game))


class MembershipFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.LazyAttribute(lambda member: str(member.user))


class _CharacterFactory(factory.Factory):
    """Through `lifecycle`, so that the character has a history."""

    class Meta:
        model = Character
        abstract = True

    owner = factory.SubFactory(UserFactory)

    @classmethod
    def _create(cls, model_class, owner, game, name, choices, **rest):
        return lifecycle.create(owner, GAMES[game], name, choices, "Started", **rest)


class MasteryCharacterFactory(_CharacterFactory):
    game = "mastery"
    name = "Brannoc"
    choices = scenario.choices("Fighter")


class PercentileCharacterFactory(_CharacterFactory):
    game = "percentile"
    name = "Wren"
    choices = percentile.Choices({"Strength": 12, "Agility": 14, "Dexterity": 13}, {"Climbing": None})


class CompetenciesCharacterFactory(_CharacterFactory):
    game = "competencies"
    name = "Sera"
    choices = competencies.Choices("Fighter", proficiencies=("Longsword",)).with_points(1, "Longsword", 3)


CHARACTER_FACTORIES = {
    each.game: each
    for each in (MasteryCharacterFactory, PercentileCharacterFactory, CompetenciesCharacterFactory)
}


class SeatFactory(factory.Factory):
    """Seats a member's character in their campaign."""

    class Meta:
        model = Seat

    member = factory.SubFactory(MembershipFactory)
    character = factory.LazyAttribute(
        lambda seat: CHARACTER_FACTORIES[seat.member.campaign.game](owner=seat.member.user)
    )
    hidden = False

    @classmethod
    def _create(cls, model_class, member, character, hidden):
        seats.bring_in(character, member, hidden=hidden)
        return member.campaign.seats.get(character=character)
