"""How much one user or campaign may hold. Each check raises `OverLimit`."""

from characters.accounts.models import User
from characters.accounts.rate_limits import OverLimit
from characters.core import limits
from characters.models import Campaign, Character, Membership


def room_for_a_character(owner: User, more: int = 1) -> None:
    if more and Character.objects.filter(owner=owner).count() + more > limits.CHARACTERS:
        raise OverLimit(
            f"A user can have at most {limits.CHARACTERS:,} characters, counting deleted ones until erased."
        )


def room_for_a_member(user: User, campaign: Campaign | None = None, more: int = 1) -> None:
    if (
        more
        and Membership.objects.filter(user=user, campaign__deleted=None).count() + more > limits.CAMPAIGNS
    ):
        raise OverLimit(f"You can be in at most {limits.CAMPAIGNS} campaigns. Leave or delete one first.")
    if campaign and campaign.members.count() >= limits.MEMBERS:
        raise OverLimit(f"A campaign can have at most {limits.MEMBERS} members.")


def room_for_a_seat(campaign: Campaign, more: int = 1) -> None:
    if more and Character.objects.filter(seat__campaign=campaign, deleted=None).count() + more > limits.SEATS:
        raise OverLimit(f"A campaign can have at most {limits.SEATS} characters. Take some out first.")


def room_in_play(campaign: Campaign, more: int = 1) -> None:
    """What a GM does to a whole party is one transaction, which must stay short."""
    playing = Character.objects.filter(seat__campaign=campaign, seat__retired=False, deleted=None)
    if more and playing.count() + more > limits.IN_PLAY:
        raise OverLimit(
            f"A campaign can have at most {limits.IN_PLAY} characters in play. Retire some first."
        )


def room_on_the_table(campaign: Campaign, more: int) -> None:
    if campaign.foes.count() + more > limits.IN_PLAY:
        raise OverLimit(f"At most {limits.IN_PLAY} creatures can be on the Table. Remove some first.")
