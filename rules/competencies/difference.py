"""How two sets of choices differ, in a player's words."""

from collections.abc import Iterator, Mapping

from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import TRAINABLE, bonus_for, rank_for
from rules.competencies.names import spelled
from rules.competencies.rulebook import ABILITIES, LAST_LEVEL, Rulebook
from rules.competencies.weapons import WeaponStanding
from rules.difference import Difference, changed_facts
from rules.words import count, listed, signed


def describe_points(here: Mapping[str, int]) -> str:
    return listed(f"{name or 'other skills'} {points}" for name, points in sorted(here.items()))


def _facts(rulebook: Rulebook, choices: Choices) -> dict[str, str]:
    own = choices.class_in(rulebook)
    whose = "" if isinstance(choices.character_class, str) else ", the player’s own"
    facts = {"Class": f"{own.name} ({own.group} on {own.column}{whose})"} if own.name else {}
    facts["Level"] = str(choices.level)
    facts |= {f"Proficiency with {name}": "entered" for name in choices.proficiencies}
    for chosen, each in zip(choices.backgrounds, choices.backgrounds_in(rulebook), strict=True):
        whose = "" if isinstance(chosen, str) else " (the player’s own)"
        what = f"Background {each.name}{whose}"
        facts[f"{what} (another)" if what in facts else what] = listed(each.proficiencies) or "no weapons"
    facts |= {name: signed(choices.abilities[name]) for name in ABILITIES if name in choices.abilities}
    facts |= {"Shield": signed(choices.shield)} if choices.shield else {}
    used = {name for here in choices.points.values() for name in here}
    facts |= {f"{name}, without points": "listed" for name in choices.weapons if name not in used}
    return facts | {f"Planned points of level {each}": "waiting" for each in sorted(choices.unconfirmed)}


def _levels(choices: Choices) -> dict[str, dict[int, int]]:
    found: dict[str, dict[int, int]] = {}
    for level, here in choices.points.items():
        for name, points in here.items():
            found.setdefault(name, {})[level] = points
    return found


def _rank(evaluation: Evaluation, name: str, points: int) -> str:
    """With today's proficiencies, so that a change is only what the points did."""
    if name in TRAINABLE:
        return rank_for(bonus_for(evaluation.rulebook, points)).name
    weapon = evaluation.weapons.get(spelled(name))
    return WeaponStanding(weapon, points, LAST_LEVEL).column.name if weapon else ""


def differences(rulebook: Rulebook, before: Choices, after: Choices) -> Iterator[Difference]:
    yield from changed_facts(_facts(rulebook, before), _facts(rulebook, after))

    was = _levels(before)
    now = _levels(after)
    played = _levels(before.as_played()), _levels(after.as_played())
    evaluation = Evaluation(rulebook, after)
    for name in sorted(name for name in was | now if was.get(name) != now.get(name)):
        first = was.get(name, {})
        second = now.get(name, {})
        steps = ((level, second.get(level, 0) - first.get(level, 0)) for level in sorted(first | second))
        where = ", ".join(f"{signed(step)} at level {level}" for level, step in steps if step)
        old, new = (sum(each.get(name, {}).values()) for each in played)
        old_rank, new_rank = _rank(evaluation, name, old), _rank(evaluation, name, new)
        rank = f", {old_rank} → {new_rank}" if old_rank != new_rank else ""
        totals = f"{old} → {count(new, 'point')}" if old != new else count(new, "point")
        plan = f", and {planned} planned" if (planned := sum(second.values()) - new) else ""
        yield "Other skills" if name == OTHER_SKILLS else name, f"{totals}{rank}{plan} ({where})"
