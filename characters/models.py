from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from characters import limits
from rules.models import Rulebook


def new_slug() -> str:
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


class Character(models.Model):
    """What a character has in every game. Its choices are in its game's own tables."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="characters")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict)  # Only those that differ from the game's defaults.
    # The snapshot that equals the stored choices. Undo and redo move it.
    cursor = models.ForeignKey(
        "Snapshot", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    changed = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.slug])


class Snapshot(models.Model):
    """The choices after one change. Never edited: undo goes to the parent, redo to the newest child."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="snapshots")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    choices = models.JSONField()
    house_rules = models.JSONField()

    def __str__(self) -> str:
        return self.summary

    @cached_property
    def has_children(self) -> bool:
        return self.children.exists()


class Receipt(models.Model):
    """A request that was carried out and would do harm if it came again."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "request_id"], name="one_receipt_a_request")
        ]

    def __str__(self) -> str:
        return self.request_id


class LoggedRoll(models.Model):
    """Dice that the server threw. Its game wrote `result`, and has the template that shows it."""

    roller = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    game = models.CharField(max_length=30)
    made = models.DateTimeField(default=timezone.now)
    label = models.TextField()
    result = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roller", "request_id"], name="one_roll_a_request")]

    def __str__(self) -> str:
        return self.label
