"""The "homebrew" key of a character file: the entries that it needs beyond the official rulebook."""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.values import Json
from characters.files.schema import Name, Part, Reason, Unreadable, parse
from rules.homebrew import Entry
from rules.mastery.bundled import bundled_rulebook, rulebook_from
from rules.mastery.choices import Choices
from rules.mastery.homebrew import MasteryHomebrew, flaws
from rules.mastery.rulebook import LAST_PRINTED_LEVEL, VITALS, Kind, Rulebook
from rules.words import listed, quoted

_HOMEBREW = MasteryHomebrew()
# A character gathers the homebrew of each campaign that it leaves.
MOST_ENTRIES = 5 * limits.HOMEBREW_ENTRIES
Keys = Annotated[list[Name], Field(max_length=MOST_ENTRIES)]
Small = Annotated[int, Field(ge=0, le=limits.POINTS_A_LEVEL)]


class _Entry(Part):
    key: Name | None = None
    name: Name
    archived: bool = False

    def plain(self) -> Json:
        return self.model_dump(include=set(type(self).model_fields), exclude_none=True)


class _Mastery(_Entry):
    kind: Name
    attributes: Keys = []
    line: Reason = ""


class _Progression(_Entry):
    starting: Small
    rates: list[Annotated[list[Small], Field(min_length=2, max_length=2)]] = Field(
        max_length=LAST_PRINTED_LEVEL
    )


class _Class(_Entry):
    weapon_cap: Name
    free_styles: bool = False
    weapon_progression: Reason = ""
    spell_progression: Reason = ""
    skill_progression: Reason = ""
    granted_skills: Keys = []
    barred_skills: Keys = []
    barred_grips: Keys = []
    entropic_forms: Keys = []
    entropic_count: int = Field(0, ge=0, le=MOST_ENTRIES)
    casting_attribute: Reason = ""
    hallmark: Name | None = None
    hallmark_attribute: Reason = ""
    xp_step: int | None = Field(None, ge=0, le=limits.XP_STEP)
    health_per_3_levels: int | None = Field(None, ge=0, le=limits.HEALTH_PER_3_LEVELS)
    magan_base: Name | None = None
    heaviest_armor: Name | None = None
    shield: bool | None = None
    small: bool | None = None
    line: Reason = ""

    def plain(self) -> Json:
        """A changed official class has its own vitals, unless the file gives others."""
        official = bundled_rulebook().classes.get(self.key or self.name)
        return {name: getattr(official, name) for name in VITALS if official} | super().plain()


class HomebrewPart(Part):
    masteries: list[_Mastery] = Field([], max_length=MOST_ENTRIES)
    progressions: list[_Progression] = Field([], max_length=MOST_ENTRIES)
    classes: list[_Class] = Field([], max_length=MOST_ENTRIES)

    def warnings(self) -> list[str]:
        parts: list[Part] = [self, *self.masteries, *self.progressions, *self.classes]
        return list(dict.fromkeys(warning for part in parts for warning in part.unknown_keys("homebrew")))


def read(official: Rulebook, part: HomebrewPart) -> Rulebook:
    if not (part.masteries or part.progressions or part.classes):
        return official
    for mastery in part.masteries:
        if mastery.kind not in list(Kind):
            raise Unreadable(f"A mastery's kind must be {listed(Kind, 'or')}, not {quoted(mastery.kind)}.")
    lists = (part.masteries, part.progressions, part.classes)
    for entries in lists:
        if len({each.key or each.name for each in entries}) < len(entries):
            raise Unreadable("The homebrew lists an entry twice.")
    given = rulebook_from(*([each.plain() for each in entries] for entries in lists))
    rulebook = replace(
        _HOMEBREW.combined(_HOMEBREW.entries_in(given), None), house_rules=official.house_rules
    )
    for flaw in flaws(rulebook):
        raise Unreadable(f"In the homebrew: {flaw[:300]}")
    return rulebook


def read_all(data: Json) -> Rulebook:
    return read(bundled_rulebook(), parse(HomebrewPart, data))


def write(rulebook: Rulebook, choices: Choices) -> Json:
    """Every changed mastery, since all are on offer, but of the classes only what this character needs."""
    official = bundled_rulebook()
    homebrew = _HOMEBREW.unofficial(_HOMEBREW.entries_in(rulebook))
    # A renamed official class comes too, or its old name could clash with this one's.
    renamed = (key for key, each in official.classes.items() if rulebook.classes[key].name != each.name)
    classes = [rulebook.classes[key] for key in dict.fromkeys([choices.class_key, *renamed])]
    needed = _HOMEBREW.named_by(choices).union(*map(_HOMEBREW.references, classes))
    masteries = homebrew["masteries"]
    spare = [key for key in masteries if ("masteries", key) not in needed and key not in official.masteries]
    too_many = set(spare[: max(0, len(masteries) - MOST_ENTRIES)])
    return _written(
        masteries=[each for key, each in masteries.items() if key not in too_many],
        progressions=[
            each for key, each in homebrew["progressions"].items() if ("progressions", key) in needed
        ],
        classes=[each for each in classes if each.key in homebrew["classes"]],
    )


def write_all(rulebook: Rulebook) -> Json:
    return _written(
        **{part: held.values() for part, held in _HOMEBREW.unofficial(_HOMEBREW.entries_in(rulebook)).items()}
    )


def _written(**parts: Collection[Entry]) -> Json:
    return {
        part: [
            {
                name: value
                for name, value in asdict(entry).items()
                if value or name in ("starting", "rates", *VITALS)
            }
            for entry in entries
        ]
        for part, entries in parts.items()
        if entries
    }
