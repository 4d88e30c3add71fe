"""One level of the builder, laid out for its page. It decides nothing: it words what the rules say."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from characters.core.games.values import Json
from characters.web.element_ids import id_for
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
from rules.competencies.rulebook import LAST_LEVEL
from rules.competencies.weapons import WeaponStanding
from rules.words import signed


class WeaponRow(NamedTuple):
    standing: WeaponStanding
    here: int
    later: int
    room: Room
    gain: str
    is_entered: bool  # The player, not a list, says that the class is proficient with it.
    is_removable: bool


def row_id(name: str) -> str:
    if name in MANEUVERS:
        return f"row-{MANEUVERS[name].slug}"
    return f"row-w-{id_for(name)}" if name else "other-skills"


def _gain(standing: WeaponStanding) -> str:
    if standing.next_shift is None:
        return "The last column"
    (missing, better), now, level = standing.next_shift, standing.column, standing.level
    bonus = signed(better.attack_bonus(level))
    if better.attack_bonus(level) > now.attack_bonus(level):
        return f"{missing} more for {better.name}: attack {bonus}"
    pays = next(at for at in range(level, LAST_LEVEL + 1) if better.attack_bonus(at) > now.attack_bonus(at))
    return f"{missing} more for {better.name}: still {bonus}, but better at level {pays}"


def _weapon_rows(evaluation: Evaluation, level: int) -> list[WeaponRow]:
    choices = evaluation.choices
    here = {spelled(name): points for name, points in evaluation.counted.get(level, {}).items()}
    used = {spelled(name) for each in choices.points.values() for name in each}
    entered = set(map(spelled, choices.proficiencies)) - set(
        map(spelled, evaluation.character_class.proficiencies)
    )
    in_the_end = evaluation.points_by(LAST_LEVEL)
    return [
        WeaponRow(
            each,
            here.get(key, 0),
            in_the_end[key] - each.points,
            room(evaluation, level, each.weapon.name, each.points),
            _gain(each),
            key in entered,
            key not in used and (key in entered or not each.weapon.proficient_by),
        )
        for key, each in zip(evaluation.weapons, evaluation.weapon_standings(level), strict=True)
    ]


@lru_cache(maxsize=4096)  # A click changes one of the sixteen.
def _maneuver_row(standing: ManeuverStanding, here: int, level: int, next_bonus: int, off: str) -> str:
    context = {
        "standing": standing,
        "here": here,
        "at_once": most_at_one_level(level),
        "in_all": most_in_all(level),
        "next_bonus": next_bonus,
        "next_rank": rank_for(next_bonus),
        "off": off,
    }
    return render_to_string("competencies/maneuver_row.html", context)


def _maneuver_rows(evaluation: Evaluation, level: int) -> SafeString:
    rows, here = [], evaluation.counted.get(level, {})
    for each in evaluation.maneuver_standings(level):
        name, next_bonus = each.maneuver.name, bonus_for(evaluation.rulebook, each.points + 1)
        space = room(evaluation, level, name, each.points)
        rows.append(
            _maneuver_row(each, here.get(name, 0), level, next_bonus, "" if space.points else space.limit)
        )
    return mark_safe("".join(rows))


def level_context(evaluation: Evaluation, level: int) -> Json:
    placed = evaluation.choices.points.get(level, {})
    return {
        "account": evaluation.accounts[level],
        "spent_later": spent_later(evaluation, level),
        "weapon_rows": _weapon_rows(evaluation, level),
        "maneuver_rows": _maneuver_rows(evaluation, level),
        "at_once": most_at_one_level(level),
        "in_all": most_in_all(level),
        "untrainable": [
            (each, placed.get(name, 0)) for name, each in MANEUVERS.items() if each.takes_no_points
        ],
        "other_room": room(evaluation, level, OTHER_SKILLS, 0),
    }
