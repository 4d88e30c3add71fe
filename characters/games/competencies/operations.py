"""The builder's operations. Each is idempotent, unless it says otherwise."""

from dataclasses import replace

from characters.core import limits
from characters.core.choices.operations import Change, Notice, warning_first
from characters.core.choices.state import State
from characters.core.fingerprint import fingerprint
from rules.competencies.choices import OTHER_SKILLS, Choices
from rules.competencies.evaluation import Evaluation
from rules.competencies.maneuvers import MANEUVERS, bonus_for, rank_for
from rules.competencies.names import distinct, spelled, without
from rules.competencies.options import room
from rules.competencies.rulebook import Rulebook
from rules.competencies.weapons import WeaponStanding
from rules.problem import Refused
from rules.words import count, listed, signed, some_of

CompetenciesState = State[Rulebook, Choices, Evaluation]


def set_points(state: CompetenciesState, level: int, name: str, points: int) -> Change[Choices]:
    evaluation = state.evaluation
    choices = state.choices
    title = name or "other skills"
    if name != OTHER_SKILLS and name not in MANEUVERS and spelled(name) not in evaluation.weapons:
        raise Refused(f"{name} is no longer among the weapons. Add it first.")
    step = points - choices.points_at(level, name)
    held = evaluation.points_by(level)[spelled(name)]
    space = room(evaluation, level, name, held)
    if step > space.points or level in choices.unconfirmed:
        raise Refused(f"{space.limit}.")
    if not step:
        return Change(choices, f"Level {level} has {count(points, 'point')} in {title}")
    what = f"Added {count(step, 'point')} to" if step > 0 else f"Removed {count(-step, 'point')} from"
    news = _news(evaluation, level, name, held, held + step)
    return Change(choices.with_points(level, name, points), f"{what} {title} at level {level}", news)


def step_points(state: CompetenciesState, level: int, name: str, step: int) -> Change[Choices]:
    """Not idempotent, so that each of several quick taps counts. It needs a request id."""
    points = state.choices.points_at(level, name) + step
    if points < 0:
        raise Refused(f"Level {level} has no point in {name or 'other skills'} to remove.")
    return set_points(state, level, name, points)


def reach_next_column(state: CompetenciesState, level: int, name: str, column: str) -> Change[Choices]:
    weapon = state.evaluation.weapons.get(spelled(name))
    needed = next((points for points, each in weapon.shifts if each.name == column), 0) if weapon else 0
    missing = max(0, needed - state.evaluation.points_by(level)[spelled(name)])
    return step_points(state, level, name, missing)


def _news(evaluation: Evaluation, level: int, name: str, before: int, after: int) -> list[Notice]:
    if name in MANEUVERS and not MANEUVERS[name].takes_no_points:
        bonus = bonus_for(evaluation.rulebook, after)
        return [Notice(f"{name} is {signed(bonus)}, {rank_for(bonus).name}.")]
    if name in MANEUVERS or name == OTHER_SKILLS:
        return []
    old, new = (WeaponStanding(evaluation.weapons[spelled(name)], each, level) for each in (before, after))
    if old.column != new.column:
        verb = "reached" if after > before else "is back to"
        bonuses = dict.fromkeys(signed(each.attack_bonus) for each in (old, new))
        return [Notice(f"{name} {verb} {new.column.name}: attack {' → '.join(bonuses)}.")]
    ahead = f", {new.next_shift[0]} short of {new.next_shift[1].name}" if new.next_shift else ""
    return [Notice(f"{name} has {count(after, 'point')}{ahead}.")]


def within_limits(state: CompetenciesState, choices: Choices) -> Choices:
    if len(Evaluation(state.rulebook, choices).weapons) > max(limits.WEAPONS, len(state.evaluation.weapons)):
        raise Refused(f"A character can have at most {limits.WEAPONS} weapons.")
    return choices


def add_weapons(state: CompetenciesState, names: tuple[str, ...], *, proficient: bool) -> Change[Choices]:
    choices = state.choices.listing(names)
    if proficient:
        _may_enter_proficiencies(state)
        choices = replace(
            choices, proficiencies=distinct([*choices.proficiencies, *map(choices.spelling_of, names)])
        )
    how = ", with the class’s proficiency" if proficient else ""
    return Change(within_limits(state, choices), f"Listed {some_of(names, 10)}{how}")


def _may_enter_proficiencies(state: CompetenciesState) -> None:
    if not state.evaluation.may_enter_proficiencies:
        raise Refused(f"The GM lists the weapons of the class {state.evaluation.character_class.name}.")


def drop_proficiency(state: CompetenciesState, name: str) -> Change[Choices]:
    choices = state.choices
    if (kept := without(choices.proficiencies, name)) != choices.proficiencies:
        choices = replace(choices.listing([name]), proficiencies=kept)
    return Change(choices, f"Dropped the class’s proficiency with {name}")


def remove_weapon(state: CompetenciesState, name: str) -> Change[Choices]:
    choices = state.choices
    if levels := [str(level) for level in sorted(choices.points) if choices.points_at(level, name)]:
        raise Refused(f"{name} has points at level {listed(levels)}. Remove them first.")
    changed = replace(
        choices, weapons=without(choices.weapons, name), proficiencies=without(choices.proficiencies, name)
    )
    return Change(changed, f"Removed {name}")


def plan_fingerprint(choices: Choices, level: int) -> str:
    return fingerprint(
        [(each, sorted(choices.points[each].items())) for each in choices.planned_up_to(level)]
    )


def set_level(state: CompetenciesState, level: int, plan_seen: str = "", up: bool = False) -> Change[Choices]:
    """Planned points on the way wait for a yes, unless `plan_seen` says that the player was shown them.

    With `up`, a stale page cannot lower the level.
    """
    choices = state.choices
    was = state.choices.level
    if level == was:
        return Change(choices, f"{state.character.name} is at level {level}")
    if level < was and up:
        raise Refused(f"{state.character.name} has reached level {was} meanwhile.")
    if level < was:
        kept = Notice(f"Back at level {level}. The later levels are kept as a plan.")
        return Change(choices.back_at(level), f"Went back from level {was} to {level}", [kept])
    unseen = () if plan_seen == plan_fingerprint(choices, level) else choices.planned_up_to(level)
    raised = replace(choices, level=level, unconfirmed=choices.unconfirmed.union(unseen))
    return warning_first(state, Change(raised, f"Levelled up to {level}"), "Level up anyway")


def settle_unconfirmed(state: CompetenciesState, level: int, *, take: bool) -> Change[Choices]:
    choices = state.choices
    waiting = state.choices.unconfirmed & {level}
    changed = (
        replace(choices, unconfirmed=choices.unconfirmed - waiting)
        if take
        else choices.without_levels(waiting)
    )
    change = Change(changed, f"{'Took' if take else 'Let go of'} the planned points of level {level}")
    return warning_first(state, change, "Take them anyway")
