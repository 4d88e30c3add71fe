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
    # The rulebook holds its homebrew. A change of house rules also gives that a new revision.
    rulebook = models.OneToOneField(Rulebook, models.PROTECT, related_name="+")
    house_rules = models.JSONField(default=dict)
    starting_level = models.PositiveSmallIntegerField(default=1)
    open_sheets = models.BooleanField(default=False)  # Whether players see each other's full sheets.
    open_health = models.BooleanField(default=True)  # Whether they see each other's health at the Table.
    invite_token = models.CharField(max_length=32, unique=True, default=new_token)
    roster_token = models.CharField(max_length=32, null=True, unique=True)
    # These count the changes that players, and GMs, can see. Only `core.db.versions` moves them.
    version = models.PositiveBigIntegerField(default=0)
    gm_version = models.PositiveBigIntegerField(default=0)
    foe_numbers = models.JSONField(default=dict)  # The highest number that each name has had in this fight.
    deleted = models.DateTimeField(null=True)
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    request_id = models.CharField(max_length=64, blank=True)  # The request that started it.

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:party", args=[self.slug])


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
    def version(self) -> int:
        """The version of the campaign as this member sees it."""
        return self.campaign.gm_version if self.is_gm else self.campaign.version


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        """`character.seat` brings the campaign's rules in the same query."""
        return super().get_queryset().select_related("campaign__rulebook")


class Seat(models.Model):
    """Links a character to a campaign, and stores its review and GM notes.

    A seat is kept when its character leaves. `Character.seat` says which campaign the character is in now.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="seats")
    hidden = models.BooleanField(default=False)
    is_foe = models.BooleanField(default=False)  # Players see it as a foe. A hidden one is a foe too.
    retired = models.BooleanField(default=False)
    # A fallen character is always retired too, which keeps it out of fights, trials and gifts.
    fallen = models.BooleanField(default=False)
    epitaph = models.CharField(max_length=NAME_LENGTH, blank=True)  # It is shown only while it is fallen.
    gm_notes = models.TextField(blank=True)
    approved = models.ForeignKey(Snapshot, models.SET_NULL, null=True, related_name="+")
    approved_figures = models.JSONField(null=True)  # What the rules made of it then.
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
    def in_party(self) -> bool:
        """False for the GM's foes and other characters, whether they are hidden or shown."""
        return not (self.hidden or self.is_foe)


class Grant(models.Model):
    """A level, an award or a rest that a GM gave one character. It shows which adjustments are a GM's."""

    class Status(models.TextChoices):
        STANDING = "standing"
        UNDONE = "undone"
        WAIVED = "waived"  # The player removed it, and a GM has approved the sheet since.

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="grants")
    batch = models.CharField(max_length=64)  # The same for all that were given in one step.
    made = models.DateTimeField(default=timezone.now)
    level = models.PositiveSmallIntegerField(null=True)
    award = models.TextField(blank=True)  # `Award.key`
    step = models.ForeignKey("PlayStep", models.CASCADE, null=True, related_name="+")  # Experience or a rest.
    summary = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.STANDING)

    def __str__(self) -> str:
        return self.summary
