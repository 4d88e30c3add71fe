from django.conf import settings
from django.db import models

from characters.models.characters import NAME_LENGTH
from characters.models.tokens import new_slug


class SavedEntry(models.Model):
    """A homebrew entry in a user's library. It has its own copy of the other homebrew that it needs."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_entries")
    game = models.CharField(max_length=30)
    part = models.CharField(max_length=30)  # Such as "classes".
    key = models.CharField(max_length=NAME_LENGTH)
    name = models.CharField(max_length=NAME_LENGTH)
    homebrew = models.JSONField()  # The entry and what it needs, as a zip writes a campaign's homebrew.
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    request_id = models.CharField(max_length=64, blank=True)  # The upload that made it.

    def __str__(self) -> str:
        return self.name


class SavedItem(models.Model):
    """A magic or made-up item in a user's library."""

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_items")
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=NAME_LENGTH)
    kit = models.JSONField()  # A character file's "kit" that has only this item.
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    request_id = models.CharField(max_length=64, blank=True)  # The upload that made it.

    def __str__(self) -> str:
        return self.name
