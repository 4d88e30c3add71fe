"""The game's operations. The two that roll are not idempotent, and need a request id."""

from dataclasses import replace
from functools import reduce
from random import Random

from characters.core import limits
from characters.core.choices.operations import Change, Notice
from characters.core.choices.state import State
from characters.games.percentile import results
from rules import real_dice
from rules.percentile import advancement
from rules.percentile.choices import Choices
from rules.percentile.evaluation import Evaluation, Standing
from rules.percentile.rulebook import STARTER_SKILLS, Rulebook, Skill
from rules.problem import Refused
from rules.words import count, folded, listed

PercentileState = State[Rulebook, Choices, Evaluation]


def set_attribute(state: PercentileState, name: str, score: int | None) -> Change[Choices]:
    attributes = {each: value for each, value in state.choices.attributes.items() if each != name}
    if score is None:
        return Change(replace(state.choices, attributes=attributes), f"Cleared {name}")
    return Change(replace(state.choices, attributes=attributes | {name: score}), f"Set {name} to {score}")


def roll_attributes(state: PercentileState, random: Random) -> Change[Choices]:
    rolled = advancement.roll_attributes(random)
    choices = replace(state.choices, attributes={name: sum(dice) for name, dice in rolled.items()})
    return Change(choices, "Rolled the attributes", roll=("Attributes", results.attributes(rolled)))


def _held(state: PercentileState, key: str) -> Standing:
    if key not in state.evaluation.standings:
        raise Refused(
            f"{state.character.name} does not have the skill {state.choices.name_of(state.rulebook, key)}."
        )
    return state.evaluation.standings[key]


def _with_skill(choices: Choices, key: str) -> Choices:
    if key not in choices.skills and len({*choices.skills, *choices.own_skills, key}) > limits.SKILLS:
        raise Refused(f"A character can have at most {limits.SKILLS} skills.")
    return replace(choices, skills={key: None, **choices.skills})


def add_skill(state: PercentileState, key: str) -> Change[Choices]:
    skill = state.choices.skill(state.rulebook, key)
    if skill is None or (skill.archived and key not in state.choices.skills):
        raise Refused(f"The skill “{state.choices.name_of(state.rulebook, key)}” is not on offer.")
    return Change(_with_skill(state.choices, key), f"Picked up {skill.name}")


def missing_starters(state: PercentileState) -> list[Skill]:
    skills = state.rulebook.skills
    return [
        skills[key] for key in STARTER_SKILLS if key not in state.choices.skills and not skills[key].archived
    ]


def add_starter_set(state: PercentileState) -> Change[Choices]:
    missing = missing_starters(state)
    choices = reduce(_with_skill, (each.key for each in missing), state.choices)
    return Change(choices, f"Picked up {count(len(missing), 'skill')} of the starter set")


def remove_skill(state: PercentileState, key: str) -> Change[Choices]:
    choices = state.choices
    skills = {each: ml for each, ml in choices.skills.items() if each != key}
    own = {each: skill for each, skill in choices.own_skills.items() if each != key}
    changed = replace(choices, skills=skills, own_skills=own, flagged=choices.flagged - {key})
    training = "" if choices.skills.get(key) is None else f", and its trained ML of {choices.skills[key]}"
    return Change(changed, f"Dropped {choices.name_of(state.rulebook, key)}{training}")


def define_skill(
    state: PercentileState, name: str, attributes: tuple[str, ...], multiple: int
) -> Change[Choices]:
    """Under a name that the character already has, it redefines that skill and keeps its training."""
    choices = state.choices
    key = next(
        (each for each in (*choices.skills, *choices.own_skills) if folded(each) == folded(name)), name
    )
    if key not in choices.own_skills and (
        taken := state.rulebook.skill_named(name) or state.rulebook.skills.get(key)
    ):
        raise Refused(f"{taken.name} is in the list already. Pick it there, or choose another name.")
    own = {**choices.own_skills, key: Skill(key, key, attributes, multiple)}
    return Change(replace(_with_skill(choices, key), own_skills=own), f"Defined the skill {key}")


def set_ml(state: PercentileState, key: str, ml: int | None) -> Change[Choices]:
    standing = _held(state, key)
    name = standing.skill.name
    cap = standing.cap
    if ml is not None and cap is not None and ml > max(cap, standing.trained or 0):
        raise Refused(f"{name} stops at {cap}, seven times its Skill Base of {standing.base}.")
    summary = f"Put {name} back to its opening ML" if ml is None else f"Set {name} to ML {ml}"
    return Change(replace(state.choices, skills={**state.choices.skills, key: ml}), summary)


def set_flag(state: PercentileState, key: str, *, flagged: bool) -> Change[Choices]:
    name = _held(state, key).skill.name
    flags = state.choices.flagged
    changed = replace(state.choices, flagged=flags | {key} if flagged else flags - {key})
    return Change(changed, f"Flagged {name} for improvement" if flagged else f"Cleared the flag on {name}")


def improve(state: PercentileState, random: Random) -> Change[Choices]:
    choices, attempts = advancement.improve(state.evaluation, random)
    if not attempts:
        raise Refused("No skill is flagged. Flag the ones that you used in play first.")
    better = listed(f"{each.name} to {each.ml + 1}" for each in attempts if each.improves)
    summary = f"Rolled improvement for {count(len(attempts), 'skill')}: {better or 'none improved'}"
    return Change(
        choices,
        summary,
        [Notice(f"{summary}.")],
        roll=("Improvement", results.improvement(attempts) | real_dice.mark(random)),
    )
