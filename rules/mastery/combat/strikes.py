"""The weapon attacks of a character or a creature, and the blows that they deal."""

from dataclasses import dataclass, replace

from rules.mastery.actions import Action, ExtraHit, exploding
from rules.mastery.affected import affected
from rules.mastery.creatures.creature import PHASES, Creature
from rules.mastery.dice.roll import DicePool, Modifier, RollKind
from rules.mastery.dice.trials import tier_pool
from rules.mastery.equipment.attacks import (
    attack_action,
    attribute_of,
    needed_by_its_style,
    other_hand,
    weapon_name,
    wielded,
)
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.equipment.defense import is_launcher
from rules.mastery.equipment.grips import GRIPS, UNARMED, WEAPON_AND_SHIELD
from rules.mastery.equipment.kit import Kit, Weapon
from rules.mastery.evaluation import Evaluation
from rules.mastery.items.ammunition import damage_types
from rules.mastery.picks.catalog import Ability
from rules.mastery.picks.maneuvers import improvements
from rules.mastery.play.foes import creature_action
from rules.mastery.play.state import Play

FISTS = Weapon("", UNARMED.name)
_GAP_IN_ARMOR = 2  # How much harder it is to aim at.


@dataclass(frozen=True)
class Blow:
    """One hit on its way to a target. Its fields are plain values, so it can be stored as JSON."""

    total: int
    type: str  # One of the thirteen, or empty for damage that nothing lowers and that goes to health.
    dice: int = 1  # The dice that were kept, explosions included. Each can kill one minion.
    is_missile: bool = False
    is_weapon: bool = True  # False for claws and fists.
    is_from_a_large_foe: bool = False
    around_the_shield: bool = False
    can_be_defended: bool = True  # False for a spell, for Attrition and for an item's extra die.
    passes_armor: bool = False  # It goes to health whatever its type, as Attrition does.
    ignores_armor: bool = False  # The armor's resistance does not lower it.
    is_harmless: bool = False  # All that matters is whether it would have done damage, as for Disarm.


@dataclass(frozen=True)
class Strike:
    """One way of attacking. Its action has the attacker's conditions in it."""

    name: str
    action: Action
    types: tuple[str, ...]  # The attacker picks among them, attack by attack.
    phase: str
    is_missile: bool = False
    is_launcher: bool = False  # A projectile weapon or a sling, which cannot defend.
    is_weapon: bool = True
    is_from_a_large_foe: bool = False
    around_the_shield: bool = False
    can_be_defended: bool = True
    passes_armor: bool = False
    ignores_armor: bool = False
    is_harmless: bool = False
    other_hand: "Strike | None" = None  # With two weapons, the second whole attack.
    extras: "tuple[Strike, ...]" = ()  # Extra damage dice. Each is a second hit of its own type.
    aims_harder: int = 0  # It aims at a gap in armor, even in melee, against a DC that is this much higher.
    through_armor: int = 0  # What an armored target also loses from its health when it takes damage.

    @property
    def extra_rolls(self) -> int:
        return len(self.extras) + (self.other_hand.extra_rolls if self.other_hand else 0)

    @property
    def aims(self) -> bool:
        return self.is_missile or bool(self.aims_harder)

    @property
    def id(self) -> str:
        return self.action.id

    def blow(self, total: int = 0, damage_type: str = "", dice: int = 1) -> Blow:
        """Leave out the total to ask about a defense before the attack is rolled."""
        return Blow(
            total,
            damage_type or self.types[0],
            dice,
            self.is_missile,
            self.is_weapon,
            self.is_from_a_large_foe,
            self.around_the_shield,
            self.can_be_defended,
            self.passes_armor,
            self.ignores_armor,
            self.is_harmless,
        )


def slowest(*phases: str) -> str:
    return max(phases, key=PHASES.index)


def _phase(weapon: Weapon) -> str:
    """A crossbow is taken to be loaded. A made-up weapon has no speed, and counts as Moderate."""
    if weapon.listed is None:
        return "Fast" if weapon.grip == UNARMED.name else "Moderate"
    speeds = weapon.listed.speed.split("/")
    return speeds[-1] if GRIPS[weapon.grip].two_handed else speeds[0]


def _types(kit: Kit, weapon: Weapon) -> tuple[str, ...]:
    return ("Crushing",) if weapon.grip == UNARMED.name else damage_types(kit, weapon) or DAMAGE_TYPES


def extra_action(now: Evaluation, number: int, hit: ExtraHit) -> Action:
    """The die explodes as damage does. Nothing that changes the attack's roll changes it."""
    roll = exploding(now, RollKind.DAMAGE, (DicePool(hit.dice, hit.source),))
    return Action(f"extra:{number}", f"{hit.source}: {hit.damage_type} damage", "", roll)


