from django.db import models
from django.utils import timezone

from characters.models.campaigns import Campaign, Seat
from characters.models.characters import NAME_LENGTH
from characters.models.tokens import new_slug


class Foe(models.Model):
    """A quick foe: a name and a few figures, with no sheet. Its game says what they are."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    name = models.CharField(max_length=NAME_LENGTH)
    stats = models.JSONField()
    play = models.JSONField(default=dict)
    steps = models.JSONField(default=list)  # The last requests, each with what it changed.
    hidden = models.BooleanField(default=True)
    kept = models.BooleanField(default=False)  # For later, and off the table.
    origin = models.CharField(max_length=64, blank=True)  # The request that made it.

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
    outcome = models.TextField(blank=True)  # For the GM. Empty until it is answered.

    def __str__(self) -> str:
        return self.label
