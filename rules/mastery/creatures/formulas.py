"""How the game makes a creature from its tier, rank, size and attributes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.mastery.attributes.tiers import ATTRIBUTES
from rules.mastery.creatures.creature import (
    HIT_TYPES,
    LEVELS_BY_TIER,
    NO_DEFENSE,
    PHASES,
    RANKS,
    USUAL_HEADS,
    Attack,
    Creature,
)
from rules.mastery.creatures.rolls import attribute_tier, step
from rules.mastery.dice.chart import Dice
from rules.mastery.equipment.catalog import DAMAGE_TYPES, SHIELDS, WEAPONS
from rules.mastery.equipment.grips import GRIPS, Grip

SIZE_BONUS = {"Small": 0, "Average": 0, "Large": 2, "Massive": 4, "Enormous": 6, "Immense": 8}
OPPOSITE_ELEMENTS = {"Fire": "Sea", "Sea": "Fire", "Sky": "Stone", "Stone": "Sky"}
MOVES = ("walks", "runs", "flies", "swims")
HELD_SHIELDS = tuple(name for name, shield in SHIELDS.items() if not shield.cover)
# The levels that each tier suits. They are from the author's computer game, Mastery-Solo.
PARTY_LEVELS = {
    tier: f"{least}–{most}" if most else f"{least} and up" for tier, (least, most) in LEVELS_BY_TIER.items()
}
# The steps that each grip moves the dice of an attack, and of a defense.
STYLE_STEPS = {
    "one hand": (0, 0),
    "with shield": (-1, 1),
    "two weapons": (0, -1),
    "two hands": (1, -1),
    "thrown": (0, 0),
    "thrown with shield": (-1, 1),
    "shot": (0, 0),
}
_TWO_WEAPONS_NOTE = "It makes one extra attack with its other hand, for no AP, in each phase that it acts."
_ABILITIES = {
    "Minion": "one trait",
    "Adept": "one or two traits",
    "Leader": "two or three traits, one of which helps its allies",
    "Champion": "three or more traits",
    "Master": "four traits, one of which may be once a fight",
    "Epic": "any number of traits",
    "Legendary": "any number of traits",
}
# Each kind's connected form, immunity and weakness. A Primordial's follow its element.
_FORMS = {
    "": ("", "", ""),
    "Folk": ("Void", "", ""),
    "Beast": ("Primal", "", ""),
    "Asura": ("Sacred", "Sacred", "Profane"),
    "Daeva": ("Profane", "Profane", "Sacred"),
    "Fae": ("Primal", "Primal", "Void"),
    "Morphon": ("Void", "Void", "Primal"),
}
# The game leaves the rest to the GM. These are our defaults, in proportions like the bestiary's.
_REACH = {"Massive": 10, "Enormous": 15, "Immense": 15}
_ATTRIBUTE_SHARES = {"Endurance": 5, "Strength": 5, "Physique": 5, "Agility": 4, "Perception": 4}
_USUAL_SHIELD = "Kite"
_POINTS_TO_RESIST_MAGIC = 30


class Arms(NamedTuple):
    weapon: str = ""  # A listed one. It is empty for a natural weapon, or any other.
    grip: str = ""  # One of `grips_of(weapon)`.


@dataclass(frozen=True)
class Blueprint:
    """What a GM chooses. `make` works out the rest."""

    tier: int
    rank: str
    size: str = "Average"
    kind: str = ""
    element: str = "Fire"  # It counts only for a Primordial.
    attributes: Mapping[str, int] = field(default_factory=dict)  # Any that is left out is at the guide.
    is_armored: bool = False
    shield: str = ""
    moves: str = "walks"
    arms: tuple[Arms, ...] = (Arms(),)
    resistances: Mapping[str, int] = field(default_factory=dict)  # The other types share the points left.
    resists_like: Mapping[str, int] = field(default_factory=dict)  # The proportions to share them in.

    @property
    def rank_number(self) -> int:
        return RANKS.index(self.rank) + 1

    @property
    def division(self) -> int:
        return self.tier + self.rank_number - 1

    @property
    def is_group(self) -> bool:
        return self.rank == "Minion"

    @property
    def has_phases(self) -> bool:
        return self.rank in ("Epic", "Legendary")

    @property
    def attribute_tiers(self) -> int:
        """The guide for the sum of its eight attributes' tiers, give or take 2. A minion has none."""
        if self.is_group:
            return 0
        if self.has_phases:
            return 8 * self.tier + (12 if self.rank == "Epic" else 16)
        return 6 * self.tier + 2 * self.rank_number + 2

    @property
    def resistance_points(self) -> int:
        return 5 * self.tier * self.rank_number

    @property
    def attack_limit(self) -> str:
        return "twice in each of its phases" if self.has_phases else "twice a round"

    @property
    def party_levels(self) -> str:
        return PARTY_LEVELS[self.tier]

    @property
    def usual_traits(self) -> str:
        return _ABILITIES[self.rank]

    @property
    def scores(self) -> dict[str, int]:
        if self.is_group:
            return {}
        tiers = _shared(self.attribute_tiers, {name: _ATTRIBUTE_SHARES.get(name, 3) for name in ATTRIBUTES})
        return {name: self.attributes.get(name, 5 * tiers[name] - 2) for name in ATTRIBUTES}

    def best_tier(self, *attributes: str) -> int:
        """A minion's own tier stands in for any attribute's."""
        scores = self.scores
        return max(attribute_tier(scores[name]) for name in attributes) if scores else self.tier


