"""What a combatant does in each round of a plain fight."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.mastery.actions import spell_damage_action
from rules.mastery.affected import affected
from rules.mastery.combat.combatant import Combatant
from rules.mastery.combat.defending import defenses
from rules.mastery.combat.magic import Magic, magic_of
from rules.mastery.combat.strikes import FISTS, Blow, Strike
from rules.mastery.creatures.creature import PHASES, Creature
from rules.mastery.dice.trials import chance_of
from rules.mastery.equipment.attacks import wielded
from rules.mastery.equipment.catalog import ListedWeapon
from rules.mastery.play import conditions, gauges
from rules.mastery.play.casting import cast_for, why_barred
from rules.mastery.play.catalog import IMPAIRED
from rules.mastery.play.state import Play
from rules.mastery.rulebook import HouseRules
from rules.mastery.spells.casting import casting
from rules.mastery.spells.spell import Spell, ap_at


@dataclass(frozen=True, eq=False)
class Move:
    """One attack roll: a weapon's, or a spell's."""

    strike: Strike
    magic: Magic | None = None
    cost: int = 0  # In magan.
    casts: float = 1  # The chance of no miscast.


@dataclass(frozen=True)
class Plan:
    """All that a fighter does in one round."""

    turns: dict[str, list[Move]]  # By phase.
    loading: int = 0  # The AP that its crossbow still needs afterwards.


def _unstartled(play: Play) -> Play:
    """Startle wears off within three rounds, whereas a plain fight keeps every condition to its end."""
    impaired = play.active(IMPAIRED)
    if impaired is None:
        return play
    return conditions.with_active(play, replace(impaired, tier=impaired.tier - impaired.startled, startled=0))


@dataclass(frozen=True, eq=False)
class Fighter:
    """Fighters compare by identity, so the copies of a creature can be one object and share their chances."""

    name: str
    combatant: Combatant

    @classmethod
    def of(cls, name: str, combatant: Combatant) -> "Fighter":
        """A character holds its first weapon, and a creature its first melee one. Nobody is startled."""
        if creature := combatant.creature:
            first = str(next((at for at, each in enumerate(creature.attacks) if not each.range), 0))
        else:
            first = next(iter(wielded(combatant.evaluation)), FISTS).id
        return cls(name, replace(combatant, play=_unstartled(combatant.play), holding=f"attack:{first}"))

    @classmethod
    def of_creature(cls, creature: Creature, play: Play | None = None) -> "Fighter":
        """No house rule changes a creature."""
        return cls.of(creature.name, Combatant.of_creature(HouseRules(), creature, play or Play()))

    @cached_property
    def health(self) -> int:
        return self.combatant.health.left or 0

    @cached_property
    def weapon(self) -> list[Move]:
        """The attacks that one AP buys."""
        strike = self.combatant.in_hand
        return [Move(each) for each in (strike, strike.other_hand) if each] if strike else []

    @cached_property
    def _crossbow(self) -> ListedWeapon | None:
        held = self.combatant.evaluation.choices.kit.weapon(self.combatant.holding.removeprefix("attack:"))
        return held.listed if held and held.listed and held.listed.reload_ap else None

    @property
    def reload_ap(self) -> int:
        return self._crossbow.reload_ap if self._crossbow else 0

    @cached_property
    def attack_ap(self) -> int:
        """Everyone who can defend keeps 1 AP for that, and attacks with the rest."""
        combatant = self.combatant
        if not self.weapon or any(each.bars_attacking for each in combatant.play.effects):
            return 0
        can_defend = any(not each.ability for each in defenses(combatant, Blow(0, "Crushing")))
        return min(combatant.ap - 1 if can_defend else combatant.ap, combatant.most_attacks)

    @cached_property
    def _epic_turns(self) -> list[str]:
        """The phases in which an Epic or Legendary creature attacks. None is sooner than its attack's own."""
        creature = self.combatant.creature
        phases = [each for each in PHASES if creature and each in creature.phases]
        soonest = PHASES.index(self.weapon[0].strike.phase) if self.weapon else 0
        return [each for each in phases if PHASES.index(each) >= soonest] or phases[-1:]

    @cached_property
    def kept_ap(self) -> dict[str, int]:
        """The AP for defending that it has as a phase begins. In other phases, it has what is left."""
        ap, creature = self.combatant.ap, self.combatant.creature
        if not (creature and creature.phases):
            return {PHASES[0]: ap - self.attack_ap}
        grants = {each: ap - self.attack_ap if each in self._epic_turns else ap for each in creature.phases}
        return {PHASES[0]: 0} | grants

    def _move_of(self, spell: Spell, cost: int, miscast_dc: int | None) -> Move | None:
        caster = self.combatant
        _, form, _, why_not = casting(caster.now, caster.level, spell)
        if form is None or why_not:
            return None
        magic = magic_of(caster, spell)
        action = affected(caster.now, spell_damage_action(caster.now, caster.level, form))
        trial = caster.action(f"miscast:{spell.form}") if miscast_dc else None
        strike = Strike(spell.name, action, (spell.form,), magic.phase, can_be_defended=False)
        return Move(strike, magic, cost, chance_of(trial.roll, miscast_dc) if trial and miscast_dc else 1)

    @cached_property
    def magan(self) -> int:
        return gauges.magan(self.combatant.evaluation, self.combatant.play).left or 0

    @cached_property
    def options(self) -> list[Move | None]:
        """None for the weapon alone, then the cheapest of each sort of damage spell at one target."""
        play = self.combatant.play
        known = self.combatant.evaluation.choices.spells
        moves: dict[object, Move | None] = {}
        for spell in sorted(
            (each for each in known if each.kind == "damage"), key=lambda each: each.cost or 0
        ):
            cost = spell.cost
            if cost is None or cost > self.magan or ap_at(cost) > self.attack_ap:
                continue
            if spell.scale != "Personal" or why_barred(play, spell):
                continue
            miscast_dc = cast_for(play, spell, cost, cost).miscast_dc
            likeness = (spell.form, spell.sample and spell.sample.resisted_by[:1], miscast_dc)
            if likeness not in moves:
                moves[likeness] = self._move_of(spell, cost, miscast_dc)
        return [None, *filter(None, moves.values())]

    def plan(self, spell: Move | None = None, loading: int = 0) -> Plan:
        """`loading` is the AP that its crossbow needs as the round begins."""
        moves = [spell] if spell else []
        ap = self.attack_ap - (spell.magic.ap if spell and spell.magic else 0)
        phases = [spell.strike.phase] if spell else []
        if ap and loading and self._crossbow:
            phases.append(self._crossbow.speed.split("/")[-1])  # Its second speed is for when it is unloaded.
        elif ap:
            phases.append(self.weapon[0].strike.phase)
        for spent in range(ap):
            if loading:
                loading -= 1
                continue
            # A creature's other hand attacks once in a turn, and a character's with each AP.
            moves += self.weapon[:1] if spent and self.combatant.creature else self.weapon
            loading = self.reload_ap
        return Plan(dict.fromkeys(self._epic_turns or [self.combatant.phase(*phases)], moves), loading)
