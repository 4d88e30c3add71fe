"""A GM's creatures and encounters. Each stat block is JSON that its game reads."""

from django.conf import settings
from django.db import models

from characters.models.campaigns import Campaign
from characters.models.characters import NAME_LENGTH
from characters.models.tokens import new_slug


class Shelved(models.Model):
    """Something that a GM has prepared. It belongs to one campaign, or to one user's library."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="%(class)ss")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="%(class)ss")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=NAME_LENGTH)
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    request_id = models.CharField(max_length=64, blank=True)  # The request that made it.

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(campaign__isnull=True) ^ models.Q(owner__isnull=True),
                name="%(class)s_has_one_place",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Creature(Shelved):
    stats = models.JSONField()


class Encounter(Shelved):
    notes = models.TextField(blank=True)


class Group(models.Model):
    """Some creatures of one sort in an encounter. It has its own copy of their stat block."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=NAME_LENGTH)
    stats = models.JSONField()
    count = models.PositiveSmallIntegerField(default=1)
    play = models.JSONField(default=dict)  # The wounds and conditions that each of them arrives with.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
