"""A companion in play, which the rules of play treat as they would any creature."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.mastery.actions import Action
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import creatures_defense
from rules.mastery.combat.strikes import Blow
from rules.mastery.companions.armor import wearing
from rules.mastery.companions.bonds import Bond, bond_of, bonded_creature
from rules.mastery.creatures.creature import CREATURE_ARMOR, CREATURE_SHIELD, Creature
from rules.mastery.equipment.defense import resistances
from rules.mastery.evaluation import Evaluation
from rules.mastery.play import gauges
from rules.mastery.play.conditions import in_play
from rules.mastery.play.foes import creature_action, stand_in
from rules.mastery.play.state import Companion, Play, with_count
from rules.problem import Refused

GONE = "That companion is no longer with the character."


@dataclass(frozen=True)
class ActiveCompanion:
    owner: Evaluation
    owners_play: Play
    companion: Companion
    bond: Bond | None  # It is None for a bought or edited creature.
    unarmored: Creature

    @property
    def name(self) -> str:
        return self.companion.called

    @property
    def shares_health(self) -> bool:
        return bool(self.bond and self.bond.shares_health)

    @cached_property
    def creature(self) -> Creature:
        return wearing(self.unarmored, self.bond, self.companion.armor)

    @cached_property
    def evaluation(self) -> Evaluation:
        found = stand_in(self.owner.rulebook.house_rules, self.creature)
        found = replace(found, shares_health=self.shares_health)
        if self.shares_health and gauges.health(self.owner, self.owners_play).most is None:
            return replace(found, choices=replace(found.choices, pool_dice={}))
        return found

    @cached_property
    def play(self) -> Play:
        own = self.companion
        return Play(
            health_lost=self.owners_play.health_lost if self.shares_health else own.health_lost,
            armor_wear=with_count({}, CREATURE_ARMOR, own.armor_wear),
            shield_wear=with_count({}, CREATURE_SHIELD, own.shield_wear),
            wards=own.wards,
            conditions=own.conditions,
            armed_with=own.armed_with,
        )

    @cached_property
    def now(self) -> Evaluation:
        return in_play(self.evaluation, self.play)

    @property
    def health(self) -> gauges.Gauge:
        return gauges.health(self.evaluation, self.play)

    @property
    def durability(self) -> gauges.Gauge:
        return gauges.durability(self.evaluation, self.play)

    def action(self, action_id: str) -> Action | None:
        kind, _, damage_type = action_id.partition(":")
        if kind == "defense":
            return self._defense(damage_type)
        return creature_action(self.now, self.play, action_id)

    def _defense(self, damage_type: str) -> Action | None:
        """Against a blow in melee. It needs the type of damage only if its resistances differ."""
        needs_type = not damage_type and len(set(resistances(self.now, 1).values())) > 1
        blow = Blow(0, "" if needs_type else damage_type or "Cutting")
        action = creatures_defense(Combatant(self.evaluation, self.play), self.creature, blow)
        if action is None:
            return None
        name = action.name if damage_type else "Defense"
        return replace(action, id="defense", name=name, needs_damage_type=needs_type)

    def after(self, play: Play) -> Companion:
        """The companion as a change to its `play` leaves it. Shared health is not its own to keep."""
        return replace(
            self.companion,
            health_lost=0 if self.shares_health else play.health_lost,
            armor_wear=play.armor_wear.get(CREATURE_ARMOR, 0),
            shield_wear=play.shield_wear.get(CREATURE_SHIELD, 0),
            wards=play.wards,
            conditions=play.conditions,
            armed_with=play.armed_with,
        )


def active_companions(owner: Evaluation, play: Play, level: int = 0) -> list[ActiveCompanion]:
    """One whose bond the owner has lost, by a change of class, is left out until the bond returns."""
    level = level or owner.choices.level
    found = []
    for each in play.companions:
        if each.creature:
            found.append(ActiveCompanion(owner, play, each, None, each.creature))
        elif (bond := bond_of(owner, level)) and bond.name == each.bond:
            found.append(ActiveCompanion(owner, play, each, bond, bonded_creature(owner, level, bond, each)))
    return found


def active_companion(owner: Evaluation, play: Play, companion_id: str) -> ActiveCompanion:
    for each in active_companions(owner, play):
        if each.companion.id == companion_id:
            return each
    raise Refused(GONE)


def bond_on_offer(owner: Evaluation, play: Play) -> Bond | None:
    """The class's own companion, until the character has it."""
    bond = bond_of(owner, owner.choices.level)
    return bond if bond and all(each.bond != bond.name for each in play.companions) else None
