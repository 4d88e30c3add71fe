"""A zip's keys for a library and a campaign's shelf. An entry that is wrong is left out, with why."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import Field

from characters.accounts.models import User
from characters.campaigns import saved_homebrew
from characters.core import library, limits
from characters.core.games.registry import AnyGame
from characters.core.games.values import Json
from characters.files.schema import Id, Name, Part, Text, Unreadable, fold_keys, parse
from characters.models import Campaign, Creature, Encounter, SavedEntry, SavedItem
from rules.problem import Refused
from rules.words import quoted

P = TypeVar("P", bound=Part)
T = TypeVar("T")
KEYS: dict[type[library.Row], str] = {
    Creature: "creatures",
    Encounter: "encounters",
    SavedItem: "items",
    SavedEntry: "homebrew",
}
Listed = Annotated[list[Any], Field(max_length=limits.ON_A_SHELF)]  # Each is checked by itself.


class ShelfPart(Part):
    creatures: Listed = []
    encounters: Listed = []

    @property
    def size(self) -> int:
        """What it counts towards `limits.PREPARED_AT_ONCE`."""
        return len(self.creatures) + sum(map(size_of, self.encounters))


class LibraryPart(ShelfPart):
    game: Name
    items: Listed = []
    homebrew: Listed = []

    @property
    def size(self) -> int:
        return super().size + len(self.items) + len(self.homebrew)


class _Creature(Part):
    id: Id = ""
    name: Name
    stats: dict[str, Any]


class _Group(Part):
    name: Name
    stats: dict[str, Any]
    count: int = Field(1, ge=1, le=limits.COPIES)
    play: dict[str, Any] = {}


class _Encounter(Part):
    id: Id = ""
    name: Name
    notes: Text = Field("", max_length=limits.ENCOUNTER_NOTES_LENGTH)
    groups: list[Any] = Field([], max_length=limits.GROUPS)


class _Item(Part):
    id: Id = ""
    name: str = ""  # It is for people who read the file. The item has its own.
    kit: dict[str, Any]


class _Saved(Part):
    id: Id = ""
    name: str = ""  # It is for people who read the file. The entry has its own.
    part: Name
    key: Name
    entries: dict[str, Any]


class Prepared(NamedTuple):
    """A creature, encounter, item or saved entry from a file, checked and ready to store."""

    model: type[library.Row]
    game: str
    id: str
    name: str
    fields: Json
    groups: Sequence[Json] = ()


def size_of(entry: object) -> int:
    """An entry counts as one, and so does each of its groups."""
    groups = fold_keys(entry).get("groups") if isinstance(entry, dict) else None
    return 1 + (min(len(groups), limits.GROUPS) if isinstance(groups, list) else 0)


def check_size(size: int, what: str) -> None:
    if size > limits.PREPARED_AT_ONCE:
        raise Unreadable(
            f"The {what} holds more than {limits.PREPARED_AT_ONCE:,} creatures, encounters, groups and saved "
            "homebrew entries, counting journal entries too. Upload them in parts."
        )


def stat_block(game: AnyGame, stats: Json, play: Json, warnings: list[str]) -> Json:
    """The `stats` and `play` of a foe or a group, as they are stored. Raises `Refused`."""
    if not (game.scene and game.playing):
        raise Refused(f"{game.name} has no creatures.")
    stats = game.scene.read_creature(stats)
    play, left_out = game.playing.read(play) if play else ({}, [])
    warnings += left_out
    return {"stats": stats, "play": play}


def _each(
    entries: Sequence[Any], shape: type[P], make: Callable[[P], T], label: str, warnings: list[str]
) -> Iterator[T]:
    """`label` names an entry in a warning, with `{}` for its name or number."""
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        named = label.replace("{}", quoted(name) if name and isinstance(name, str) else f"number {number}", 1)
        try:
            if not isinstance(entry, dict):
                raise Unreadable("It must be an object.")
            given = parse(shape, entry)
            yield make(given)
            warnings += given.unknown_keys(f"the {named}")
        except (Unreadable, Refused) as error:
            warnings.append(f"The {named} was left out: {error}")


def _creature(game: AnyGame, given: _Creature) -> Prepared:
    stats = stat_block(game, given.stats, {}, [])["stats"]
    return Prepared(Creature, game.id, given.id, given.name, {"stats": stats})


def _encounter(game: AnyGame, warnings: list[str], given: _Encounter) -> Prepared:
    def group(each: _Group) -> Json:
        return {"name": each.name, "count": each.count} | stat_block(game, each.stats, each.play, warnings)

    if not game.scene:
        raise Refused(f"{game.name} has no encounters.")
    groups = list(_each(given.groups, _Group, group, f"group {{}} of {quoted(given.name)}", warnings))
    return Prepared(Encounter, game.id, given.id, given.name, {"notes": given.notes}, groups)


def _item(game: AnyGame, warnings: list[str], given: _Item) -> Prepared:
    if not game.files.read_item:
        raise Refused(f"{game.name} has no items for a library.")
    name, kit = game.files.read_item(given.kit, warnings)
    return Prepared(SavedItem, game.id, given.id, name, {"kit": kit})


def _saved(game: AnyGame, given: _Saved) -> Prepared:
    homebrew = game.homebrew
    entries = homebrew.unofficial(homebrew.entries_in(game.files.read_homebrew(given.entries)))
    if given.key not in entries.get(given.part, {}):
        raise Unreadable(f"Its “entries” have no homebrew {quoted(given.key)} under {quoted(given.part)}.")
    entries = homebrew.with_needs(entries, given.part, given.key)
    fields = {"part": given.part, "key": given.key, "homebrew": saved_homebrew.as_stored(game, entries)}
    return Prepared(SavedEntry, game.id, given.id, entries[given.part][given.key].name, fields)


def read(game: AnyGame, given: ShelfPart, warnings: list[str]) -> list[Prepared]:
    items, saved = (given.items, given.homebrew) if isinstance(given, LibraryPart) else ([], [])
    return [
        *_each(given.creatures, _Creature, partial(_creature, game), "creature {}", warnings),
        *_each(given.encounters, _Encounter, partial(_encounter, game, warnings), "encounter {}", warnings),
        *_each(items, _Item, partial(_item, game, warnings), "item {}", warnings),
        *_each(saved, _Saved, partial(_saved, game), "homebrew entry {}", warnings),
    ]


def kept_for_later(game: AnyGame, foes: Sequence[Json]) -> Iterator[Prepared]:
    """Release 0.3 kept foes off the Table one by one. Each becomes a group of an encounter."""
    for number, start in enumerate(range(0, len(foes), limits.GROUPS), 1):
        name = "Kept for later" if number == 1 else f"Kept for later {number}"
        yield Prepared(Encounter, game.id, "", name, {}, foes[start : start + limits.GROUPS])


def _written(row: library.Row) -> Json:
    known = {"id": row.source_id or row.slug, "name": row.name}
    if isinstance(row, Creature):
        return known | {"stats": row.stats}
    if isinstance(row, SavedItem):
        return known | {"kit": row.kit}
    if isinstance(row, SavedEntry):
        return known | {"part": row.part, "key": row.key, "entries": row.homebrew}
    groups = [
        {"name": each.name, "count": each.count, "stats": each.stats, "play": each.play}
        for each in row.groups.all()
    ]
    return known | {"notes": row.notes, "groups": groups}


def write(place: User | Campaign) -> Iterator[tuple[str, str, Json]]:
    """The game, the key and the entry of all that is in a library or a campaign."""
    for model, key in KEYS.items():
        if model in (SavedItem, SavedEntry) and isinstance(place, Campaign):
            continue
        rows = library.rows_in(place, model).order_by("pk")
        for row in rows.prefetch_related("groups") if model is Encounter else rows:
            yield row.game, key, _written(row)
