"""The versions of characters and campaigns, by which open pages learn that they are out of date.

Whatever changes something that a page shows calls one of these functions.
"""

from enum import Enum, auto
from functools import partial

from django.db import connection, transaction
from django.db.models import F

from characters.core.db.locks import lock
from characters.models import Campaign, Character


class Audience(Enum):
    """Who can see a change to a character."""

    OWNER = auto()  # Only its owner can, as with private notes.
    READERS = auto()  # Those who may read its sheet can.
    EVERYONE = auto()  # So can players who know it only as a foe, as with its name.


def bump_campaign(campaign_id: int, *, secret: bool = False) -> None:
    """A secret change leaves the players' version alone, or the redraw would tell them of it."""
    names = ["gm_version"] if secret else ["gm_version", "version"]
    bump = partial(Campaign.objects.filter(pk=campaign_id).update, **{name: F(name) + 1 for name in names})
    if connection.features.has_select_for_update:
        # A transaction that has locked a character must not wait for its campaign, or two could deadlock.
        transaction.on_commit(bump, robust=True)
    else:
        bump()


def bump_character(character: Character, audience: Audience = Audience.READERS) -> None:
    Character.objects.filter(pk=character.pk).update(version=F("version") + 1)
    character.version += 1
    seat = character.seat
    if seat and audience != Audience.OWNER:
        is_secret = seat.hidden or (seat.is_foe and audience != Audience.EVERYONE)
        bump_campaign(seat.campaign_id, secret=is_secret)


def bump_campaign_and_characters(campaign_id: int) -> None:
    """For a change to a campaign's name or rules, which its characters' own pages show too."""
    Character.objects.filter(seat__campaign=campaign_id).update(version=F("version") + 1)
    bump_campaign(campaign_id)


def bump_fight(campaign_id: int) -> None:
    """For a change to the fight that players can see. The pages of the party's characters show it too."""

    @transaction.atomic
    def bump() -> None:
        party = Character.objects.filter(seat__campaign=campaign_id, seat__hidden=False, seat__is_foe=False)
        lock(party)
        party.update(version=F("version") + 1)

    bump_campaign(campaign_id)
    if connection.features.has_select_for_update:
        # A transaction that has locked one character must not wait for the others.
        transaction.on_commit(bump, robust=True)
    else:
        bump()
