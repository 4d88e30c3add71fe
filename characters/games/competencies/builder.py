"""One level of the builder, laid out for its page. It decides nothing: it words what the rules say."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.core.games.values import Json
from characters.web.element_ids import id_for
from characters.web.improvements import Improvement
from characters.web.own_characters import Wrong
from rules.competencies.choices import OTHER_SKILLS
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import (
    MANEUVERS,
    ManeuverStanding,
    bonus_for,
    most_at_one_level,
    most_in_all,
    rank_for,
)
from rules.competencies.names import spelled
from rules.competencies.options import Room, room, spent_later
from rules.competencies.rulebook import LAST_LEVEL, Column
from rules.competencies.weapons import WeaponStanding
from rules.words import signed


class Spend(NamedTuple):
    """A stepper with a number to type."""

    level_url: str
    part: str
    level: int
    name: str
    placed: int
    off: str  # Why it takes no more.
    refusal: tuple[str, str] | None


class WeaponRow(NamedTuple):
    standing: WeaponStanding
    spend: Spend
    later: int  # The points that later levels put into it.
    gain: str
    can_reach: bool  # Whether this level's points can reach its next column.
    may_enter: bool
    is_entered: bool
    is_removable: bool


class ManeuverRow(NamedTuple):
    standing: ManeuverStanding
    here: int  # The points that this level puts into it.
    next_bonus: int
    next_rank: Column
    off: str  # Why it takes no more.


def row_id(name: str) -> str:
    if name in MANEUVERS:
        return f"row-{MANEUVERS[name].slug}"
    return f"row-w-{id_for(name)}" if name else "other-skills"


def _gain(standing: WeaponStanding) -> str:
    if standing.next_shift is None:
        return "The last column"
    (missing, better) = standing.next_shift
    now = standing.column
    level = standing.level
    bonus = signed(better.attack_bonus(level))
    if better.attack_bonus(level) > now.attack_bonus(level):
        return f"{missing} more for {better.name}: attack {bonus}"
    pays = next(at for at in range(level, LAST_LEVEL + 1) if better.attack_bonus(at) > now.attack_bonus(at))
    return f"{missing} more for {better.name}: still {bonus}, but better at level {pays}"


def _off(space: Room) -> str:
    return "" if space.points else space.limit


def _weapon_rows(evaluation: Evaluation, level: int, level_url: str, wrong: Wrong) -> list[WeaponRow]:
    choices = evaluation.choices
    here = {spelled(name): points for name, points in evaluation.counted.get(level, {}).items()}
    used = {spelled(name) for each in choices.points.values() for name in each}
    # Those that the player, not a list, says the class is proficient with.
    entered = set(map(spelled, choices.proficiencies)) - set(
        map(spelled, evaluation.character_class.proficiencies)
    )
    in_the_end = evaluation.points_by(LAST_LEVEL)
    rows = []
    for key, each in zip(evaluation.weapons, evaluation.weapon_standings(level), strict=True):
        name = each.weapon.name
        space = room(evaluation, level, name, each.points)
        missing = each.next_shift[0] if each.next_shift else 0
        rows.append(
            WeaponRow(
                standing=each,
                spend=Spend(
                    level_url, "weapons", level, name, here.get(key, 0), _off(space), wrong.get(name)
                ),
                later=in_the_end[key] - each.points,
                gain=_gain(each),
                can_reach=1 < missing <= space.points and in_the_end[key] + missing <= each.weapon.cap,
                may_enter=evaluation.may_enter_proficiencies,
                is_entered=key in entered,
                is_removable=key not in used and (key in entered or not each.weapon.proficient_by),
            )
        )
    return rows


def _maneuver_rows(evaluation: Evaluation, level: int) -> list[ManeuverRow]:
    """Those with points from earlier levels come first, so that no click here moves a row."""
    here = evaluation.counted.get(level, {})
    rows = []
    for each in sorted(
        evaluation.maneuver_standings(level), key=lambda each: each.points == here.get(each.maneuver.name, 0)
    ):
        name = each.maneuver.name
        next_bonus = bonus_for(evaluation.rulebook, each.points + 1)
        rows.append(
            ManeuverRow(
                standing=each,
                here=here.get(name, 0),
                next_bonus=next_bonus,
                next_rank=rank_for(next_bonus),
                off=_off(room(evaluation, level, name, each.points)),
            )
        )
    return rows


def improvements(evaluation: Evaluation, level: int) -> Iterator[Improvement]:
    earlier = evaluation.points_by(level - 1)
    for now in evaluation.weapon_standings(level):
        before = WeaponStanding(now.weapon, earlier[spelled(now.weapon.name)], max(1, level - 1))
        columns = " → ".join(dict.fromkeys([before.column.name, now.column.name]))
        attacks = " → ".join(dict.fromkeys([signed(before.attack_bonus), signed(now.attack_bonus)]))
        if (before.column, before.attack_bonus) != (now.column, now.attack_bonus):
            yield Improvement("weapon", "broadsword", now.weapon.name, f"Attack {attacks}", columns)
    for each in evaluation.maneuver_standings(level):
        bonus = bonus_for(evaluation.rulebook, earlier[spelled(each.maneuver.name)])
        if bonus != each.bonus:
            ranks = " → ".join(dict.fromkeys([rank_for(bonus).name, each.rank.name]))
            yield Improvement(
                "spell",
                "sword-brandish",
                each.maneuver.name,
                f"{signed(bonus)} → {signed(each.bonus)}",
                ranks,
            )


def level_context(evaluation: Evaluation, level: int, level_url: str, wrong: Wrong) -> Json:
    placed = evaluation.choices.points.get(level, {})
    account = evaluation.accounts[level]
    off = _off(room(evaluation, level, OTHER_SKILLS, 0))
    return {
        "account": account,
        "spent_later": spent_later(evaluation, level),
        "weapon_rows": _weapon_rows(evaluation, level, level_url, wrong),
        "maneuver_rows": _maneuver_rows(evaluation, level),
        "at_once": most_at_one_level(level),
        "in_all": most_in_all(level),
        "untrainable": [
            (each, placed.get(name, 0)) for name, each in MANEUVERS.items() if each.takes_no_points
        ],
        "other_skills": Spend(
            level_url, "other", level, OTHER_SKILLS, account.other_skills, off, wrong.get(OTHER_SKILLS)
        ),
    }
