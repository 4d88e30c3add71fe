"""One pass over a character's choices: its ranks, pools, attributes and picks, and what is wrong."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.mastery.attributes import dice_sets
from rules.mastery.attributes.points import AttributeLedger, attribute_ledger
from rules.mastery.attributes.scores import Attribute
from rules.mastery.attributes.tiers import Tier
from rules.mastery.choices import Choices
from rules.mastery.circumstances import RESTED, Circumstances
from rules.mastery.creatures.creature import CREATURE_ARMOR, CREATURE_SHIELD, Creature
from rules.mastery.equipment.grips import GRIPS
from rules.mastery.equipment.load import Load, load_of
from rules.mastery.items.bonuses import Granted
from rules.mastery.items.granted import owned_bonuses
from rules.mastery.masteries import access
from rules.mastery.masteries.budget import Account, keep_accounts
from rules.mastery.masteries.ranks import rank_for
from rules.mastery.masteries.standing import Standing
from rules.mastery.picks.catalog import ANY_MELEE_TYPE, ANY_RANGED_TYPE, MASTERY_SOURCES, PROJECTILES
from rules.mastery.picks.places import Earner, Picks, picks_of
from rules.mastery.rulebook import CharacterClass, Pool, Rulebook
from rules.mastery.vitals import pools
from rules.problem import Problem
from rules.words import count, did_you_mean


class Totals(NamedTuple):
    earned: int
    spent: int
    left: int


@dataclass(frozen=True)
class Evaluation:
    rulebook: Rulebook
    choices: Choices
    character_class: CharacterClass
    last_level: int
    closed: Mapping[str, str]  # mastery key: why it takes no points
    counted: Mapping[str, Sequence[int]]  # every open mastery: the levels of its points, in order
    uncounted: Mapping[str, Sequence[int]]  # the same, for closed or unknown masteries that have points
    circumstances: Circumstances = RESTED
    creature: Creature | None = None  # In play, a character with no choices stands in for a creature.
    shares_health: bool = False  # That creature's wounds are its owner's.
    _picks: dict[int, Picks] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def accounts(self) -> Mapping[Pool, Mapping[int, Account]]:
        return keep_accounts(self.rulebook, self.choices, self.counted, self.last_level)

    @cached_property
    def open_forms(self) -> tuple[str, ...]:
        """The entropic forms that are closed only until the player chooses them."""
        return access.open_forms(self.rulebook, self.choices)

    def can_learn(self, key: str) -> bool:
        return key in self.counted or key in self.open_forms

    @cached_property
    def learnable(self) -> Mapping[str, Sequence[int]]:
        """`counted`, with an open form standing in for each entropic form that is still to be chosen."""
        to_choose = access.forms_to_choose(self.character_class, self.choices)
        return {**self.counted, **dict.fromkeys(self.open_forms[:to_choose], ())}

    def standing(self, key: str, level: int) -> Standing:
        mastery = self.rulebook.masteries[key]
        granted = key in self.character_class.granted_skills
        points = access.granted_points(level) if granted else bisect_right(self.counted.get(key, ()), level)
        return Standing(mastery, points, access.cap_on(mastery, self.character_class), granted)

    def standings(self, level: int, pool: Pool | None = None) -> list[Standing]:
        """Every mastery that the character has or could learn."""
        granted = self.character_class.granted_skills
        keys = (key for key, mastery in self.rulebook.masteries.items() if pool in (None, mastery.pool))
        return [self.standing(key, level) for key in keys if key in self.counted or key in granted]

    def totals(self, pool: Pool, level: int) -> Totals:
        so_far = [self.accounts[pool][each] for each in range(1, level + 1)]
        return Totals(sum(each.grant for each in so_far), sum(each.cost for each in so_far), so_far[-1].left)

    @cached_property
    def attributes(self) -> AttributeLedger:
        return attribute_ledger(self.choices)

    def attribute(self, name: str, level: int) -> Attribute:
        found = self.attributes.attribute(name, level)
        for raised, _ in self.circumstances.raised:
            found = found._replace(tier=found.next_tier or found.tier) if raised == name else found
        return found

    def tier(self, attribute: str, level: int) -> Tier:
        return self.attribute(attribute, level).tier

    @property
    def armor(self) -> tuple[str, int]:
        """The name and durability of what is worn. Armor that is only a typed figure has neither."""
        if self.creature:
            return (CREATURE_ARMOR, self.creature.durability) if self.creature.durability else ("", 0)
        worn = self.choices.kit.worn_armor
        return (worn.name, worn.durability) if worn else ("", 0)

    @property
    def shield(self) -> tuple[str, int]:
        """The name and durability of the shield in hand. A Pavise is cover, and takes no hit for anyone."""
        if self.creature:
            durability = self.creature.shield_durability
            return (CREATURE_SHIELD, durability) if durability else ("", 0)
        held = self.choices.kit.held_shield
        return (held.name, held.durability) if held and held.defense else ("", 0)

    @cached_property
    def granted(self) -> tuple[Granted, ...]:
        """The bonuses from items, own abilities and play, but for those that a weapon has by itself."""
        return (*owned_bonuses(self.choices), *self.circumstances.granted)

    @cached_property
    def _carried(self) -> int:
        return load_of(self.choices.kit)

    def load(self, level: int) -> Load:
        return Load(self._carried, self.attribute("Strength", level).score)

    def picks(self, level: int) -> Picks:
        if level not in self._picks:
            self._picks[level] = picks_of(_earner(self, level), tuple(self.choices.picks.items()))
        return self._picks[level]

    @cached_property
    def faults(self) -> tuple[Problem, ...]:
        """Every broken rule, the plan's included, by level."""
        found = [
            *access.class_problems(self.rulebook, self.choices),
            *access.entropic_problems(self.rulebook, self.choices),
            *_points_that_count_for_nothing(self),
            *_over_cap(self),
            *_over_budget(self),
            *_past_max_level(self),
            *dice_sets.problems(self.choices),
            *self.attributes.problems,
            *pools.problems(self.choices),
            *(self.picks(self.choices.level).problems if self.choices.picks else ()),
        ]
        return tuple(sorted(found, key=lambda problem: problem.level or 0))

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(fault for fault in self.faults if (fault.level or 0) <= self.choices.level)

    @property
    def plan_problems(self) -> tuple[Problem, ...]:
        return self.faults[len(self.problems) :]

    @property
    def legal(self) -> bool:
        return not self.problems


