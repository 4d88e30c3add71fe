"""Mastery's keys in the character file."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from characters.core import limits
from characters.core.games.parts import Files
from characters.core.games.values import FileChoices, Json
from characters.files.schema import Name, Part, Reason, Unreadable, by_level, parse
from characters.games.mastery import roster
from characters.games.mastery.attributes import file_keys as attribute_keys
from characters.games.mastery.equipment import file_keys as kit_keys
from characters.games.mastery.file_values import one_of
from characters.games.mastery.homebrew import file_keys as homebrew_keys
from characters.games.mastery.items.file_keys import unknown_trials
from characters.games.mastery.items.storage import checked_item
from characters.games.mastery.picks import file_keys as pick_keys
from characters.games.mastery.report import report, report_lines
from characters.games.mastery.sheet.text import sheet_lines
from characters.games.mastery.spells import file_keys as spell_keys
from rules.mastery.attributes.scores import HIGHEST_SCORE
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import (
    Adjustment,
    AttributeGoal,
    Choices,
    Goal,
    Point,
    one_point_per_mastery_per_level,
)
from rules.mastery.evaluation import Evaluation
from rules.mastery.masteries.ranks import RANK_NAMED
from rules.mastery.picks.places import AWARDABLE
from rules.mastery.planning.goals import MOST_GOALS, rank_named
from rules.mastery.rulebook import HIGHEST_LEVEL, Pool, Rulebook
from rules.words import did_you_mean, folded, listed, matching, quoted

Names = Annotated[list[Name], Field(max_length=limits.POINTS_AT_ONE_LEVEL)]


class _Award(Part):
    campaign: Name
    id: Reason = ""


class _Adjustment(Part):
    level: int
    pool: Name
    points: int = Field(ge=-limits.ADJUSTMENT_POINTS, le=limits.ADJUSTMENT_POINTS)
    reason: Reason = ""
    award: _Award | None = None
    extra_pick: Name | None = None


class _Goal(Part):
    mastery: Name
    rank: Name
    level: int | None = Field(None, ge=1, le=HIGHEST_LEVEL)


class _AttributeGoal(Part):
    attribute: Name
    score: int = Field(ge=1, le=HIGHEST_SCORE)
    level: int | None = Field(None, ge=1, le=HIGHEST_LEVEL)


class _File(attribute_keys.AttributeKeys, pick_keys.PickKeys):
    class_name: Name = Field(alias="class")
    level: int
    entropic_forms: Names = []
    investments: dict[str, Names] = {}
    adjustments: list[_Adjustment] = Field([], max_length=limits.ADJUSTMENTS)
    kit: kit_keys.KitPart = kit_keys.KitPart()
    spells: list[spell_keys.SpellPart] = Field([], max_length=limits.SPELLS)
    unconfirmed: dict[str, Names] = {}
    homebrew: homebrew_keys.HomebrewPart = homebrew_keys.HomebrewPart()
    goals: list[_Goal] = Field([], max_length=MOST_GOALS)
    attribute_goals: list[_AttributeGoal] = Field([], max_length=MOST_GOALS)
    # Written when a house rule was lowered past levels in use, so that the file still opens whole.
    highest_level: int = Field(1, ge=1, le=HIGHEST_LEVEL)


class _Reader:
    def __init__(self, rulebook: Rulebook, file: _File) -> None:
        self.rulebook = homebrew_keys.read(rulebook, file.homebrew)
        self.file = file
        self.last_level = max(rulebook.house_rules.max_level, file.highest_level)
        self.unknown_spellings: dict[str, str] = {}
        self.warnings = [*file.unknown_keys(), *file.homebrew.warnings()]

    def read(self) -> FileChoices[Rulebook, Choices]:
        class_key = self.class_key()
        level = self.level(self.file.level, "The level")
        points = self.points("investments")
        waiting = set(self.points("unconfirmed"))
        ledger, repeats = one_point_per_mastery_per_level(self.rulebook, points)
        choices = Choices(
            class_key,
            level,
            ledger,
            entropic_forms=tuple(
                self.rulebook.in_order({self.key(name) for name in self.file.entropic_forms})
            ),
            adjustments=tuple(self.adjustment(each) for each in self.file.adjustments),
            kit=kit_keys.read(self.rulebook, self.file.kit, self.warnings),
            unconfirmed=frozenset(waiting),
            goals=tuple({(goal.key, goal.rank): goal for goal in map(self.goal, self.file.goals)}.values()),
            attribute_goals=tuple(
                {
                    (each.key, each.score): each
                    for each in map(self.attribute_goal, self.file.attribute_goals)
                }.values()
            ),
            spells=spell_keys.read(self.rulebook, self.file.spells, self.warnings),
            **attribute_keys.read(self.file, self.last_level, self.warnings),
            **pick_keys.read(self.file, self.warnings),
        )
        if any(at > level for at in choices.waiting.levels):
            raise Unreadable("“unconfirmed” has a level above the character's own.")
        self.warnings += unknown_trials(self.rulebook, choices)
        now = [repeat for repeat in repeats if (repeat.level or 0) <= level]
        return FileChoices(
            self.rulebook,
            choices,
            list(dict.fromkeys(self.warnings)),
            now,
            [each for each in repeats if (each.level or 0) > level],
        )

    def class_key(self) -> str:
        name = self.file.class_name
        if character_class := self.rulebook.class_named(name):
            return character_class.key
        known = [each.name for each in self.rulebook.classes.values()]
        raise Unreadable(f"The class {quoted(name)} is unknown.{did_you_mean(name, known)}")

    def level(self, level: int, what: str) -> int:
        if not 1 <= level <= self.last_level:
            raise Unreadable(f"{what} must be from 1 to {self.last_level}, not {str(level)[:20]}.")
        return level

    def key(self, name: str) -> str:
        if mastery := self.rulebook.mastery_named(name):
            return mastery.key
        return self.unknown_spellings.setdefault(folded(name), name)

    def points(self, key: str) -> Iterator[Point]:
        for level, names in by_level(getattr(self.file, key), key, self.last_level).items():
            yield from ((level, self.key(name)) for name in names)

    def goal(self, given: _Goal) -> Goal:
        rank = rank_named(given.rank)
        if rank is None:
            raise Unreadable(
                f"A goal's rank {quoted(given.rank)} is unknown.{did_you_mean(given.rank, RANK_NAMED)}"
            )
        self.warnings += given.unknown_keys("a goal")
        return Goal(self.key(given.mastery), rank.name, given.level)

    def attribute_goal(self, given: _AttributeGoal) -> AttributeGoal:
        name = matching(given.attribute, ATTRIBUTES)
        if name is None:
            hint = did_you_mean(given.attribute, ATTRIBUTES)
            raise Unreadable(f"A goal's attribute {quoted(given.attribute)} is unknown.{hint}")
        self.warnings += given.unknown_keys("a goal")
        return AttributeGoal(name, given.score, given.level)

    def adjustment(self, given: _Adjustment) -> Adjustment:
        pool = matching(given.pool, Pool)
        if pool is None:
            raise Unreadable(f"An adjustment's pool must be {listed(Pool, 'or')}, not {quoted(given.pool)}.")
        self.warnings += given.unknown_keys("an adjustment")
        level = self.level(given.level, "An adjustment's level")
        origin = (given.award.campaign, given.award.id) if given.award else ("", "")
        pick = one_of(given.extra_pick, AWARDABLE, "An adjustment's extra pick")
        return Adjustment(level, Pool(pool), given.points, given.reason, *origin, extra_pick=pick)


def read(rulebook: Rulebook, data: Json) -> FileChoices[Rulebook, Choices]:
    return _Reader(rulebook, parse(_File, data)).read()


def _adjustment(each: Adjustment) -> Json:
    award = {"award": {"campaign": each.awarded_in, "id": each.award_id}} if each.awarded_in else {}
    return {
        "level": each.level,
        "pool": each.pool.value,
        "points": each.points,
        "reason": each.reason,
        **award,
        **({"extra_pick": each.extra_pick} if each.extra_pick else {}),
    }


def write(rulebook: Rulebook, choices: Choices) -> Json:
    past_the_end = choices.highest_level > rulebook.house_rules.max_level
    optional = {
        **attribute_keys.write(choices),
        "entropic_forms": rulebook.names(choices.entropic_forms),
        "investments": {str(level): rulebook.names(keys) for level, keys in choices.by_level.items()},
        "adjustments": [_adjustment(each) for each in choices.adjustments],
        **pick_keys.write(choices),
        "kit": kit_keys.write(rulebook, choices.kit),
        "spells": spell_keys.write(rulebook, choices.spells),
        "unconfirmed": {
            str(level): rulebook.names(key for at, key in choices.unconfirmed if at == level)
            for level in sorted({level for level, _ in choices.unconfirmed})
        },
        "goals": [
            {"mastery": rulebook.name_of(goal.key), "rank": goal.rank, "level": goal.level}
            for goal in choices.goals
        ],
        "attribute_goals": [
            {"attribute": goal.key, "score": goal.score, "level": goal.level}
            for goal in choices.attribute_goals
        ],
        "homebrew": homebrew_keys.write(rulebook, choices),
        "highest_level": choices.highest_level if past_the_end else None,
    }
    required = {"class": rulebook.classes[choices.class_key].name, "level": choices.level}
    return required | {key: value for key, value in optional.items() if value}


FILES = Files[Rulebook, Choices, Evaluation](
    read=read,
    write=write,
    read_homebrew=homebrew_keys.read_all,
    write_homebrew=homebrew_keys.write_all,
    report=report,
    report_lines=report_lines,
    sheet_lines=sheet_lines,
    roster_headings=roster.headings,
    roster_cells=roster.cells,
    read_item=checked_item,
)
