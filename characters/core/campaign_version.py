"""Telling a campaign's open pages that there is something new. They poll for the count.

The SQL is by hand because every click and every poll runs it, and building it would cost more than that.
"""

from django.db import connection, transaction

from characters.models import Campaign, Character, Membership

_BEAT = f"UPDATE {Campaign._meta.db_table} SET gm_pulse = gm_pulse + 1, pulse = pulse + %s WHERE id = %s"
_COUNT = f"""
    SELECT member.is_gm, campaign.gm_pulse, campaign.pulse
    FROM {Membership._meta.db_table} member
    JOIN {Campaign._meta.db_table} campaign ON campaign.id = member.campaign_id
    WHERE member.user_id = %s AND campaign.slug = %s AND campaign.deleted IS NULL
"""


def beat(campaign_id: int, *, secret: bool = False) -> None:
    """Players' pages do not stir for what they may not see."""

    def count() -> None:
        with connection.cursor() as cursor:
            cursor.execute(_BEAT, [int(not secret), campaign_id])

    if connection.features.has_select_for_update:
        # Whoever holds a character must not wait for its campaign: see `characters.locks`.
        transaction.on_commit(count, robust=True)
    else:
        count()


def beat_for(character: Character) -> None:
    if character.seat:
        beat(character.seat.campaign_id, secret=character.seat.hidden)


def count_for(user_id: int, campaign_slug: str) -> str | None:
    """`Membership.pulse`, or None for someone who is not a member."""
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [user_id, campaign_slug])
        row = cursor.fetchone()
    return row and (f"gm{row[1]}" if row[0] else str(row[2]))
