"""Reading a download of many characters: their files, and one about their campaigns. Needs no database."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import PurePosixPath
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, Field

from characters.core import limits
from characters.core.games.house_rules import Value
from characters.core.games.registry import AnyGame
from characters.files import character_file
from characters.files.decoding import within
from characters.files.schema import Id, Name, Part, Text, Unreadable, parse
from characters.transfer import fight_keys, journal_keys, shelf_keys
from rules.homebrew import Entries, overlaid
from rules.problem import Refused
from rules.words import folded, quoted

INDEX = "pointwright.json"
MOST_CAMPAIGNS = 10 * limits.CAMPAIGNS  # With the deleted ones.
MOST_GAMES = 20
HIGHEST_STARTING_LEVEL = 99  # A campaign uses its last level instead of a higher one.
_Stem = Annotated[Text, Field(max_length=limits.NAME_LENGTH)]  # A foe's name without its number.
_NUMBERS = re.compile(r"(?: \(\d+\))*$")
_DEVICES = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def _moment(text: str) -> str:
    made = datetime.fromisoformat(text)
    if made.tzinfo is None or not 2000 <= made.year <= 9000:
        raise ValueError("must be a time with its zone, such as 2026-03-01T20:15:00+00:00")
    return text


class SeatPart(Part):
    file: str
    player: Name | None = None  # Where it is not the downloader.
    hidden: bool = False
    apart: bool = False
    retired: bool = False
    fallen: bool = False
    epitaph: Text = Field("", max_length=limits.NAME_LENGTH)
    gm_notes: Text = ""  # Each hand-over adds to them, so they have no limit of their own.


class FoePart(Part):
    name: Name
    stats: dict[str, Any]
    play: dict[str, Any] = {}
    hidden: bool = True
    encounter: Id = ""  # The id of the one that it came with.
    kept: bool = False  # Only release 0.3 wrote it.


class HandoverPart(Part):
    made: Annotated[str, AfterValidator(_moment)]
    text: Annotated[Text, Field(max_length=limits.HANDOVER_LENGTH)]


class _Campaign(shelf_keys.ShelfPart):
    id: Id = ""
    name: Name
    game: Name
    house_rules: dict[str, Any] = {}
    homebrew: dict[str, Any] = {}
    starting_level: int = Field(1, ge=1, le=HIGHEST_STARTING_LEVEL)
    journal: list[Any] = Field([], max_length=limits.JOURNAL_ENTRIES + limits.MEMBERS)
    deleted: bool = False
    characters: list[SeatPart] = Field([], max_length=limits.CHARACTERS)
    fight: dict[str, Any] | None = None  # Release 0.3 did not write it.
    stash: dict[str, Any] = {}
    handovers: list[HandoverPart] = Field([], max_length=limits.HANDOVERS)
    foes: list[FoePart] = Field([], max_length=limits.FOES)
    foe_numbers: dict[_Stem, Annotated[int, Field(ge=0, le=limits.PLAY_COUNT)]] = Field(
        {}, max_length=limits.FOES
    )


class _Index(Part):
    format: int
    campaigns: list[_Campaign] = Field([], max_length=MOST_CAMPAIGNS)
    library: list[shelf_keys.LibraryPart] = Field([], max_length=MOST_GAMES)
    deleted: list[str] = Field([], max_length=limits.CHARACTERS)
    ids: dict[str, Id] = Field({}, max_length=limits.CHARACTERS)
    _warnings: list[str] = []  # From decoding the file. Pydantic reads no key into a private attribute.


class CampaignFile(NamedTuple):
    id: str  # Empty in a zip from release 0.2.
    name: str
    game: AnyGame
    house_rules: dict[str, Value]
    entries: Entries
    seats: dict[str, SeatPart]  # By the name of the character's file.
    deleted: bool
    stash: dict[str, Any]
    handovers: Sequence[HandoverPart]
    fight: dict[str, Any]
    foes: Sequence[FoePart]
    foe_numbers: dict[str, int]
    prepared: Sequence[shelf_keys.Prepared]
    starting_level: int
    journal: Sequence[journal_keys.EntryPart]


@dataclass
class Archive:
    characters: dict[str, character_file.CharacterFile]  # By their file's name.
    has_index: bool = False
    campaigns: list[CampaignFile] = field(default_factory=list)
    library: list[shelf_keys.Prepared] = field(default_factory=list)
    prepared_size: int = 0  # What it counts towards `limits.PREPARED_AT_ONCE`.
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
    data, warnings = character_file.json_object(content)
    if not (character_file.is_index(data) or (_is_index_name(name) and "game" not in map(folded, data))):
        within(len(content))
        return character_file.from_json(data, warnings)
    character_file.check_format(data)
    index = parse(_Index, data)
    index._warnings = warnings
    return index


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
    found.prepared_size = sum(each.size for each in (*index.campaigns, *index.library))
    found.prepared_size += sum(len(each.journal) for each in index.campaigns)
    shelf_keys.check_size(found.prepared_size, "file")
    seated = (seat.file for campaign in index.campaigns for seat in campaign.characters)
    located = _locate({*index.ids, *index.deleted, *seated}, found.characters)
    found.has_index = True
    found.deleted = {located[name] for name in index.deleted if name in located}
    found.ids = {located[name]: each for name, each in index.ids.items() if name in located}
    found.warnings += [*index._warnings, *index.unknown_keys()]
    for shelf in index.library:
        found.warnings += shelf.unknown_keys("the library")
        found.library += shelf_keys.read(character_file.game_named(shelf.game), shelf, found.warnings)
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
        found.campaigns.append(campaign._replace(fight=_fight(each, campaign, found)))


def _fight(given: _Campaign, campaign: CampaignFile, found: Archive) -> dict[str, Any]:
    fight = given.fight
    if fight is None:
        playing = [found.characters[name].play for name, seat in campaign.seats.items() if not seat.retired]
        fight = fight_keys.from_own_rounds([*playing, *(each.play for each in campaign.foes)])
    elif fight and len(campaign.foes) != len(given.foes):
        found.warnings.append("The fight was left out, because one of its foes was.")
        return {}
    return fight_keys.read(campaign.game, fight, found.warnings)


def _foes(game: AnyGame, given: Iterable[FoePart], warnings: list[str]) -> Iterator[FoePart]:
    for foe in given:
        try:
            yield foe.model_copy(update=shelf_keys.stat_block(game, foe.stats, foe.play, warnings))
        except Refused as refusal:
            warnings.append(f"The foe {quoted(foe.name)} was left out: {refusal}")


def _stash(game: AnyGame, entries: Entries, given: dict[str, Any], warnings: list[str]) -> dict[str, Any]:
    if given and game.giving.stash:
        return game.giving.stash.read(game.homebrew.combined(entries, None), given, warnings)
    if given:
        warnings.append(f"The stash was left out, because {game.name} has none.")
    return {}


def _campaign(given: _Campaign, warnings: list[str]) -> CampaignFile:
    game = character_file.game_named(given.game)
    house_rules, unknown = character_file.house_rules_in(game, given.house_rules)
    warnings += [*unknown, *given.unknown_keys("a campaign")]
    entries = game.homebrew.unofficial(game.homebrew.entries_in(game.files.read_homebrew(given.homebrew)))
    foes = list(_foes(game, given.foes, warnings))
    kept = [each.model_dump(include={"name", "stats", "play"}) for each in foes if each.kept]
    for each in kept:
        each["play"].pop(
            "round", None
        )  # It will join a later fight, and must not move that one to this round.
    return CampaignFile(
        given.id,
        given.name,
        game,
        house_rules,
        entries,
        {},
        given.deleted,
        _stash(game, entries, given.stash, warnings),
        given.handovers,
        {},
        [each for each in foes if not each.kept],
        given.foe_numbers,
        [*shelf_keys.read(game, given, warnings), *shelf_keys.kept_for_later(game, kept)],
        given.starting_level,
        list(journal_keys.read(given.journal, warnings)),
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