def _shared(total: int, weights: Mapping[str, int]) -> dict[str, int]:
    """Whole shares in proportion to the weights. The largest remainders get what is left over."""
    whole = sum(weights.values())
    shares = {name: total * weight // whole for name, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda name: -(total * weights[name] % whole))
    for name in by_remainder[: total - sum(shares.values())]:
        shares[name] += 1
    return shares


def _written(*dice: Dice, bonus: int = 0) -> str:
    terms = [each.short for each in dice]
    return " + ".join([*terms, str(bonus)] if bonus else terms)


def _twice_the_mean(dice: Dice) -> int:
    return dice.number * (dice.sides + 1)


def _health(plan: Blueprint) -> tuple[int, str]:
    """The mean, rounded down, and the dice."""
    if plan.is_group:
        return USUAL_HEADS[0], ""
    die = step(plan.best_tier("Endurance"))
    by_sides = Counter({die.sides: die.number * (plan.division + SIZE_BONUS[plan.size])})
    if plan.is_armored:
        bonus = plan.tier
    else:
        bonus = plan.scores["Endurance"]
        by_sides[step(plan.division).sides] += step(plan.division).number
    dice = [Dice(number, sides) for sides, number in by_sides.items()]
    return sum(map(_twice_the_mean, dice)) // 2 + bonus, _written(*dice, bonus=bonus)


def _durability(plan: Blueprint) -> int:
    if plan.is_group or not plan.is_armored:
        return 0
    return max(0, 2 * (plan.scores["Endurance"] - plan.tier) + _twice_the_mean(step(plan.division)))


def _shield(plan: Blueprint) -> tuple[str, int]:
    name = plan.shield
    if not name and any("shield" in each.grip for each in plan.arms):
        name = _USUAL_SHIELD
    return name, SHIELDS[name].durability * min(plan.tier, 4) // 4 if name in SHIELDS else 0


def _forms(plan: Blueprint) -> tuple[str, str, str]:
    if plan.kind == "Primordial":
        return plan.element, plan.element, OPPOSITE_ELEMENTS[plan.element]
    return _FORMS[plan.kind]


def _resistances(plan: Blueprint) -> dict[str, int]:
    weights = dict.fromkeys(DAMAGE_TYPES, 3)
    if plan.resistance_points >= _POINTS_TO_RESIST_MAGIC and not plan.is_group:
        _, immune, vulnerable = _forms(plan)
        weights = {name: weights.get(name, 1) for name in HIT_TYPES if name not in (immune, vulnerable)}
    if plan.resists_like and not plan.is_group:
        weights = dict(plan.resists_like)
    unset = {name: weight for name, weight in weights.items() if weight and name not in plan.resistances}
    left = max(0, plan.resistance_points - sum(plan.resistances.values()))
    amounts = _shared(left, unset) | dict(plan.resistances)
    return {name: amounts[name] for name in HIT_TYPES if amounts.get(name)}


def grips_of(weapon: str) -> dict[str, Grip]:
    """The ways to use a listed weapon, the usual one first, each with the grip that sets its attribute."""
    found: dict[str, Grip] = {}
    for grip in (GRIPS[name] for name in WEAPONS[weapon].grips):
        if grip.is_thrown:
            found |= {"thrown": grip, "thrown with shield": grip}
        elif grip.is_ranged:
            found["shot"] = grip
        elif grip.two_handed:
            found["two hands"] = grip
        else:
            found |= {"one hand": grip, "with shield": grip, "two weapons": grip}
    return found


def _dice(plan: Blueprint, tier: int, steps: int, bonus: int) -> str:
    return _written(step(plan.division + steps), step(tier + steps), bonus=bonus)


def _weapon_attribute(arms: Arms) -> str:
    """It is empty for a natural weapon. A thrown thing that is not listed counts as a heavy one."""
    if arms.weapon:
        return grips_of(arms.weapon)[arms.grip].attribute
    return "Strength" if arms.grip.startswith("thrown") else ""


def attack_dice(plan: Blueprint, arms: Arms) -> str:
    if plan.is_group:
        return "d2"
    attribute = _weapon_attribute(arms)
    tier = plan.best_tier(attribute) if attribute else plan.best_tier("Strength", "Physique")
    steps, _ = STYLE_STEPS.get(arms.grip, (0, 0))
    return _dice(plan, tier, steps, SIZE_BONUS[plan.size])


def defense_dice(plan: Blueprint, arms: Arms) -> str:
    bonus = 1 if plan.size == "Small" else 0
    if plan.is_group:
        return _written(step(1), bonus=bonus)
    attribute = _weapon_attribute(arms)
    tier = plan.best_tier(attribute) if attribute else plan.best_tier("Agility", "Physique")
    _, steps = STYLE_STEPS.get(arms.grip, (0, 0))
    return _dice(plan, tier, steps, bonus)


def _is_missile(arms: Arms) -> bool:
    return arms.grip.startswith(("thrown", "shot"))


def _attack(plan: Blueprint, arms: Arms, usual_defense: str) -> Attack:
    name, damage, phase = (
        ("Bite", "Piercing", "Fast") if plan.kind == "Beast" else ("Strike", "Crushing", "Moderate")
    )
    reach, ranges = _REACH.get(plan.size, 5), "30/60/90"
    if weapon := WEAPONS.get(arms.weapon):
        name, damage = weapon.name, weapon.damage[0]
        if weapon.takes_ammunition:
            damage = "Crushing" if weapon.type == "Bludgeons" else "Piercing"
        phase = weapon.speed.split("/")[-1 if arms.grip == "two hands" else 0]
        reach, ranges = max(reach, weapon.reach), "/".join(map(str, weapon.ranges))
    attack = Attack(name, attack_dice(plan, arms), damage, arms.grip, phase)
    if arms.grip == "two weapons":
        attack = replace(attack, note=_TWO_WEAPONS_NOTE)
    defense = defense_dice(plan, arms)
    if arms.grip == "shot":
        attack = replace(attack, defense=NO_DEFENSE)
    elif defense != usual_defense and (arms.weapon or not _is_missile(arms)):
        attack = replace(attack, defense=defense)
    return replace(attack, range=ranges) if _is_missile(arms) else replace(attack, reach=reach)


def _phases(plan: Blueprint, attacks: tuple[Attack, ...]) -> tuple[str, ...]:
    if plan.rank == "Epic":
        # An attack can be made in its own phase or a later one, so only a Slow one needs the Slow phase.
        return PHASES[1:] if any(each.phase == "Slow" for each in attacks) else PHASES[:2]
    return PHASES if plan.rank == "Legendary" else ()


def make(plan: Blueprint, name: str = "") -> Creature:
    defense = defense_dice(plan, next((each for each in plan.arms if not _is_missile(each)), Arms()))
    attacks = tuple(_attack(plan, each, defense) for each in plan.arms)
    health, health_dice = _health(plan)
    shield, shield_durability = _shield(plan)
    connected, immune, vulnerable = _forms(plan)
    speed = 3 + plan.best_tier("Agility") + (-1 if plan.size == "Small" else SIZE_BONUS[plan.size])
    return Creature(
        name=name,
        tier=plan.tier,
        rank=plan.rank,
        kind=plan.kind,
        size=plan.size,
        attributes=plan.scores,
        health=health,
        health_dice=health_dice,
        durability=_durability(plan),
        shield=shield,
        shield_durability=shield_durability,
        resistances=_resistances(plan),
        connected=connected,
        immune=immune,
        vulnerable=vulnerable,
        defense=defense,
        trial=_written(step(1), step(plan.tier)) if plan.is_group else step(plan.rank_number).short,
        dc=0 if plan.is_group else plan.division + 1,
        ap=3 if plan.rank in ("Champion", "Master") else 2,
        phases=_phases(plan, attacks),
        speed=speed + 4 if plan.moves == "runs" else speed,
        fly=speed + 4 if plan.moves == "flies" else 0,
        swim=speed + 4 if plan.moves == "swims" else 0,
        attacks=attacks,
    )


def arms_of(attack: Attack) -> Arms:
    is_listed = attack.name in WEAPONS and attack.grip in grips_of(attack.name)
    return Arms(attack.name if is_listed else "", attack.grip)


def blueprint_of(creature: Creature) -> Blueprint:
    """The choices that come closest to making this creature. One that is only figures gets the lowest."""
    plan = Blueprint(
        tier=creature.tier or 1,
        rank=creature.rank or "Adept",
        size=creature.size or "Average",
        kind=creature.kind,
        element=creature.immune if creature.immune in OPPOSITE_ELEMENTS else "Fire",
        attributes=creature.attributes,
        is_armored=bool(creature.durability),
        shield=creature.shield,
        arms=tuple(map(arms_of, creature.attacks)),
        resists_like=creature.resistances,
    )
    if creature.fly or creature.swim:
        return replace(plan, moves="flies" if creature.fly else "swims")
    return replace(plan, moves="runs") if creature.speed >= make(plan).speed + 4 else plan
