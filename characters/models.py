from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from characters.core import limits
from rules.models import Rulebook


def new_slug() -> str:
    return get_random_string(12, "abcdefghjkmnpqrstuvwxyz23456789")


def new_token() -> str:
    return get_random_string(24)  # Letters and digits only: chat programs cut a link at a last - or _.


class Character(models.Model):
    """What a character has in every game. Its choices are in its game's own tables."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="characters")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    # Its own rules. While it has a seat, the campaign's take their place.
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict)  # Only those that differ from the game's defaults.
    # The snapshot that equals the stored choices. Undo and redo move it.
    cursor = models.ForeignKey(
        "Snapshot", models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )
    seat = models.OneToOneField("Seat", models.RESTRICT, null=True, related_name="+")
    share_token = models.CharField(max_length=32, null=True, unique=True)
    changed = models.DateTimeField(default=timezone.now)
    deleted = models.DateTimeField(null=True)
    origin = models.CharField(max_length=64, blank=True)  # The id that it had in the zip that brought it.

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.slug])

    @cached_property
    def label(self) -> str:
        """Its name, unless `namesakes.tell_apart` has given it a longer one."""
        return self.name


class JsonBuild(models.Model):
    """A character's choices, in a game that keeps them as one document."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    choices = models.JSONField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.character)


class Snapshot(models.Model):
    """One step in a history, never edited. Undo goes to the parent, and redo to the newest child."""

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
    choices = models.JSONField()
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
    character_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)  # As it was then.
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


class Campaign(models.Model):
    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    # Its homebrew. A change to the house rules revises it too, so one revision stands for all of its rules.
    rulebook = models.OneToOneField(Rulebook, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict)
    open_sheets = models.BooleanField(default=False)  # Whether players see each other's full sheets.
    invite_token = models.CharField(max_length=32, unique=True, default=new_token)
    roster_token = models.CharField(max_length=32, null=True, unique=True)
    # Counts of the changes that players, and GMs, can see.
    pulse = models.PositiveBigIntegerField(default=0)
    gm_pulse = models.PositiveBigIntegerField(default=0)
    deleted = models.DateTimeField(null=True)
    origin = models.CharField(
        max_length=64, blank=True
    )  # As for a character, or else the request that started it.

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:party", args=[self.slug])


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(
        max_length=limits.MEMBER_NAME_LENGTH
    )  # What the table calls them; a guest has no other.
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_a_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def pulse(self) -> str:
        return f"gm{self.campaign.gm_pulse}" if self.is_gm else str(self.campaign.pulse)


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        """`character.seat` brings the campaign's rules in the same query."""
        return super().get_queryset().select_related("campaign__rulebook")


class Seat(models.Model):
    """What a campaign holds on a character. `Character.seat` says whether the character is in it now."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="seats")
    hidden = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    gm_notes = models.TextField(blank=True)
    approved = models.ForeignKey(Snapshot, models.SET_NULL, null=True, related_name="+")
    approved_figures = models.JSONField(null=True)  # What the rules made of it then.
    # Read only for an approval from release 0.2, until `review.record_old_figures` has given it figures.
    approved_revision = models.CharField(max_length=64, blank=True)
    approved_sheet = models.CharField(max_length=64, blank=True)
    kept_own = models.JSONField(default=list)  # The clashes of homebrew in which the player chose their own.
    comment_draft = models.TextField(blank=True)
    comment = models.TextField(blank=True)  # The changes that a GM asked for, until the next approval.
    commented_on = models.ForeignKey(Snapshot, models.SET_NULL, null=True, related_name="+")

    objects = SeatManager()

    class Meta:
        base_manager_name = "objects"
        constraints = [models.UniqueConstraint(fields=["campaign", "character"], name="one_seat_a_campaign")]

    def __str__(self) -> str:
        return f"{self.character} in {self.campaign}"


class Grant(models.Model):
    """A level or an award that a GM gave one character. It says whose an adjustment is, not the choices."""

    class Status(models.TextChoices):
        STANDING = "standing"
        TAKEN_BACK = "taken_back"
        WAIVED = "waived"  # The player removed it, and a GM has approved the sheet since.

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="grants")
    batch = models.CharField(max_length=64)  # The same for all that were given in one step.
    made = models.DateTimeField(default=timezone.now)
    level = models.PositiveSmallIntegerField(null=True)
    award = models.TextField(blank=True)  # `Award.key`
    summary = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.STANDING)

    def __str__(self) -> str:
        return self.summary
