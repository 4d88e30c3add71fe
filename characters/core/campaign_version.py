"""A campaign's version, which its open pages poll for. It moves here, whenever a row of it is saved.

Rolls and the state of play leave it alone: see `campaigns.scene`. `QuerySet.update` sends no signal, so
whatever those pages show is written with `save`.
"""

from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.db.models.signals import post_delete, post_save

from characters.core import sql
from characters.models import Ask, Campaign, Character, Foe, Grant, Membership, Seat

_SEEN_BY_OWNERS = {"private_notes", "share_token"}
_SEEN_BY_GMS = {"gm_notes", "comment_draft", "open_asks"}
_IN_PLAY = {"play", "steps"}


def _audience(row: Model, fields: frozenset[str] | None) -> tuple[int | None, bool]:
    """The campaign that shows the row, and whether only its GMs can see the change."""
    match row:
        case Campaign():
            return row.pk, False
        case Membership():
            return row.campaign_id, False
        case Seat():
            is_being_hidden = fields == frozenset(["hidden"])
            return row.campaign_id, (row.hidden and not is_being_hidden) or bool(
                fields and fields <= _SEEN_BY_GMS
            )
        case Character(seat=Seat() as seat) if not (fields and fields <= _SEEN_BY_OWNERS):
            return seat.campaign_id, seat.hidden
        case Grant():
            return row.seat.campaign_id, row.seat.hidden
        case Ask():
            return row.seat.campaign_id, True
        case Foe() if not (fields and fields <= _IN_PLAY):
            return row.campaign_id, row.hidden and fields != frozenset(["hidden"])
    return None, False


def bump_campaign_version(
    instance: Model,
    update_fields: frozenset[str] | None = None,
    raw: bool = False,
    is_minor: bool = False,
    **_: Any,
) -> None:
    """Players' pages do not redraw for what they may not see. `raw` rows come from a backup."""
    campaign_id, secret = (None, False) if raw else _audience(instance, update_fields)
    if campaign_id is None:
        return
    columns = ["gm_pulse"] if secret else ["minor_steps"] if is_minor else ["gm_pulse", "pulse"]
    bump = partial(sql.raise_campaign_counts, campaign_id, columns)
    if connection.features.has_select_for_update:
        # Whoever has locked a character must not wait for its campaign: see `locks`.
        transaction.on_commit(bump, robust=True)
    else:
        bump()


def connect() -> None:
    for model in (Campaign, Membership, Seat, Character, Grant, Ask, Foe):
        post_save.connect(bump_campaign_version, model)
    for model in (Membership, Foe):
        post_delete.connect(bump_campaign_version, model)
