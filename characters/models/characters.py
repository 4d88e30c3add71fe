from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.tokens import new_slug
from rules.models import Rulebook

NAME_LENGTH = 200  # The width of columns. `core.limits` must not allow more.


class Character(models.Model):
    """What a character has in every game. Its choices are in its game's own tables."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="characters")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=NAME_LENGTH)
    # Keys from `core.games.looks`. Empty ones follow the class.
    emblem = models.CharField(max_length=40, blank=True)
    colour = models.CharField(max_length=20, blank=True)
    portrait = models.CharField(max_length=16, blank=True)  # A digest of its `Portrait`, if it has one.
    concept = models.CharField(max_length=120, blank=True)
    notes = models.TextField(blank=True)
    private_notes = models.TextField(blank=True)
    play = models.JSONField(default=dict)  # Its game's state of play. Only `core.playing.play` changes it.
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
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    # This counts the changes that its own pages show. Only `core.db.versions` moves it.
    version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.slug])

    @property
    def is_fallen(self) -> bool:
        return self.seat is not None and self.seat.fallen

    @cached_property
    def label(self) -> str:
        """Its name, unless `namesakes.tell_apart` has given it a longer one."""
        return self.name


class Portrait(models.Model):
    """A character's picture. It has a table of its own, so that loading a character never reads it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    picture = models.BinaryField()  # A small WebP file, from `files.pictures.cleaned`.

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class JsonBuild(models.Model):
    """A character's choices, in a game that keeps them as one document."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    choices = models.JSONField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.character)
