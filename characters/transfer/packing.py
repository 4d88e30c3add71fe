"""Writing the download of many characters. One that an upload would refuse is cut into parts."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from characters.accounts.models import User
from characters.campaigns import roster
from characters.core import limits
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.games.values import Json
from characters.core.state import load_each, rules_of
from characters.files import character_file
from characters.models import Character, Membership
from characters.transfer.archives import INDEX, MOST_CAMPAIGNS, file_stem
from rules.homebrew import free_name
from rules.words import folded


class _Item(NamedTuple):
    """A character, a campaign, or a character and its campaign."""

    campaign: Json | None
    character: Character | None = None
    name: str = ""
    content: bytes = b""
    seat: Json | None = None


def _size(data: Json | None) -> int:
    return len(character_file.as_text(data).encode()) if data else 0


@dataclass
class _Part:
    items: list[_Item] = field(default_factory=list)
    campaigns: set[int] = field(default_factory=set)
    characters: list[int] = field(default_factory=list)
    size: int = 0

    def takes(self, item: _Item) -> bool:
        """Counts the item in, if there is room."""
        is_new = item.campaign is not None and id(item.campaign) not in self.campaigns
        size = self.size + len(item.content) + _size(item.seat) + (_size(item.campaign) if is_new else 0)
        if self.size and (
            size > limits.PART_MEGABYTES * limits.MEGABYTE
            or len(self.characters) + bool(item.character) > limits.CHARACTERS
            or len(self.campaigns) + is_new > MOST_CAMPAIGNS
        ):
            return False
        self.size = size
        self.campaigns |= {id(item.campaign)} if is_new else set()
        self.characters += [item.character.pk] if item.character else []
        return True


def _file_names(names: Iterable[str]) -> Iterator[str]:
    taken: set[str] = set()
    for name in names:
        taken.add(folded(unique := free_name(file_stem(name), taken)))
        yield f"characters/{unique}.json"


_FOE_KEYS = ("name", "stats", "play", "hidden", "kept")


def _campaign(me: Membership) -> Json:
    campaign = me.campaign
    return {
        "id": campaign.origin or campaign.slug,
        "name": campaign.name,
        "game": campaign.game,
        "house_rules": campaign.house_rules,
        "deleted": bool(campaign.deleted),
        "homebrew": GAMES[campaign.game].files.write_homebrew(rules_of(campaign)),
        **(
            {"foes": foes}
            if me.is_gm and (foes := list(campaign.foes.order_by("pk").values(*_FOE_KEYS)))
            else {}
        ),
    }


def _items(user: User, characters: Sequence[Character], memberships: Iterable[Membership]) -> Iterator[_Item]:
    tables = {me.campaign_id: (me, _campaign(me), roster.names_in(me.campaign)) for me in memberships}
    yield from (_Item(campaign) for _, campaign, _ in tables.values())
    for name, state in zip(_file_names(each.name for each in characters), load_each(characters), strict=True):
        character = state.character
        seat = state.character.seat
        is_mine = state.character.owner_id == user.pk
        item = _Item(
            None,
            character,
            name,
            character_file.as_text(character_file.write(state, private=is_mine)).encode(),
        )
        if seat and seat.campaign_id in tables:
            me, campaign, players = tables[seat.campaign_id]
            placed = {
                "file": name,
                "player": None if is_mine else players[character.owner_id],
                "hidden": seat.hidden,
                "apart": seat.apart,
                "retired": seat.retired,
                "gm_notes": seat.gm_notes if me.is_gm else "",
            }
            item = item._replace(
                campaign=campaign, seat={key: value for key, value in placed.items() if value}
            )
        yield item


def _zipped(items: Sequence[_Item]) -> bytes:
    campaigns: dict[int, Json] = {
        id(each.campaign): each.campaign | {"characters": []} for each in items if each.campaign
    }
    for item in items:
        if item.seat:
            campaigns[id(item.campaign)]["characters"].append(item.seat)
    characters = {item.name: item.character for item in items if item.character}
    index = {
        "format": character_file.FORMAT,
        "campaigns": list(campaigns.values()),
        "deleted": [name for name, each in characters.items() if each.deleted],
        "ids": {name: each.origin or each.slug for name, each in characters.items()},
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(INDEX, character_file.as_text(index))
        for item in items:
            if item.character:
                archive.writestr(item.name, item.content)
    return out.getvalue()


class Download(NamedTuple):
    content: bytes  # Of the part that was asked for.
    parts: int
    cuts: str  # A fingerprint of who is in which part.


def pack(
    user: User, characters: Iterable[Character], memberships: Iterable[Membership], part: int
) -> Download:
    parts = [_Part()]
    for item in _items(user, list(characters), memberships):
        while not parts[-1].takes(item):
            parts.append(_Part())
        if len(parts) == part:
            parts[-1].items.append(item)
    content = _zipped([item for each in parts for item in each.items])
    return Download(content, len(parts), fingerprint([each.characters for each in parts]))
