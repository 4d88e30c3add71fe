"""Reading a download of many characters: their files, and one about their campaigns. Needs no database."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from characters.core import limits
from characters.core.games.registry import AnyGame
from characters.core.house_rules import Value
from characters.files import character_file
from characters.files.decoding import within
from characters.files.schema import Name, Part, Text, Unreadable, parse
from rules.homebrew import Entries, overlaid
from rules.problem import Refused
from rules.words import folded, quoted

INDEX = "pointwright.json"
MOST_CAMPAIGNS = 10 * limits.CAMPAIGNS  # With the deleted ones.
Id = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{0,64}$")]
_NUMBERS = re.compile(r"(?: \(\d+\))*$")
_DEVICES = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


class SeatPart(Part):
    file: str
    player: Name | None = None  # Where it is not the downloader.
    hidden: bool = False
    apart: bool = False
    retired: bool = False
    gm_notes: Text = ""  # Each hand-over adds to them, so they have no limit of their own.


class FoePart(Part):
    name: Name
    stats: dict[str, Any]
    play: dict[str, Any] = {}
    hidden: bool = True
    kept: bool = False


class _Campaign(Part):
    id: Id = ""
    name: Name
    game: Name
    house_rules: dict[str, Any] = {}
    homebrew: dict[str, Any] = {}
    deleted: bool = False
    characters: list[SeatPart] = Field([], max_length=limits.CHARACTERS)
    foes: list[FoePart] = Field([], max_length=limits.FOES)


class _Index(Part):
    format: int
    campaigns: list[_Campaign] = Field([], max_length=MOST_CAMPAIGNS)
    deleted: list[str] = Field([], max_length=limits.CHARACTERS)
    ids: dict[str, Id] = Field({}, max_length=limits.CHARACTERS)


class CampaignFile(NamedTuple):
    id: str  # Empty in a zip from release 0.2.
    name: str
    game: AnyGame
    house_rules: dict[str, Value]
    entries: Entries
    seats: dict[str, SeatPart]  # By the name of the character's file.
    deleted: bool
    foes: Sequence[FoePart] = ()


@dataclass
class Archive:
    characters: dict[str, character_file.CharacterFile]  # By their file's name.
    has_index: bool = False
    campaigns: list[CampaignFile] = field(default_factory=list)
    deleted: set[str] = field(default_factory=set)
    ids: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def file_stem(name: str) -> str:
    """A name that any system takes for a file."""
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u202a-\u202e\u2066-\u2069]', " ", name).split())
    return _DEVICES.sub(r"\1_", stem[:60].strip(". ")) or "character"


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))  # PowerShell writes backslashes.


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[zipfile.ZipFile, dict[PurePosixPath, zipfile.ZipInfo]]]:
    """With its files. A Mac adds a hidden twin of each, which is left out."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        paths = {_path(each.filename): each for each in archive.infolist() if each.filename[-1:] not in "/\\"}
        yield archive, {path: each for path, each in paths.items() if not path.name.startswith(".")}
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


