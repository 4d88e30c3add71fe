"""The tables that all games share. Released migrations import `new_slug` and `new_token` from here."""

from characters.models.campaigns import Campaign, Grant, Membership, Seat
from characters.models.characters import Character, JsonBuild, Portrait
from characters.models.creatures import Creature, Encounter, Group
from characters.models.fights import Fight, FightEntry
from characters.models.history import Receipt, Snapshot
from characters.models.journal import JournalEntry
from characters.models.library import SavedEntry, SavedItem
from characters.models.play import LoggedRoll, PlayStep
from characters.models.scenes import Ask, Foe
from characters.models.stash import Handover, Stash
from characters.models.tokens import new_slug, new_token

__all__ = [
    "Ask",
    "Campaign",
    "Character",
    "Creature",
    "Encounter",
    "Fight",
    "FightEntry",
    "Foe",
    "Grant",
    "Group",
    "Handover",
    "JournalEntry",
    "JsonBuild",
    "LoggedRoll",
    "Membership",
    "PlayStep",
    "Portrait",
    "Receipt",
    "SavedEntry",
    "SavedItem",
    "Seat",
    "Snapshot",
    "Stash",
    "new_slug",
    "new_token",
]