def evaluate(rulebook: Rulebook, choices: Choices) -> Evaluation:
    closed = access.closed_masteries(rulebook, choices)
    counted: dict[str, list[int]] = {key: [] for key in rulebook.masteries if key not in closed}
    uncounted: dict[str, list[int]] = {}
    for level, keys in choices.by_level.items():
        for key in keys:
            (counted[key] if key in counted else uncounted.setdefault(key, [])).append(level)
    last_level = max(rulebook.house_rules.max_level, choices.highest_level)
    character_class = rulebook.played_class(choices.class_key)
    return Evaluation(rulebook, choices, character_class, last_level, closed, counted, uncounted)


def _earner(evaluation: Evaluation, level: int) -> Earner:
    """Melee maneuvers follow the best type but Projectiles, and ranged ones the best that flies."""
    character_class = evaluation.character_class
    choices = evaluation.choices
    masteries = evaluation.rulebook.masteries
    ranks = dict.fromkeys(character_class.granted_skills, rank_for(access.granted_points(level)).number)
    weapons = {}
    for key, levels in evaluation.counted.items():
        if levels and levels[0] <= level:
            points = bisect_right(levels, level)
            if masteries[key].pool == Pool.WEAPON:
                weapons[key] = rank_for(min(points, character_class.cap.points)).number
            else:
                ranks[key] = rank_for(points).number
    melee = (rank for key, rank in weapons.items() if key != PROJECTILES and not masteries[key].is_style)
    thrown = (each.type for each in choices.kit.weapons if GRIPS[each.grip].is_thrown)
    ranks |= weapons | {
        ANY_MELEE_TYPE: max(melee, default=0),
        ANY_RANGED_TYPE: max(weapons.get(key, 0) for key in (PROJECTILES, *thrown)),
    }
    return Earner(
        character_class.key,
        character_class.name,
        level,
        tuple((key, ranks[key]) for key in MASTERY_SOURCES if key in ranks),
        tuple(weapons.values()),
        frozenset([choices.alignment, *access.entropic_forms(character_class, choices)]),
        evaluation.rulebook.house_rules.printing,
        tuple(each.extra_pick for each in choices.adjustments if each.extra_pick and each.level <= level),
    )


def _points_that_count_for_nothing(evaluation: Evaluation) -> Iterator[Problem]:
    rulebook = evaluation.rulebook
    for position, (key, levels) in enumerate(evaluation.uncounted.items()):
        name = rulebook.name_of(key)
        if key in evaluation.closed:
            code = "no_access"
            message = f"{evaluation.closed[key]}, so a point in it counts for nothing."
        else:
            code = "unknown_mastery"
            message = f"The rulebook has no mastery called “{name}”."
            if (
                position < 20
            ):  # Guessing is slow, and a ledger of nothing but unknown names has no use for it.
                message += did_you_mean(name, rulebook.names(rulebook.masteries))
        for level in levels:
            yield Problem(code, message, level, name, key)


def _over_cap(evaluation: Evaluation) -> Iterator[Problem]:
    for key, levels in evaluation.counted.items():
        mastery = evaluation.rulebook.masteries[key]
        cap = access.cap_on(mastery, evaluation.character_class)
        if len(levels) > cap:
            reason = access.cap_reason(mastery, evaluation.character_class)
            message = f"{reason}, and {mastery.name} passes that at level {levels[cap]}."
            yield Problem("over_cap", message, levels[cap], mastery.name, key)


def _over_budget(evaluation: Evaluation) -> Iterator[Problem]:
    for pool, accounts in evaluation.accounts.items():
        for level, account in accounts.items():
            if not account.over_budget:
                continue
            if account.available < 0:
                missing = count(-account.available, f"{pool} point")
                message = f"Adjustments leave level {level} short by {missing}."
            else:
                cost = count(account.cost, f"{pool} point")
                message = f"Level {level} spends {cost} but has {account.available or 'none'} to spend."
            yield Problem("over_budget", message, level, subject=pool)


def _past_max_level(evaluation: Evaluation) -> Iterator[Problem]:
    """Only a lowered house rule leads here. What lies past it is kept."""
    max_level = evaluation.rulebook.house_rules.max_level
    for level in sorted(evaluation.choices.levels_in_use):
        if level > max_level:
            yield Problem("past_max_level", f"The house rules end at level {max_level}.", level)