def _is_json(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".json"


def sizes_in(content: bytes) -> list[int]:
    """Of its character files and index, without unpacking any."""
    with _opened(content) as (_, paths):
        return [each.file_size for path, each in paths.items() if _is_json(path)]


def check_sizes(sizes: Sequence[int], what: str, zips: int = 1) -> None:
    """Each zip may have an index beside its characters."""
    if len(sizes) > limits.CHARACTERS + zips:
        raise Unreadable(f"The {what} holds more than {limits.CHARACTERS:,} characters.")
    if sum(sizes) > limits.UNPACKED_MEGABYTES * limits.MEGABYTE:
        raise Unreadable(
            f"Unpacked, the {what} is over {limits.UNPACKED_MEGABYTES} MB. "
            f"Unzip it, and upload its files in batches, each with {INDEX}."
        )


def read(content: bytes) -> Archive:
    """Any zip of character files will do, also one that was unpacked and packed again."""
    with _opened(content) as (archive, paths):
        members = {path: each for path, each in paths.items() if _is_json(path)}
        check_sizes([each.file_size for each in members.values()], "zip")
        found = assemble(_unpacked(archive, members))
    if not (found.has_index or found.characters):
        raise Unreadable("The zip holds no character file. A spreadsheet must be xlsx or CSV.")
    others = [quoted(path.name) for path in paths if path not in members]
    found.warnings += [f"{name} is no character file, and was left out." for name in others[:5]]
    return found


Member = character_file.CharacterFile | _Index


def member(name: str, content: bytes) -> Member:
    """A character's file or the index. A character may be called Pointwright."""
    data = character_file.json_object(content)
    if not (character_file.is_index(data) or (_is_index_name(name) and "game" not in map(folded, data))):
        within(len(content))
        return character_file.from_json(data)
    character_file.check_format(data)
    return parse(_Index, data)


def _is_index_name(name: str) -> bool:
    return folded(_path(name).name) == INDEX


def _unpacked(
    archive: zipfile.ZipFile, members: dict[PurePosixPath, zipfile.ZipInfo]
) -> Iterator[tuple[str, Member]]:
    for path in sorted(members, key=lambda each: not _is_index_name(each.name)):
        try:
            if not _is_index_name(path.name):
                within(members[path].file_size)
            yield str(path), member(path.name, archive.read(members[path]))
        except Unreadable as error:
            raise Unreadable(f"In {quoted(path.name)}: {error}") from error


def assemble(members: Iterable[tuple[str, Member]]) -> Archive:
    """From the files of a zip, or the same files sent loose."""
    found = Archive({})
    indexes = []
    for name, each in members:
        if isinstance(each, _Index):
            indexes.append(each)
        else:
            found.characters[name if name not in found.characters else f"{len(found.characters)}/{name}"] = (
                each
            )
    if len(indexes) > 1:
        raise Unreadable(f"There is more than one {INDEX}. Upload each download by itself.")
    for index in indexes:
        try:
            _apply_index(index, found)
        except Unreadable as error:
            raise Unreadable(f"In “{INDEX}”: {error}") from error
    return found


def _locate(listed: set[str], characters: dict[str, character_file.CharacterFile]) -> dict[str, str]:
    """The file that each listed name means. Other programs change folders, accents and encodings."""

    def tail(name: str, parts: int) -> str:
        return folded("/".join(_path(name).parts[-parts:]))

    def as_we_name_it(name: str) -> str:
        numbers = _NUMBERS.findall(_path(name).stem[-200:])[0]
        return folded(f"{_NUMBERS.sub('', file_stem(characters[name].name))}{numbers}.json")

    located: dict[str, str] = {}
    for parts, spell in (
        (2, lambda name: tail(name, 2)),
        (1, lambda name: tail(name, 1)),
        (1, as_we_name_it),
    ):
        taken = set(located.values())
        free = {spell(name): name for name in characters if name not in taken}
        for name in sorted(listed - located.keys()):
            if tail(name, parts) in free:
                located[name] = free.pop(tail(name, parts))
    return located


def _apply_index(index: _Index, found: Archive) -> None:
    seated = (seat.file for campaign in index.campaigns for seat in campaign.characters)
    located = _locate({*index.ids, *index.deleted, *seated}, found.characters)
    found.has_index = True
    found.deleted = {located[name] for name in index.deleted if name in located}
    found.ids = {located[name]: each for name, each in index.ids.items() if name in located}
    found.warnings += index.unknown_keys()
    for each in index.campaigns:
        campaign = _campaign(each, found.warnings)
        for seat in each.characters:
            name = located.pop(seat.file, None)
            if name is None or found.characters[name].game is not campaign.game:
                found.warnings.append(f"{quoted(seat.file)} is missing, or cannot be in {quoted(each.name)}.")
                continue
            campaign.seats[name] = seat
            if not campaign.id:
                found.characters[name] = _with_campaigns_entries(found.characters[name], campaign.entries)
        found.campaigns.append(campaign)


def _foes(game: AnyGame, given: Iterable[FoePart], warnings: list[str]) -> Iterator[FoePart]:
    for foe in given:
        stats = {key: str(value) for key, value in foe.stats.items()}
        if game.scene and game.playing and (form := game.scene.foe_form(stats)).is_valid():
            play, left_out = game.playing.read(foe.play)
            warnings += left_out
            yield foe.model_copy(update={"stats": form.cleaned_data, "play": play})
        else:
            warnings.append(f"The foe {quoted(foe.name)} was left out: its figures are not those of a foe.")


def _campaign(given: _Campaign, warnings: list[str]) -> CampaignFile:
    game = character_file.game_named(given.game)
    house_rules, unknown = character_file.house_rules_in(game, given.house_rules)
    warnings += [*unknown, *given.unknown_keys("a campaign")]
    entries = game.homebrew.unofficial(game.homebrew.entries_in(game.files.read_homebrew(given.homebrew)))
    return CampaignFile(
        given.id,
        given.name,
        game,
        house_rules,
        entries,
        {},
        given.deleted,
        list(_foes(game, given.foes, warnings)),
    )


def _with_campaigns_entries(
    file: character_file.CharacterFile, campaign: Entries
) -> character_file.CharacterFile:
    """Release 0.2 wrote a campaign's entries into its characters' files as if they were their own."""
    homebrew = file.game.homebrew
    choices = file.content.choices
    entries = homebrew.unofficial(homebrew.entries_in(file.content.rulebook))
    for own in list(homebrew.own_in(entries, campaign, choices)):
        if own.is_inline and own.rival and homebrew.is_copy(own.entry, own.rival):
            with suppress(Refused):
                choices = homebrew.switched(choices, own, own.rival.key)
                entries = overlaid(entries, {own.part: {own.rival.key: own.rival}})
    rulebook = file.game.rules.under(homebrew.combined(entries, None), file.house_rules)
    return replace(file, content=replace(file.content, rulebook=rulebook, choices=choices))
