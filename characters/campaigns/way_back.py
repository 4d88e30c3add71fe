"""A GM's link for a guest who is locked out, as when the server's address has changed.

The link does not sign anyone in as that guest, because the GM holds it too. It moves the guest's place in
one campaign, and their characters there, to whoever opens it.
"""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner

from characters.accounts.models import User
from characters.core import access, lifecycle, limits, quotas
from characters.core.db.rows import save_fields
from characters.core.db.versions import Audience, bump_campaign, bump_character
from characters.core.seating import seats
from characters.models import Character, LoggedRoll, Membership, PlayStep, Snapshot
from rules.problem import Refused

LASTS = timedelta(days=1)


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="way back", sep=".")


def token_for(gm: Membership, guest: Membership) -> str:
    return _signer().sign(f"{gm.pk}-{guest.pk}-{guest.user_id}")


def member_of(token: str) -> Membership | None:
    try:
        ids = _signer().unsign(token, max_age=LASTS)
    except BadSignature:
        return None
    return access.guest_let_back_in(*map(int, ids.split("-")))


def characters_of(member: Membership) -> list[Character]:
    """Those that the link would move. They move in one transaction, which must stay short."""
    characters = list(access.roster(member).filter(owner=member.user_id))
    if len(characters) > limits.IN_PLAY:
        raise Refused(f"This link moves at most {limits.IN_PLAY} characters. Ask whoever runs the server.")
    return characters


def leave_copies(member: Membership, characters: list[Character]) -> None:
    """The guest keeps these, with the private notes, so that no GM can take anything away from a player."""
    for character in characters:
        lifecycle.copy_of(character, member.user, character.name)


def move(member: Membership, characters: list[Character], to: User) -> None:
    """The caller holds `lock_party`, in a transaction."""
    guest, campaign = member.user, member.campaign
    quotas.room_for_a_character(to, len(characters))
    for character in characters:
        save_fields(character, owner=to, private_notes="", share_token=None)
        bump_character(character, Audience.EVERYONE)
    for model in (Snapshot, PlayStep):
        model.objects.filter(character__in=characters, actor=guest).update(actor=to)
    LoggedRoll.objects.filter(campaign=campaign, roller=guest).update(roller=to)
    campaign.journal.filter(author=guest).update(author=to)
    for _ in seats.taking_all_out(campaign, guest):  # The guest's deleted characters still have seats.
        pass
    if campaign.members.filter(user=to).exists():  # They have joined again in the meantime.
        member.delete()
    else:
        quotas.room_for_a_member(to)
        save_fields(member, user=to)
    bump_campaign(campaign.pk)
