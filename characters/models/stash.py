from django.db import models
from django.utils import timezone

from characters.models.campaigns import Campaign


class Stash(models.Model):
    """The coins and items that a party owns together. It is made when something is first put in it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    play = models.JSONField(default=dict)  # Its game wrote this. Only `core.playing.play` changes it.

    name = "The stash"

    def __str__(self) -> str:
        return self.name


class Handover(models.Model):
    """A line in the party's log of what was given and taken. An undo is a line of its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="handovers")
    request_id = models.CharField(max_length=64, blank=True, db_index=True)  # It is empty for an undo.
    made = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
