from django.db import models

from characters.core import limits
from characters.models import Character


class MasteryBuild(models.Model):
    """A Mastery character's choices, but for the ledger."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    class_key = models.CharField(max_length=limits.NAME_LENGTH)
    level = models.PositiveSmallIntegerField()
    details = models.JSONField(default=dict)  # The other fields of `Choices`, where they are not the default.

    def __str__(self) -> str:
        return f"{self.class_key} {self.level}"


class MasteryInvestment(models.Model):
    """One point. It names its mastery by key, so that a name unknown to the rulebook can be kept."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    level = models.PositiveSmallIntegerField()
    mastery = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "level", "mastery"], name="one_point_per_mastery_per_level"
            )
        ]

    def __str__(self) -> str:
        return f"{self.mastery} at level {self.level}"
