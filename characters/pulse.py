"""Telling a campaign's open pages that there is something new. They poll for the count."""

from django.db.models import F

from characters.models import Campaign, Character


def beat(campaign_id: int, *, secret: bool = False) -> None:
    """Players' pages do not stir for what they may not see."""
    Campaign.objects.filter(pk=campaign_id).update(
        gm_pulse=F("gm_pulse") + 1, pulse=F("pulse") + int(not secret)
    )


def beat_for(character: Character) -> None:
    if character.seat:
        beat(character.seat.campaign_id, secret=character.seat.hidden)
