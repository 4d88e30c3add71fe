"""Between a `Creature` and the JSON that a row or a file holds beside its name."""

from dataclasses import fields

from pydantic import TypeAdapter, ValidationError

from characters.core.games.values import Json
from rules.mastery.creatures.checking import problems
from rules.mastery.creatures.creature import HIT_TYPES, Attack, Creature, Trait
from rules.problem import Refused
from rules.words import did_you_mean, quoted

_CREATURE = TypeAdapter(Creature)


def to_json(creature: Creature) -> Json:
    data: Json = _CREATURE.dump_python(creature, mode="json", exclude_defaults=True, exclude={"name"})
    return data


def from_json(name: str, stats: Json) -> Creature:
    return _CREATURE.validate_python(stats | {"name": name})


def _from_six_figures(stats: Json) -> Json:
    """A zip of format 1 may give a foe as its health, one attack, its defense, its armor and one trial."""
    return {
        "health": stats.get("health"),
        "defense": stats.get("defense"),
        "trial": stats["resist"],
        "attacks": [{"name": "Attack", "dice": stats.get("attack"), "damage": stats.get("hit_type")}],
        "resistances": dict.fromkeys(HIT_TYPES[:5], stats["resistance"]) if stats.get("resistance") else {},
    }


def _check_keys(stats: Json) -> None:
    """A misspelt key would otherwise lose its figure without a word."""
    for shape, objects in ((Creature, [stats]), (Attack, stats.get("attacks")), (Trait, stats.get("traits"))):
        known = [each.name for each in fields(shape)]
        for key in (key for each in objects or () for key in each if key not in known):
            raise Refused(f"The key {quoted(key)} is unknown.{did_you_mean(key[:100], known)}")


def read(stats: Json) -> Json:
    """Checks a stat block from a file, and returns it as it is stored. Raises `Refused` with the cause."""
    stats = _from_six_figures(stats) if "resist" in stats else stats
    try:
        creature = from_json("", stats)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"“{'.'.join(map(str, first['loc']))[:60]}”: {first['msg']}.") from error
    _check_keys(stats)
    for problem in problems(creature):
        raise Refused(problem)
    return to_json(creature)
