"""The log of a campaign's fights. Each line is stored in a GM's words and in the words that players get."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from characters.core.games.values import Json
from characters.games.mastery.scene.lineup import LineUp
from characters.models import FightEntry

AT_THE_TABLE = 12
UNSEEN = "Something"


@dataclass(frozen=True)
class Line:
    text: str  # For GMs.
    public: str = ""  # For players. With none, they do not get the line.
    at: str = ""  # The id and the name of whom it is about.
    at_name: str = ""
    by: str = ""
    by_name: str = ""
    blind: str = ""  # For players who cannot see the attacker: only what it did to one of the party.


@dataclass(frozen=True)
class Story:
    lines: tuple[Line, ...] = ()
    rule: str = ""  # A maneuver's, trait's or spell's line. Only GMs get it.


_STORY = TypeAdapter(Story)


def to_json(story: Story) -> Json:
    data: Json = _STORY.dump_python(story, mode="json", exclude_defaults=True)
    return data


class Told(NamedTuple):
    """An entry as one member may read it."""

    id: int
    round: int
    lines: list[tuple[str, str]]  # Each has a title, such as "Hesper → Ogre", and a text.
    rule: str = ""
    step_id: int | None = None
    is_undone: bool = False


def _title(by: str, at: str) -> str:
    return f"{by} → {at}" if by and at else by or at


def _for_a_player(line: Line, unseen: Collection[str]) -> tuple[str, str]:
    if line.at in unseen:
        return "", ""
    if line.by_name and (not line.by or line.by in unseen):
        return _title(UNSEEN, line.at_name), line.blind
    return _title(line.by_name, line.at_name), line.public


def for_a_gm(entry: FightEntry) -> Told:
    story = _STORY.validate_python(entry.story)
    lines = [(_title(each.by_name, each.at_name), each.text) for each in story.lines]
    return Told(
        entry.pk, entry.round, lines, story.rule, entry.step_id, entry.status == FightEntry.Status.UNDONE
    )


def for_a_player(entry: FightEntry, hidden: Collection[str]) -> Told:
    """Hiding a foe also hides what it did while it was shown. Showing one tells nothing of its past."""
    unseen = {*hidden, *entry.unseen}
    lines = [_for_a_player(each, unseen) for each in _STORY.validate_python(entry.story).lines]
    return Told(entry.pk, entry.round, [(title, text) for title, text in lines if text])


def entries_of(lineup: LineUp) -> list[FightEntry]:
    """Newest first."""
    told = (FightEntry.Status.DONE, FightEntry.Status.UNDONE)
    entries = FightEntry.objects.filter(fight=lineup.campaign.pk, status__in=told).defer("attack")
    return list(entries.order_by("-made", "-pk"))


def players_log(lineup: LineUp, entries: Iterable[FightEntry]) -> list[Told]:
    # A hidden character that has been retired or taken out is in no line-up, but its seat is kept.
    hidden = set(lineup.campaign.seats.filter(hidden=True).values_list("character__slug", flat=True))
    hidden |= {each.id for each in lineup.fighters.values() if each.is_hidden}
    told = (for_a_player(each, hidden) for each in entries if each.status == FightEntry.Status.DONE)
    return [each for each in told if each.lines]


def targets_of(entries: Iterable[FightEntry], attacker: str) -> Iterator[str]:
    """The ids of those that the players saw it attack."""
    for entry in entries:
        for line in entry.story.get("lines", ()):
            if line.get("by") == attacker and line.get("at") not in (None, *entry.unseen):
                yield line["at"]
