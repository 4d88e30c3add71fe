"""What a blow does to its target. Characters, creatures and companions all go through `resolve`."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defended, has_a_shield
from rules.mastery.combat.strikes import Blow
from rules.mastery.creatures.creature import PASSING_TYPES
from rules.mastery.equipment.catalog import DAMAGE_TYPES
from rules.mastery.play import conditions, gauges, uses
from rules.mastery.play.catalog import MUNDANE
from rules.mastery.play.state import Play
from rules.words import count


class Shares(NamedTuple):
    """Where a blow's damage goes. For a group of minions, `health` is heads."""

    ward: int = 0
    shield: int = 0
    armor: int = 0
    health: int = 0

    @property
    def damage(self) -> int:
        """What reached a shield, armor or health. A rider needs at least 1."""
        return self.shield + self.armor + self.health


@dataclass(frozen=True)
class Hit:
    blow: Blow
    target: Combatant  # As it was before the blow.
    defense: int | None  # The defense roll's total, or None when the target did not defend.
    less: int  # What was subtracted: the defense, or else the resistance.
    is_immune: bool
    through: int  # What got past that and any ward. Against minions, it can be more than the heads killed.
    shares: Shares
    play: Play  # The target's state afterwards.

    @property
    def is_blocked(self) -> bool:
        return self.defense is not None and self.less >= self.blow.total

    @property
    def outcome(self) -> str:
        """The result without the target's figures, such as "1 damage"."""
        if self.is_blocked:
            return "blocked"
        if self.blow.is_harmless and self.through:
            return "it gets through, and does no damage"
        if not self.shares.damage:
            return "no damage"
        return (
            f"{count(self.shares.health, 'head')} down" if self.target.is_group else f"{self.through} damage"
        )

    @property
    def summary(self) -> str:
        """Such as "8 less 7: 1 damage"."""
        if self.is_immune:
            return f"{self.blow.total}, but immune: no damage"
        less = f" less {self.less}" if self.less else ""
        ward = f", {self.shares.ward} on a ward" if self.shares.ward else ""
        return f"{self.blow.total}{less}{ward}: {self.outcome}"

    @property
    def working(self) -> list[str]:
        """Every step in a sentence, for someone who may see the target's figures."""
        blow, shares, target = self.blow, self.shares, self.target
        if self.is_immune:
            return [f"Immune to {blow.type}, so it does no damage."]
        total = f"{blow.total} {blow.type}".strip()
        ward = f" − {shares.ward} on the ward" if shares.ward else ""
        what = "resistance" if self.defense is None else "defense"
        lines = [f"{total} − {self.less} {what}{ward} = {self.through} damage."]
        if blow.is_harmless:
            return [*lines, "This maneuver deals none of it."]
        if target.is_group:
            limit = "A missile kills one" if blow.is_missile else "Each die rolled kills one at most"
            return [*lines, f"{limit}, so the group loses {count(shares.health, 'head')}."]
        armor, shield = target.evaluation.armor[0], target.evaluation.shield[0]
        for name, share, gauge in (
            (shield, shares.shield, target.shield),
            (armor, shares.armor, target.armor),
        ):
            if share:
                lines.append(f"The {name} takes {share}{', and is broken' if share == gauge.left else ''}.")
        if armor and shares.health and not shares.armor:
            lines.append(
                f"It passes through the {armor}." if target.armor.left else f"The {armor} is broken."
            )
        if shares.health:
            lines.append(f"Health takes {shares.health}.")
        if target.health.left and shares.health >= target.health.left:
            lines += (f"{name} can be used first, to stay above 0." for name in _last_resorts(target))
        return lines


def _last_resorts(target: Combatant) -> list[str]:
    counted = uses.limited(target.evaluation, target.play)
    return [each.name for each, _ in target.abilities_on("before 0 health") if counted[each.name].gauge.left]


def _ward_against(damage_type: str) -> str:
    return MUNDANE if damage_type in DAMAGE_TYPES else damage_type


def _resistance(target: Combatant, blow: Blow) -> int:
    if blow.ignores_armor:  # Broken armor resists nothing, so this leaves all other resistance.
        target = target.after(gauges.worn(target.evaluation, target.play, target.armor.left or 0))
    return target.resistances.get(blow.type, 0)


def _spent(target: Combatant, blow: Blow, ward: int, damage: int, use_shield: bool) -> Shares:
    if blow.is_harmless:
        return Shares()
    if target.is_group:
        return Shares(ward, health=min(damage, 1 if blow.is_missile else blow.dice, target.heads))
    if blow.passes_armor or blow.type in ("", *PASSING_TYPES):
        return Shares(ward, health=damage)
    shield = min(damage, target.shield.left or 0) if use_shield and has_a_shield(target, blow) else 0
    armor = min(damage - shield, target.armor.left or 0)
    return Shares(ward, shield, armor, damage - shield - armor)


def resolve(
    target: Combatant, blow: Blow, defense: int | None = None, *, way: str = "", use_shield: bool = True
) -> Hit:
    """`defense` is the total of the defense roll, which includes the resistance, and `way` is its `name`.

    This does not ask whether the target may defend, because the GM can overrule `why_no_defense`.
    """
    pool = target.play.wards.get(_ward_against(blow.type), 0)
    is_immune = blow.type in target.immunities
    less = _resistance(target, blow) if defense is None else max(0, defense)
    if is_immune:
        ward = through = 0
    else:
        # An undefended blow meets the ward before the resistance.
        ward = min(pool, blow.total if defense is None else max(0, blow.total - less))
        through = max(0, blow.total - less - ward)
    shares = _spent(target, blow, ward, through, use_shield)
    struck = target if defense is None else target.after(defended(target, way))
    return Hit(blow, target, defense, less, is_immune, through, shares, taken(struck, blow.type, shares))


def taken(target: Combatant, damage_type: str, shares: Shares) -> Play:
    """Applies shares that `resolve` worked out, or that someone has changed since."""
    evaluation, play, ward = target.evaluation, target.play, _ward_against(damage_type)
    play = conditions.warded(play, ward, play.wards.get(ward, 0) - shares.ward)
    play = gauges.worn(evaluation, gauges.shield_worn(evaluation, play, shares.shield), shares.armor)
    return gauges.hurt(evaluation, play, shares.health, is_magic=damage_type not in ("", *DAMAGE_TYPES))
