"""The tables that all games share. Released migrations import `new_slug` and `new_token` from here."""

from characters.models.campaigns import Campaign, Grant, Membership, Seat
from characters.models.characters import Character, JsonBuild
from characters.models.history import Receipt, Snapshot
from characters.models.play import LoggedRoll, PlayStep
from characters.models.scenes import Ask, Foe
from characters.models.tokens import new_slug, new_token

__all__ = [
    "Ask",
    "Campaign",
    "Character",
    "Foe",
    "Grant",
    "JsonBuild",
    "LoggedRoll",
    "Membership",
    "PlayStep",
    "Receipt",
    "Seat",
    "Snapshot",
    "new_slug",
    "new_token",
]
