from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.campaigns import MEMBER_NAME_LENGTH, Campaign
from characters.models.characters import NAME_LENGTH
from characters.models.tokens import new_slug


class JournalEntry(models.Model):
    """A dated entry in a campaign's journal. GMs can read, edit and delete every entry."""

    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Everyone can read it"
        EDITORS = "editors", "Everyone can read and edit it"
        AUTHOR = "author", "Only its author and the GMs"
        GMS = "gms", "Only GMs"

    PUBLIC = (Audience.EVERYONE, Audience.EDITORS)

    slug = models.SlugField(max_length=12, unique=True, default=new_slug)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=MEMBER_NAME_LENGTH, blank=True)  # It outlasts the author.
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.EVERYONE)
    date = models.DateField(default=timezone.localdate)
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    text = models.TextField(blank=True)
    source_id = models.CharField(max_length=64, blank=True)  # Its id in the zip that it was uploaded from.
    batch = models.CharField(max_length=64, blank=True)  # That of the end of a session which started it.

    class Meta:
        verbose_name_plural = "journal entries"

    def __str__(self) -> str:
        return self.title or "Untitled"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:entry", args=[self.campaign.slug, self.slug])

    @property
    def is_secret(self) -> bool:
        return self.audience not in self.PUBLIC
