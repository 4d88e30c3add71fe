from django.db import models
from django.utils import timezone

from characters.models.campaigns import Campaign


class Fight(models.Model):
    """A campaign's round and order of turns. The row stays between fights, so that an end can be undone."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    play = models.JSONField(default=dict)  # Its game reads it. It has a "number" while a fight is under way.

    name = "The fight"  # Whatever the log of play holds has a name.

    def __str__(self) -> str:
        return self.name


class FightEntry(models.Model):
    """One entry in the story of a campaign's fights, or an attack that waits to become one."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        DROPPED = "dropped"
        UNDONE = "undone"

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="entries", db_index=False)
    request_id = models.CharField(max_length=64)  # The request that made it.
    made = models.DateTimeField(default=timezone.now)  # For an attack that has landed, when it did.
    round = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DONE)
    attack = models.JSONField(null=True)  # Its dice and answers, as its game stores them.
    story = models.JSONField(default=dict)  # Its words, for GMs and for players.
    # The ids of those who were hidden when it was made, or when they were removed from the Table.
    unseen = models.JSONField(default=list)
    # One of the steps that it took in the log of play. Undoing that undoes them all.
    step = models.ForeignKey("PlayStep", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "request_id"], name="one_entry_a_request")]

    def __str__(self) -> str:
        return f"Round {self.round}"
