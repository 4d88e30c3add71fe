"""Bringing things in. All of an upload is saved, or none of it, and it arrives private and unapproved."""

from collections.abc import Sequence

from django.db import transaction

from characters import lifecycle, limits, seats
from characters.accounts.models import User
from characters.campaigns import operations
from characters.files import CharacterFile
from characters.games import AnyGame
from characters.locks import for_update
from characters.models import Campaign, Character, Membership, Receipt
from characters.transfer.archives import Archive, CampaignFile
from characters.transfer.party_sheet import Result


def _character(user: User, file: CharacterFile) -> Character:
    character = lifecycle.create(
        user,
        file.game,
        file.name,
        file.content.choices,
        "Uploaded from a file",
        rulebook=file.content.rulebook,
        house_rules=file.house_rules,
        notes=file.notes,
        private_notes=file.private_notes,
    )
    return Character.objects.only("slug", "name", "deleted").get(pk=character.pk)  # There may be a thousand.


def _campaign(user: User, file: CampaignFile, characters: dict[str, Character]) -> Campaign:
    gm = operations.start(user, file.game.id, file.name)
    campaign = gm.campaign
    campaign.house_rules = file.house_rules
    campaign.save(update_fields=["house_rules"])
    file.game.save_homebrew(campaign.rulebook, file.rulebook)
    for each in file.seats:
        seats.bring_in(characters[each.file], gm, hidden=each.hidden)
        notes = "\n\n".join(filter(None, [each.gm_notes, each.player and f"Played by {each.player}."]))
        campaign.seats.filter(character=characters[each.file]).update(
            retired=each.retired, gm_notes=notes[: limits.NOTES_LENGTH]
        )
    if file.deleted:
        operations.delete(campaign)
        campaign.refresh_from_db()
    return campaign


@transaction.atomic
def bring_in(user: User, archives: Sequence[Archive]) -> tuple[list[Character], list[Campaign]]:
    characters: list[Character] = []
    campaigns = []
    for archive in archives:
        made = {name: _character(user, file) for name, file in archive.characters.items()}
        campaigns += [_campaign(user, each, made) for each in archive.campaigns]
        for name in set(archive.deleted) & set(made):
            lifecycle.delete(made[name])
        characters += made.values()
    return characters, campaigns


@transaction.atomic
def bring_in_party(
    user: User, game: AnyGame, rows: Sequence[Result], me: Membership | None, request_id: str
) -> bool:
    """False when this request was carried out before."""
    for_update(User.objects.all()).get(pk=user.pk)  # So that a second press waits, and finds the receipt.
    if Receipt.objects.filter(character__owner=user, request_id=request_id).exists():
        return False
    for row in rows:
        character = lifecycle.start(user, game, row.name, row.choices, "Brought in from a spreadsheet", me)
    Receipt.objects.create(character=character, request_id=request_id)
    return True
