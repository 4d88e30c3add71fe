"""From a move and its targets to an attack with its dice, and a target's answer to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from characters.games.mastery.play import casting
from characters.games.mastery.scene.attack import Attack, Part, Thrown, thrown
from characters.games.mastery.scene.lineup import Fighter, LineUp
from characters.games.mastery.scene.moves import STABILIZE, Move
from rules.mastery.actions import Action
from rules.mastery.combat import attacking, magic, startle
from rules.mastery.combat import casting as casting_rules
from rules.mastery.combat.combatant import Combatant, with_modifier
from rules.mastery.combat.defending import Defense, defenses
from rules.mastery.combat.hits import resolve
from rules.mastery.combat.magic import Magic
from rules.mastery.combat.strikes import Blow, Strike
from rules.mastery.dice.roll import Bonus, Modifier
from rules.mastery.play import uses
from rules.mastery.play.state import Declared
from rules.problem import Refused

Totals = tuple[int | None, ...]  # One for each roll of a kind, in the order in which they are made.


@dataclass(frozen=True)
class Wishes:
    """What the roller chose or typed. The app rolls whatever total is None."""

    total: int | None = None
    second: int | None = None  # The other hand's attack, or a second trial.
    extra: Totals = ()
    aim: Totals = ()
    miscast: Totals = ()
    dice: Totals = ()  # How many real dice each hand rolled, which matters only against minions.
    type: str = ""
    bonus: int | None = None
    modifier: str = ""
    range: int | None = None
    allies: int | None = None
    force: bool = False
    # A GM gives these for a trait, a trap or anything else that has no figures of its own.
    trial: str = ""
    dc: int | None = None
    condition: str = ""


def _nth(totals: Totals, place: int) -> int | None:
    return totals[place] if place < len(totals) else None


def _dice_count(dice: Thrown, typed: int | None, targets: Sequence[Fighter]) -> int:
    if not dice.is_real:
        return len(dice.faces)
    if typed is None and any(each.combatant.heads > 1 for each in targets):
        raise Refused("Against minions, also type how many dice each attack rolled, counting explosions.")
    return typed or 1


def _tuned(action: Action, wishes: Wishes, *, is_first: bool) -> Action:
    """Only the first of two weapons flanks, so only it gets the bonus."""
    if wishes.modifier:
        action = with_modifier(action, Modifier(wishes.modifier), "Chosen")
    if wishes.bonus and is_first:
        bonuses = (*action.roll.bonuses, Bonus(wishes.bonus, "Situation"))
        action = replace(action, roll=replace(action.roll, bonuses=bonuses))
    return action


def trials_of(attack: Attack, target: Combatant) -> list[Action]:
    if attack.startle_dc:
        return [startle.startle_trial(target, attack.startle_dc)]
    return magic.trials(attack.magic, target) if attack.magic else []


def with_trials(attack: Attack, part: Part, target: Combatant, wishes: Wishes, random: Random) -> Part:
    """Rolls those that the part does not have yet, until one passes."""
    rolled = list(part.trials)
    due = list(zip(trials_of(attack, target), (wishes.total, wishes.second), strict=False))
    for trial, typed in due[len(rolled) :]:
        if not any(each.success for each in rolled):
            rolled.append(thrown(trial, typed, random))
    return replace(part, trials=tuple(rolled), is_asked=False)


def defenses_of(lineup: LineUp, target: Fighter, part: Part, *, overruled: bool = False) -> list[Defense]:
    """A GM may have someone defend who has no AP left."""
    ap_left = None if overruled else lineup.ap_left(target)
    return defenses(target.combatant, part.blow, ap_left) if part.blow else []


def without_resistance(defense: Defense, target: Combatant, blow: Blow) -> Action:
    """The roll that a player is shown when the attacker is hidden, since the resistance tells the type."""
    roll, less = defense.action.roll, Bonus(-target.resistances.get(blow.type, 0))
    return replace(defense.action, roll=replace(roll, bonuses=(*roll.bonuses, less)))


@dataclass
class Roller:
    """Rolls one move. It counts the AP that each foe promises to its defenses on the way."""

    lineup: LineUp
    wishes: Wishes
    random: Random
    is_gm: bool

    def _answered(self, attack: Attack, part: Part) -> Part:
        """A player is asked, and so is a GM who rolls real dice.

        Otherwise a foe rolls its trial, and defends unless that would cost it its attack.
        """
        target, gm_rolls = self.lineup.fighters[part.target], self.lineup.now.gm_rolls
        if trials := trials_of(attack, target.combatant):
            if (target.player_id or gm_rolls) and not trials[0].off:
                return replace(part, is_asked=True)
            return with_trials(attack, part, target.combatant, Wishes(), self.random)
        if attack.magic or part.blow is None or part.is_miss or part.is_rider:
            return part
        ways = defenses_of(self.lineup, target, part)
        if target.player_id:
            return replace(part, is_asked=bool(ways or resolve(target.combatant, part.blow).shares.damage))
        if gm_rolls:
            return replace(part, is_asked=bool(ways))
        ap_left = self.lineup.ap_left(target)
        has_acted = any(each.id == self.lineup.purse(target) for each in self.lineup.now.done)
        keeps = 0 if has_acted else 1
        if not ways or (ap_left is not None and ap_left - attack.ap_costs[target.id] <= keeps):
            return part
        return replace(part, defense=thrown(ways[0].action, None, self.random), way=ways[0].name)

    def answered(self, attack: Attack) -> Attack:
        for part in () if attack.is_miscast else attack.parts:
            attack = attack.with_part(self._answered(attack, part))
        return replace(attack, is_confirmed=self.is_gm and bool(attack.asked))

    def _refuse_a_player(self, why_not: str, target: Fighter) -> None:
        """The reason would tell a condition of a foe's, and a GM may overrule it."""
        if why_not and not self.is_gm:
            raise Refused(f"{target.name} cannot be targeted from where you are.")

    def _aim(self, who: Combatant, strike: Strike, target: Fighter, typed: int | None) -> Thrown | None:
        wishes = self.wishes
        aim = attacking.aim(who, target.combatant, wishes.range or 1, wishes.allies or 0, strike.aims_harder)
        self._refuse_a_player(aim.why_not, target)
        if aim.always_hits:
            return None
        dice = thrown(aim.action, typed, self.random)
        return replace(dice, success=aim.hits(dice.total))

    def _strike(self, who: Combatant, first: Strike, target: Fighter) -> Iterator[Part]:
        wishes, blank = self.wishes, Part("", target.id, target.name)
        hands = (
            (first, wishes.total, wishes.extra),
            (first.other_hand, wishes.second, wishes.extra[len(first.extras) :]),
        )
        for hand, (strike, typed, extras) in enumerate(hands):
            if strike is None:
                continue
            damage_type = wishes.type if wishes.type in strike.types else strike.types[0]
            aim = self._aim(who, strike, target, _nth(wishes.aim, hand)) if strike.aims else None
            if aim and not aim.success:
                yield replace(blank, blow=strike.blow(0, damage_type), aim=aim)
                continue
            action = _tuned(strike.action, wishes, is_first=hand == 0)
            action = attacking.at_target(action, target.combatant, damage_type, is_missile=strike.is_missile)
            dice = thrown(action, typed, self.random)
            count = _dice_count(dice, _nth(wishes.dice, hand), [] if strike.is_missile else [target])
            yield replace(blank, blow=strike.blow(dice.total, damage_type, count), dice=dice, aim=aim)
            for number, extra in enumerate(strike.extras):
                dice = thrown(extra.action, _nth(extras, number), self.random)
                blow = extra.blow(dice.total, dice=len(dice.faces) or 1)
                yield replace(blank, blow=blow, dice=dice, is_rider=True)
            if strike.through_armor and target.combatant.armor.left:
                yield replace(blank, blow=Blow(strike.through_armor, ""), is_rider=True)

    def _with_a_weapon(
        self, attack: Attack, attacker: Fighter, strike: Strike, targets: Sequence[Fighter]
    ) -> Attack:
        """A maneuver's trial takes the place of its aim only against a Restricted target."""
        who = attacker.combatant
        if attack.magic and (not strike.aims or targets[0].combatant.play.tier_of("Restricted")):
            return self._with_one_roll(attack, strike.action, "", targets)
        return replace(
            attack,
            magic=None,
            parts=tuple(part for each in targets for part in self._strike(who, strike, each)),
            weapon=strike.id.removeprefix("attack:"),
            has_extra_attack=bool(who.creature and strike.other_hand),
        )

    def _with_miscast_trials(self, attack: Attack, who: Combatant, spell: Declared) -> Attack:
        """The attack keeps the last trial that was rolled."""
        caster, dice, typed = who.after(replace(who.play, declared=spell)), None, iter(self.wishes.miscast)
        while trial := casting_rules.trial_due(caster):
            dice = thrown(trial, next(typed, None), self.random)
            caster = caster.after(casting_rules.after_trial(caster.play, dice.result))
        if spell.is_miscast and not self.wishes.force:
            raise Refused(f"{spell.name} is miscast. Tap its name and force it, or let it go on the sheet.")
        can_be_forced = bool(caster.play.declared and caster.play.declared.is_miscast)
        return replace(attack, miscast=dice, is_forced=self.wishes.force and can_be_forced)

    def _spell(
        self, attack: Attack, caster: Fighter, move: Move, targets: Sequence[Fighter], sent: Mapping[str, Any]
    ) -> Attack:
        """A spell that was declared on the sheet has been paid for already."""
        assert move.spell
        who = caster.combatant
        plan = casting.plan(who.evaluation, who.play, move.spell.name, sent)
        if plan.cast is None:
            raise Refused(f"Type what {move.name} costs in magan, as a whole number.")
        spell = magic.magic_of(who, move.spell, plan.cast.cost)
        for target in targets:
            self._refuse_a_player(magic.why_out_of_reach(spell, target.combatant), target)
        if who.play.declared and self.lineup.has_paid_for(caster, move.name):
            declared, magan = who.play.declared, 0
        else:
            declared = Declared(spell.name, spell.form, miscast_dc=plan.cast.miscast_dc or 0)
            magan = plan.cast.paid
        attack = replace(attack, magic=spell, ap=spell.ap, magan=magan)
        if who.play.declared:
            attack = replace(attack, declared=who.play.declared.name)
        attack = self._with_miscast_trials(attack, who, declared)
        if attack.is_miscast or not (action := who.action(spell.roll_id) if spell.roll_id else None):
            return attack
        if len(targets) == 1:
            action = attacking.at_target(action, targets[0].combatant, spell.form)
        return self._with_one_roll(attack, action, spell.form, targets if spell.kind == "damage" else [])

    def _with_one_roll(self, attack: Attack, action: Action, form: str, hurt: Sequence[Fighter]) -> Attack:
        dice = thrown(_tuned(action, self.wishes, is_first=True), self.wishes.total, self.random)
        blow = Blow(dice.total, form, _dice_count(dice, _nth(self.wishes.dice, 0), hurt))
        return replace(attack, parts=tuple(replace(each, blow=blow, dice=dice) for each in attack.parts))

    def _improvised(self, attack: Attack) -> Attack:
        """With a trial or a condition it lands as a spell does. Plain damage can be defended."""
        wishes = self.wishes
        if wishes.trial and wishes.dc is None:
            raise Refused("Type the DC of the trial.")
        if wishes.total is not None:
            blow = Blow(max(0, wishes.total), wishes.type, _nth(wishes.dice, 0) or 1)
            attack = replace(attack, parts=tuple(replace(each, blow=blow) for each in attack.parts))
        if not (wishes.trial or wishes.condition):
            return attack
        kind, trials = "" if wishes.total is None else "damage", (wishes.trial,) if wishes.trial else ()
        effect = Magic(attack.name, wishes.type, wishes.dc or 0, kind, trials, wishes.condition, is_area=True)
        return replace(attack, magic=effect)

    def roll(
        self, attacker: Fighter | None, move: Move, targets: Sequence[Fighter], sent: Mapping[str, Any]
    ) -> Attack:
        wishes = self.wishes
        attack = Attack(
            attacker.id if attacker else "",
            attacker.name if attacker else move.name,
            move.name if attacker else "",
            tuple(Part("", each.id, each.name) for each in targets),
            move.ap,
            move.line,
            using=move.id if move.is_held else "",
            ability=move.ability.name if move.ability else "",
            phase=self.lineup.phase,
            is_early=bool(attacker and self.lineup.is_before_its_turn(attacker.id)),
            is_counted=move.is_counted,
            magic=move.magic,
            stabilizes=move == STABILIZE,
        )
        if attacker and move.ability:
            uses.used(attacker.combatant.evaluation, attacker.combatant.play, move.ability)  # It may refuse.
        is_typed = wishes.trial or wishes.condition or wishes.total is not None
        if move.is_improvised and (is_typed or not move.strike):
            attack = self._improvised(attack)
        elif attacker and move.strike:
            attack = self._with_a_weapon(attack, attacker, move.strike, targets)
        elif attacker and move.spell:
            attack = self._spell(attack, attacker, move, targets, sent)
        return self.answered(_numbered(attack))

    def startle(self, targets: Sequence[Fighter], dc: int) -> Attack:
        parts = tuple(Part("", each.id, each.name) for each in targets)
        return self.answered(_numbered(Attack("", "", "Startle", parts, startle_dc=dc)))


def _numbered(attack: Attack) -> Attack:
    """An attack never gains or loses a part, so a part's number is its id for good."""
    return replace(attack, parts=tuple(replace(each, id=str(n)) for n, each in enumerate(attack.parts)))