def _with_one_weapon(now: Evaluation, weapon: Weapon) -> Strike:
    action = affected(now, attack_action(now, now.choices.level, weapon))
    extras = (
        Strike(
            hit.source,
            extra_action(now, number, hit),
            (hit.damage_type,),
            _phase(weapon),
            can_be_defended=False,
            passes_armor=hit.skips_armor,
        )
        for number, hit in enumerate(action.extra_hits)
    )
    return Strike(
        weapon_name(now.rulebook, weapon),
        action,
        _types(now.choices.kit, weapon),
        _phase(weapon),
        is_missile=GRIPS[weapon.grip].is_ranged,
        is_launcher=is_launcher(weapon),
        is_weapon=weapon.grip != UNARMED.name,
        around_the_shield=bool(weapon.listed and "Around the Shield" in weapon.listed.properties),
        extras=tuple(extras),
    )


def _with_weapon(now: Evaluation, weapon: Weapon) -> Strike:
    first = _with_one_weapon(now, weapon)
    if (other := other_hand(now, weapon)) is None:
        return first
    second = _with_one_weapon(now, other)
    return replace(first, other_hand=second, phase=slowest(first.phase, second.phase))


def shield_strike(now: Evaluation, weapon: Weapon) -> Strike | None:
    """For one who holds `weapon` and a whole shield, and fights in that style."""
    if (
        weapon.style != WEAPON_AND_SHIELD
        or needed_by_its_style(now, weapon)
        or now.circumstances.is_shield_broken
    ):
        return None
    level, name = now.choices.level, "Shield strike"
    attribute = attribute_of(now, level, weapon)
    dice = GRIPS["Light one-handed"].dice(now.standing(WEAPON_AND_SHIELD, level).rank)
    assert dice is not None
    pools = (tier_pool(attribute, now.tier(attribute, level)), DicePool(dice, "Shield"))
    action = Action("attack:shield", name, attribute, exploding(now, RollKind.ATTACK, pools))
    return Strike(name, affected(now, action), ("Crushing",), _phase(weapon))


def as_a_maneuver(strike: Strike, maneuver: Ability, action: Action) -> Strike:
    """The weapon's strike with the roll of a maneuver that is an attack."""
    return replace(
        strike,
        action=replace(action, id=strike.id),
        other_hand=None,
        can_be_defended=maneuver.its_blow != "cannot be defended",
        ignores_armor=maneuver.its_blow == "ignores armor",
        is_harmless=maneuver.its_blow == "is harmless",
    )


def with_health_damage(now: Evaluation, maneuver: Ability, weapon: Weapon, strike: Strike) -> Strike:
    """The weapon's strike as that maneuver makes it. Damage of no type meets no defense and no armor."""
    attribute = attribute_of(now, now.choices.level, weapon)
    tier = now.tier(attribute, now.choices.level)
    strike = replace(strike, other_hand=None)
    if maneuver.health_damage == "attribute tier":
        return replace(strike, through_armor=tier.number)
    if maneuver.health_damage == "attack":
        harder = _GAP_IN_ARMOR - improvements(maneuver, weapon).get("aiming trial", 0)
        return replace(strike, types=("",), aims_harder=harder)
    roll = exploding(now, RollKind.DAMAGE, (tier_pool(attribute, tier),))
    roll = replace(roll, modifiers=roll.modifiers | {Modifier.DOMINANCE})
    action = affected(now, Action(strike.id, maneuver.name, attribute, roll))
    return replace(strike, action=action, types=("",), extras=())


def _of_creature(now: Evaluation, play: Play, creature: Creature) -> list[Strike]:
    found = []
    for number, attack in enumerate(creature.attacks):
        action = creature_action(now, play, f"attack:{number}")
        assert action is not None
        strike = Strike(
            attack.name,
            replace(action, note=attack.note),
            (attack.damage,),
            attack.phase or "Slow",
            is_missile=bool(attack.range),
            is_launcher=attack.grip == "shot",
            is_weapon=bool(attack.grip),
            is_from_a_large_foe=creature.size not in ("Small", "Average"),
        )
        found.append(replace(strike, other_hand=strike) if attack.grip == "two weapons" else strike)
    return found


def strikes(now: Evaluation, play: Play) -> list[Strike]:
    """A character with no weapon has its fists."""
    if now.creature:
        return _of_creature(now, play, now.creature)
    return [_with_weapon(now, weapon) for weapon in wielded(now) or [FISTS]]
