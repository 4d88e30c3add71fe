from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.characters import Character


class Snapshot(models.Model):
    """One step in a history. Undo goes to the parent, and redo to the newest child."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="snapshots")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    # An undo or a redo has no choices or parent of its own, only the snapshot that it went to.
    revisits = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    summary = models.TextField()
    rolled = models.BooleanField(default=False)  # Dice decided it.
    # Whole or, with a base, a patch on that snapshot's: see `core.snapshots`.
    choices = models.JSONField()
    base = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    depth = models.PositiveIntegerField(
        null=True
    )  # Earlier releases, which stored each whole, left it empty.
    house_rules = models.JSONField()

    def __str__(self) -> str:
        return self.summary

    @cached_property
    def redo_id(self) -> int | None:
        return self.children.order_by("pk").values_list("pk", flat=True).last()


class Receipt(models.Model):
    """A request that was carried out and would do harm if it came again."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    request_id = models.CharField(max_length=64)
    made = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "request_id"], name="one_receipt_a_request")
        ]

    def __str__(self) -> str:
        return self.request_id
