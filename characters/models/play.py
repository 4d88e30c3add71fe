from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.characters import NAME_LENGTH, Character


class LoggedRoll(models.Model):
    """Dice that the server threw. Its game wrote `result`, and has the template that shows it."""

    roller = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    character_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # As it was then.
    campaign = models.ForeignKey("Campaign", models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    game = models.CharField(max_length=30)
    made = models.DateTimeField(default=timezone.now)
    label = models.TextField()
    result = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["roller", "request_id", "character"], name="one_roll_a_request"),
            models.UniqueConstraint(
                fields=["roller", "request_id"],
                condition=models.Q(character=None),
                name="one_loose_roll_a_request",
            ),
        ]

    def __str__(self) -> str:
        return self.label


class PlayStep(models.Model):
    """One of the last changes to a character's state of play."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    request_id = models.CharField(max_length=64)  # The same for all that a GM changed in one step.
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    changes = models.JSONField()  # By key, its value before and after.
    taken_back = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.summary
