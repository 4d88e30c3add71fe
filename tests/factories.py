import factory

from characters.accounts.models import User
from characters.core import lifecycle
from characters.core.games import GAMES
from characters.models import Character
from tests import scenario

PASSWORD = "a long winter"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"player{number}")
    password = factory.django.Password(PASSWORD)


class CharacterFactory(factory.Factory):
    class Meta:
        model = Character

    owner = factory.SubFactory(UserFactory)
    name = "Brannoc"
    choices = scenario.choices("Fighter")

    @classmethod
    def _create(cls, model_class, owner, name, choices, **rest):
        return lifecycle.create(owner, GAMES["mastery"], name, choices, "Started", **rest)
