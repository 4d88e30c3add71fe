from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.characters import Character

WITH_CHOICES = models.Q(revisits=None) | models.Q(depth__isnull=False)


class Snapshot(models.Model):
    """One step in a history. Undo goes to the parent, and redo to the newest child."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="snapshots")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    # A row with this is no step of its own: it is an undo, a redo or a change to what is owned, and this is
    # the step at which it left the build. It has choices, and a depth, only if what is owned differs there.
    revisits = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    rolled = models.BooleanField(default=False)  # Dice decided it.
    # Whole or, with a base, a patch on that snapshot's: see `core.choices.snapshots`.
    choices = models.JSONField()
    base = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    depth = models.PositiveIntegerField(null=True)  # It is null in snapshots from before release 0.3.
    house_rules = models.JSONField()

    def __str__(self) -> str:
        return self.summary

    @property
    def step(self) -> "Snapshot":
        """The step of the build that undo and redo start from."""
        return self.revisits or self

    @cached_property
    def redo_id(self) -> int | None:
        return self.children.order_by("pk").values_list("pk", flat=True).last()


class Receipt(models.Model):
    """Records a request that changed or made a character, so that a repeat of it does nothing."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)
    made = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "request_id"], name="one_receipt_a_request")
        ]

    def __str__(self) -> str:
        return self.request_id
