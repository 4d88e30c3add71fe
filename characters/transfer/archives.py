"""The download of many characters: a zip of character files, and one file about their campaigns."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from pydantic import Field

from characters import files, limits
from characters.decoding import within
from characters.file_schema import Name, Notes, Part, Unreadable, parse, quoted
from characters.games import AnyGame, Json
from characters.house_rules import Value
from rules.words import folded

CONTENTS = "pointwright.json"


class SeatPart(Part):
    file: str
    player: Name | None = None  # Where it is not the downloader.
    hidden: bool = False
    retired: bool = False
    gm_notes: Notes = ""


class _Campaign(Part):
    name: Name
    game: Name
    house_rules: dict[str, Any] = {}
    homebrew: dict[str, Any] = {}
    deleted: bool = False
    characters: list[SeatPart] = Field([], max_length=limits.CHARACTERS)


class _Contents(Part):
    format: int
    campaigns: list[_Campaign] = Field([], max_length=10 * limits.CAMPAIGNS)
    deleted: list[str] = Field([], max_length=limits.CHARACTERS)


class CampaignFile(NamedTuple):
    name: str
    game: AnyGame
    house_rules: dict[str, Value]
    rulebook: Any
    seats: list[SeatPart]
    deleted: bool


@dataclass
class Archive:
    characters: dict[str, files.CharacterFile]  # By their file's name.
    campaigns: list[CampaignFile] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def file_stem(name: str) -> str:
    """A name that any system takes for a file."""
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]', " ", name).split())
    return stem[:60].strip(". ") or "character"


def file_names(names: Iterable[str]) -> Iterator[str]:
    taken = set()
    for stem in map(file_stem, names):
        unique, number = stem, 1
        while folded(unique) in taken:
            unique = f"{stem} ({(number := number + 1)})"
        taken.add(folded(unique))
        yield f"characters/{unique}.json"


def write(characters: Iterable[tuple[str, Json]], contents: Mapping[str, Any]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(CONTENTS, files.as_text({"format": files.FORMAT, **contents}))
        for name, data in characters:
            archive.writestr(name, files.as_text(data))
    return out.getvalue()


def read(content: bytes) -> Archive:
    """Any zip of character files will do, also one that was unpacked and packed again. Needs no database."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        paths = {PurePosixPath(each.filename): each for each in archive.infolist() if not each.is_dir()}
        # A Mac adds a hidden twin of each file.
        paths = {path: each for path, each in paths.items() if not path.name.startswith(".")}
        members = {path: each for path, each in paths.items() if path.suffix.lower() == ".json"}
        if len(members) > limits.CHARACTERS + 1:
            raise Unreadable(f"The zip holds more than {limits.CHARACTERS:,} characters.")
        if sum(each.file_size for each in members.values()) > limits.UNPACKED_MEGABYTES * limits.MEGABYTE:
            raise Unreadable(f"Unpacked, the zip is over {limits.UNPACKED_MEGABYTES} MB.")
        found = _read(archive, members)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        RuntimeError,
        ValueError,
        OSError,
    ) as error:
        raise Unreadable("The zip is damaged, or has a password.") from error
    others = [quoted(path.name) for path in paths if path not in members]
    found.warnings += [f"{name} is no character file, and was left out." for name in others[:5]]
    return found


def _read(archive: zipfile.ZipFile, members: dict[PurePosixPath, zipfile.ZipInfo]) -> Archive:
    index = next((path for path in members if path.name == CONTENTS), None)
    found, contents = Archive({}), None
    for path in sorted(members, key=lambda each: each != index):
        try:
            within(members[path].file_size)
            content = archive.read(members[path])
            if path == index:
                contents = _contents(content, found)
            else:
                inside = (
                    path.relative_to(index.parent) if index and path.is_relative_to(index.parent) else path
                )
                found.characters[str(inside)] = files.read(content)
        except Unreadable as error:
            raise Unreadable(f"In {quoted(path.name)}: {error}") from error
    if contents is None and not found.characters:
        raise Unreadable("The zip holds no character file. A spreadsheet must be xlsx or CSV.")
    seated: set[str] = set()
    for campaign in found.campaigns:
        for seat in list(campaign.seats):
            character = found.characters.get(seat.file)
            if character is None or character.game is not campaign.game or seat.file in seated:
                campaign.seats.remove(seat)
                found.warnings.append(
                    f"{quoted(seat.file)} is missing, or cannot be in {quoted(campaign.name)}."
                )
            seated.add(seat.file)
    return found


def _contents(content: bytes, found: Archive) -> _Contents:
    data = files.json_object(content)
    files.check_format(data)
    contents = parse(_Contents, data)
    found.deleted = contents.deleted
    found.warnings += contents.unknown_keys()
    for each in contents.campaigns:
        game = files.game_named(each.game)
        house_rules, warnings = files.house_rules_in(game, each.house_rules)
        found.warnings += [*warnings, *each.unknown_keys("a campaign")]
        found.campaigns.append(
            CampaignFile(
                each.name, game, house_rules, game.read_homebrew(each.homebrew), each.characters, each.deleted
            )
        )
    return contents
