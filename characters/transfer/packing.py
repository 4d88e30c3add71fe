"""Writing the download of many characters. One that an upload would refuse is cut into parts."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from characters.accounts.models import User
from characters.campaigns import roster
from characters.core import access, limits
from characters.core.choices.state import load_each, rules_of
from characters.core.fingerprint import fingerprint
from characters.core.games.registry import GAMES
from characters.core.games.values import Json
from characters.files import character_file
from characters.models import Campaign, Character, Membership, Stash
from characters.transfer import fight_keys, journal_keys, shelf_keys
from characters.transfer.archives import INDEX, MOST_CAMPAIGNS, file_stem
from rules.homebrew import free_name
from rules.words import folded


class _Prepared(NamedTuple):
    """A creature, an encounter, a saved homebrew entry or a journal entry."""

    game: str
    key: str  # That of the list which it goes in.
    entry: Json


class _Item(NamedTuple):
    """A campaign, or a character or something prepared, with its campaign if it has one."""

    campaign: Json | None
    character: Character | None = None
    name: str = ""
    content: bytes = b""
    seat: Json | None = None
    prepared: _Prepared | None = None


def _size(data: Json | None) -> int:
    return len(character_file.as_text(data).encode()) if data else 0


@dataclass
class _Part:
    items: list[_Item] = field(default_factory=list)
    campaigns: set[int] = field(default_factory=set)
    characters: list[int] = field(default_factory=list)
    prepared: list[str] = field(default_factory=list)  # Their ids.
    prepared_size: int = 0
    size: int = 0

    def takes(self, item: _Item) -> bool:
        """Counts the item in, if there is room."""
        is_new = item.campaign is not None and id(item.campaign) not in self.campaigns
        size = self.size + len(item.content) + _size(item.seat) + (_size(item.campaign) if is_new else 0)
        prepared_size = self.prepared_size
        if item.prepared:
            size += _size(item.prepared.entry)
            prepared_size += shelf_keys.size_of(item.prepared.entry)
        if self.size and (
            size > limits.PART_MEGABYTES * limits.MEGABYTE
            or len(self.characters) + bool(item.character) > limits.CHARACTERS
            or len(self.campaigns) + is_new > MOST_CAMPAIGNS
            or prepared_size > limits.PREPARED_AT_ONCE
        ):
            return False
        self.size, self.prepared_size = size, prepared_size
        self.prepared += [item.prepared.entry["id"]] if item.prepared else []
        self.campaigns |= {id(item.campaign)} if is_new else set()
        self.characters += [item.character.pk] if item.character else []
        return True


def _file_names(names: Iterable[str]) -> Iterator[str]:
    taken: set[str] = set()
    for name in names:
        taken.add(folded(unique := free_name(file_stem(name), taken)))
        yield f"characters/{unique}.json"


def _foes(me: Membership) -> Json:
    """The creatures on the Table and the numbers that they have used, which only a GM gets."""
    foes = [
        {"name": each.name, "stats": each.stats, "play": each.play, "hidden": each.hidden}
        | ({"encounter": each.encounter.source_id or each.encounter.slug} if each.encounter else {})
        for each in access.foes(me).select_related("encounter")
    ]
    keys = {"foes": foes, "foe_numbers": me.campaign.foe_numbers if me.is_gm else {}}
    return {key: value for key, value in keys.items() if value}


def _belongings(campaign: Campaign) -> Json:
    """The party's stash, and the latest of its log."""
    stashing = GAMES[campaign.game].giving.stash
    stash = Stash.objects.filter(campaign=campaign).first()
    lines = campaign.handovers.order_by("-pk")[: limits.HANDOVERS]
    keys = {
        "stash": stashing.write(rules_of(campaign), stash.play) if stashing and stash else {},
        "handovers": [{"made": each.made.isoformat(), "text": each.text} for each in reversed(lines)],
    }
    return {key: value for key, value in keys.items() if value}


def _campaign(me: Membership) -> Json:
    campaign = me.campaign
    return {
        "id": campaign.source_id or campaign.slug,
        "name": campaign.name,
        "game": campaign.game,
        "house_rules": campaign.house_rules,
        **({"starting_level": campaign.starting_level} if campaign.starting_level > 1 else {}),
        "deleted": bool(campaign.deleted),
        "homebrew": GAMES[campaign.game].files.write_homebrew(rules_of(campaign)),
        **_foes(me),
        **fight_keys.write(me),
        **_belongings(me.campaign),
    }


def _items(
    user: User, characters: Sequence[Character], memberships: Iterable[Membership], with_library: bool
) -> Iterator[_Item]:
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
                "apart": seat.is_foe,
                "retired": seat.retired,
                "fallen": seat.fallen,
                "epitaph": seat.epitaph if seat.fallen else "",
                "gm_notes": seat.gm_notes if me.is_gm else "",
            }
            item = item._replace(
                campaign=campaign, seat={key: value for key, value in placed.items() if value}
            )
        yield item
    for me, campaign, _ in tables.values():
        for entry in journal_keys.write(me):
            yield _Item(campaign, prepared=_Prepared(me.campaign.game, "journal", entry))
        if me.is_gm:
            yield from (_Item(campaign, prepared=_Prepared(*each)) for each in shelf_keys.write(me.campaign))
    if with_library:
        yield from (_Item(None, prepared=_Prepared(*each)) for each in shelf_keys.write(user))


def _zipped(items: Sequence[_Item]) -> bytes:
    campaigns: dict[int, Json] = {
        id(each.campaign): each.campaign | {"characters": []} for each in items if each.campaign
    }
    library: dict[str, Json] = {}
    for item in items:
        if item.prepared:
            game, key, entry = item.prepared
            shelf = (
                campaigns[id(item.campaign)] if item.campaign else library.setdefault(game, {"game": game})
            )
            shelf.setdefault(key, []).append(entry)
        if item.seat:
            campaigns[id(item.campaign)]["characters"].append(item.seat)
    characters = {item.name: item.character for item in items if item.character}
    index = {
        "format": character_file.FORMAT,
        "campaigns": list(campaigns.values()),
        **({"library": list(library.values())} if library else {}),
        "deleted": [name for name, each in characters.items() if each.deleted],
        "ids": {name: each.source_id or each.slug for name, each in characters.items()},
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
    cuts: str  # A fingerprint of what is in which part.


def pack(
    user: User,
    characters: Iterable[Character],
    memberships: Iterable[Membership],
    part: int,
    *,
    with_library: bool = False,
) -> Download:
    parts = [_Part()]
    for item in _items(user, list(characters), memberships, with_library):
        while not parts[-1].takes(item):
            parts.append(_Part())
        if len(parts) == part:
            parts[-1].items.append(item)
    content = _zipped([item for each in parts for item in each.items])
    return Download(content, len(parts), fingerprint([(each.characters, each.prepared) for each in parts]))
