"""Mastery's operations. Each states a result, so that repeating it is harmless, unless it says otherwise."""

from dataclasses import replace

from characters.core import limits
from characters.core.fingerprint import fingerprint
from characters.core.games import Link
from characters.core.operations import Change, Notice, warning_first
from characters.core.state import State
from rules.homebrew import name_in
from rules.mastery.attributes.tiers import DEFAULT_TIER
from rules.mastery.choices import Adjustment, Choices, Point
from rules.mastery.difference import describe_adjustment
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries import access
from rules.mastery.masteries.options import same_as_last_level, why_not
from rules.mastery.masteries.standing import Standing
from rules.mastery.planning.goals import describe
from rules.mastery.planning.reach import Horizon
from rules.mastery.rulebook import Pool, Rulebook
from rules.problem import Problem, Refused
from rules.words import a, count, listed, sentence

MasteryState = State[Rulebook, Choices, Evaluation]


def add_point(state: MasteryState, level: int, key: str) -> Change[Choices]:
    name = state.rulebook.name_of(key)
    if (level, key) in state.choices.ledger:
        return Change(state.choices, f"{name} already has its point at level {level}")
    if reason := why_not(state.evaluation, level, key):
        raise Refused(f"No point went to {name}. {reason}.")
    before = state.evaluation.standing(key, level)
    news = _news(before, before._replace(points=before.points + 1))
    return Change(state.choices.adding([(level, key)]), f"Added a point to {name} at level {level}", [news])


def remove_point(state: MasteryState, level: int, key: str) -> Change[Choices]:
    name = state.rulebook.name_of(key)
    if (level, key) not in state.choices.ledger:
        return Change(state.choices, f"{name} has no point at level {level}")
    notices = []
    if key in state.evaluation.counted:
        before = state.evaluation.standing(key, level)
        notices.append(_news(before, before._replace(points=before.points - 1)))
    return Change(
        state.choices.without([(level, key)]), f"Took back a point from {name} at level {level}", notices
    )


def _news(before: Standing, after: Standing) -> Notice:
    name, old, new = after.mastery.name, before.rank, after.rank
    if old == new:
        return Notice(f"{name} is {new.name}, {after.progress}.")
    verb = "reached" if new.number > old.number else "is back to"
    return Notice(f"{name} {verb} {new.name}: d{old.sides} → d{new.sides}.")


def clear_uncounted(state: MasteryState, key: str) -> Change[Choices]:
    """Take back the points that count for nothing: those in one mastery or, with no key, all."""
    keys = [each for each in state.evaluation.uncounted if key in ("", each)]
    points = [point for point in state.choices.ledger if point[1] in keys]
    names = listed(state.rulebook.names(keys)) if 0 < len(keys) < 10 else "closed masteries"
    summary = f"Took back {count(len(points), 'point')} from {names}"
    return Change(state.choices.without(points), summary)


def repeat_last_level(state: MasteryState, level: int) -> Change[Choices]:
    if level > state.rulebook.house_rules.max_level:
        raise Refused(f"The last level is {state.rulebook.house_rules.max_level}.")
    choices, notices = _repeat(state.evaluation, level)
    return Change(choices, f"Filled level {level} the same as level {level - 1}", notices)


def _repeat(evaluation: Evaluation, level: int) -> tuple[Choices, list[Notice]]:
    placed, skipped = same_as_last_level(evaluation, level)
    names = evaluation.rulebook.names
    notices = [Notice(f"Level {level} has points in {listed(names(placed))}.")] if placed else []
    for reason in dict.fromkeys(skipped.values()):
        left_out = listed(names(key for key in skipped if skipped[key] == reason))
        notices.append(Notice(f"Left out {left_out}. {reason}.", "warning"))
    nothing = Notice(f"Level {level - 1} has no more points to repeat.", "info")
    return evaluation.choices.adding((level, key) for key in placed), notices or [nothing]


def planned_up_to(choices: Choices, level: int) -> list[Point]:
    return sorted(point for point in choices.ledger if choices.level < point[0] <= level)


class PlanNotSeen(Exception):
    """The way to a level leads through planned points that the player has not been shown."""


def set_level(
    state: MasteryState, level: int, points: str = "", plan_seen: str = "", up: bool = False
) -> Change[Choices]:
    """`points` says what the new levels hold: "planned", "none", or the "same" as the last one.

    Going down keeps the later levels as a plan. Going up into planned points needs `plan_seen`, the
    fingerprint of the points that the player was shown. With `up`, a stale page cannot lower the level.
    """
    choices, was = state.choices, state.choices.level
    if level == was:
        return Change(choices, f"{state.character.name} is at level {level}")
    if level < was:
        if up:
            raise Refused(f"{state.character.name} has reached level {was} meanwhile.")
        kept = Notice(f"Back at level {level}. The later levels are kept as a plan.")
        return Change(choices.back_at(level), f"Went back from level {was} to {level}", [kept])
    if level > state.rulebook.house_rules.max_level:
        raise Refused(f"The last level is {state.rulebook.house_rules.max_level}.")
    if planned := planned_up_to(choices, level):
        if plan_seen != fingerprint(planned):
            raise PlanNotSeen
        if points in ("none", "same"):
            choices = choices.without(planned)

    choices, summary = replace(choices, level=level), f"Levelled up to {level}"
    notices = [Notice(f"{summary}.")]
    if points == "same":
        choices, repeated = _repeat(evaluate(state.rulebook, choices), level)
        summary, notices = f"{summary}, the same as level {level - 1}", notices + repeated
    before, after = Horizon(state.evaluation, was), Horizon(evaluate(state.rulebook, choices), level)
    for goal in choices.goals:
        if before.can_meet(goal) and not after.can_meet(goal):
            notices.append(
                Notice(f"{describe(state.rulebook, goal)} is now out of reach. Undo to go back.", "warning")
            )
    if was == 1:
        notices += _starting_points_reminder(state)
    change = Change(choices, summary, notices)
    return warning_first(state, change, "Level up anyway") if planned else change


