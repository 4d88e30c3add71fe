from django.db import models
from django.utils import timezone

from characters.models.campaigns import Campaign, Seat
from characters.models.characters import NAME_LENGTH
from characters.models.tokens import new_slug


class Foe(models.Model):
    """A creature on the Table, with its own copy of its stat block."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    name = models.CharField(max_length=NAME_LENGTH)
    stats = models.JSONField()
    play = models.JSONField(default=dict)
    hidden = models.BooleanField(default=True)
    encounter = models.ForeignKey(
        "Encounter", models.SET_NULL, null=True, related_name="+"
    )  # It came with this.
    request_id = models.CharField(max_length=64, blank=True)  # The request that made it.

    def __str__(self) -> str:
        return self.name


class Ask(models.Model):
    """A roll that a GM has asked one character for."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="asks")
    batch = models.CharField(max_length=64)  # The same for all who were asked at once.
    made = models.DateTimeField(default=timezone.now)
    label = models.TextField()
    against = models.TextField(blank=True)  # The difficulty, in words.
    is_secret = models.BooleanField(default=False)  # Whether the difficulty is.
    values = models.JSONField()  # Of the game's trial form.
    outcome = models.TextField(blank=True)  # Only GMs see it. It is empty while the ask is open.

    def __str__(self) -> str:
        return self.label
