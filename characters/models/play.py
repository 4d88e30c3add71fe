from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.characters import NAME_LENGTH, Character


class LoggedRoll(models.Model):
    """Dice that the server threw. Its game wrote `result`, and has the template that shows it."""

    roller = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    foe = models.ForeignKey("Foe", models.SET_NULL, null=True, related_name="+")
    character_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # As it was then.
    campaign = models.ForeignKey("Campaign", models.SET_NULL, null=True, related_name="+")
    of_the_build = models.BooleanField(default=False)  # It decided a choice, such as an attribute.
    by_gm = models.BooleanField(default=False)
    secret = models.BooleanField(default=False)
    game = models.CharField(max_length=30)
    made = models.DateTimeField(default=timezone.now)
    label = models.TextField()
    result = models.JSONField()
    # Players get this in place of the result, when the number that it was rolled against is a secret.
    public_result = models.JSONField(null=True)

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
    """One change in play to a character, a foe, a stash or a fight. Together they are the log of play."""

    OF_A_FIGHT = "fight."  # Begins the request id of a turn or an attack. No form can send an id with a dot.

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="play_steps")
    foe = models.ForeignKey("Foe", models.CASCADE, null=True, related_name="play_steps")
    stash = models.ForeignKey("Stash", models.CASCADE, null=True, related_name="play_steps")
    fight = models.ForeignKey("Fight", models.CASCADE, null=True, related_name="play_steps")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # What a GM does to a whole party is a row for each, and those rows share a request id.
    request_id = models.CharField(max_length=64, db_index=True)
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    changes = models.JSONField()  # Each key of the state that changed, with its value before and after.
    # A trade or a fight's step is a row for each party, and this counts them. It is undone for all or none.
    parties = models.PositiveSmallIntegerField(default=1)
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.summary
