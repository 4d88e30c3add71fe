from django.db import models

from characters.models import Character


class PercentileBuild(models.Model):
    """A Mastery Level character's choices, under the field names of `Choices`."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    choices = models.JSONField()

    def __str__(self) -> str:
        return str(self.character)
