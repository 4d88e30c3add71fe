"""What a hit does to the armor and to health, with its working."""

from typing import NamedTuple

from rules.mastery.data_files import data_file
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.equipment.defense import resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import conditions, gauges
from rules.mastery.play.state import Play
from rules.words import a, sentence

WEARING_TYPES = ("Sea", "Stone", "Primal", "Profane")  # They ignore the armor's resistance, but wear it.
PASSING_TYPES = ("Fire", "Sky", "Sacred", "Void")
HIT_TYPES = (*DAMAGE_TYPES, *WEARING_TYPES, *PASSING_TYPES)


class Hit(NamedTuple):
    to_armor: int
    to_health: int
    working: tuple[str, ...]


def why_immune(evaluation: Evaluation, damage_type: str) -> str:
    character_class = evaluation.character_class
    if data_file("mastery-classes").get(character_class.key, {}).get("immune_to") == damage_type:
        return f"{sentence(a(character_class.name))} is immune to {damage_type}."
    for ability, _ in evaluation.picks(evaluation.choices.level).effects.get(f"immune to {damage_type}", ()):
        return f"{ability.name} makes you immune to {damage_type}."
    return ""


def _damage(evaluation: Evaluation, attack: int, damage_type: str, defense: int | None) -> tuple[int, str]:
    if damage_type not in DAMAGE_TYPES:
        return attack, f"{attack} {damage_type}, which no resistance or defense lowers."
    if defense is None:
        taken_off, what = resistances(evaluation, evaluation.choices.level)[damage_type], "resistance"
    else:
        taken_off, what = max(0, defense), "defense"
    damage = max(0, attack - taken_off)
    return damage, f"{attack} {damage_type} − {taken_off} {what} = {damage} damage."


def hit(evaluation: Evaluation, play: Play, attack: int, damage_type: str, defense: int | None = None) -> Hit:
    """`defense` is the total of the defense roll, which includes the resistance."""
    if immunity := why_immune(evaluation, damage_type):
        return Hit(0, 0, (immunity,))
    damage, sum_line = _damage(conditions.in_play(evaluation, play), attack, damage_type, defense)
    armor = evaluation.choices.kit.armor_name
    left = gauges.durability(evaluation, play).left or 0
    to_armor = 0 if damage_type in PASSING_TYPES else min(damage, left)
    working = [sum_line]
    if to_armor:
        working.append(f"The {armor} takes {to_armor}{', and is broken' * (to_armor == left)}.")
    elif armor and damage:
        working.append(
            f"It passes through the {armor}." if left else f"The {armor} is broken, and stops nothing."
        )
    if damage > to_armor:
        working.append(f"Health takes {damage - to_armor}.")
    working += (
        f"Not counted: {each}, {each.effect.also}."
        for each in play.conditions
        if each.condition.bears_on_hits
    )
    return Hit(to_armor, damage - to_armor, tuple(working))


def taken(evaluation: Evaluation, play: Play, to_armor: int, to_health: int) -> Play:
    return gauges.hurt(evaluation, gauges.worn(evaluation, play, to_armor), to_health)