def settle_unconfirmed(state: MasteryState, level: int, *, take: bool) -> Change[Choices]:
    points = {point for point in state.choices.unconfirmed if point[0] == level}
    choices = replace(
        state.choices.adding(points if take else ()), unconfirmed=state.choices.unconfirmed - points
    )
    change = Change(choices, f"{'Took' if take else 'Let go of'} the planned points of level {level}")
    return warning_first(state, change, "Take them anyway")


def _starting_points_reminder(state: MasteryState) -> list[Notice]:
    lefts = {pool: state.evaluation.accounts[pool][1].left for pool in Pool}
    if not any(lefts.values()):
        return []
    unspent = listed(count(left, f"{pool} point") for pool, left in lefts.items() if left)
    link: Link = state.game.where_to_mend(state.character, Problem("unspent", "", 1))
    return [Notice(f"Level 1 still has {unspent}. Starting points can be spent only there.", "warning", link)]


def set_class(state: MasteryState, key: str) -> Change[Choices]:
    if key not in state.rulebook.classes:
        raise Refused(f"The rulebook has no class called “{name_in(key)}”.")
    if key != state.choices.class_key and state.rulebook.classes[key] not in state.rulebook.classes_on_offer:
        raise Refused(f"The class {state.rulebook.classes[key].name} is not on offer at this table.")
    new = state.rulebook.classes[key]
    summary, lost = f"Changed class to {new.name}", set(state.evaluation.character_class.granted_skills)
    notices = [Notice(f"{summary}.")]
    if names := listed(state.rulebook.names(lost - set(new.granted_skills))):
        notices.append(
            Notice(f"{sentence(a(new.name))} is not granted {names}, so those points are gone.", "warning")
        )
    return Change(replace(state.choices, class_key=key), summary, notices)


def set_tier(state: MasteryState, attribute: str, tier: int) -> Change[Choices]:
    tiers = {**state.choices.attributes, attribute: tier}
    attributes = {name: each for name, each in tiers.items() if each != DEFAULT_TIER}
    return Change(replace(state.choices, attributes=attributes), f"Set {attribute} to tier {tier}")


def choose_form(state: MasteryState, key: str) -> Change[Choices]:
    character_class, choices = state.evaluation.character_class, state.choices
    name, one = state.rulebook.name_of(key), sentence(a(character_class.name))
    if key not in character_class.entropic_forms:
        raise Refused(f"{one} cannot choose {name} as an entropic form.")
    held, forms = access.entropic_forms(character_class, choices), {*choices.entropic_forms, key}
    if key not in held and access.forms_to_choose(character_class, choices) <= 0:
        if reason := access.why_no_more_forms(state.rulebook, choices):
            raise Refused(reason)
        forms -= set(held)
    changed = replace(choices, entropic_forms=tuple(state.rulebook.in_order(forms)))
    return Change(changed, f"Chose {name} as an entropic form")


def drop_form(state: MasteryState, key: str) -> Change[Choices]:
    forms = tuple(each for each in state.choices.entropic_forms if each != key)
    summary = f"Dropped {state.rulebook.name_of(key)} as an entropic form"
    return Change(replace(state.choices, entropic_forms=forms), summary)


def add_adjustment(state: MasteryState, adjustment: Adjustment) -> Change[Choices]:
    """A step: it needs a request id."""
    if len(state.choices.adjustments) >= limits.ADJUSTMENTS:
        raise Refused(f"A character can have at most {limits.ADJUSTMENTS} adjustments.")
    changed = replace(state.choices, adjustments=(*state.choices.adjustments, adjustment))
    return Change(changed, f"Added an adjustment: {describe_adjustment(adjustment)}")


def replace_adjustment(state: MasteryState, seen: str, new: Adjustment | None) -> Change[Choices]:
    """Change or remove the adjustment with that fingerprint. A step, because two may be alike."""
    adjustments = list(state.choices.adjustments)
    position = next((index for index, each in enumerate(adjustments) if fingerprint(each) == seen), None)
    if position is None:
        raise Refused("That adjustment has been changed or removed meanwhile.")
    described = describe_adjustment(new or adjustments[position])
    if new and new == replace(adjustments[position], awarded_in="", award_id=""):
        new = adjustments[position]  # Saved as it was, a GM's award stays the GM's.
    adjustments[position : position + 1] = [new] if new else []
    summary = f"Changed an adjustment to {described}" if new else f"Removed an adjustment: {described}"
    return Change(replace(state.choices, adjustments=tuple(adjustments)), summary)
