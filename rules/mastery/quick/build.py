"""A finished character from an unfinished one, and the reasons for what was chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.mastery.attributes.dice_sets import COSTS, suggested_sets
from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.choices import Choices, Goal, Spending
from rules.mastery.equipment.attacks import attribute_of, weapon_name
from rules.mastery.equipment.fitting import mean_damage
from rules.mastery.evaluation import Evaluation, evaluate
from rules.mastery.masteries.access import archived_reason, why_not_these_forms
from rules.mastery.planning.goals import describe
from rules.mastery.planning.program import Undecided
from rules.mastery.quick import abilities, attributes, equipment, masteries
from rules.mastery.quick.concepts import Concept, Wishes, wishes_for
from rules.mastery.quick.repair import repaired, without_bad_picks, without_barred_armor
from rules.mastery.rulebook import Rulebook
from rules.problem import Refused
from rules.words import count, listed

_MOST_FOLLOWED = 3


class Built(NamedTuple):
    choices: Choices
    reasons: list[str]


def _without_waiting(rulebook: Rulebook, choices: Choices) -> Choices:
    """Planned points that waited for a yes are taken where they are legal, and otherwise let go."""
    taken = choices.with_spending(choices.spending.plus(choices.waiting), Spending())
    is_legal = taken == choices or evaluate(rulebook, taken).legal
    return taken if is_legal else choices.with_spending(choices.spending, Spending())


def _why_closed(evaluation: Evaluation, key: str) -> str:
    mastery = evaluation.rulebook.masteries[key]
    if key in evaluation.character_class.granted_skills:
        return ""
    return evaluation.closed.get(key) or (archived_reason(mastery) if mastery.archived else "")


def build(
    rulebook: Rulebook,
    choices: Choices,
    seed: str,
    focus: Sequence[str] = (),
    concept: Concept | None = None,
    *,
    only_points: bool = False,
    funds: int | None = None,
) -> Built:
    """Keeps every choice. Raises `Refused` for an illegal start or a closed focus, or `Undecided`."""
    if problems := evaluate(rulebook, choices).problems:
        raise Refused(f"The character is not legal as it stands. {problems[0].message}")
    choices = _without_waiting(rulebook, choices)
    if reason := why_not_these_forms(rulebook, choices, focus):
        raise Refused(f"{reason}.")
    wishes = wishes_for(rulebook, choices, focus, concept)
    start = evaluate(rulebook, masteries.with_forms(rulebook, choices, wishes))
    for key in focus:
        if reason := _why_closed(start, key):
            raise Refused(f"{reason}.")
    choices, left_out = masteries.with_points(start, wishes)
    # A new rank can give a place to a waiting pick that is no good.
    choices = without_bad_picks(evaluate(rulebook, choices))
    choices = _with_the_rest(rulebook, choices, wishes, seed, only_points, funds)
    result = evaluate(rulebook, choices)
    if result.problems:  # The ordinary evaluation has the last word.
        raise Undecided
    return Built(choices, list(_reasons(start, result, wishes, left_out)))


def finish(
    rulebook: Rulebook, choices: Choices, seed: str, *, only_points: bool = False, funds: int | None = None
) -> Built:
    """As `build`, for any character: what its class does not allow is first removed, and placed again."""
    choices = choices if only_points else without_barred_armor(evaluate(rulebook, choices))
    if evaluate(rulebook, choices).legal:
        return build(rulebook, choices, seed, only_points=only_points, funds=funds)
    legal = repaired(rulebook, choices)
    built = build(rulebook, legal, seed, only_points=only_points, funds=funds)
    moved = count(len(choices.ledger - built.choices.ledger), "point")
    return built._replace(reasons=[f"What broke a rule was removed first, {moved} among it.", *built.reasons])


def _with_the_rest(
    rulebook: Rulebook, choices: Choices, wishes: Wishes, seed: str, only_points: bool, funds: int | None
) -> Choices:
    level = choices.level
    # The weapon and the attributes depend on each other, so the class's spread stands in at first.
    spread = {name: COSTS[sides] for name, sides in suggested_sets(choices.class_key).items()}
    guess = evaluate(rulebook, choices if choices.has_attributes else replace(choices, attributes=spread))
    weapon = equipment.main_weapon(guess, wishes)
    wielded_with = attribute_of(guess, level, weapon) if weapon else ""
    if not (only_points or choices.has_attributes):
        choices = attributes.with_pairings(evaluate(rulebook, choices), wielded_with)
    worth = attributes.worth_of_attributes(evaluate(rulebook, choices), wishes, wielded_with)
    casting = guess.character_class.casting_attribute
    if not only_points:
        choices = attributes.with_rolls(choices, worth, seed)
    choices = attributes.with_attribute_points(attributes.toward_goals(rulebook, choices), worth, casting)
    if only_points:
        return choices
    choices = abilities.with_picks(evaluate(rulebook, choices), wishes, weapon)
    choices = equipment.with_equipment(evaluate(rulebook, choices), wishes, funds)
    choices = attributes.with_pool_dice(evaluate(rulebook, choices), seed)
    return abilities.with_spells(evaluate(rulebook, choices), wishes)


def _reasons(
    start: Evaluation, result: Evaluation, wishes: Wishes, left_out: Sequence[Goal]
) -> Iterator[str]:
    rulebook = result.rulebook
    before = start.choices
    after = result.choices
    level = after.level
    standings = [each for key in wishes.order if (each := result.standing(key, level)).points]
    first = [each for each in standings if each.mastery.key in wishes.named] or standings[:_MOST_FOLLOWED]
    if after.ledger != before.ledger and first:
        ranks = listed(f"{each.mastery.name} {each.rank.name}" for each in first)
        order = "each as high as those before it allow" if len(first) > 1 else "as high as it can be"
        unasked = "going on with what it has begun" if wishes.focus else "as suits its class"
        why = order if wishes.named else unasked
        yield f"{ranks}: {why}, after the goals." if before.goals else f"{ranks}: {why}."
        rest = [each for each in standings if each not in first and each.rank.number > 2 and not each.granted]
        if rest:
            names = [each.mastery.name for each in rest[:5]]
            if len(rest) > 5:
                names.append("others")
            yield f"The rest went to {listed(names)}."
    if left_out:
        yield f"There was no room for {listed(describe(rulebook, goal) for goal in left_out)}."
    if after.attribute_points != before.attribute_points:
        best = sorted((result.attribute(name, level) for name in ATTRIBUTES), key=lambda each: -each.score)
        scores = listed(f"{each.name} {each.score}" for each in best[:3])
        yield f"{scores}: points went where a larger die helps those rolls, or keeps you alive."
    if new := [each for each in after.kit.weapons if each not in before.kit.weapons]:
        weapon = new[0]
        mean = mean_damage(result, level, weapon)
        yield (
            f"{weapon_name(rulebook, weapon)}: at {mean:.1f}, the best mean damage "
            f"in {rulebook.name_of(weapon.type)} for the {rulebook.name_of(weapon.style)} style."
        )
    if after.kit.armor_name != before.kit.armor_name:
        yield f"{after.kit.armor_name}: the best armor that suits you, and that you can afford and carry."
