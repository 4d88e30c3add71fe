from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.characters import NAME_LENGTH, Character
from characters.models.history import Snapshot
from characters.models.tokens import new_slug, new_token
from rules.models import Rulebook

MEMBER_NAME_LENGTH = 60


class Campaign(models.Model):
    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=NAME_LENGTH)
    # Its homebrew. A change to the house rules revises it too, so one revision stands for all of its rules.
    rulebook = models.OneToOneField(Rulebook, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict)
    open_sheets = models.BooleanField(default=False)  # Whether players see each other's full sheets.
    invite_token = models.CharField(max_length=32, unique=True, default=new_token)
    roster_token = models.CharField(max_length=32, null=True, unique=True)
    # Counts of the changes that players, and GMs, can see. Open pages poll for them.
    pulse = models.PositiveBigIntegerField(default=0)
    gm_pulse = models.PositiveBigIntegerField(default=0)
    # A count of the steps that change only a character's figures. The Table fetches those row by row.
    minor_steps = models.PositiveBigIntegerField(db_default=0, default=0)
    deleted = models.DateTimeField(null=True)
    # Its id in the zip that brought it, or else the key of the request that started it.
    origin = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:party", args=[self.slug])

    @property
    def version(self) -> int:
        """Of what players can see."""
        return self.pulse + self.minor_steps


class Versions(NamedTuple):
    of_pages: str
    of_the_table: str

    @classmethod
    def seen_by(cls, is_gm: bool, gm_pulse: int, pulse: int, minor_steps: int) -> "Versions":
        role, major = ("gm", gm_pulse) if is_gm else ("", pulse)
        return cls(f"{role}{major + minor_steps}", f"{role}{major}")


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MEMBER_NAME_LENGTH)  # What the table calls them.
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership_a_user")]

    def __str__(self) -> str:
        return self.name

    @property
    def versions(self) -> Versions:
        campaign = self.campaign
        return Versions.seen_by(self.is_gm, campaign.gm_pulse, campaign.pulse, campaign.minor_steps)


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        """`character.seat` brings the campaign's rules in the same query."""
        return super().get_queryset().select_related("campaign__rulebook")


class Seat(models.Model):
    """What a campaign holds on a character. `Character.seat` says whether the character is in it now."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="seats")
    hidden = models.BooleanField(default=False)
    apart = models.BooleanField(default=False)  # Shown to the players, but as a foe.
    open_asks = models.JSONField(default=list)  # Their ids, so that a sheet with none makes no query.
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

    @property
    def is_apart(self) -> bool:
        """Whether it is one of the GM's foes and other characters, and not of the party."""
        return self.hidden or self.apart


class Grant(models.Model):
    """A level, an award or a rest that a GM gave one character. It says whose an adjustment is."""

    class Status(models.TextChoices):
        STANDING = "standing"
        TAKEN_BACK = "taken_back"
        WAIVED = "waived"  # The player removed it, and a GM has approved the sheet since.

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="grants")
    batch = models.CharField(max_length=64)  # The same for all that were given in one step.
    made = models.DateTimeField(default=timezone.now)
    level = models.PositiveSmallIntegerField(null=True)
    award = models.TextField(blank=True)  # `Award.key`
    play = models.JSONField(null=True)  # As `PlayStep.changes`, which may be pruned first.
    summary = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.STANDING)

    def __str__(self) -> str:
        return self.summary
